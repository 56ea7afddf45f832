"""No shrinkage. The posterior of K is exactly Wishart, and there is nothing to redraw."""

from .prior import Prior
from .variables import Update

ROWS_A_NODE = 10


class Flat(Prior):
    """A flat prior on the precision matrix. It needs ten rows a node: with fewer, its intervals are too narrow."""

    update = Update.FLAT
    label = "Flat"
    phrase = "a flat prior on the precision matrix"

    def fewest_rows(self, nodes: int) -> int:
        return ROWS_A_NODE * nodes
