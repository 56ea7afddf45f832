"""The codebook: what a file's columns mean. It is plain data, and holds no participant's answers."""

import os
from collections.abc import Mapping
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from pathlib import Path
from textwrap import shorten
from typing import Any, Self

import pandas as pd

from ..notice import Notice
from ..wording import in_words
from .cells import Cell
from .doubts import Doubt, Spelling, as_keywords, doubts_in_words, first_choices
from .files.formats import CODEBOOK_SUFFIXES
from .files.writing import write_atomically

EVERY_VALUE = "every value"  # in `keep_values`, where no value of the column is to be doubted
DIAGONALS = ("variances", "sds", "reliabilities")
PEARSON, SPEARMAN, POLYCHORIC = KINDS = ("pearson", "spearman", "polychoric")  # of correlation
REMOVE, KEEP = TRENDS = ("remove", "keep")
DROPPABLE_ROWS = ("zeros", "copies", "duplicates", "constant")
IGNORABLE = ("zeros", "copies", "summaries", "repeats", "derived", "thousands")
TABLE_COLUMNS = ["column", "role", "reason", "scale", "missing_values", "community", "description"]
WIDEST_CELL = 50
HEADER = """\
# A BUEG codebook. Edit it as text, and `bueg check FILE --codebook THIS` says what is still in doubt.
# A column can have these lines. Its reason, scale and labels only inform.
#   role: item                 or covariate, nesting, group, person, day, time, left out
#   description: Trouble falling asleep
#   community: Depression
#   levels: [Never, Sometimes, Often]
#   missing_values: [9, -99]
#   keep_values: [500]         real answers, however odd they look
#   categorical: true          for a covariate whose numbers are codes
"""


class Role(StrEnum):
    ITEM = "item"
    COVARIATE = "covariate"
    NESTING = "nesting"  # rows that share its value are not independent: a person, a school
    GROUP = "group"
    PERSON = "person"
    DAY = "day"
    TIME = "time"
    LEFT_OUT = "left out"


OCCASION_ROLES = (Role.PERSON, Role.DAY, Role.TIME)


@dataclass(frozen=True)
class Entry:
    """One column. None leaves a field for the check to propose. `reason`, `scale` and `labels` only inform."""

    role: Role | None = None
    reason: str | None = None
    description: str | None = None
    community: str | None = None
    scale: str | None = None
    labels: tuple[tuple[Cell, str], ...] | None = None  # of numbered answers
    levels: tuple[Cell, ...] | None = None  # the answers in order, lowest first
    missing_values: tuple[Cell, ...] | None = None
    keep_values: tuple[Cell, ...] | None = None  # real answers, however odd they look
    categorical: bool | None = None  # of a covariate


