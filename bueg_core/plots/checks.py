"""Charts that test a result: other priors, fewer rows, and simulated coverage."""

import textwrap
from collections.abc import Sequence

import numpy as np
import pandas as pd

from .. import defaults
from ..classical.resampling import STABLE_CORRELATION, Bootstrap
from ..data.table import as_list, check_known
from ..results.communities import Communities
from ..results.sensitivity import Sensitivity
from ..results.tables import edge_name
from ..study.truths import TRUTHS
from ..wording import counted, in_words
from .chart import (
    BLUE,
    GREY,
    ORANGE,
    PALE,
    RED,
    SERIES,
    WHITE,
    Axis,
    Chart,
    Key,
    bands,
    blend,
    boxes,
    by_sign,
    dashes,
    labels,
    lines,
    names_axis,
    points,
    rows_height,
    segments,
)

MOST_EDGES = 40


def _grid(
    title: str, names: list[str], cells: pd.DataFrame, texts: np.ndarray, colours: np.ndarray, legend: list[Key]
) -> Chart:
    rows, columns = np.indices(cells.shape).reshape(2, -1)
    y, x = names_axis(names), Axis(-0.55, cells.shape[1] - 0.45, ticks={})
    above = 50 * len(names) / (rows_height(len(names)) - 70)  # rows that the headings take up
    headings = ["\n".join(textwrap.wrap(heading, 9)) for heading in cells.columns]
    layers = {
        "cells": boxes(columns - 0.48, rows - 0.46, columns + 0.48, rows + 0.46, colours.ravel()),
        "values": labels(columns, rows, texts.ravel(), y.font),
        "headings": labels(np.arange(len(headings)), y.end - above / 2, headings, 10),
    }
    return Chart(title, x, y._replace(end=y.end - above), layers, legend, (560, rows_height(len(names)) + 20))


def sensitivity_ranks(sensitivity: Sensitivity, measure: str = "strength") -> Chart:
    """Each node's rank under each prior."""
    table = sensitivity.ranks(measure).sort_values(next(iter(sensitivity.priors)))
    cells = table[list(sensitivity.priors)]
    moves = cells.sub(cells.iloc[:, 0], axis=0).abs().to_numpy()
    colours = np.where(
        table["changes"].to_numpy()[:, None], np.reshape(blend("#FCEFD2", ORANGE, moves.ravel() / 8), moves.shape), PALE
    )
    legend = [Key("stable", PALE, "box"), Key("moves three places or more, or from first place", "#F3CB78", "box")]
    return _grid(
        f"Rank by {in_words(measure)} under each prior",
        list(table["node"]),
        cells,
        cells.to_numpy().astype(str),
        colours,
        legend,
    )


def sensitivity_edges(sensitivity: Sensitivity) -> Chart:
    """The largest of the edges that some priors keep and others do not."""
    table = sensitivity.edges().query("changes")
    shown = table.loc[table[list(sensitivity.priors)].abs().max(axis=1).nlargest(MOST_EDGES).index]
    cells = shown[list(sensitivity.priors)]
    values = cells.to_numpy()
    tints = {BLUE: "#B3D5E8", RED: "#F2CFB3"}
    colours = np.where(values == 0, PALE, np.where(by_sign(values) == BLUE, tints[BLUE], tints[RED]))
    title = f"The prior decides on {counted(len(table), 'edge')}" + (
        f"; the {MOST_EDGES} largest" if len(table) > MOST_EDGES else ""
    )
    legend = [
        Key("kept, positive", tints[BLUE], "box"),
        Key("kept, negative", tints[RED], "box"),
        Key("not kept", PALE, "box"),
    ]
    names = list(map(edge_name, shown["node_a"], shown["node_b"]))
    return _grid(title, names, cells, np.where(values == 0, "", np.char.mod("%.2f", values)), colours, legend)


