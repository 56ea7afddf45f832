"""A network of point estimates, with the tables that every classical result has."""

import numpy as np
import pandas as pd

from .. import defaults
from ..compute.arrays import Floats
from ..data.codebook import PEARSON, sample_in_words
from ..data.sample import Sample
from ..models.gaussian.precision import sample_affinity
from ..networks.measures import measure_network, measures_of
from ..networks.pairs import Pairs
from ..results.communities import Communities
from ..results.descriptives import descriptives_table, moments_of
from ..results.graph import Graph


class PointNetwork(Graph):
    """`correlation` is the kind that it rests on."""

    def __init__(self, sample: Sample, weights: Floats) -> None:
        book = sample.codebook
        super().__init__(sample.nodes, Pairs(len(sample.nodes)), book.descriptions, book.communities)
        self.sample = sample
        self.codebook = book
        self.n = sample.n
        self.notices = sample.notices
        self.correlation = book.kind or PEARSON
        self._weights = weights + 0.0  # with no −0

    @property
    def weights(self) -> Floats:
        return self._weights

    @property
    def affinity(self) -> Floats:
        return sample_affinity(self.sample.correlations, self.n)

    @property
    def sample_in_words(self) -> str:
        return sample_in_words(self.n, self.sample.codebook)

    def descriptives(self) -> pd.DataFrame:
        return descriptives_table(self, moments_of(self.sample.values), self.n)

    def one_centrality(
        self,
        measure: str | None,
        method: str | None,
        level: float,
        communities: Communities | None,
        relative: bool = False,
    ) -> pd.DataFrame:
        if method or relative:
            raise ValueError("A classical result has no centrality method, and no relative centralities.")
        measure = self.checked_measure(measure, communities)
        values = measure_network(self.weights, measure, self.community_codes(communities))
        return pd.DataFrame({"node": self.nodes, "measure": measure, "estimate": values})

    def centrality(self, level: float = defaults.LEVEL, communities: Communities | None = None) -> pd.DataFrame:
        """A row for each node and measure. Communities add the bridge measures."""
        measures = measures_of(self.pairs, bridges=communities is not None)
        return pd.concat([self.one_centrality(name, None, level, communities) for name in measures], ignore_index=True)

    def __repr__(self) -> str:
        size = f"{len(self.nodes)} nodes and {self.sample_in_words}"
        kept = f"{np.count_nonzero(self.weights):,} of {len(self.weights):,} edges kept ({self.rule_in_words})"
        return "\n".join([f"Network of {size}, with {kept}", *(f"Note: {notice}" for notice in self.notices)])
