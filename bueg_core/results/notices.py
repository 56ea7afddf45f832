"""What a user should know about a fit, beyond what was done to the data."""

import numpy as np

from ..data.errors import quoted
from ..mcmc.convergence import ESS_FLOOR, R_HAT_LIMIT
from ..networks.measures import as_matrix
from ..networks.posterior import Posterior
from ..networks.span import may_be_in_pieces
from .sampling import monitor_diagnostics

NOTABLE_KAPPA = 1.05


def convergence_notice(posterior: Posterior) -> str:
    draws = posterior.draws
    r_hats, sizes = np.array(list(monitor_diagnostics(draws, posterior.burn_in, posterior.workers))).T
    return (
        f"The chains have not converged after {draws.sweeps:,} sweeps: R-hat reaches {np.fmax.reduce(r_hats):.3f} and "
        f"the effective size falls to {sizes.min():.0f}, where R-hat should be below {R_HAT_LIMIT} and the size "
        f"{ESS_FLOOR} or more. Raise the draws or the burn-in before you rely on the intervals."
    )


def posterior_notices(posterior: Posterior, nodes: list[str]) -> list[str]:
    evidence, notices = posterior.evidence, []
    if evidence.n < 2 * len(nodes):
        notices.append(f"With {evidence.n} rows for {len(nodes)} nodes, the prior dominates the data.")
    if evidence.kappa >= NOTABLE_KAPPA:
        notices.append(f"The answers are not normal, so the intervals are widened (κ = {evidence.kappa:.2f}).")
    if not posterior.connected:
        from scipy.sparse.csgraph import connected_components

        _, parts = connected_components(as_matrix(posterior.pruned) != 0)
        cut_off = np.flatnonzero(parts != np.bincount(parts).argmax())
        notices.append(
            f"No kept edge joins {quoted(nodes[i] for i in cut_off)} to the rest. The network may be disconnected, "
            "and then every node's closeness is 0."
        )
    elif may_be_in_pieces(posterior):
        loose = quoted(nodes[i] for i in np.flatnonzero(posterior.unrelated))
        doubt = f"{loose} may be unrelated to all other nodes" if loose else "Only faint edges join the network's parts"
        notices.append(f"{doubt}. The network may be disconnected, and then every node's closeness is 0.")
    return notices
