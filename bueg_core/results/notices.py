"""What a user should know about a fit, beyond what was done to the data."""

import numpy as np
import pandas as pd

from ..compute.triangle import as_matrix
from ..mcmc.convergence import ESS_FLOOR, R_HAT_LIMIT
from ..models.gaussian.evidence import Evidence
from ..networks.posterior import Posterior
from ..networks.span import may_be_in_pieces
from ..notice import Notice, Topic
from ..wording import quoted

NOTABLE_KAPPA = 1.05


def convergence_notice(convergence: pd.DataFrame, sweeps: int) -> Notice:
    return Notice(
        Topic.UNCONVERGED,
        f"The chains have not converged after {sweeps:,} sweeps: R-hat reaches {convergence['r_hat'].max():.3f} and "
        f"the effective size falls to {convergence['ess_bulk'].min():.0f}, where R-hat should be below {R_HAT_LIMIT} "
        f"and the size {ESS_FLOOR} or more. Raise the draws or the burn-in before you rely on the intervals.",
    )


def evidence_notices(evidence: Evidence) -> list[Notice]:
    nodes = len(evidence.correlations)
    notices = []
    if evidence.n < 2 * nodes:
        text = f"With {evidence.n} rows for {nodes} nodes, the prior dominates the data."
        notices.append(Notice(Topic.FEW_ROWS, text))
    if evidence.kappa >= NOTABLE_KAPPA:
        text = f"The answers are not normal, so the intervals are widened (κ = {evidence.kappa:.2f})."
        notices.append(Notice(Topic.NOT_NORMAL, text))
    return notices


def _doubt_of_connection(posterior: Posterior, nodes: list[str]) -> str | None:
    if not posterior.connected:
        from scipy.sparse.csgraph import connected_components

        _, parts = connected_components(as_matrix(posterior.pruned) != 0)
        cut_off = np.flatnonzero(parts != np.bincount(parts).argmax())
        return f"No kept edge joins {quoted(nodes[i] for i in cut_off)} to the rest"
    if posterior.unrelated.any():
        loose = np.flatnonzero(posterior.unrelated)
        return f"{quoted(nodes[i] for i in loose)} may be unrelated to all other nodes"
    return "Only faint edges join the network's parts" if may_be_in_pieces(posterior) else None


def network_notices(posterior: Posterior, nodes: list[str]) -> list[Notice]:
    doubt = _doubt_of_connection(posterior, nodes)
    if doubt is None:
        return []
    text = f"{doubt}. The network may be disconnected, and then every node's closeness is 0."
    return [Notice(Topic.DISCONNECTED, text)]
