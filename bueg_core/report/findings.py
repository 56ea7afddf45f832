"""Sentences about what was found: which node is first, why plots may differ, and whether intervals hold."""

import pandas as pd

from .. import defaults
from ..networks.measures import BRIDGE_MEASURES
from ..networks.methods import method_for
from ..networks.pairs import Pairs
from ..results.communities import Communities
from ..results.comparison import Comparison
from ..results.network import Network
from ..results.tables import edge_name
from ..study.truths import TRUTHS
from ..wording import counted, in_words, listed
from .cells import bounded, equation

LONGEST_RIVALS = 24  # characters of names in a headline, which has one line
TOLERATED_SHORTFALL = 0.05  # chance alone does this to the least of a dozen coverages


def _has_no_bridges(fit: Network, measure: str, communities: Communities | None) -> bool:
    return measure in BRIDGE_MEASURES and fit.communities(communities).nunique() == 1


def headline(
    fit: Network, measure: str | None = None, level: float = defaults.LEVEL, communities: Communities | None = None
) -> str:
    """Which node is most central, and how sure that is."""
    measure = fit.checked_measure(measure, communities)
    if _has_no_bridges(fit, measure, communities):
        return "All nodes are in one community, so none is a bridge."
    ranks = fit.ranks(measure, level, communities).sort_values("p_top", ascending=False, kind="stable")
    first = ranks.iloc[0]
    rivals = ranks.iloc[1:].query("lower == 1")["node"]
    if (ranks["p_top"] == first["p_top"]).all():
        return f"No node is likelier than another to have the highest {in_words(measure)}."
    if rivals.empty:
        rest = "No other node's rank interval reaches first place."
    elif len(listed(rivals)) <= LONGEST_RIVALS:
        rest = f"{listed(rivals)} could be first too."
    else:
        rest = f"{counted(len(rivals), 'other node')} could be first too."
    return (
        f"{first['node']} is the likeliest to have the highest {in_words(measure)} "
        f"(probability {first['p_top']:.0%}). {rest}"
    )


def reconciliation(
    fit: Network, measure: str | None = None, level: float = defaults.LEVEL, communities: Communities | None = None
) -> list[str]:
    """Why the headline, the interval plot and the drawn network may seem to disagree, where they do."""
    measure = fit.checked_measure(measure, communities)
    if _has_no_bridges(fit, measure, communities):
        return []
    table = fit.one_centrality(measure, None, level, communities).set_index("node")
    ranks = fit.ranks(measure, level, communities).set_index("node")
    first = ranks["p_top"].idxmax()
    words = in_words(measure)
    sentences = []
    if table.loc[first, "estimate"] < table["estimate"].max():
        sentences.append(
            f"{table['estimate'].idxmax()} has the highest estimate of {words}, yet {first} is likelier to be first. "
            "They are close, and a node with a longer reach upwards comes first more often."
        )
    if table.loc[first, "drawn"] < table["drawn"].max():
        sentences.append(
            f"In the drawn network {table['drawn'].idxmax()} has the highest {words}, and not {first}. The drawing "
            "leaves out every doubtful edge, while the estimates and ranks count each by how likely it is."
        )
    overlapping = (table["upper"] >= table.loc[first, "lower"]) & (ranks["lower"] > 1)
    if overlapping.any():
        sentences.append(
            f"The interval of {first} overlaps those of {counted(overlapping.sum(), 'node')} whose rank does not reach "
            "first place. Much of an interval's width is common to all nodes and cannot change their order. The "
            "relative intervals leave it out."
        )
    return sentences


def _verdict(first: str, second: str, difference: pd.Series, level: float, more: str) -> str:
    """`difference` is a row of `first` minus `second`."""
    estimate, lower, upper = difference[["estimate", "lower", "upper"]]
    if estimate < 0:
        first, second, estimate, lower, upper = second, first, -estimate, -upper, -lower
    numbers = f"{estimate:.3g} ({100 * level:g}% interval {lower:.3g} to {upper:.3g})"
    if lower > 0:
        return f"{first} {more} than {second}, by {numbers}."
    return f"The data cannot tell whether {first} {more} than {second}. The difference is {numbers}."


def node_verdict(fit: Network, a: str, b: str, measure: str, level: float, communities: Communities | None) -> str:
    if a == b:
        return "Choose two different nodes."
    a, b = sorted((a, b), key=fit.node_index)
    row = fit.differences(measure, level, communities).iloc[Pairs(len(fit.nodes)).index(*map(fit.node_index, (a, b)))]
    return _verdict(a, b, row, level, f"has a higher {in_words(measure)}")


def edge_verdict(fit: Network, first: tuple[str, str], second: tuple[str, str], level: float) -> str:
    """Which is the stronger, whatever their signs."""
    has_no_edge = not fit.directed and (len({*first}) < 2 or len({*second}) < 2)
    if has_no_edge or fit.edge_index(*first) == fit.edge_index(*second):
        return "Choose two different edges, each between two different nodes."
    estimates = fit.posterior.edge_interval(level).estimate
    one, other = (
        f"{edge_name(*ends, fit.directed)} ({estimates[fit.edge_index(*ends)]:.2f})" for ends in (first, second)
    )
    return _verdict(
        one, other, fit.edge_differences([first, second], level, absolute=True).iloc[0], level, "is stronger"
    )


def overall_verdict(groups: Comparison, level: float) -> str:
    """Whether the networks differ at all, and how alike they are."""
    table = groups.overall()
    pairs = [f"{groups.name_of(row.group_a)} and {groups.name_of(row.group_b)}" for row in table.itertuples()]
    differing = [pair for pair, q in zip(pairs, table["q_value"], strict=True) if q <= 1 - level]
    alike = " to ".join(dict.fromkeys(bounded(value) for value in table["similarity"].agg(["min", "max"])))
    similarity = f" {'Their' if len(pairs) == 1 else 'Over all pairs, the'} edges correlated {alike}." if alike else ""
    if len(pairs) == 1:
        found = "differed" if differing else "showed no difference"
        return f"The networks of {pairs[0]} {found} overall ({equation('p', table['p_value'][0])}).{similarity}"
    which = f": {'; '.join(differing)}" if 0 < len(differing) < min(len(pairs), 7) else ""
    return f"The networks differed overall in {len(differing)} of {len(pairs)} pairs of groups{which}.{similarity}"


def coverage_verdict(check: pd.DataFrame, method: str, level: float) -> str:
    """Where one method falls short in the table of `check_coverage`."""
    rules = check["measure"].map(lambda measure: method_for(method, measure))
    own = check[check["method"] == rules]
    if own.empty:
        return f"The check does not include the {in_words(method)} method."
    worst = own.loc[own["coverage"].idxmin()]
    case = (
        f"{worst['coverage']:.0%} of the time for {in_words(worst['measure'])}, with {worst['n']:,} participants, "
        f"if the truth is {TRUTHS[worst['truth']]}"
    )
    if worst["coverage"] < level - TOLERATED_SHORTFALL:
        return f"The {100 * level:g}% {in_words(method)} intervals fall short. They hold only {case}."
    return f"The {100 * level:g}% {in_words(method)} intervals hold for all measures. At worst they hold {case}."
