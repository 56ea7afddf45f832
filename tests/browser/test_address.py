"""Links, Back, reloads, a lost connection, narrow screens and another browser."""

import asyncio
import json
import shutil
import socket
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from urllib.parse import urlparse

import psutil
import pytest
from playwright.sync_api import Error, expect
from tornado.websocket import websocket_connect

from bueg_app.address import query_of
from bueg_app.lessons import LESSONS
from bueg_app.settings import Choice, Switch, settings_of
from bueg_app.source import example
from bueg_app.state import PAGES, SAMPLING, SECTIONS, SETTINGS, SUMMARY, State
from tests.browser.driving import CHROMIUM, FIGURE, Visitor, free_port, listening, wait_until
from tests.paths import DOUBTFUL, INPUTS
from tests.test_state import other_value

NEVER_READY = """const send = WebSocket.prototype.send;
WebSocket.prototype.send = function (part) {
    send.call(this, String(part).includes("document_ready") ? '{"events": []}' : part);
};"""


def assert_shows(visitor, state, names, sliders=False):
    for name in names:
        kind, value = SETTINGS[name], state[name]
        if isinstance(kind, Switch):
            expect(visitor.page.get_by_role("switch", name=kind.label)).to_be_checked(checked=value)
        elif isinstance(kind, Choice):
            label = next(label for label, option in kind.options.items() if option == value)
            expect(visitor.menu(kind.label).locator(":checked")).to_have_text(label)
        else:
            box = visitor.page.get_by_role("slider" if sliders else "textbox", name=kind.label).first
            expect(box).to_have_value(kind.write(value))


def test_a_link_sets_every_setting(visit):
    values = {"shape": 2.0, "rate": 0.5, "fixed": 9.0, "burn_in": 120, "draws": 2000, "seed": 5, "robust": False}
    values |= {"ordinal": True, "missing": "drop", "measure": "bridge_strength", "method": "shift", "level": 0.8}
    values |= {"certainty": 0.7, "communities": "detect", "color": "community", "rings": True, "undecided": True}
    values |= {"focus": True, "order": "width", "view": "all", "shrinkage": True}
    state = State(example("ocd_depression"), selection=(4, 18), **values)
    visitor = visit(query_of(state))
    visitor.sees("selected", "sad (Feeling sad) and obdistress")
    visitor.sees("notices", "McNally")
    visitor.unfold()
    assert set(values) >= {*SAMPLING, *SUMMARY} - {"prior"}
    assert_shows(visitor, state, values)
    assert visitor.address.endswith(query_of(state))


def test_a_link_sets_every_option_of_every_lesson(visit):
    visitor = visit("?page=Learn")
    for letter, lesson in LESSONS.items():
        values = {name: other_value(kind, State()[name]) for name, kind in settings_of(lesson).items()}
        state = State(page="Learn", lesson=letter).changed(**values)
        visitor.page.goto(visitor.address.partition("?")[0] + query_of(state))
        visitor.sees("readout", state.current_lesson.outcome(lambda done, planned: None).readout)
        assert_shows(visitor, state, values, sliders=True)


def test_back_and_forward_change_the_page_with_the_address(visit):
    visitor = visit()
    visitor.open("Explore")
    visitor.choose("Prior", "Lasso")
    visitor.sees("headline", "lasso")
    visitor.open("Compare")
    visitor.click("Edges")
    visitor.choose("First edge, to", "C4")
    visitor.sees("edge-verdict", "than N1 – C4")
    visitor.page.go_back()
    visitor.sees("edge-verdict", "N1 – N2")
    visitor.page.go_back()
    visitor.sees("node-verdict", "C4")
    visitor.page.evaluate("history.go(-2)")
    visitor.sees("headline", "adaptive")
    assert visitor.chosen("Prior") == "Adaptive"
    visitor.page.go_forward()
    visitor.sees("headline", "lasso")


