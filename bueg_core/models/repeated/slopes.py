"""The temporal network's sampler: the slopes' evidence meets the prior.

The arrows between items take the place of a precision matrix's edges, so every prior's kernel serves them as it is.
Self-loops are nearly always there. They are recorded as the evidence alone has them, since shrinking the arrows
beside them would bias them.
"""

from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import numpy as np

from ...compute.arrays import Floats
from ...compute.compiling import inner, kernel
from ...compute.lanes import LANES, SINGLE, lane_array, rows, splat, sqrt, where
from ...compute.triangle import Symmetric
from ...compute.variates import new_streams, normal
from ...mcmc.draws import Draws, Quantities, record
from ...mcmc.sampler import Stretch
from ..gaussian.column import NO_BAR, spike_bar
from ..gaussian.precision import as_correlations
from ..gaussian.sampler import EDGE_DRAW_WORK
from ..priors import Prior, update_prior
from ..priors.variables import Recipe, Update, Variables, new_variables
from .evidence import SlopeEvidence

START_SPREAD = 2.0  # standard errors
START_RATE = 10.0
ADAPTIVE_UNIT = 0.1  # its λ is about 100 and describes tiny edges, while a slab must hold arrows of about 0.1
ADAPTIVE_ZEROS, ADAPTIVE_OTHERS = 16.0, 12.0  # with less, weak data would claim that there is no arrow at all


class Likelihood(NamedTuple):
    """The slopes' misses, in standard errors, are normal. Their precision is the Kronecker product of the two `of_`."""

    slopes: Floats
    errors: Floats
    of_earlier: Floats
    of_later: Floats
    unit: float  # what the prior sees of a slope of 1


class Chains(NamedTuple):
    """Lane arrays. `misses` is square, and the rest of the work space has a row a node."""

    arrows: Symmetric  # its edges are the slopes between items, row by row, and it has no diagonal
    prior: Variables
    streams: Floats
    misses: Floats
    weighted: Floats
    arriving: Floats


class Records(NamedTuple):
    edges: Floats
    out_strength: Floats
    in_strength: Floats
    shrinkage: Floats


def slope_quantities(nodes: int) -> Quantities:
    """Saved results hold them in this order."""
    return Quantities(
        stored={"edges": nodes * nodes, "predictability": nodes},
        monitored={"out_strength": nodes, "in_strength": nodes, "shrinkage": 1},
        judged=("out_strength", "in_strength"),
    )


def explained_shares(slopes: Floats, earlier: Floats) -> Floats:
    """How much of each item's variance the occasion before explains, for nodes × nodes × any other axes."""
    return np.sum(slopes * np.tensordot(earlier.astype(slopes.dtype), slopes, 1), axis=0)


@inner
def _weigh_misses(chains: Chains, likelihood: Likelihood, j: int) -> None:
    p = len(chains.weighted)
    for k in range(p):
        total = splat(0.0)
        for other in range(p):
            total += likelihood.of_earlier[j, other] * rows(chains.misses)[other * p + k]
        rows(chains.weighted)[k] = total


@inner
def _draw_row(chains: Chains, likelihood: Likelihood, spiked: bool, j: int) -> None:
    """The slopes that leave item j."""
    p, streams, weighted = len(chains.weighted), rows(chains.streams), rows(chains.weighted)
    _weigh_misses(chains, likelihood, j)
    for k in range(p):
        arrow = j * (p - 1) + (k if k < j else k - 1)
        error, miss = likelihood.errors[j, k], rows(chains.misses)[j * p + k]
        precision = likelihood.of_earlier[j, j] * likelihood.of_later[k, k] / (error * error)
        pull = precision * (likelihood.slopes[j, k] + error * miss)
        for other in range(p):
            pull -= (likelihood.of_later[k, other] / error) * weighted[other]
        of_prior = splat(0.0) if k == j else rows(chains.prior.edge_precision)[arrow] * likelihood.unit**2
        variance = 1.0 / (precision + of_prior)
        bar = spike_bar(chains.prior, of_prior * variance, streams) if spiked and k != j else splat(NO_BAR)
        mean = pull * variance
        new = where(pull * mean > bar, mean + sqrt(variance) * normal(streams), 0.0)
        if k != j:
            rows(chains.arrows.edges)[arrow] = new * likelihood.unit
        rows(chains.misses)[j * p + k] = (new - likelihood.slopes[j, k]) * (1.0 / error)
        weighted[k] += likelihood.of_earlier[j, j] * (rows(chains.misses)[j * p + k] - miss)


