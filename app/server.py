"""Serving the dashboard, to this computer alone or to a room."""

import ctypes
import gc
import platform
import socket
import threading
import webbrowser
from collections.abc import Callable

from .room import ROOM, room_addresses

LOOPBACK = "127.0.0.1"
# How long a page lives without a connection. One that a slow phone or a busy server connects later is built twice.
GRACE_MS = 20_000
TRIM_MS = 5000
MMAP_THRESHOLD, ARENA_MAX = -3, -8  # options of glibc's `mallopt`


def _memory_keeper(sessions: Callable[[], int]) -> Callable[[], None]:
    """What to call now and then, so that the memory of visitors who have left goes back to the system.

    The C library of most Linux systems would keep it, in a heap for each thread and amid what is still in use.
    """
    glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
    if glibc:
        glibc.mallopt(ARENA_MAX, 1)
        glibc.mallopt(MMAP_THRESHOLD, 2_000_000)
    were_here = 0

    def give_back() -> None:
        nonlocal were_here
        if were_here and not sessions():  # a full collection would hold up any visitor
            gc.collect()
            gc.collect()  # HoloViews lets go of a plot's options, and so of its chart, only once the plot is collected
        were_here = sessions()
        if glibc:
            glibc.malloc_trim(0)

    return give_back


def serve(port: int, workshop: bool, show: bool, say: Callable[[str], None]) -> None:
    give_back = _memory_keeper(lambda: len(server.get_sessions()))
    gc.disable()  # all that loads here stays, so collecting would only slow the start
    from .jobs import QUEUE
    from .source import prepare_first_page

    # The first fit starts while Panel still loads.
    threading.Thread(target=prepare_first_page, daemon=True).start()
    import panel as pn
    from bokeh.settings import settings
    from tornado.ioloop import PeriodicCallback

    settings.perform_document_validation = False  # advice to developers, for a twelfth of each page's time
    shared = room_addresses() if workshop else []
    hosts = ["localhost", LOOPBACK, *shared, *([socket.gethostname().lower()] if workshop else [])]
    ROOM.addresses = [f"http://{address}:{port}/" for address in shared]
    if workshop:
        QUEUE.workers = 1
    server = pn.serve(
        lambda: dashboard(),  # imported below
        address="0.0.0.0" if workshop else LOOPBACK,
        port=port,
        websocket_origin=[f"{host}:{port}" for host in hosts],
        title="BUEG",
        show=False,
        start=False,
        verbose=False,
        unused_session_lifetime_milliseconds=GRACE_MS,
        check_unused_sessions_milliseconds=1000,
    )
    say(f"BUEG is at http://localhost:{port}. Press Ctrl+C to stop it.")
    if workshop:
        addresses = " or ".join(ROOM.addresses)
        say(
            "Anyone on this network can open it. Share: "
            f"{addresses or 'no address yet; join a network and start again'}"
        )
    if show:
        url = next(iter(ROOM.addresses), f"http://localhost:{port}/")
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()

    # The port is open, so the browser starts and asks for its page while the pages' code loads.
    from .shell import dashboard

    gc.freeze()
    gc.set_threshold(20_000)  # a page makes so many lasting objects that Python's own pace wastes time on them
    gc.enable()
    server.start()
    PeriodicCallback(give_back, TRIM_MS).start()
    server.io_loop.start()
