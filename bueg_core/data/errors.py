"""The errors that bad input raises."""

from typing import Any


class DataError(ValueError):
    """The input cannot be analysed. The text names the cause and the way out."""


class NeedsOptionError(DataError):
    """The data are ambiguous until an option settles them.

    `option` names it and `proposal` is a value to start from, so that each interface can offer it in its own way.
    """

    def __init__(self, cause: str, way_out: str, option: str, proposal: Any) -> None:
        super().__init__(cause, way_out, option, proposal)
        self.cause, self.way_out, self.option, self.proposal = cause, way_out, option, proposal

    def __str__(self) -> str:
        return f"{self.cause} {self.way_out}"
