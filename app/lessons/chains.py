"""Lesson e: chains and burn-in."""

from dataclasses import replace
from functools import cache

import numpy as np
import param

import bueg_core as bueg
from bueg_core.compute.arrays import Floats
from bueg_core.compute.progress import Report
from bueg_core.mcmc.convergence import has_converged
from bueg_core.plots.chart import covering
from bueg_core.plots.distributions import trace_chart
from bueg_core.results.trace import Trace

from .lesson import Lesson, Outcome

NODES, ALIKE, PEOPLE, LONGEST = 6, 0.9, 20_000, 2000
EXACT = ALIKE / (1 + (NODES - 2) * ALIKE)


@cache
def _chains() -> Floats:
    """Items this alike make the sampler crawl, which is what the lesson needs."""
    data = bueg.Correlations(ALIKE + (1 - ALIKE) * np.eye(NODES), PEOPLE)
    return bueg.estimate(
        data, prior=bueg.Flat(), burn_in=0, draws=LONGEST, seed=2, workers=1, progress=False
    ).draws.edges[0]


class Chains(Lesson):
    short = "Chains"
    title = "Chains and burn-in"
    introduction = (
        "The computer explores the posterior in small random steps. Eight chains start from poor guesses. Their first "
        "steps, the burn-in, still remember the start, and are set aside. R-hat compares the chains: near 1, they "
        "agree. The effective size says how many independent draws they are worth."
    )
    question = "The chains have run for 100 sweeps. Will setting the first half aside bring R-hat below 1.01?"
    answer = (
        "It helps a lot, but it is not enough: what is left is too short. Run the chains longer as well, until they "
        "overlap in one even band. BUEG does that by itself, and tells you if it fails."
    )

    sweeps = param.Integer(100, bounds=(100, LONGEST), step=100, label="Sweeps")
    aside = param.Integer(0, bounds=(0, 80), step=10, label="Burn-in, in % of the sweeps")

    def outcome(self, report: Report) -> Outcome:
        trace = Trace("one edge", _chains()[: self.sweeps], 1, self.sweeps * self.aside // 100)
        r_hat, size = trace.diagnostics()
        verdict = "The chains have converged" if has_converged(r_hat, size) else "Not there yet"
        chart = trace_chart(trace, covering(trace.values, label="Partial correlation"))
        return Outcome(
            [replace(chart, size=(800, 420))],
            f"{verdict}: R-hat is {r_hat:.3f} and the effective size {size:,.0f}. The draws average "
            f"{trace.kept.mean():.3f}; the exact value is {EXACT:.3f}.",
        )
