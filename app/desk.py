"""One visitor's jobs, and the way their results get back to that visitor's page."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import panel as pn
import param
from bokeh.document import Document
from tornado.ioloop import IOLoop

from bueg_core.toolkit.fitting import Report

from .answering import answering
from .jobs import QUEUE, Job, Status

Deliver = Callable[[Callable[[], None]], None]


def _to_session(document: Document, loop: IOLoop) -> Deliver:
    """Panel drops changes that are made while the browser is still loading the page, so they wait for it."""
    early: list[Callable[[], None]] | None = []

    def run(action: Callable[[], None]) -> None:
        if early is None:
            action()
        else:
            early.append(action)

    def loaded() -> None:
        nonlocal early
        waiting, early = early or [], None
        for action in waiting:
            action()

    def on_next_tick(action: Callable[[], None]) -> None:
        with suppress(AttributeError, RuntimeError):  # the visitor has just left
            document.add_next_tick_callback(partial(run, action))

    pn.state.onload(loaded)
    # By way of the loop, since a callback that another thread adds while the document sends its changes can be lost.
    return partial(loop.add_callback, on_next_tick)


def _delivery() -> Deliver:
    """How another thread gets a function run where the page may be changed: in a server, a notebook or a script."""
    document: Any = pn.state.curdoc
    if document and document.session_context:
        return _to_session(document, document.session_context.server_context.application_context.io_loop)
    with suppress(RuntimeError):
        return partial(asyncio.get_running_loop().call_soon_threadsafe)  # type: ignore[return-value]
    return lambda action: action()


def duration(seconds: float) -> str:
    return f"{max(seconds, 1):.0f} s" if seconds < 90 else f"{seconds / 60:.0f} min"


class Desk(param.Parameterized):
    """Each kind of work has one job at most: a new one cancels the one before, so the last change wins."""

    activity = param.String(doc="What is going on, or empty.")
    share = param.Number(None, doc="How much of it is done, if that is known.")
    problem = param.String(doc="Why the last job failed, or empty.")

    def __init__(self, deliver: Deliver | None = None) -> None:
        super().__init__()
        self._deliver = deliver or _delivery()
        self._jobs: dict[str, tuple[Job, str, Callable[[Exception | None], None] | None]] = {}

    def run(
        self,
        kind: str,
        label: str,
        work: Callable[[Report], Any],
        done: Callable[[Any], None],
        failed: Callable[[Exception | None], None] | None = None,
    ) -> None:
        """`done` gets the result. `failed` gets the error, or None if the visitor cancelled."""

        def on_page(action: Callable[..., None], *arguments: Any) -> None:
            def if_current() -> None:
                if not job.cancelled:
                    with answering():
                        action(*arguments)

            self._deliver(if_current)

        def show(status: Status) -> None:
            left = f", about {duration(status.seconds_left)} left" if status.seconds_left > 1 else ""
            text = f"Waiting: number {status.place} in the queue" if status.place else f"{label}{left}"
            self.param.update(activity=text, share=status.share)

        def finish(result: Any, error: Exception | None) -> None:
            self.drop(kind)
            if error is None:
                done(result)
                return
            if not isinstance(error, ValueError):
                logging.getLogger(__name__).error("%s failed", label, exc_info=error)
            self.problem = str(error) if isinstance(error, ValueError) else f"{label} failed: {error!r}"
            if failed:
                failed(error)

        if kind in self._jobs:
            QUEUE.cancel(self._jobs[kind][0])
        job = Job(work, partial(on_page, show), partial(on_page, finish))
        self._jobs[kind] = job, label, failed
        self.param.update(activity=label, share=None)
        QUEUE.submit(job)

    def is_doing(self, kind: str) -> bool:
        return kind in self._jobs

    def complain(self, problem: str) -> None:
        self.problem = problem

    def drop(self, kind: str) -> None:
        """Stop this kind of work, if any is under way."""
        if kind in self._jobs:
            QUEUE.cancel(self._jobs.pop(kind)[0])
            self.param.update(activity=next((label for _, label, _ in self._jobs.values()), ""), share=None)

    def cancel(self) -> None:
        jobs = list(self._jobs.values())
        for kind in list(self._jobs):
            self.drop(kind)
        for _, _, failed in jobs:
            if failed:
                failed(None)

    def close(self) -> None:
        """The visitor has left."""
        while self._jobs:
            QUEUE.cancel(self._jobs.popitem()[1][0])
