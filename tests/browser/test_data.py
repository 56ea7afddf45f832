import pandas as pd
from playwright.sync_api import expect

import bueg_core as bueg
from bueg_core.data.examples import BUNDLED
from tests.browser.test_explore import shows
from tests.paths import INPUTS


def test_markup_in_names_shows_literally_everywhere(visit, tmp_path):
    names = list(pd.read_csv(INPUTS / "markup_names.csv"))
    visitor = visit()
    visitor.upload(INPUTS / "markup_names.csv")
    for name in names:
        visitor.sees("preview", name)
        visitor.sees("codebook", name)
    visitor.click("Show the network")
    for name in names:
        visitor.choose("Node", name)
        visitor.sees("pane-density", f"Edges of {name}")
        visitor.sees("grid", name)
    assert visitor.drawn("pane-network", "names", "text") == names
    for node in (0, 4):
        visitor.page.mouse.move(
            *visitor.spot("pane-network", *(visitor.drawn("pane-network", "nodes", axis)[node] for axis in "xy")),
            steps=3,
        )
        expect(visitor.page.get_by_text(f"{names[node]}: strength")).to_be_visible()
    for page in ("Compare", "Check", "Export"):
        visitor.open(page)
    report = visit(url=visitor.download("Download the report", tmp_path).as_uri()).page
    expect(report.locator("figure canvas").first).to_be_visible()
    assert set(names) <= set(report.locator("td").all_text_contents())
    for page in (visitor.page, report):
        assert "worry" not in page.locator("b").all_text_contents()


def test_a_new_user_goes_from_file_to_manuscript(visit, tmp_path, monkeypatch):
    visitor = visit("?page=Data")
    visitor.upload(BUNDLED / "bfi.csv")
    visitor.sees("verdict", "28 nodes")
    visitor.type("Choose columns", "A1:O5")
    visitor.sees("verdict", "bfi.csv: 25 nodes")
    visitor.click("Show the network")
    visitor.sees("headline", "bfi.csv: 25 nodes")
    visitor.open("Compare")
    visitor.sees("most-central", "C4 is the likeliest")
    visitor.click("Priors")
    visitor.click("Try all priors")
    visitor.sees("prior-summary", "Under 11 priors")
    visitor.click("Groups")
    visitor.choose("Group by", "gender")
    visitor.click("Compare groups")
    visitor.sees("group-summary", "of 300 flagged, where chance alone may flag 15")
    flagged = visitor.text("group-summary")
    visitor.open("Check")
    visitor.type("Participants", 400)
    visitor.choose("Simulated studies", "20")
    visitor.click("Simulate")
    visitor.sees("coverage", "400")
    expect(visitor.page.get_by_text("EBICglasso: 1")).to_be_visible()

    visitor.open("Export")
    visitor.sees("script", "compare_groups")
    visitor.choose("Format", "PDF")
    assert "Groups by gender" in visitor.download("Download the report", tmp_path).read_text(encoding="utf-8")
    assert visitor.download("Download the figure", tmp_path).read_bytes().startswith(b"%PDF")
    on_screen = pd.read_csv(visitor.download("Download the table (CSV)", tmp_path))
    saved = visitor.download("Download the fit", tmp_path)
    monkeypatch.chdir(BUNDLED)
    exec(visitor.page.locator(".script pre").inner_text(), names := {})
    for table in (names["centrality"], bueg.load(saved).centrality()):
        pd.testing.assert_frame_equal(table, on_screen, rtol=1e-12)
    assert f"Edges: {names['groups'].edges()['differs'].sum()} of" in flagged

    later = visit("?prior=Flat&level=0.8")
    later.upload(saved)
    later.sees("verdict", "fit.bueg: 25 nodes")
    assert shows(later, names["fit"])
