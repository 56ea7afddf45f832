"""Networks with a known truth, and single replications."""

from ..classical.glasso import GlassoFit, glasso_edges
from ..compute.arrays import Floats
from ..compute.triangle import as_matrix
from ..models.gaussian.precision import implied_precision, partial_correlations
from ..study.diaries import Process
from ..study.metrics import holds, split_results
from ..study.networks import of_network
from ..study.paper import run_paper_study
from ..study.populations import population
from ..study.replication import Task
from ..study.runner import run_tasks

__all__ = [
    "Floats",
    "GlassoFit",
    "Process",
    "Task",
    "as_matrix",
    "glasso_edges",
    "holds",
    "implied_precision",
    "of_network",
    "partial_correlations",
    "population",
    "run_paper_study",
    "run_tasks",
    "split_results",
]
