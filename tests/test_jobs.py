"""The queue, without a browser. Events, not clocks, decide every order."""

import asyncio
import threading
import time
from types import SimpleNamespace

from tornado.ioloop import IOLoop

from bueg_app.desk import Desk, _to_session
from bueg_app.jobs import Job, Queue


def until(condition):
    for _ in range(6000):
        if condition():
            return True
        time.sleep(0.01)
    return False


def endless(report):
    while True:
        time.sleep(0.005)
        report(1, 2)


def test_a_large_job_lets_later_ones_through_in_their_order():
    queue, finished, places, gate = Queue(slots=1), [], {}, threading.Event()
    large = Job(
        lambda report: gate.wait() and endless(report), lambda status: None, lambda *_: finished.append("large")
    )
    queue.submit(large)
    assert until(lambda: queue.running == [large])
    for name in "abc":
        queue.submit(
            Job(
                lambda _, name=name: name,
                lambda status, name=name: places.setdefault(name, status.place),
                lambda result, _: finished.append(result),
            )
        )
    assert until(lambda: len(places) == 3)
    assert places == {"a": 1, "b": 2, "c": 3}
    gate.set()
    assert until(lambda: len(finished) == 3)
    queue.cancel(large)
    assert until(lambda: not queue.running + queue.waiting)
    assert sorted(finished) == ["a", "b", "c"]


def test_a_jobs_thread_never_touches_the_visitors_document():
    async def threads_that_touch_it():
        threads, done = set(), asyncio.Event()

        def add_next_tick_callback(callback):
            threads.add(threading.current_thread())
            callback()

        desk = Desk(_to_session(SimpleNamespace(add_next_tick_callback=add_next_tick_callback), IOLoop.current()))
        desk.run("fit", "Working", lambda report: None, lambda result: done.set())
        await asyncio.wait_for(done.wait(), 60)
        return threads

    assert asyncio.run(threads_that_touch_it()) == {threading.current_thread()}
