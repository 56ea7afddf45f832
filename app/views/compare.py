"""The Compare page: nodes and edges with each other, groups, and priors."""

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.charts import intervals
from bueg_core.toolkit.export import edge_verdict, headline, node_verdict

from ..shown import Shown
from ..state import SECTIONS, SUMMARY
from ..store import Store
from .chart_pane import Gallery
from .controls import menus, switched
from .groups import Groups
from .inputs import Choices
from .network_switch import network_switch
from .priors import priors_section
from .status import veiled
from .widgets import Text, heading, wrapping

MENU = {"width": 170, "margin": (10, 8, 4, 8)}


def _verdict(sentence: str) -> Markup:
    return Markup('<b role="status">{}</b>').format(sentence)


def _nodes(store: Store) -> Viewable:
    answer, verdict, gallery = Text(css_classes=["most-central"]), Text(css_classes=["node-verdict"]), Gallery()
    pickers, show = menus(["First node", "Second node"], lambda nodes: store.change(nodes=nodes), **MENU)

    def draw(shown: Shown) -> None:
        note = Markup("<b>{}</b> Ranks and differences always allow for bias as the span method does.")
        answer.display(note.format(headline(shown.fit, **shown.question)))
        charts = [intervals.ranks(shown.fit, **shown.question)]
        if len(shown.fit.nodes) <= intervals.MOST_MATRIX_NODES:
            charts.append(intervals.differences(shown.fit, **shown.question))
        gallery.display(charts)

    def compare(shown: Shown) -> None:
        chosen = shown.named(shown.state.nodes)
        a, b = chosen if len(chosen) == 2 else shown.leaders[:2]
        show(shown.fit.nodes, [a, b])
        verdict.display(_verdict(node_verdict(shown.fit, a, b, **shown.question)))

    store.follow(draw, *SUMMARY, page="Compare", section="Nodes")
    store.follow(compare, *SUMMARY, "nodes", page="Compare", section="Nodes")
    title = heading("Which node is most central, and how sure is that?")
    return pn.Column(title, answer, wrapping(*pickers), verdict, gallery, sizing_mode="stretch_width")


def _edges(store: Store) -> Viewable:
    verdict, gallery = Text(css_classes=["edge-verdict"]), Gallery()
    labels = ["First edge, from", "First edge, to", "Second edge, from", "Second edge, to"]
    pickers, show = menus(labels, lambda ends: store.change(edges=ends), **MENU)

    def compare(shown: Shown) -> None:
        ends = shown.named(shown.state.edges)
        if len(ends) < len(labels):
            largest = shown.fit.edges().query("node_a != node_b").sort_values("mean", key=abs, ascending=False)
            ends = (2 * largest[["node_a", "node_b"]][:2].to_numpy().ravel().tolist())[: len(labels)]
        show(shown.fit.nodes, ends)
        verdict.display(_verdict(edge_verdict(shown.fit, (ends[0], ends[1]), (ends[2], ends[3]), shown.state.level)))

    def draw(shown: Shown) -> None:
        gallery.display([intervals.edge_differences(shown.fit, level=shown.state.level, absolute=True)])

    store.follow(draw, "level", page="Compare", section="Edges")
    store.follow(compare, "level", "edges", page="Compare", section="Edges")
    title = heading("Is one edge stronger than another?", "This compares their sizes, whatever their signs.")
    return pn.Column(title, wrapping(*pickers), verdict, gallery, sizing_mode="stretch_width")


BUILDERS = dict(zip(SECTIONS, (_nodes, _edges, Groups, priors_section), strict=True))


def compare_page(store: Store) -> Viewable:
    choice = Choices(lambda place: store.change(section=SECTIONS[place]), labels=list(SECTIONS), margin=8)
    store.watch(lambda state: choice.param.update(chosen=SECTIONS.index(state.section)), "section")
    return veiled(
        store,
        wrapping(choice, network_switch(store, "Compare", margin=8)),
        switched(store, "section", lambda name: BUILDERS[name](store)),
    )
