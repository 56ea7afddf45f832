"""The codebook as a value and as a file, and the functions that take it."""

import numpy as np
import pandas as pd
import polars as pl
import pyarrow as pa
import pytest
from click.testing import CliRunner

import bueg_core as bueg
from bueg_app.cli import main
from bueg_core.data.check import prepare
from bueg_core.data.examples import BUNDLED
from bueg_core.report.script import estimate_lines
from tests.paths import DOUBTFUL, INPUTS

OPTIONS = {
    "columns": ["énergie", "worry", "focus", "mood", "sleep_hours"],
    "levels": {"mood": ["No", "Maybe: 50%", "Yes"], "worry": [5, 4, 3, 2, 1]},
    "missing_values": [np.nan, -99],
    "adjust": ["site"],
    "nested_in": "class",
    "communities": {"Mind": ["worry", "focus", "mood"], "Body #1": ["énergie", "sleep_hours"]},
    "ignore": ["zeros"],
}
QUICK = {"seed": 1, "draws": 60}


@pytest.fixture
def table():
    rng = np.random.default_rng(1)
    rows = pd.read_csv(INPUTS / "missing_code.csv")
    secrets = [f"person{number}@example.org" for number in range(80)]
    mood = rng.choice(OPTIONS["levels"]["mood"], 80)
    return rows.assign(mood=mood, site=rng.choice(["a", "b"], 80), mail=secrets, **{"class": np.arange(80) // 4 - 99})


def test_a_codebook_gives_the_same_fit_by_every_route(table, tmp_path):
    fit = bueg.estimate(table, **OPTIONS, **QUICK)
    assert fit.nodes == OPTIONS["columns"]
    assert fit.codebook == bueg.check(table, **OPTIONS)
    fit.codebook.save(tmp_path / "book.yaml")
    bueg.save(fit, tmp_path / "fit.bueg")
    loaded = bueg.load(tmp_path / "fit.bueg")
    assert (loaded.codebook, loaded.settings, loaded.evidence.design_effect) == (
        fit.codebook,
        fit.settings,
        fit.evidence.design_effect,
    )
    exec("\n".join(estimate_lines(fit, "table")), names := {"bueg": bueg, "table": table})
    for again in (
        names["fit"],
        bueg.estimate(table, **loaded.settings),
        *(bueg.estimate(table, codebook=book, **QUICK) for book in (fit.codebook, tmp_path / "book.yaml")),
    ):
        assert again.codebook == fit.codebook
        pd.testing.assert_frame_equal(
            again.centrality(communities="codebook"), fit.centrality(communities=OPTIONS["communities"])
        )
    assert b"example.org" not in (tmp_path / "book.yaml").read_bytes() + (tmp_path / "fit.bueg").read_bytes()


def test_every_function_takes_it(table):
    book = bueg.check(table.assign(arm=[1, 2] * 40), **OPTIONS).with_entry("arm", role="group")
    table = table.assign(arm=[1, 2] * 40)
    results = [
        bueg.compare_groups(table, codebook=book, **QUICK),
        bueg.prior_sensitivity(table, {"one": bueg.Lasso()}, codebook=book, **QUICK),
        bueg.ebic_glasso(table, codebook=book),
        bueg.bootstrap(table, 4, codebook=book).fit,
        bueg.confirm(table, [("worry", "focus")], codebook=book),
    ]
    assert [result.nodes for result in results] == [OPTIONS["columns"]] * 5
    assert list(results[0].fits) == [1, 2]


def test_a_proposed_codebook_settles_nothing():
    with pytest.raises(bueg.DataError, match="999999999"):
        bueg.estimate(DOUBTFUL / "absurd_age.csv", codebook=bueg.check(DOUBTFUL / "absurd_age.csv"))


def test_a_codebook_typed_by_hand(table, tmp_path):
    text = """
missing_values: -99
columns:
  mood: {levels: [no, "Maybe: 50%", YES], description: Glad}
  site:
    role: Covariate
  class: {role: left_out}
  sadness:
    role: left out
    community:
"""
    (path := tmp_path / "book.yaml").write_text(text, encoding="utf-8-sig")
    sample = prepare(table, codebook=path, ignore="repeats")
    assert sample.nodes == ["worry", "Müdigkeit", "focus", "énergie", "sleep_hours", "mood"]
    assert list(sample.values[:, -1] == 1) == list(table["mood"] == "No")
    assert (sample.missing_cells, sample.free_rows, sample.codebook.descriptions) == (3, 79, {"mood": "Glad"})


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("columns:\n  worry: {role: covariat}", "entry for 'worry'.*Did you mean 'covariate'"),
        ("columns:\n  worry: {missing_value: [9]}", "Did you mean 'missing_values'"),
        ("columns:\n  wory: {role: item}", "Did you mean 'worry'"),
        ("columns:\n  wory: {missing_values: [9]}", "Did you mean 'worry'"),
        ("columns:\n  worry:\n    missing_values: 8, 9", r"\[8, 9\]"),
        ("columns:\n  worry: {role: item}\n  worry: {role: group}", "'worry' twice"),
        ("columns:\n  worry: [", "line 2"),
        ("just a sentence", "name: value"),
    ],
)
def test_mistakes_in_a_codebook_are_named(text, words, clean, tmp_path):
    (tmp_path / "book.yaml").write_text(text)
    with pytest.raises(bueg.DataError, match=words):
        bueg.check(clean, codebook=tmp_path / "book.yaml")


