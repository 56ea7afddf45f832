"""Lesson f: the paper's Figure 1, and what it does to a strength."""

from dataclasses import dataclass, replace

import numpy as np

from bueg_core.toolkit.charts import (
    GREEN,
    INK,
    ORANGE,
    Axis,
    Chart,
    Key,
    areas,
    covering,
    density,
    folding_chart,
    folding_inflation,
    segments,
)
from bueg_core.toolkit.fitting import Report

from ..settings import number
from .lesson import SIZE, Lesson, Outcome

EDGES, DRAWS = 24, 4000


@dataclass(frozen=True)
class Folding(Lesson):
    short = "Fold or shift"
    title = "Why strength comes out too high"
    introduction = (
        "Strength adds up edges without their signs. Taking the absolute value of each draw folds the posterior at 0, "
        "which raises its mean. Shifting the posterior to the positive side keeps its shape instead. A node has many "
        "edges, so small errors add up."
    )
    question = (
        "A node has 24 edges that are all truly 0, each known to within 0.05. What strength will folding give it?"
    )
    answer = (
        "About 0.96, as much as a well-connected node has. Each edge adds 0.8 times its spread. The shift avoids "
        "that, but only works if it knows where each edge lies, and with a few hundred participants it does not."
    )

    mean: float = number("The edge's mean", -0.05, -0.2, 0.2, step=0.01)
    spread: float = number("Its spread", 0.05, 0.01, 0.15, step=0.01)

    def outcome(self, report: Report) -> Outcome:
        noise = np.random.default_rng(1).standard_normal((EDGES, DRAWS // 2))
        draws = self.mean + self.spread * np.hstack([noise, -noise])
        truth, folded = EDGES * abs(self.mean), abs(draws).sum(axis=0)
        shifted = (draws - self.mean + abs(self.mean)).sum(axis=0)
        x = covering(folded, shifted, label="Strength")
        grids, heights = zip(*(density(values, x.start, x.end) for values in (folded, shifted)), strict=True)
        top = 1.08 * np.max(heights)
        layers = {"areas": areas(grids, heights, [ORANGE, GREEN]), "truth": segments(truth, 0, truth, top, INK, 2)}
        keys = [Key("folded", ORANGE, "box"), Key("shifted", GREEN, "box"), Key("truth")]
        return Outcome(
            [
                replace(folding_chart("one edge", draws.ravel()), size=SIZE),
                Chart(f"The sum of {EDGES} such edges", x, Axis(0, top, "Density", {}), layers, keys, SIZE),
            ],
            f"Folding adds {folding_inflation(draws):.3f} to each edge. The true strength is {truth:.2f}, and folding "
            f"makes it {folded.mean():.2f}.",
        )
