"""The Gibbs sampler, as the run loop sees it."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from ... import defaults
from ...compute.arrays import Floats
from ...compute.lanes import LANES
from ...compute.triangle import edge_count
from ...data.errors import DataError
from ...data.sample import Sample
from ...mcmc.draws import Draws, Quantities
from ...mcmc.sampler import Stretch
from ...networks.paths import PATH_MEASURES, path_measures
from ..priors import Prior
from ..priors.adaptive.mixture import Mixture, new_mixture
from ..priors.variables import Update
from . import sweeps
from .latent import design_of
from .missing import Gaps, find_gaps
from .ordinal import Answers, Scale, bound_answers
from .precision import ridge_precision
from .state import State, dispersed_state, refresh, safe_precision

EDGE_DRAW_WORK = 100  # drawing a random number costs about this many multiply-adds
CELL_DRAW_WORK = 60
SECONDS_PER_WORK = 6e-10
SLOWEST_PACE = 8
USUAL_HIDDEN = 0.5
START_RATE = 30.0  # the adaptive prior's λ
RAN_OFF = (
    "The data hold too little to keep the network finite: some columns all but determine each other. "
    "Use the Lasso prior, fewer columns or more rows."
)


class Chains(NamedTuple):
    state: State
    gaps: Gaps | None
    answers: Answers | None
    mixture: Mixture | None


def gaussian_quantities(nodes: int, paths: bool = True) -> Quantities:
    """Saved fits hold them in this order."""
    of_paths = dict.fromkeys(PATH_MEASURES, nodes) if paths else {}
    return Quantities(
        stored={"edges": edge_count(nodes), "predictability": nodes, **of_paths},
        monitored={"strength": nodes, "log_det": 1, "shrinkage": 1},
        judged=("log_det", "strength"),
    )


def latent_cells(sample: Sample, ordinal: bool) -> int:
    """How many answers each sweep draws."""
    return sample.n * len(sample.nodes) if ordinal and sample.values is not None else sample.missing_cells


def _work(sample: Sample, ordinal: bool) -> tuple[int, int]:
    """Of a sweep over the edges, and of one over the latent answers."""
    nodes = len(sample.nodes)
    cell_work = nodes + CELL_DRAW_WORK + sample.n - sample.free_rows
    return nodes**2 * (nodes + EDGE_DRAW_WORK), latent_cells(sample, ordinal) * cell_work


def latent_pace(sample: Sample, ordinal: bool, hidden: float = USUAL_HIDDEN) -> int:
    """Where drawing the answers costs far more than the edges, it happens only once in several sweeps.

    It is the prior's variables that need the many sweeps, unless the answers hide much. `hidden` is the variance that
    they add, over that of complete data.
    """
    edges, cells = _work(sample, ordinal)
    return int(np.clip(np.sqrt(cells / edges) * USUAL_HIDDEN / max(hidden, USUAL_HIDDEN), 1, SLOWEST_PACE))


def expected_seconds(sample: Sample, ordinal: bool) -> float:
    """A rough forecast for a default run on a recent processor."""
    edges, cells = _work(sample, ordinal)
    return (
        (edges + cells / latent_pace(sample, ordinal)) * (defaults.DRAWS / LANES + defaults.BURN_IN) * SECONDS_PER_WORK
    )


def sampler_is_loaded() -> bool:
    """Until it is, a run starts by compiling or by reading the cache."""
    return bool(sweeps.advance.signatures)  # type: ignore[attr-defined]


def sampler_was_compiled() -> bool:
    """In this process. Its other variants then take a second or two each, and in a later process ten."""
    return bool(sweeps.advance.stats.cache_misses)  # type: ignore[attr-defined]


@dataclass(frozen=True)
class GaussianSampler:
    sample: Sample
    prior: Prior
    correlations: Floats  # the best that is known of them, on the latent scale if answers are ordinal
    kappa: float = 1.0
    scales: list[Scale] | None = None  # each column's, if answers are ordinal
    latent_every: int = 1  # sweeps, for the missing and ordinal answers
    paths: bool = True  # whether to measure each draw's shortest paths

    @property
    def weight(self) -> float:
        """The likelihood's degrees of freedom."""
        return (self.sample.free_rows - 1) / self.kappa

    @property
    def quantities(self) -> Quantities:
        return gaussian_quantities(len(self.sample.nodes), self.paths)

    @property
    def sweep_work(self) -> int:
        edges, cells = _work(self.sample, self.scales is not None)
        return edges + cells // self.latent_every

    def start(self, rng: np.random.Generator) -> Chains:
        sample = self.sample
        recipe = self.prior.recipe()
        mixture = None
        shrinkage = 1.0
        if recipe.update == Update.ADAPTIVE:
            mixture = new_mixture(self.correlations, ridge_precision(self.correlations, sample.n))
            shrinkage = recipe.fixed or START_RATE
        precision = safe_precision(self.correlations, self.weight)
        state = dispersed_state(sample.correlations, self.weight, shrinkage, rng, precision)
        if self.scales is not None:
            return Chains(state, None, bound_answers(self.scales, design_of(sample), precision), mixture)
        gaps = find_gaps(sample.standardised(), design_of(sample), precision) if sample.missing_cells else None
        return Chains(state, gaps, None, mixture)

    def advance(self, chains: Chains, stretch: Stretch, draws: Draws) -> None:
        arrays = draws.stored | draws.monitors
        records = sweeps.Records(*(arrays[name] for name in sweeps.Records._fields))
        sweeps.advance(*chains, self.weight, self.latent_every, self.prior.recipe(), stretch, records)
        if not np.isfinite(chains.state.log_det + chains.state.k.diagonal).all():
            raise DataError(RAN_OFF)

    def refresh(self, chains: Chains) -> None:
        try:
            refresh(chains.state)
        except np.linalg.LinAlgError:
            raise DataError(RAN_OFF) from None

    def derive(self, draws: Draws, start: int, stop: int) -> None:
        if not self.paths:
            return
        edges = draws.stored["edges"][:, start:stop]
        measures = path_measures(edges.reshape(len(edges), -1), len(self.sample.nodes), ties=False)
        for name, values in measures.items():
            draws.stored[name][:, start:stop] = values.reshape(len(values), *edges.shape[1:])
