"""A doubt: something that the data leave open, with the choices that settle it."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any, NamedTuple, TypeAlias

from ..wording import counted
from .errors import DataError

MOST_AT_LENGTH = 6  # doubts that get two lines each

Spelling: TypeAlias = Callable[[Mapping[str, Any]], str]
"""Writes options as one interface's users type them."""


class Choice(NamedTuple):
    """`options` are those of `estimate`. The value `...` stands for something that only the user knows."""

    label: str
    options: Mapping[str, Any]

    @property
    def is_complete(self) -> bool:
        parts = [
            inner
            for value in self.options.values()
            for inner in (value.values() if isinstance(value, dict) else [value])
        ]
        return not any(part is ... or (isinstance(part, list) and ... in part) for part in parts)


@dataclass(frozen=True)
class Doubt:
    """The likeliest choice comes first. A doubt without choices needs other data, or other columns."""

    kind: str
    cause: str
    columns: tuple[str, ...] = ()
    choices: tuple[Choice, ...] = ()
    labels: tuple[str, ...] = ()  # that are waiting for their order


def _merged(first: Any, second: Any) -> Any:
    if isinstance(first, dict):
        return first | {name: _merged(first[name], items) if name in first else items for name, items in second.items()}
    return list(dict.fromkeys(first + second)) if isinstance(first, list) else second


def first_choices(doubts: Iterable[Doubt]) -> dict[str, Any]:
    options: dict[str, Any] = {}
    for doubt in doubts:
        if doubt.choices and doubt.choices[0].is_complete:
            options = _merged(options, dict(doubt.choices[0].options))
    return options


def _literal(value: Any) -> str:
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_literal(name)}: {_literal(items)}" for name, items in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_literal, value)) + "]"
    return "..." if value is ... else json.dumps(value, ensure_ascii=False)


def as_keywords(options: Mapping[str, Any]) -> str:
    return ", ".join(f"{name}={_literal(value)}" for name, value in options.items())


def doubts_in_words(doubts: Sequence[Doubt], spelling: Spelling = as_keywords) -> str:
    """All at once, in 15 lines at most."""

    def ways_out(doubt: Doubt) -> str:
        return "  Or ".join(
            f"{choice.label[0].lower() if place else choice.label[0]}{choice.label[1:]}: {spelling(choice.options)}"
            for place, choice in enumerate(doubt.choices)
        )

    if len(doubts) == 1:
        (doubt,) = doubts
        return "\n  ".join([doubt.cause, *(f"{choice.label}: {spelling(choice.options)}" for choice in doubt.choices)])
    lines = [f"There are {counted(len(doubts), 'question')} about the data."]
    if len(doubts) <= MOST_AT_LENGTH:
        for number, doubt in enumerate(doubts, 1):
            lines += [f"{number}. {doubt.cause}", *([f"   {ways_out(doubt)}"] if doubt.choices else [])]
    else:
        for _, alike in groupby(doubts, lambda doubt: doubt.kind):
            lines.append("- " + "  ".join(f"{doubt.cause} {ways_out(doubt)}" for doubt in alike))
    if options := first_choices(doubts):
        lines.append(f"To take the first choices together: {spelling(options)}")
    return "\n".join(lines)


class DoubtError(DataError):
    """The data cannot be analysed until its `doubts` are settled."""

    def __init__(self, doubts: Sequence[Doubt]) -> None:
        super().__init__(doubts)
        self.doubts = tuple(doubts)

    def __str__(self) -> str:
        return doubts_in_words(self.doubts)
