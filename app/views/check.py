"""The Check page: do the intervals hold in studies like this one, and what does EBICglasso find?"""

from dataclasses import replace

import pandas as pd
import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.charts import checks, panels
from bueg_core.toolkit.export import counted, coverage_verdict
from bueg_core.toolkit.fitting import MEASURES

from .. import questions
from ..settings import Number
from ..shown import Shown
from ..state import MOST_SIZES
from ..store import Store
from .chart_pane import Gallery
from .controls import NumberBox, control
from .inputs import Button
from .status import veiled
from .widgets import Text, heading, titled_table, wrapping

CHART_SIZE = (400, 300)
PARTICIPANTS = Number("Participants", "Run again with another number to add it", 5, 100_000, whole=True)
OF_REPEATED = (
    "This page simulates surveys. For repeated measures, the manual's page on coverage has a study of diaries, panels "
    "and single series, with skewed answers and with people who differ in their slopes."
)


class Check(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.n = NumberBox(PARTICIPANTS, lambda _: None, store.desk.complain, width=240)
        self.verdict = Text(css_classes=["check-verdict"])
        self.results = Gallery(basis=230)
        self.table = Text(css_classes=["coverage"])
        self.networks = Gallery(basis=320)
        self._for_surveys = pn.Column(sizing_mode="stretch_width")
        self._for_repeated = pn.Column(heading("Do the intervals hold?", OF_REPEATED), sizing_mode="stretch_width")
        store.follow(self._choose, page="Check")
        store.follow(self._draw, "measure", "method", "level", "sizes", "replications", "answered", page="Check")
        store.follow(self._compare, "certainty", "moved", "answered", page="Check")

    def __panel__(self) -> Viewable:
        explanation = (
            "Each simulated study draws participants from a known truth, with your ordinal categories and missing "
            "answers, and estimates the network under your settings. The prior made none of the three truths: your "
            "own rows, a sparse network of their clearest edges, and a factor model fitted to them. A good interval "
            "holds as often as it promises under all three, and is narrow enough for your question."
        )
        go = Button("Simulate", self._run, "main", margin=(9, 8))
        self._for_surveys[:] = [
            heading("Do the intervals hold?", explanation),
            wrapping(self.n.widget, control(self.store, "replications", width=170), go),
            self.verdict,
            self.results,
            self.table,
            heading(
                "Beside EBICglasso",
                "The usual frequentist estimate, from the items' Pearson correlations. It has no intervals.",
            ),
            self.networks,
        ]
        return veiled(self.store, self._for_surveys, self._for_repeated)

    def _choose(self, shown: Shown) -> None:
        self._for_surveys.visible, self._for_repeated.visible = bool(shown.survey), not shown.survey
        self.n.show(min(shown.fit.n, PARTICIPANTS.high))

    def _run(self) -> None:
        sizes = tuple(dict.fromkeys([*self.store.state.sizes, self.n.value]))
        self.store.change(sizes=sizes[-MOST_SIZES:])

    def _tables(self, shown: Shown) -> list[pd.DataFrame]:
        """Those that are ready. One size is simulated at a time."""
        asked = [questions.coverage(shown, n) for n in shown.state.sizes if shown.survey]
        known = [self.store.known("check", question) for question in asked]
        self.store.answer(
            "check", next((question for question, table in zip(asked, known, strict=True) if table is None), None)
        )
        return [table for table in known if table is not None]

    def _draw(self, shown: Shown) -> None:
        state = shown.state
        if not (tables := self._tables(shown)):
            self.results.display([])
            self.verdict.display("")
            self.table.display("")
            return
        table = pd.concat(tables).sort_values("n", kind="stable", ignore_index=True)
        measure = state.measure if state.measure in MEASURES else "strength"
        charts = [checks.coverage(table, measure, state.level, truth) for truth in table["truth"].unique()]
        self.results.display([replace(chart, size=CHART_SIZE) for chart in [*charts, checks.widths(table, measure)]])
        self.verdict.display(Markup("<b>{}</b>").format(coverage_verdict(table, state.method, state.level)))
        self.table.display(titled_table("In numbers", table[table["measure"] == measure]))

    def _compare(self, shown: Shown) -> None:
        classical = self.store.answer("glasso", questions.glasso(shown))
        both = {} if classical is None else {"Bayesian": shown.fit.selection.edges, "EBICglasso": classical}
        largest = max((abs(edges).max() for edges in both.values()), default=0)
        self.networks.display(
            [
                panels.panel(f"{name}: {counted((edges != 0).sum(), 'edge')}", shown.fit, edges, shown.places, largest)
                for name, edges in both.items()
            ]
        )
