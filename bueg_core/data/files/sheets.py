"""Which of a file's tables to read."""

from collections.abc import Mapping

from ...wording import quoted
from ..errors import DataError


def choose_sheet(sizes: Mapping[str, int], sheet: str | int | None, what: str) -> tuple[list[str], list[str]]:
    """All names with the chosen one first, and a notice if the choice was not the user's."""
    names = list(sizes)
    notices = []
    if not names:
        raise DataError("The file holds no table.")
    if sheet is None:
        chosen = max(names, key=sizes.__getitem__)
        notices = [f"Read the largest {what}, '{chosen}', of {quoted(names)}."] if len(names) > 1 else []
    elif sheet in names or sheet in range(len(names)):
        chosen = sheet if isinstance(sheet, str) else names[sheet]
    else:
        raise DataError(f"The file has no {what} {sheet!r}. It has {quoted(names)}.")
    return [chosen, *(name for name in names if name != chosen)], notices
