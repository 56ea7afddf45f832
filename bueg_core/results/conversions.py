"""A fit in other forms: for ArviZ, for networkx, and for a console or notebook."""

from html import escape
from typing import TYPE_CHECKING, Any

from ..networks.measures import MEASURES
from .tables import edge_names

if TYPE_CHECKING:
    from .fit import Fit


def to_arviz(fit: "Fit") -> Any:
    from arviz_base import from_dict

    posterior, draws, chains = fit.posterior, fit.draws, fit.settings["chains"]
    by_node = {name: posterior.measure_draws(name) for name in MEASURES}
    by_node["predictability"] = posterior.after_burn_in(draws.predictability)
    flat = {"partial_correlation": posterior.edges} | by_node
    arrays: dict[str, Any] = {name: values.reshape(len(values), -1, chains).T for name, values in flat.items()}
    if fit.settings["prior"].shrinkage:
        arrays["shrinkage"] = posterior.after_burn_in(draws.shrinkage[None, :: draws.thin]).reshape(-1, chains).T
    dims: Any = {"partial_correlation": ["edge"]} | {name: ["node"] for name in by_node}
    return from_dict({"posterior": arrays}, coords={"edge": edge_names(fit.nodes), "node": fit.nodes}, dims=dims)


def to_networkx(fit: "Fit", pruned: bool) -> Any:
    import networkx as nx

    edges = fit.edges().rename(columns={"estimate": "weight"})
    shown = edges[edges["kept"]] if pruned else edges
    nodes = fit.centrality().pivot(index="node", columns="measure", values="estimate").loc[fit.nodes]
    graph = nx.Graph()
    graph.add_nodes_from(nodes.to_dict("index").items())
    graph.update(nx.from_pandas_edgelist(shown, "node_a", "node_b", ["weight", "lower", "upper", "p_sign"]))
    nx.set_node_attributes(graph, fit.descriptions, "description")
    return graph


def _summary(fit: "Fit") -> tuple[str, str]:
    settings, kept = fit.settings, fit.posterior.kept
    size = f"{len(fit.nodes)} nodes and {fit.n:,} participants"
    run = f"{settings['chains']} chains of {settings['draws']:,} draws after {settings['burn_in']:,} burn-in"
    verdict = "converged" if fit.converged else "NOT converged"
    return (
        f"Network of {size}, with {kept.sum():,} of {len(kept):,} edges kept",
        f"{settings['prior']!r}, {run}, seed {settings['seed']}, κ = {fit.kappa:.2f}, {verdict}",
    )


def to_text(fit: "Fit") -> str:
    return "\n".join([*_summary(fit), *(f"Note: {notice}" for notice in fit.notices)])


def to_html(fit: "Fit") -> str:
    title, settings = map(escape, _summary(fit))
    strongest = fit.centrality().query("measure == 'strength'").nlargest(5, "estimate")
    table = strongest[["node", "estimate", "lower", "upper"]].to_html(
        index=False, float_format="{:.2f}".format, border=0
    )
    notices = "".join(f"<li>{escape(notice)}</li>" for notice in fit.notices)
    return (
        f'<div class="tex2jax_ignore mathjax_ignore"><b>{title}</b><p>{settings}</p>'
        f"<p>The strongest nodes, with 95% intervals:</p>{table}<ul>{notices}</ul></div>"
    )
