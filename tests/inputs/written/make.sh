#!/bin/sh
# Makes the files of this folder. It needs LibreOffice Calc, and R with haven.
set -e
cd "$(dirname "$0")"
Rscript make.R
for format in ods xls xlsx; do
  soffice --headless --convert-to $format --outdir . ../doubtful/clean.csv
done

# A sheet with one cell at its far corner, and twenty such sheets in the old format.
python - <<'PYTHON'
import xlsxwriter

for name, sheets, corner in (("far_cell", 1, (1_000_000, 1000)), ("far_sheets", 20, (65_535, 255))):
    with xlsxwriter.Workbook(f"{name}.xlsx") as book:
        for _ in range(sheets):
            sheet = book.add_worksheet()
            sheet.write_row(0, 0, ["calm", "rested"])
            sheet.write(*corner, 1)
PYTHON
soffice --headless --convert-to ods far_cell.xlsx
soffice --headless --convert-to xls far_sheets.xlsx
rm far_cell.xlsx far_sheets.xlsx
