"""One visitor's state: data, settings, fit and selection. Views read it and write to it, and never to each other."""

from collections.abc import Callable
from typing import Any

import numpy as np
import param
from param.parameterized import Event

import bueg_core as bueg
from bueg_core.toolkit.charts import telling_edge
from bueg_core.toolkit.data import EXAMPLES
from bueg_core.toolkit.export import estimate_lines, python_lines
from bueg_core.toolkit.fitting import BRIDGE_MEASURES, Report, method_for, sampler_is_loaded, silent
from bueg_core.toolkit.simulation import Floats

from .desk import Desk
from .jobs import QUEUE
from .settings import SAMPLING, SUMMARY, Settings
from .source import DEFAULT_OPTIONS, SHARED, Result, Source, example, shared_result, summarised

PAGES = ("Explore", "Data", "Compare", "Check", "Learn", "Export", "Help")
INPUTS = ("source", "burn_in", *SAMPLING)
COMPILING = "Preparing the sampler. The very first start takes about 15 s"


class Store(Settings):
    page = param.Selector(objects=list(PAGES))
    source = param.ClassSelector(class_=Source)
    fit = param.Parameter(doc="The fit on screen, or None before the first.")
    stale = param.Boolean(True, doc="Whether the settings have moved on from that fit.")
    selection = param.List(doc="One node, or the two ends of an edge.")
    comparison = param.Parameter(doc="The group comparison under the same settings, if one was made.")

    def __init__(self, source: Source | None = None) -> None:
        super().__init__(source=source or example("bfi"))
        self.desk = Desk()
        self.places: Floats = np.empty((0, 2))
        self._sampled: tuple[Any, bueg.Fit] | None = None  # the last run and what decided it, for a change of burn-in
        self._shown: dict[str, Any] = {}  # the inputs behind `fit`

    def start(self, wait: bool = False) -> None:
        """Estimate now, and again whenever an input changes. `wait` makes the first fit, or its error, come at once."""
        self.use(self.source)
        self.param.watch(lambda *_: self._estimate(), list(INPUTS))
        self.param.watch(lambda _: self._reselect(), "certainty")
        self._estimate(wait)

    def use(self, source: Source) -> None:
        values = self.values_of(source.fit.settings) if source.fit else {}
        if source.fit and source.fit.certainty:
            self.offer_certainty(source.fit.certainty)
            values["certainty"] = source.fit.certainty
        self.param.update(source=source, **values)

    def _selected(self, fit: bueg.Fit) -> bueg.Fit:
        """With the edges that the visitor's certainty keeps. A fit under the paper's rule keeps that."""
        return fit.with_certainty(self.certainty) if fit.certainty else fit

    def _reselect(self) -> None:
        if self.fit is not None:
            self.fit = self._selected(self.fit)

    def _inputs(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in INPUTS}

    def _work(self, key: Any) -> Callable[[Report], Result]:
        source, options, before = self.source, self.estimate_options(), self._shown.get("source")
        places = self.places if source is before else None
        base = source.fit or (self._sampled[1] if self._sampled and self._sampled[0] == key else None)
        if source.fit and source is not before:
            options["burn_in"] = source.fit.settings["burn_in"]

        def work(report: Report) -> Result:
            if base:
                return summarised(base.with_burn_in(options["burn_in"], report), places)
            if options == DEFAULT_OPTIONS and source.name in EXAMPLES and source is example(source.name):
                return shared_result(source)
            return summarised(
                bueg.estimate(
                    source.table, codebook=source.codebook, **options, workers=QUEUE.workers, progress=report
                ),
                places,
            )

        return work

    def _estimate(self, wait: bool = False) -> None:
        inputs, options = self._inputs(), self.estimate_options()
        key = self.source, options | {"burn_in": None}

        def done(result: Result) -> None:
            if not self._sampled or self._sampled[0] != key or result.fit.draws is not self._sampled[1].draws:
                self._sampled = key, result.fit
            self.places, self._shown = result.places, inputs
            known = self.selection and set(self.selection) <= set(result.fit.nodes)
            selection = self.selection if known else list(telling_edge(result.fit))
            communities = self.offer_communities(result.fit)
            fit = self._selected(result.fit)
            self.param.update(fit=fit, stale=False, selection=selection, comparison=None, communities=communities)

        if inputs == self._shown:
            self.desk.drop("fit")
            self.stale = False
        elif options == DEFAULT_OPTIONS and self.source in SHARED:
            self.desk.drop("fit")
            self.desk.problem = ""
            done(SHARED[self.source])
        elif wait:
            done(self._work(key)(silent))
        else:
            self.stale = True
            label = "Estimating" if sampler_is_loaded() else COMPILING
            self.desk.run("fit", label, self._work(key), done, lambda _: self.param.update(self._shown))

    @property
    def shown_source(self) -> Source:
        return self._shown.get("source", self.source)

    @property
    def shown_method(self) -> str:
        """The edge-weight methods do not cover every measure. The simple method stands in, and the plot says so."""
        return self.method if method_for(self.method, self.measure) else "simple"

    @property
    def shown_communities(self) -> str | None:
        return self.communities if self.measure in BRIDGE_MEASURES else None

    def follow(self, draw: Callable[[], None], *also: str, page: str | None = None) -> None:
        """Call `draw` now, and when the fit or these parameters change. With `page`, only while that shows."""
        due = True

        def redraw(*events: Event) -> None:
            nonlocal due
            due = due or any(event.name != "page" for event in events)
            if due and self.fit is not None and page in (None, self.page):
                due = False
                draw()

        self.param.watch(redraw, ["fit", "page", *also])
        redraw()

    def follow_summary(self, draw: Callable[[], None], *also: str, page: str | None = None) -> None:
        self.follow(draw, *SUMMARY, *also, page=page)

    def script(self) -> str:
        """The Python lines that give the tables on screen."""
        source = self.shown_source
        if source.fit:
            fitting = [f"fit = {source.expression}.with_burn_in({self.fit.settings['burn_in']})"]
        else:
            fitting = estimate_lines(self.fit, source.expression)
        if self.comparison:
            fitting.append(f"groups = bueg.compare_groups(data, by={self.comparison.by!r}, **fit.settings)")
        return python_lines(fitting, self.fit.certainty, self.method, self.level, self.measure, self.shown_communities)
