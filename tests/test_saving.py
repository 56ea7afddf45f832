import hashlib
import json
import pickle
import zipfile
from importlib.metadata import version

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner

import bueg_core as bueg
from bueg_app.cli import main
from bueg_core.results.archive import FORMAT_VERSION
from tests.paths import INPUTS, TESTS
from tests.reporting import methods_paragraph

VERSION_1 = TESTS / "saved" / "version_1.bueg"


@pytest.mark.parametrize(
    "options",
    [{}, {"prior": bueg.Lasso(fixed=3), "chains": 3, "ordinal": True, "missing_values": {"worry": np.array([9])}}],
)
def test_a_loaded_fit_gives_identical_tables(tmp_path, options):
    fit = bueg.estimate(INPUTS / "survey_export.csv", **options)
    bueg.save(fit, tmp_path / "a.bueg")
    loaded = bueg.load(tmp_path / "a.bueg")
    assert (loaded.settings, loaded.notices, loaded.descriptions) == (fit.settings, fit.notices, fit.descriptions)
    for table in ("edges", "centrality", "ranks", "differences", "predictability", "diagnostics"):
        pd.testing.assert_frame_equal(getattr(loaded, table)(), getattr(fit, table)(), check_exact=True)
    pd.testing.assert_frame_equal(loaded.with_burn_in(400).edges(), fit.with_burn_in(400).edges())
    with pytest.raises(ValueError, match="cannot sample further"):
        loaded.with_burn_in(10**5)


def test_a_version_1_file_opens_whole():
    fit = bueg.load(VERSION_1)
    assert (fit.nodes, fit.n, fit.settings["prior"]) == (["stress", "insomnia", "fatigue"], 300, bueg.Lasso(2, 0.5))
    assert fit.data_notices == ["These data are simulated."]
    np.testing.assert_allclose(fit.edges()["mean"], np.load(VERSION_1)["stored"][:3, 20:].mean(axis=(1, 2)), atol=1e-6)
    assert "300 participants" in CliRunner().invoke(main, ["fit", str(VERSION_1)]).output


def test_a_version_1_file_gives_each_draw_its_name():
    assert hashlib.sha256(VERSION_1.read_bytes()).hexdigest().startswith("ea5ad06c549370e0")
    archive, named = np.load(VERSION_1), bueg.load(VERSION_1).to_arviz()["posterior"]
    stored, monitors = archive["stored"][:, 20:], archive["monitors"][:, 20:]
    expected = {
        "partial_correlation": stored[:3],
        "predictability": stored[3:6],
        "closeness": stored[6:9],
        "betweenness": stored[9:],
        "strength": monitors[:3],
        "shrinkage": monitors[4],
    }
    for name, draws in expected.items():
        np.testing.assert_array_equal(named[name].T, draws)


@pytest.mark.parametrize("path", sorted(VERSION_1.with_suffix("").glob("*.csv")), ids=lambda path: path.stem)
def test_a_version_1_file_gives_its_pinned_tables(path):
    fit, pinned = bueg.load(VERSION_1), pd.read_csv(path)
    table = fit.centrality(path.stem) if path.stem in ("paper", "edge_weights") else getattr(fit, path.stem)()
    pd.testing.assert_frame_equal(table[pinned.columns].reset_index(drop=True), pinned, check_dtype=False, rtol=1e-5)


@pytest.mark.parametrize(("missing", "words"), [("impute", "were imputed"), ("drop", "were left out")])
def test_notices_keep_their_topics_in_both_versions(tmp_path, missing, words):
    fit = bueg.estimate(INPUTS / "empty_cells.csv", prior=bueg.Lasso(), missing=missing, draws=50)
    bueg.save(fit, tmp_path / "2.bueg")
    with zipfile.ZipFile(tmp_path / "2.bueg") as new, zipfile.ZipFile(tmp_path / "1.bueg", "w") as old:
        manifest = json.loads(new.read("manifest.json")) | {"version": 1}
        del manifest["topics"]
        manifest["descriptions"] = {}
        for name in new.namelist():
            old.writestr(name, json.dumps(manifest) if name == "manifest.json" else new.read(name))
    for again in (bueg.load(tmp_path / "1.bueg"), bueg.load(tmp_path / "2.bueg")):
        assert words in methods_paragraph(again)
    assert [notice.topic for notice in pickle.loads(pickle.dumps(fit.notices))] == [n.topic for n in fit.notices]


def test_a_version_2_file_opens_whole():
    fit = bueg.load(TESTS / "saved" / "version_2.bueg")
    pd.testing.assert_frame_equal(fit.edges(), pd.read_csv(TESTS / "saved" / "version_2_edges.csv"), check_dtype=False)
    assert (fit.certainty, fit.settings["missing_values"], fit.codebook.items) == (0.8, {"focus": [-99]}, fit.nodes)
    assert "were imputed" in methods_paragraph(fit)


@pytest.mark.parametrize("name", ["version_3", "version_3_comparison", "version_4_repeated"])
def test_a_later_file_opens_whole(name):
    result, pinned = bueg.load(TESTS / "saved" / f"{name}.bueg"), pd.read_csv(TESTS / "saved" / f"{name}_edges.csv")
    pd.testing.assert_frame_equal(result.edges(), pinned, check_dtype=False)
    assert f"BUEG {version('bueg')}" in methods_paragraph(result)


def test_the_wording_of_a_notice_decides_nothing(clean):
    table = clean.copy()
    table.attrs["notices"] = ["Imputed by the survey's owner."]
    assert "imputed" not in methods_paragraph(bueg.estimate(table, draws=50))


def test_no_file_grows_with_the_participants(tmp_path):
    rows, sizes = bueg.load_example("bfi").iloc[:, :4], []
    for count in (300, 2800):
        fit = bueg.estimate(rows[:count], draws=200, seed=1)
        bueg.save(fit, tmp_path / "a.bueg")
        sizes.append((tmp_path / "a.bueg").stat().st_size)
    assert abs(sizes[0] - sizes[1]) < 100


def test_damage_anywhere_is_a_clear_error_or_harmless(tmp_path):
    raw, expected, refused = VERSION_1.read_bytes(), bueg.load(VERSION_1).edges(), 0
    for place in [*range(0, len(raw), 397), *range(len(raw) - 400, len(raw), 7)]:
        for damaged in (raw[:place], raw[:place] + bytes([raw[place] ^ 0x55]) + raw[place + 1 :]):
            (tmp_path / "a.bueg").write_bytes(damaged)
            try:
                pd.testing.assert_frame_equal(bueg.load(tmp_path / "a.bueg").edges(), expected)
            except bueg.DataError as error:
                refused += "damaged" in str(error)
    assert refused > 200


def test_a_newer_version_asks_for_an_upgrade(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.bueg", "w") as archive:
        archive.writestr("manifest.json", json.dumps({"format": "bueg-fit", "version": FORMAT_VERSION + 1}))
    with pytest.raises(bueg.DataError, match="Upgrade"):
        bueg.load(tmp_path / "a.bueg")


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    (tmp_path / "a.bueg").write_bytes(b"old")
    fit = bueg.load(VERSION_1)
    monkeypatch.setattr(np.lib.format, "write_array_header_1_0", lambda *_, **__: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        bueg.save(fit, tmp_path / "a.bueg")
    assert [path.read_bytes() for path in tmp_path.iterdir()] == [b"old"]
