"""The sections on convergence, and on classical results."""

import numpy as np
import pandas as pd

from ..classical.confirmatory import ConfirmatoryFit
from ..classical.point import PointNetwork
from ..classical.resampling import Bootstrap
from ..plots import checks, distributions, drawing, edge_charts, intervals
from ..results.estimated import monitor_name
from ..wording import counted, in_words, listed
from .cells import bounded, equation, number, worded
from .document import Document
from .prose import kind_in_words
from .sections import MOST_CHARTED, NAMED_NODES, edges_in_words, largest_edges, percent
from .subject import Subject


def convergence(report: Document, subject: Subject) -> None:
    report.heading("Convergence")
    for name, fit in subject.runs.items():
        table = fit.convergence.sort_values("ess_bulk")
        report.long_table("R-hat and effective size", worded(table.assign(r_hat=table["r_hat"].map("{:.3f}".format))))
        start = f"For {name}, the" if name else "The"
        r_hat, size = table["r_hat"].max(), table["ess_bulk"].min()
        sentences = [f"{start} largest R-hat was {r_hat:.3f}, and the smallest effective sample size {size:,.0f}."]
        if fit is subject.fit:
            sizes = table.set_index("parameter")["ess_bulk"].fillna(0)
            slowest = min(fit.nodes, key=lambda node: sizes[monitor_name("strength", node)])
            chains = distributions.trace(fit, slowest)
            figure = report.figure("trace", f"The chains of the strength of {slowest}", chains)
            sentences.append(f"{figure} shows the strength that mixed most slowly.")
        report.say(*sentences)


def _agreement(subject: Subject, result: PointNetwork) -> str:
    fit = subject.fit
    if fit is None or fit.nodes != result.nodes or len(fit.nodes) < 3 or not np.ptp(result.weights):
        return ""
    both = np.count_nonzero(fit.weights * result.weights)
    r = np.corrcoef(fit.posterior.estimates, result.weights)[0, 1]
    return f"Its edges correlated {bounded(r)} with those of the main analysis, and {both:,} were kept in both."


def _fit_in_words(result: ConfirmatoryFit) -> str:
    if not result.df:
        return "It left every edge free, so its fit cannot be tested."
    test = f"χ²({result.df}) = {number(result.chi_square)}, {equation('p', result.p_value)}"
    return (
        f"Its fit was {test}, RMSEA = {bounded(result.rmsea, 3)}, CFI = {bounded(result.cfi, 3)} and BIC = "
        f"{number(result.bic, 0)}."
    )


def _stability(report: Document, result: Bootstrap, members: pd.Series | None) -> str:
    coefficients = result.stability(communities=members)
    measures = [measure for measure in coefficients.index if measure != "bridge_expected_influence"]
    figure = report.figure(
        "stability", "Stability of the centralities as rows are dropped", checks.stability(result, measures, members)
    )
    values = listed(f"{bounded(coefficients[measure])} for {in_words(measure)}" for measure in measures)
    return f"The correlation stability coefficients were {values} ({figure})."


def classical(report: Document, subject: Subject, result: PointNetwork) -> None:
    is_model = isinstance(result, ConfirmatoryFit)
    key, what = ("confirmatory", "confirmatory network") if is_model else ("glasso", "graphical lasso network")
    report.heading(f"The {what}")
    level, members, edges = subject.level, subject.bridging(result.nodes), result.edges(subject.level)
    chart = drawing.network(
        result,
        communities=subject.members_of(result.nodes),
        places=subject.places_of(result),
        edge_labels=subject.edge_labels,
    )
    figure = report.figure(
        f"{key}_network", f"The {what}", chart, f"From {kind_in_words(result.correlation)} correlations. {chart.title}."
    )
    top = largest_edges(edges, NAMED_NODES)
    report.say(
        (
            f"The {what} had {counted(int(np.count_nonzero(result.weights)), 'edge')} of {len(result.weights):,} "
            f"({figure})."
        ),
        f"The largest were {edges_in_words(top)}." if len(top) else "",
        _fit_in_words(result) if isinstance(result, ConfirmatoryFit) else "",
        _agreement(subject, result),
    )
    if top.empty:
        return
    strongest = result.one_centrality("strength", None, level, None).nlargest(NAMED_NODES, "estimate")
    sentences = [
        f"Its strongest nodes were {listed(f'{row.node} ({number(row.estimate)})' for row in strongest.itertuples())}."
    ]
    if len(result.nodes) <= MOST_CHARTED:
        note = f"Lines are {percent(subject)} bootstrap intervals." if isinstance(result, Bootstrap) else ""
        charts = intervals.centralities(result, level=level, communities=members)
        sentences.append(
            f"{report.figure(f'{key}_centrality', f'Centralities in the {what}', charts, note)} has all centralities."
        )
    if "lower" in edges:
        kind = "Wald" if is_model else "bootstrap"
        title = f"Edges of the {what}, with {percent(subject)} {kind} intervals"
        sentences.append(
            f"{report.figure(f'{key}_edges', title, edge_charts.edges(result, level))} has the edges' {kind} intervals."
        )
    if isinstance(result, Bootstrap):
        sentences.append(_stability(report, result, members))
    report.long_table(f"Edges of the {what}", worded(edges.sort_values("estimate", key=abs, ascending=False)))
    report.say(*sentences)
