"""Reading a column's scale: its missing codes, and the numbers or the order of its labels."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np
import pandas as pd

from .answers import Answers
from .cells import Cell, key, plain, plain_cells
from .codebook import Codebook, Entry
from .columns import Column, Kind, Odd
from .labels import MOST_LABELS, is_no_answer, numbers_inside, order_of_ranges

MOST_ODD = 40
SAMPLED_TEXTS = 200
NAMED_ENDS = 0.03  # of the cells, where words among numbers may be answers of the scale
DIGIT = re.compile(r"\d")
MONTH = "(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*"
IN_WORDS = rf"(?:[a-z]{{3,9}},? )?(?:\d\d?[- /]?{MONTH}|{MONTH} \d\d?)[- /,]*\d{{2,4}}"
DATE = re.compile(r"\d{1,4}[-/.]\d{1,2}[-/.]\d{1,4}|\d{1,2}:\d\d|" + IN_WORDS, re.IGNORECASE)
QUANTITY = re.compile(r"[$€£<>~]? ?[+-]?\d[\d.,' ]* ?(%|[^\W\d]{0,7})")


def _no_answers(labels: Mapping[Cell, str], scale: Sequence[Cell], kept: Sequence[Cell]) -> dict[Cell, str]:
    """The answers whose labels say that they are none. A "Don't know" between the others is the middle, and stays."""
    silent = {answer: label for answer, label in labels.items() if is_no_answer(label)}
    spoken = [place for place, answer in enumerate(scale) if answer not in silent]
    middle = scale[spoken[0] : spoken[-1]] if spoken else []
    staying = set(map(key, [*middle, *kept]))
    return {plain(answer): label for answer, label in silent.items() if key(answer) not in staying}


def _kept(entry: Entry, book: Codebook) -> list[Cell]:
    return [*(entry.keep_values or ()), *book.keep_values, *(entry.levels or ()), *book.levels]


def _numbered(entry: Entry) -> dict[Cell, str]:
    return {value: label for value, label in entry.labels or () if not isinstance(value, str)}


def _with_codes(entry: Entry, codes: Sequence[Cell]) -> Entry:
    return replace(entry, missing_values=plain_cells([*(entry.missing_values or ()), *codes])) if codes else entry


def _of_numbers(name: str, cells: pd.Series, entry: Entry, book: Codebook) -> Column:
    """The quick way, for a column with no text and no levels."""
    column = Column(name, cells.to_numpy(float), entry)
    distinct, counts = column.tally
    labels = _numbered(entry)
    no_answers = _no_answers(labels, sorted({*labels, *column.ends}), _kept(entry, book)) if labels else {}
    no_answers = {code: label for code, label in no_answers.items() if code in distinct}
    entry = _with_codes(entry, [*(code for code in book.missing_values if key(code) in distinct), *no_answers])
    if not entry.missing_values:
        return column
    column = column.without(entry.missing_values)
    return replace(column, entry=entry, blanked=int(counts.sum() - column.tally[1].sum()), no_answers=no_answers)


def _own_order(cells: pd.Series) -> tuple[Cell, ...] | None:
    """That of ordered categories, unless it is only that of their numbers."""
    if not (isinstance(cells.dtype, pd.CategoricalDtype) and cells.dtype.ordered):
        return None
    order = plain_cells(cells.cat.categories)
    return order if any(isinstance(level, str) for level in order) or list(order) != sorted(order) else None


class _Reading:
    """The steps for a column with text or with levels."""

    def __init__(self, cells: pd.Series, entry: Entry, book: Codebook) -> None:
        self.answers, self.entry, self.book = Answers(cells), entry, book
        self.blanked = 0
        self.no_answers: dict[Cell, str] = {}
        self.was_numbered = False

    def blank(self, codes: Sequence[Cell] = ()) -> None:
        """These codes, and those that the user has declared."""
        found = [code for code in (*self.book.missing_values, *codes) if self.answers.among([code]).any()]
        self.entry = _with_codes(self.entry, found)
        self.blanked += self.answers.blank(self.entry.missing_values or ())

    def _spoken_texts(self) -> list[str]:
        texts = self.answers.texts
        return texts if len(texts) > SAMPLED_TEXTS else [text for text in texts if not is_no_answer(text)]

    def take_given_order(self, own_order: tuple[Cell, ...] | None) -> None:
        general = self.book.levels if self.book.levels and self.answers.follow(self.book.levels) else None
        self.entry = replace(self.entry, levels=self.entry.levels or general or own_order)

    def take_numbers_inside(self) -> None:
        bare = self.answers.numbers
        if numbers := numbers_inside(self.answers.texts, bare) or numbers_inside(self._spoken_texts(), bare):
            self.answers.translate(dict(numbers.items()))
            self.was_numbered = True
            if len(numbers) <= MOST_LABELS:
                labels = sorted((plain(number), text) for text, number in numbers.items())
                self.entry = replace(self.entry, labels=tuple(labels))
            self.blank()

    def take_order_of_ranges(self) -> None:
        texts, numbers = self._spoken_texts(), self.answers.numbers
        if texts and len(texts) + len(numbers) <= MOST_LABELS and (order := order_of_ranges([*numbers, *texts])):
            self.entry = replace(self.entry, levels=order)
            self.was_numbered = True

    def blank_no_answers(self, kept: Sequence[Cell]) -> None:
        if self._spoken_texts() and not self.entry.levels:
            return  # among labels that have no order yet, "Not sure" may be the middle
        labels = _numbered(self.entry)
        scale = self.entry.levels or sorted({*labels, *self.answers.numbers})
        labels |= {text: text for text in self.answers.texts[:SAMPLED_TEXTS]}
        found = _no_answers(labels, scale, kept)
        self.no_answers = {code: label for code, label in found.items() if self.answers.among([code]).any()}
        self.blank(list(self.no_answers))

    def rank(self) -> None:
        if self.entry.levels:
            codes = set(map(key, [*(self.entry.missing_values or ()), *self.book.missing_values]))
            levels = tuple(level for level in self.entry.levels if key(level) not in codes)
            self.entry = replace(self.entry, levels=levels)
            self.answers.rank(levels)

    def text_kind(self) -> Kind | None:
        """None for numbers, perhaps with some text among them."""
        answers = self.answers
        texts, text_cells = answers.texts, answers.counts[answers.is_text].sum()
        cells = answers.counts[~pd.isna(answers.meanings)].sum()
        if self.entry.levels or not texts:
            return None
        sample, distinct = texts[:SAMPLED_TEXTS], len(texts) + len(answers.numbers)
        if 2 * text_cells <= cells:
            named_ends = len(texts) <= 3 and distinct <= MOST_LABELS and text_cells > max(NAMED_ENDS * cells, 2)
            return Kind.LABELS if named_ends and not any(map(DIGIT.search, texts)) else None
        if 2 * sum(bool(DATE.match(text)) for text in sample) > len(sample):
            return Kind.DATE
        if distinct <= MOST_LABELS and 2 * distinct <= cells:
            return Kind.LABELS if distinct > 1 else Kind.CONSTANT
        return None if 2 * sum(bool(QUANTITY.fullmatch(text)) for text in sample) > len(sample) else Kind.TEXT

    def odd_cells(self) -> list[Odd]:
        answers = self.answers
        places = np.flatnonzero(answers.is_text)[: MOST_ODD + 1]
        return [Odd(str(answers.meanings[place]), int(np.argmax(answers.places == place))) for place in places]


def _of_cells(name: str, cells: pd.Series, entry: Entry, book: Codebook) -> Column:
    reading = _Reading(cells, entry, book)
    answers = reading.answers
    reading.blank()
    reading.take_given_order(_own_order(cells))
    if not reading.entry.levels:
        reading.take_numbers_inside()
        reading.take_order_of_ranges()
    reading.blank_no_answers(_kept(entry, book))
    found = [*answers.numbers, *answers.texts]
    reading.rank()
    kind = reading.text_kind()
    return Column(
        name,
        answers.values(),
        reading.entry,
        text_kind=kind,
        answers=plain_cells(found) if len(found) <= 2 * MOST_LABELS else (),
        odd=[] if kind else reading.odd_cells(),
        blanked=reading.blanked,
        no_answers=reading.no_answers,
        was_numbered=reading.was_numbered,
    )


def read_column(name: str, cells: pd.Series, entry: Entry, book: Codebook) -> Column:
    """Under its own entry, and what the codebook says of all columns."""
    if cells.dtype.kind in "Mm":
        return Column(name, np.full(len(cells), np.nan), entry, Kind.DATE)
    numbers_in_order = book.levels and not any(isinstance(level, str) for level in book.levels)
    if cells.dtype.kind in "iufb" and not entry.levels and not numbers_in_order:
        return _of_numbers(name, cells, entry, book)
    return _of_cells(name, cells, entry, book)
