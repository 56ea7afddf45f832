"""Errors and choices in the command line's words."""

import re
import shlex
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import Any

import click


def _word(text: str) -> str:
    """In double quotes, which every shell knows, unless a shell would act on something inside them."""
    return shlex.quote(text) if re.search(r'["$`\\!]', text) else f'"{text}"'


def as_flags(options: Mapping[str, Any]) -> str:
    from bueg_core.toolkit.data import join_list

    def typed(value: Any) -> str:
        if value is ...:
            return "NUMBER"
        return "lowest,...,highest" if value == [...] else join_list(value) if isinstance(value, list) else str(value)

    words = []
    for name, value in options.items():
        if value is True:
            words.append(f"--{name}")
            continue
        texts = (
            [f"{column}={typed(own)}" for column, own in value.items()] if isinstance(value, dict) else [typed(value)]
        )
        words += [f"--{name.replace('_', '-')} {_word(text)}" for text in texts]
    return " ".join(words)


@contextmanager
def plain_errors() -> Iterator[None]:
    """Bad input ends in one message."""
    from bueg_core.toolkit.data import DoubtError, doubts_in_words

    try:
        yield
    except DoubtError as error:
        raise click.ClickException(doubts_in_words(error.doubts, as_flags)) from None
    except (ValueError, OSError) as error:
        raise click.ClickException(str(error)) from None
