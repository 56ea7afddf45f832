"""Span and its contrasts as docs/methods.md words them, on whole matrices and one node at a time."""

from functools import cached_property
from itertools import combinations

import networkx as nx
import numpy as np
from scipy import stats
from scipy.interpolate import interp1d
from scipy.spatial.distance import squareform

import bueg_core as bueg
from tests.naive.centrality import centralities
from tests.naive.factors import factor_networks

MEASURES = ["strength", "closeness", "betweenness", "expected_influence"]


def z(level):
    return stats.norm.ppf((1 + level) / 2)


def ends(draws, level):
    return np.quantile(draws, [(1 - level) / 2, (1 + level) / 2], axis=0)


def widened(draws, gaps, level):
    """The estimate and bounds for one quantity. Its gaps are the posterior mean's and the anchors'."""
    lower, upper = ends(draws, level)
    return np.median(draws) + gaps[0] / 2, lower + min(0, *gaps[1:]), upper + max(0, *gaps[1:])


def pulls(draws):
    centred = draws - draws.mean(axis=1, keepdims=True)
    means = centred.mean(axis=0)
    true_spread = np.sqrt(means.var() + centred.var(axis=0).mean())
    return 2 * (means * true_spread / means.std() - means)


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
        self.by_sign = isinstance(fit.settings["prior"], bueg.Adaptive)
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
    def p_sign(self):
        return np.maximum((self.edges > 0).mean(axis=0), (self.edges < 0).mean(axis=0))

    @cached_property
    def kept(self):
        return self.p_sign >= 0.9 if self.by_sign else self.significant

    @cached_property
    def estimates(self):
        return self.edges.mean(axis=0) if self.by_sign else self.modes

    @cached_property
    def significant(self):
        lower, upper = self.edge_bounds(0.95)
        return lower * upper > 0

    @cached_property
    def modes(self):
        half = (len(self.edges) + 1) // 2
        ordered = np.sort(self.edges.astype(np.float32), axis=0)
        starts = (ordered[half - 1 :] - ordered[: len(ordered) - half + 1]).argmin(axis=0)
        return np.array([ordered[start : start + half, edge].mean(dtype=float) for edge, start in enumerate(starts)])

    @cached_property
    def rivals(self):
        networks = factor_networks(self.evidence.correlations, self.evidence.n / self.evidence.edge_inflation.mean())
        departs = abs(self.unshrunk - networks[0]) / self.error > z(1 - 0.05 / len(self.error))
        networks[:, departs] = self.edges.mean(axis=0)[departs]
        return networks

    def gaps(self, measure):
        """Nodes × (posterior mean, low anchor, high anchor)."""

        def of(edges):
            return centralities(squareform(edges))[:, MEASURES.index(measure)]

        median, mean = np.median(self.draws[measure], axis=0), self.edges.mean(axis=0)
        known = abs(np.sign(self.edges).mean(axis=0))
        restored = known * self.unshrunk + (1 - known) * mean
        if measure == "betweenness":
            values = [of(rival) for rival in self.rivals]
            return np.transpose([median, np.min(values, axis=0), np.max(values, axis=0)] - median)
        if measure == "closeness":
            lowest = np.min([of(np.minimum(abs(rival), abs(mean))) for rival in self.rivals], axis=0)
            return np.transpose([of(mean), lowest, of(restored)] - median)
        sparse = np.median(self.edges, axis=0) if self.spiked else self.modes * self.significant
        return np.transpose([of(mean) - median, of(sparse) - median, of(restored) - of(mean)])

    @cached_property
    def in_pieces(self):
        plain = np.arctanh(squareform(self.evidence.correlations, checks=False))
        plain *= np.sqrt((self.evidence.n - 3) / self.evidence.edge_inflation)
        linked = np.maximum(abs(plain), abs(self.unshrunk) / self.error) > z(1 - 0.05 / len(plain))
        return not nx.is_connected(nx.from_numpy_array(squareform(linked)))

    def centrality(self, measure):
        """Nodes × (estimate, lower, upper), at 95%."""
        rows = []
        all_draws = self.draws[measure]
        for draws, gaps, pull in zip(all_draws.T, self.gaps(measure), pulls(all_draws), strict=True):
            estimate, lower, upper = widened(draws, gaps, 0.95)
            median, (low, high) = np.median(draws), ends(draws, 0.95)
            if measure == "expected_influence":
                lower, upper = lower + min(pull, 0), upper + max(pull, 0)
            if measure == "strength":
                _, lower, upper = widened(draws, gaps, 0.9)
                lower, upper = min(max(lower, 0), low), max(upper + max(pull, 0), high)
            if measure == "closeness":
                ratios = [1, *(1 + gaps[1:] / median)] if median else [1]
                lower = 0 if self.in_pieces else min(low, np.quantile(draws, 0.05) * min(ratios))
                upper = max(high * max(ratios), median + max(gaps[1:]))
            if measure == "betweenness":
                candidates = [*ends(draws, 0.98), *(median + gaps)]
                lower, upper = min(candidates), max(candidates)
            rows.append((estimate, min(lower, estimate), max(upper, estimate)))
        return np.array(rows)

    def relative_draws(self, measure):
        centred = self.draws[measure] - self.draws[measure].mean(axis=1, keepdims=True)
        noise = squareform(self.evidence.edge_inflation).sum(axis=1)
        return centred.mean(axis=0) + (centred - centred.mean(axis=0)) * np.sqrt(noise / noise.mean()).clip(1)

    def relative(self, measure):
        draws, gaps, own = self.relative_draws(measure), self.gaps(measure), self.centrality(measure)[:, 0]
        rows = []
        for node, pull in enumerate(pulls(draws)):
            _, lower, upper = widened(draws[:, node], gaps[node] - gaps.mean(axis=0), 0.95)
            candidates = [own[node] - own.mean(), lower + min(pull, 0), upper + max(pull, 0)]
            if measure == "closeness" and self.in_pieces:
                candidates.append(0)
            rows.append((candidates[0], min(candidates), max(candidates)))
        return np.array(rows)

    def stretched(self, measure):
        columns = []
        for draws, (estimate, lower, upper) in zip(self.relative_draws(measure).T, self.relative(measure), strict=True):
            line = interp1d(np.quantile(draws, [0.025, 0.5, 0.975]), [lower, estimate, upper], fill_value="extrapolate")
            columns.append(line(draws))
        return np.transpose(columns)

    def ranks(self, measure):
        """Nodes × (median, lower, upper, p_top)."""
        ranks = stats.rankdata(-self.stretched(measure), axis=1)
        points = np.quantile(ranks, [0.5, 0.025, 0.975], axis=0, method="inverted_cdf")
        return np.column_stack([*points, (ranks == 1).mean(axis=0)])

    def differences(self, measure):
        """Pairs × (estimate, lower, upper, p_greater)."""
        draws, own, rows = self.stretched(measure), self.centrality(measure), []
        for a, b in combinations(range(self.nodes), 2):
            bounds = np.clip(ends(draws[:, a] - draws[:, b], 0.95), own[a, 1] - own[b, 2], own[a, 2] - own[b, 1])
            rows.append((own[a, 0] - own[b, 0], *bounds, np.mean(draws[:, a] > draws[:, b])))
        return np.array(rows)

    def edge_difference(self, a, b):
        draws, (low, high) = self.edges[:, a] - self.edges[:, b], self.edge_bounds(0.95)
        related = np.corrcoef(self.edges[:, a], self.edges[:, b])[0, 1]
        error = np.sqrt(self.error[a] ** 2 + self.error[b] ** 2 - 2 * related * self.error[a] * self.error[b])
        candidates = [*ends(draws, 0.95), *stats.norm.interval(0.95, self.unshrunk[a] - self.unshrunk[b], error)]
        bounds = np.clip([min(candidates), max(candidates)], low[a] - high[b], high[a] - low[b])
        return self.estimates[a] - self.estimates[b], *bounds, np.mean(draws > 0) + np.mean(draws == 0) / 2
