"""What a visitor's clicks and typing on the Data page do to their codebook. Each gives a new one."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import bueg_core as bueg
from bueg_core.toolkit.data import OCCASION_ROLES, Cell, Role, choose_columns, codebook_for, plain_cells, split_list
from bueg_core.toolkit.export import quoted

from .draft import Draft

DROPPED = {
    "zeros": "Drop rows of zeros",
    "copies": "Drop copied rows",
    "duplicates": "Drop duplicate occasions",
    "constant": "Drop persons who never vary",
}
IGNORED = {
    "zeros": "Keep rows of zeros",
    "copies": "Keep copied rows",
    "summaries": "Keep summary rows",
    "repeats": "Take rows as independent",
    "derived": "Keep rounded scores",
    "thousands": "Read marks as decimals",
}


class Editing(NamedTuple):
    """`book` has the visitor's decisions, which may be ahead of the `draft` on screen."""

    book: bueg.Codebook
    draft: Draft

    @property
    def names(self) -> list[str]:
        return list(self.draft.book.columns)

    def with_options(self, **options: Any) -> bueg.Codebook:
        return codebook_for(self.names, codebook=self.book, **options)

    def with_columns(self, text: str) -> bueg.Codebook:
        """Covariates and the like keep their roles."""
        others = [
            name for name, entry in self.book.columns.items() if entry.role not in (None, Role.ITEM, Role.LEFT_OUT)
        ]
        return self.with_options(columns=[name for name in choose_columns(text, self.names) if name not in others])

    def with_community(self, text: str) -> bueg.Codebook:
        label, sign, columns = text.partition("=")
        if not sign or not label.strip():
            raise ValueError("Type a community's name, an equals sign and its columns, such as Mood = A1:A5.")
        return self.with_options(communities={label.strip(): choose_columns(columns.strip(), self.names)})

    def with_role(self, name: str, role: str) -> bueg.Codebook:
        if role in (Role.NESTING, Role.GROUP, *OCCASION_ROLES):
            return self.with_options(**{"nested_in" if role == Role.NESTING else role: name})
        kind, _, form = role.partition(":")
        return self.book.with_entry(name, role=kind, categorical={"categories": True, "linear": False}.get(form))

    def with_codes(self, name: str, text: str) -> bueg.Codebook:
        """Exactly these, whether the others came from this column, from all columns or from the file's labels."""
        codes, book = plain_cells(split_list(text)), self.book
        if not set(codes).issuperset(code for code in book.missing_values if code in self._codes(name)):
            for other in self.names:
                book = book.with_entry(other, missing_values=self._codes(other) or None)
            book = replace(book, missing_values=())
        labelled = [code for code in self.draft.columns[name].no_answers if code not in codes]
        kept = [value for value in (*(book.entry(name).keep_values or ()), *labelled) if value not in codes]
        return book.with_entry(name, missing_values=codes or None, keep_values=tuple(kept) or None)

    def _codes(self, name: str) -> tuple[Cell, ...]:
        return self.draft.book[name].missing_values or ()

    def with_field(self, name: str, field: str, text: str) -> bueg.Codebook:
        if field == "role":
            return self.with_role(name, text)
        if field == "codes":
            return self.with_codes(name, text)
        if field == "description":
            return self.book.with_entry(name, description=text.strip())
        return self.book.with_entry(name, community=text.strip())

    def with_order(self, names: Sequence[str], order: Sequence[str], labels: Sequence[str]) -> bueg.Codebook:
        """Labels left out of the order, such as "Prefer not to say", count as no answer."""
        book, levels = self.book, plain_cells(order)
        unused = plain_cells(label for label in labels if label not in order)
        for name in names:
            codes = [code for code in book.entry(name).missing_values or () if code not in levels]
            book = book.with_entry(name, levels=levels, missing_values=plain_cells([*codes, *unused]) or None)
        return book

    def without_order(self, names: Sequence[str]) -> bueg.Codebook:
        book = self.book
        for name in names:
            book = book.with_entry(name, levels=None)
        return book

    def _as_survey(self) -> bueg.Codebook:
        """A wide panel's items and waves are no columns of its table."""
        table = self.draft.source.table
        assert table is not None
        columns = {
            name: replace(entry, role=None) if entry.role in OCCASION_ROLES else entry
            for name, entry in self.book.columns.items()
            if name in table.columns
        }
        return replace(self.book, columns=columns, repeated=False, trends=None)

    def decisions(self) -> Iterator[tuple[str, bueg.Codebook]]:
        """Those that the table does not show, each with the codebook that lacks it."""
        book = self.book

        def without(field: str, item: Cell) -> bueg.Codebook:
            return replace(book, **{field: tuple(other for other in getattr(book, field) if other != item)})  # type: ignore[arg-type]

        if book.is_repeated:
            yield "Repeated measures", self._as_survey()
        yield from ((f"{code} is missing everywhere", without("missing_values", code)) for code in book.missing_values)
        yield from ((DROPPED[kind], without("drop_rows", kind)) for kind in book.drop_rows)
        yield from ((IGNORED[kind], without("ignore", kind)) for kind in book.ignore)
        for values in dict.fromkeys(entry.keep_values for entry in book.columns.values() if entry.keep_values):
            names = [name for name, entry in book.columns.items() if entry.keep_values == values]
            columns = {name: replace(book[name], keep_values=None) for name in names}
            label = f"Keep {', '.join(map(str, values[:4]))} in {quoted(names, most=2)}"
            yield label, replace(book, columns={**book.columns, **columns})
