"""Lists as users type them."""

import csv
import io
import re
from collections.abc import Iterable
from fnmatch import fnmatchcase
from itertools import groupby

from .errors import DataError
from .table import check_known

LONGEST_LISTED_RUN = 8


def split_list(text: str) -> list[str]:
    """At commas. Double quotes keep a comma inside an item."""
    return [
        item.strip() for item in next(csv.reader([text.replace("\n", ",")], skipinitialspace=True), []) if item.strip()
    ]


def join_list(items: Iterable[object]) -> str:
    """What `split_list` takes apart again."""
    csv.writer(line := io.StringIO(), lineterminator="").writerow(items)
    return line.getvalue()


def _matching(item: str, names: list[str], what: str) -> list[str]:
    for mark in re.finditer(r":|-|–|\.\.| to ", item):
        ends = item[: mark.start()].strip(), item[mark.end() :].strip()
        if set(ends) <= set(names):
            first, last = sorted(map(names.index, ends))
            return names[first : last + 1]
    if "*" not in item:
        check_known([item], names, what)
    if found := [name for name in names if fnmatchcase(name, item.replace("[", "[[]"))]:
        return found
    raise DataError(f"No {what} matches '{item}'.")


def expand(items: Iterable[str], names: list[str], what: str = "column") -> list[str]:
    """From names, patterns such as A* and ranges such as C1:C5."""
    known = set(names)
    return list(
        dict.fromkeys(name for item in items for name in ([item] if item in known else _matching(item, names, what)))
    )


def in_ranges(chosen: Iterable[str], names: list[str]) -> list[str]:
    """What `expand` turns into these names, with a range for each long run of them."""
    wanted = set(chosen)
    items = []
    for is_wanted, neighbours in groupby(names, wanted.__contains__):
        run = list(neighbours)
        if is_wanted:
            items += [f"{run[0]}:{run[-1]}"] if len(run) > LONGEST_LISTED_RUN else run
    return items


def choose_columns(text: str, names: list[str]) -> list[str]:
    """From what `expand` takes, between commas."""
    return expand([text] if text in names else split_list(text), names)
