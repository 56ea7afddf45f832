"""What a user is told about a result. Code reads a notice's topic, and never its words."""

from enum import StrEnum, auto
from typing import Self


class Topic(StrEnum):
    """Saved fits hold these names, so they stay."""

    SOURCE = auto()  # where the data come from, and how their file was read
    COLUMNS_LEFT_OUT = auto()
    MISSING_CODES = auto()
    NUMBERED_LABELS = auto()
    UNLIKE_ITEMS = auto()
    ROWS_LEFT_OUT = auto()
    REPEATS = auto()
    ADJUSTED = auto()
    NESTED = auto()
    EMPTY_ROWS = auto()
    INCOMPLETE_ROWS = auto()
    IMPUTED = auto()
    PAIRWISE = auto()
    RARE_ANSWERS = auto()
    FEW_SHARED_ROWS = auto()
    NEARLY_DETERMINED = auto()
    UNCONVERGED = auto()
    FEW_ROWS = auto()
    NOT_NORMAL = auto()
    DISCONNECTED = auto()
    DRAWN_APART = auto()
    LINKED = auto()
    UNGROUPED_ROWS = auto()
    PRIOR_LEFT_OUT = auto()
    PAIRS = auto()
    TRENDS = auto()
    DETRENDED = auto()
    CONSTANT = auto()
    NAMED_PERSONS = auto()  # which goes into no file
    OWN_SLOPES = auto()
    FEW_PERSONS = auto()


class Notice(str):
    """A sentence or two, which prints and joins as any text does."""

    topic: Topic

    def __new__(cls, topic: Topic, text: str) -> Self:
        notice = super().__new__(cls, text)
        notice.topic = topic
        return notice

    def __reduce__(self) -> tuple[type[Self], tuple[Topic, str]]:
        return type(self), (self.topic, str(self))

    def about(self, part: str) -> "Notice":
        """The same notice, for one part of a larger result."""
        return Notice(self.topic, f"{part}: {self}")
