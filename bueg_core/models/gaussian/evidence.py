"""What the data say without a prior: their correlations, and how precise those are."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats
from ...compute.lanes import LANES
from ...compute.progress import Report
from ...compute.triangle import as_edges, edge_count, unpack
from ...data.codebook import POLYCHORIC
from ...data.dependence import check_dependence
from ...data.sample import Sample, adjusted, standardise
from ...mcmc.draws import Draws
from ...mcmc.run import Run, Seed
from ...networks.summaries import Normal
from ..priors import Lasso
from .nesting import design_effects
from .ordinal import Scale, completed_scale, observed_scale, set_bounds
from .precision import partial_correlations, ridge_precision
from .sampler import GaussianSampler
from .sandwich import polychoric_ratios, sandwich_ratios

PILOT_SWEEPS = 120
PILOT_LOOKS = range(65, PILOT_SWEEPS + 1, 5)
CORRECTIONS = range(2, PILOT_LOOKS.start, 2)
SANDWICH_CELLS = 130_000  # a small sample takes several completions, or κ would vary with the seed
MOST_COMPLETIONS = 32
NEARLY_ONE = 0.9999
SPARE_ROWS = 10  # beyond the nodes, for a regression on all of them
LEAST_ANSWERED = 0.5  # scaling up the excess of a column with fewer answers would mostly scale up its noise


@dataclass(frozen=True)
class Evidence:
    """An inflation is a variance as a multiple of that for `n` complete normal rows. The sampler divides n by κ."""

    n: int
    correlations: Floats
    kappa: float
    edge_inflation: Floats
    node_inflation: Floats  # of log(1 − R²)
    design_effect: float = 1.0  # the part of κ that is due to nesting

    @property
    def allows_regression(self) -> bool:
        """Of each node on all others, without a prior."""
        return self.n >= len(self.correlations) + SPARE_ROWS

    def fisher_edges(self) -> Normal:
        """The Fisher transforms of the sample's own partial correlations."""
        edges = partial_correlations(np.linalg.inv(self.correlations))
        return Normal(np.arctanh(edges), np.sqrt(self.edge_inflation / (self.n - len(self.correlations) - 1)))

    def fisher_correlations(self) -> Normal:
        """With the inflation of the edges, which is about theirs for all but skew."""
        correlations = as_edges(self.correlations).clip(-NEARLY_ONE, NEARLY_ONE)
        return Normal(np.arctanh(correlations), np.sqrt(self.edge_inflation / max(self.n - 3, 1)))


class Pilot(NamedTuple):
    completions: Floats  # the correlation matrices of many completions of the data
    imputations: list[Floats]  # the imputed answers of enough of them
    scales: list[Scale] | None


def _pilot(sample: Sample, ordinal: bool, seed: Seed, report: Report) -> Pilot:
    """Its first half also corrects the ordinal thresholds for missing answers, by stochastic EM."""
    assert sample.values is not None
    scales = [observed_scale(column) for column in sample.values.T] if ordinal else None
    sampler = GaussianSampler(sample, Lasso(), sample.correlations, scales=scales)
    run = Run.start(sampler, LANES, seed)
    state, gaps, answers, _ = run.groups[0]
    looks = []
    imputations: list[Floats] = []
    wanted = min(max(SANDWICH_CELLS // sample.values.size, 1), MOST_COMPLETIONS)

    def look(_: Draws, sweep: int) -> None:
        report(sweep, PILOT_SWEEPS)
        if sweep in CORRECTIONS and answers and scales and sample.missing_cells:
            latent = answers.latent.reshape(-1, len(scales), LANES)[: sample.n]
            scales[:] = [completed_scale(scale, latent[:, node]) for node, scale in enumerate(scales)]
            set_bounds(answers, scales)
        if sweep in PILOT_LOOKS:
            looks.append(unpack(state.s) / sampler.weight)
            if gaps:
                imputations.extend(gaps.imputed.T[: wanted - len(imputations)].copy())

    chunk = PILOT_LOOKS.step if run.chunk >= PILOT_LOOKS.step and not ordinal else 1  # one must end at every look
    replace(run, chunk=chunk).continued(PILOT_SWEEPS, 1, look)
    return Pilot(np.concatenate(looks), imputations, scales)


def _completed_ratios(sample: Sample, imputations: list[Floats]) -> tuple[Floats, Floats]:
    """The completions' mean sandwich ratios. Imputed answers are normal, which hides their share of the excess."""
    completed = sample.standardised()
    absent = np.isnan(completed)
    ratios = []
    for imputed in imputations:
        completed[absent] = imputed
        scores = adjusted(standardise(completed), sample.design)
        ratios.append(sandwich_ratios(scores, scores.T @ scores / sample.n))
    edges, nodes = (np.mean(part, axis=0) for part in zip(*ratios, strict=True))
    answered = (1 - absent.mean(axis=0)).clip(LEAST_ANSWERED)
    both = as_edges(np.outer(answered, answered))
    return 1 + (edges - 1) / both, 1 + (nodes - 1) / answered**2


def information_lost(completions: Floats, n: int) -> tuple[Floats, Floats]:
    """The variance between completions over that within one, for each edge and each node (Rubin's rules)."""
    precisions = ridge_precision(completions, n)
    partial = partial_correlations(precisions)
    diagonal = np.diagonal(precisions, axis1=1, axis2=2)
    edges = n * partial.var(axis=0) / (1 - partial.mean(axis=0) ** 2) ** 2
    return edges, n * np.log(diagonal).var(axis=0) / (4 * (1 - 1 / diagonal.mean(axis=0)).clip(1 / n))


def weigh(
    sample: Sample, robust: bool, ordinal: bool, seed: Seed, report: Report
) -> tuple[Evidence, list[Scale] | None]:
    """Also the scales of ordinal answers. Those and missing ones need a pilot run."""
    count, n = len(sample.nodes), sample.n
    edges: Floats = np.ones(edge_count(count))
    nodes: Floats = np.ones(count)
    edge_loss, node_loss = np.zeros_like(edges), np.zeros_like(nodes)
    correlations, scales = sample.correlations, None
    if sample.missing_cells or ordinal:
        completions, imputations, scales = _pilot(sample, ordinal, seed, report)
        correlations = completions.mean(axis=0)
        check_dependence(sample.nodes, correlations, sample.free_rows)
        edge_loss, node_loss = information_lost(completions, n)
        if robust and not ordinal:
            edges, nodes = _completed_ratios(sample, imputations)
    elif robust and sample.values is not None:
        edges, nodes = sandwich_ratios(sample.residuals(), correlations)
    elif sample.codebook.kind == POLYCHORIC:
        edges, nodes = polychoric_ratios(correlations, n)
    design_effect = 1.0
    if sample.units is not None:
        of_edges, of_nodes = design_effects(sample)
        design_effect = max(float(of_edges.mean()), 1.0)
        edges, nodes = edges * of_edges, nodes * np.maximum(of_nodes, design_effect)
    mean_ratio = max(float(edges.mean()), 1.0)  # one edge's own ratio is too noisy to trust below the mean
    # Dividing S by κ does not widen the imputations' share of the variance, so the excess makes up for it.
    missing_information = float(np.mean(edge_loss / (1 + edge_loss)))
    adjusting = n / sample.free_rows
    evidence = Evidence(
        n,
        correlations,
        kappa=1 + (mean_ratio - 1) * (1 + missing_information),
        edge_inflation=edges.clip(mean_ratio) * (1 + edge_loss) * adjusting,
        node_inflation=nodes.clip(1) * (1 + node_loss) * adjusting,
        design_effect=design_effect,
    )
    return evidence, scales