def test_a_hidden_page_is_not_laid_out_but_fits_when_it_comes_back(visit):
    visitor = visit()
    page, view = visitor.page, f"Bokeh.index.find_one({FIGURE})"
    page.locator(".pane-shift canvas").first.wait_for()
    page.wait_for_timeout(1000)
    count = f"(pane) => {{ window.layouts = 0; {view}.update_layout = () => layouts++; }}"
    page.evaluate(count, "pane-network")
    visitor.open("Compare")
    visitor.sees("node-verdict", "C4")
    visitor.open("Data")
    visitor.sees("verdict", "25 nodes")
    expect(page.locator(".pane-network")).to_be_hidden()
    assert page.evaluate("layouts") == 0

    page.set_viewport_size({"width": 1900, "height": 900})
    visitor.open("Explore")
    wait_until(lambda: page.evaluate(f"(pane) => {view}.canvas_view.bbox.width", "pane-network") > 650)


def test_a_page_opens_at_its_top(visit):
    visitor = visit(size=(1366, 500))
    visitor.sees("headline", "could be first too")
    visitor.open("Help")
    expect(visitor.page.locator(".headline")).to_be_hidden()
    wait_until(lambda: visitor.page.evaluate("(scrollTo(0, 400), scrollY)") == 400)
    visitor.open("Explore")
    expect(visitor.page.locator(".headline")).to_be_in_viewport(timeout=20_000)


def test_a_click_before_the_page_is_ready_counts(browser, app):
    visitor = Visitor(browser, "about:blank")
    visitor.page.add_init_script(NEVER_READY)
    visitor.page.goto(app.url)
    visitor.open("Compare")
    visitor.sees("node-verdict", "C4")
    visitor.leave()


def test_a_link_to_groups_keeps_its_ticks_and_a_waiting_file_is_told(visit):
    query = "?seed=5&page=Compare&section=Groups&by=26&without=0&comparing=True"
    visitor = visit(query)
    visitor.sees("group-summary", "of 1,800; centralities")
    expect(visitor.page.get_by_role("checkbox", checked=True)).to_have_count(4)
    assert visitor.address.endswith(query)
    visitor.upload(INPUTS / "missing_code.csv")
    visitor.sees("verdict", "1 question")
    visitor.open("Compare")
    visitor.sees("waiting", "missing_code.csv is waiting on the Data page. These results are those of bfi.")


def test_data_and_choices_outlive_a_reload_and_the_logo(visit):
    visitor = visit()
    visitor.upload(DOUBTFUL / "absurd_age.csv")
    visitor.type("Description of calm", "At ease")
    wait_until(
        lambda: (
            "draft=" in (before := visitor.address)
            and not visitor.page.wait_for_timeout(700)
            and before == visitor.address
        )
    )
    visitor.page.reload()
    visitor.click("Treat as missing")
    visitor.click("Show the network")
    visitor.choose("Node", "calm")
    visitor.sees("selected", "calm (At ease)")
    numbers = visitor.text("selected")
    visitor.open("Help")
    wait_until(lambda: "Help" in visitor.address)
    visitor.page.reload()
    visitor.page.get_by_role("link", name="BUEG").click()
    visitor.sees("headline", "absurd_age.csv: 7 nodes")
    visitor.sees("selected", numbers)


class Cable:
    """Forwards connections to the app until it is cut."""

    def __init__(self, port):
        self.port, self.is_cut, self.ends = port, False, []
        self.listener = socket.create_server(("127.0.0.1", 0))
        threading.Thread(target=self.accept, daemon=True).start()

    def accept(self):
        with suppress(OSError):
            while near := self.listener.accept()[0]:
                if self.is_cut:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", self.port))
                self.ends += [near, far]
                for pair in ((near, far), (far, near)):
                    threading.Thread(target=self.carry, args=pair, daemon=True).start()

    @staticmethod
    def carry(source, sink):
        with suppress(OSError):
            while data := source.recv(65536):
                sink.sendall(data)

    def cut(self):
        self.is_cut = True
        for end in self.ends:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)


