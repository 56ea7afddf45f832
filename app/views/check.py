"""The Check page: do the intervals hold in studies like this one, and what does EBICglasso find?"""

from dataclasses import replace

import pandas as pd
import panel as pn
import param
from markupsafe import Markup
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core import defaults
from bueg_core.toolkit.charts import checks, plain_network
from bueg_core.toolkit.export import coverage_verdict
from bueg_core.toolkit.fitting import MEASURES
from bueg_core.toolkit.simulation import Floats, glasso_edges

from ..jobs import QUEUE
from ..store import Store
from .chart_pane import Gallery
from .status import veiled
from .widgets import Text, button, control, heading, titled_table, wrapping

CHART_SIZE = (400, 300)


class Check(pn.viewable.Viewer):
    n = param.Integer(
        300, bounds=(5, 100_000), step=100, label="Participants", doc="Run again with another number to add it."
    )
    replications = param.Selector(
        default=defaults.CHECK_REPLICATIONS,
        objects=[20, defaults.CHECK_REPLICATIONS, 300],
        label="Simulated studies",
        doc="For each truth",
    )

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._found: dict[int, pd.DataFrame] = {}
        self._checked: object = None  # the draws and the level behind `_found`
        self.verdict = Text(css_classes=["check-verdict"])
        self.results = Gallery(basis=230)
        self.table = Text(css_classes=["coverage"])
        self.networks = Gallery()
        store.follow(self._reset, "level", page="Check")
        store.follow(self._compare, page="Check")
        store.follow(self._draw, "measure", "method", page="Check")

    def __panel__(self) -> Viewable:
        explanation = (
            "Each simulated study draws participants from a known truth, with your ordinal categories and missing "
            "answers, and estimates the network under your settings. The prior made none of the three truths: your "
            "own rows, a sparse network of their clearest edges, and a factor model fitted to them. A good interval "
            "holds as often as it promises under all three, and is narrow enough for your question."
        )
        go = button("Simulate", self._run, variant="contained", margin=(9, 8))
        return veiled(
            self.store,
            heading("Do the intervals hold?", explanation),
            wrapping(control(self, "n", width=240), control(self, "replications", width=170), go),
            self.verdict,
            self.results,
            self.table,
            heading(
                "Beside EBICglasso",
                "The usual frequentist estimate of the same correlations. It has no intervals.",
            ),
            self.networks,
        )

    def _basis(self) -> object:
        return self.store.fit.posterior, self.store.level

    def _reset(self) -> None:
        if self._checked == self._basis():  # only the certainty has moved, and no interval depends on it
            return
        self._checked = self._basis()
        self.store.desk.drop("check")
        self._found, self.n = {}, min(self.store.fit.n, self.param.n.bounds[1])
        self._draw()

    def _run(self) -> None:
        fit, n, count, level = self.store.fit, self.n, self.replications, self.store.level

        def done(table: pd.DataFrame) -> None:
            if (fit.posterior, level) == self._basis():
                self._found[n] = table
                self._draw()

        self.store.desk.run(
            "check",
            "Simulating",
            lambda report: bueg.check_coverage(fit, n, count, level=level, workers=QUEUE.workers, progress=report),
            done,
        )

    def _draw(self) -> None:
        if not self._found:
            self.results.display([])
            self.verdict.display("")
            self.table.display("")
            return
        table = pd.concat([self._found[n] for n in sorted(self._found)], ignore_index=True)
        measure = self.store.measure if self.store.measure in MEASURES else "strength"
        charts = [checks.coverage(table, measure, self.store.level, truth) for truth in table["truth"].unique()]
        self.results.display([replace(chart, size=CHART_SIZE) for chart in [*charts, checks.widths(table, measure)]])
        self.verdict.display(Markup("<b>{}</b>").format(coverage_verdict(table, self.store.method, self.store.level)))
        self.table.display(titled_table("In numbers", table[table["measure"] == measure]))

    def _compare(self) -> None:
        fit, places = self.store.fit, self.store.places

        def done(classical: Floats) -> None:
            both = {"Bayesian": fit.selection.edges, "EBICglasso": classical}
            largest = max(abs(edges).max() for edges in both.values())
            self.networks.display(
                [
                    plain_network(f"{name}: {(edges != 0).sum()} edges", fit.nodes, edges, places, largest)
                    for name, edges in both.items()
                ]
            )

        self.networks.display([])
        self.store.desk.run(
            "glasso",
            "Running EBICglasso",
            lambda _: glasso_edges(fit.evidence.correlations, fit.n),
            done,
        )
