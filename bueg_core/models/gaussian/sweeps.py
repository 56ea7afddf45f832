"""The kernel that advances eight chains and writes down where they have been."""

from ...compute.arrays import Floats
from ...compute.compiling import inner, kernel
from ...compute.lanes import LANES, record, rows, sqrt
from ..priors import update_prior
from .column import update_columns
from .missing import Gaps, impute
from .ordinal import Answers, draw_latent
from .state import LOG_DET, SHRINKAGE, State, row_start


@inner
def _observe(state: State, stored: Floats, monitors: Floats, group: int, sweep: int, thin: int) -> None:
    """Write one sweep in the layout that `Draws` describes."""
    p, groups, keep = len(state.k_diagonal), stored.shape[2] // LANES, sweep % thin == 0
    stored_step, stored_at = stored.shape[1] * groups, sweep // thin * groups + group
    monitor_step, monitor_at = monitors.shape[1] * groups, sweep * groups + group
    scale, strength = rows(state.work[0]), rows(state.work[1])
    for i in range(p):
        scale[i] = 1.0 / sqrt(rows(state.k_diagonal)[i])
        strength[i] = 0.0
    for i in range(p):
        start = row_start(i, p)
        for k in range(i + 1, p):
            edge = 0.0 - rows(state.k_edges)[start + k] * scale[i] * scale[k]
            strength[i] += abs(edge)
            strength[k] += abs(edge)
            if keep:
                record(stored, (start + k) * stored_step + stored_at, edge)
        if keep:
            explained = 1.0 - scale[i] * scale[i] / rows(state.c_diagonal)[i]
            record(stored, (len(state.k_edges) + i) * stored_step + stored_at, explained)
        record(monitors, i * monitor_step + monitor_at, strength[i])
    record(monitors, p * monitor_step + monitor_at, rows(state.shared)[LOG_DET])
    record(monitors, (p + 1) * monitor_step + monitor_at, rows(state.shared)[SHRINKAGE])


@kernel
def advance(
    state: State,
    gaps: Gaps | None,
    answers: Answers | None,
    weight: float,
    prior: tuple[int, bool, tuple[float, float, float]],
    sweeps: tuple[int, int, int],
    stored: Floats,
    monitors: Floats,
    group: int,
) -> None:
    """`prior` is its kind, whether it has a spike, and its numbers. `sweeps` is start, stop and thinning."""
    kind, spiked, numbers = prior
    start, stop, thin = sweeps
    for sweep in range(start, stop):
        if gaps is not None:
            impute(state, gaps, weight)
        if answers is not None:
            draw_latent(state, answers, weight)
        update_prior(state, kind, numbers)
        update_columns(state, weight, spiked)
        _observe(state, stored, monitors, group, sweep, thin)
