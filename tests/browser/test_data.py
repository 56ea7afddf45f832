import docx
import pandas as pd
from PIL import Image
from playwright.sync_api import expect

import bueg_core as bueg
from bueg_core.data.examples import BUNDLED
from bueg_core.plots.node_names import short_names
from tests.browser.driving import wait_until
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
    assert visitor.drawn("pane-network", "names", "text") == short_names(names)
    for name in names:
        if name not in short_names(names):
            visitor.sees("item-key", name)
    for node in (0, 4):
        visitor.page.mouse.move(
            *visitor.spot("pane-network", *(visitor.drawn("pane-network", "nodes", axis)[node] for axis in "xy")),
            steps=3,
        )
        expect(visitor.page.get_by_text(f"{names[node]}: strength")).to_be_visible()
    for page in ("Compare", "Check", "Export"):
        visitor.open(page)
    report = visit(url=visitor.download("Download the report (HTML)", tmp_path).as_uri()).page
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
    visitor.sees("group-summary", "The networks of gender 1 and gender 2")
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
    assert "Networks by gender" in visitor.download("Download the report (HTML)", tmp_path).read_text(encoding="utf-8")
    assert visitor.download("Download the figure", tmp_path).read_bytes().startswith(b"%PDF")
    on_screen = pd.read_csv(visitor.download("Download the table (CSV)", tmp_path))
    saved = visitor.download("Download the fit", tmp_path)
    monkeypatch.chdir(BUNDLED)
    exec(visitor.page.locator(".script pre").inner_text(), names := {})
    for table in (names["centrality"], bueg.load(saved).centrality()):
        pd.testing.assert_frame_equal(table, on_screen[: len(table)], rtol=1e-12)
    assert f"edges, {names['groups'].edges()['differs'].sum()} of" in flagged

    later = visit("?prior=Flat&level=0.8")
    later.upload(saved)
    later.sees("verdict", "fit.bueg: 25 nodes")
    assert shows(later, names["fit"])


def test_a_study_goes_to_word_and_a_figure_is_shown_as_it_will_be(visit, tmp_path):
    visitor = visit("?page=Data")
    visitor.upload(BUNDLED / "ocd_depression.csv")
    visitor.sees("verdict", "26 nodes")
    for community in ("Depression = onset:agitation", "OCD = obtime:compcont"):
        visitor.type("Name a community", community)
        expect(visitor.page.get_by_role("textbox", name="Name a community")).to_have_value("")
    visitor.open("Export")
    visitor.sees("methods", "Communities were specified")
    visitor.choose("Figure", "Case dropping")
    visitor.sees("figure-preview", "Choose a classical supplement first")
    visitor.choose("Classical supplement", "From Spearman correlations")
    visitor.sees("methods", "1,000 bootstrap samples")
    expect(visitor.page.get_by_alt_text("Case dropping")).to_be_visible()
    visitor.choose("Figure", "Network")
    visitor.type("Width in cm", "12,7")
    visitor.choose("Format", "TIFF")
    preview = visitor.page.get_by_alt_text("Network")
    wait_until(lambda: preview.evaluate("(image) => image.naturalWidth") == 5 * 144)
    assert Image.open(visitor.download("Download the figure", tmp_path)).width == 5 * 300

    visitor.page.context.grant_permissions(["clipboard-read"])
    visitor.click("Copy the methods")
    copied = visitor.page.evaluate("navigator.clipboard.readText()")
    text = [
        paragraph.text
        for paragraph in docx.Document(visitor.download("Download the report (Word)", tmp_path)).paragraphs
    ]
    assert len(copied) > 2000
    assert set(copied.split("\n\n")) <= set(text)
    visitor.choose("Classical supplement", "None")
    visitor.choose("Prior", "Lasso")  # and a click before the page has faded
    assert "graphical lasso prior" in visitor.download("Download the report (HTML)", tmp_path).read_text(
        encoding="utf-8"
    )
    assert any("OCD (obtime," in paragraph and "led by sad – obdistress" in paragraph for paragraph in text)


def test_a_page_whose_values_come_while_it_is_drawn_shows_them(visit):
    visitor = visit("?page=Data")
    visitor.upload(BUNDLED / "ptsd_sample_1.csv")
    visitor.sees("verdict", "cannot be analysed yet")
    visitor.choose("Kind of correlation", "Polychoric")
    visitor.page.get_by_role("textbox", name="Participants").last.fill("526")
    visitor.page.keyboard.press("Enter")
    visitor.sees("verdict", "526 participants")
    visitor.open("Help")
    wait_until(lambda: "page=Help" in visitor.address)
    visitor.page.reload()
    visitor.open("Data")
    visitor.sees("verdict", "526 participants")
    wait_until(lambda: visitor.chosen("Kind of correlation") == "Polychoric")
