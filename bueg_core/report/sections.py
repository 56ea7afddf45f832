"""The sections on one fit: its sample, network, centralities, communities and priors."""

from collections.abc import Callable

import pandas as pd

from ..classical.point import PointNetwork
from ..data.codebook import Role
from ..networks import selection
from ..networks.measures import measures_of
from ..networks.methods import method_for
from ..networks.overlap import REDUNDANT
from ..notice import Notice, Topic
from ..plots import drawing, edge_charts, intervals
from ..plots.node_names import community_name
from ..results.fit import Fit
from ..results.network import DRAWN_NOTE, EVIDENCE_NOTE, Network
from ..results.repeated import RepeatedFit
from ..results.tables import edge_name
from ..wording import counted, in_words, listed
from . import cells
from .cells import bounded, number, with_interval, worded
from .document import Document
from .findings import reconciliation
from .subject import Subject

ANSWERS_NOTE = "n is the number of answers given."
BETWEEN_NOTE = "The last column is the share of an item's variance that lies between persons."
NAMED_EDGES = 5  # in the text
TABLED_EDGES = 25
NAMED_NODES = 3
MOST_CHARTED = 70  # nodes, beyond which a chart with a row for each does not fit a page
ABOUT_ROWS = (
    Topic.ROWS_LEFT_OUT,
    Topic.EMPTY_ROWS,
    Topic.INCOMPLETE_ROWS,
    Topic.MISSING_CODES,
    Topic.NESTED,
    Topic.PAIRS,
)


def percent(subject: Subject) -> str:
    return f"{100 * subject.level:g}%"


def _extent(table: pd.DataFrame, column: str, style: Callable[[float], str] = number) -> str:
    low, high = table.loc[table[column].idxmin()], table.loc[table[column].idxmax()]
    return f"from {style(low[column])} ({low['node']}) to {style(high[column])} ({high['node']})"


def missing_in_words(table: pd.DataFrame, rows: int) -> str:
    """From a table of descriptives."""
    absent, answers = rows * len(table) - table["n"].sum(), rows * len(table)
    if not absent:
        return "No answer was missing."
    worst = table.loc[table["n"].idxmin()]
    return (
        f"Of {answers:,} answers, {absent:,} were missing ({absent / answers:.1%}), most often for {worst['node']} "
        f"({1 - worst['n'] / rows:.1%})."
    )


def descriptive_cells(table: pd.DataFrame) -> pd.DataFrame:
    shown = {"Item": table["node"]}
    shown |= {name.capitalize(): table[name] for name in ("description", "community") if table[name].any()}
    if table["mean"].notna().any():
        shown["n"] = table["n"].map("{:,}".format)
        shown |= {heading: table[name].map(number) for name, heading in (("mean", "M"), ("sd", "SD"), ("skew", "Skew"))}
        shown["Range"] = [
            f"{low:.4g} to {high:.4g}".replace("-", "−") for low, high in zip(table["min"], table["max"], strict=True)
        ]
    if "between_share" in table and table["between_share"].notna().any():
        shown["Between persons"] = table["between_share"].map("{:.0%}".format)
    return pd.DataFrame(shown)


def sample(report: Document, result: Fit | RepeatedFit | PointNetwork) -> None:
    report.heading("Sample")
    table = result.descriptives()
    told = [notice for notice in result.notices if notice.topic in ABOUT_ROWS]
    if covariates := result.codebook.named(Role.COVARIATE):
        told.append(Notice(Topic.ADJUSTED, f"The network is adjusted for {listed(covariates)}."))
    size = f"The analysis included {result.sample_in_words} and {len(table)} items"
    if table["mean"].isna().all():
        report.say(f"{size}. Their means and missing answers are not known from the correlations.", *told)
        return
    note = f"{ANSWERS_NOTE} {BETWEEN_NOTE}" if "Between persons" in descriptive_cells(table) else ANSWERS_NOTE
    where = report.table("Descriptive statistics", descriptive_cells(table), note)
    spread = f"Item means ranged {_extent(table, 'mean')}, and skewness {_extent(table, 'skew')}."
    report.say(f"{size} ({where}).", *told, missing_in_words(table, result.n), spread)


def largest_edges(edges: pd.DataFrame, count: int) -> pd.DataFrame:
    kept = edges[edges["kept"]] if "kept" in edges else edges
    return kept.sort_values("estimate", key=abs, ascending=False).head(count)


def edges_in_words(edges: pd.DataFrame, directed: bool = False) -> str:
    return listed(
        f"{edge_name(row.node_a, row.node_b, directed)} ({with_interval(row, style=bounded)})"
        for row in edges.itertuples()
    )


