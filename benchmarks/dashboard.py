"""Dashboard actions in Chromium: milliseconds from the visitor's input to the last repaint that it causes.

python -m benchmarks.dashboard [start|explore|diary|pages|lessons|NODES,ROWS ...]
"""

import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
from playwright.sync_api import sync_playwright

from benchmarks.measuring import peak_memory, show, survey
from tests.browser.driving import CHROMIUM, Visitor, server

WATCH = """() => {
    window.clock = { input: 0, change: 0, paint: 0 };
    for (const kind of ["pointerup", "keydown", "input"])
        addEventListener(kind, () => (clock.input = performance.now()), true);
    const seen = ["data", "text", "children", "visible", "drawn"];
    Bokeh.documents[0].on_change((batch) => {
        if ((batch.events ?? [batch]).some((event) => seen.includes(event.attr))) {
            clock.change = performance.now();
            requestAnimationFrame(() => requestAnimationFrame(() => (clock.paint = performance.now())));
        }
    });
}"""
SETTLED = "() => clock.change > clock.input && clock.paint > clock.change && performance.now() - clock.paint > 900"


def timed(visitor, action):
    action()
    visitor.page.wait_for_function(SETTLED, polling=100)
    while visitor.page.locator(".busy").count():
        visitor.page.wait_for_timeout(1000)
    return visitor.page.evaluate("clock.paint - clock.input")


def arrive(browser, url):
    visitor = Visitor(browser, url)
    visitor.page.locator("canvas").filter(visible=True).last.wait_for()
    visitor.page.wait_for_timeout(1500)
    visitor.page.evaluate(WATCH)
    return visitor


def start(browser, _):
    with tempfile.TemporaryDirectory() as cache:
        for name in ("very first start", "later start", "later start"):
            began = time.perf_counter()
            with server(env=os.environ | {"NUMBA_CACHE_DIR": cache}, stdout=subprocess.DEVNULL) as process:
                listening = time.perf_counter()
                yield f"{name}: listening", 1000 * (listening - began)
                visitor = Visitor(browser, process.url)
                visitor.page.locator(".pane-shift canvas").first.wait_for()
                yield f"{name}: result drawn", 1000 * (time.perf_counter() - began)
                visitor.leave()


def explore_actions(visitor):
    places = np.transpose([visitor.drawn("pane-network", "nodes", axis) for axis in "xy"])
    yield (
        "select a node",
        np.median([timed(visitor, lambda place=place: visitor.tap("pane-network", *place)) for place in places[:5]]),
    )
    others = [
        name for name in visitor.menu("Node").locator("option").all_text_contents() if name != visitor.chosen("Node")
    ]
    edges = [timed(visitor, lambda name=name: visitor.choose("Edge to", name)) for name in others[:3]]
    yield "select an edge", np.median(edges)
    yield (
        "burn-in",
        np.median([timed(visitor, lambda value=value: visitor.type("Burn-in", value)) for value in (300, 350, 400)]),
    )
    visitor.unfold()
    for label, options in {
        "Centrality method": ["Shift", "Simple", "Span"],
        "Centrality measure": ["Closeness", "Strength"],
        "Interval level": ["90%"],
        "Prior": ["Lasso", "Horseshoe", "Adaptive"],
    }.items():
        yield (
            label.lower(),
            np.median([timed(visitor, lambda o=option, name=label: visitor.choose(name, o)) for option in options]),
        )


def explore(browser, url):
    yield from explore_actions(visitor := arrive(browser, url))
    yield "Paper preset", timed(visitor, lambda: visitor.click("Paper"))
    visitor.leave()


def diary(browser, url):
    visitor = arrive(browser, f"{url}?data=emotion_diary")
    names = ("Contemporaneous", "Between-person", "Temporal")
    yield "another network", np.median([timed(visitor, lambda name=name: visitor.click(name)) for name in names])
    yield "prior", timed(visitor, lambda: visitor.choose("Prior", "Lasso"))
    visitor.leave()


def pages(browser, url):
    visitor = arrive(browser, url)
    for page, buttons in {
        "Data": [],
        "Compare": ["Edges", "Groups", "Compare groups", "Priors", "Try all priors"],
        "Check": ["Simulate"],
        "Export": [],
    }.items():
        yield f"open {page}", timed(visitor, lambda page=page: visitor.open(page))
        for button in buttons:
            yield button, timed(visitor, lambda button=button: visitor.click(button))
    with tempfile.TemporaryDirectory() as folder:
        for what in ("the report (Word)", "the report (HTML)", "all tables (Excel)", "the fit", "the figure"):
            began = time.perf_counter()
            visitor.download(f"Download {what}", Path(folder))
            yield f"download {what}", 1000 * (time.perf_counter() - began)
    for page in ("Explore", "Compare", "Data"):
        yield f"back to {page}", timed(visitor, lambda page=page: visitor.open(page))
    visitor.leave()


def lessons(browser, url):
    sliders = {"a": "Direct edge", "b": "Edge A – C", "c": "Strength of each", "e": "Burn-in, in", "f": "Its spread"}
    sliders["i"] = "Relation between"
    menus = {
        "d": ("Participants", ["300", "1000", "3000"]),
        "g": ("Participants in each study", ["150", "900", "5000"]),
        "h": ("Participants in the study", ["75", "300", "900"]),
    }
    for letter in "abcdefghi":
        visitor = arrive(browser, f"{url}?page=Learn&lesson={letter}")
        if letter in sliders:
            moves = [lambda v=visitor, name=sliders[letter]: v.slide(name, 1)] * 3
        else:
            moves = [
                lambda v=visitor, name=menus[letter][0], o=option: v.choose(name, o) for option in menus[letter][1]
            ]
        yield f"lesson {letter}", np.median([timed(visitor, move) for move in moves])
        visitor.leave()


def of_size(size):
    def part(browser, url):
        visitor = arrive(browser, url)
        with tempfile.TemporaryDirectory() as folder:
            survey(*map(int, size.split(",")), seed=7).to_csv(path := Path(folder) / "survey.csv", index=False)
            began = time.perf_counter()
            visitor.upload(path)
            visitor.sees("verdict", "survey.csv")
        visitor.page.get_by_role("button", name="the network").click()
        visitor.sees("headline", "survey.csv")
        yield "upload to network", 1000 * (time.perf_counter() - began)
        visitor.page.wait_for_timeout(2000)
        yield from explore_actions(visitor)
        visitor.leave()

    return part


def main(parts=("start", "explore", "diary", "pages", "lessons", "8,100", "60,3000", "25,100000", "150,3000")):
    with sync_playwright() as playwright, server(stdout=subprocess.DEVNULL) as process:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        arrive(browser, process.url).leave()
        for name in parts:
            with peak_memory(process) as peak:
                rows = [
                    {"action": action, "ms": ms}
                    for action, ms in (of_size(name) if "," in name else globals()[name])(browser, process.url)
                ]
            show(f"{name}; the server's peak is {peak[0]:.0f} MB", rows)


if __name__ == "__main__":
    main(*[sys.argv[1:]] * bool(sys.argv[1:]))
