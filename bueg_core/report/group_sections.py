"""The sections on a comparison of groups."""

import pandas as pd

from ..notice import Topic
from ..plots import intervals, panels
from ..plots.chart import Chart
from ..results.comparison import Comparison
from ..results.tables import edge_name
from ..wording import counted, in_words, listed
from . import cells, sections
from .cells import bounded, equation, number, with_interval, worded
from .document import Document
from .findings import overall_verdict
from .sections import MOST_CHARTED, NAMED_NODES, percent
from .subject import Subject

PANELS_A_FIGURE = 6
MOST_TABLED = 60


def _pair_names(groups: Comparison, table: pd.DataFrame) -> list[str]:
    return [
        f"{groups.name_of(a)} − {groups.name_of(b)}" for a, b in zip(table["group_a"], table["group_b"], strict=True)
    ]


def samples(report: Document, subject: Subject, groups: Comparison) -> None:
    report.heading("Samples")
    sizes = listed(f"{name} ({fit.sample_in_words})" for name, fit in subject.fits.items())
    tables = {name: fit.descriptives() for name, fit in subject.fits.items()}
    known = {name: table for name, table in tables.items() if table["mean"].notna().any()}
    sentences = [f"We analysed {len(subject.graph.nodes)} items in {len(tables)} groups: {sizes}."]
    sentences += [notice for notice in groups.notices if groups.person and notice.topic is Topic.LINKED]
    where = [
        report.table(f"Descriptive statistics, {name}", sections.descriptive_cells(table), sections.ANSWERS_NOTE)
        for name, table in known.items()
    ]
    missing = {name: sections.missing_in_words(table, subject.fits[name].n) for name, table in known.items()}
    if len(set(missing.values())) > 1:
        sentences += [f"For {name}: {text}" for name, text in missing.items()]
    else:
        sentences += set(missing.values())
    if where:
        sentences.append(f"For the items' means and spreads, see {listed(where)}.")
    if len(known) < len(tables):
        sentences.append("Means and missing answers are not known from a correlation matrix.")
    report.say(*sentences)


def _figures(report: Document, key: str, title: str, charts: list[Chart], note: str) -> str:
    """As many as it takes for all panels to be legible."""
    starts = range(0, len(charts), PANELS_A_FIGURE)
    return listed(report.figure(key, title, charts[start : start + PANELS_A_FIGURE], note) for start in starts)


def networks(report: Document, subject: Subject, groups: Comparison) -> None:
    report.heading(f"Networks by {groups.by}")
    members = subject.members_of(groups.nodes)
    charts = panels.group_networks(groups, subject.places_of(groups), members, subject.edge_labels)
    figure = _figures(
        report, "groups", "Each group's network", charts, "All panels have the same layout and the same scale."
    )
    about = groups.describe(subject.level).rename(columns={"total_strength": "estimate"})
    shown = {
        "Group": list(map(groups.name_of, about["group"])),
        "n": list(about["n"].map("{:,}".format)),
        "Edges kept": list(about["edges_kept"].map("{:,}".format)),
        f"Total strength [{percent(subject)} interval]": cells.intervals(about),
    }
    table = report.table("The groups' networks", pd.DataFrame(shown), "Total strength is the sum of all edges' sizes.")
    each = listed(
        f"{name} kept {counted(row.edges_kept, 'edge')} and had a total strength of {with_interval(row)}"
        for name, row in zip(shown["Group"], about.itertuples(), strict=True)
    )
    report.say(f"Among the groups ({figure}, {table}), {each}.")


def each_group(report: Document, subject: Subject, groups: Comparison) -> None:
    """In place of the sections on one fit."""
    measure, level, members = subject.chosen_measure, subject.level, subject.members
    report.heading("Edges, centrality and communities")
    sentences = [sections.members_in_words(subject)]
    if len(groups.nodes) <= MOST_CHARTED:
        chart = intervals.group_centrality(groups, measure, subject.method_for(measure), level, members)
        figure = report.figure(
            "centrality", f"Each group's {in_words(measure)}, with {percent(subject)} intervals", chart
        )
        sentences.append(f"{figure} shows the centralities.")
    for name, fit in subject.fits.items():
        report.long_table(
            f"All edges, {name}", worded(fit.edges(level).sort_values("estimate", key=abs, ascending=False))
        )
    report.say(*sentences)
    for name, fit in subject.fits.items():
        top = sections.largest_edges(fit.edges(level), NAMED_NODES)
        sentences = [
            f"For {name}, "
            + (f"the largest edges were {sections.edges_in_words(top)}." if len(top) else "no edge was kept.")
        ]
        for own in dict.fromkeys([measure, *(["bridge_strength"] if subject.has_bridges else [])]):
            table = sections.ranked(subject, fit, own)
            sentences += [f"{sections.leaders_in_words(subject, table)}.", sections.first_in_words(table)]
        report.say(*sentences, sections.predictability_in_words(fit, level), sections.redundancy_in_words(fit))


