import re

import pytest
from playwright.sync_api import sync_playwright

from tests.browser.driving import CHROMIUM, Visitor, server


@pytest.fixture(scope="package")
def browser():
    if not CHROMIUM:
        pytest.skip("The browser tests need Chromium on PATH.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM)


@pytest.fixture(scope="package")
def app(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with (folder / "log").open("w") as log, server(cwd=folder, stdout=log, stderr=log) as process:
        yield process
    errors = set(re.findall(r"^[\w.]*Error\b", (folder / "log").read_text(encoding="utf-8"), re.MULTILINE))
    assert errors <= {"tornado.iostream.StreamClosedError", "tornado.websocket.WebSocketClosedError"}  # a visitor left


@pytest.fixture
def visit(browser, app):
    """Opens a page. No visitor may meet a console error or a request to another host."""
    visitors = []

    def arrive(query="", url=app.url, **options):
        visitors.append(Visitor(browser, url + query, **options))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.leave()
    assert [fault for visitor in visitors for fault in visitor.faults] == []
