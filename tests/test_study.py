import zlib

import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from distributed import LocalCluster
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.distance import squareform

import bueg_core as bueg
from bueg_app.cli import main
from bueg_core.report.findings import coverage_verdict
from bueg_core.study import ledger, runner
from bueg_core.study.metrics import interval_score
from bueg_core.study.populations import NETWORKS, population

SMALL = {
    "networks": ["split"],
    "sizes": [100, 200],
    "priors": [bueg.Lasso(), "ebic_glasso"],
    "methods": ["span", "paper"],
    "draws": 100,
}


def test_the_default_scores_better_than_the_papers_advice():
    arms = [
        bueg.Estimator(bueg.Adaptive(), (None,), draws=300),
        bueg.Estimator(bueg.Lasso(), ("paper",), False, draws=300),
    ]
    strength = bueg.run_study(["psych", "msq_rows"], [300], arms, replications=30).centrality.query(
        "measure == 'strength'"
    )
    default, paper = (strength[strength["estimator"] == arm.name].reset_index() for arm in arms)
    assert (default["interval_score"] < 0.7 * paper["interval_score"]).all()


def test_fewer_measures_give_the_same_rows():
    def rows(**measures):
        arms = [bueg.Estimator(prior, draws=40, **measures) for prior in (bueg.Adaptive(), None)]
        return bueg.run_study("small_world", [200], arms, replications=2).centrality

    every = rows()
    for measure in ("closeness", "strength"):
        expected = every[every["measure"] == measure].reset_index(drop=True)
        pd.testing.assert_frame_equal(rows(measures=(measure,)), expected)
    with pytest.raises(ValueError, match="tuple of some of"):
        rows(measures="closeness")


def test_a_studys_tables_are_those_of_its_fits():
    truth, prior = population("small_world"), bueg.Lasso()
    entropies = [(1, zlib.crc32(b"a"), 150, number) for number in range(4)]
    samples = [truth.draw(150, np.random.default_rng(entropy)) for entropy in entropies]
    fits = [bueg.estimate(rows, prior=prior, draws=5000, seed=1) for rows in samples]
    study = bueg.run_study({"a": "small_world"}, [150], [prior], ["shift"], replications=4, draws=5000, level=0.8)
    tables = [fit.centrality("shift", 0.8).head(12) for fit in fits]
    estimate, lower, upper = (np.array([table[name] for table in tables]) for name in ("estimate", "lower", "upper"))
    strength = abs(squareform(truth.edges)).sum(axis=1)
    row, nodes = study.centrality.iloc[0], study.nodes.head(12)
    np.testing.assert_allclose(nodes["truth"], strength)
    np.testing.assert_allclose(nodes["estimate"], estimate.mean(axis=0), atol=0.06)
    assert row["width"] == pytest.approx((upper - lower).mean(), rel=0.01)
    assert row["mse"] == pytest.approx(np.square(estimate - strength).mean(), rel=0.1)
    assert row["coverage"] == pytest.approx(((lower <= strength) & (strength <= upper)).mean(), abs=2.1 / 48)
    assert (row["top_node"], row["worst_node"]) == (nodes["coverage"][strength.argmax()], nodes["coverage"].min())
    kept, real = np.array([fit.edges()["kept"] for fit in fits]), truth.edges != 0
    networks = np.array([squareform(fit.network()) for fit in fits])
    assert study.edges["squared_error"][0] == pytest.approx(np.square(networks - truth.edges).sum(1).mean(), rel=0.1)
    assert study.edges["sensitivity"][0] == pytest.approx(kept[:, real].mean(), abs=0.025)
    assert study.edges["specificity"][0] == pytest.approx(1 - kept[:, ~real].mean(), abs=0.015)


def test_an_interrupted_study_resumes_to_the_same_table(tmp_path, monkeypatch):
    def interrupt(done, planned):
        if done == 13:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bueg.run_study(**SMALL, replications=6, folder=tmp_path, progress=interrupt)
    whole, calls, replicate = bueg.run_study(**SMALL, replications=6, workers=1), [], runner.replicate
    monkeypatch.setattr(runner, "replicate", lambda task, pulse: calls.append(task) or replicate(task))
    resumed = bueg.run_study(**SMALL, replications=6, folder=tmp_path)
    assert len(calls) == 24 - 13
    pd.testing.assert_frame_equal(resumed.centrality, whole.centrality)
    assert not bueg.run_study(**SMALL, replications=6, folder=tmp_path, seed=2).edges.equals(whole.edges)


def test_a_study_does_not_resume_from_what_other_code_computed(tmp_path, monkeypatch):
    with monkeypatch.context() as other:
        other.setattr(ledger, "SOURCE_DIGEST", "other code")
        other.setattr(runner, "replicate", lambda task, pulse, replicate=runner.replicate: 2 * replicate(task))
        stale = bueg.run_study(**SMALL, replications=2, folder=tmp_path)
    fresh = bueg.run_study(**SMALL, replications=2)
    assert not stale.centrality.equals(fresh.centrality)
    pd.testing.assert_frame_equal(bueg.run_study(**SMALL, replications=2, folder=tmp_path).centrality, fresh.centrality)


