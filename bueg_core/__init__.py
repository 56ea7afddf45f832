from .data.correlations import Correlations
from .data.errors import DataError
from .data.examples import load_example
from .data.reading import read
from .results.estimation import estimate
from .results.fit import Fit
from .results.tables import node_centrality
from .sampler.priors import Flat, Horseshoe, Lasso, SpikeSlab
from .classical.confirmatory import confirm
from .classical.glasso import ebic_glasso
from .classical.resampling import bootstrap
from .study.runner import run_study
from .study.self_check import check_coverage
from .study.replication import Estimator