@dataclass(frozen=True, repr=False)
class Codebook:
    """An entry for each column, and what holds for the file as a whole.

    `bueg.check` proposes one, with the `doubts` that are still open and the `notices` of what it took for granted.
    """

    columns: Mapping[str, Entry] = field(default_factory=dict)
    closed: bool = False  # whether a column that has no role here is left out
    order: tuple[str, ...] = ()  # of the nodes, where it is not that of the file
    levels: tuple[Cell, ...] = ()  # for every column that has these answers
    missing_values: tuple[Cell, ...] = ()  # for every column
    keep_values: tuple[Cell, ...] = ()
    drop_rows: tuple[str, ...] = ()
    ignore: tuple[str, ...] = ()  # kinds of doubt
    n: int | None = None  # the participants behind a matrix
    diagonal: str | None = None
    kind: str | None = None  # of a matrix's correlations
    repeated: bool = False  # for measures that have no column for the person, day or time, as in a wide panel
    trends: str | None = None  # in repeated measures; by default the strong ones are removed
    doubts: tuple[Doubt, ...] = field(default=(), compare=False)
    notices: tuple[Notice, ...] = field(default=(), compare=False)
    offers: tuple[Doubt, ...] = field(default=(), compare=False)  # which need no answer

    def __getitem__(self, name: str) -> Entry:
        return self.columns[name]

    def entry(self, name: str) -> Entry:
        return self.columns.get(name) or Entry()

    def decisions(self) -> Self:
        """Without what one check found."""
        return replace(self, doubts=(), notices=(), offers=())

    def with_entry(self, name: str, **fields: Any) -> Self:
        """A copy with these fields of one column changed."""
        if "role" in fields:
            fields = {"reason": None} | fields | {"role": fields["role"] and Role(fields["role"])}
        columns = {**self.columns, name: replace(self.entry(name), **fields)}
        return replace(self.decisions(), columns=columns)

    def named(self, role: Role) -> list[str]:
        return [name for name, entry in self.columns.items() if entry.role is role]

    @property
    def is_repeated(self) -> bool:
        return self.repeated or any(entry.role in OCCASION_ROLES for entry in self.columns.values())

    @property
    def items(self) -> list[str]:
        """The nodes, in their order."""
        items = dict.fromkeys(self.named(Role.ITEM))
        return list(dict.fromkeys(name for name in self.order if name in items) | items)

    @property
    def descriptions(self) -> dict[str, str]:
        """Of the items that have one."""
        return {name: description for name in self.items if (description := self[name].description)}

    @property
    def communities(self) -> dict[str, str]:
        """Of the items that have one."""
        return {name: community for name in self.items if (community := self[name].community)}

    @property
    def first_choices(self) -> dict[str, Any]:
        """The options that take the likeliest reading of each doubt that has one."""
        return first_choices(self.doubts)

    def to_dict(self) -> dict[str, Any]:
        """Only what is set. `codebook=` takes this too."""
        whole = {item.name: getattr(self, item.name) for item in fields(self) if item.compare}
        columns = {name: _entry_as_dict(entry) for name, entry in whole.pop("columns").items()}
        settings = {name: list(value) if isinstance(value, tuple) else value for name, value in whole.items() if value}
        return settings | {"columns": {name: entry for name, entry in columns.items() if entry}}

    def to_yaml(self) -> str:
        import yaml

        return HEADER + yaml.safe_dump(self.to_dict(), allow_unicode=True, sort_keys=False, width=110)

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write a YAML file, which a person can edit and `codebook=` takes."""
        if Path(path).suffix.lower() not in CODEBOOK_SUFFIXES:
            raise ValueError(f"A codebook is saved as {CODEBOOK_SUFFIXES[0]}, not as '{Path(path).name}'.")
        write_atomically(path, self.to_yaml().encode())

    def table(self) -> pd.DataFrame:
        """A row a column."""
        rows = [
            {
                "column": name,
                "role": str(entry.role or ""),
                "reason": entry.reason or "",
                "scale": scale_in_words(entry),
                "missing_values": ", ".join(map(str, entry.missing_values or ())),
                "community": entry.community or "",
                "description": entry.description or "",
            }
            for name, entry in self.columns.items()
        ]
        return pd.DataFrame(rows, columns=TABLE_COLUMNS)

    def summary(self, spelling: Spelling = as_keywords) -> str:
        """The table, the notices and the doubts. `spelling` writes the options that settle those."""
        table = self.table()
        shown = table.loc[:, (table != "").any()].map(lambda text: shorten(text, WIDEST_CELL, placeholder=" …"))
        shown["column"] = table["column"]
        widths = {name: max(len(name), shown[name].str.len().max()) for name in shown} if len(table) else {}
        lines = [
            "  ".join(row[name].ljust(width) for name, width in widths.items()).rstrip()
            for row in [{name: in_words(name) for name in widths}, *shown.to_dict("records")]
        ]
        notes = [f"Note: {notice}" for notice in self.notices]
        notes += [doubts_in_words([offer], spelling) for offer in self.offers]
        questions = [doubts_in_words(self.doubts, spelling)] if self.doubts else []
        return "\n\n".join(part for part in ("\n".join(lines), "\n".join(notes), *questions) if part)

    def __repr__(self) -> str:
        return self.summary()


def _entry_as_dict(entry: Entry) -> dict[str, Any]:
    found = {name: value for name, value in vars(entry).items() if value is not None}
    lists = {name: list(value) for name, value in found.items() if isinstance(value, tuple)}
    role = {"role": str(entry.role)} if entry.role else {}
    return found | lists | role | ({"labels": dict(entry.labels)} if entry.labels else {})


def scale_in_words(entry: Entry) -> str:
    if entry.levels:
        return " < ".join(map(str, entry.levels))
    if entry.labels:
        return ", ".join(f"{value} {label}" for value, label in entry.labels)
    return "categories" if entry.categorical else entry.scale or ""


def sample_in_words(rows: int, book: Codebook) -> str:
    """Nested rows may be visits, and not participants."""
    nesting = book.named(Role.NESTING)
    return f"{rows:,} rows nested in {nesting[0]}" if nesting else f"{rows:,} participants"
