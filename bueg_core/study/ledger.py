"""Finished replications on disk, so that an interrupted study resumes."""

import hashlib
import sqlite3
from contextlib import closing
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
    digest.update((truth.edges.round(10) + 0.0 if truth.rows is None else truth.rows).tobytes())
    return digest.hexdigest()


class Ledger(closing[sqlite3.Connection]):
    """In `folder`, or in memory if that is None."""

    def __init__(self, folder: Path | None) -> None:
        if folder:
            folder.mkdir(parents=True, exist_ok=True)
        self.connection = sqlite3.connect(folder / LEDGER_NAME if folder else ":memory:", isolation_level=None)
        super().__init__(self.connection)
        self.connection.executescript(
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
