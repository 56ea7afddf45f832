"""CSV, TSV and other delimited text."""

import csv
import io
import re
from collections import Counter
from itertools import islice

import charset_normalizer
import clevercsv
import pandas as pd

from ..cells import BLANK_SPELLINGS, COMMA_DECIMAL, POINT_NUMBER, THOUSANDS
from ..errors import DataError
from ..limits import MAX_ROWS, check_shape
from .layout import HEAD_ROWS, Layout, assemble, find_layout

SEPARATORS = [",", ";", "\t", "|", " "]
SNIFFED_CHARACTERS = 20_000
QUOTED_CELL = re.compile(r'"(?<![^,;\t| \n]")(?:[^"]*+"")*+[^"]*+"')


def _decode(raw: bytes, encoding: str | None) -> str:
    match = charset_normalizer.from_bytes(raw, cp_isolation=[encoding] if encoding else ["utf_8", "utf_16", "cp1252"])
    if not match:
        raise DataError(
            f"The file is not text in {encoding or 'UTF-8, UTF-16 or Windows-1252'}. "
            "Save it as CSV (UTF-8), or name its encoding."
        )
    return str(match.best()).replace("\r\n", "\n").replace("\r", "\n")


def _separator(text: str) -> str:
    """Judged on the table's outline. Without the cells' contents, words and decimal commas cannot mislead."""
    lines = QUOTED_CELL.sub("x", text[: 50 * SNIFFED_CHARACTERS])[:SNIFFED_CHARACTERS].split("\n")
    outline = "\n".join([line.strip(" ") for line in lines[:-1] or lines if line.strip()][:60])
    if re.search(r"[;\t|]|[^\W\d] +[^\W\d]|x x", outline) and not re.search(r"[^\d\s],|,[^\d\s]", outline):
        outline = outline.replace(",", "")
    outline = re.sub(r" +", " ", re.sub(r"[^,;\t| \n]+", "1", outline))
    outline = re.sub(r" ?([,;\t|]) ?", r"\1", outline)
    marks = [mark for mark in SEPARATORS if 2 * sum(mark in line for line in outline.split("\n")) > outline.count("\n")]
    marks = [mark for mark in marks if mark in ";\t|"] or marks
    dialect = clevercsv.Detector().detect(outline, delimiters=marks, method="consistency") if marks else None
    if not (dialect and dialect.delimiter):
        raise DataError("The file has no columns separated by commas, semicolons, tabs or spaces.")
    return str(dialect.delimiter)


def _head(text: str, separator: str) -> tuple[list[list[str]], list[int]]:
    """The first rows, and how many lines precede each."""
    lines = (match.group() for match in re.finditer(r".*\n|.+", text))
    if separator == " ":
        lines = (line.strip() + "\n" for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    rows, starts = [], [0]
    for row in islice(reader, HEAD_ROWS):
        check_shape(0, len(row))
        rows.append(row)
        starts.append(reader.line_num)
    return rows, starts


def _widths(body: str, separator: str) -> list[int]:
    """The cells in each row, with 0 for a blank line."""
    lines = (QUOTED_CELL.sub("x", body) if '"' in body else body).split("\n")
    if separator == " ":
        return [len(line.split()) for line in lines]
    return [line.count(separator) + 1 if line.strip(separator + " \t") else 0 for line in lines]


def _fit_header(layout: Layout, widths: list[int], first_row: list[str], line: int) -> None:
    """Refuse rows of another width than the rest, whose answers may sit under the wrong name."""
    common = Counter(filter(None, widths)).most_common(1)
    width = common[0][0] if common else len(layout.names)
    if [*filter(None, widths)] == list(range(min(filter(None, widths), default=0), len(layout.names) + 1)):
        return  # the lower triangle of a matrix
    if width == len(layout.names) + 1:
        layout.names.insert(
            0 if first_row[-1].strip() else width, ""
        )  # R's row names, or a separator at each row's end
    while len(layout.names) > width and not layout.names[-1]:
        layout.names.pop()
    for row, count in enumerate(widths):
        if count not in (0, len(layout.names)):
            raise DataError(
                f"Data row {row + 1} (line {line + row} of the file) has {count} cells, but there are "
                f"{len(layout.names)} columns. Give each row a cell for every column, and remove notes below the table."
            )


def _decimal_mark(rows: list[list[str]], separator: str) -> str:
    cells = {cell.strip() for row in rows for cell in row}
    commas = [cell for cell in cells if COMMA_DECIMAL.fullmatch(cell)]
    points = [cell for cell in cells if "." in cell and POINT_NUMBER.fullmatch(cell)]
    if separator == "," or not commas or (separator != ";" and all(map(THOUSANDS.fullmatch, commas))):
        return "."
    if points and all(map(THOUSANDS.fullmatch, points)):
        raise DataError(
            f"The file has decimal commas, as in {min(commas)}, so the point in {min(points)} may mark thousands. "
            "Save the numbers without thousands separators and with one decimal mark."
        )
    return "." if points else ","


def read_text(raw: bytes, encoding: str | None) -> pd.DataFrame:
    if raw.count(b"\n") > 2 * MAX_ROWS + HEAD_ROWS:
        check_shape(MAX_ROWS + 1)
    text = _decode(raw, encoding)
    if not text.strip():
        raise DataError("The file holds no data.")
    separator = _separator(text)
    try:
        head, starts = _head(text, separator)
        layout = find_layout(head)
        skipped = starts[layout.first_row]
        body = [*text.split("\n", skipped), ""][skipped]
        widths = _widths(body, separator)
        check_shape(len(widths) - widths.count(0))
        rows = [row for row in head[layout.first_row :] if any(row)]
        if not rows:
            raise DataError("The file has no rows of data below its first row.")
        _fit_header(layout, widths, rows[0], skipped + 1)
        table = pd.read_csv(
            io.BytesIO(body.encode()),
            sep=r"\s+" if separator == " " else separator,
            decimal=_decimal_mark(rows, separator),
            names=range(len(layout.names) + 1),
            index_col=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=BLANK_SPELLINGS,
            low_memory=False,
        )
        if table.pop(len(layout.names)).notna().any():
            raise csv.Error("a row has too many cells")
    except (csv.Error, pd.errors.ParserError) as error:
        raise DataError(f"The file is not a regular table ({str(error).strip()}). Look for a stray quote.") from error
    return assemble(table, layout, skipped + 1 if len(widths) == body.count("\n") + 1 else None)
