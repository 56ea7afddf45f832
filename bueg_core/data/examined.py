"""What the examination of a table leaves for those who go on to use it."""

from dataclasses import dataclass

import pandas as pd

from ..compute.arrays import Booleans
from .codebook import Codebook
from .columns import Column


@dataclass(frozen=True)
class Rows:
    """An examined table. Its codebook is complete, and `kept` marks the rows that are participants."""

    codebook: Codebook
    cells: pd.DataFrame
    columns: dict[str, Column]
    kept: Booleans
