"""A card with a title, a plot and a legend. The plot is built once, and after that only its data change."""

import weakref
from collections.abc import Callable, Sequence
from typing import Any

import panel as pn
from bokeh.events import Tap
from bokeh.models import Plot
from holoviews.plotting.bokeh import ElementPlot
from markupsafe import Markup
from panel.viewable import Viewable

from bueg_core.toolkit.charts import Chart, filling, legend_html, show, with_short_names

from ..answering import answering
from .widgets import CARD, Text, wrapping

LONGEST_ON_AXIS = 26  # characters; hovering gives the whole name
COLUMN_WIDTH, LETTER_WIDTH = 11, 6  # pixels


def _least_width(chart: Chart) -> int:
    """A matrix scrolls where its columns cannot fit."""
    names = chart.x.ticks if chart.x.upright else None
    return COLUMN_WIDTH * (len(names) + 1) + LETTER_WIDTH * max(map(len, names.values())) if names else 0


class ChartPane(pn.viewable.Viewer):
    """Fills its place, or with `natural`, takes the chart's own height. `on_tap` gets x, y and the Bokeh figure."""

    def __init__(
        self,
        css_class: str = "chart",
        *extras: Viewable | pn.viewable.Viewer,
        on_tap: Callable[[float, float, Plot], None] | None = None,
        on_figure: Callable[[Plot], None] | None = None,
        below: pn.viewable.Viewer | None = None,
        natural: bool = False,
        least: int = 0,
        titled: bool = True,
        **options: Any,
    ) -> None:
        super().__init__()
        self.chart: Chart | None = None
        self._least = least
        self._on_tap, self._on_figure, self._natural = on_tap, on_figure, natural
        self._figures: list[
            tuple[Plot, ElementPlot]
        ] = []  # with their HoloViews plots; a notebook may show a pane twice
        self._title = Text(size=13.5, margin=(5, 8, 0, 8), visible=titled, styles={"font-weight": "600"})
        self._legend = Text(size=11.5, margin=(0, 8, 4, 8), styles={"flex": "none"})
        self.frame = pn.Column(sizing_mode="stretch_both", styles={"min-height": "0", "min-width": "0"})
        window = pn.Column(
            self.frame,
            sizing_mode="stretch_both",
            styles={"min-height": "0", "min-width": "0", "overflow": "auto" if natural else "hidden auto"},
        )
        styles = CARD | ({"max-width": "900px"} if natural else {}) | options.pop("styles", {})
        options = {
            "sizing_mode": "stretch_width" if natural else "stretch_both",
            "margin": 4 if natural else 0,
        } | options
        self.card = pn.Column(
            self._title,
            *extras,
            window,
            *([below] if below else []),
            self._legend,
            css_classes=[css_class],
            styles=styles,
            **options,
        )

    def __panel__(self) -> Viewable:
        return self.card

    @property
    def figures(self) -> list[Plot]:
        return [figure for figure, _ in self._figures]

    def _register(self, plot: ElementPlot) -> None:
        figure = plot.state
        self._figures.append((figure, plot))
        figure.name = self.card.css_classes[0]
        figure.toolbar.active_drag = figure.toolbar.active_scroll = None
        if self.chart is not self._built:
            show(figure, self.chart, self._built)  # type: ignore[arg-type]
        if self._on_figure:
            self._on_figure(figure)
        if on_tap := self._on_tap:
            figure.on_event(Tap, lambda event: pn.state.execute(answering()(lambda: on_tap(event.x, event.y, figure))))

    def display(self, chart: Chart) -> None:
        old, self.chart = self.chart, chart
        self._title.display(Markup('<span class="line">{}</span>').format(chart.title))
        self._legend.display(Markup(legend_html([*chart.legend, *(key for key in chart.items if key.mark == "dot")])))
        if self._natural:
            self.card.height = chart.size[1] + 50
            self.frame.styles = self.frame.styles | {"min-width": f"{max(_least_width(chart), self._least)}px"}
        if old is None or [(name, layer.kind) for name, layer in old.layers.items()] != [
            (name, layer.kind) for name, layer in chart.layers.items()
        ]:
            self._built, self._figures = chart, []
            pane = weakref.proxy(self)  # HoloViews keeps hooks in a global table, which must not keep a visitor's data
            plot = filling(chart, lambda plot, _: pane._register(plot))
            self.frame[:] = [
                pn.pane.HoloViews(plot, sizing_mode="stretch_both", linked_axes=False, margin=0, min_height=40)
            ]
            return
        for figure, plot in self._figures:
            show(figure, chart, old)
            if plot.comm:
                plot.push()


class Gallery(pn.viewable.Viewer):
    """Any number of charts at their own heights, side by side as far as they fit.

    `basis` is the width that each would like, and below `least` it scrolls.
    """

    def __init__(self, basis: int = 420, least: int = 0) -> None:
        super().__init__()
        self._least = least
        self._basis, self._panes = basis, list[ChartPane]()
        self._row = wrapping()

    def __panel__(self) -> Viewable:
        return self._row

    def display(self, charts: Sequence[Chart]) -> None:
        while len(self._panes) < len(charts):
            self._panes.append(ChartPane(natural=True, least=self._least, styles={"flex": f"1 1 {self._basis}px"}))
        for pane, chart in zip(self._panes, charts, strict=False):
            pane.display(with_short_names(chart, LONGEST_ON_AXIS))
        if len(self._row) != len(charts):
            self._row[:] = [pane.card for pane in self._panes[: len(charts)]]
