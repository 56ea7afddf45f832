"""The tests between groups. benchmarks/groups.py measures them at length."""

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

import bueg_core as bueg
from bueg_app.cli import main
from bueg_core.data.examples import BUNDLED
from bueg_core.data.sampling import of_rows
from bueg_core.models.gaussian.pairing import error_overlap
from bueg_core.models.gaussian.precision import partial_correlations
from bueg_core.networks.homogeneity import q_values
from bueg_core.study.populations import population

WAVES = pd.read_csv(BUNDLED / "two_waves.csv")
QUICK = {"draws": 4, "burn_in": 0, "seed": 1, "keep_values": ["every value"], "ignore": ["zeros", "copies", "derived"]}


def ptsd(number):
    return pd.read_csv(BUNDLED / f"ptsd_sample_{number}.csv", index_col=0)


def edges_of(rows):
    return partial_correlations(np.linalg.inv(np.corrcoef(rows.T)))


@pytest.fixture(scope="module")
def waves():
    return bueg.compare_groups(WAVES, by="wave", person="id", seed=1)


def test_matrices_get_fishers_test_whatever_the_order_of_their_nodes():
    backwards = ptsd(2).iloc[::-1, ::-1]
    groups = bueg.compare_groups({"a": bueg.Correlations(ptsd(1), 526), "b": bueg.Correlations(backwards, 365)}, seed=1)
    a, b = (partial_correlations(np.linalg.inv(ptsd(number))) for number in (1, 2))
    z = (np.arctanh(a) - np.arctanh(b)) / np.sqrt(1 / (526 - 14 - 3) + 1 / (365 - 14 - 3))
    edges = groups.edges()
    np.testing.assert_allclose(edges["p_value"], 2 * stats.norm.sf(abs(z)), rtol=1e-6)
    np.testing.assert_allclose(edges["estimate"], a - b, atol=1e-9)
    assert 0 < edges["differs"].sum() < groups.edges(fdr=False)["differs"].sum()
    means = [fit.edges()["mean"] for fit in groups.fits.values()]
    assert groups.overall()["similarity"][0] == pytest.approx(np.corrcoef(means)[0, 1])
    assert groups.overall()["p_value"][0] <= edges["q_value"].min()


@given(st.lists(st.floats(0, 1), min_size=1, max_size=30))
def test_q_values_are_benjamini_and_hochbergs(values):
    p = np.array(values)
    naive = [min(min(1, other * len(p) / (p <= other).sum()) for other in p[p >= own]) for own in p]
    np.testing.assert_allclose(q_values(p), naive, atol=1e-12)


def test_a_small_skewed_group_raises_few_false_alarms():
    rows, rng = pd.read_csv(BUNDLED / "population_msq.csv").dropna(), np.random.default_rng(1)
    found = []
    for _ in range(120):
        groups = {n: rows.sample(n, replace=True, random_state=rng) for n in (150, 1000)}
        found.append(bueg.compare_groups(groups, columns=list(rows), **QUICK).overall()["p_value"][0] <= 0.05)
    assert np.mean(found) <= 0.07


def test_many_small_differences_are_found_overall():
    truth, rng = population("small_world"), np.random.default_rng(1)
    first = np.corrcoef(truth.draw(50_000, rng).T)
    precision = np.linalg.inv(first)
    noise = np.triu(rng.choice([-0.07, 0.07], first.shape), 1) * np.sqrt(np.outer(*[np.diag(precision)] * 2))
    second = np.linalg.inv(precision + noise + noise.T)
    groups = bueg.compare_groups({"a": bueg.Correlations(first, 900), "b": bueg.Correlations(second, 900, "variances")})
    assert groups.overall()["p_value"][0] < 0.001
    assert not groups.edges()["differs"].any()


def test_the_overlap_is_that_of_resampled_people():
    rng = np.random.default_rng(1)
    first = population("small_world").draw(1500, rng)
    second = 0.8 * first + 0.6 * population("small_world").draw(1500, rng)
    drawn = [(edges_of(first[rows]), edges_of(second[rows])) for rows in rng.integers(1500, size=(400, 1500))]
    naive = np.mean([np.corrcoef(edge)[0, 1] for edge in np.transpose(drawn, (2, 1, 0))])
    nodes, order = list("abcdefghijkl"), rng.permutation(1500)
    found = error_overlap(of_rows(nodes, first), np.arange(1500), of_rows(nodes, second[order]), order)
    assert naive == pytest.approx(0.64, abs=0.03)
    assert found.mean() == pytest.approx(naive, abs=0.03)


