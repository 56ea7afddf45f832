"""How far a workbook's sheets reach. The reader allocates every cell up to the furthest, however few are filled."""

import io
import re
import zipfile
from collections.abc import Iterator
from xml.parsers import expat

from ..limits import check_size

Extent = tuple[int, int]  # rows and columns

FILLED_ROW = re.compile(rb' r="[A-Z]+(\d+)"[^>]*+(?<!/)>')
FILLED_COLUMN = re.compile(rb' r="([A-Z]+)\d+"[^>]*+(?<!/)>')


def _excel(sheet: bytes) -> Extent:
    rows = max(map(int, FILLED_ROW.findall(sheet)), default=0)
    letters = max(set(FILLED_COLUMN.findall(sheet)), key=lambda name: (len(name), name), default=b"")
    return rows, sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _open_document(content: bytes) -> list[Extent]:
    """Rows and cells there say how often they repeat, and have no address."""
    extents: list[Extent] = []
    row = column = 0

    def start(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column
        if tag == "table:table":
            extents.append((0, 0))
            row = 0
        elif tag == "table:table-row":
            row += int(attributes.get("table:number-rows-repeated", 1))
            column = 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            column += int(attributes.get("table:number-columns-repeated", 1))
            if extents and any(name.endswith(("value", "value-type", "formula")) for name in attributes):
                extents[-1] = row, max(extents[-1][1], column)

    parser = expat.ParserCreate()
    parser.StartElementHandler = start
    parser.Parse(content, True)
    return extents


def _old_excel(raw: bytes) -> Iterator[Extent]:
    import xlrd

    with xlrd.open_workbook(file_contents=raw, ragged_rows=True, on_demand=True, logfile=io.StringIO()) as book:
        for number in range(book.nsheets):
            sheet = book.sheet_by_index(number)
            yield sheet.nrows, sheet.ncols
            book.unload_sheet(number)


def extents(raw: bytes) -> Iterator[Extent]:
    """Of each sheet. The bytes say which format it is, whatever the file is called."""
    if not raw.startswith(b"PK"):
        yield from _old_excel(raw)
        return
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        check_size(sum(part.file_size for part in archive.infolist()), "Unpacked, the workbook")
        for name in archive.namelist():
            if name == "content.xml":
                yield from _open_document(archive.read(name))
            elif name == "xl/workbook.bin":
                raise ValueError("it is a binary .xlsb workbook")
            elif name.startswith("xl/worksheets/"):
                yield _excel(archive.read(name))
