"""The checked numbers that the estimators see."""

from dataclasses import dataclass, field

from .arrays import Floats


@dataclass(frozen=True)
class Sample:
    """Data that passed the check.

    `values` has a row a participant, on the answers' own scale, with NaN for a missing answer. It is None when only
    a correlation matrix was given. `correlations` is pairwise where answers are missing.
    """

    nodes: list[str]
    n: int
    values: Floats | None
    correlations: Floats
    descriptions: dict[str, str] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)
