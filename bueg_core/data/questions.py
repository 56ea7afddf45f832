"""The doubts in words: what the screening found, and the options that settle it."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

import numpy as np
import pandas as pd

from ..compute.arrays import Integers
from ..notice import Topic
from ..wording import counted, listed, quoted
from .cells import Cell, plain, plain_cells
from .choosing import in_ranges
from .codebook import Codebook
from .columns import Column
from .doubts import Choice, Doubt
from .labels import label_sets
from .limits import FEWEST_UNITS, MAX_COVARIATE_TERMS, MAX_NODES
from .repeated.wide import WIDE_NAMES, Panel
from .scales import MOST_ODD
from .screening.derived import Relation, Tie
from .screening.identifiers import Repeat
from .screening.rows import ZeroRows
from .table import row_name

MOST_NAMED = 60  # beyond that, runs of columns are given as ranges
MOST_APART = 3  # doubts about far values
REPEATED = "Analyse as repeated measures"


def node_count(book: Codebook) -> Doubt:
    count = len(book.items)
    if count > MAX_NODES:
        return Doubt("nodes", f"The limit is {MAX_NODES} nodes, and there are {count:,}. Choose fewer columns.")
    left_out = [notice for notice in book.notices if notice.topic is Topic.COLUMNS_LEFT_OUT]
    return Doubt(
        "nodes", " ".join([f"A network needs two columns of answers or more, and there are {count}.", *left_out])
    )


def _roles(timing: dict[str, str]) -> str:
    return listed(f"'{name}' as the {role}" for role, name in timing.items())


class Questions:
    """About one table."""

    def __init__(self, table: pd.DataFrame) -> None:
        self.table = table
        self.names = list(table.columns)

    def naming(self, names: Iterable[str]) -> str:
        names = list(names)
        return quoted(names if len(names) <= MOST_NAMED else in_ranges(names, self.names), most=2 * MOST_NAMED)

    def _rows(self, rows: Integers) -> str:
        if len(rows) == 1:
            return row_name(self.table, rows[0])
        if "waves" in self.table.attrs:
            return listed((row_name(self.table, row) for row in rows), most=3)
        if len(rows) > 2 and rows[-1] - rows[0] < len(rows):
            return f"rows {rows[0] + 1:,} to {rows[-1] + 1:,}"
        return f"rows {listed(rows + 1)}"

    def _by_column(self, cells: Mapping[str, Iterable[object]]) -> dict[str, list[Cell]]:
        alike = defaultdict(list)
        for name, own in cells.items():
            alike[plain_cells(own)].append(name)
        return {item: list(own) for own, names in alike.items() for item in in_ranges(names, self.names)}

    def leaving_out(self, names: Iterable[str]) -> Choice:
        names = list(names)
        label = "Leave it out" if len(names) == 1 else "Leave them out"
        return Choice(label, {"leave_out": in_ranges(names, self.names)})

    def unusable(self, columns: Sequence[Column]) -> Doubt:
        names = tuple(column.name for column in columns)
        causes = listed((f"'{column.name}' ({column.kind})" for column in columns), most=MOST_NAMED)
        return Doubt("unusable", f"{causes} cannot be a node.", names, (self.leaving_out(names),))

    def orders(self, columns: Sequence[Column]) -> list[Doubt]:
        sets = label_sets({column.name: [*map(str, column.answers)] for column in columns})
        doubts = []
        for names, labels in sets:
            cause = f"The answers in {self.naming(names)} are labels: {quoted(labels, most=30)}."
            levels = [...] if len(sets) == 1 else {item: [...] for item in in_ranges(names, self.names)}
            choices = [Choice("Give their order, lowest first", {"levels": levels}), self.leaving_out(names)]
            words = [label for label in labels if isinstance(plain(label), str)]
            if len(labels) - len(words) > 1:
                choices.insert(
                    1,
                    Choice(
                        "Treat the words as missing", {"missing_values": self._by_column(dict.fromkeys(names, words))}
                    ),
                )
            doubts.append(Doubt("labels", cause, tuple(names), tuple(choices), tuple(labels)))
        return doubts

    def offer(self, column: Column) -> Doubt:
        labels = tuple(map(str, column.answers))
        cause = f"'{column.name}' is left out, and has the labels {quoted(labels)}."
        choice = Choice(
            "To make it a node, give their order", {"levels": {column.name: [...]}, "include": [column.name]}
        )
        return Doubt("labels", cause, (column.name,), (choice,), labels)

    def odd_cells(self, columns: Sequence[Column]) -> Doubt:
        names = tuple(column.name for column in columns)
        alike = defaultdict(list)
        for column in columns:
            alike[tuple(sorted(odd.text for odd in column.odd))].append(column)
        causes = []
        for first, *others in alike.values():
            cells = listed((f"'{odd.text}' in {row_name(self.table, odd.row)}" for odd in first.odd), most=4)
            also = f", as do {self.naming(column.name for column in others)}" if others else ""
            causes.append(f"'{first.name}' has {cells}{also}.")
        cause = f"{' '.join(causes)} An answer is a number or one of the given levels. Correct the file, or choose."
        choices = [self.leaving_out(names)]
        if all(len(column.odd) <= MOST_ODD and len(column.tally[0]) > 1 for column in columns):
            texts = self._by_column({column.name: [odd.text for odd in column.odd] for column in columns})
            choices.insert(0, Choice("Treat as missing", {"missing_values": texts}))
        return Doubt("cells", cause, names, tuple(choices))

    def _far_cause(self, columns: Sequence[Column], values: Sequence[float]) -> str:
        low, high = np.array([column.without(values).ends for column in columns]).T
        others = f"{np.nanmin(low):g} to {np.nanmax(high):g}"
        shown = listed((f"{value:.12g}" for value in values), most=6)
        if len(columns) > 1:
            cells = sum(column.tally[1][np.isin(column.tally[0], values)].sum() for column in columns)
            names = self.naming(column.name for column in columns)
            return f"{names} have {shown} in {cells:,} cells, apart from their other answers ({others})."
        rows = self._rows(np.flatnonzero(np.isin(columns[0].values, values)))
        return f"'{columns[0].name}' has {shown} in {rows}, apart from its other answers ({others})."

    def far_values(self, columns: Mapping[str, Column], far: Mapping[str, Sequence[float]]) -> list[Doubt]:
        """Columns that share a value share a doubt."""
        sets: list[tuple[set[float], list[str]]] = []
        for name, values in far.items():
            shared = next((found for found in sets if found[0].intersection(values)), None)
            if shared is None:
                sets.append(shared := (set(), []))
            shared[0].update(values)
            shared[1].append(name)
        parts = [(self._far_cause([columns[name] for name in names], sorted(values)), names) for values, names in sets]
        if len(parts) > MOST_APART:
            parts = [(" ".join(cause for cause, _ in parts), list(far))]
        doubts = []
        for cause, names in parts:
            cells = self._by_column({name: far[name] for name in names})
            choices = [Choice("Treat as missing", {"missing_values": cells})]
            if all(np.isfinite(far[name]).all() for name in names):
                choices.append(Choice("Keep the values", {"keep_values": cells}))
            doubts.append(Doubt("values", f"{cause} Is that a missing code or a slip?", tuple(names), tuple(choices)))
        return doubts

    def thousands(self, names: Sequence[str]) -> Doubt:
        cause = (
            f"{self.naming(names)} mixes whole numbers in the hundreds with such as 1.164, whose mark may be one of "
            "thousands. `bueg.read` reads those from a text file."
        )
        choices = self.leaving_out(names), Choice("They are decimals", {"ignore": ["thousands"]})
        return Doubt("thousands", cause, tuple(names), choices)

    def zero_rows(self, found: ZeroRows) -> Doubt:
        cause = (
            f"{counted(len(found.rows), 'row')} ({self._rows(found.rows)}) {'is' if len(found.rows) == 1 else 'are'} 0 "
            "throughout, and 0 is otherwise almost unused. Does it mean no answer?"
        )
        choices = (
            Choice(
                "Treat every 0 as missing", {"missing_values": self._by_column({name: [0] for name in found.columns})}
            ),
            Choice("Drop those rows only", {"drop_rows": ["zeros"]}),
            Choice("Keep the rows", {"ignore": ["zeros"]}),
        )
        return Doubt("zeros", cause, tuple(found.columns), choices)

    def copies(self, rows: Integers) -> Doubt:
        cause = (
            f"{len(rows):,} rows ({self._rows(rows)}) are copies of earlier ones, as when a file is appended to itself."
        )
        choices = Choice("Drop the copies", {"drop_rows": ["copies"]}), Choice("Keep them", {"ignore": ["copies"]})
        return Doubt("copies", cause, (), choices)

    def repeats(self, repeats: Sequence[Repeat], timing: dict[str, str]) -> Doubt:
        """The largest units come first, since nesting in those allows for the smaller ones too."""
        repeats = sorted(repeats, key=lambda repeat: repeat.units)
        causes = [f"'{name}' has {units:,} values, with {sizes} rows each" for name, units, sizes, _ in repeats]
        choices = [
            Choice(f"Allow for nesting in {repeat.name}", {"nested_in": repeat.name})
            for repeat in repeats
            if repeat.units >= FEWEST_UNITS
        ]
        choices += [
            Choice(f"Remove the differences by {repeat.name}", {"adjust": [repeat.name]})
            for repeat in repeats[-1:]
            if repeat.units <= MAX_COVARIATE_TERMS and repeat.repeated >= 0.5
        ]
        choices.append(Choice("Take the rows as independent", {"ignore": ["repeats"]}))
        cause = f"{listed(causes)}. Rows of one person or place are not independent participants."
        cause += f" They can also be analysed as repeated measures, with {_roles(timing)}." if timing else ""
        return Doubt("repeats", cause, tuple(repeat.name for repeat in repeats), tuple(choices[-4:]))

    def persons(self, person: Repeat, timing: dict[str, str]) -> Doubt:
        """For a user who has asked for repeated measures, and named no person."""
        cause = f"'{person.name}' has {person.units:,} values, with {person.sizes} rows each."
        choices = (
            Choice("They are the persons", {"person": person.name, **timing}),
            Choice("All rows are one person's", {"ignore": ["repeats"]}),
        )
        return Doubt("repeats", cause, (person.name,), choices)

    def over_time(self, timing: dict[str, str]) -> Doubt:
        cause = f"The rows look like a diary or a panel, with {_roles(timing)}."
        return Doubt("over time", cause, (), (Choice(REPEATED, timing),))

    def timing(self, timing: dict[str, str]) -> Doubt:
        cause = listed(f"'{name}' looks like the {role}" for role, name in timing.items())
        using = Choice("Use it" if len(timing) == 1 else "Use them", timing)
        choices = using, self.leaving_out(timing.values())
        return Doubt("timing", f"{cause}. That decides which rows are consecutive.", tuple(timing.values()), choices)

    def no_waves(self, person: str) -> Doubt:
        cause = f"Each row has its own '{person}', so the rows look like persons. {WIDE_NAMES}"
        return Doubt("waves", cause, (person,), (Choice("They are one person's occasions", {"leave_out": [person]}),))

    def panel(self, panel: Panel) -> Doubt:
        return Doubt(
            "panel",
            f"The columns look like a panel of {panel.in_words()}.",
            (),
            (Choice(REPEATED, {"repeated": True}),),
        )

    def strangers(self, names: Sequence[str]) -> Doubt:
        one = len(names) == 1
        cause = (
            f"{self.naming(names)} {'is' if one else 'are'} not on the items' scale, and may be a code, a timing, a "
            "weight or a fact about the person."
        )
        keeping = Choice(
            "Keep it as a node" if one else "Keep them as nodes", {"include": in_ranges(names, self.names)}
        )
        adjusting = Choice("Adjust for it" if one else "Adjust for them", {"adjust": in_ranges(names, self.names)})
        return Doubt("strangers", cause, tuple(names), (self.leaving_out(names), adjusting, keeping))

    def derived(self, relations: Sequence[Relation]) -> Doubt:
        names = tuple(relation.derived for relation in relations)
        if len(relations) <= 4:
            parts = [f"'{derived}' follows from {self.naming(sources)}" for derived, sources, _ in relations]
            cause = "; ".join(parts)
        else:
            cause = f"{self.naming(names)} follow from other columns"
        choices = [self.leaving_out(names)]
        if all(relation.tie is Tie.ROUNDED for relation in relations):
            cause += ", up to rounding"
            choices.append(Choice("Keep as nodes", {"ignore": ["derived"]}))
        cause += ". A copy, a reversed item, a total or a mean and its sources determine each other."
        return Doubt("derived", cause, names, tuple(choices))
