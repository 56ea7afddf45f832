"""`write_report`: one HTML file that needs no internet."""

import os
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..data.files.writing import write_atomically
from ..networks.methods import cautions_for, covering_method
from ..networks.summaries import NEGLIGIBLE
from ..plots import distributions, intervals, networks
from ..plots.chart import Chart
from ..results.communities import Communities
from ..results.fit import Fit, strength_name
from ..results.groups import Comparison
from ..results.network import DRAWN_NOTE, EVIDENCE_NOTE
from ..wording import in_words
from . import prose
from .findings import headline, reconciliation

MOST_ROWS = 500
STRONGEST = "Which node is strongest?"
HEADINGS = {
    "node_a": "Node",
    "node_b": "Other node",
    "group_a": "Group",
    "group_b": "Minus group",
    "n": "Participants",
    "sd": "SD",
    "p_sign": "Sign certainty",
    "p_negligible": f"Chance below {NEGLIGIBLE}",
    "p_top": "Chance of being first",
    "r_hat": "R-hat",
    "ess_bulk": "Effective size",
}


def _number(value: float) -> str:
    return f"{value:,.0f}" if 1000 <= abs(value) < 1e9 else f"{value:.3g}"


def cells_html(table: pd.DataFrame) -> str:
    """With every name and cell escaped, and otherwise as they are."""
    with pd.option_context("display.max_colwidth", None):
        return str(table.to_html(index=False, border=0, na_rep="", float_format=_number))


def table_html(table: pd.DataFrame, most: int = MOST_ROWS) -> str:
    """One of the library's tables, in a reader's words."""
    shown = table.head(most)
    worded = {name: shown[name].map(in_words) for name in ("measure", "method") if name in shown}
    worded |= {name: shown[name].map({True: "yes", False: "no"}) for name in shown.select_dtypes(bool)}
    html = cells_html(
        shown.assign(**worded).rename(columns=lambda name: HEADINGS.get(name, in_words(name).capitalize()))
    )
    return html + (f"<p>The first {most} of {len(table):,} rows.</p>" if len(table) > most else "")


def _diagnostics(fit: Fit) -> tuple[list[Chart], dict[str, pd.DataFrame]]:
    """The chains of the slowest strength, and the table with the slowest parameter first."""
    table = fit.convergence.sort_values("ess_bulk")
    sizes = table.set_index("parameter")["ess_bulk"].fillna(0)
    slowest = min(fit.nodes, key=lambda node: sizes[strength_name(node)])
    shown = table.assign(r_hat=table["r_hat"].map("{:.3f}".format))
    return [distributions.trace(fit, slowest)], {"R-hat and effective size": shown}


class Summary(NamedTuple):
    """What a report is about."""

    measure: str
    method: str | None
    level: float
    communities: Communities | None
    places: Floats | None
    color: str


def _sections(
    fit: Fit, summary: Summary, comparison: Comparison | None
) -> dict[str, tuple[list[Chart], dict[str, pd.DataFrame]]]:
    """Each section's charts and tables."""
    chosen, method, level, communities, places, color = summary
    central = fit.centrality(method, level, communities)
    relative = fit.one_centrality(chosen, None, level, communities, relative=True)
    edges = fit.edges(level)
    network = networks.network(
        fit, chosen, covering_method(method, chosen), level, communities, True, places, color=color
    )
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
                intervals.centrality(fit, chosen, None, level, communities, relative=True),
                intervals.ranks(fit, chosen, level, communities),
                *(
                    [intervals.differences(fit, chosen, level, communities)]
                    if len(fit.nodes) <= intervals.MOST_MATRIX_NODES
                    else []
                ),
            ],
            {
                "Ranks": fit.ranks(chosen, level, communities),
                f"Relative {in_words(chosen)}": relative.drop(columns=["measure", "method"]),
            },
        ),
        "Diagnostics": _diagnostics(fit),
    }
    if comparison:
        comparison = comparison.with_certainty(fit.certainty)
        shared = set(comparison.nodes) <= set(fit.nodes)
        of_groups = fit.communities(communities)[comparison.nodes] if shared and communities is not None else None
        sections[f"Groups by {comparison.by}"] = (
            networks.comparison_charts(
                comparison,
                level,
                None if places is None or not shared else places[[fit.node_index(node) for node in comparison.nodes]],
            ),
            {
                "Flagged, and by chance": comparison.summary(level, of_groups),
                "Edges that differ": comparison.edges(level).query("differs"),
                "Centralities that differ": comparison.centrality(level, of_groups).query("differs"),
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
    measure: str | None = None,
    name: str | None = None,
    places: Floats | None = None,
    color: str = "uncertainty",
) -> str:
    import holoviews as hv
    from bokeh.embed import components
    from bokeh.resources import Resources
    from jinja2 import Environment, FileSystemLoader

    from ..plots.interactive import legend_html, overlay

    measure = fit.checked_measure(measure, communities)
    sections = _sections(fit, Summary(measure, method, level, communities, places, color), comparison)
    charts = [chart for found, _ in sections.values() for chart in found]
    script, holders = components([hv.render(overlay(chart, captioned=False), backend="bokeh") for chart in charts])
    paragraph = prose.methods_paragraph(fit, method, level)
    template = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True).get_template(
        "report.html.jinja"
    )
    return template.render(
        fit=fit,
        headline=headline(fit, measure, level, communities),
        name=name,
        notices=[
            *fit.notices,
            *(comparison.notices if comparison else []),
            *cautions_for(method),
        ],
        sections=sections,
        explanations={
            "Network": [EVIDENCE_NOTE],
            "Centrality": [DRAWN_NOTE],
            STRONGEST: reconciliation(fit, measure, level, communities),
        },
        places=dict(zip(charts, holders, strict=True)),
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
    measure: str | None = None,
    name: str | None = None,
    places: Floats | None = None,
    color: str = "uncertainty",
) -> None:
    """Write figures, tables, diagnostics, notices and a methods paragraph. No participant's answers are in it.

    `comparison` adds a section on the result of `compare_groups`. `measure` is that of the headline and the ranks,
    `name` says what the data are, and `places` and `color` are those of `plots.network`.
    """
    check_report_path(path)
    write_atomically(
        path, report_html(fit, method, level, communities, comparison, measure, name, places, color).encode()
    )
