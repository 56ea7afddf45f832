"""Span and its contrasts as docs/methods.md words them, on whole matrices and one node at a time."""

from functools import cached_property

import networkx as nx
import numpy as np
from scipy import stats
from scipy.spatial.distance import squareform

from tests.naive.centrality import centralities

MEASURES = ["strength", "closeness", "betweenness", "expected_influence"]


def z(level):
    return stats.norm.ppf((1 + level) / 2)


def ends(draws, level):
    return np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=0)


def widened(draws, gaps, level):
    """The estimate and bounds for one quantity. The first gap is that of the posterior mean."""
    lower, upper = ends(draws, level)
    return np.median(draws) + gaps[0] / 2, lower + min(0, *gaps), upper + max(0, *gaps)


class Twin:
    """It reads a fit's draws, correlations and sandwich ratios, and nothing that the fit derives from them."""

    def __init__(self, fit):
        posterior = fit.to_arviz()["posterior"]
        self.draws = {
            name: values.to_numpy().swapaxes(0, 1).reshape(-1, values.shape[-1]).astype(float)
            for name, values in posterior.items()
            if values.ndim == 3
        }
        self.edges = self.draws["partial_correlation"]
        self.evidence = fit.evidence
        self.nodes = len(fit.nodes)
        self.spiked = bool((self.edges == 0).any())

    @cached_property
    def unshrunk(self):
        covariance = np.linalg.inv(np.eye(self.nodes) - squareform(self.edges.mean(axis=0)))
        sd = np.sqrt(np.diag(covariance))
        K = np.linalg.inv(covariance / np.outer(sd, sd))
        stepped = 2 * K - K @ self.evidence.correlations @ K
        return squareform(-stepped / np.sqrt(np.outer(np.diag(stepped), np.diag(stepped))), checks=False)

    @cached_property
    def error(self):
        return (1 - self.unshrunk**2) * np.sqrt(self.evidence.edge_inflation / self.evidence.n)

    def edge_bounds(self, level):
        lower, upper = ends(self.edges, level)
        if not self.spiked:
            return lower, upper
        reach = z(level) * self.error
        return np.minimum(lower, self.unshrunk - reach), np.maximum(upper, self.unshrunk + reach)

    @cached_property
    def kept(self):
        lower, upper = self.edge_bounds(0.95)
        return lower * upper > 0

    @cached_property
    def modes(self):
        half = (len(self.edges) + 1) // 2
        ordered = np.sort(self.edges.astype(np.float32), axis=0)
        starts = (ordered[half - 1 :] - ordered[: len(ordered) - half + 1]).argmin(axis=0)
        return np.array([ordered[start : start + half, edge].mean(dtype=float) for edge, start in enumerate(starts)])

    @cached_property
    def anchors(self):
        sparse = np.median(self.edges, axis=0) if self.spiked else self.modes * self.kept
        likely = (sparse != 0) | (self.spiked & (abs(np.sign(self.edges).mean(axis=0)) > 0.3))
        return [self.edges.mean(axis=0), sparse, self.unshrunk * likely]

    def gaps(self, measure):
        """Nodes × anchors."""
        values = [centralities(squareform(anchor))[:, MEASURES.index(measure)] for anchor in self.anchors]
        return np.transpose(values - np.median(self.draws[measure], axis=0))

    @cached_property
    def unrelated(self):
        partial = squareform(abs(self.unshrunk) / self.error)
        plain = np.arctanh(abs(self.evidence.correlations - np.eye(self.nodes)))
        plain *= np.sqrt((self.evidence.n - 3) / self.evidence.kappa)
        return np.maximum(partial, plain).max(axis=1) < z(1 - 0.05 / (2 * self.nodes - 2))

    @cached_property
    def in_pieces(self):
        size = abs(self.unshrunk)
        large = size > 0.3 * np.median(squareform(size).max(axis=1))
        significant = size > self.error * z(1 - 0.05 / len(size))
        firm = nx.from_numpy_array(squareform(self.kept & (large | significant)))
        return self.unrelated.any() or not nx.is_connected(firm)

    def centrality(self, measure):
        """Nodes × (estimate, lower, upper), at 95%."""
        rows = []
        for draws, gaps, unrelated in zip(self.draws[measure].T, self.gaps(measure), self.unrelated, strict=True):
            estimate, lower, upper = widened(draws, gaps, 0.95)
            if measure == "closeness":
                sd = np.ptp(ends(draws, 0.95)) / (2 * z(0.95))
                lower += max(2 * min(0, *gaps), -0.43 * z(0.95) * sd)
                upper = np.quantile(draws, 0.95) + max(0, *gaps)
            if measure == "betweenness":
                estimate, lower, upper = np.quantile(draws, [0.5, 0.00564375, 0.98925])
                upper += max(gaps[0], 0) / 2
            if self.in_pieces if measure == "closeness" else unrelated:
                lower, upper = min(lower, 0), max(upper, 0)
            rows.append((estimate, lower if measure == "expected_influence" else max(lower, 0), upper))
        return np.array(rows)

    def drifted(self, draws, measure):
        return draws + np.outer(np.linspace(0, 1, len(draws)), self.gaps(measure)[:, 0])

    def ranks(self, measure):
        """Nodes × (median, lower, upper, p_top)."""
        draws = self.draws[measure]
        noise = squareform(self.evidence.edge_inflation).sum(axis=1)
        spread = draws.mean(axis=0) + (draws - draws.mean(axis=0)) * np.sqrt(noise / noise.mean()).clip(1)
        ranks = stats.rankdata(-self.drifted(spread, measure), axis=1)
        points = np.quantile(ranks, [0.5, 0.025, 0.975], axis=0, method="inverted_cdf")
        return np.column_stack([*points, (ranks == 1).mean(axis=0)])

    def difference(self, measure, a, b):
        """Estimate, lower, upper and p_greater."""
        draws, gaps, own = self.draws[measure], self.gaps(measure), self.centrality(measure)
        _, lower, upper = widened(draws[:, a] - draws[:, b], gaps[a] - gaps[b], 0.95)
        drifted = self.drifted(draws, measure)
        bounds = np.clip([lower, upper], own[a, 1] - own[b, 2], own[a, 2] - own[b, 1])
        return own[a, 0] - own[b, 0], *bounds, np.mean(drifted[:, a] > drifted[:, b])

    def edge_difference(self, a, b):
        draws, (low, high) = self.edges[:, a] - self.edges[:, b], self.edge_bounds(0.95)
        related = np.corrcoef(self.edges[:, a], self.edges[:, b])[0, 1]
        error = np.sqrt(self.error[a] ** 2 + self.error[b] ** 2 - 2 * related * self.error[a] * self.error[b])
        candidates = [*ends(draws, 0.95), *stats.norm.interval(0.95, self.unshrunk[a] - self.unshrunk[b], error)]
        bounds = np.clip([min(candidates), max(candidates)], low[a] - high[b], high[a] - low[b])
        return self.modes[a] - self.modes[b], *bounds, np.mean(draws > 0) + np.mean(draws == 0) / 2
