"""Seeds, burn-in, extension, thinning, progress and diagnostics."""

import subprocess
import sys
from dataclasses import dataclass
from enum import IntEnum

import numpy as np
import pandas as pd
import pytest
from arviz_stats.base import array_stats

import bueg_core as bueg
from bueg_app.commands import options
from bueg_core.mcmc import draws as storage
from bueg_core.models.priors import PRIORS, Prior


@pytest.mark.parametrize("options", [{"chains": 3}, {"chains": 20}, {"ordinal": True}])
def test_a_seed_gives_the_same_draws_with_any_workers(options):
    rows = bueg.load_example("bfi").iloc[:200, :8]
    one, two, other = (
        bueg.estimate(rows, draws=100, seed=seed, workers=workers, **options)
        for seed, workers in [(1, 1), (1, 2), (2, 2)]
    )
    np.testing.assert_equal(one.draws.stored, two.draws.stored)
    assert one.draws.stored["edges"].shape[2] == options.get("chains", 8)
    assert not np.array_equal(one.draws.stored["edges"], other.draws.stored["edges"])


def test_the_settings_repeat_a_fit_whose_seed_was_drawn(clean):
    fit = bueg.estimate(clean)
    pd.testing.assert_frame_equal(bueg.estimate(clean, **fit.settings).centrality(), fit.centrality())


def test_burn_in_changes_afterwards_over_the_same_draws(clean):
    fit = bueg.estimate(clean, draws=1000, seed=1)
    later = fit.with_burn_in(500)
    assert later.draws is fit.draws
    assert (fit.settings["burn_in"], later.settings["draws"]) == (250, 750)
    np.testing.assert_allclose(later.edges()["mean"], fit.draws.stored["edges"][:, 500:].mean(axis=(1, 2)), atol=1e-5)


def test_a_burn_in_past_the_end_extends_the_run_as_if_planned():
    rows = bueg.load_example("bfi").iloc[:200, :8]
    fit = bueg.estimate(rows, draws=300, seed=1)
    for _ in range(2):  # the first extension must leave the original's chains alone
        np.testing.assert_equal(
            fit.with_burn_in(900).draws.stored, bueg.estimate(rows, burn_in=900, draws=300, seed=1).draws.stored
        )


def test_chains_start_apart(bfi):
    first = bueg.estimate(
        bueg.Correlations(0.9 + 0.1 * np.eye(6), 20_000), prior=bueg.Flat(), draws=500, seed=1
    ).draws.stored["edges"][0]
    assert first[0].std() > 5 * first[-100:].std()


def test_the_run_extends_itself_and_admits_its_cap():
    slow, stuck = (
        bueg.estimate(bueg.Correlations(r + (1 - r) * np.eye(12), 300), prior=bueg.Flat(), seed=1) for r in (0.9, 0.995)
    )
    assert slow.converged
    assert 1250 < slow.settings["draws"] < 12_500
    assert (stuck.converged, stuck.settings["draws"]) == (False, 12_500)
    assert "not converged" in stuck.notices[0]


def test_thinning_keeps_the_cap_and_the_same_draws(clean, monkeypatch):
    whole = bueg.estimate(clean, draws=3000, seed=1)
    monkeypatch.setattr(storage, "MEMORY_CAP", 1_000_000)
    thinned = bueg.estimate(clean, burn_in=0, draws=1000, seed=1).with_burn_in(2250)
    assert thinned.draws.thin == 4
    assert sum(values.nbytes for values in thinned.draws.stored.values()) <= 1_000_000
    for name, values in whole.draws.stored.items():
        np.testing.assert_array_equal(thinned.draws.stored[name], values[:, ::4])
    assert thinned.to_arviz()["posterior"]["shrinkage"].shape == (8, 250)


def test_progress_counts_up_and_an_exception_cancels(bfi):
    seen = []
    bueg.estimate(bfi, draws=500, progress=lambda done, planned: seen.append((done, planned)))
    assert seen == sorted(seen)
    assert len(seen) > 2
    assert seen[-1] == (750, 750)
    with pytest.raises(ZeroDivisionError):
        bueg.estimate(bfi, draws=200_000, progress=lambda done, planned: done / 0)


