"""Pieces of sentences, for messages, notices and labels."""

import re
from collections.abc import Iterable

LISTED = 12


def listed(items: Iterable[object], most: int = LISTED) -> str:
    """Such as "a, b and c", cut short when there are many."""
    texts = [str(item) for item in items]
    if len(texts) > most + 1:
        texts[most:] = [f"{len(texts) - most} more"]
    if len(texts) < 2:
        return "".join(texts)
    return f"{', '.join(texts[:-1])} and {texts[-1]}"


def quoted(items: Iterable[object], most: int = LISTED) -> str:
    return listed((f"'{item}'" for item in items), most)


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def in_words(name: str) -> str:
    return re.sub(r"^(in|out) ", r"\1-", name.replace("_", " "))
