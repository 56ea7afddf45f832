"""A report's parts, for tests that look for words in them."""

from bueg_core.report.prose import methods_paragraphs
from bueg_core.report.subject import Subject
from bueg_core.report.writing import document_of, report_bytes


def methods_paragraph(*arguments, **options):
    return " ".join(methods_paragraphs(Subject(*arguments, **options)))


def report_html(*arguments, **options):
    return report_bytes(document_of(Subject(*arguments, **options)), "html").decode()
