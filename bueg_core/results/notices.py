"""What a user should know about a fit, beyond what was done to the data."""

import numpy as np
import pandas as pd

from ..compute.arrays import Booleans
from ..compute.triangle import as_matrix
from ..mcmc.convergence import ESS_FLOOR, R_HAT_LIMIT
from ..models.gaussian.evidence import Evidence
from ..networks.measures import is_connected
from ..notice import Notice, Topic
from ..wording import quoted
from .network import Network

NOTABLE_KAPPA = 1.05


def convergence_notice(convergence: pd.DataFrame, sweeps: int) -> Notice:
    return Notice(
        Topic.UNCONVERGED,
        f"The chains have not converged after {sweeps:,} sweeps: R-hat reaches {convergence['r_hat'].max():.3f} and "
        f"the effective size falls to {convergence['ess_bulk'].min():.0f}, where R-hat should be below {R_HAT_LIMIT} "
        f"and the size {ESS_FLOOR} or more. Raise the draws or the burn-in before you rely on the intervals.",
    )


def evidence_notices(evidence: Evidence, polychoric: bool) -> list[Notice]:
    nodes = len(evidence.correlations)
    notices = []
    if evidence.n < 2 * nodes:
        text = f"With {evidence.n} rows for {nodes} nodes, the prior dominates the data."
        notices.append(Notice(Topic.FEW_ROWS, text))
    if evidence.kappa >= NOTABLE_KAPPA * evidence.design_effect:
        cause = "The correlations are polychoric" if polychoric else "The answers are not normal"
        text = f"{cause}, so the intervals are widened (κ = {evidence.kappa:.2f})."
        notices.append(Notice(Topic.NOT_NORMAL, text))
    return notices


def _cut_off(pairs: Booleans, nodes: list[str]) -> str:
    """The nodes outside the largest part that these pairs join, or nothing if they join all."""
    if is_connected(pairs):
        return ""
    from scipy.sparse.csgraph import connected_components

    _, parts = connected_components(as_matrix(pairs.astype(float)))
    return quoted(nodes[node] for node in np.flatnonzero(parts != np.bincount(parts).argmax()))


def network_notices(network: Network) -> list[Notice]:
    posterior = network.posterior
    if loose := _cut_off(posterior.linked, network.nodes):
        text = (
            f"No correlation between {loose} and the rest is beyond chance, given how many there are. The network "
            "may be disconnected, so the intervals for closeness reach down to 0."
        )
        return [Notice(Topic.DISCONNECTED, text)]
    if loose := _cut_off(posterior.either_way(network.selection.edges) > 0, network.nodes):
        text = (
            f"No kept edge joins {loose} to the rest, so closeness is 0 in the drawn network. Their correlations show "
            f"that some edges do, but none of those meets the rule for keeping an edge ({network.rule_in_words})."
        )
        return [Notice(Topic.DRAWN_APART, text)]
    return []
