"""Lesson h: why clusters matter for the prior."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

import bueg_core as bueg
from bueg_core import defaults
from bueg_core.toolkit.charts import plain_network
from bueg_core.toolkit.fitting import NEGLIGIBLE, Report
from bueg_core.toolkit.simulation import Floats, as_matrix, of_network, partial_correlations

from ..settings import choice, switch
from .lesson import Lesson, Outcome

SCALES, ITEMS = 3, 5
LOADING, RELATED = 0.7, 0.3
NODES = [f"{scale}{item + 1}" for scale in "ABC" for item in range(ITEMS)]
STUDIES = 6
SIZE = (300, 300)
PRIORS = {"Spike and slab": bueg.SpikeSlab(), "Adaptive": bueg.Adaptive()}


@cache
def _true_edges(clustered: bool) -> Floats:
    """Three scales of five items, or as many edges of the same size between random pairs and of either sign."""
    loadings = LOADING * np.repeat(np.eye(SCALES), ITEMS, axis=0)
    correlations = loadings @ (RELATED + (1 - RELATED) * np.eye(SCALES)) @ loadings.T
    np.fill_diagonal(correlations, 1)
    edges = partial_correlations(np.linalg.inv(correlations))
    edges = np.where(edges > NEGLIGIBLE, edges, 0.0)
    rng = np.random.default_rng(3)
    return edges if clustered else rng.permutation(edges) * rng.choice([-1, 1], len(edges))


def _places() -> Floats:
    """Each scale's items in a small circle, and the scales in a large one."""
    large = np.pi / 2 + 2 * np.pi * np.repeat(np.arange(SCALES), ITEMS) / SCALES
    small = large + 2 * np.pi * np.tile(np.arange(ITEMS), SCALES) / ITEMS
    x = 0.68 * np.cos(large) + 0.42 * np.cos(small)
    y = 0.68 * np.sin(large) + 0.42 * np.sin(small) - 0.15
    return np.column_stack([x, y])


@dataclass(frozen=True)
class Clusters(Lesson):
    short = "Clusters"
    title = "Why clusters matter for the prior"
    chart_width = 240
    introduction = (
        "A questionnaire has scales. Items of one scale are joined by sizeable edges, and items of different scales "
        "hardly at all. The spike and slab treats all pairs alike. The adaptive prior, which is the default, first "
        "finds the clusters, and then lets each edge borrow from its neighbours. Both get the same participants, and "
        f"both keep an edge when its sign is {defaults.CERTAINTY:.0%} certain. "
        "The squared error adds up how far all edges are from the truth, false ones included."
    )
    question = "Scatter the same edges over random pairs. Will the adaptive prior still be ahead?"
    answer = (
        "Only a little. With no clusters there is little to borrow, and most of its lead is gone. The gain comes "
        "from the structure of the data, and it is largest when participants are few."
    )

    clustered: bool = switch("Edges form clusters", True)
    participants: int = choice("Participants in the study", [75, 150, 300, 900], 150)

    def outcome(self, report: Report) -> Outcome:
        edges = _true_edges(self.clustered)
        truth = of_network(as_matrix(edges))
        rows = [truth.draw(self.participants, np.random.default_rng(study)) for study in range(STUDIES)]
        samples = [bueg.Correlations(np.cov(values.T), self.participants) for values in rows]
        drawn = {"The truth": edges}
        sentences = []
        for name, prior in PRIORS.items():
            fits = [
                bueg.estimate(sample, prior=prior, burn_in=50, draws=100, seed=1, workers=1, progress=report)
                for sample in samples
            ]
            found = np.array([fit.with_certainty(defaults.CERTAINTY).selection.edges for fit in fits])
            drawn[name] = found[0]
            share = np.mean(found[:, edges != 0] != 0)
            error = np.square(found - edges).sum(axis=1).mean()
            sentences.append(f"{name} finds {share:.0%} of the edges, with a squared error of {error:.2f}.")
        largest = max(abs(weights).max() for weights in drawn.values())
        charts = [plain_network(name, NODES, weights, _places(), largest, size=24) for name, weights in drawn.items()]
        readout = " ".join([*sentences, f"These are averages over {STUDIES} studies, of which the first is drawn."])
        return Outcome([replace(chart, size=SIZE) for chart in charts], readout)
