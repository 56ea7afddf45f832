"""The Check page: do the intervals hold in studies like this one, and what does EBICglasso find?"""

import pandas as pd
import panel as pn
import param
from panel.viewable import Viewable

import bueg_core as bueg
from bueg_core import defaults
from bueg_core.toolkit.charts import checks, plain_network
from bueg_core.toolkit.fitting import MEASURES
from bueg_core.toolkit.simulation import Floats, glasso_edges

from ..jobs import QUEUE
from ..store import Store
from .chart_pane import Gallery
from .status import veiled
from .widgets import Text, button, control, heading, titled_table, wrapping


class Check(pn.viewable.Viewer):
    n = param.Integer(
        300, bounds=(5, 100_000), step=100, label="Participants", doc="Run again with another number to add it."
    )
    replications = param.Selector(
        default=defaults.CHECK_REPLICATIONS,
        objects=[50, defaults.CHECK_REPLICATIONS, 1000],
        label="Simulated studies",
        doc="More are steadier.",
    )

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self._found: dict[int, pd.DataFrame] = {}
        self.results, self.table, self.networks = Gallery(), Text(css_classes=["coverage"]), Gallery()
        store.follow(self._reset, "level", page="Check")
        store.follow(self._compare, page="Check")
        store.follow(self._draw, "measure", page="Check")

    def __panel__(self) -> Viewable:
        explanation = (
            "Each simulated study takes a network that your data find plausible, draws participants from it, and "
            "estimates it under your prior. A good interval holds as often as it promises, and is narrow enough for "
            "your question."
        )
        go = button("Simulate", self._run, variant="contained", margin=(9, 8))
        return veiled(
            self.store,
            heading("Do the intervals hold?", explanation),
            wrapping(control(self, "n", width=240), control(self, "replications", width=170), go),
            self.results,
            self.table,
            heading(
                "Beside EBICglasso",
                "The usual frequentist estimate of the same correlations. It keeps more small edges, and has no "
                "intervals.",
            ),
            self.networks,
        )

    def _reset(self) -> None:
        self.store.desk.drop("check")
        self._found, self.n = {}, min(self.store.fit.n, self.param.n.bounds[1])
        self._draw()

    def _run(self) -> None:
        fit, n, count, level = self.store.fit, self.n, self.replications, self.store.level

        def done(table: pd.DataFrame) -> None:
            if (fit, level) == (self.store.fit, self.store.level):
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
            self.table.display("")
            return
        table = pd.concat([self._found[n] for n in sorted(self._found)], ignore_index=True)
        measure = self.store.measure if self.store.measure in MEASURES else "strength"
        self.results.display([checks.coverage(table, measure, self.store.level), checks.widths(table, measure)])
        self.table.display(titled_table("In numbers", table[table["measure"] == measure]))

    def _compare(self) -> None:
        fit, places = self.store.fit, self.store.places

        def done(classical: Floats) -> None:
            both = {"Bayesian": fit.posterior.pruned, "EBICglasso": classical}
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
