"""Would another prior change the conclusion?"""

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core.toolkit.charts import checks
from bueg_core.toolkit.export import in_words
from bueg_core.toolkit.fitting import Sensitivity

from ..jobs import QUEUE
from ..store import Store
from .chart_pane import Gallery
from .widgets import Text, bullets, button, heading


class Priors(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.go = button("Try all priors", self._run, variant="contained")
        self.summary, self.gallery = Text(css_classes=["prior-summary"]), Gallery()
        store.follow_summary(self._clear)

    def __panel__(self) -> Viewable:
        explanation = (
            "All priors, and λ hyperpriors that want λ near 1 (small) and near 50 (large), "
            "under the method on the left."
        )
        return pn.Column(
            heading("Would another prior change the conclusion?", explanation),
            self.go,
            self.summary,
            self.gallery,
            sizing_mode="stretch_width",
        )

    def _clear(self) -> None:
        self.store.desk.drop("priors")
        self.go.disabled = self.store.shown_source.table is None
        self.summary.display(
            "A saved fit has no data to estimate again. Upload the data first." if self.go.disabled else ""
        )
        self.gallery.display([])

    def _run(self) -> None:
        store = self.store
        data, options = store.shown_source.table, store.estimate_options()
        del options["prior"]
        options |= {
            "codebook": store.shown_source.codebook,
            "method": store.shown_method,
            "level": store.level,
            "certainty": store.certainty,
            "communities": store.shown_communities,
            "workers": QUEUE.workers,
        }
        store.desk.run(
            "priors",
            "Trying all priors",
            lambda report: bueg.prior_sensitivity(data, progress=report, **options),
            self._draw,
        )

    def _draw(self, found: Sensitivity) -> None:
        measure = self.store.measure
        edges, ranks = found.edges(), found.ranks(measure)
        text = (
            f"Under {len(found.priors)} priors, {edges['changes'].sum()} of {len(edges):,} edges are kept by some and "
            f"not by others, and {ranks['changes'].sum()} of {len(ranks)} nodes move in the ranking by "
            f"{in_words(measure)}."
        )
        self.summary.display(Markup("<b>{}</b>{}").format(text, bullets(found.notices)))
        self.gallery.display(
            [
                checks.sensitivity_ranks(found, measure),
                *([checks.sensitivity_edges(found)] if edges["changes"].any() else []),
            ]
        )
