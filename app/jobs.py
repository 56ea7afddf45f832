"""One bounded queue for all visitors' work, with progress and cancel.

A job gives up its core at a progress report when a shorter job waits, so a large one cannot starve the rest.
"""

import bisect
import itertools
import threading
import time
from collections.abc import Callable
from typing import Any, NamedTuple

from bueg_core.toolkit.fitting import CORES, Report

TIERS = (0.5, 2.0)  # seconds of work after which a job yields to newer ones
NOTIFY_EVERY = 0.3


class CancelledError(Exception):
    pass


class Status(NamedTuple):
    """`place` in the queue is 0 while the job runs."""

    place: int = 0
    share: float | None = None
    seconds_left: float = 0.0


class Job:
    """`notify` gets a Status now and then, and `finish` the result and the error. Both run on the job's thread."""

    def __init__(
        self,
        work: Callable[[Report], Any],
        notify: Callable[[Status], None],
        finish: Callable[[Any, Exception | None], None],
    ) -> None:
        self.work, self.notify, self.finish = work, notify, finish
        self.cancelled = False
        self.arrival = 0
        self.used = 0.0

    @property
    def priority(self) -> tuple[int, int]:
        return bisect.bisect(TIERS, self.used), self.arrival


class Queue:
    """At most `slots` jobs run at once. `workers` is how many threads each may use."""

    def __init__(self, slots: int = CORES, workers: int | None = None) -> None:
        self.slots, self.workers = slots, workers
        self.running: list[Job] = []
        self.waiting: list[Job] = []
        self._changed = threading.Condition()
        self._arrivals = itertools.count()

    def submit(self, job: Job) -> None:
        with self._changed:
            job.arrival = next(self._arrivals)
            self.waiting.append(job)
        threading.Thread(target=self._run, args=(job,), daemon=True).start()

    def cancel(self, job: Job) -> None:
        with self._changed:
            job.cancelled = True
            self._changed.notify_all()

    def _take_turn(self, job: Job) -> None:
        """Return once the job holds a slot."""
        told = time.monotonic()
        with self._changed:
            if job in self.running and any(other.priority < job.priority for other in self.waiting):
                self.running.remove(job)
                self.waiting.append(job)
                self._changed.notify_all()
            while job in self.waiting and not job.cancelled:
                place = 1 + sum(other.priority < job.priority for other in self.waiting)
                if place <= self.slots - len(self.running):
                    self.waiting.remove(job)
                    self.running.append(job)
                    continue
                if time.monotonic() - told > NOTIFY_EVERY * (1 + place / 4):  # those far back need fewer updates
                    job.notify(Status(place))
                    told = time.monotonic()
                self._changed.wait(NOTIFY_EVERY)
        if job.cancelled:
            raise CancelledError

    def _run(self, job: Job) -> None:
        resumed = notified = time.monotonic()
        first: tuple[float, int] | None = None  # what came before the first report, such as compiling, sets no pace

        def report(done: int, planned: int) -> None:
            nonlocal resumed, notified, first
            job.used += time.monotonic() - resumed
            self._take_turn(job)
            resumed, first = time.monotonic(), first or (job.used, done)
            if resumed - notified > NOTIFY_EVERY and done > first[1]:
                notified = resumed
                job.notify(Status(0, done / planned, (planned - done) * (job.used - first[0]) / (done - first[1])))

        result, error = None, None
        try:
            self._take_turn(job)
            resumed = time.monotonic()
            result = job.work(report)
        except Exception as caught:  # the visitor is told, whatever it is
            error = caught
        with self._changed:
            (self.running if job in self.running else self.waiting).remove(job)
            self._changed.notify_all()
        if not job.cancelled:
            job.finish(result, error)


QUEUE = Queue()