def _flagged(report: Document, subject: Subject, groups: Comparison, what: str, table: pd.DataFrame) -> str:
    """`table` has each difference with its `name`."""
    found = table.query("differs").sort_values("q_value", kind="stable")
    if found.empty:
        return f"None of the {len(table):,} differences in {what} passed the false discovery rate."
    top = found.head(MOST_TABLED)
    differences = [with_interval(row, cells.places_for([row.estimate])) for row in top.itertuples()]
    shown = {
        "Groups": _pair_names(groups, top),
        what.capitalize(): list(top["name"]),
        f"Difference [{percent(subject)} interval]": differences,
    }
    note = f"The {MOST_TABLED} clearest of {len(found):,}. " if len(found) > MOST_TABLED else ""
    where = report.table(
        f"Differences in {what}",
        pd.DataFrame(shown | {"q": list(top["q_value"].map(cells.probability))}),
        f"{note}q is the adjusted p-value.",
    )
    row = top.iloc[0]
    return (
        f"Of {len(table):,} differences in {what}, {len(found):,} passed the false discovery rate ({where}). The "
        "clearest was "
        f"{row['name']} ({shown['Groups'][0]}: {differences[0]}, {equation('q', row['q_value'])})."
    )


def differences(report: Document, subject: Subject, groups: Comparison) -> None:
    report.heading("Differences between the groups")
    level, overall, totals = subject.level, groups.overall(), groups.total_strength(subject.level)
    edges, central = groups.edges(level), groups.centrality(level, subject.bridging(groups.nodes))
    shown = {
        "Groups": _pair_names(groups, overall),
        "Similarity": list(overall["similarity"].map(bounded)),
        "Overall p": list(overall["p_value"].map(cells.probability)),
        **({"Adjusted p": list(overall["q_value"].map(cells.probability))} if len(overall) > 1 else {}),
        "Edges that differ": [
            str(count) for count in edges["differs"].to_numpy().reshape(len(overall), -1).sum(axis=1)
        ],
        f"Total strength [{percent(subject)} interval]": [with_interval(row) for row in totals.itertuples()],
    }
    table = report.table(
        "Each pair of groups",
        pd.DataFrame(shown),
        (
            "Similarity is the correlation between the two groups' edges. Total strength is the first group's minus "
            "the second's."
        ),
    )
    stronger = [
        f"{name} ({number(row.estimate)})"
        for name, row in zip(shown["Groups"], totals.itertuples(), strict=True)
        if row.differs
    ]
    report.say(
        overall_verdict(groups, level),
        f"Total strength differed for {listed(stronger)}."
        if stronger
        else "No difference in total strength was found.",
        f"{table} has the numbers. A test that finds nothing does not show that the networks are the same.",
    )
    named_edges = edges.assign(name=list(map(edge_name, edges["node_a"], edges["node_b"])))
    sentences = [_flagged(report, subject, groups, "edges", named_edges)]
    if edges["differs"].any():
        charts = panels.difference_networks(
            groups, level, subject.places_of(groups), subject.members_of(groups.nodes), subject.edge_labels
        )
        figures = _figures(report, "differences", "The edges that differ", charts, "On the networks' layout and scale.")
        sentences.append(f"They are drawn in {figures}.")
    named_nodes = central.assign(name=central["measure"].map(in_words) + " of " + central["node"])
    sentences.append(_flagged(report, subject, groups, "centrality", named_nodes))
    report.long_table("All differences in edges, clearest first", worded(edges.sort_values("q_value", kind="stable")))
    report.say(*sentences)
