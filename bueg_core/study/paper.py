"""The simulation study of Jongerling, Epskamp and Williams, with its tables beside the published ones."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

import pandas as pd

from .. import defaults
from ..data.examples import BUNDLED
from ..models.priors import Horseshoe, Lasso
from ..networks.methods import PAPER_METHODS
from .metrics import Study
from .populations import STAND_INS
from .replication import GLASSO, Estimator
from .runner import run_study

NETWORKS = ("psych", "red", "rhd")
SIZES = (900, 5000, 10_000)
# The paper runs one chain for 10,000 + 10,000 sweeps. Eight chains of 100 + 500 give the same figures.
ESTIMATORS = {
    "lasso": Estimator(Lasso(), PAPER_METHODS, robust=False, burn_in=100, draws=500),
    "horseshoe": Estimator(Horseshoe(), PAPER_METHODS, robust=False, burn_in=100, draws=500),
    GLASSO: Estimator(None),
}
SHORT_NAMES = {estimator.name: name for name, estimator in ESTIMATORS.items()}


def network_label(name: str) -> str:
    return f"{name.upper()} (stand-in)" if name in STAND_INS else name.capitalize()


def run_paper_study(
    folder: Path | None = None,
    replications: int = defaults.PAPER_REPLICATIONS,
    networks: Sequence[str] = NETWORKS,
    sizes: Sequence[int] = SIZES,
    **options: Any,
) -> Study:
    """The options are those of `run_study`."""
    return run_study(networks, sizes, list(ESTIMATORS.values()), replications=replications, folder=folder, **options)


def beside_published(study: Study) -> pd.DataFrame:
    """The paper's Tables 1 and 2: our average coverage, the published one, and their difference."""
    ours = study.centrality.assign(prior=study.centrality["estimator"].map(SHORT_NAMES))
    ours = ours[(ours["prior"] != GLASSO) & (ours["measure"] != "expected_influence")]
    keys = ["prior", "measure", "method", "network", "n"]
    published = pd.read_csv(BUNDLED / "paper_coverage.csv").rename(columns={"coverage": "published"})
    table = ours[[*keys, "coverage", "share_acceptable"]].merge(published, on=keys, how="left")
    table = table[(table["measure"] != "strength") | ~table["method"].str.startswith("edge_weights_")]
    table = table.assign(difference=table["coverage"] - table["published"], network=table["network"].map(network_label))
    return table.sort_values(keys, ascending=[False, False, True, True, True], ignore_index=True)
