"""The settings."""

import panel as pn
from panel.viewable import Viewable

from bueg_core.toolkit.charts import hyperprior
from bueg_core.toolkit.fitting import RatePrior

from ..settings import PAPER, RATE_SETTINGS, SAMPLING, SUMMARY
from ..store import Store
from .chart_pane import ChartPane
from .status import veiled
from .widgets import Text, button, control, menu


class Sidebar(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.controls = c = {name: control(store, name) for name in ("burn_in", "certainty", *SAMPLING, *SUMMARY)}
        self.presets = [
            button(
                label,
                pn.io.hold()(lambda values=values: store.param.update(values)),
                size="small",
                sizing_mode="stretch_width",
                margin=(6, 6, 2, 6),
            )
            for label, values in (("Default", store.default_values()), ("Paper", PAPER))
        ]
        self.picture = ChartPane(
            "pane-hyperprior", titled=False, height=84, sizing_mode="stretch_width", styles={"border": "none"}
        )

        self.paper_rule = menu(
            "Edges kept",
            "Its interval misses 0",
            options=["By 95% rule"],
            disabled=True,
            visible=False,
            sizing_mode="stretch_width",
        )

        def row(*items: Viewable | pn.viewable.Viewer) -> Viewable:
            return pn.Row(*items, sizing_mode="stretch_width")

        def help_line(text: str) -> Text:
            return Text(text, size=11, margin=(0, 8, 4, 8), styles={"color": "#5F6670"})

        self._layout = pn.Column(
            row(*self.presets),
            help_line("Presets: this project's advice, or the paper's."),
            c["prior"],
            row(*(c[name] for name in RATE_SETTINGS)),
            veiled(store, self.picture),
            c["measure"],
            c["method"],
            row(c["level"], c["certainty"], self.paper_rule),
            row(c["burn_in"], c["draws"]),
            c["robust"],
            help_line(store.param.robust.doc),
            c["ordinal"],
            help_line(store.param.ordinal.doc),
            c["seed"],
            c["missing"],
            c["communities"],
            sizing_mode="stretch_width",
            margin=(0, 4),
        )
        store.param.watch(self._enable, ["prior", "fixed", "source"])
        self._enable()
        store.follow(self._draw)

    def __panel__(self) -> Viewable:
        return self._layout

    def _enable(self, *_: object) -> None:
        store = self.store
        unused = set() if store.has_rate else set(RATE_SETTINGS)
        unused |= {"shape", "rate"} if store.fixed else set()
        for name in SAMPLING:
            self.controls[name].disabled = name in unused or bool(store.source.fit)
        for preset in self.presets:
            preset.disabled = bool(store.source.fit)

    def _draw(self) -> None:
        by_sign = self.store.fit.certainty is not None
        self.controls["certainty"].visible = by_sign
        self.paper_rule.visible = not by_sign
        has_rate = isinstance(self.store.fit.settings["prior"], RatePrior)
        self.picture.card.visible = has_rate
        if has_rate:
            self.picture.display(hyperprior(self.store.fit))
