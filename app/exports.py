"""The files and the script of what is on screen."""

import io
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import bueg_core as bueg
from bueg_core.toolkit.charts import Chart, checks, distributions, drawing, edge_charts, intervals, panels, telling_edge
from bueg_core.toolkit.export import Subject, estimate_lines, python_lines, valid_xml, write_result
from bueg_core.toolkit.fitting import Bootstrap, Communities, Comparison, PointNetwork, RepeatedNetwork

from . import questions
from .shown import Shown

ONE_NETWORK = "Repeated measures have several networks, and these data have one."
NO_GROUPS = "Compare groups first, on the Compare page."
NO_SUPPLEMENT = "Choose a classical supplement first. It needs the data, and its bootstrap needs the rows."


@dataclass(frozen=True, eq=False)
class Results:
    """What is on screen, with the answers to the slow questions that the visitor has asked."""

    shown: Shown
    groups: Comparison | None = None
    classical: PointNetwork | None = None

    @property
    def is_about_groups(self) -> bool:
        """Then the fit on screen is only one of them, or has each person twice."""
        shown, groups = self.shown, self.groups
        if groups is None or groups.nodes != shown.fit.nodes:
            return False
        return bool(shown.state.source.comparison or questions.files_of(shown) or groups.person)

    @cached_property
    def subject(self) -> Subject:
        shown, state = self.shown, self.shown.state
        files = [file.name for file in questions.files_of(shown).values()] if self.is_about_groups else []
        groups = self.groups and self.groups.with_certainty(shown.fit.certainty)
        return Subject(
            groups if groups and self.is_about_groups else shown.whole,
            shown.method if shown.survey else state.method,
            state.level,
            "detect" if shown.way_to_communities == "detect" else shown.groups_of_nodes,
            groups,
            state.measure,
            ", ".join(files) or shown.view.data,
            shown.places,
            state.color,
            self.classical or (),
            greyscale=state.greyscale,
            edge_labels=state.edge_labels,
        )

    @property
    def comparison(self) -> Comparison:
        if (groups := self.subject.groups) is None:
            raise ValueError(NO_GROUPS)
        return groups

    @property
    def glasso(self) -> PointNetwork:
        if self.classical is None:
            raise ValueError(NO_SUPPLEMENT)
        return self.classical

    @property
    def bootstrap(self) -> Bootstrap:
        if not isinstance(self.classical, Bootstrap):
            raise ValueError(NO_SUPPLEMENT)
        return self.classical


def network_chart(shown: Shown, side: int | None = None, edge_labels: bool = False) -> Chart:
    state = shown.state
    return drawing.network(
        shown.fit,
        state.measure,
        shown.method,
        state.level,
        _communities_in_view(shown),
        state.rings,
        shown.places,
        state.undecided,
        color=state.color,
        edge_labels=edge_labels,
        side=side,
    )


def all_networks(shown: Shown) -> list[Chart]:
    if not isinstance(shown.whole, bueg.RepeatedFit):
        raise ValueError(ONE_NETWORK)
    members = shown.groups_of_nodes if shown.state.color == "community" else None
    return panels.networks(shown.whole, shown.places, members, shown.state.edge_labels)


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
    return intervals.node_edges(shown.fit, selection[0], level, shown.looks_at_arrivals)


def _of_groups(results: Results) -> dict[str, Any]:
    """The arguments that the groups' drawings share."""
    subject, groups = results.subject, results.comparison
    members = subject.members_of(groups.nodes) if results.shown.state.color == "community" else None
    return {"comparison": groups, "places": subject.places_of(groups), "communities": members}


def group_centrality(results: Results) -> Chart:
    shown, groups = results.shown, results.comparison
    members = results.subject.members_of(groups.nodes)
    return intervals.group_centrality(groups, shown.state.measure, shown.method, shown.state.level, members)


def group_networks(results: Results, edge_labels: bool = False) -> list[Chart]:
    return panels.group_networks(**_of_groups(results), edge_labels=edge_labels)


def group_differences(results: Results, edge_labels: bool = False) -> list[Chart]:
    return panels.difference_networks(**_of_groups(results), level=results.shown.state.level, edge_labels=edge_labels)


