"""Lesson c: a causal model against its undirected network."""

from dataclasses import dataclass, replace

import numpy as np

from bueg_core.toolkit.charts import BLUE, Chart, lines
from bueg_core.toolkit.fitting import Report
from bueg_core.toolkit.simulation import partial_correlations

from ..settings import choice, number
from .lesson import TRIANGLE, Lesson, Outcome, triangle

NODES = ["A", "B", "C"]
ARROWS = {
    "chain": [(0, 1), (1, 2)],
    "reversed": [(2, 1), (1, 0)],
    "fork": [(1, 0), (1, 2)],
    "collider": [(0, 1), (2, 1)],
}


def _with_arrows(chart: Chart, arrows: list[tuple[int, int]]) -> Chart:
    heads = []
    for cause, effect in arrows:
        along = TRIANGLE[effect] - TRIANGLE[cause]
        tip, across = TRIANGLE[effect] - 0.15 * along, 0.06 * np.array([-along[1], along[0]])
        heads.append(np.array([tip - 0.1 * along + across, tip, tip - 0.1 * along - across]))
    return replace(
        chart,
        layers=chart.layers | {"heads": lines([head[:, 0] for head in heads], [head[:, 1] for head in heads], BLUE, 4)},
        legend=[],
    )


@dataclass(frozen=True)
class Causes(Lesson):
    short = "Causes"
    title = "A causal model and its network"
    introduction = (
        "Arrows say what causes what. A network has no arrows. On the left is a causal model, and on the right the "
        "network that its data would give."
    )
    question = "A and C are unrelated, and both cause B. Will the network have an edge between A and C?"
    answer = (
        "Yes, a negative one. Among people with the same B, more A must mean less C. The two chains and the fork, by "
        "contrast, are equivalent: they give the very same network, so no network can tell them apart."
    )

    model: str = choice(
        "Causal model",
        {
            "Chain: A → B → C": "chain",
            "Reversed chain: A ← B ← C": "reversed",
            "Fork: A ← B → C": "fork",
            "Collider: A → B ← C": "collider",
        },
    )
    effect: float = number("Strength of each arrow", 0.5, 0.1, 0.65, step=0.05)

    def outcome(self, report: Report) -> Outcome:
        paths = np.zeros((3, 3))
        for cause, effect in ARROWS[self.model]:
            paths[effect, cause] = self.effect
        # Each variable has variance 1, and the causes of one variable are independent.
        precision = (np.eye(3) - paths).T @ np.diag(1 / (1 - (paths**2).sum(axis=1))) @ (np.eye(3) - paths)
        edges, correlation = partial_correlations(precision), np.linalg.inv(precision)[0, 2]
        causal = _with_arrows(
            triangle("The causal model", NODES, np.array([self.effect, 0, self.effect])), ARROWS[self.model]
        )
        return Outcome(
            [causal, triangle("Its network", NODES, edges)],
            f"A and C correlate {round(correlation, 2) + 0.0:.2f}, and their edge is {round(edges[1], 2) + 0.0:.2f}.",
        )
