"""The files and the script of what is on screen."""

import io
from collections.abc import Callable

import pandas as pd

from bueg_core.toolkit.charts import Chart, distributions, intervals, networks, telling_edge
from bueg_core.toolkit.export import all_tables, estimate_lines, python_lines, report_html, valid_xml, write_fit
from bueg_core.toolkit.fitting import Communities, Comparison

from .questions import comparison as comparison_of
from .questions import grouping, left_out_groups
from .shown import Shown


def network_chart(shown: Shown) -> Chart:
    state = shown.state
    return networks.network(
        shown.fit,
        state.measure,
        shown.method,
        state.level,
        _communities_in_view(shown),
        state.rings,
        shown.places,
        state.undecided,
        color=state.color,
    )


def _communities_in_view(shown: Shown) -> Communities | None:
    return shown.groups_of_nodes if shown.state.color == "community" else shown.communities


def _selected_edge(shown: Shown) -> tuple[str, str]:
    selection = shown.selection
    return (selection[0], selection[1]) if len(selection) == 2 else telling_edge(shown.fit, selection[0])


def selected_trace(shown: Shown) -> Chart:
    fit, selection = shown.fit, shown.selection
    if shown.state.shrinkage and fit.settings["prior"].shrinkage:
        return distributions.trace_chart(fit.shrinkage_trace())
    if len(selection) == 2:
        return distributions.trace_chart(fit.edge_trace(*selection))
    return distributions.trace_chart(fit.node_trace(selection[0], shown.state.measure, shown.communities))


def selected_density(shown: Shown) -> Chart:
    selection, level = shown.selection, shown.state.level
    if len(selection) == 2:
        return distributions.edge_density(shown.fit, selection[0], selection[1], level)
    return intervals.node_edges(shown.fit, selection[0], level)


FIGURES: dict[str, Callable[[Shown], Chart]] = {
    "Network": network_chart,
    "Centrality": lambda s: intervals.centrality(s.fit, method=s.method, order=s.state.order, **s.question),
    "Relative centrality": lambda s: intervals.centrality(s.fit, order=s.state.order, relative=True, **s.question),
    "Ranks": lambda s: intervals.ranks(s.fit, **s.question),
    "Differences": lambda s: intervals.differences(s.fit, **s.question),
    "Edge differences": lambda s: intervals.edge_differences(s.fit, level=s.state.level, absolute=True),
    "Predictability": lambda s: intervals.predictability(s.fit, s.state.level),
    "Selected node or edge": selected_density,
    "Fold or shift": lambda s: distributions.shift_demo(s.fit, *_selected_edge(s)),
    "Trace": selected_trace,
}


def group_charts(shown: Shown, comparison: Comparison) -> list[Chart]:
    nodes = [shown.fit.node_index(node) for node in comparison.nodes]  # an item that holds the groups is no node there
    return networks.comparison_charts(
        comparison.with_certainty(shown.fit.certainty), shown.state.level, shown.places[nodes]
    )


def tables(shown: Shown) -> dict[str, pd.DataFrame]:
    found = all_tables(shown.fit, shown.method, **shown.question)
    found["settings"].loc[-1] = "data", shown.view.data
    return found | {"settings": found["settings"].sort_index().reset_index(drop=True)}


def report(shown: Shown, comparison: Comparison | None) -> bytes:
    state = shown.state
    return report_html(
        shown.fit,
        shown.method,
        state.level,
        _communities_in_view(shown),
        comparison,
        state.measure,
        shown.view.data,
        shown.places,
        state.color,
    ).encode()


def saved_fit(shown: Shown) -> bytes:
    write_fit(shown.fit, file := io.BytesIO(), shown.view)
    return file.getvalue()


def graph(shown: Shown) -> bytes:
    import networkx as nx

    found = shown.fit.to_networkx(True, shown.method, shown.state.level, shown.communities)
    found.graph["data"] = shown.view.data
    for node, (x, y) in zip(shown.fit.nodes, shown.places.tolist(), strict=True):
        found.nodes[node].update(x=x, y=y)
    nx.write_graphml(found, file := io.BytesIO())
    return valid_xml(file.getvalue())


def script(shown: Shown) -> str:
    """The Python lines that give the tables on screen."""
    shown = shown.in_full
    state, fit, source = shown.state, shown.fit, shown.state.source
    if source.fit:
        fitting = [f"fit = {source.expression}.with_burn_in({state.burn_in})"]
    else:
        fitting = estimate_lines(fit, source.expression)
    if comparison_of(shown) and (by := grouping(shown)):
        without = f", without={groups!r}" if (groups := left_out_groups(shown, by)) else ""
        fitting += [
            f"options = fit.settings | {{'draws': {state.options()['draws']}}}",
            f"groups = bueg.compare_groups(data, by={by!r}{without}, **options).with_labels()",
        ]
    return python_lines(fitting, fit.certainty, shown.method, state.level, state.measure, shown.communities)
