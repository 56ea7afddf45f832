"""Tables as CSV and Excel, in which users' text stays text."""

import io
from collections.abc import Collection, Mapping
from pathlib import Path

import pandas as pd

from ..data.files.writing import write_atomically

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _defused(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(FORMULA_STARTS) else cell


def csv_bytes(table: pd.DataFrame, index: bool = False) -> bytes:
    """UTF-8. Text that a spreadsheet would run as a formula gets an apostrophe in front."""
    texts = {name: table[name].map(_defused) for name in table if table[name].dtype.kind not in "iufb"}
    safe = table.assign(**texts).rename(index=_defused, columns=_defused)
    text = safe.to_csv(index=index, lineterminator="\n")
    return text.encode("utf-8" if text.isascii() else "utf-8-sig")  # Excel needs the mark to read accents


def write_csv(table: pd.DataFrame, path: Path) -> None:
    write_atomically(path, csv_bytes(table))


def excel_bytes(tables: Mapping[str, pd.DataFrame], indexed: Collection[str] = ()) -> bytes:
    """A sheet a table. Those named in `indexed` keep their row names."""
    buffer = io.BytesIO()
    with pd.ExcelWriter(buffer, engine="xlsxwriter") as writer:
        for name, table in tables.items():
            sheet = writer.book.add_worksheet(name)
            # The default handler turns "=1+1" and "{=1+1}" into formulas, and an address into a link.
            sheet.add_write_handler(str, lambda sheet, *cell: sheet.write_string(*cell))
            table.to_excel(writer, sheet_name=name, index=name in indexed, freeze_panes=(1, 0))
            sheet.autofit()
    return buffer.getvalue()
