import numpy as np
import pandas as pd
import pytest
from click.testing import CliRunner
from distributed import LocalCluster
from hypothesis import given
from hypothesis import strategies as st

import bueg_core as bueg
from bueg_app.cli import main
from bueg_core.study import runner
from bueg_core.study.metrics import interval_score
from bueg_core.study.networks import NETWORKS, population

SMALL = {
    "networks": ["split"],
    "sizes": [100, 200],
    "priors": [bueg.Lasso(), "ebic_glasso"],
    "methods": ["span", "paper"],
    "draws": 100,
}


def test_the_default_holds_where_the_papers_advice_does_not():
    arms = [
        bueg.Estimator(bueg.SpikeSlab(), (None,), draws=300),
        bueg.Estimator(bueg.Lasso(), ("paper",), False, draws=300),
    ]
    study = bueg.run_study(["psych", "msq_rows"], [300], arms, replications=30)
    default, paper = (study.centrality[study.centrality["estimator"] == arm.name] for arm in arms)
    assert default["coverage"].min() >= 0.92
    assert study.edges.query("estimator == 'SpikeSlab'")["coverage"].min() >= 0.9
    default, paper = (table.query("measure == 'strength'").reset_index() for table in (default, paper))
    assert paper["coverage"].max() < 0.7
    assert (default["interval_score"] < 0.7 * paper["interval_score"]).all()


def test_an_interrupted_study_resumes_to_the_same_table(tmp_path, monkeypatch):
    def interrupt(done, planned):
        if done == 13:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        bueg.run_study(**SMALL, replications=6, folder=tmp_path, progress=interrupt)
    whole, calls, replicate = bueg.run_study(**SMALL, replications=6, workers=1), [], runner.replicate
    monkeypatch.setattr(runner, "replicate", lambda task: calls.append(task) or replicate(task))
    resumed = bueg.run_study(**SMALL, replications=6, folder=tmp_path)
    assert len(calls) == 24 - 13
    pd.testing.assert_frame_equal(resumed.centrality, whole.centrality)
    assert not bueg.run_study(**SMALL, replications=6, folder=tmp_path, seed=2).edges.equals(whole.edges)


def test_a_dask_cluster_gives_the_same_table():
    with LocalCluster(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None) as cluster:
        remote = bueg.run_study(**SMALL, replications=7, scheduler=cluster.scheduler_address)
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
    table = (
        bueg.check_coverage(bueg.estimate(bfi[:400], seed=1), [300, 3000], 12)
        .query("measure == 'strength'")
        .set_index(["method", "n"])
    )
    assert table.loc["span", "coverage"].min() > 0.9 > table.loc["shift", "coverage"].max()
    assert table.loc[("span", 3000), "width"] < 0.5 * table.loc[("span", 300), "width"]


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
    assert row["coverage"] == pytest.approx(0.661, abs=0.2)
