"""The kernel that advances eight chains and writes down where they have been."""

from typing import NamedTuple

from ...compute.arrays import Floats
from ...compute.compiling import inner, kernel
from ...compute.lanes import rows, sqrt
from ...compute.triangle import row_start
from ...mcmc.draws import record
from ...mcmc.sampler import Stretch
from ...networks.measures import add_to_strengths
from ..priors import update_prior
from ..priors.adaptive.mixture import Mixture
from ..priors.adaptive.nodes import move_nodes
from ..priors.adaptive.structure import update_rate, update_weights
from ..priors.variables import Recipe
from .column import update_columns
from .missing import Gaps, impute
from .ordinal import Answers, draw_latent
from .rescale import rescale
from .state import State

SETTLING_SWEEPS = 10  # until the edges have left their start, they would only scatter the clusters
MANY_ROWS = 1000  # with which the data hold the edges, so that moving nodes and rescaling gain little
NODE_MOVES, RARE_NODE_MOVES, RARE_RESCALINGS, WALKS = 2, 6, 8, 16  # each comes once in so many sweeps


class Records(NamedTuple):
    """The arrays of `Draws` that the kernel fills."""

    edges: Floats
    predictability: Floats
    strength: Floats
    log_det: Floats
    shrinkage: Floats


@inner
def _observe(state: State, records: Records, stretch: Stretch, sweep: int) -> None:
    p = len(state.k.diagonal)
    is_stored = sweep % stretch.thin == 0
    place = sweep // stretch.thin
    scale = rows(state.work.scale)
    strength = rows(state.work.strength)
    for i in range(p):
        scale[i] = 1.0 / sqrt(rows(state.k.diagonal)[i])
        strength[i] = 0.0
    for i in range(p):
        start = row_start(i, p)
        for k in range(i + 1, p):
            edge = 0.0 - rows(state.k.edges)[start + k] * scale[i] * scale[k]  # from 0, so that no edge is −0
            add_to_strengths(strength, i, k, edge)
            if is_stored:
                record(records.edges, start + k, place, stretch.group, edge)
        if is_stored:
            explained = 1.0 - scale[i] * scale[i] / rows(state.c.diagonal)[i]
            record(records.predictability, i, place, stretch.group, explained)
        record(records.strength, i, sweep, stretch.group, strength[i])
    record(records.log_det, 0, sweep, stretch.group, rows(state.log_det)[0])
    record(records.shrinkage, 0, sweep, stretch.group, rows(state.prior.shrinkage)[0])


@inner
def _adapt(state: State, mixture: Mixture, recipe: Recipe, weight: float, sweep: int) -> None:
    streams, has_few_rows = rows(state.streams), weight < MANY_ROWS
    update_weights(mixture, streams)
    if recipe.fixed == 0.0:
        update_rate(recipe, state.k, mixture, state.prior, sweep % WALKS == 0, streams)
        if has_few_rows or sweep % RARE_RESCALINGS == 1:
            rescale(state, mixture, recipe, weight)
    if sweep % (NODE_MOVES if has_few_rows else RARE_NODE_MOVES) == 0:
        move_nodes(state.k, mixture, state.prior, streams)


@kernel
def advance(
    state: State,
    gaps: Gaps | None,
    answers: Answers | None,
    mixture: Mixture | None,
    weight: float,
    latent_every: int,
    recipe: Recipe,
    stretch: Stretch,
    records: Records,
) -> None:
    for sweep in range(stretch.start, stretch.stop):
        if sweep % latent_every == 0 or sweep < SETTLING_SWEEPS:
            if gaps is not None:
                impute(state, gaps, weight)
            if answers is not None:
                draw_latent(state, answers, weight)
        if mixture is None:
            update_prior(recipe, state.k, state.prior, rows(state.streams))
            update_columns(state, mixture, weight, recipe.spiked)
        else:
            update_columns(state, mixture, weight, False)
            if sweep >= SETTLING_SWEEPS:
                _adapt(state, mixture, recipe, weight, sweep)
        _observe(state, records, stretch, sweep)
