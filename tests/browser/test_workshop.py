import os
import re
import shutil
import subprocess
from contextlib import closing

import psutil
import pytest
from playwright.sync_api import expect

from tests.browser.driving import BUEG, CHROMIUM, Visitor, server, wait_until
from tests.paths import INPUTS

TEACHER = "198.51.100.1"  # of a range that is kept for examples


def addresses(process):
    return {connection.laddr.ip for connection in process.net_connections() if connection.status == psutil.CONN_LISTEN}


def test_only_a_workshop_listens_beyond_this_computer(app):
    assert addresses(app) == {"127.0.0.1"}
    with server(*BUEG, "serve", "--no-show", "--workshop", stdout=subprocess.PIPE, text=True) as workshop:
        assert addresses(workshop) == {"0.0.0.0"}
        assert "Share:" in workshop.stdout.readline() + workshop.stdout.readline()


@pytest.fixture
def second_host(tmp_path):
    """A network of two hosts of the test's own. Yields a Chromium that runs on the other."""
    name = f"bueg{os.getpid()}"
    if not shutil.which("ip") or subprocess.run(["ip", "netns", "add", name]).returncode:
        pytest.skip("A network namespace needs root on Linux.")
    try:
        for command in (
            f"link add {name} type veth peer name guest netns {name}",
            f"address add {TEACHER}/30 dev {name}",
            f"link set {name} up",
            f"-n {name} address add 198.51.100.2/30 dev guest",
            f"-n {name} link set guest up",
        ):
            subprocess.run(["ip", *command.split()], check=True)
        (launcher := tmp_path / "chromium").write_text(
            f'#!/bin/sh\nexec nsenter --net=/run/netns/{name} {CHROMIUM} "$@"\n'
        )
        launcher.chmod(0o700)
        yield launcher
    finally:
        subprocess.run(["ip", "link", "delete", name])
        subprocess.run(["ip", "netns", "delete", name])


def test_the_shared_link_opens_from_a_second_host(browser, second_host, tmp_path):
    (opener := tmp_path / "opener").write_text(f'#!/bin/sh\necho "$1" > {tmp_path}/opened\n')
    opener.chmod(0o700)
    with server(
        *BUEG, "serve", "--workshop", stdout=subprocess.PIPE, text=True, env=os.environ | {"BROWSER": str(opener)}
    ) as workshop:
        printed = re.findall(r"http://\d\S+/", workshop.stdout.readline() + workshop.stdout.readline())
        assert (
            wait_until(lambda: (tmp_path / "opened").exists() and (tmp_path / "opened").read_text().strip())
            == printed[0]
        )

        def shared_by(url):
            teacher = Visitor(browser, f"{url}?data=symptoms&prior=Lasso")
            teacher.click("Share")
            expect(teacher.page.get_by_alt_text("QR code of the link")).to_be_visible()
            link = teacher.page.locator("dialog a").inner_text()
            teacher.leave()
            return link

        assert shared_by(workshop.url) == f"{printed[0]}?data=symptoms&prior=Lasso"
        link = shared_by(next(url for url in printed if TEACHER in url))
        with closing(browser.browser_type.launch(executable_path=second_host)) as phone:
            pupil = Visitor(phone, link, size=(390, 844))
            pupil.sees("headline", "symptoms: 10 nodes, 500 participants, lasso prior")
            assert pupil.faults == []


def test_no_link_or_reload_reaches_another_visitors_data(visit, app):
    first, second = visit(), visit()
    first.choose("Prior", "Lasso")
    first.upload(INPUTS / "clean.csv")
    first.click("Show the network")
    first.choose("Node", "worry")
    first.sees("pane-density", "Edges of worry")
    query = first.address.removeprefix(app.url)
    assert "worry" not in query
    assert "clean" not in query
    heard = []
    second.page.on("websocket", lambda link: link.on("framereceived", lambda frame: heard.append(str(frame))))
    second.page.reload()
    second.sees("headline", "bfi: 25 nodes, 2,800 participants, adaptive prior")
    second.page.goto(first.address)
    for _ in range(2):
        second.sees("headline", "bfi: 25 nodes, 2,800 participants, lasso")
        second.sees("problem", "made with data that are not here")
        second.open("Data")
        second.sees("verdict", "bfi: 25 nodes")
        second.page.goto(first.address)
    assert [any(word in frame for frame in heard) for word in ("bfi: 25", "worry", "clean.csv")] == [True, False, False]
    first.click("Share")
    expect(first.page.locator("dialog a")).to_have_text(f"{app.url}?prior=Lasso")


@pytest.mark.parametrize("width", [390, 768, 1366])
def test_a_long_job_shows_its_time_and_can_be_cancelled(visit, width):
    visitor = visit("?draws=100000", size=(width, 844))
    visitor.sees("headline", "25 nodes")
    if width < 1000:
        visitor.click("Settings")
    visitor.unfold()
    visitor.flip("Treat answers as ordinal")
    visitor.sees("doing", " left")
    expect(visitor.page.get_by_role("button", name="Cancel")).to_be_in_viewport()
    wait_until(lambda: visitor.page.locator(".doing").evaluate("(e) => e.checkVisibility({ opacityProperty: true })"))
    visitor.click("Cancel")
    expect(visitor.page.get_by_role("switch", name="Treat answers as ordinal")).not_to_be_checked()
    wait_until(lambda: "ordinal" not in visitor.address)
    visitor.page.go_back()
    assert "ordinal" not in visitor.address


def test_a_job_stops_when_its_visitor_leaves(visit, app):
    visitor = visit("?draws=100000&ordinal=True&burn_in=20000&prior=Lasso")  # a minute and a half of work
    visitor.sees("doing", "left")
    before = sum(app.cpu_times()[:2])
    visitor.leave()
    wait_until(lambda: app.cpu_percent(1) < 15)
    assert sum(app.cpu_times()[:2]) - before < 30
