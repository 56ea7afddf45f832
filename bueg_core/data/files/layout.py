"""Find the table in a grid of cells: title rows above it, its header, question texts below that, and row names."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd

from ...wording import counted, quoted
from ..cells import COMMA_DECIMAL, THOUSANDS, distinct_meanings, is_blank, is_number, trimmed
from ..errors import DataError

HEAD_ROWS = 200


@dataclass
class Layout:
    """`first_row` counts rows of the grid from 0. An empty name marks a column without a header."""

    names: list[str]
    first_row: int
    descriptions: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)


def _filled(row: list[str]) -> int:
    return sum(map(bool, row))


def _all_text(row: list[str]) -> bool:
    return not any(map(is_number, row))


def _is_answers(row: list[str]) -> bool:
    """Mostly numbers, though not items numbered 1, 2, 3, 4."""
    numbers = [cell for cell in row if is_number(cell)]
    words = [cell for cell in row if not is_number(cell) and not is_blank(cell)]
    counting = all(map(str.isdigit, numbers)) and all(int(b) == int(a) + 1 for a, b in pairwise(numbers))
    return len(numbers) > len(words) and not (counting and len(numbers) > 3)


def _header_row(rows: list[list[str]]) -> int:
    """The first row that is about as full as the fullest. Titles and notes above it fill fewer cells."""
    fullest = max(map(_filled, rows))
    at = next(index for index, row in enumerate(rows) if _filled(row) >= max(fullest - 1, min(fullest, 2)))
    if at + 1 < len(rows) and _all_text(rows[at + 1]) and not rows[at][-1] and rows[at + 1][-1]:
        return at + 1
    while at and _is_answers(rows[at]) and (2 * _filled(rows[at - 1]) > fullest or _is_answers(rows[at - 1])):
        at -= 1
    return at


def _is_import_ids(row: list[str]) -> bool:
    return any(cell.startswith('{"ImportId"') for cell in row)


def _is_questions(row: list[str], below: list[list[str]]) -> bool:
    """Texts that differ from each other and look like no answer in their column."""
    if below and _is_import_ids(below[0]):
        return True
    texts = [cell for cell in row if not is_blank(cell)]
    foreign = 0
    for cell, *column in zip(row, *below, strict=True):
        answers = [answer for answer in column if not is_blank(answer)]
        scale = answers and (_is_answers(answers) or (cell not in answers and 4 * len(set(answers)) < len(answers)))
        foreign += bool(scale and not is_blank(cell))
    return _all_text(row) and 2 * len(set(texts)) > len(texts) and 2 * foreign > _filled(row)


def find_layout(head: list[list[str]]) -> Layout:
    """From the grid's first rows."""
    places = [index for index, row in enumerate(head) if any(map(trimmed, row))]
    if not places:
        raise DataError("The file holds no data.")
    width = max(len(head[index]) for index in places)
    rows = [[*map(trimmed, head[index]), *[""] * (width - len(head[index]))] for index in places]
    at = _header_row(rows)
    notices = [f"Skipped {counted(at, 'title row')} above the table."] if at else []
    if _is_answers(rows[at]):
        notices.append("The first row holds answers, not names, so the columns are called V1, V2 and so on.")
        return Layout([f"V{number + 1}" for number in range(len(head[places[at]]))], places[at], notices=notices)
    layout = Layout(rows[at][: len(head[places[at]])], places[at] + 1, notices=notices)
    below = rows[at + 1 :]
    if len(below) > 1 and _is_questions(below[0], below[1:]):
        at += 1
        layout.descriptions = rows[at]
        notices.append("The row below the names holds question texts. They describe the nodes.")
    if at + 1 < len(rows) and _is_import_ids(rows[at + 1]):
        at += 1
    layout.first_row = places[at] + 1
    return layout


def _comma_decimals(name: str, meanings: list[float | str], notices: list[str]) -> list[float | str]:
    """Read "6,4" as 6.4 where a whole column agrees, and where the comma cannot be marking thousands."""
    texts = [item for item in meanings if isinstance(item, str)]
    commas = [text for text in texts if COMMA_DECIMAL.fullmatch(text)]
    has_points = any(isinstance(item, float) and item % 1 > 0 for item in meanings)
    if has_points or 2 * len(commas) <= len(texts) or all(map(THOUSANDS.fullmatch, commas)):
        return meanings
    notices.append(f"The commas in '{name}' are read as decimal marks, as in {commas[0]}.")
    numbers: dict[float | str, float] = {text: float(text.replace(",", ".")) for text in commas}
    return [numbers.get(item, item) for item in meanings]


def _typed(name: str, column: pd.Series, notices: list[str]) -> pd.Series:
    """Numbers where every cell is one, and otherwise each cell as what it is."""
    if column.dtype.kind in "iufbM":
        return column
    places, meanings = distinct_meanings(column)
    meanings = _comma_decimals(name, meanings, notices)
    has_text = any(isinstance(item, str) for item in meanings)
    return pd.Series(np.array(meanings, dtype=object if has_text else float)[places], index=column.index)


def _distinct_names(names: list[str], notices: list[str]) -> list[str]:
    seen: Counter[str] = Counter()
    result = []
    for name in names:
        seen[name] += 1
        result.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    if repeated := [name for name, count in seen.items() if count > 1]:
        notices.append(f"More than one column is called {quoted(repeated)}. The later ones are numbered.")
    return result


def assemble(body: pd.DataFrame, layout: Layout, first_line: int | None) -> pd.DataFrame:
    """The table that `read` returns, from the rows below the header, which start at `first_line` of the file."""
    notices = layout.notices
    labels = [name or f"column {number + 1}" for number, name in enumerate(layout.names)]
    typed = [_typed(label, column, notices) for label, (_, column) in zip(labels, body.items(), strict=True)]
    used = [index for index, column in enumerate(typed) if layout.names[index] or column.notna().any()]
    names = _distinct_names([labels[index] for index in used], notices)
    table = pd.DataFrame({name: typed[index] for name, index in zip(names, used, strict=True)}, copy=False)
    answered = table.notna().any(axis=1).to_numpy()
    if not answered.any():
        raise DataError("The file has no rows of data below its first row.")
    if not answered.all():
        if inner := int((~answered[: np.flatnonzero(answered)[-1]]).sum()):
            notices.append(f"Skipped {counted(inner, 'empty row')}.")
            first_line = None
        table = table[answered].reset_index(drop=True)
    first = table[names[0]]
    if not layout.names[used[0]] and first.is_unique and (first.dtype.kind != "f" or (first % 1 == 0).all()):
        table = table.set_index(names[0]).rename_axis(None)
        notices.append("The first column has no name and no value twice, so it is read as row names.")
    texts = {name: layout.descriptions[index] for name, index in zip(names, used, strict=True) if layout.descriptions}
    table.attrs = {"descriptions": {name: text for name, text in texts.items() if text}, "notices": notices}
    if first_line is not None:
        table.attrs["lines"] = (first_line, len(table))
    return table