def chosen_charts(results: Results) -> Chart | Sequence[Chart]:
    shown = results.shown
    fit, state = shown.fit, shown.state
    makers: dict[str, Callable[[], Chart | Sequence[Chart]]] = {
        "Network": lambda: network_chart(shown, edge_labels=state.edge_labels),
        "All networks": lambda: all_networks(shown),
        "All edges": lambda: edge_charts.edges(fit, state.level),
        "Evidence": lambda: edge_charts.evidence(fit),
        "Centralities": lambda: intervals.centralities(fit, None, shown.method, state.level, shown.communities),
        "Centrality": lambda: intervals.centrality(fit, method=shown.method, order=state.order, **shown.question),
        "Relative centrality": lambda: intervals.centrality(fit, order=state.order, relative=True, **shown.question),
        "Ranks": lambda: intervals.ranks(fit, **shown.question),
        "Differences": lambda: intervals.differences(fit, **shown.question),
        "Edge differences": lambda: intervals.edge_differences(fit, level=state.level, absolute=True),
        "Predictability": lambda: intervals.predictability(fit, state.level),
        "Selected node or edge": lambda: selected_density(shown),
        "Fold or shift": lambda: distributions.shift_demo(fit, *_selected_edge(shown)),
        "Trace": lambda: selected_trace(shown),
        "Groups": lambda: group_networks(results, state.edge_labels),
        "Group differences": lambda: group_differences(results, state.edge_labels),
        "Group centrality": lambda: group_centrality(results),
        "EBICglasso": lambda: drawing.network(
            results.glasso,
            communities=results.subject.members,
            places=shown.places,
            edge_labels=state.edge_labels,
        ),
        "Bootstrapped edges": lambda: edge_charts.edges(results.bootstrap, state.level),
        "Case dropping": lambda: checks.stability(results.bootstrap, communities=shown.communities),
    }
    return makers[state.figure]()


def figure(results: Results, kind: str, **resolution: int) -> bytes:
    from bueg_core.toolkit.printing import as_plot, figure_bytes

    state = results.shown.state
    return figure_bytes(as_plot(chosen_charts(results), state.titled, state.greyscale), kind, state.width, **resolution)


def saved_fit(shown: Shown) -> bytes:
    write_result(shown.whole, file := io.BytesIO(), shown.view)
    return file.getvalue()


def saved_comparison(results: Results) -> bytes:
    groups = results.comparison
    view = results.shown.view._replace(data=results.subject.name, places=results.subject.places_of(groups).tolist())
    write_result(groups, file := io.BytesIO(), view)
    return file.getvalue()


def graph(shown: Shown) -> bytes:
    import networkx as nx

    found = shown.fit.to_networkx(True, shown.method, shown.state.level, shown.communities)
    found.graph["data"] = shown.view.data
    for node, (x, y) in zip(shown.fit.nodes, shown.places.tolist(), strict=True):
        found.nodes[node].update(x=x, y=y)
    nx.write_graphml(found, file := io.BytesIO())
    return valid_xml(file.getvalue())


def _comparing_lines(shown: Shown) -> list[str]:
    lines = [f"options = fit.settings | {{'draws': {shown.state.options()['draws']}}}"]
    if by := questions.grouping(shown):
        without = f", without={groups!r}" if (groups := questions.left_out_groups(shown, by)) else ""
        return [*lines, f"groups = bueg.compare_groups(data, by={by!r}{without}, **options).with_labels()"]
    lines.append("files = {")
    for label, file in questions.files_of(shown).items():
        data = f"bueg.Correlations({file.expression}, {file.codebook.n})" if file.codebook.n else file.expression
        lines.append(f"    {label!r}: {data},")
    return [*lines, "}", "groups = bueg.compare_groups(files, **options)"]


def script(shown: Shown) -> str:
    """The Python lines that give the tables on screen."""
    shown = shown.in_full
    state, fit, source = shown.state, shown.fit, shown.state.source
    if source.comparison:
        fitting = [f"groups = {source.expression}", f"fit = groups.largest.with_burn_in({state.burn_in})"]
    elif source.fit:
        fitting = [f"{'fit' if shown.survey else 'repeated'} = {source.expression}.with_burn_in({state.burn_in})"]
    else:
        fitting = estimate_lines(shown.whole, source.expression)
        fitting += _comparing_lines(shown) if questions.comparison(shown) else []
    if isinstance(fit, RepeatedNetwork):
        fitting.append(f"fit = repeated.{fit.name}")
    if questions.supplement(shown) and fit.codebook.n:
        fitting.append("classical = bueg.ebic_glasso(data, codebook=fit.codebook)")
    elif questions.supplement(shown):
        missing = ", missing='drop'" if state.missing == "drop" else ""
        fitting.append(
            f"classical = bueg.bootstrap(data, codebook=fit.codebook, correlation={state.supplement!r}, "
            f"seed={state.seed}{missing})"
        )
    return python_lines(fitting, fit.certainty, shown.method, state.level, state.measure, shown.communities)
