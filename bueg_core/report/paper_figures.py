"""The paper's tables and figures, drawn from our own study."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from ..data.files.writing import write_atomically
from ..networks.layout import layout
from ..plots.chart import GREY, PALE, SERIES, Axis, Chart, Key, boxes, covering, points, segments
from ..plots.checks import by_sample_size
from ..plots.drawing import plain_network
from ..plots.elements import side_by_side
from ..plots.static import figure_bytes
from ..results.spreadsheets import write_csv
from ..study.metrics import ACCEPTABLE, Study
from ..study.paper import GLASSO, SHORT_NAMES, beside_published, network_label
from ..study.populations import population
from ..wording import in_words

MEASURES = ("strength", "closeness", "betweenness")
WORDS = {"kl_loss": "KL loss", "frobenius": "Frobenius norm", "f1": "F1"}
PANEL = (330, 260)


def _series(table: pd.DataFrame) -> pd.DataFrame:
    """One name for each prior and method that the paper plots."""
    names = table["estimator"].map(SHORT_NAMES)
    if "method" not in table:
        return table.assign(series=names)
    return table.assign(series=names.where(names == GLASSO, names + ", " + table["method"]))[
        ~table["method"].str.startswith("edge_weights_")
    ]


def _over_sizes(rows: pd.DataFrame, metric: str, title: str) -> Chart:
    y = covering(rows[metric], label=WORDS.get(metric, metric.capitalize()), margin=0.1)
    return replace(by_sample_size(title, rows, "series", metric, y), size=PANEL)


def _per_node(rows: pd.DataFrame, value: str, names: list[str], title: str) -> Chart:
    """Each node's mean estimate or coverage, against its true value."""
    rows = rows[rows["series"].isin(names)]
    x = covering(rows["truth"], label="True value")
    if value == "coverage":
        y, guide = Axis(-0.03, 1.03, "Coverage"), boxes(x.start, ACCEPTABLE[0], x.end, ACCEPTABLE[1], PALE)
    else:
        y, guide = (
            covering(rows[value], rows["truth"], label="Mean estimate"),
            segments(x.start, x.start, x.end, x.end, GREY),
        )
    marks = points(rows["truth"], rows[value], np.take(SERIES, rows["series"].map(names.index)), 4.5, 0.8)
    legend = [Key(in_words(name), colour, "dot") for name, colour in zip(names, SERIES, strict=False)]
    return Chart(title, x, y, {"guide": guide, "nodes": marks}, legend, PANEL)


def _figures(study: Study) -> Iterator[tuple[str, str, list[Chart]]]:
    edges, nodes, central = map(_series, (study.edges, study.nodes, study.centrality))
    networks = {name: network_label(name) for name in edges["network"].unique()}
    truths = {label: population(name) for name, label in networks.items()}

    def recovery(metrics: list[str], names: list[str]) -> list[Chart]:
        return [
            _over_sizes(edges[edges["network"] == name], metric, networks[name]) for metric in metrics for name in names
        ]

    yield (
        "2",
        "The true networks",
        [plain_network(label, truth.nodes, truth.edges, layout([truth.edges])) for label, truth in truths.items()],
    )
    yield "3", "Bias in the edges", recovery(["kl_loss", "frobenius"], list(networks))
    for number, measure in zip((4, 6, 8), MEASURES, strict=True):
        rows = nodes[nodes["measure"] == measure]
        for offset, (value, title) in enumerate({"estimate": "True and estimated", "coverage": "Coverage of"}.items()):
            # The edge-weight methods share the shift's estimate, and EBICglasso has no intervals.
            names = [
                name
                for name in rows["series"].unique()
                if ("edge_weights" if value == "estimate" else GLASSO) not in name
            ]
            cells = rows.groupby(["network", "n"], sort=False)
            yield (
                str(number + offset),
                f"{title} {measure}",
                [_per_node(part, value, names, f"{networks[name]}, N = {n:,}") for (name, n), part in cells],
            )
    yield "A1", "Correlation of true and estimated edges", recovery(["correlation"], list(networks))
    for number, (name, label) in enumerate(networks.items()):
        yield f"A{2 + number}", f"Edge detection: {label}", recovery(["sensitivity", "specificity", "f1"], [name])
        rows = central[(central["network"] == name) & (central["method"] != "edge_weights")]
        charts = [
            _over_sizes(rows[rows["measure"] == measure], "correlation", measure.capitalize()) for measure in MEASURES
        ]
        yield f"A{5 + number}", f"Correlation of true and estimated centralities: {label}", charts


def write_paper(study: Study, folder: Path) -> pd.DataFrame:
    """Write table_1.csv (lasso), table_2.csv (horseshoe) and the figures, and return both tables as one."""
    table = beside_published(study)
    for number, prior in enumerate(("lasso", "horseshoe"), 1):
        write_csv(table[table["prior"] == prior].round(3), folder / f"table_{number}.csv")
    for name, title, charts in _figures(study):
        write_atomically(
            folder / f"figure_{name}.png", figure_bytes(side_by_side(charts, 3, f"Figure {name}. {title}"), "png")
        )
    return table
