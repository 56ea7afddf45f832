"""A document as a Word file, with tables and captions in the APA's style."""

import io
import re
from typing import Any

import docx
import numpy as np
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Cm, Pt, RGBColor

from ..compute.progress import Progress, reporting
from ..data.files.writing import NOT_IN_XML
from ..plots.chart import text_width
from ..plots.figures import as_plot
from ..plots.formats import PAGE_WIDTH
from ..plots.static import figure_bytes
from .document import Document, Figure, Heading, Table

FONT = "Times New Roman"
SIZES = {"Normal": 11, "Title": 16, "Heading 1": 13, "Heading 2": 11.5, "Caption": 11}
TABLE_FONT = 9
TALLEST = 19.5  # centimetres, which leaves a page room for a caption
NUMERIC = re.compile(r"[−<>\d.]|$")


def _clean(text: str) -> str:
    return NOT_IN_XML.sub("\ufffd", text)


def _blank() -> Any:
    file = docx.Document()
    file.core_properties.author = file.core_properties.comments = ""
    page = file.sections[0]
    page.page_width, page.page_height = Cm(21), Cm(29.7)
    page.left_margin = page.right_margin = Cm((21 - PAGE_WIDTH) / 2)
    for name, size in SIZES.items():
        style = file.styles[name]
        for themed in style.element.xpath(".//w:rFonts | .//w:pBdr"):
            themed.getparent().remove(themed)
        style.font.name, style.font.size, style.font.color.rgb = FONT, Pt(size), RGBColor(0, 0, 0)
    cell = file.styles.add_style("Table Text", WD_STYLE_TYPE.PARAGRAPH)
    cell.base_style, cell.font.size = file.styles["Normal"], Pt(TABLE_FONT)
    cell.paragraph_format.space_before = cell.paragraph_format.space_after = Pt(1.5)
    cell.paragraph_format.line_spacing = 1
    return file


def _caption(file: Any, block: Figure | Table) -> None:
    caption = file.add_paragraph(style="Caption")
    caption.paragraph_format.keep_with_next, caption.paragraph_format.space_before = True, Pt(10)
    caption.add_run(f"{block.label}. ")
    title = caption.add_run(_clean(block.title))
    title.bold, title.italic = False, True


def _note(file: Any, text: str) -> None:
    note = file.add_paragraph(style="Table Text")
    note.paragraph_format.space_after = Pt(10)
    if text:
        note.add_run("Note. ").italic = True
        note.add_run(_clean(text))


def _rule(cell: Any, *sides: str) -> None:
    borders = OxmlElement("w:tcBorders")
    for side in sides:
        borders.append(OxmlElement(f"w:{side}", {qn("w:val"): "single", qn("w:sz"): "6", qn("w:color"): "000000"}))
    cell._tc.get_or_add_tcPr().append(borders)


def _column_widths(rows: list[list[str]]) -> np.ndarray:
    """In centimetres. A heading may wrap between its words, and a long cell anywhere."""
    wanted = [
        min(max(text_width(text, 1) for text in [*heading.split(), *texts]), 19) + 1.6
        for heading, *texts in zip(*rows, strict=True)
    ]
    return PAGE_WIDTH * np.array(wanted) / sum(wanted)


def _add_table(file: Any, block: Table) -> None:
    rows = [[_clean(str(text)) for text in row] for row in [list(block.cells.columns), *block.cells.to_numpy()]]
    numeric = [all(map(NUMERIC.match, texts)) for _, *texts in zip(*rows, strict=True)]
    table = file.add_table(0, len(numeric))
    table.autofit = False
    for column, width in zip(table.columns, _column_widths(rows), strict=True):
        column.width = Cm(width)
    style = file.styles["Table Text"].style_id
    for number, texts in enumerate(rows):
        row = table.add_row()
        for place, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
            paragraph = cell.paragraphs[0]
            paragraph._p.style = style  # by its name, each cell would search all styles
            paragraph.add_run(text)
            paragraph.paragraph_format.keep_with_next = len(rows) < 32 or number < 3
            if numeric[place] and place:
                paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT
            if number in (0, len(rows) - 1):
                _rule(cell, *(["bottom"] if number else ["top", "bottom"]))
    table.rows[0]._tr.get_or_add_trPr().append(OxmlElement("w:tblHeader"))


def _add_figure(file: Any, block: Figure, greyscale: bool) -> None:
    image = figure_bytes(as_plot(block.charts, False, greyscale), "png", PAGE_WIDTH)
    paragraph = file.add_paragraph()
    paragraph.paragraph_format.keep_with_next, paragraph.paragraph_format.space_after = True, Pt(2)
    picture = paragraph.add_run().add_picture(io.BytesIO(image), width=Cm(PAGE_WIDTH))
    if (excess := picture.height / Cm(TALLEST)) > 1:
        picture.width, picture.height = round(picture.width / excess), Cm(TALLEST)
    picture._inline.docPr.set("descr", _clean(block.title))


def as_word(report: Document, progress: Progress = False) -> bytes:
    file = _blank()
    file.core_properties.title = _clean(report.title)[:255]
    file.add_heading(_clean(report.title), 0)
    with reporting(progress, "Writing") as tell:
        for done, block in enumerate(report.blocks, 1):
            if isinstance(block, Heading):
                file.add_heading(_clean(block.text), block.level)
            elif not isinstance(block, Figure | Table):
                paragraph = file.add_paragraph(_clean(block.text), "List Bullet" if block.style == "note" else None)
                if block.style == "reference":
                    paragraph.paragraph_format.left_indent, paragraph.paragraph_format.first_line_indent = Cm(1), Cm(-1)
            elif block.label:
                _caption(file, block)
                if isinstance(block, Figure):
                    _add_figure(file, block, report.greyscale)
                else:
                    _add_table(file, block)
                _note(file, block.note)
            tell(done, len(report.blocks))
    file.save(buffer := io.BytesIO())
    return buffer.getvalue()