def test_the_same_people_give_narrower_differences_however_they_come(waves):
    apart = bueg.compare_groups(WAVES.drop(columns="id"), by="wave", seed=1)
    for table in ("edges", "total_strength"):
        paired, independent = (getattr(groups, table)().eval("upper - lower").mean() for groups in (waves, apart))
        assert 0.85 < paired / independent < 0.99
    files = {wave: rows.drop(columns="wave").sample(frac=1, random_state=wave) for wave, rows in WAVES.groupby("wave")}
    files[2]["id"] = files[2]["id"].astype(str)
    np.testing.assert_allclose(bueg.compare_groups(files, person="id").edges()["q_value"], waves.edges()["q_value"])
    assert waves.largest.sample_in_words == "403 participants"
    with pytest.raises(bueg.DataError, match="'id'"):
        bueg.compare_groups(WAVES, by="wave")


def test_a_polychoric_matrix_is_no_more_exact_than_its_rows():
    rows = bueg.load_example("ocd_depression")
    matrix = bueg.correlate(rows, "polychoric")
    fits = [bueg.estimate(data, seed=1) for data in (matrix, bueg.Correlations(matrix.matrix, 408))]
    honest, too_sure, ordinal = (
        fit.selection.kept.sum() for fit in (*fits, bueg.estimate(rows, ordinal=True, draws=300, seed=1))
    )
    assert honest <= 1.15 * ordinal < too_sure
    assert ["polychoric, give that" in " ".join(fit.notices) for fit in fits] == [False, True]


def test_groups_with_other_nodes_are_named():
    with pytest.raises(bueg.DataError, match="In 'b': Not every group has 'GAD7'"):
        bueg.compare_groups({"a": WAVES.iloc[:403, 2:], "b": WAVES.iloc[403:, 2:-1]})
    with pytest.raises(bueg.DataError, match="In 'b': This is a correlation"):
        bueg.compare_groups({"a": bueg.Correlations(ptsd(1), 526), "b": ptsd(2)})


def test_a_saved_comparison_has_the_same_tables(waves, tmp_path):
    bueg.save(waves, tmp_path / "a.bueg")
    again = bueg.load(tmp_path / "a.bueg")
    for table in ("overall", "edges", "centrality", "total_strength", "describe"):
        pd.testing.assert_frame_equal(getattr(again, table)(), getattr(waves, table)())
    pd.testing.assert_frame_equal(again.fits[2].descriptives(), waves.fits[2].descriptives())
    assert repr(again) == repr(waves)


def test_the_command_gives_the_librarys_tables_for_every_pair(waves, tmp_path):
    def run(*words):
        result = CliRunner().invoke(main, list(map(str, words)))
        return result.output if result.exit_code == 0 else f"FAILED {result.output}"

    run(
        "compare",
        BUNDLED / "two_waves.csv",
        "--by",
        "wave",
        "--person",
        "id",
        "--seed",
        1,
        "--save",
        tmp_path / "a.bueg",
    )
    assert waves.in_words(communities="detect") in run("compare", tmp_path / "a.bueg", "--out", tmp_path)
    pd.testing.assert_frame_equal(pd.read_csv(tmp_path / "group_edges.csv"), waves.edges(), check_dtype=False)
    assert "Open it with `bueg compare`" in run("fit", tmp_path / "a.bueg")
    files = [BUNDLED / f"ptsd_sample_{number}.csv" for number in (1, 2, 3)]
    assert "once for each of the 3 files" in run("compare", *files, "--n", 526)
    run("compare", *files, "--n", 526, "--n", 365, "--n", 926, "--kind", "polychoric", "--out", tmp_path)
    assert list(pd.read_csv(tmp_path / "groups.csv")["n"]) == [526, 365, 926]
    assert len(pd.read_csv(tmp_path / "group_overall.csv")) == 3
