"""Serving the dashboard, to this computer alone or to a room."""

import ctypes
import gc
import platform
import socket
import threading
from collections.abc import Callable

import psutil

LOOPBACK = "127.0.0.1"
GRACE_MS = 5000  # how long a visitor's state outlives their connection


def room_addresses() -> list[str]:
    """This computer's addresses on the networks that it is connected to."""
    up = {name for name, about in psutil.net_if_stats().items() if about.isup}
    found = (entry for name, entries in psutil.net_if_addrs().items() if name in up for entry in entries)
    return [entry.address for entry in found if entry.family == socket.AF_INET and not entry.address.startswith("127.")]


def _return_memory() -> None:
    """The C library of most Linux systems keeps freed memory until it is asked to give it back."""
    if platform.libc_ver()[0] == "glibc":
        ctypes.CDLL(None).malloc_trim(0)


def serve(port: int, workshop: bool, show: bool, say: Callable[[str], None]) -> None:
    gc.disable()  # all that loads here stays, so collecting would only slow the start
    from .jobs import QUEUE
    from .source import example, shared_result

    # The first fit starts while Panel still loads.
    threading.Thread(target=shared_result, args=(example("bfi"),), daemon=True).start()
    import panel as pn
    from tornado.ioloop import PeriodicCallback

    from .shell import dashboard

    gc.freeze()
    gc.enable()
    shared = room_addresses() if workshop else []
    hosts = ["localhost", LOOPBACK, *shared, *([socket.gethostname().lower()] if workshop else [])]
    if workshop:
        QUEUE.workers = 1
    server = pn.serve(
        dashboard,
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
        addresses = " or ".join(f"http://{address}:{port}" for address in shared)
        say(
            "Anyone on this network can open it. Share: "
            f"{addresses or 'no address yet; join a network and start again'}"
        )
    server.start()
    PeriodicCallback(_return_memory, 2 * GRACE_MS).start()
    if show:
        server.io_loop.add_callback(server.show, "/")
    server.io_loop.start()
