"""Steps that land on the far side of a conditional distribution (Adler 1981).

The weights and λ follow the levels and the small edges, which in turn follow them, so together they drift slowly. A
step to the far side doubles the speed of that drift. Each is proposed from a normal approximation, and Metropolis's
rule makes it exact.
"""

import math

from ....compute.compiling import inner
from ....compute.lanes import Lanes, Rows, most, precise, sqrt, where
from ....compute.special import TINY, exp, log
from ....compute.variates import gamma, normal, uniform

REFLECTION = -0.97
FRESH = math.sqrt(1 - REFLECTION**2)
LEAST_SHAPE = 6.0  # below it, a Gamma variate is far from normal, and mixes well anyway


@inner
def reflected(value: Lanes, centre: Lanes, spread: Lanes, streams: Rows) -> tuple[Lanes, Lanes]:
    """The proposal, and what it adds to the log ratio of the target."""
    old = (value - centre) / spread
    new = REFLECTION * old + FRESH * normal(streams)
    return centre + spread * new, 0.5 * (new * new - old * old)


@inner
def reflected_gamma(value: Lanes, shape: Lanes, streams: Rows) -> Lanes:
    """The next value of a Gamma variate of rate 1, whose cube root is nearly normal."""
    ratio = precise(value) / shape
    root = exp(log(most(ratio, TINY)) * (1 / 3))
    root = (2.0 * root + ratio / (root * root)) * (1 / 3)  # Newton's step to double precision
    new, correction = reflected(root, 1.0 - 1.0 / (9.0 * precise(shape)), 1.0 / sqrt(9.0 * shape), streams)
    cube = new * new * new
    gain = (3.0 * precise(shape) - 1.0) * log(most(new / root, TINY)) - shape * (cube - ratio)
    accepted = (new > 0.0) & (log(uniform(streams)) < gain + correction)
    return where(shape < LEAST_SHAPE, gamma(shape, streams), where(accepted, shape * cube, value))
