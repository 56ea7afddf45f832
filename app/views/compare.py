"""The Compare page: nodes and edges with each other, groups, and priors."""

import panel as pn
import panel_material_ui as pmui
import param
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.charts import intervals
from bueg_core.toolkit.export import headline

from ..store import Store
from .chart_pane import Gallery
from .groups import Groups
from .priors import Priors
from .status import veiled
from .widgets import Text, heading, switched


def _nodes(store: Store) -> Viewable:
    answer, gallery = Text(css_classes=["most-central"]), Gallery()

    def draw() -> None:
        arguments = store.fit, store.measure, store.level, store.shown_communities
        answer.display(
            Markup("<b>{}</b> Ranks and differences always allow for bias as the span method does.").format(
                headline(*arguments)
            )
        )
        gallery.display(
            [
                intervals.ranks(*arguments),
                *([intervals.differences(*arguments)] if len(store.fit.nodes) <= intervals.MOST_MATRIX_NODES else []),
            ]
        )

    store.follow_summary(draw, page="Compare")
    return pn.Column(
        heading("Which node is most central, and how sure is that?"), answer, gallery, sizing_mode="stretch_width"
    )


def _edges(store: Store) -> Viewable:
    gallery = Gallery()
    store.follow(
        lambda: gallery.display([intervals.edge_differences(store.fit, level=store.level)]), "level", page="Compare"
    )
    return pn.Column(heading("Is one edge stronger than another?"), gallery, sizing_mode="stretch_width")


SECTIONS = {"Nodes": _nodes, "Edges": _edges, "Groups": Groups, "Priors": Priors}


class Compare(pn.viewable.Viewer):
    section = param.Selector(objects=list(SECTIONS))

    def __init__(self, store: Store) -> None:
        super().__init__()
        choice = pmui.RadioButtonGroup(options=list(SECTIONS), value=self.section, size="small", margin=(8, 8))
        choice.link(self, value="section")
        self._layout = veiled(store, choice, switched(self.param.section, lambda name: SECTIONS[name](store)))

    def __panel__(self) -> Viewable:
        return self._layout
