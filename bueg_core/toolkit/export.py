"""Results as text and as the bytes of files."""

from ..data.files.writing import check_apart, valid_xml, writable, write_atomically
from ..plots.formats import FORMATS, LENGTHS, PAGE_WIDTH, checked_format, checked_length
from ..report.cells import HEADINGS, cells_html, table_html
from ..report.findings import coverage_verdict, edge_verdict, headline, node_verdict, overall_verdict, reconciliation
from ..report.prose import CAUTIONS, COPYING, methods_text
from ..report.references import REFERENCES
from ..report.repeated_sections import CAUTIONS as REPEATED_CAUTIONS
from ..report.script import estimate_lines, python_lines
from ..report.subject import Subject
from ..report.tables import all_tables, left_over, table_bytes, table_files, table_makers, workbook_bytes
from ..report.writing import document_of, report_bytes, report_kind
from ..results.network import DRAWN_NOTE, EVIDENCE_NOTE
from ..results.saving import SUFFIX, read_result, write_result
from ..wording import counted, in_words, listed, quoted

__all__ = [
    "CAUTIONS",
    "COPYING",
    "DRAWN_NOTE",
    "EVIDENCE_NOTE",
    "FORMATS",
    "HEADINGS",
    "LENGTHS",
    "PAGE_WIDTH",
    "REFERENCES",
    "REPEATED_CAUTIONS",
    "SUFFIX",
    "Subject",
    "all_tables",
    "cells_html",
    "check_apart",
    "checked_format",
    "checked_length",
    "counted",
    "coverage_verdict",
    "document_of",
    "edge_verdict",
    "estimate_lines",
    "headline",
    "in_words",
    "left_over",
    "listed",
    "methods_text",
    "node_verdict",
    "overall_verdict",
    "python_lines",
    "quoted",
    "read_result",
    "reconciliation",
    "report_bytes",
    "report_kind",
    "table_bytes",
    "table_files",
    "table_html",
    "table_makers",
    "valid_xml",
    "workbook_bytes",
    "writable",
    "write_atomically",
    "write_result",
]