def stability(
    resampled: Bootstrap,
    measures: Sequence[str] | None = None,
    communities: Communities | None = None,
    replications: int = defaults.BOOTSTRAPS,
) -> Chart:
    """The case-dropping curve of a `bootstrap`: how well the centralities hold as rows are dropped."""
    if not isinstance(resampled, Bootstrap):
        raise ValueError("The case-dropping curve is drawn from the result of `bootstrap`.")
    table = resampled.case_dropping(replications, communities=communities)
    names = list(table["measure"].unique()) if measures is None else as_list(measures)
    check_known(names, list(table["measure"].unique()), "measure")
    curves = [table[table["measure"] == name] for name in names]
    rows, colours = pd.concat(curves), SERIES[: len(names)]
    x = Axis(0, 0.8, "Rows dropped", {share: f"{share:.0%}" for share in (0.0, 0.2, 0.4, 0.6, 0.8)})
    tips = [f"{in_words(row.measure)}, {row.dropped:.0%} dropped: {row.mean:.2f}" for row in rows.itertuples()]
    layers = {
        "bands": bands(
            [curve["dropped"] for curve in curves],
            [curve["lower"] for curve in curves],
            [curve["upper"] for curve in curves],
            colours,
        ),
        "target": dashes(x.start, STABLE_CORRELATION, x.end, STABLE_CORRELATION, "The usual threshold"),
        "lines": lines([curve["dropped"] for curve in curves], [curve["mean"] for curve in curves], colours, 2),
        "points": points(rows["dropped"], rows["mean"], np.repeat(colours, len(curves[0])), 6, tip=tips),
    }
    legend = [Key(in_words(name), colour) for name, colour in zip(names, colours, strict=True)]
    legend += [Key("middle 95% of subsamples", PALE, "box"), Key(f"correlation of {STABLE_CORRELATION}", GREY, "dash")]
    y = Axis(min(rows["lower"].min(), 0) - 0.03, 1.03, "Correlation with the full sample")
    return Chart("Centralities as rows are dropped", x, y, layers, legend, (620, 360))


def by_sample_size(
    title: str, table: pd.DataFrame, series: str, value: str, y: Axis, target: float | None = None
) -> Chart:
    """One line for each value of the column `series`, over the column `n`."""
    sizes = sorted(set(table["n"]))
    names = list(dict.fromkeys(table[series]))
    place = table["n"].map(sizes.index) + 0.03 * (table[series].map(names.index) - (len(names) - 1) / 2)
    parts = [table[series] == name for name in names]
    x = Axis(-0.4, len(sizes) - 0.6, "Participants", {float(index): f"{size:,}" for index, size in enumerate(sizes)})
    tips = [
        f"{in_words(name)}, N = {size:,}: {number:.3g}"
        for name, size, number in zip(table[series], table["n"], table[value], strict=True)
    ]
    layers = {
        "target": segments(x.start, [target] if target else [], x.end, [target] if target else [], GREY, 1),
        "lines": lines(
            [place[part] for part in parts], [table[value][part] for part in parts], SERIES[: len(names)], 1.8
        ),
        "points": points(
            place,
            table[value],
            [SERIES[names.index(name)] for name in table[series]],
            9,
            outline=WHITE,
            width=1,
            tip=tips,
        ),
    }
    legend = [Key(in_words(name), colour) for name, colour in zip(names, SERIES, strict=False)]
    return Chart(title, x, y, layers, legend + ([Key(f"promised, {100 * target:g}%", GREY)] if target else []))


def coverage(
    check: pd.DataFrame, measure: str = "strength", level: float = defaults.LEVEL, truth: str | None = None
) -> Chart:
    """How often each method held, from the table of `check_coverage`: under one truth, or its least under any."""
    rows = check[check["measure"] == measure]
    if truth is None:
        rows = rows.groupby(["n", "method"], sort=False, as_index=False)["coverage"].min()
        title = "Under the hardest truth"
    else:
        check_known([truth], list(check["truth"].unique()), "truth")
        rows = rows[rows["truth"] == truth]
        title = f"Truth: {TRUTHS[truth]}"
    return by_sample_size(
        title, rows, "method", "coverage", Axis(-0.03, 1.04, f"Coverage of {in_words(measure)}"), level
    )


def widths(check: pd.DataFrame, measure: str = "strength") -> Chart:
    """How wide each method's intervals were, from the table of `check_coverage`, on average over its truths."""
    rows = check[check["measure"] == measure].groupby(["n", "method"], sort=False, as_index=False)["width"].mean()
    y = Axis(0, 1.1 * rows["width"].max() or 1, "Mean width")
    return by_sample_size(f"How wide it is: {in_words(measure)}", rows, "method", "width", y)
