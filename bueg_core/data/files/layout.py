"""Find the table in a grid of cells: title rows above it, its header, question texts below that, and row names."""

from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd

from ...compute.arrays import Booleans
from ...wording import counted, quoted
from ..cells import is_blank, is_number, meaning, trimmed
from ..errors import DataError
from .numerals import read_numerals

HEAD_ROWS = 200
MOST_EXTRA_HEADERS = 3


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


def _is_second_header(row: list[str], below: list[list[str]]) -> bool:
    """Texts that look like no answer in their columns, and come in no later row."""
    if _is_import_ids(row) or _is_import_ids(below[0]):
        return True
    texts = {cell for cell in row if not is_blank(cell)}.difference(*below)
    foreign = 0
    for cell, *column in zip(row, *below, strict=True):
        answers = [answer for answer in column if not is_blank(answer)]
        scale = answers and (_is_answers(answers) or 4 * len(set(answers)) < len(answers))
        foreign += bool(scale and cell in texts)
    return _all_text(row) and 2 * foreign > _filled(row)


def _take_header(layout: Layout, row: list[str]) -> None:
    """A further header names the columns that the first left blank, and describes the nodes if its texts differ."""
    if _is_import_ids(row):
        return
    layout.names = [name or text for name, text in zip(layout.names, row, strict=False)]
    texts = [text for text in row if text]
    if 2 * len(set(texts)) > len(texts) and not layout.descriptions:
        layout.descriptions = row
        layout.notices.append("The row below the names holds question texts. They describe the nodes.")
    else:
        layout.notices.append(f"Skipped a further row of headings: {quoted(dict.fromkeys(texts), most=3)}.")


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
    for _ in range(MOST_EXTRA_HEADERS):
        if at + 2 >= len(rows) or not _is_second_header(rows[at + 1], rows[at + 2 :]):
            break
        at += 1
        _take_header(layout, rows[at])
    layout.first_row = places[at] + 1
    return layout


def _typed(name: str, column: pd.Series, notices: list[str]) -> pd.Series:
    """Numbers where every cell is one, and otherwise each cell as what it is."""
    if column.dtype.kind in "iufbM":
        return column
    places, distinct = pd.factorize(column)
    cells = [trimmed(cell) if isinstance(cell, str) else cell for cell in distinct.tolist()]
    numbers = read_numerals(name, [cell for cell in cells if isinstance(cell, str) and cell[-1:].isdigit()], notices)
    meanings = [*(numbers[cell] if cell in numbers else meaning(cell) for cell in cells), np.nan]
    has_text = any(isinstance(item, str) for item in meanings)
    return pd.Series(np.array(meanings, dtype=object if has_text else float)[places], index=column.index)


def _repeated_headers(body: pd.DataFrame, names: list[str]) -> Booleans:
    """Files that were pasted together have their names again among the rows."""
    repeats = np.ones(len(body), bool)
    for name, (_, column) in zip(names, body.items(), strict=True):
        if name and repeats.any():
            repeats &= (column == name).to_numpy()
    return repeats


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
    if (repeats := _repeated_headers(body, layout.names)).any():
        notices.append(f"Skipped {counted(int(repeats.sum()), 'row')} that only had the columns' names again.")
        body, first_line = body[~repeats].reset_index(drop=True), None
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
