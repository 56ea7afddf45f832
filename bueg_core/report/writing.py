"""`write_report`: the methods, results and supplement of a paper, in Word or HTML."""

import os
from collections.abc import Iterable
from pathlib import Path

from .. import defaults
from ..classical.point import PointNetwork
from ..compute.progress import Progress
from ..data.files.writing import writable, write_atomically
from ..plots.chart import BRIEF, own_parts
from ..plots.placing import Places
from ..results.communities import Communities
from ..results.comparison import Comparison
from ..results.sensitivity import Sensitivity
from . import group_sections, prior_section, prose, repeated_sections, sections, supplement
from .document import Document
from .findings import headline, overall_verdict
from .references import references
from .subject import Result, Subject

KINDS = {".docx": "docx", ".html": "html", ".htm": "html", "": "html"}


def _results(report: Document, subject: Subject, progress: Progress) -> None:
    fit, groups, result = subject.fit, subject.groups, subject.result
    if isinstance(result, Comparison):
        group_sections.samples(report, subject, result)
    else:
        sections.sample(report, result)
    if isinstance(result, PointNetwork):
        supplement.classical(report, subject, result)
    if subject.repeated:
        repeated_sections.networks(report, subject, subject.repeated)
    if fit:
        report.heading("Network")
        sections.network(report, subject, fit)
        report.heading("Centrality")
        sections.centrality(report, subject, fit)
        report.heading("Communities and bridges")
        sections.bridges(report, subject, fit)
        report.heading("Predictability")
        report.say(sections.predictability_in_words(fit, subject.level))
    if groups:
        group_sections.networks(report, subject, groups)
        if groups is result:
            group_sections.each_group(report, subject, groups)
        group_sections.differences(report, subject, groups)
    if subject.fits:
        prior_section.priors(report, subject, progress)


def document_of(subject: Subject, progress: Progress = False) -> Document:
    result = subject.result
    parts = zip(result.nodes, own_parts(result.nodes), strict=True)
    spellings = {node: f"“{part}”" for node, part in parts if len(node) > BRIEF}
    report = Document(
        f"{'Networks' if subject.repeated else 'A network'} of {subject.size_in_words}", subject.greyscale, spellings
    )
    report.say(f"Data: {subject.name}." if subject.name else "", f"Made with {prose.versions()}.")
    if subject.fit and subject.fit.selection.kept.any():
        report.say(headline(subject.fit, subject.chosen_measure, subject.level, subject.members), style="headline")
    elif subject.groups:
        report.say(overall_verdict(subject.groups, subject.level), style="headline")
    for network in subject.repeated.networks.values() if subject.repeated else ():
        if network.selection.kept.any():
            found = headline(network, subject.measure_in(network), subject.level, subject.members)
            report.say(f"{network.heading}: {found}", style="headline")
    if subject.notices:
        report.heading("Notes for the author", 1)
        for notice in subject.notices:
            report.say(notice, style="note")
    report.heading("Methods", 1)
    methods = prose.methods_paragraphs(subject)
    for paragraph in methods:
        report.say(paragraph, style="methods")
    report.heading("Results", 1)
    _results(report, subject, progress)
    report.heading("Limitations", 1)
    cautions = list(prose.CAUTIONS.items())[0 if subject.runs else 1 :]  # the first is about a fit's evidence
    cautions += repeated_sections.CAUTIONS.items() if subject.repeated else ()
    report.say(*(f"{claim} {reason}" for claim, reason in cautions))
    report.heading("References", 1)
    for work in references(" ".join(methods)):
        report.say(work, style="reference")
    others = [other for other in subject.classical if other is not result]
    if subject.runs or others:
        report.series = "S"
        report.heading("Supplement", 1)
    if subject.runs:
        supplement.convergence(report, subject)
    for other in others:
        supplement.classical(report, subject, other)
    return report


def report_kind(path: str | os.PathLike[str]) -> str:
    if (suffix := Path(path).suffix.lower()) not in KINDS:
        raise ValueError(
            f"A report is a .docx or an .html file, and cannot be written as {suffix}. Word or a browser can "
            "print it to PDF."
        )
    return KINDS[suffix]


def report_bytes(report: Document, kind: str, progress: Progress = False) -> bytes:
    """The writers load only now, since each brings a plotting library."""
    if kind == "docx":
        from .word import as_word

        return as_word(report, progress)
    from .page import as_html

    return as_html(report).encode()


def write_report(
    fit: Result,
    path: str | os.PathLike[str],
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    comparison: Comparison | None = None,
    measure: str | None = None,
    name: str | None = None,
    places: Places | None = None,
    color: str | None = None,
    supplement: PointNetwork | Iterable[PointNetwork] = (),
    sensitivity: Sensitivity | bool | None = None,
    greyscale: bool = False,
    edge_labels: bool = False,
    progress: Progress = None,
) -> None:
    """Write the methods, the results with numbered figures and tables, and the references. No one's row is in it.

    Args:
        fit: The result of `estimate`, `compare_groups` or `estimate_repeated`, or a classical one.
        path: Its ending, .docx or .html, picks the format.
        communities: By default the codebook's, and else detected ones.
        comparison: The result of `compare_groups`, to report beside a fit.
        measure: That of the ranks.
        name: What the data are called.
        places, color, greyscale, edge_labels: As for `plots.network`. The colours are by default the communities'.
        supplement: Results of `ebic_glasso`, `bootstrap` and `confirm`.
        sensitivity: By default other priors are tried where that takes seconds. True always tries them, and False
            never. It can also be the result of `prior_sensitivity`.
    """
    kind, target = report_kind(path), writable(path)
    subject = Subject(
        fit,
        method,
        level,
        communities,
        comparison,
        measure,
        name,
        places,
        color,
        supplement,
        sensitivity,
        greyscale,
        edge_labels,
    )
    write_atomically(target, report_bytes(document_of(subject, progress), kind))
