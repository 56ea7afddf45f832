"""From a codebook as a person wrote it, in a file or as plain data, to a checked one."""

import os
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from typing import Any, TypeAlias

from ..wording import quoted
from .cells import Cell, plain, plain_cells
from .codebook import DIAGONALS, DROPPABLE_ROWS, IGNORABLE, KINDS, TRENDS, Codebook, Entry, Role
from .errors import DataError, refusing
from .table import as_list, check_known

AnyCodebook: TypeAlias = Codebook | Mapping[str, Any] | str | os.PathLike[str]

MOST_BYTES = 10_000_000
TRUTHS = {"true": True, "yes": True, "false": False, "no": False}


def one_of(value: object, known: Sequence[str], what: str) -> str:
    word = str(value).strip().casefold().replace("_", " ")
    check_known([word], known, what)
    return word


def some_of(values: object, known: Sequence[str], what: str) -> tuple[str, ...]:
    return tuple(one_of(value, known, what) for value in as_list(values))


def participants(n: object) -> int:
    count = plain(n)
    if not isinstance(count, int) or not 2 < count < 10**10:
        raise DataError(f"n must be the number of participants, a whole number above 2, not {n!r}.")
    return count


def _truth(value: object) -> bool:
    return TRUTHS[one_of(value, list(TRUTHS), "truth value")]


def _text(value: object) -> str:
    if isinstance(value, Mapping | list):
        raise DataError("One value is needed, and there are several. Put a text with brackets in quotes.")
    return str(value)


def _texts(values: object) -> tuple[str, ...]:
    return tuple(map(_text, [values] if isinstance(values, Mapping) else as_list(values)))


def _cells(values: object) -> tuple[Cell, ...]:
    if isinstance(values, str) and "," in values:
        raise DataError(f"Put a list in square brackets, as in [{values}].")
    return plain_cells(_texts(values))


def _mapping(value: object) -> Mapping[Any, Any]:
    if not isinstance(value, Mapping):
        raise DataError("Lines of the form 'name: value' are needed. Mind the indentation.")
    return value


def _fields(lines: object, readers: Mapping[str, Callable[[Any], Any]]) -> dict[str, Any]:
    given = _mapping(lines)
    check_known(map(str, given), list(readers), "setting")
    return {name: readers[name](value) for name, value in given.items() if value is not None and value != ""}


ENTRY_READERS: dict[str, Callable[[Any], Any]] = {
    "role": lambda role: Role(one_of(role, list(Role), "role")),
    **dict.fromkeys(("reason", "description", "community", "scale"), _text),
    "labels": lambda labels: tuple((plain(value), _text(label)) for value, label in _mapping(labels).items()),
    **dict.fromkeys(("levels", "missing_values", "keep_values"), _cells),
    "categorical": _truth,
}


def _entries(columns: object) -> dict[str, Entry]:
    entries = {}
    for name, lines in _mapping(columns).items():
        try:
            entries[str(name)] = Entry(**_fields(lines or {}, ENTRY_READERS))
        except DataError as error:
            raise DataError(f"In the codebook's entry for '{name}': {error}") from None
    return entries


BOOK_READERS: dict[str, Callable[[Any], Any]] = {
    "columns": _entries,
    "closed": _truth,
    "order": _texts,
    **dict.fromkeys(("levels", "missing_values", "keep_values"), _cells),
    "drop_rows": partial(some_of, known=DROPPABLE_ROWS, what="kind of row"),
    "ignore": partial(some_of, known=IGNORABLE, what="kind of doubt"),
    "n": participants,
    "diagonal": partial(one_of, known=DIAGONALS, what="kind of diagonal"),
    "kind": partial(one_of, known=KINDS, what="kind of correlation"),
    "repeated": _truth,
    "trends": partial(one_of, known=TRENDS, what="way with trends"),
}


def parse_codebook(raw: bytes) -> Codebook:
    import yaml

    class Loader(yaml.BaseLoader):
        """It leaves all values as text, so that the label No stays a label. A name that comes twice is an error."""

        def construct_mapping(self, node: Any, deep: bool = False) -> Any:
            if len(found := super().construct_mapping(node, deep)) < len(node.value):
                repeated = [name for name, count in Counter(name.value for name, _ in node.value).items() if count > 1]
                raise DataError(
                    f"The codebook has {quoted(repeated)} twice below line {node.start_mark.line}. Keep one."
                )
            return found

    if len(raw) > MOST_BYTES:
        raise DataError(f"The limit for a codebook is {MOST_BYTES // 10**6} MB.")
    with refusing("The codebook is not valid YAML", "Correct that line."):
        content = yaml.load(raw, Loader)
    return Codebook(**_fields(content, BOOK_READERS))


def as_codebook(source: AnyCodebook | None) -> Codebook:
    if source is None or isinstance(source, Codebook):
        return source or Codebook()
    if isinstance(source, Mapping):
        return Codebook(**_fields(source, BOOK_READERS))
    with refusing(f"Cannot open the codebook '{source}'", "Give a Codebook, or the path of its file."):
        raw = Path(source).expanduser().read_bytes()
    return parse_codebook(raw)
