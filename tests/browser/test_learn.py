"""Each lesson's controls are found by their labels and moved by keyboard, and a number is checked against theory."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect
from scipy import stats

from tests.browser.driving import wait_until


def numbers(visitor):
    return [float(number) for number in re.findall(r"-?\d+\.?\d*", visitor.text("readout").replace(",", ""))]


def after(visitor, act):
    before = visitor.text("readout")
    act()
    wait_until(lambda: visitor.text("readout") != before)
    visitor.page.wait_for_timeout(700)
    return numbers(visitor)


@pytest.fixture
def lesson(visit):
    def arrive(letter):
        visitor = visit(f"?page=Learn&lesson={letter}", size=(820, 1100))
        wait_until(lambda: numbers(visitor))
        return visitor

    return arrive


def test_conditioning(lesson):
    visitor = lesson("a")
    visitor.slide("Edges to insomnia", -2)
    visitor.sees("readout", f"is {0.4**2 / (1 - 0.4**2):.2f} in theory")
    assert after(visitor, lambda: visitor.flip("Hold insomnia constant")) == pytest.approx([0, 0], abs=0.07)
    assert after(visitor, lambda: visitor.slide("Direct edge", 4)) == pytest.approx([0.2, 0.2], abs=0.07)
    visitor.page.get_by_text("Show the answer").press("Enter")
    expect(visitor.page.get_by_text("Markov random field")).to_be_visible()


def test_matrices(lesson):
    visitor = lesson("b")
    visitor.slide("Edge A – C", 2)
    visitor.sees("readout", f"χ² = {-500 * np.log(1 - 0.2**2):.1f} with DF = 1")
    visitor.flip("Fit with A – C fixed at 0")
    visitor.sees("readout", "DF = 0")
    for edge, steps in (("A – B", 2), ("B – C", 2), ("A – C", 4)):
        visitor.slide(f"Edge {edge}", steps)
    visitor.sees("readout", "impossible: I − Ω has the eigenvalue -0.20")


def test_causes(lesson):
    visitor = lesson("c")
    visitor.slide("Strength of each arrow", 2)
    visitor.sees("readout", "correlate 0.36, and their edge is 0.00")
    visitor.menu("Causal model").press("End")
    visitor.sees("readout", f"correlate 0.00, and their edge is {-0.36 / (1 - 0.36):.2f}")


def test_shrinkage(lesson):
    visitor = lesson("d")
    pull = [0.4 - after(visitor, lambda n=n: visitor.choose("Participants", n))[1] for n in ("1000", "10000")]
    assert pull[0] / pull[1] == pytest.approx(10, rel=0.55)
    harder = 0.4 - after(visitor, lambda: visitor.choose("λ", "Fixed at 30"))[1]
    assert harder == pytest.approx(3 * pull[0] / 10, abs=0.0015)  # the smaller pull has one digit, too few to multiply
    assert after(visitor, lambda: visitor.choose("Prior", "Flat")) == pytest.approx([0.4, 0.4, 0.12, 0.12], abs=0.0015)


def test_chains(lesson):
    visitor = lesson("e")
    start = numbers(visitor)[0]
    assert 1.01 < after(visitor, lambda: visitor.slide("Burn-in, in %", 5))[0] < start
    visitor.slide("Burn-in, in %", -4)
    visitor.page.get_by_role("slider", name="Sweeps", exact=True).press("End")
    visitor.sees("readout", "have converged")
    assert numbers(visitor)[2] == pytest.approx(0.9 / (1 + 4 * 0.9), abs=0.002)


def test_folding(lesson):
    visitor = lesson("f")
    visitor.slide("The edge's mean", 2)
    added, truth, folded = after(visitor, lambda: visitor.slide("Its spread", 3))
    mean = stats.foldnorm(0.03 / 0.08, scale=0.08).mean()
    assert (added, truth, folded) == pytest.approx((mean - 0.03, 0.72, 24 * mean), rel=0.02)


def test_holding(lesson):
    visitor = lesson("g")
    assert numbers(visitor)[3] >= 92
    assert after(visitor, lambda: visitor.choose("Method", "Shift (the paper's advice)"))[3] < 50
    assert after(visitor, lambda: visitor.choose("Participants in each study", "900"))[3] == pytest.approx(
        66, abs=5
    )  # as published
    visitor.choose("Node", "The strongest node")
    expect(visitor.page.get_by_text("The strength of C4")).to_be_visible()


def test_clusters(lesson):
    visitor = lesson("h")
    _, their_error, _, our_error, _ = numbers(visitor)
    assert our_error < 0.6 * their_error
    _, their_error, _, our_error, _ = after(visitor, lambda: visitor.flip("Edges form clusters"))
    assert our_error == pytest.approx(their_error, rel=0.35)
