"""Finished replications on disk, so that an interrupted study resumes."""

import hashlib
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import numpy as np

from ..compute.arrays import Floats
from ..compute.compiling import SOURCE_DIGEST
from .replication import Task

LEDGER_NAME = "replications.sqlite"


def cell_key(task: Task) -> str:
    """Everything that decides a replication's result, except its number. That includes the code."""
    truth = task.population
    digest = hashlib.sha256(repr((SOURCE_DIGEST, task.n, task.estimator, task.level, task.entropy[:-1])).encode())
    digest.update(np.asarray(truth.edges.round(10) + 0.0 if truth.rows is None else truth.rows.values).tobytes())
    return digest.hexdigest()


class Ledger:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self.connection = connection
        connection.executescript(
            "PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL;"
            "CREATE TABLE IF NOT EXISTS results (cell TEXT, number INTEGER, result BLOB, PRIMARY KEY (cell, number))"
        )

    def add(self, cell: str, number: int, result: Floats) -> None:
        self.connection.execute("REPLACE INTO results VALUES (?, ?, ?)", (cell, number, result.astype("<f8").tobytes()))

    def finished(self, cell: str) -> set[int]:
        return {number for (number,) in self.connection.execute("SELECT number FROM results WHERE cell = ?", (cell,))}

    def results(self, cell: str, count: int) -> Floats:
        """The first `count` replications, a row each."""
        query = "SELECT result FROM results WHERE cell = ? AND number < ? ORDER BY number"
        return np.array([np.frombuffer(blob, "<f8") for (blob,) in self.connection.execute(query, (cell, count))])


@contextmanager
def open_ledger(folder: Path | None) -> Iterator[Ledger]:
    """In `folder`, or in memory if that is None."""
    if folder:
        folder.mkdir(parents=True, exist_ok=True)
    path = folder / LEDGER_NAME if folder else ":memory:"
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            yield Ledger(connection)
    except sqlite3.Error as error:
        raise OSError(
            f"Cannot keep the replications in '{path}': {error}. If the disk is full, make room and run the study "
            "again, which resumes. If the file is damaged, delete it or choose another folder."
        ) from error
