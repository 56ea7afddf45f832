"""The notices of what the check took for granted. Saved fits keep them, so they quote no participant."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence

import pandas as pd

from ..notice import Notice, Topic
from ..wording import counted, listed, quoted
from .codebook import Codebook, Role
from .columns import Column
from .roles import OWN_LABELS

MOST_COUNTED = 100


def of_source(table: pd.DataFrame) -> list[Notice]:
    """A table's own notices are plain texts, since pandas writes `attrs` to Parquet files as JSON."""
    return [Notice(Topic.SOURCE, text) for text in table.attrs.get("notices", [])]


def summaries(count: int, where: str) -> Notice:
    rows = "row, which holds" if count == 1 else f"{count} rows, which hold"
    return Notice(Topic.ROWS_LEFT_OUT, f"Left out the {where} {rows} a summary such as the mean or sum of the others.")


def dropped(count: int, which: str) -> Notice:
    return Notice(Topic.ROWS_LEFT_OUT, f"Dropped {counted(count, 'row')} {which}.")


def taken_as_independent(names: Sequence[str]) -> Notice:
    return Notice(Topic.REPEATS, f"Some rows share a value of {quoted(names)}. They count as independent participants.")


def unlike_the_items(names: Sequence[str]) -> Notice:
    text = f"Of the nodes, {quoted(names)} {'is' if len(names) == 1 else 'are'} not on the others' scale"
    return Notice(Topic.UNLIKE_ITEMS, f"{text}, and unrelated to them. Leave out whatever is no item.")


def left_out(book: Codebook, naming: Callable[[Iterable[str]], str] = quoted) -> list[Notice]:
    by_reason = defaultdict(list)
    for name in book.named(Role.LEFT_OUT):
        by_reason[book[name].reason].append(name)
    if groups := book.named(Role.GROUP):
        by_reason["the groups, and no node"] = groups
    if not by_reason:
        return []
    text = "Left out " + "; ".join(f"{naming(names)} ({reason})" for reason, names in by_reason.items()) + "."
    if OWN_LABELS in by_reason:
        text += " Labels can be a node once you give their order, as levels."
    return [Notice(Topic.COLUMNS_LEFT_OUT, text)]


def of_scales(columns: Sequence[Column]) -> list[Notice]:
    notices = []
    if numbered := [column.name for column in columns if column.was_numbered]:
        notices.append(Notice(Topic.NUMBERED_LABELS, f"Went by the numbers inside the answers of {quoted(numbered)}."))
    if blanked := [f"{column.blanked:,} in '{column.name}'" for column in columns if column.blanked]:
        text = f"Read missing codes as no answer: {listed(blanked, MOST_COUNTED)}."
        if labels := {label: None for column in columns for label in column.no_answers.values()}:
            text += f" That includes {quoted(labels)}."
        notices.append(Notice(Topic.MISSING_CODES, text))
    return notices