@inner
def _observe(chains: Chains, likelihood: Likelihood, records: Records, stretch: Stretch, sweep: int) -> None:
    p, arriving = len(chains.weighted), rows(chains.arriving)
    arrow = 0
    for k in range(p):
        arriving[k] = 0.0
    for j in range(p):
        leaving = splat(0.0)
        for k in range(p):
            if k == j:
                slope = likelihood.slopes[j, j] + likelihood.errors[j, j] * normal(rows(chains.streams))
            else:
                slope = rows(chains.arrows.edges)[arrow] * (1.0 / likelihood.unit)
                arrow += 1
                leaving += abs(slope)
                arriving[k] += abs(slope)
            if sweep % stretch.thin == 0:
                record(records.edges, j * p + k, sweep // stretch.thin, stretch.group, slope)
        record(records.out_strength, j, sweep, stretch.group, leaving)
    for k in range(p):
        record(records.in_strength, k, sweep, stretch.group, arriving[k])
    record(records.shrinkage, 0, sweep, stretch.group, rows(chains.prior.shrinkage)[0])


@kernel
def advance(chains: Chains, likelihood: Likelihood, recipe: Recipe, stretch: Stretch, records: Records) -> None:
    for sweep in range(stretch.start, stretch.stop):
        update_prior(recipe, chains.arrows, chains.prior, rows(chains.streams))
        for j in range(len(chains.weighted)):
            _draw_row(chains, likelihood, recipe.spiked, j)
        _observe(chains, likelihood, records, stretch, sweep)


@dataclass(frozen=True)
class SlopeSampler:
    evidence: SlopeEvidence
    prior: Prior

    @property
    def nodes(self) -> int:
        return len(self.evidence.slopes)

    @property
    def unit(self) -> float:
        return ADAPTIVE_UNIT if self.prior.update == Update.ADAPTIVE else 1.0

    @property
    def quantities(self) -> Quantities:
        return slope_quantities(self.nodes)

    @property
    def sweep_work(self) -> int:
        return 2 * self.nodes**2 * (self.nodes + 2 * EDGE_DRAW_WORK)

    def start(self, rng: np.random.Generator) -> Chains:
        nodes, evidence = self.nodes, self.evidence
        misses = START_SPREAD * rng.standard_normal((nodes, nodes, LANES))
        arrows = (evidence.slopes[..., None] + evidence.errors[..., None] * misses)[~np.eye(nodes, dtype=bool)]
        lanes = partial(lane_array, precision=SINGLE)
        return Chains(
            arrows=Symmetric(lanes(len(arrows), arrows * self.unit), lanes(0)),
            prior=new_variables(len(arrows), START_RATE, SINGLE),
            streams=new_streams(rng),
            misses=lanes(nodes * nodes, misses.reshape(-1, LANES)),
            weighted=lanes(nodes),
            arriving=lanes(nodes),
        )

    def advance(self, chains: Chains, stretch: Stretch, draws: Draws) -> None:
        evidence, recipe = self.evidence, self.prior.recipe()
        if recipe.update == Update.ADAPTIVE:  # its clusters describe partial correlations, and not arrows
            recipe = recipe._replace(update=Update.SPIKE_SLAB.value, zeros=ADAPTIVE_ZEROS, others=ADAPTIVE_OTHERS)
        of_earlier = np.linalg.inv(as_correlations(np.linalg.inv(evidence.earlier)))
        arrays = evidence.slopes, evidence.errors, of_earlier, np.linalg.inv(evidence.residual)
        records = Records(draws.stored["edges"], **draws.monitors)
        advance(
            chains,
            Likelihood._make([*(np.ascontiguousarray(array, SINGLE) for array in arrays), self.unit]),
            recipe,
            stretch,
            records,
        )

    def refresh(self, chains: Chains) -> None:
        """No rounding error outlives a row of slopes."""

    def derive(self, draws: Draws, start: int, stop: int) -> None:
        edges = draws.stored["edges"][:, start:stop]
        slopes = edges.reshape(self.nodes, self.nodes, *edges.shape[1:])
        draws.stored["predictability"][:, start:stop] = explained_shares(slopes, self.evidence.earlier)