@pytest.mark.parametrize("prior", [bueg.SpikeSlab(), bueg.Horseshoe()])
def test_diagnostics_match_arviz(clean, prior):
    fit = bueg.estimate(clean, prior=prior, draws=501, seed=1)
    ours, draws = (
        fit.diagnostics().tail(15),
        fit.to_arviz()["posterior"]["partial_correlation"].to_numpy().astype(float),
    )
    axes = {"chain_axis": 0, "draw_axis": 1}
    np.testing.assert_allclose(ours["r_hat"], array_stats.rhat(draws, **axes), atol=1e-4)
    np.testing.assert_allclose(ours["ess_bulk"], array_stats.ess(draws, **axes), rtol=0.02)
    np.testing.assert_allclose(
        ours["ess_tail"], array_stats.ess(draws, method="tail", prob=(0.05, 0.95), **axes), rtol=0.02
    )


@pytest.mark.parametrize(
    ("options", "word"),
    [
        ({"draws": 0}, "draws"),
        ({"burn_in": -1}, "burn_in"),
        ({"chains": 2.5}, "chains"),
        ({"prior": "lasso"}, "prior"),
        ({"missing": "mean"}, "missing"),
        ({"draws": 10**7}, "limit"),
        ({"workers": 0}, "workers"),
    ],
)
def test_bad_settings_are_named(clean, options, word):
    with pytest.raises(ValueError, match=word):
        bueg.estimate(clean, **options)


def test_importing_loads_no_plotting_library_and_compiles_nothing():
    script = (
        "import sys, bueg_core.api; from bueg_core.models.gaussian.sweeps import advance; "
        "print(sorted({'holoviews', 'bokeh', 'matplotlib', 'panel', 'networkx'} & set(sys.modules)), "
        "advance.signatures)"
    )
    assert subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.strip() == "[] []"


def test_a_forked_process_and_a_busy_pool_do_not_hang():
    script = """
import multiprocessing, os, threading
import bueg_core as bueg
data = bueg.load_example("bfi")[:300]
def analyse(seed):
    return len(bueg.estimate(data, draws=300, seed=seed).centrality())
fit = bueg.estimate(data, draws=300)
study = threading.Thread(target=bueg.check_coverage, args=(fit, None, 40))
study.start()
while study.is_alive():
    analyse(1)
print(multiprocessing.get_context("fork").Pool(1).map(analyse, [1]) if hasattr(os, "fork") else [100])
"""
    assert (
        subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=120).stdout.strip()
        == "[100]"
    )


@dataclass(frozen=True)
class Labelled(bueg.Lasso):
    remark: str = "mine"


def test_a_subclass_runs_and_saves_as_its_prior(clean, tmp_path):
    fit = bueg.estimate(clean, prior=Labelled(fixed=20), draws=100, seed=1)
    pd.testing.assert_frame_equal(
        fit.edges(), bueg.estimate(clean, prior=bueg.Lasso(fixed=20), draws=100, seed=1).edges()
    )
    bueg.save(fit, tmp_path / "a.bueg")
    assert bueg.load(tmp_path / "a.bueg").settings["prior"] == bueg.Lasso(fixed=20)


def test_a_prior_without_a_kernel_never_runs_as_flat(clean, monkeypatch):
    class Unknown(Prior):
        update = IntEnum("Update", {"NEW": 99}).NEW

    for use in (lambda: bueg.estimate(clean, prior=Unknown()), lambda: bueg.Estimator(Unknown())):
        with pytest.raises(ValueError, match="prior must be one of"):
            use()
    monkeypatch.setitem(PRIORS, "Unknown", Unknown)
    with pytest.raises(ValueError, match="no kernel"):
        bueg.estimate(clean, prior=Unknown())


def test_the_command_line_offers_every_prior_and_its_help_loads_no_library():
    assert list(options.PRIORS.values()) == list(PRIORS)
    script = (
        "import sys; from bueg_app.cli import main; main(['fit', '-h'], standalone_mode=False); print(*sys.modules)"
    )
    words = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True).stdout.split()
    assert "--burn-in" in words
    assert "numpy" not in words
