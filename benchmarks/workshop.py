"""Three rounds of thirty visitors, on a loopback server of this script's own. It stops by itself.

They speak the browser's protocol but draw nothing, since in a real room each brings their own processor.

python -m benchmarks.workshop [SECONDS OF ARRIVAL]
"""

import asyncio
import json
import re
import subprocess
import sys
import time

import numpy as np
from tornado.httpclient import AsyncHTTPClient
from tornado.websocket import websocket_connect

import bueg_core as bueg
from benchmarks.measuring import peak_memory, show
from tests.browser.driving import BUEG, server

VISITORS, ROUNDS = 30, 3
ARRIVALS = float(sys.argv[1]) if len(sys.argv) > 1 else 30  # the seconds over which they come


async def send(socket, kind, content):
    for part in ({"msgid": str(time.time()), "msgtype": kind}, {}, content):
        await socket.write_message(json.dumps(part))


async def receive(socket, words):
    while not (isinstance(message := await socket.read_message(), str) and words in message):
        assert message is not None, "The server closed the connection."
    return message


async def visit(url, delay, together):
    await asyncio.sleep(delay)
    began = time.perf_counter()
    page = (await AsyncHTTPClient().fetch(url, request_timeout=60)).body.decode()
    token = re.search(r'"token":"([^"]+)"', page).group(1)
    socket = await websocket_connect(f"ws{url[4:]}ws", subprotocols=["bokeh", token], max_message_size=10**8)
    await receive(socket, "ACK")  # the server refuses a message that comes before this
    await send(socket, "PULL-DOC-REQ", {})
    document = await receive(socket, "adaptive prior")
    first = time.perf_counter() - began
    ready = {"type": "event", "name": "document_ready", "values": {"type": "map"}}
    await send(socket, "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": ready}]})
    prior = re.findall(r'Select",\s*"id":\s*"([^"]+)"', document[: re.search(r'"title":\s*"Prior"', document).start()])[
        -1
    ]
    await together.wait()
    began = time.perf_counter()
    await send(
        socket,
        "PATCH-DOC",
        {"events": [{"kind": "ModelChanged", "model": {"id": prior}, "attr": "value", "new": "Lasso"}]},
    )
    await receive(socket, "lasso prior")
    second = time.perf_counter() - began
    await together.wait()
    socket.close()
    return first, second


async def room(url, count):
    together, delays = asyncio.Barrier(count), np.random.default_rng(1).uniform(0, ARRIVALS * count / VISITORS, count)
    return np.array(await asyncio.wait_for(asyncio.gather(*(visit(url, delay, together) for delay in delays)), 150))


def main():
    for prior in (bueg.Adaptive(), bueg.Lasso()):  # so that the server finds them compiled
        fit = bueg.estimate(bueg.load_example("bfi"), prior=prior, progress=False)
        _ = fit.notices, fit.centrality()
    with server(*BUEG, "serve", "--no-show", "--workshop", stdout=subprocess.DEVNULL) as process:
        url = process.url.replace("localhost", "127.0.0.1")
        time.sleep(8)  # the teacher starts it before the room arrives
        asyncio.run(room(url, 1))
        before = process.memory_info().rss / 1e6
        rounds = []
        for _ in range(ROUNDS):
            with peak_memory(process) as peak:
                times = asyncio.run(room(url, VISITORS))
            time.sleep(35)  # a page that has lost its connection lives for 20 s
            waits = {
                f"{name}, {word}": summary(each)
                for name, each in zip(("first page", "new prior"), times.T, strict=True)
                for word, summary in (("median", np.median), ("longest", np.max))
            }
            rounds.append(waits | {"peak MB": peak[0], "MB after": process.memory_info().rss / 1e6})
    show(f"Rounds of {VISITORS} visitors, in seconds. The server had {before:.0f} MB before them", rounds)


if __name__ == "__main__":
    main()