def test_a_lost_connection_is_told_and_the_page_comes_back_with_its_data(browser, app):
    port = urlparse(app.url).port
    cable = Cable(port)
    rule = f"--host-resolver-rules=MAP localhost:{port} 127.0.0.1:{cable.listener.getsockname()[1]}"
    with closing(browser.browser_type.launch(executable_path=CHROMIUM, args=[rule])) as through_cable, cable.listener:
        visitor = Visitor(through_cable, app.url)
        visitor.upload(INPUTS / "clean.csv")
        visitor.click("Show the network")
        visitor.choose("Prior", "Lasso")
        visitor.sees("headline", "clean.csv: 6 nodes, 80 participants, lasso")
        cable.cut()
        expect(visitor.page.get_by_text("The connection to BUEG is lost")).to_be_visible()
        with pytest.raises(Error, match="intercepts pointer events"):
            visitor.page.get_by_role("button", name="Paper", include_hidden=True).click(timeout=1000)
        visitor.page.wait_for_timeout(8000)  # longer than the server keeps a page without a connection
        cable.is_cut = False
        expect(visitor.page.get_by_text("The connection to BUEG is lost")).to_be_hidden()
        visitor.choose("Node", "worry")
        visitor.sees("pane-density", "Edges of worry")
        visitor.sees("headline", "clean.csv: 6 nodes, 80 participants, lasso")


@pytest.mark.parametrize("width", [390, 768, 1366])
def test_every_page_can_be_reached_and_fits(visit, width):
    visitor = visit(size=(width, 844))
    page = visitor.page
    visitor.sees("headline", "could be first too")
    first_line = page.locator(".headline .line").first
    expect(first_line).to_be_in_viewport(ratio=1)
    assert first_line.evaluate("(line) => line.scrollWidth <= line.clientWidth")
    expect(visitor.menu("Prior")).to_be_visible(visible=width > 1000)
    for name in PAGES:
        expect(page.get_by_role("tab", name=name).first).to_be_in_viewport(ratio=1)
        visitor.open(name)
        expect(page.get_by_role("tab", name=name).first).to_have_attribute("aria-selected", "true")
        for section in SECTIONS if name == "Compare" else [None]:
            if section:
                visitor.click(section)
            page.wait_for_timeout(500)
            assert page.locator("html").evaluate("(whole) => whole.scrollWidth - whole.clientWidth") == 0


FIND = """(function find(root, selector) {
    const inner = [...root.querySelectorAll("*")].map((host) => host.shadowRoot && find(host.shadowRoot, selector));
    return root.querySelector(selector) ?? inner.find(Boolean);
})"""


async def _in_firefox(port, url):
    """Through WebDriver BiDi, since Playwright drives only its own build of Firefox."""
    link = await websocket_connect(f"ws://127.0.0.1:{port}/session")

    async def call(method, **params):
        await link.write_message(json.dumps({"id": 1, "method": method, "params": params}))
        while "id" not in (answer := json.loads(await link.read_message())):
            pass
        return answer["result"]

    async def value_of(expression):
        while True:
            answer = await call(
                "script.evaluate", expression=expression, target={"context": context}, awaitPromise=False
            )
            if value := answer.get("result", {}).get("value"):
                return value
            await asyncio.sleep(0.2)

    await call("session.new", capabilities={})
    context = (await call("browsingContext.getTree"))["contexts"][0]["context"]
    await call("browsingContext.navigate", context=context, url=url, wait="complete")
    headline = await value_of(f"{FIND}(document, 'b.line').textContent")
    await value_of("[...Bokeh.index.all_views()].some((view) => view.model.name === 'pane-network')")
    await value_of(f"{FIND}(document, 'nav').children[2].click() ?? 1")
    return (
        headline,
        await value_of(f"{FIND}(document, 'b[role=status]').textContent"),
        await value_of("location.search"),
    )


def test_the_app_works_in_firefox(app, tmp_path):
    if not (firefox := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("This test needs Firefox on PATH.")
    port = free_port()
    command = [firefox, "--headless", "--profile", tmp_path, "--remote-debugging-port", str(port)]
    with (
        psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as process,
        ThreadPoolExecutor() as pool,
    ):
        try:
            wait_until(lambda: listening(port))
            headline, verdict, query = pool.submit(
                asyncio.run, asyncio.wait_for(_in_firefox(port, app.url), 90)
            ).result()
        finally:
            for member in [*process.children(recursive=True), process]:
                member.kill()
    assert headline.startswith("C4 is the likeliest")
    assert ("cannot tell whether C4" in verdict, query) == (True, "?page=Compare")
