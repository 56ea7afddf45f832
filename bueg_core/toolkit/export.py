"""Results as text and as the bytes of files."""

from ..data.files.writing import check_apart, valid_xml, writable
from ..report.findings import coverage_verdict, edge_verdict, headline, node_verdict, reconciliation
from ..report.page import HEADINGS, cells_html, check_report_path, report_html, table_html
from ..report.prose import CAUTIONS, REFERENCES, methods_paragraph
from ..report.script import estimate_lines, python_lines
from ..report.tables import TABLE_NAMES, all_tables, table_bytes, workbook_bytes
from ..results.network import DRAWN_NOTE, EVIDENCE_NOTE
from ..results.saving import SUFFIX, read_fit, write_fit
from ..wording import counted, in_words, listed, quoted

__all__ = [
    "CAUTIONS",
    "DRAWN_NOTE",
    "EVIDENCE_NOTE",
    "HEADINGS",
    "REFERENCES",
    "SUFFIX",
    "TABLE_NAMES",
    "all_tables",
    "cells_html",
    "check_apart",
    "check_report_path",
    "counted",
    "coverage_verdict",
    "edge_verdict",
    "estimate_lines",
    "headline",
    "in_words",
    "listed",
    "methods_paragraph",
    "node_verdict",
    "python_lines",
    "quoted",
    "read_fit",
    "reconciliation",
    "report_html",
    "table_bytes",
    "table_html",
    "valid_xml",
    "workbook_bytes",
    "writable",
    "write_fit",
]
