"""The role that a column's own cells and name suggest."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import pandas as pd

from ..notice import Notice
from .cells import Cell
from .codebook import Codebook, Entry, Role
from .columns import Column, Kind
from .doubts import Doubt
from .labels import MOST_LABELS
from .screening import naming

IDENTIFIER = "an identifier"
BOOKKEEPING = "bookkeeping"
OWN_LABELS = "labels without an order"
NOT_CHOSEN = "not chosen"
STABLE = "the same at every occasion"


def reasons_to_leave_out(columns: Sequence[Column], identifying: Sequence[str]) -> dict[str, str]:
    """Labels are answers when several columns share them."""
    uses = Counter(
        str(label).casefold() for column in columns if column.kind is Kind.LABELS for label in column.answers
    )
    reasons = dict.fromkeys(identifying, IDENTIFIER)
    for column in columns:
        if column.kind is Kind.LABELS:
            shared = sum(uses[str(label).casefold()] > 1 for label in column.answers)
            if 2 * shared < len(column.answers) and not len(column.tally[0]):
                reasons.setdefault(column.name, OWN_LABELS)
        elif column.kind is not Kind.NUMBERS:
            reasons.setdefault(column.name, str(column.kind))
    return reasons


def stable_within(persons: pd.Series, columns: Sequence[Column]) -> list[str]:
    """The columns of numbers that describe a person, and not an occasion."""
    numeric = pd.DataFrame({column.name: column.values for column in columns if column.kind is Kind.NUMBERS})
    by_person = numeric.groupby(pd.factorize(persons)[0]) if numeric.size and persons.duplicated().any() else None
    return [] if by_person is None else list(numeric.columns[~(by_person.max() > by_person.min()).any()])


def is_categorical(column: Column) -> bool:
    """Of a covariate. A few whole numbers may be codes, and a mean for each is right even if they are not."""
    if column.entry.categorical is not None and column.kind is Kind.NUMBERS:
        return column.entry.categorical
    if column.kind is not Kind.NUMBERS or len(column.odd) > MOST_LABELS:
        return True
    coded = naming.names_an_identifier(column.name) or naming.hints_at_categories(column.name)
    return column.is_whole and (coded or len(column.tally[0]) <= MOST_LABELS)


def scale_of(column: Column) -> str:
    """Only a rating scale's ends are given, since another column's would be two participants' answers."""
    if column.kind is Kind.NUMBERS and column.is_rating:
        return f"{column.ends[0]:g} to {column.ends[1]:g}"
    return str(column.kind)


def completed(column: Column, role: Role, reason: str | None, kept_everywhere: tuple[Cell, ...]) -> Entry:
    """With all that is known of the column, so that the entry alone reads it the same way again."""
    entry = column.entry
    return replace(
        entry,
        role=role,
        reason=reason,
        scale=scale_of(column),
        keep_values=tuple(dict.fromkeys([*(entry.keep_values or ()), *kept_everywhere])) or None,
        categorical=is_categorical(column) if role is Role.COVARIATE else None,
    )


def closed(
    book: Codebook, doubts: Sequence[Doubt], notices: Sequence[Notice], offers: Sequence[Doubt] = ()
) -> Codebook:
    """The finished codebook. It gives the nodes' order only where that is not the file's."""
    order = () if book.items == book.named(Role.ITEM) else tuple(book.items)
    return replace(book, closed=True, order=order, doubts=tuple(doubts), notices=tuple(notices), offers=tuple(offers))