def test_a_dask_cluster_gives_the_same_table_and_refuses_other_code(monkeypatch):
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        remote = bueg.run_study(**SMALL, replications=7, scheduler=cluster.scheduler_address)
        monkeypatch.setattr(runner, "SOURCE_DIGEST", "other code")
        with pytest.raises(ValueError, match="another version"):
            bueg.run_study(**SMALL, replications=1, scheduler=cluster.scheduler_address)
    pd.testing.assert_frame_equal(remote.centrality, bueg.run_study(**SMALL, replications=7).centrality)


def test_metrics_near_perfection_in_a_huge_sample():
    edges = bueg.run_study(["split"], [200_000], replications=3, draws=100).edges.iloc[0]
    assert edges["kl_loss"] < 2e-4
    assert edges["frobenius"] < 0.03
    assert min(edges[["correlation", "sensitivity", "specificity", "f1"]]) > 0.97
    assert list(interval_score(np.zeros(3), np.ones(3), np.array([0.5, -0.1, 1.2]), 0.95)) == pytest.approx([1, 5, 9])


@given(st.integers(2, 30), st.floats(0, 1), st.integers(0, 1000))
def test_random_networks_are_possible_and_as_dense_as_asked(nodes, density, seed):
    weights = bueg.random_network(nodes, density, seed=seed).to_numpy()
    assert np.linalg.eigvalsh(np.eye(nodes) - weights)[0] > 0.1
    assert np.count_nonzero(weights) / 2 == round(density * (nodes * (nodes - 1) // 2))


@pytest.mark.parametrize("name", NETWORKS)
def test_samples_have_their_populations_network(name):
    truth = population(name)
    np.testing.assert_allclose(
        np.corrcoef(truth.draw(100_000, np.random.default_rng(1)).T), np.linalg.inv(truth.precision), atol=0.025
    )


def test_check_coverage_shows_the_shift_failing_and_widths_falling(bfi):
    table = bueg.check_coverage(bueg.estimate(bfi[:400], seed=1), [300, 3000], 8).query("measure == 'strength'")
    assert list(table["truth"].unique()) == ["rows", "sparse", "factors"]
    means = table.groupby(["method", "n"])[["coverage", "width"]].mean()
    assert means.loc["span", "coverage"].min() > 0.9
    assert table.query("method == 'shift' and truth == 'rows'")["coverage"].max() < 0.7
    assert means.loc[("span", 3000), "width"] < 0.6 * means.loc[("span", 300), "width"]


def test_check_coverage_reports_that_plain_quantiles_fail_for_closeness_on_factors():
    rows = population("two_factors").draw(900, np.random.default_rng(1))
    table = bueg.check_coverage(bueg.estimate(rows, prior=bueg.SpikeSlab(), seed=1), replications=20)
    coverage = table.query("measure == 'closeness' and truth == 'factors'").set_index("method")["coverage"]
    assert coverage["simple"] < 0.3
    assert "fall short" in coverage_verdict(table, "simple", 0.95)


@pytest.mark.parametrize("options", [{"ordinal": True}, {}], ids=["ordinal", "missing"])
def test_check_coverage_promises_the_fits_own_width(options, tmp_path):
    rng = np.random.default_rng(1)
    rows = population("small_world").draw(500, rng)
    if options:
        rows = (rows > 0.8).astype(float)
    else:
        rows[rng.random(rows.shape) < 0.3] = np.nan
    fit = bueg.estimate(rows, draws=500, seed=1, **options)
    own = fit.centrality().query("measure == 'strength'").eval("upper - lower").mean()
    bueg.save(fit, tmp_path / "a.bueg")
    for checked, tolerance in [(fit, 0.12), (bueg.load(tmp_path / "a.bueg"), 0.2)]:
        table = bueg.check_coverage(checked, replications=4, methods="span").query("measure == 'strength'")
        assert table["width"].mean() == pytest.approx(own, rel=tolerance)


def test_the_paper_command_writes_both_tables_and_every_figure(tmp_path):
    result = CliRunner().invoke(main, ["study", "--paper", "--replications", "3", "--n", "900", "--out", str(tmp_path)])
    assert "RED (stand-in)" in result.output
    assert {path.stem[7:] for path in tmp_path.glob("figure_*.png")} == {*"23456789", *(f"A{i}" for i in range(1, 8))}
    row = (
        pd.read_csv(tmp_path / "table_1.csv")
        .query("measure == 'strength' and method == 'shift' and network == 'Psych'")
        .iloc[0]
    )
    assert row["published"] == 0.661
    assert row["difference"] == pytest.approx(row["coverage"] - 0.661, abs=0.0011)
