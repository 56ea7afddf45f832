"""Which edges a network keeps, and the evidence for each."""

from numbers import Real
from typing import NamedTuple

import numpy as np

from .. import defaults
from ..compute.arrays import Booleans, Floats
from .posterior import Posterior

PRESENT, NEGLIGIBLE, UNDECIDED = "present", "negligible", "undecided"
ALTERNATIVE_SD = 0.25  # the Bayes factor's prior for an edge that is not 0
LARGEST_LOG_FACTOR = np.log(1e300)


class Selection(NamedTuple):
    kept: Booleans
    evidence: np.ndarray  # PRESENT exactly where kept
    edges: Floats  # the estimates, and 0 where not kept


def checked_certainty(certainty: object) -> float:
    if not (isinstance(certainty, Real) and 0.5 < float(certainty) < 1):
        raise ValueError(f"certainty must lie between 0.5 and 1, such as {defaults.CERTAINTY}, not {certainty!r}.")
    return float(certainty)


def usual_certainty(posterior: Posterior) -> float | None:
    return defaults.CERTAINTY if posterior.by_sign else None


def select(posterior: Posterior, certainty: float | None) -> Selection:
    """Keep the edges whose sign has this probability. None keeps those whose 95% interval excludes 0."""
    about = posterior.description
    kept = posterior.significant if certainty is None else about.p_sign >= certainty
    negligible = posterior.p_negligible >= (certainty or defaults.CERTAINTY)
    evidence = np.select([kept, negligible], [PRESENT, NEGLIGIBLE], UNDECIDED).astype(object)
    return Selection(kept, evidence, np.where(kept, posterior.estimates, 0.0))


def bayes_factors(posterior: Posterior) -> Floats:
    """For an edge against none: the Savage–Dickey ratio on the unshrunk edge, under a prior that is always the same."""
    centre, error = posterior.unshrunk
    variance = np.square(error).clip(np.finfo(float).tiny)
    with_prior = variance + ALTERNATIVE_SD**2
    log_factor = 0.5 * (np.log(variance / with_prior) + centre**2 / variance - centre**2 / with_prior)
    return np.exp(log_factor.clip(None, LARGEST_LOG_FACTOR))
