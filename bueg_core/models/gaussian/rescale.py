"""A move that changes the adaptive prior's λ together with all its small edges.

The data say little of each small edge, so the edges hold λ in place and λ holds them. Scaling them all at once leaves
only the likelihood and the hyperprior to judge the move (Yu and Meng 2011).
"""

import math

import numpy as np

from ...compute.arrays import Floats
from ...compute.compiling import inner
from ...compute.lanes import Lanes, most, precise, rows, splat, sqrt, where
from ...compute.special import TINY, log
from ...compute.triangle import Symmetric, edge_index, row_start
from ...compute.variates import normal, uniform
from ..priors.adaptive.mixture import LEAST_RATE, Mixture, is_small, small_rate
from ..priors.variables import Recipe
from .state import State

REFLECTION = -0.8  # as in reflection.py, but less, since the curvature is rough
CAUTIOUS_SHARE, CAUTION = 0.05, 4.0  # that curvature ignores how the edges go together, so a few steps are shorter
LONGEST_STEP = 0.05  # of 1 over the rate, where the data set no limit


@inner
def _invert(matrix: Symmetric, work: Floats) -> Lanes:
    """Sweep the matrix into minus its inverse. Returns its log determinant, or −∞ if it is not positive definite."""
    p = len(matrix.diagonal)
    edges = rows(matrix.edges)
    diagonal = rows(matrix.diagonal)
    column = rows(work)
    log_det = precise(0.0)
    for j in range(p):
        log_det += where(diagonal[j] > 0.0, log(most(diagonal[j], TINY)), -np.inf)
        pivot = 1.0 / diagonal[j]
        for i in range(p):
            column[i] = edges[edge_index(i, j, p)] if i != j else splat(0.0)
        for i in range(p):
            start = row_start(i, p)
            factor = column[i] * pivot
            diagonal[i] -= factor * column[i]
            for k in range(i + 1, p):
                edges[start + k] -= factor * column[k]
        for i in range(p):
            if i != j:
                edges[edge_index(i, j, p)] = column[i] * pivot
        diagonal[j] = -pivot
    return log_det


@inner
def _along_small_edges(state: State, mixture: Mixture, edges: Floats) -> Lanes:
    """The sum over the small edges of K's entry times their rate, times this array's entry."""
    total = splat(0.0)
    for edge in range(len(edges)):
        total += where(is_small(mixture, edge), rows(state.k.edges)[edge] * rows(edges)[edge], 0.0)
    return total * small_rate(state.prior)


@inner
def rescale(state: State, mixture: Mixture, recipe: Recipe, weight: float) -> None:
    """A Metropolis step on 1 over the small edges' rate, proposed on the far side of the likelihood's Newton step."""
    streams = rows(state.streams)
    k_edges = rows(state.k.edges)
    trial = state.work.trial
    old = rows(state.prior.shrinkage)[0]
    rate = small_rate(state.prior)
    scatter = _along_small_edges(state, mixture, state.s.edges)
    curvature = weight * rate * _along_small_edges(state, mixture, state.k.edges) + LONGEST_STEP**-2
    curvature *= where(uniform(streams) < CAUTIOUS_SHARE, CAUTION, 1.0)
    slope = weight * _along_small_edges(state, mixture, state.c.edges) - scatter
    noise, fresh = normal(streams), math.sqrt(1 - REFLECTION**2) / sqrt(curvature)
    step = (1 - REFLECTION) * slope / curvature + fresh * noise
    factor = 1.0 + step * rate  # a negative one turns the small edges' signs, which the prior does not mind
    new = rate / abs(factor) - LEAST_RATE

    for edge in range(len(state.k.edges)):
        rows(trial.edges)[edge] = k_edges[edge] * where(is_small(mixture, edge), factor, 1.0)
    for node in range(len(state.k.diagonal)):
        rows(trial.diagonal)[node] = rows(state.k.diagonal)[node]
    log_det = _invert(trial, state.work.column)
    new_slope = -weight * _along_small_edges(state, mixture, trial.edges) - scatter
    back = (step + (1 - REFLECTION) * new_slope / curvature) / fresh

    likelihood = 0.5 * weight * (log_det - rows(state.log_det)[0]) - scatter * step
    hyperprior = (recipe.shape - 1.0) * log(most(new, TINY) / old) - recipe.rate * (new - old)
    jacobian = -2.0 * log(abs(factor))
    proposal = 0.5 * (noise * noise - back * back)
    accepted = (new > 0.0) & (log(uniform(streams)) < likelihood + hyperprior + jacobian + proposal)

    for edge in range(len(state.k.edges)):
        k_edges[edge] *= where(accepted & is_small(mixture, edge), factor, 1.0)
        rows(state.c.edges)[edge] = where(accepted, -rows(trial.edges)[edge], rows(state.c.edges)[edge])
    for node in range(len(state.k.diagonal)):
        rows(state.c.diagonal)[node] = where(accepted, -rows(trial.diagonal)[node], rows(state.c.diagonal)[node])
    rows(state.log_det)[0] = where(accepted, log_det, rows(state.log_det)[0])
    rows(state.prior.shrinkage)[0] = where(accepted, new, old)
