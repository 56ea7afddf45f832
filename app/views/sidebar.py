"""The settings. The few that the paper is about stay in view, and a page shows only those that affect it."""

from functools import partial
from typing import Any

import panel as pn
from panel.viewable import Viewable

from bueg_core.toolkit.charts import hyperprior
from bueg_core.toolkit.export import in_words
from bueg_core.toolkit.fitting import ALL_MEASURES, PRIORS, RatePrior, nearest_measure

from ..shown import Shown
from ..state import DEFAULTS, PAPER, RATE, SAMPLING, SETTINGS, SUMMARY, State
from ..store import Store
from .chart_pane import ChartPane
from .controls import control, following
from .inputs import Button
from .status import veiled
from .widgets import Island, Text, menu, wrapping

NARROW = 1000  # pixels, below which the settings fold away altogether
ALL = {*SAMPLING, "burn_in", *SUMMARY}
SETTINGS_OF_PAGE: dict[str, set[str]] = {
    "Explore": ALL,
    "Data": set(),
    "Compare": ALL,
    "Check": ALL - {"communities"},
    "Learn": set(),
    "Export": ALL,
    "Help": set(),
}
IDLE_IN_SECTION = {"Nodes": {"method", "certainty"}, "Edges": {"measure", "method", "certainty", "communities"}}
FOLDED = ("level", "certainty", "communities", "draws", "seed", "missing", "robust", "ordinal")


def settings_in_use(state: State) -> set[str]:
    idle = IDLE_IN_SECTION.get(state.section, set()) if state.page == "Compare" else set()
    if state.source.is_repeated:
        idle = ALL if state.page == "Check" else idle | {"ordinal"}
    return SETTINGS_OF_PAGE[state.page] - idle


def _help(text: str) -> Viewable:
    return Text(text, size=11, margin=(0, 8, 4, 8), styles={"color": "#5F6670"}).pane


def _row(*items: Viewable) -> Viewable:
    return pn.Row(*items, sizing_mode="stretch_width")


class Sidebar(pn.viewable.Viewer):
    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store = store
        self.controls = c = {name: control(store, name) for name in ALL - {"communities", "measure"}}
        for name in ("communities", "measure"):  # their choices depend on the data
            c[name] = menu(SETTINGS[name].label, SETTINGS[name].help, sizing_mode="stretch_width")
        self._show_measures = following(c["measure"], lambda measure: store.change(measure=measure))
        self._helps = {name: _help(SETTINGS[name].help) for name in ("robust", "ordinal")}
        self._show_communities = following(c["communities"], lambda way: store.change(communities=way))
        small: dict[str, Any] = {"look": "small", "sizing_mode": "stretch_width", "margin": (6, 6, 2, 6)}
        self.presets = [
            Button(label, partial(self._preset, values), **small)
            for label, values in (("Default", {}), ("Paper", PAPER))
        ]
        self.picture = ChartPane(
            "pane-hyperprior", titled=False, height=84, sizing_mode="stretch_width", styles={"border": "none"}
        )
        with_rate = [
            Button(kind.label, partial(store.change, prior=name), "small link", margin=(0, 2))
            for name, kind in PRIORS.items()
            if issubclass(kind, RatePrior)
        ]
        self.no_rate = pn.Column(
            _help("This prior has no λ. These have one:"), wrapping(*with_rate), sizing_mode="stretch_width"
        )
        self.paper_rule = menu(
            "Edges kept",
            "Its interval misses 0",
            options=["By 95% rule"],
            disabled=True,
            visible=False,
            sizing_mode="stretch_width",
        )
        self.saved = _help("A saved fit keeps how it was sampled.")
        self.more = Button("", self._fold, "small link", margin=(8, 6, 2, 2))
        self.folded = pn.Column(
            _row(c["level"], c["certainty"], self.paper_rule),
            c["communities"],
            _row(c["draws"], c["seed"]),
            c["missing"],
            *(part for name, text in self._helps.items() for part in (c[name], text)),
            sizing_mode="stretch_width",
            visible=False,
        )
        self._layout = Island(
            _row(*self.presets),
            _help("Presets: this project's advice, or the paper's"),
            self.saved,
            c["prior"],
            _row(*(c[name] for name in RATE)),
            self.no_rate,
            veiled(store, self.picture),
            c["burn_in"],
            c["measure"],
            c["method"],
            self.more,
            self.folded,
            styles={"padding": "4px 4px 8px"},
            css_classes=["sidebar"],
        )
        store.watch(self._offer, "page", "section", "source", *ALL)
        store.watch(self._offer_measures, "measure", "network", "source")
        store.follow(self._draw, "communities")

    def __panel__(self) -> Viewable:
        return self._layout

    def _preset(self, values: dict) -> None:
        self.store.go(self.store.state.with_preset(values))

    def _fold(self) -> None:
        self.folded.visible = not self.folded.visible
        self._offer(self.store.state)

    def _offer_measures(self, state: State) -> None:
        own = [measure for measure in ALL_MEASURES if nearest_measure(measure, state.has_arrows) == measure]
        self._show_measures(options={in_words(measure).capitalize(): measure for measure in own}, value=state.measure)

    def _offer(self, state: State) -> None:
        affecting = settings_in_use(state)
        self._layout.visible = bool(affecting)
        if not affecting:
            return
        saved = state.source.fit
        by_sign = bool(saved.certainty) if saved else PRIORS[state.prior].by_sign
        for name, widget in self.controls.items():
            without_use = name in RATE and (not state.has_rate or (name != "fixed" and bool(state.fixed)))
            visible = name in affecting and (name != "certainty" or by_sign) and not (saved and name == "draws")
            widget.param.update(visible=visible, disabled=without_use or (bool(saved) and name in SAMPLING))
        self._helps["ordinal"].visible = "ordinal" in affecting
        self.paper_rule.visible = "certainty" in affecting and not by_sign
        self.no_rate.visible = not state.has_rate and not saved
        self.saved.visible = bool(saved)
        for preset in self.presets:
            preset.disabled = bool(saved)
        self.more.expanded = self.folded.visible
        changed = sum(state[name] != DEFAULTS[name] for name in FOLDED)
        self.more.label = (
            "Fewer settings" if self.folded.visible else f"More settings{f' ({changed} changed)' if changed else ''}"
        )

    def _draw(self, shown: Shown) -> None:
        self._show_communities(options=shown.ways_to_communities, value=shown.way_to_communities)
        prior = shown.fit.settings["prior"]
        self.picture.card.visible = learnt = isinstance(prior, RatePrior) and prior.fixed is None
        if learnt:
            self.picture.display(hyperprior(shown.fit))
