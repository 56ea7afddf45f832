"""Lesson e: chains and burn-in."""

from dataclasses import dataclass, replace
from functools import cache

import numpy as np

import bueg_core as bueg
from bueg_core.toolkit.charts import covering, trace_chart
from bueg_core.toolkit.fitting import R_HAT_LIMIT, Report, Trace
from bueg_core.toolkit.simulation import Floats

from ..settings import number
from .lesson import Lesson, Outcome

NODES, ALIKE, PEOPLE, LONGEST = 6, 0.9, 20_000, 2000
EXACT = ALIKE / (1 + (NODES - 2) * ALIKE)


@cache
def _chains() -> Floats:
    """Items this alike make the sampler crawl, which is what the lesson needs."""
    data = bueg.Correlations(ALIKE + (1 - ALIKE) * np.eye(NODES), PEOPLE)
    fit = bueg.estimate(data, prior=bueg.Flat(), burn_in=0, draws=LONGEST, seed=2, workers=1, progress=False)
    return fit.edge_trace(*fit.nodes[:2]).values


@dataclass(frozen=True)
class Chains(Lesson):
    short = "Chains"
    title = "Chains and burn-in"
    introduction = (
        "The computer explores the posterior in small random steps. Eight chains start from poor guesses. Their first "
        "steps, the burn-in, still remember the start, and are set aside. R-hat compares the chains: near 1, they "
        "agree. The effective size says how many independent draws they are worth."
    )
    question = f"The chains have run for 100 sweeps. Will setting the first half aside bring R-hat below {R_HAT_LIMIT}?"
    answer = (
        "It helps a lot, but it is not enough: what is left is too short. Run the chains longer as well, until they "
        "overlap in one even band. BUEG does that by itself, and tells you if it fails."
    )

    sweeps: int = number("Sweeps", 100, 100, LONGEST, step=100)
    aside: int = number("Burn-in, in % of the sweeps", 0, 0, 80, step=10)

    def outcome(self, report: Report) -> Outcome:
        trace = Trace("one edge", _chains()[: self.sweeps], 1, self.sweeps * self.aside // 100)
        diagnosis = trace.diagnostics()
        verdict = "The chains have converged" if diagnosis.converged else "Not there yet"
        chart = trace_chart(trace, covering(trace.values, label="Partial correlation"))
        return Outcome(
            [replace(chart, size=(800, 420))],
            f"{verdict}: R-hat is {diagnosis.r_hat:.3f} and the effective size {diagnosis.ess_bulk:,.0f}. "
            f"The draws average {trace.kept.mean():.3f}; the exact value is {EXACT:.3f}.",
        )
