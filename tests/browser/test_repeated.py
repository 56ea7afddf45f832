"""A diary, from its upload to its report."""

import numpy as np

from bueg_core.data.examples import BUNDLED

from .driving import wait_until


def test_a_diary_is_a_click_away_and_its_networks_share_a_layout(visit, tmp_path):
    visitor = visit()
    visitor.upload(BUNDLED / "emotion_diary.csv")
    visitor.click("Analyse as repeated measures")
    visitor.sees("verdict", "5,716 occasions of 95 persons")
    visitor.click("Show the network")
    visitor.sees("headline", "highest out-strength")
    visitor.sees("pane-density", "Arrows from Sad")
    wait_until(lambda: visitor.drawn("pane-network", "loops", "xs"))
    places = [visitor.drawn("pane-network", "nodes", axis) for axis in "xy"]
    happy = np.array(places)[:, 0]
    visitor.tap("pane-network", *(happy + 0.26 * happy / np.hypot(*happy)))
    visitor.sees("pane-density", "Posterior of Happy → Happy")
    for _ in range(2):
        visitor.click("Between-person")
    visitor.sees("pane-trace", "strength of Happy")
    visitor.page.reload()
    visitor.sees("pane-centrality", "Strength, 95%")
    wait_until(lambda: visitor.drawn("pane-network", "nodes", "x"))
    assert [visitor.drawn("pane-network", "nodes", axis) for axis in "xy"] == places
    visitor.open("Export")
    assert "Between-person network" in visitor.download("Download the report (HTML)", tmp_path).read_text()
