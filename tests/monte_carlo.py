"""Judging a simulated coverage by its Monte Carlo error."""

import numpy as np

STANDARD_ERRORS = 3


def assert_covers(shares, least, most):
    """`shares` has each replication's share of intervals that held. Their mean must fit a coverage in this range."""
    error = np.std(shares, ddof=1) / np.sqrt(len(shares))
    assert least - STANDARD_ERRORS * error <= np.mean(shares) <= most + STANDARD_ERRORS * error
    assert STANDARD_ERRORS * error < 0.06, "Too few replications to tell."


def binomial_tolerance(share, replications):
    """For one node. An average over nodes errs less, however closely they move together."""
    return STANDARD_ERRORS * np.sqrt(share * (1 - share) / replications)
