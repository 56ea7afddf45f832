"""The one thread pool that kernels run on."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack
from functools import cache
from typing import TypeVar

from threadpoolctl import ThreadpoolController

Item = TypeVar("Item")
Result = TypeVar("Result")

CORES = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def pool() -> ThreadPoolExecutor:
    """Threads for nogil kernels. Numba's own `parallel=True` aborts the process when two callers overlap."""
    return ThreadPoolExecutor(CORES, thread_name_prefix="bueg")


if hasattr(os, "register_at_fork"):  # a forked process has the pool but not its threads
    os.register_at_fork(after_in_child=pool.cache_clear)


def worker_count(workers: int | None) -> int:
    if workers is not None and workers < 1:
        raise ValueError(f"workers must be 1 or more, or None for all cores, not {workers}.")
    return workers or CORES


def parallel_map(
    task: Callable[[Item], Result], items: Iterable[Item], workers: int | None
) -> Generator[Result, None, None]:
    """Results in order. A task must not wait on the pool itself, so anything that it calls gets `workers=1`."""
    count = worker_count(workers)
    if count == 1:
        yield from map(task, items)
        return
    limit = count if count < CORES else 2 * CORES
    running: deque[Future[Result]] = deque()
    try:
        for item in items:
            running.append(pool().submit(task, item))
            if len(running) >= limit:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()


@cache
def _libraries() -> ThreadpoolController:
    """Finding them takes milliseconds. NumPy's is loaded before any job starts."""
    return ThreadpoolController()


class _AlgebraLimit:
    """The limit belongs to the process, so the first job to start sets it and the last to end lifts it."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._jobs = 0
        self._limit = ExitStack()

    def __enter__(self) -> None:
        with self._lock:
            if self._jobs == 0:
                self._limit.enter_context(_libraries().limit(limits=1, user_api="blas"))
            self._jobs += 1

    def __exit__(self, *_: object) -> None:
        with self._lock:
            self._jobs -= 1
            if self._jobs == 0:
                self._limit.close()


single_threaded_algebra = _AlgebraLimit()
"""For jobs that fill all cores themselves, where the linear algebra library's own threads only get in the way."""
