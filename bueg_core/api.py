"""The names of the manual, which `bueg_core` hands out."""

from . import plots
from .classical.confirmatory import confirm
from .classical.correlating import correlate
from .classical.glasso import ebic_glasso
from .classical.resampling import bootstrap
from .data.check import check
from .data.codebook import Codebook
from .data.correlations import Correlations
from .data.errors import DataError
from .data.examples import load_example
from .data.files.reading import read
from .models.priors import Adaptive, Flat, Horseshoe, Lasso, SpikeSlab
from .report.tables import write_tables
from .report.writing import write_report
from .results.estimation import estimate
from .results.fit import Fit
from .results.groups import compare_groups
from .results.repeated import RepeatedFit
from .results.repeated_estimation import estimate_repeated
from .results.saving import load, save
from .results.sensitivity import prior_sensitivity
from .results.tables import node_centrality
from .study.networks import random_network
from .study.replication import Estimator
from .study.runner import run_study
from .study.self_check import check_coverage

__all__ = [
    "Adaptive",
    "Codebook",
    "Correlations",
    "DataError",
    "Estimator",
    "Fit",
    "Flat",
    "Horseshoe",
    "Lasso",
    "RepeatedFit",
    "SpikeSlab",
    "bootstrap",
    "check",
    "check_coverage",
    "compare_groups",
    "confirm",
    "correlate",
    "ebic_glasso",
    "estimate",
    "estimate_repeated",
    "load",
    "load_example",
    "node_centrality",
    "plots",
    "prior_sensitivity",
    "random_network",
    "read",
    "run_study",
    "save",
    "write_report",
    "write_tables",
]