def redundancy_in_words(fit: Network) -> str:
    pairs = fit.redundancy().query("redundant")
    if pairs.empty:
        return (
            f"No pair of items had an overlap above {bounded(REDUNDANT)}, which would suggest that they ask the same."
        )
    named = listed(f"{row.node_a} with {row.node_b} ({bounded(row.overlap)})" for row in pairs.itertuples())
    return f"The overlap of {named} suggests that they ask nearly the same, which inflates their centrality."


def network(report: Document, subject: Subject, fit: Network) -> None:
    measure, edges = subject.measure_in(fit), fit.edges(subject.level)
    color = subject.color or "community"
    chart = drawing.network(
        fit,
        measure,
        subject.method_for(measure),
        subject.level,
        subject.members,
        not fit.directed,  # rings would look like self-loops
        subject.places_of(fit),
        color=color,
        edge_labels=subject.edge_labels,
    )
    figure = report.figure("network", "The estimated network", chart, f"Edges are {fit.weight_name}s. {chart.title}.")
    kept, counts = edges[edges["kept"]], edges["evidence"].value_counts()
    signs = (
        f", {(kept['estimate'] > 0).sum():,} positive and {(kept['estimate'] < 0).sum():,} negative"
        if len(kept)
        else ""
    )
    sentences = [
        (
            f"Of {counted(len(edges), 'possible edge')}, we kept {len(kept):,} ({len(kept) / len(edges):.0%}){signs} "
            f"({figure})."
        )
    ]
    if len(kept):
        top = largest_edges(edges, TABLED_EDGES)
        shown = {
            "Edge": fit.edge_names(top.index.to_numpy()),
            f"Estimate [{percent(subject)} interval]": cells.intervals(top, bounded),
            "Probability of its sign": list(top["p_sign"].map(cells.probability)),
            "Bayes factor": ["> 1,000" if factor > 1000 else number(factor, 1) for factor in top["bayes_factor"]],
        }
        table = report.table(
            "The largest kept edges",
            pd.DataFrame(shown),
            "The Bayes factor weighs an edge against none, under a fixed normal prior.",
        )
        is_loop = edges["node_a"] == edges["node_b"]
        if len(named := largest_edges(edges[~is_loop], NAMED_EDGES)):
            which = "The largest between items" if fit.directed else "The largest"
            sentences.append(f"{which}, with {percent(subject)} intervals, were {edges_in_words(named, fit.directed)}.")
        if fit.directed:
            loops = edges[is_loop].rename(columns={"node_a": "node"})
            sentences.append(f"The self-loops ranged {_extent(loops, 'estimate', bounded)}.")
        sentences.append(f"{table} has more.")
    report.say(*sentences, "" if subject.repeated else redundancy_in_words(fit))
    every = report.figure(
        "edges", f"All edges with their {percent(subject)} intervals", edge_charts.edges(fit, subject.level)
    )
    evidence = report.figure("evidence", "The evidence for each edge", edge_charts.evidence(fit))
    report.long_table(
        "All edges, largest first", worded(edges.sort_values("estimate", key=abs, ascending=False)), EVIDENCE_NOTE
    )
    report.say(
        f"The edges' intervals were {bounded((edges['upper'] - edges['lower']).mean())} wide on average ({every}).",
        f"Of the edges that were not kept, {counts.get(selection.NEGLIGIBLE, 0):,} were negligible and "
        f"{counts.get(selection.UNDECIDED, 0):,} remained undecided ({evidence}).",
    )


def ranked(subject: Subject, fit: Network, measure: str) -> pd.DataFrame:
    """Each node's value and rank, from the likeliest to be first."""
    table = fit.one_centrality(measure, subject.method_for(measure), subject.level, subject.members)
    ranks = fit.ranks(measure, subject.level, subject.members)
    ranks_in_words = [
        f"{low:g}" if low == high else f"{low:g} to {high:g}"
        for low, high in zip(ranks["lower"], ranks["upper"], strict=True)
    ]
    return table.assign(ranks=ranks_in_words, best_rank=ranks["lower"], p_top=ranks["p_top"]).sort_values(
        "estimate", ascending=False
    )


def leaders_in_words(subject: Subject, table: pd.DataFrame) -> str:
    places = cells.places_for(table["estimate"])
    named = listed(
        f"{row.node} ({with_interval(row, places)}, rank {row.ranks})" for row in table.head(NAMED_NODES).itertuples()
    )
    return (
        f"The highest estimates of {in_words(table['measure'].iloc[0])}, with {percent(subject)} intervals, were "
        f"those of {named}"
    )


def first_in_words(table: pd.DataFrame) -> str:
    first = table.loc[table["p_top"].idxmax()]
    if (table["p_top"] == first["p_top"]).all():
        return "No node was likelier than another to be first."
    rivals = table.drop(first.name).query("best_rank == 1")["node"]
    others = listed(rivals) if len(rivals) <= NAMED_NODES else counted(len(rivals), "other node")
    rest = f"{others} could not be ruled out" if len(rivals) else "no other node's rank interval reached first place"
    return f"The likeliest to be first was {first['node']} (probability {first['p_top']:.0%}), and {rest}."


