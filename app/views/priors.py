"""Would another prior change the conclusion?"""

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.charts import checks
from bueg_core.toolkit.export import in_words

from .. import questions
from ..shown import Shown
from ..state import SUMMARY
from ..store import Store
from .chart_pane import Gallery
from .inputs import Button
from .widgets import Text, bullets, heading

EXPLANATION = (
    "Your prior, all others, and λ hyperpriors that want λ near 1 (small) and near 50 (large), under your method."
)
ONE_AT_A_TIME = "For repeated measures, choose another prior in the settings, and look at Explore again."
NO_DATA = "A saved fit has no data to estimate again. Upload the data first."


def priors_section(store: Store) -> Viewable:
    go = Button("Try all priors", lambda: store.change(trying_priors=True), "main")
    summary, gallery = Text(css_classes=["prior-summary"]), Gallery(basis=640, least=640)

    def draw(shown: Shown) -> None:
        source = shown.state.source
        go.disabled = source.table is None or source.is_repeated
        found = store.answer("priors", questions.sensitivity(shown))
        if found is None:
            summary.display(ONE_AT_A_TIME if source.is_repeated else NO_DATA if go.disabled else "")
            gallery.display([])
            return
        measure, found = shown.state.measure, found.renamed(shown.names)
        edges, ranks = found.edges(), found.ranks(measure)
        text = (
            f"Under {len(found.priors)} priors, edges that some keep and others do not: {edges['changes'].sum()} of "
            f"{len(edges):,}. "
            f"Nodes that move in the ranking by {in_words(measure)}: {ranks['changes'].sum()} of {len(ranks)}."
        )
        summary.display(Markup("<b>{}</b>{}").format(text, bullets(found.notices)))
        charts = [checks.sensitivity_ranks(found, measure)]
        gallery.display([*charts, checks.sensitivity_edges(found)] if edges["changes"].any() else charts)

    store.follow(draw, *SUMMARY, "trying_priors", "answered", page="Compare", section="Priors")
    return pn.Column(
        heading("Would another prior change the conclusion?", EXPLANATION),
        go,
        summary,
        gallery,
        sizing_mode="stretch_width",
    )
