"""What a saved fit remembers of how it was looked at, so that it opens with the same numbers and the same picture."""

from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from .. import defaults
from ..models.repeated.model import NETWORKS, TEMPORAL
from ..networks.measures import ALL_MEASURES, MEASURES
from ..networks.methods import method_for
from ..networks.summaries import tail


class View(NamedTuple):
    data: str | None = None  # the name of the file
    measure: str = MEASURES[0]
    method: str = defaults.METHOD
    level: float = defaults.LEVEL
    communities: str | None = None  # the way to them
    places: list[list[float]] | None = None
    network: str = TEMPORAL  # of repeated measures


def checked_view(stored: Mapping[str, Any], nodes: int) -> View:
    view = View(**stored)
    _ = method_for(view.method, view.measure), tail(view.level)
    known = view.measure in ALL_MEASURES and view.communities in (None, "detect", "prefix", "codebook")
    placed = view.places is None or (np.shape(view.places) == (nodes, 2) and np.isfinite(view.places).all())
    if not (known and placed and view.network in NETWORKS and isinstance(view.data, str | None)):
        raise ValueError("its view is not valid")
    return view