def _rank_cells(subject: Subject, table: pd.DataFrame) -> dict[str, list[str]]:
    return {
        "Node": list(table["node"]),
        f"{in_words(table['measure'].iloc[0]).capitalize()} [{percent(subject)} interval]": cells.intervals(table),
        "Rank": list(table["ranks"]),
        "P(first)": [cells.probability(share, 2) for share in table["p_top"]],
    }


def centrality(report: Document, subject: Subject, fit: Network) -> None:
    measure, level, members = subject.measure_in(fit), subject.level, subject.members
    table = ranked(subject, fit, measure)
    usual, second = ("out_strength", "in_strength") if fit.directed else ("strength", "expected_influence")
    other = usual if measure == second else second
    beside = fit.one_centrality(other, subject.method_for(other), level, members).loc[table.index]
    shown = _rank_cells(subject, table) | {
        in_words(other).capitalize(): cells.intervals(beside),
        "Predictability": cells.intervals(fit.predictability(level).loc[table.index], bounded),
    }
    where = [
        report.table(
            "Centrality and predictability",
            pd.DataFrame(shown),
            f"Rank 1 is the most central. Ranks are {percent(subject)} intervals.",
        )
    ]
    everything = fit.centrality(fit.covering(subject.method), level, subject.bridging(fit.nodes))
    if len(fit.nodes) <= MOST_CHARTED:
        method = subject.method_for(measure)
        measures = list(
            dict.fromkeys([measure, *(name for name in measures_of(fit.pairs) if method_for(method, name))])
        )
        charts = intervals.centralities(fit, measures, method, level, members)
        where.append(
            report.figure(
                "centrality",
                f"Centralities with their {percent(subject)} intervals",
                charts,
                f"Nodes are in order of {in_words(measure)}.",
            )
        )
        note = (
            f"Lines are {percent(subject)} intervals, and the percentages are each node's probability of being first."
        )
        where.append(
            report.figure("ranks", f"Ranks by {in_words(measure)}", intervals.ranks(fit, measure, level, members), note)
        )
    relative = fit.one_centrality(measure, None, level, members, relative=True)
    above = relative.query("lower > 0").sort_values("estimate", ascending=False)["node"]
    report.long_table(
        "All centralities", worded(everything), " ".join([DRAWN_NOTE, *reconciliation(fit, measure, level, members)])
    )
    report.long_table(
        f"Relative {in_words(measure)}",
        worded(relative.drop(columns=["measure", "method"])),
        "Each node minus the average node.",
    )
    report.say(
        f"{leaders_in_words(subject, table)}; see {listed(where)}.",
        first_in_words(table),
        f"The intervals put {listed(above) if len(above) else 'no node'} above the average node.",
    )


def members_in_words(subject: Subject) -> str:
    groups = subject.members.groupby(subject.members, sort=False)
    start = "We detected" if subject.communities_were_detected else "The items were assigned to"
    if groups.ngroups in (1, len(subject.members)):
        return (
            f"{start} {'one community' if groups.ngroups == 1 else 'no community of several nodes'}, so there are no "
            "bridges."
        )
    parts = "; ".join(f"{community_name(label)} ({', '.join(own.index)})" for label, own in groups)
    return f"{start} {groups.ngroups} communities: {parts}."


def bridges(report: Document, subject: Subject, fit: Network) -> None:
    if not subject.has_bridges:
        report.say(members_in_words(subject))
        return
    members, table, edges = subject.members, ranked(subject, fit, "bridge_strength"), fit.edges(subject.level)
    shown = _rank_cells(subject, table) | {"Community": [community_name(members[node]) for node in table["node"]]}
    where = report.table("The strongest bridges", pd.DataFrame(shown).head(2 * NAMED_EDGES))
    crossing = largest_edges(edges[edges["node_a"].map(members) != edges["node_b"].map(members)], len(edges))
    report.say(
        "" if subject.repeated else members_in_words(subject),
        f"{leaders_in_words(subject, table)}; see {where}.",
        first_in_words(table),
        (
            f"Of the kept edges, {len(crossing):,} joined two communities, led by "
            f"{edges_in_words(crossing.head(NAMED_NODES), fit.directed)}."
        )
        if len(crossing)
        else "No kept edge joined two communities.",
    )


def predictability_in_words(fit: Network, level: float) -> str:
    explained = fit.predictability(level).set_index("node")["estimate"]
    cause = "The occasion before" if fit.directed else "The other nodes"
    if explained.max() < 0.005:
        return f"{cause} explained less than 1% of each node's variance."
    return (
        f"{cause} explained {explained.mean():.0%} of a node's variance on average, from "
        f"{explained.min():.0%} for {explained.idxmin()} to {explained.max():.0%} for {explained.idxmax()}."
    )
