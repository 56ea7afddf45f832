import subprocess

import psutil
from playwright.sync_api import expect

from tests.browser.driving import BUEG, server, wait_until
from tests.paths import INPUTS


def addresses(process):
    return {connection.laddr.ip for connection in process.net_connections() if connection.status == psutil.CONN_LISTEN}


def test_only_a_workshop_listens_beyond_this_computer(app):
    assert addresses(app) == {"127.0.0.1"}
    with server(*BUEG, "serve", "--no-show", "--workshop", stdout=subprocess.PIPE, text=True) as workshop:
        assert addresses(workshop) == {"0.0.0.0"}
        assert "Share:" in workshop.stdout.readline() + workshop.stdout.readline()


def test_visitors_share_nothing_and_a_link_carries_settings_only(visit):
    first, second = visit(), visit()
    first.choose("Prior", "Lasso")
    first.upload(INPUTS / "clean.csv")
    first.click("Show the network")
    first.choose("Node", "worry")
    first.sees("pane-density", "Edges of worry")
    query = first.page.url[first.page.url.index("?") :]
    assert "worry" not in query
    assert "clean" not in query
    second.sees("headline", "bfi: 25 nodes, 2,800 participants, adaptive prior")
    second.open("Data")
    second.sees("verdict", "bfi: 25 nodes")
    expect(second.page.get_by_text("worry")).to_have_count(0)
    visit(query).sees("headline", "bfi: 25 nodes, 2,800 participants, lasso")
    visit("?prior=Nonsense&seed=-4&level=3").sees("headline", "adaptive prior")


def test_a_long_job_shows_its_time_can_be_cancelled_and_stops_when_its_visitor_leaves(visit, app):
    visitor = visit("?draws=100000")
    visitor.sees("headline", "25 nodes")
    visitor.flip("Treat answers as ordinal")
    visitor.sees("doing", "s left")
    expect(visitor.page.get_by_role("button", name="Cancel")).to_be_in_viewport()
    wait_until(lambda: visitor.page.locator(".doing").evaluate("(e) => e.checkVisibility({ opacityProperty: true })"))
    visitor.click("Cancel")
    expect(visitor.page.get_by_role("switch", name="Treat answers as ordinal")).not_to_be_checked()
    visitor.leave()

    visitor = visit("?draws=100000&ordinal=True&burn_in=20000&prior=Lasso")  # a minute and a half of work
    visitor.sees("doing", "left")
    before = sum(app.cpu_times()[:2])
    visitor.leave()
    wait_until(lambda: app.cpu_percent(1) < 15)
    assert sum(app.cpu_times()[:2]) - before < 30
