"""A report as a list of blocks, which `page` writes as HTML and `word` as a Word file."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import pandas as pd

from ..plots.chart import Chart


class Heading(NamedTuple):
    text: str
    level: int


class Paragraph(NamedTuple):
    """`style` is "text", "headline", "note" for an item of a list, "methods" or "reference"."""

    text: str
    style: str = "text"


class Figure(NamedTuple):
    label: str
    title: str
    note: str
    charts: Chart | Sequence[Chart]
    key: str  # for a file's name


class Table(NamedTuple):
    """Its cells are texts. One without a label is too long for a page, and is only in HTML, folded."""

    label: str
    title: str
    note: str
    cells: pd.DataFrame


Block = Heading | Paragraph | Figure | Table


@dataclass
class Document:
    """A figure or table comes after the next paragraph, which can then cite it by the label that it is given."""

    title: str
    greyscale: bool = False
    spellings: dict[str, str] = field(default_factory=dict)  # of long names, in running text
    blocks: list[Block] = field(default_factory=list)
    series: str = ""  # "S" in the supplement
    part: str = ""  # which of several networks the figures and tables are about
    _counts: Counter[str] = field(default_factory=Counter)
    _waiting: list[Block] = field(default_factory=list)

    def heading(self, text: str, level: int = 2) -> None:
        self.blocks.append(Heading(text, level))

    def say(self, *sentences: str, style: str = "text") -> None:
        text = " ".join(filter(None, sentences))
        if self.spellings and style in ("text", "headline"):
            names = "|".join(map(re.escape, sorted(self.spellings, key=len, reverse=True)))
            text = re.sub(names, lambda name: self.spellings[name[0]], text)
        self.blocks += [Paragraph(text, style), *self._waiting]
        self._waiting = []

    def _label(self, kind: str) -> str:
        start = f"{kind} {self.series}"
        self._counts[start] += 1
        return f"{start}{self._counts[start]}"

    def _title(self, title: str) -> str:
        return f"{self.part}: {title[0].lower()}{title[1:]}" if self.part and title[1].islower() else title

    def figure(self, key: str, title: str, charts: Chart | Sequence[Chart], note: str = "") -> str:
        key = f"{self.part.split()[0].lower()}_{key}" if self.part else key
        self._waiting.append(Figure(label := self._label("Figure"), self._title(title), note, charts, key))
        return label

    def table(self, title: str, cells: pd.DataFrame, note: str = "") -> str:
        self._waiting.append(Table(label := self._label("Table"), self._title(title), note, cells))
        return label

    def long_table(self, title: str, cells: pd.DataFrame, note: str = "") -> None:
        self._waiting.append(Table("", self._title(title), note, cells))

    @property
    def figures(self) -> list[Figure]:
        return [block for block in self.blocks if isinstance(block, Figure)]
