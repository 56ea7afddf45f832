"""Lists as users type them."""

import csv
import re
from fnmatch import fnmatchcase

from .errors import DataError
from .table import check_known


def split_list(text: str) -> list[str]:
    """At commas. Double quotes keep a comma inside an item."""
    return [
        item.strip() for item in next(csv.reader([text.replace("\n", ",")], skipinitialspace=True), []) if item.strip()
    ]


def _matching(item: str, names: list[str]) -> list[str]:
    if item in names:
        return [item]
    for mark in re.finditer(r":|-|–|\.\.| to ", item):
        ends = item[: mark.start()].strip(), item[mark.end() :].strip()
        if set(ends) <= set(names):
            first, last = sorted(map(names.index, ends))
            return names[first : last + 1]
    if "*" not in item:
        check_known([item], names)
    if found := [name for name in names if fnmatchcase(name, item.replace("[", "[[]"))]:
        return found
    raise DataError(f"No column matches '{item}'.")


def choose_columns(text: str, names: list[str]) -> list[str]:
    """From names, patterns such as A* and ranges such as C1:C5, between commas."""
    items = [text] if text in names else split_list(text)
    return list(dict.fromkeys(name for item in items for name in _matching(item, names)))
