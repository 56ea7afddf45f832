"""The Data page as the codebook's editor."""

import pandas as pd
import pytest
from playwright.sync_api import expect

import bueg_core as bueg
from bueg_core.data.examples import BUNDLED
from bueg_core.data.limits import MAX_BYTES
from tests.browser.test_explore import shows
from tests.paths import DOUBTFUL, INPUTS, WRITTEN
from tests.test_inputs import LEVELS

HEALTH = ["Poor", "Fair", "Good", "Very good", "Excellent"]


def fitted(path, **options):
    return bueg.estimate(path, seed=1, **options)


def cell(visitor, label):
    return visitor.page.get_by_role("textbox", name=label, exact=True)


def order(visitor, labels):
    for label in [*labels, "Use this order"]:
        visitor.click(label)


@pytest.mark.parametrize("folder", [INPUTS, DOUBTFUL], ids=["inputs", "doubtful"])
def test_every_file_gets_the_librarys_verdict_and_its_first_choice(visit, folder):
    visitor = visit()
    for path in sorted(folder.glob("*.*")):
        visitor.upload(path)
        visitor.sees("verdict", path.name)
        try:
            book = bueg.check(path)
            options = book.first_choices
            for doubt in book.doubts:
                if doubt.kind == "n":
                    visitor.type("Participants", options.setdefault("n", 80))
                elif doubt.labels:
                    order(visitor, options.setdefault("levels", LEVELS))
                else:
                    expect(visitor.page.get_by_text(doubt.cause)).to_be_visible()
                    visitor.click(doubt.choices[0].label)
            fit = fitted(path, **options)
        except bueg.DataError as error:
            visitor.sees("verdict", str(error))
            continue
        visitor.sees("verdict", f"{path.name}: {len(fit.nodes)} nodes and {fit.sample_in_words}.")
        for notice in fit.data_notices:
            visitor.sees("verdict", notice)
        assert shows(visitor, fit), path.name


def test_orders_and_codes_can_be_changed_and_undone(visit):
    visitor, path = visit(), DOUBTFUL / "own_labels.csv"
    visitor.upload(path)
    for labels in (HEALTH, HEALTH[::-1]):
        visitor.click("Order the answers of health")
        order(visitor, labels)
        visitor.sees("codebook", " < ".join(labels))
    assert shows(visitor, fitted(path, levels=HEALTH[::-1]))

    visitor.open("Data")
    visitor.click("Undo")
    visitor.sees("codebook", " < ".join(HEALTH))
    visitor.type("Missing codes of calm", "1")
    visitor.type("Add missing codes", "5")
    expect(cell(visitor, "Missing codes of calm")).to_have_value("1,5")
    visitor.type("Missing codes of rested", "")
    visitor.type("Choose columns", "calm:nothing")
    visitor.sees("problem", "There is no column")
    codes = {"calm": [1, 5], "focused:active": [5]}
    assert shows(visitor, fitted(path, levels=HEALTH, missing_values=codes))

    visitor.open("Data")
    visitor.click("Undo all")
    visitor.sees("verdict", "6 nodes")
    assert shows(visitor, fitted(path))


def test_a_matrix_keeps_its_n_and_its_items_open_to_change(visit):
    visitor, path = visit(), DOUBTFUL / "journal_triangle.csv"
    visitor.upload(path)
    for count in (100, 400):
        visitor.type("Participants", count)
        visitor.sees("verdict", f"6 nodes and {count} participants")
    visitor.page.get_by_role("checkbox", name="rested").click()
    visitor.sees("verdict", "5 nodes")
    assert shows(visitor, fitted(path, n=400, leave_out="rested"))


def test_roles_and_communities_reach_the_fit_the_script_and_the_saved_codebook(visit, tmp_path, monkeypatch):
    table = pd.read_csv(BUNDLED / "two_waves.csv")
    table.to_csv(path := tmp_path / "waves.csv", index=False)
    halves = {"Mood": ["PHQ*"], "Worry": ["GAD*"]}
    expected = fitted(path, nested_in="id", adjust="wave", communities=halves)
    visitor = visit()
    visitor.upload(path)
    visitor.choose("Role of id", "Person or school")
    visitor.choose("Role of wave", "Covariate, categories")
    visitor.type("Description of PHQ1", "Little <b>interest</b>")
    for label, (pattern,) in halves.items():
        visitor.type("Name a community", f"{label} = {pattern}")
        expect(cell(visitor, f"Community of {pattern[:3]}1")).to_have_value(label)
    visitor.sees("verdict", "806 rows nested in id")
    assert shows(visitor, expected)
    visitor.unfold()
    expect(visitor.menu("Communities").locator(":checked")).to_have_text("As on the Data page")

    visitor.choose("Centrality measure", "Bridge strength")
    visitor.open("Export")
    visitor.sees("script", "communities='codebook'")
    monkeypatch.chdir(tmp_path)
    exec(visitor.page.locator(".script pre").inner_text(), names := {})
    pd.testing.assert_frame_equal(names["centrality"], expected.centrality(communities="codebook"))

    visitor.open("Data")
    for _ in range(2):
        saved = visitor.download("Download the codebook", tmp_path)
    assert bueg.check(path, codebook=saved) == names["fit"].codebook
    visitor.upload(path)
    visitor.sees("verdict", "cannot be analysed yet")
    visitor.upload(saved)
    expect(cell(visitor, "Description of PHQ1")).to_have_value("Little <b>interest</b>")
    visitor.sees("verdict", "806 rows nested in id")


def test_files_that_cannot_be_used_are_named_and_no_way_of_reading_sticks(visit, tmp_path):
    visitor = visit()
    with (tmp_path / "large.csv").open("wb") as file:
        file.truncate(MAX_BYTES + 10**6)
    for name, content in (("empty.csv", b""), ("paper.pdf", b"%PDF"), ("broken.xlsx", b"PK no workbook")):
        (tmp_path / name).write_bytes(content)
    for name, words in {
        "large.csv": "limit",
        "empty.csv": "no data",
        "paper.pdf": ".pdf",
        "broken.xlsx": "opened",
    }.items():
        visitor.upload(tmp_path / name)
        visitor.sees("verdict", f"{name} cannot be used")
        visitor.sees("verdict", words)

    visitor.upload(INPUTS / "semicolons.csv")
    visitor.sees("codebook", "Müdigkeit")
    visitor.choose("Text encoding", "Cyrillic")
    visitor.sees("codebook", "Mьdigkeit")
    visitor.upload(INPUTS / "clean.csv")
    visitor.sees("codebook", "Müdigkeit")
    visitor.upload(WRITTEN / "several.rda")
    visitor.choose("Sheet", "waves$second")
    visitor.sees("verdict", "60 participants")
    visitor.choose("Or open an example", "Three-node chain (simulated)")
    visitor.sees("verdict", "These data are simulated")
