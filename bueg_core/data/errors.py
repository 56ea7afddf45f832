"""The errors that bad input raises, and the wording that they share."""

from collections.abc import Iterable
from typing import Any

LISTED = 12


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


def listed(items: Iterable[object], most: int = LISTED) -> str:
    """Such as "a, b and c", cut short when there are many."""
    texts = [str(item) for item in items]
    if len(texts) > most + 1:
        texts[most:] = [f"{len(texts) - most} more"]
    return " and ".join(filter(None, [", ".join(texts[:-1]), *texts[-1:]]))


def quoted(items: Iterable[object], most: int = LISTED) -> str:
    return listed((f"'{item}'" for item in items), most)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
