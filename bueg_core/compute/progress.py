"""How long jobs report their progress."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

Report = Callable[[int, int], None]
"""Called with the steps done and the steps planned. An exception that it raises cancels the job."""

Progress = Report | bool | None

QUIET_SECONDS = 2
STEPS_IN_PART = 100


def silent(done: int, planned: int) -> None:
    """The report that tells no one."""


@contextmanager
def reporting(progress: Progress, label: str) -> Iterator[Report]:
    """The user's callback, or a bar: always for True, after two seconds for None, never for False."""
    if callable(progress):
        yield progress
    elif progress is False:
        yield silent
    else:
        from tqdm import tqdm

        with tqdm(desc=label, delay=0 if progress else QUIET_SECONDS, leave=False, mininterval=0.5, unit="") as bar:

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
