"""Starting the app and using it as a visitor would. The benchmarks use this too."""

import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.parse import urlparse

import numpy as np
import psutil
from playwright.sync_api import expect

BROWSERS = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")  # the lightest first
CHROMIUM = next(filter(None, map(shutil.which, BROWSERS)), None)
PATIENCE = 90_000
BUEG = [sys.executable, "-c", "from bueg_app.cli import main; main()"]
# A figure that has been replaced stays among the models for a while, and a new one is there before it is on screen.
FIGURE = (
    "[...Bokeh.documents[0].all_models].find((one) => one.name === pane && one.renderers && Bokeh.index.find_one(one))"
)

expect.set_options(timeout=PATIENCE)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def wait_until(condition, poll=0.15):
    """Asking the browser more often would take the cores from the server."""
    deadline = time.monotonic() + PATIENCE / 1000
    while not (result := condition()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(poll)
    return result


def listening(port):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0


@contextmanager
def server(*command, **options):
    """Runs a command that takes --port, by default `bueg serve`. Yields the process, with its `url`."""
    port = free_port()
    process = psutil.Popen(
        [*(command or [*BUEG, "serve", "--no-show"]), "--port", str(port)], stdin=subprocess.DEVNULL, **options
    )
    try:
        wait_until(lambda: listening(port) or process.poll() is not None, poll=0.02)
        process.url = f"http://localhost:{port}/"
        yield process
    finally:
        for member in [*process.children(recursive=True), process] if process.poll() is None else []:
            member.kill()
        process.wait()


class Visitor:
    """`faults` collects console errors and requests to other hosts."""

    def __init__(self, browser, url, size=(1366, 768)):
        self.page = browser.new_context(viewport=dict(zip(("width", "height"), size, strict=True))).new_page()
        self.page.set_default_timeout(PATIENCE)
        self.faults = []
        self.page.on("console", lambda message: message.type == "error" and self.faults.append(message.text))
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        own = (None, urlparse(url).hostname)
        self.page.on(
            "request", lambda request: urlparse(request.url).hostname in own or self.faults.append(request.url)
        )
        self.page.goto(url)

    @property
    def address(self):
        """Unlike `page.url`, it is up to date between other calls."""
        return self.page.evaluate("location.href")

    def leave(self):
        self.page.context.close()

    def sees(self, css_class, text):
        expect(self.page.locator(f".{css_class}").filter(visible=True).first).to_contain_text(text)

    def text(self, css_class):
        return self.page.locator(f".{css_class} div").filter(visible=True).first.inner_text()

    def open(self, tab):
        self.page.get_by_role("tab", name=tab).first.click()

    def click(self, label):
        self.page.get_by_role("button", name=label, exact=True).click()

    def unfold(self):
        self.page.get_by_role("button", name="More settings").click()

    def ink(self, pane, x, y, radius):
        """The colours on the canvas in a square around a point of a plot."""
        script = f"""([pane, x, y, radius]) => {{
            const view = Bokeh.index.find_one({FIGURE});
            const [left, top] = [view.frame.x_scale.compute(x) - radius, view.frame.y_scale.compute(y) - radius];
            return [...view.canvas_view.primary.ctx.getImageData(left, top, 2 * radius, 2 * radius).data];
        }}"""
        return np.reshape(self.page.evaluate(script, [pane, x, y, radius]), (-1, 4))[:, :3]

    def tick_labels(self, pane):
        """As they are painted on the horizontal axis."""
        script = f"""(pane) => {{
            const axis = Bokeh.index.find_one({FIGURE}.below[0]);
            return axis.compute_labels(axis.tick_coords.major[0]).items.map((item) => item.text);
        }}"""
        return self.page.evaluate(script, pane)

    def choose(self, label, option):
        self.menu(label).select_option(label=option)

    def menu(self, label):
        return self.page.get_by_role("combobox", name=label, exact=True).last

    def chosen(self, label):
        return self.menu(label).evaluate("(list) => list.selectedOptions[0].text")

    def type(self, label, value):
        box = self.page.get_by_role("textbox", name=label, exact=True)
        box.fill(str(value))
        box.press("Enter")

    def flip(self, label):
        self.page.get_by_role("switch", name=label).press("Space")

    def slide(self, label, steps):
        for _ in range(abs(steps)):
            self.page.get_by_role("slider", name=label).press("ArrowRight" if steps > 0 else "ArrowLeft")
            self.page.wait_for_timeout(120)

    def upload(self, path):
        self.open("Data")
        self.page.locator("input[accept*=bueg]").set_input_files(path)

    def download(self, label, folder):
        with self.page.expect_download() as caught:
            self.click(label)
        caught.value.save_as(path := folder / caught.value.suggested_filename)
        return path

    def drawn(self, pane, layer, column):
        """What the browser holds for one column of a plot's layer."""
        script = (
            f"([pane, layer, column]) => [...({FIGURE}?.renderers.find((r) => r.name === "
            "layer)?.data_source.data[column] ?? [])]"
        )
        return self.page.evaluate(script, [pane, layer, column])

    def spot(self, pane, x, y):
        """The place on screen of a point in a plot."""
        script = f"""([pane, x, y]) => {{
            const view = Bokeh.index.find_one({FIGURE}), box = view.canvas_view.events_el.getBoundingClientRect();
            return [box.left + view.frame.x_scale.compute(x), box.top + view.frame.y_scale.compute(y)];
        }}"""
        return self.page.evaluate(script, [pane, x, y])

    def tap(self, pane, x, y):
        self.page.mouse.click(*self.spot(pane, x, y))
