"""The one thread pool that kernels run on, and how long jobs report progress."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import cache
from typing import TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

Report = Callable[[int, int], None]
"""Called with the steps done and the steps planned. An exception that it raises cancels the job."""

Progress = Report | bool | None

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


def parallel_map(task: Callable[[Item], Result], items: Iterable[Item], workers: int | None) -> Iterator[Result]:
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


@contextmanager
def reporting(progress: Progress, label: str) -> Iterator[Report]:
    """The user's callback, or a bar: always for True, after two seconds for None, never for False."""
    if callable(progress):
        yield progress
    elif progress is False:
        yield lambda done, planned: None
    else:
        from tqdm import tqdm

        with tqdm(desc=label, delay=0 if progress else 2, leave=False, mininterval=0.5, unit="") as bar:

            def report(done: int, planned: int) -> None:
                if bar.total is None:
                    bar.unpause()  # time spent compiling would distort the forecast
                bar.total = planned
                bar.update(done - bar.n)

            yield report


def part_of(report: Report, number: int, count: int) -> Report:
    """Reports one of `count` equal parts of a job, as a share of the whole."""
    return lambda done, planned: report(100 * number + 100 * done // planned, 100 * count)


def single_threaded_algebra() -> AbstractContextManager[object]:
    """For jobs that fill all cores themselves, where the linear algebra library's own threads only get in the way."""
    from threadpoolctl import threadpool_limits

    return threadpool_limits(1, "blas")
