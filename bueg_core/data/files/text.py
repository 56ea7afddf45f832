"""CSV, TSV and other delimited text."""

import csv
import io
import math
import re
from collections import Counter
from itertools import islice

import charset_normalizer
import clevercsv
import pandas as pd

from ...wording import quoted
from ..cells import BLANK_SPELLINGS, COMMA_DECIMAL, POINT_NUMBER
from ..errors import DataError
from ..limits import MAX_ROWS, check_shape
from .formats import SEPARATORS
from .layout import HEAD_ROWS, Layout, assemble, find_layout
from .numerals import may_hide_thousands

SNIFFED_CHARACTERS = 200_000
SNIFFED_LINES = 40
QUOTED_CELL = re.compile(r'"(?<![^,;\t| \n]")(?:[^"]*+"")*+[^"]*+"')


def _decode(raw: bytes, encoding: str | None) -> str:
    if encoding:
        try:
            return raw.decode(encoding)
        except (UnicodeError, LookupError) as error:
            raise DataError(f"The file cannot be read as {encoding} ({error}). Name another encoding.") from None
    # No threshold, since a table of dashes and digits looks like a mess to a judge of prose.
    match = charset_normalizer.from_bytes(raw, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=math.inf).best()
    if match is None:
        raise DataError(
            "The file is not text in UTF-8, UTF-16 or Windows-1252. Name its encoding, or save it as UTF-8."
        )
    return str(match)


def _separator(text: str) -> str:
    start = "\n".join(text[:SNIFFED_CHARACTERS].split("\n")[:SNIFFED_LINES])
    start = re.sub(r"(?<=[,;|]) +", "", start)  # the parser skips those spaces, and the detector cannot
    dialect = clevercsv.Detector().detect(start, delimiters=list(SEPARATORS.values()))
    if not (dialect and dialect.delimiter):
        raise DataError(
            "The file has no columns separated by commas, semicolons, tabs, bars or spaces. Name its separator."
        )
    return str(dialect.delimiter)


def _named_separator(name: str) -> str:
    separator = SEPARATORS.get(name, name.replace("\\t", "\t"))
    if len(separator) != 1 or separator in '"\n\r' or not separator.isascii():
        raise DataError(f"A separator is one plain character or one of {quoted(SEPARATORS)}, not {name!r}.")
    return separator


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
                f"{len(layout.names)} columns. Give each row a cell for every column, remove notes below the table, "
                "or name the separator."
            )


def _decimal_mark(rows: list[list[str]]) -> str:
    """The one that most cells have. It only saves time, since `read_numerals` reads the columns that it leaves."""
    cells = {cell.strip() for row in rows for cell in row}
    commas = sum(bool(COMMA_DECIMAL.fullmatch(cell)) for cell in cells)
    points = sum("." in cell and bool(POINT_NUMBER.fullmatch(cell)) for cell in cells)
    return "," if commas > points else "."


def _parse(body: str, separator: str, decimal: str, width: int) -> pd.DataFrame:
    def parsed(as_text: list[int]) -> pd.DataFrame:
        return pd.read_csv(
            io.BytesIO(body.encode()),
            sep=r"\s+" if separator == " " else separator,
            decimal=decimal,
            names=range(width + 1),
            dtype=dict.fromkeys(as_text, object),
            index_col=False,
            skipinitialspace=True,
            skip_blank_lines=False,
            keep_default_na=False,
            na_values=BLANK_SPELLINGS,
            low_memory=False,
        )

    table = parsed([])
    floats = [place for place, dtype in enumerate(table.dtypes) if dtype.kind == "f"]
    if doubtful := [place for place in floats if may_hide_thousands(table[place].to_numpy())]:
        table = parsed(doubtful)
    if table.pop(width).notna().any():
        raise csv.Error("a row has too many cells")
    return table


def read_text(raw: bytes, encoding: str | None, separator: str | None) -> pd.DataFrame:
    if raw.count(b"\n") > 2 * MAX_ROWS + HEAD_ROWS:
        check_shape(MAX_ROWS + 1)
    text = _decode(raw, encoding).removeprefix("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if not text.strip():
        raise DataError("The file holds no data.")
    try:
        separator = _named_separator(separator) if separator else _separator(text)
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
        table = _parse(body, separator, "." if separator == "," else _decimal_mark(rows), len(layout.names))
    except (csv.Error, clevercsv.Error, pd.errors.ParserError) as error:
        raise DataError(f"The file is not a regular table ({str(error).strip()}). Look for a stray quote.") from error
    return assemble(table, layout, skipped + 1 if len(widths) == body.count("\n") + 1 else None)
