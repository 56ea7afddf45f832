"""What the sampler asks of a prior."""

import math
from dataclasses import dataclass
from numbers import Real
from typing import ClassVar

from ... import defaults
from .variables import Recipe, Update


@dataclass(frozen=True)
class Prior:
    """A prior's settings. Its file also has the kernel that redraws its variables after each sweep."""

    update: ClassVar[Update]
    label: ClassVar[str]
    phrase: ClassVar[str]
    """How a methods section names it."""
    shrinkage: ClassVar[str | None] = None
    """The symbol of its global scale, if it has one."""
    spiked: ClassVar[bool] = False
    """Whether an edge can be exactly 0."""
    by_sign: ClassVar[bool] = False
    """Whether edges are posterior means, kept by the probability of their sign, in place of the paper's rules."""

    def recipe(self) -> Recipe:
        return Recipe(self.update.value, self.spiked)

    def fewest_rows(self, nodes: int) -> int:
        """With fewer than about √(2·nodes) rows, a flat prior on the diagonal has no proper posterior."""
        return math.ceil(2 * math.sqrt(nodes)) + 2


@dataclass(frozen=True)
class RatePrior(Prior):
    """A prior with a rate λ, which is `fixed` or has a Gamma(shape, rate) hyperprior."""

    shape: float = defaults.SHAPE
    rate: float = defaults.RATE
    fixed: float | None = None

    shrinkage = "λ"

    def __post_init__(self) -> None:
        given = {"shape": self.shape, "rate": self.rate} | ({} if self.fixed is None else {"fixed": self.fixed})
        for name, value in given.items():
            if not (isinstance(value, Real) and 1e-6 <= float(value) <= 1e6):
                raise ValueError(f"{name} must be a number between 1e-6 and 1e6, not {value!r}.")
            object.__setattr__(self, name, float(value))

    def __repr__(self) -> str:
        settings = f"shape={self.shape!r}, rate={self.rate!r}" if self.fixed is None else f"fixed={self.fixed!r}"
        return f"{type(self).__name__}({settings})"

    def recipe(self) -> Recipe:
        return Recipe(self.update.value, self.spiked, self.shape, self.rate, self.fixed or 0.0)
