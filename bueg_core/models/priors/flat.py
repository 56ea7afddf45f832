"""No shrinkage. The posterior of K is exactly Wishart, and there is nothing to redraw."""

from .prior import Prior


class Flat(Prior):
    """A flat prior on the precision matrix. It needs ten rows a node: with fewer, its intervals are too narrow."""

    label = "Flat"
    phrase = "a flat prior on the precision matrix"

    def fewest_rows(self, nodes: int) -> int:
        return 10 * nodes
