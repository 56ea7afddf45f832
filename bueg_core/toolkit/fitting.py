"""The choices that `estimate` and its tables take, and the progress of a job."""

from ..classical.point import PointNetwork
from ..classical.resampling import Bootstrap, beside_fit
from ..compute.progress import Report, silent
from ..compute.workers import CORES
from ..mcmc.convergence import ESS_FLOOR, R_HAT_LIMIT
from ..models.gaussian.precision import sample_affinity
from ..models.gaussian.sampler import expected_seconds, sampler_is_loaded
from ..models.priors import DEFAULT_PRIOR, PRIORS, Prior, RatePrior, kind_of
from ..networks.layout import layout
from ..networks.measures import BRIDGE_MEASURES, MEASURES
from ..networks.methods import COMPARED_METHODS, METHODS, PAPER_CAUTION, cautions_for, covering_method, method_for
from ..networks.selection import checked_certainty
from ..networks.summaries import NEGLIGIBLE, tail
from ..results.communities import Communities, by_prefix
from ..results.comparison import Comparison, labels_of_groups
from ..results.estimation import estimate_again
from ..results.groups import MOST_GROUPS
from ..results.settings import MAX_SEED
from ..results.trace import Trace
from ..results.view import View

__all__ = [
    "BRIDGE_MEASURES",
    "COMPARED_METHODS",
    "CORES",
    "DEFAULT_PRIOR",
    "ESS_FLOOR",
    "MAX_SEED",
    "MEASURES",
    "METHODS",
    "MOST_GROUPS",
    "NEGLIGIBLE",
    "PAPER_CAUTION",
    "PRIORS",
    "R_HAT_LIMIT",
    "Bootstrap",
    "Communities",
    "Comparison",
    "PointNetwork",
    "Prior",
    "RatePrior",
    "Report",
    "Trace",
    "View",
    "beside_fit",
    "by_prefix",
    "cautions_for",
    "checked_certainty",
    "covering_method",
    "estimate_again",
    "expected_seconds",
    "kind_of",
    "labels_of_groups",
    "layout",
    "method_for",
    "sample_affinity",
    "sampler_is_loaded",
    "silent",
    "tail",
]
