"""The result of `estimate`."""

from typing import Any, Self

import numpy as np
import pandas as pd

from ..compute.arrays import Floats
from ..compute.caching import cached_property
from ..data.codebook import POLYCHORIC, sample_in_words
from ..data.sample import Sample
from ..mcmc.draws import Draws
from ..mcmc.run import Run
from ..models.gaussian.evidence import Evidence
from ..models.gaussian.model import GaussianModel
from ..models.gaussian.precision import sample_affinity
from ..models.gaussian.sampler import GaussianSampler
from ..notice import Notice
from .descriptives import Moments, descriptives_table, moments_of
from .estimated import Estimated
from .notices import evidence_notices
from .settings import Settings
from .view import View


class Fit(Estimated[GaussianModel]):
    """An estimated network with its draws. `estimate` and `load` make one."""

    view = View()
    """How it was summarised when it was saved."""

    @property
    def evidence(self) -> Evidence:
        return self.model.evidence

    @property
    def sample(self) -> Sample | None:
        """The checked data, which a loaded fit lacks."""
        return self.run.sampler.sample if self.run and isinstance(self.run.sampler, GaussianSampler) else None

    @property
    def n(self) -> int:
        """The rows that the fit rests on."""
        return self.evidence.n

    @property
    def sample_in_words(self) -> str:
        return sample_in_words(self.n, self.codebook)

    @cached_property
    def moments(self) -> Moments | None:
        """None for a matrix, and for a file saved in format version 1 or 2."""
        return moments_of(self.sample.values if self.sample else None)

    def descriptives(self) -> pd.DataFrame:
        """A row a node: its number of answers, and their mean, SD, skew and range, where the rows were given."""
        return descriptives_table(self, self.moments, self.n)

    @property
    def affinity(self) -> Floats:
        """From the checked data where they are at hand, so that no setting moves the nodes."""
        return sample_affinity(self.sample.correlations, self.n) if self.sample else super().affinity

    @property
    def places(self) -> Floats:
        return np.array(self.view.places) if self.view.places else super().places

    @property
    def kappa(self) -> float:
        """The factor by which `robust` and nesting have widened the variances."""
        return self.evidence.kappa

    def _model_notices(self) -> list[Notice]:
        return evidence_notices(self.evidence, self.codebook.kind == POLYCHORIC)

    def _over(self, run: Run[Any] | None, draws: Draws, settings: Settings) -> Self:
        fit = type(self)(
            self.codebook, settings, self.model, draws, self.data_notices, run, self.workers, self.certainty
        )
        fit.view = self.view
        if run is None:  # a loaded fit has no rows to work them out from
            fit.moments = self.moments
        return fit
