"""One movement of the hand that does two things, such as a click that also leaves a box."""

import pytest
from playwright.sync_api import expect

from tests.browser.driving import wait_until


def box(visitor, label):
    return visitor.page.get_by_role("textbox", name=label, exact=True)


def press(visitor, label, milliseconds):
    visitor.page.get_by_role("button", name=label, exact=True).click(delay=milliseconds)


@pytest.mark.parametrize("milliseconds", [0, 150])
def test_a_click_follows_the_box_that_it_leaves(visit, milliseconds):
    visitor = visit("?page=Export")
    visitor.page.context.grant_permissions(["clipboard-read"])
    visitor.sees("methods", "burn-in of 250")
    box(visitor, "Burn-in").fill("400")
    press(visitor, "Copy the methods", milliseconds)
    visitor.sees("methods", "burn-in of 400")
    wait_until(lambda: "burn-in of 400" in visitor.page.evaluate("navigator.clipboard.readText()"))

    visitor.choose("Table", "Settings")
    box(visitor, "Burn-in").fill("1234")
    with visitor.page.expect_download() as caught:
        press(visitor, "Download the table (CSV)", milliseconds)
    assert "1234" in caught.value.path().read_text(encoding="utf-8")


def test_a_refused_number_calls_the_click_off_and_is_forgotten_once_mended(visit):
    visitor = visit("?page=Check")
    box(visitor, "Participants").fill("abc")
    press(visitor, "Simulate", 0)
    visitor.sees("problem", "'abc'")
    visitor.type("Participants", 2800)
    expect(visitor.page.get_by_role("alert")).to_have_count(0)
    assert "sizes" not in visitor.address


def test_the_same_bad_text_is_refused_again(visit):
    visitor = visit("?page=Data")
    visitor.sees("verdict", "bfi")
    visitor.type("Choose columns", "zzz")
    visitor.sees("problem", "zzz")
    visitor.open("Help")
    visitor.open("Data")
    expect(visitor.page.get_by_role("alert")).to_have_count(0)
    box(visitor, "Choose columns").press("Enter")
    visitor.sees("problem", "zzz")


def test_a_drag_is_one_step_back(visit):
    visitor = visit("?page=Learn&lesson=a")
    slider = visitor.page.get_by_role("slider").first
    visitor.page.locator(".chart canvas").first.wait_for()  # until then, the slider may still move
    slider.hover()
    start, frame, mouse = slider.input_value(), slider.bounding_box(), visitor.page.mouse
    mouse.down()
    for share in (0.3, 0.2, 0.1):
        before = visitor.address
        mouse.move(frame["x"] + share * frame["width"], frame["y"] + frame["height"] / 2)
        wait_until(lambda before=before: visitor.address != before)
    mouse.up()
    visitor.page.go_back()
    expect(slider).to_have_value(start)


def test_a_phones_settings_close_on_a_page_without_any(visit):
    visitor = visit(size=(390, 800))
    visitor.click("Settings")
    expect(box(visitor, "Burn-in")).to_be_visible()
    visitor.page.get_by_role("tab", name="Explore").press("ArrowRight")
    visitor.page.keyboard.press("Enter")
    visitor.sees("verdict", "bfi")
    expect(box(visitor, "Burn-in")).to_be_hidden()
