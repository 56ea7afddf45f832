"""How long jobs report their progress."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

Report = Callable[[int, int], None]
"""Called with the steps done and the steps planned. An exception that it raises cancels the job."""

Progress = Report | bool | None

QUIET_SECONDS = 2
STEPS_IN_PART = 100


def silent(done: int, planned: int) -> None:
    """The report that tells no one."""


class _Terminal:
    """Standard error, except that a closed pipe ends the bar and not the job."""

    def write(self, text: str) -> None:
        with suppress(OSError):
            sys.stderr.write(text)
            sys.stderr.flush()

    def flush(self) -> None:
        """Every write does."""

    def __getattr__(self, name: str) -> object:
        return getattr(sys.stderr, name)


@contextmanager
def reporting(progress: Progress, label: str) -> Iterator[Report]:
    """The user's callback, or a bar: always for True, after two seconds for None, never for False."""
    if callable(progress):
        yield progress
    elif progress is False:
        yield silent
    else:
        from tqdm import tqdm

        delay = 0 if progress else QUIET_SECONDS
        with tqdm(
            desc=label, delay=delay, leave=False, mininterval=0.5, unit="", dynamic_ncols=True, file=_Terminal()
        ) as bar:

            def report(done: int, planned: int) -> None:
                if bar.total is None:
                    bar.unpause()  # time spent compiling would distort the forecast
                bar.total = planned
                bar.update(done - bar.n)

            yield report


def part_of(report: Report, number: int, count: int) -> Report:
    """Reports one of `count` equal parts of a job, as a share of the whole."""

    def report_part(done: int, planned: int) -> None:
        report(STEPS_IN_PART * number + STEPS_IN_PART * done // planned, STEPS_IN_PART * count)

    return report_part
