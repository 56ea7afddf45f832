"""The choices that `estimate` and its tables take, and the progress of a job."""

from ..classical.point import PointNetwork
from ..classical.resampling import Bootstrap, beside_fit
from ..compute.progress import Report, silent
from ..compute.workers import CORES
from ..mcmc.convergence import ESS_FLOOR, R_HAT_LIMIT
from ..models.gaussian.precision import sample_affinity
from ..models.gaussian.sampler import expected_seconds, sampler_is_loaded, sampler_was_compiled
from ..models.priors import DEFAULT_PRIOR, PRIORS, Prior, RatePrior, kind_of
from ..models.repeated.model import TEMPORAL
from ..networks.layout import layout
from ..networks.measures import ALL_MEASURES, BRIDGE_MEASURES, DIRECTED_MEASURES, MEASURES, nearest_measure
from ..networks.methods import COMPARED_METHODS, METHODS, PAPER_CAUTION, cautions_for, covering_method, method_for
from ..networks.selection import checked_certainty
from ..networks.summaries import NEGLIGIBLE, tail
from ..results.communities import Communities, by_prefix
from ..results.comparison import Comparison, labels_of_groups
from ..results.estimation import estimate_again
from ..results.groups import MOST_GROUPS
from ..results.repeated import MEANINGS, TITLES, RepeatedNetwork
from ..results.repeated_estimation import estimate_repeated_again, expected_series_seconds
from ..results.settings import MAX_SEED
from ..results.trace import Trace
from ..results.view import View

__all__ = [
    "ALL_MEASURES",
    "BRIDGE_MEASURES",
    "COMPARED_METHODS",
    "CORES",
    "DEFAULT_PRIOR",
    "DIRECTED_MEASURES",
    "ESS_FLOOR",
    "MAX_SEED",
    "MEANINGS",
    "MEASURES",
    "METHODS",
    "MOST_GROUPS",
    "NEGLIGIBLE",
    "PAPER_CAUTION",
    "PRIORS",
    "R_HAT_LIMIT",
    "TEMPORAL",
    "TITLES",
    "Bootstrap",
    "Communities",
    "Comparison",
    "PointNetwork",
    "Prior",
    "RatePrior",
    "RepeatedNetwork",
    "Report",
    "Trace",
    "View",
    "beside_fit",
    "by_prefix",
    "cautions_for",
    "checked_certainty",
    "covering_method",
    "estimate_again",
    "estimate_repeated_again",
    "expected_seconds",
    "expected_series_seconds",
    "kind_of",
    "labels_of_groups",
    "layout",
    "method_for",
    "nearest_measure",
    "sample_affinity",
    "sampler_is_loaded",
    "sampler_was_compiled",
    "silent",
    "tail",
]
