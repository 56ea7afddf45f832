"""The error that bad input raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class DataError(ValueError):
    """The input cannot be analysed. The text names the cause and the way out."""


@contextmanager
def refusing(cause: str, way_out: str) -> Iterator[None]:
    """For reading a file through a library, in which damage can surface as any exception."""
    try:
        yield
    except DataError:
        raise
    except Exception as error:
        raise DataError(f"{cause} ({' '.join(str(error).split())}). {way_out}") from error