def test_the_check_command_prints_doubts_and_keeps_a_persons_edits(tmp_path):
    def check(*arguments):
        return CliRunner().invoke(main, ["check", str(DOUBTFUL / "absurd_age.csv"), *map(str, arguments)])

    book = tmp_path / "book.yaml"
    assert '--missing-values "age=999999999"' in check("--save", book).output
    book.write_text(book.read_text().replace("  calm:\n", "  calm:\n    description: Mine\n"))
    assert "exists" in check("--save", book).output
    assert "Nothing is in doubt" in check("--codebook", book, "--leave-out", "age", "--save", book).output
    assert bueg.estimate(DOUBTFUL / "absurd_age.csv", codebook=book, **QUICK).descriptions == {"calm": "Mine"}


def test_levels_and_ordered_categories_hold_for_numbers(clean):
    turned = clean.assign(worry=6 - clean["worry"])
    ordered = clean.assign(worry=pd.Categorical(clean["worry"], [5, 4, 3, 2, 1], ordered=True))
    for sample in (prepare(ordered), prepare(clean, levels={"worry": [5, 4, 3, 2, 1]})):
        np.testing.assert_array_equal(sample.values, turned)
    np.testing.assert_array_equal(
        prepare(clean, levels=[5, 4, 3, 2, 1]).values[:, 4:], np.c_[6 - clean["énergie"], clean["sleep_hours"]]
    )
    with pytest.raises(bueg.DataError, match="'5' in row"):
        prepare(clean, levels={"worry": [4, 3, 2, 1]})


def test_polars_and_arrow_tables(clean):
    words = ["zero", "one", "two", "three", "four"]
    columns = {name: [None, *cells[1:]] if name == "focus" else list(cells) for name, cells in clean.items()}
    expected = pd.DataFrame(columns).astype(float)
    labels = [words[answer - 1] for answer in clean["worry"]]
    polars = pl.DataFrame(columns).with_columns(worry=pl.Series(labels, dtype=pl.Enum(words)), note=pl.lit("text"))
    ordered = pa.DictionaryArray.from_arrays(pa.array(clean["worry"] - 1), words, ordered=True)
    arrow = pa.table(columns | {"worry": ordered})
    for data in (polars, polars.lazy(), arrow, arrow.to_batches()[0]):
        sample = prepare(data)
        assert sample.nodes == list(clean)
        np.testing.assert_array_equal(sample.values, expected)


def test_own_communities_and_names_without_a_prefix(tmp_path):
    path = BUNDLED / "ocd_depression.csv"
    halves = {"Depression": "onset:agitation", "OCD": ["ob*", "comp*"]}
    fit = bueg.estimate(path, communities=halves, **QUICK)
    assert list(fit.communities()) == ["Depression"] * 16 + ["OCD"] * 10
    with pytest.raises(bueg.DataError, match="share no prefix"):
        fit.centrality(communities="prefix")
    flags = "--communities", "Depression=onset:agitation", "--communities", "OCD=ob*,comp*", "--out", str(tmp_path)
    assert CliRunner().invoke(main, ["fit", str(path), "--seed", "1", "--draws", "60", *flags]).exit_code == 0
    assert list(pd.read_csv(tmp_path / "centrality.csv")["upper"]) == pytest.approx(
        list(fit.centrality(communities="codebook")["upper"])
    )
