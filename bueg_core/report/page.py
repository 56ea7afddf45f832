"""`write_report`: one HTML file that needs no internet."""

import os
from dataclasses import replace
from pathlib import Path

import pandas as pd

from .. import defaults
from ..data.files.writing import write_atomically
from ..networks.methods import cautions_for
from ..plots import distributions, intervals, networks
from ..plots.chart import Chart
from ..results.communities import Communities
from ..results.fit import Fit, strength_name
from ..results.groups import Comparison
from ..results.network import DRAWN_NOTE, EVIDENCE_NOTE
from . import prose
from .findings import headline, reconciliation

MOST_ROWS = 500
STRONGEST = "Which node is strongest?"


def _number(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{value:.3g}"


def table_html(table: pd.DataFrame, most: int = MOST_ROWS) -> str:
    """With every name and cell escaped."""
    shown = table.head(most).replace({"measure": r"_"}, {"measure": " "}, regex=True)
    with pd.option_context("display.max_colwidth", None):
        html = shown.to_html(index=False, border=0, na_rep="", float_format=_number)
    return str(html) + (f"<p>The first {most} of {len(table):,} rows.</p>" if len(table) > most else "")


def _diagnostics(fit: Fit) -> tuple[list[Chart], dict[str, pd.DataFrame]]:
    """The chains of the slowest strength, and the table with the slowest parameter first."""
    table = fit.convergence.sort_values("ess_bulk")
    sizes = table.set_index("parameter")["ess_bulk"].fillna(0)
    slowest = min(fit.nodes, key=lambda node: sizes[strength_name(node)])
    shown = table.assign(r_hat=table["r_hat"].map("{:.3f}".format))
    return [distributions.trace(fit, slowest)], {"R-hat and effective size": shown}


def _sections(
    fit: Fit, method: str | None, level: float, communities: Communities | None, comparison: Comparison | None
) -> dict[str, tuple[list[Chart], dict[str, pd.DataFrame]]]:
    """Each section's charts and tables."""
    central = fit.centrality(method, level, communities)
    relative = fit.one_centrality(None, None, level, None, relative=True)
    edges = fit.edges(level)
    network = networks.network(fit, "strength", method, level, predictability=True)
    sections = {
        "Network": (
            [replace(network, size=(network.size[0] + 200, network.size[1] + 100))],
            {
                "Edges, largest first": edges.sort_values("estimate", key=abs, ascending=False),
                "Predictability": fit.predictability(level),
            }
            | (
                {"Nodes": pd.DataFrame(fit.descriptions.items(), columns=["node", "description"])}
                if fit.descriptions
                else {}
            ),
        ),
        "Centrality": (
            [intervals.centrality(fit, measure, method, level, communities) for measure in central["measure"].unique()],
            {
                measure.replace("_", " ").capitalize(): rows.drop(columns="measure")
                for measure, rows in central.groupby("measure", sort=False)
            },
        ),
        STRONGEST: (
            [
                intervals.centrality(fit, level=level, relative=True),
                intervals.ranks(fit, level=level),
                *([intervals.differences(fit, level=level)] if len(fit.nodes) <= intervals.MOST_MATRIX_NODES else []),
            ],
            {"Ranks": fit.ranks(level=level), "Relative strength": relative.drop(columns=["measure", "method"])},
        ),
        "Diagnostics": _diagnostics(fit),
    }
    if comparison:
        comparison = comparison.with_certainty(fit.certainty)
        sections[f"Groups by {comparison.by}"] = (
            [*networks.group_networks(comparison), networks.difference_network(comparison, level=level)],
            {
                "Flagged, and by chance": comparison.summary(level),
                "Edges that differ": comparison.edges(level).query("differs"),
                "Centralities that differ": comparison.centrality(level).query("differs"),
                "Total strength": comparison.total_strength(level),
            },
        )
    return sections


def report_html(
    fit: Fit,
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    comparison: Comparison | None = None,
) -> str:
    import holoviews as hv
    from bokeh.embed import components
    from bokeh.resources import Resources
    from jinja2 import Environment, FileSystemLoader

    from ..plots.interactive import legend_html, overlay

    sections = _sections(fit, method, level, communities, comparison)
    charts = [chart for found, _ in sections.values() for chart in found]
    script, places = components([hv.render(overlay(chart, captioned=False), backend="bokeh") for chart in charts])
    paragraph = prose.methods_paragraph(fit, method, level)
    template = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True).get_template(
        "report.html.jinja"
    )
    return template.render(
        fit=fit,
        headline=headline(fit, level=level),
        notices=[
            *fit.notices,
            *(comparison.notices if comparison else []),
            *cautions_for(method),
        ],
        sections=sections,
        explanations={
            "Network": [EVIDENCE_NOTE],
            "Centrality": [DRAWN_NOTE],
            STRONGEST: reconciliation(fit, level=level),
        },
        places=dict(zip(charts, places, strict=True)),
        paragraph=paragraph,
        references=prose.references(paragraph),
        cautions=prose.CAUTIONS,
        versions=prose.versions(),
        legend_html=legend_html,
        table_html=table_html,
        bokeh=Resources("inline", components=["bokeh"]).js_raw[0],
        script=script,
    )


def check_report_path(path: str | os.PathLike[str]) -> None:
    if (suffix := Path(path).suffix.lower()) not in (".html", ".htm", ""):
        raise ValueError(
            f"A report is an .html file, and cannot be written as {suffix}. A browser can print it to PDF."
        )


def write_report(
    fit: Fit,
    path: str | os.PathLike[str],
    method: str | None = None,
    level: float = defaults.LEVEL,
    communities: Communities | None = None,
    comparison: Comparison | None = None,
) -> None:
    """Write figures, tables, diagnostics, notices and a methods paragraph. No participant's answers are in it.

    `comparison` adds a section on the result of `compare_groups`.
    """
    check_report_path(path)
    write_atomically(path, report_html(fit, method, level, communities, comparison).encode())
