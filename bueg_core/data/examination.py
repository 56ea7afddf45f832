"""Going through a table of rows once: what each column is, and all that is in doubt."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd

from ..wording import counted
from . import remarks, roles
from .cells import plain
from .codebook import OCCASION_ROLES, Codebook, Entry, Role
from .columns import Column, Kind, side_by_side
from .dependence import nearly_determined, never_together, shared_rows
from .doubts import Doubt
from .errors import DataError
from .examined import Rows
from .files.numerals import may_hide_thousands
from .limits import FEWEST_ROWS, MAX_NODES
from .questions import Questions, node_count
from .repeated.guessing import Guesser, diary_of_one
from .repeated.wide import find_panel
from .scales import read_column
from .screening.derived import Tie
from .screening.identifiers import MATERIAL, identifiers, repeat_of
from .screening.naming import hints_at_categories, names_a_person, names_an_identifier
from .screening.rows import summary_rows
from .screening.run import Screening
from .table import bare

SEVERAL_NUMBERS = re.compile(r"-?\d+(?:[ ;/-]+\d+)+")


def _described(table: pd.DataFrame, name: str, entry: Entry) -> Entry:
    """With what the file says of the column, where the codebook is silent."""
    said = {
        "description": table.attrs.get("descriptions", {}).get(name),
        "community": table.attrs.get("communities", {}).get(name),
    }
    fields = {field: text for field, text in said.items() if text and getattr(entry, field) is None}
    if labels := table.attrs.get("labels", {}).get(name):
        fields["labels"] = tuple((plain(value), str(label)) for value, label in labels)
    return replace(entry, **fields) if fields else entry


def _check_codes(given: Codebook, cells: pd.DataFrame) -> None:
    """Several numbers that were typed as one code would blank nothing."""
    own = [code for entry in given.columns.values() for code in entry.missing_values or ()]
    for code in {*given.missing_values, *own}:
        if isinstance(code, str) and SEVERAL_NUMBERS.fullmatch(code) and not cells.isin([code]).any(axis=None):
            raise DataError(
                f"No cell holds the missing code '{code}'. If it is several codes, put commas between them."
            )


class _Examination:
    def __init__(self, table: pd.DataFrame, given: Codebook) -> None:
        self.given, self.ask = given, Questions(table)
        self.doubts: list[Doubt] = []
        self.offers: list[Doubt] = []
        self.notices = remarks.of_source(table)
        self.cells = bare(table)
        self.kept = np.ones(len(table), bool)
        if "summaries" not in given.ignore:
            self._leave_out_summaries()
        _check_codes(given, self.cells)
        self.columns = {}
        for name, cells in self.cells.items():
            entry = _described(table, name, given.entry(name))
            is_code = entry.role in (Role.NESTING, *OCCASION_ROLES)  # a school may well have the number 99
            general = Codebook() if is_code else given
            self.columns[name] = read_column(name, cells, entry, general)
        self.identifiers, self.possible_units = identifiers(list(self.columns.values()))
        self.reasons = roles.reasons_to_leave_out(list(self.columns.values()), self.identifiers)
        for person in given.named(Role.PERSON):
            stable = roles.stable_within(self.cells[person], list(self.columns.values()))
            self.reasons = dict.fromkeys(stable, roles.STABLE) | self.reasons

    def _leave_out_summaries(self) -> None:
        first, last = summary_rows(self.cells)
        if last:
            self.cells, self.kept = self.cells.iloc[:-last], self.kept[:-last]
            self.notices.append(remarks.summaries(last, "last"))
        if first:  # these are blanked, so that the others keep their numbers
            self.kept[:first] = False
            self.cells = self.cells.where(pd.Series(self.kept, self.cells.index), axis=0)
            self.notices.append(remarks.summaries(first, "first"))

    def role(self, name: str) -> Role:
        return self.given.entry(name).role or (
            Role.LEFT_OUT if self.given.closed or name in self.reasons else Role.ITEM
        )

    def named(self, role: Role) -> list[Column]:
        return [column for name, column in self.columns.items() if self.role(name) is role]

    def screen(self) -> Screening:
        items = [column for column in self.named(Role.ITEM) if column.kind is Kind.NUMBERS and len(column.tally[0]) > 1]
        screening = Screening(items, self.given)
        if 1 < len(items) <= 2 * MAX_NODES:
            others = self.named(Role.COVARIATE) + self.named(Role.GROUP)
            numeric = [
                column for column in others if column.kind is Kind.NUMBERS and column.name not in self.identifiers
            ]
            units = [name for name in self.possible_units if self.given.entry(name).role in (None, Role.LEFT_OUT)]
            screening.run(
                [column for column in numeric if not roles.is_categorical(column)],
                [column for column in numeric if roles.is_categorical(column)],
                [self.columns[name] for name in units],
                self.cells,
                undecided={item.name for item in items if self.given.entry(item.name).role is None},
            )
        self.identifiers += screening.units
        self.reasons |= dict.fromkeys(screening.units, roles.IDENTIFIER)
        self.reasons |= dict.fromkeys(screening.strangers.bookkeeping, roles.BOOKKEEPING)
        return screening

    def about_cells(self) -> None:
        items = self.named(Role.ITEM)
        numeric = items + [column for column in self.named(Role.COVARIATE) if not roles.is_categorical(column)]
        if unusable := [column for column in items if column.kind not in (Kind.NUMBERS, Kind.LABELS)]:
            self.doubts.append(self.ask.unusable(unusable))
        self.doubts += self.ask.orders([column for column in items if column.kind is Kind.LABELS])
        if odd := [column for column in numeric if column.odd and column.kind is Kind.NUMBERS]:
            self.doubts.append(self.ask.odd_cells(odd))
        parted = [column for column in numeric if not column.is_whole and "thousands" not in self.given.ignore]
        if names := [column.name for column in parted if may_hide_thousands(column.tally[0])]:
            self.doubts.append(self.ask.thousands(names))

    def about_rows(self, screening: Screening) -> None:
        if screening.zeros and "zeros" not in self.given.drop_rows:
            self.doubts.append(self.ask.zero_rows(screening.zeros))
        elif screening.zeros:
            self.kept[screening.zeros.rows] = False
            self.notices.append(remarks.dropped(len(screening.zeros.rows), "of zeros"))
        if len(screening.copies):
            self.kept[screening.copies] = False
            if "copies" in self.given.drop_rows:
                self.notices.append(remarks.dropped(len(screening.copies), "that only copied earlier ones"))
            else:
                self.doubts.append(self.ask.copies(screening.copies))

    def _is_a_measure(self, name: str) -> bool:
        return self.columns[name].kind is Kind.NUMBERS and not (names_an_identifier(name) or hints_at_categories(name))

    def about_repeats(self) -> None:
        if self.named(Role.NESTING) or self.named(Role.PERSON):
            return
        names = [name for name in self.identifiers if self.role(name) not in (Role.GROUP, *OCCASION_ROLES)]
        repeats = [repeat for name in names if (repeat := repeat_of(name, self.cells[name][self.kept]))]
        adjusted = max((repeat.units for repeat in repeats if self.role(repeat.name) is Role.COVARIATE), default=0)
        repeats = [repeat for repeat in repeats if repeat.units > adjusted]
        material = [repeat for repeat in repeats if repeat.repeated >= MATERIAL]
        if any(names_an_identifier(repeat.name) for repeat in material):  # an age then gathers rows too
            material = [repeat for repeat in material if not self._is_a_measure(repeat.name)]
        if material and "repeats" not in self.given.ignore:
            person = max(material, key=lambda repeat: repeat.units)
            timing = Guesser(self.cells, self.columns, person.name).guess()
            if self.given.is_repeated:
                self.doubts.append(self.ask.persons(person, timing))
                return
            over_time = {"person": person.name, **timing} if timing else {}
            self.offers += [self.ask.over_time(over_time)] if over_time else []
            self.doubts.append(self.ask.repeats(material, over_time))
        elif repeats:
            self.notices.append(remarks.taken_as_independent([repeat.name for repeat in repeats]))

    def untold_timing(self) -> Doubt | None:
        """About a day or a time that the table seems to have, and that has not been named."""
        person, day, time = (next(iter(self.given.named(role)), None) for role in OCCASION_ROLES)
        if (day and time) or not self.given.is_repeated or any(doubt.kind == "repeats" for doubt in self.doubts):
            return None
        roles_of_time = None, Role.DAY, Role.TIME
        open_columns = {name: own for name, own in self.columns.items() if self.given.entry(name).role in roles_of_time}
        guesser = Guesser(self.cells, open_columns, person)
        guessed = {"day": guesser.day_for(time)} if time else guesser.guess()
        timing = {role: name for role, name in guessed.items() if name and name != day and not (day and role == "day")}
        own_rows = [name for name in open_columns if names_a_person(name) and self.cells[name].is_unique]
        if own_rows and not (timing or day or time):
            return self.ask.no_waves(own_rows[0])
        return self.ask.timing(timing) if timing else None

    def about_columns(self, screening: Screening) -> int:
        """Returns how many items the first choices would leave out."""
        allowed = (Tie.NEAR, Tie.ROUNDED) if "derived" in self.given.ignore else (Tie.NEAR,)
        derived = [relation for relation in screening.relations if relation.tie not in allowed]
        near = [relation for relation in screening.relations if relation.tie in allowed]
        if involved := {name: None for relation in near for name in (*relation.sources, relation.derived)}:
            self.notices.append(nearly_determined(involved))
        going = {relation.derived for relation in derived}
        far = {
            name: values
            for name, values in screening.far.items()
            if self.role(name) is not Role.LEFT_OUT and name not in going
        }
        self.doubts += self.ask.far_values(self.columns, far)
        self.doubts += [self.ask.derived(derived)] if derived else []
        self.doubts += [self.ask.strangers(screening.strangers.doubtful)] if screening.strangers.doubtful else []
        if unrelated := [name for name in screening.strangers.unrelated if name not in going]:
            self.notices.append(remarks.unlike_the_items(unrelated))
        gappy = [
            item for item in screening.items if item.name not in going and 2 * item.tally[1].sum() <= len(self.cells)
        ]
        if gappy:  # two columns that each have most answers must share a row
            items = [item for item in screening.items if item.name not in going]
            doubt = never_together([item.name for item in items], shared_rows(side_by_side(items)))
            self.doubts += [doubt] if doubt else []
        return len(going) + len(screening.strangers.doubtful)

    def codebook(self) -> Codebook:
        entries = {}
        for name, column in self.columns.items():
            role, reason = self.role(name), None
            if role is Role.LEFT_OUT:
                reason = self.reasons.get(name) or self.given.entry(name).reason or roles.NOT_CHOSEN
            entries[name] = roles.completed(column, role, reason, self.given.keep_values)
        book = replace(self.given, columns=entries, levels=(), missing_values=(), keep_values=())
        labelled = [column for column in self.named(Role.LEFT_OUT) if self.reasons.get(column.name) == roles.OWN_LABELS]
        used = self.named(Role.ITEM) + self.named(Role.COVARIATE)
        notices = self.notices + remarks.left_out(book, self.ask.naming) + remarks.of_scales(used)
        offers = self.offers + [self.ask.offer(column) for column in labelled]
        if not book.is_repeated and (panel := find_panel(list(self.columns), marked=True)) and len(panel.waves) > 2:
            offers.append(self.ask.panel(panel))
        elif not book.is_repeated and not self.doubts and (timing := diary_of_one(self.cells, self.columns)):
            offers.append(self.ask.over_time(timing))
        return roles.closed(book, self.doubts, notices, offers)


def examine_rows(table: pd.DataFrame, given: Codebook) -> Rows:
    if len(table) < FEWEST_ROWS or not table.shape[1]:
        raise DataError(f"The data have {counted(len(table), 'row')} of answers. A network needs many more.")
    examination = _Examination(table, given)
    screening = examination.screen()
    examination.about_cells()
    going = examination.about_columns(screening)
    examination.about_rows(screening)
    examination.about_repeats()
    if timing := examination.untold_timing():  # its columns would be in other doubts too
        examination.doubts = [timing]
    book = examination.codebook()
    count = len(book.items)
    if count < 2 or count - going > MAX_NODES:
        book = replace(book, doubts=(node_count(book),))
    return Rows(book, examination.cells, examination.columns, examination.kept)
