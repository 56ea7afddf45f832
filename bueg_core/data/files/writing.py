"""Writing a file so that a failure leaves the old one whole."""

import os
import re
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

NOT_IN_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def writable(path: str | os.PathLike[str]) -> Path:
    """The file that `path` stands for, if one can be written there."""
    target = Path(path).expanduser().resolve()
    if not target.parent.is_dir():
        raise FileNotFoundError(f"There is no folder '{target.parent}' to write '{target.name}' in.")
    if target.exists() and not target.is_file():
        raise FileExistsError(f"'{target}' is a folder or a device. Name a file to write.")
    return target


@contextmanager
def replacing(path: str | os.PathLike[str]) -> Iterator[BinaryIO]:
    """A file that takes the place of `path` once it is complete, and keeps its permissions."""
    target = writable(path)
    partial = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        with partial.open("xb") as file:
            if target.exists():
                shutil.copymode(target, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def write_atomically(path: str | os.PathLike[str], content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


def _identity(path: Path) -> object:
    """The same for two names of one file. Letter case may not count on the disk, so it does not count here."""
    return (path.stat().st_dev, path.stat().st_ino) if path.exists() else str(path).casefold()


def check_apart(inputs: Iterable[str | os.PathLike[str]], outputs: Iterable[str | os.PathLike[str]]) -> None:
    """Refuse an output that would take the place of an input or of another output."""
    taken = {_identity(Path(path).expanduser().resolve()): "an input" for path in inputs}
    for path in outputs:
        identity = _identity(Path(path).expanduser().resolve())
        if identity in taken:
            raise ValueError(f"That would write over '{path}', which is {taken[identity]}. Choose another place.")
        taken[identity] = "another result"


def valid_xml(content: bytes) -> bytes:
    """XML has no way to write most control characters, and libraries let them through. They become U+FFFD."""
    return NOT_IN_XML.sub("\ufffd", content.decode()).encode()
