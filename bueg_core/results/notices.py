"""What a user should know about a fit, beyond what was done to the data."""

import numpy as np

from ..mcmc.convergence import ESS_FLOOR, R_HAT_LIMIT
from ..networks.measures import as_matrix
from ..networks.posterior import Posterior
from ..networks.span import may_be_in_pieces
from ..notice import Notice, Topic
from ..wording import quoted
from .sampling import monitor_diagnostics

NOTABLE_KAPPA = 1.05


def convergence_notice(posterior: Posterior) -> Notice:
    draws = posterior.draws
    r_hats, sizes = np.array(list(monitor_diagnostics(draws, posterior.burn_in, posterior.workers))).T
    return Notice(
        Topic.UNCONVERGED,
        f"The chains have not converged after {draws.sweeps:,} sweeps: R-hat reaches {np.fmax.reduce(r_hats):.3f} and "
        f"the effective size falls to {sizes.min():.0f}, where R-hat should be below {R_HAT_LIMIT} and the size "
        f"{ESS_FLOOR} or more. Raise the draws or the burn-in before you rely on the intervals.",
    )


def _doubt_of_connection(posterior: Posterior, nodes: list[str]) -> str | None:
    if not posterior.connected:
        from scipy.sparse.csgraph import connected_components

        _, parts = connected_components(as_matrix(posterior.pruned) != 0)
        cut_off = np.flatnonzero(parts != np.bincount(parts).argmax())
        return f"No kept edge joins {quoted(nodes[i] for i in cut_off)} to the rest"
    if posterior.unrelated.any():
        return f"{quoted(nodes[i] for i in np.flatnonzero(posterior.unrelated))} may be unrelated to all other nodes"
    return "Only faint edges join the network's parts" if may_be_in_pieces(posterior) else None


def posterior_notices(posterior: Posterior, nodes: list[str]) -> list[Notice]:
    evidence, notices = posterior.evidence, []
    if evidence.n < 2 * len(nodes):
        notices.append(
            Notice(Topic.FEW_ROWS, f"With {evidence.n} rows for {len(nodes)} nodes, the prior dominates the data.")
        )
    if evidence.kappa >= NOTABLE_KAPPA:
        text = f"The answers are not normal, so the intervals are widened (κ = {evidence.kappa:.2f})."
        notices.append(Notice(Topic.NOT_NORMAL, text))
    if doubt := _doubt_of_connection(posterior, nodes):
        text = f"{doubt}. The network may be disconnected, and then every node's closeness is 0."
        notices.append(Notice(Topic.DISCONNECTED, text))
    return notices
