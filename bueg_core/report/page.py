"""A document as one HTML file that needs no internet. Its figures answer to the pointer."""

from pathlib import Path

import bokeh.document
from bokeh.embed import components
from bokeh.models import Plot
from bokeh.resources import Resources
from holoviews.plotting.bokeh import BokehRenderer
from jinja2 import Environment, FileSystemLoader

from ..plots.chart import Chart
from ..plots.figures import in_greyscale
from ..plots.legends import legend_html
from ..plots.live import standing
from .cells import MOST_ROWS, cells_html
from .document import Document, Figure, Paragraph
from .prose import COPYING, with_references

HERE = Path(__file__).parent


def _charts(figure: Figure, greyscale: bool) -> list[Chart]:
    charts = [figure.charts] if isinstance(figure.charts, Chart) else figure.charts
    return [in_greyscale(chart) if greyscale else chart for chart in charts]


def _rendered(charts: list[Chart]) -> list[Plot]:
    """In a document of their own. `hv.render` would restyle the current one, which on a server is a visitor's page."""
    document, renderer = bokeh.document.Document(), BokehRenderer.instance(mode="server")
    plots = [renderer.get_plot(standing(chart), doc=document).state for chart in charts]
    with document.models.freeze():  # or Bokeh walks through all the plots again for each that it adds
        for plot in plots:
            document.add_root(plot)
    return plots


def as_html(report: Document) -> str:
    charts = {figure.label: _charts(figure, report.greyscale) for figure in report.figures}
    every = [chart for own in charts.values() for chart in own]
    script, holders = components(_rendered(every))
    methods = [block.text for block in report.blocks if isinstance(block, Paragraph) and block.style == "methods"]
    template = Environment(loader=FileSystemLoader(HERE), autoescape=True).get_template("report.html.jinja")
    return template.render(
        report=report,
        kind=lambda block: type(block).__name__,
        charts=charts,
        keys={
            label: list(dict.fromkeys(key for chart in own for key in chart.legend)) for label, own in charts.items()
        },
        holders=dict(zip(every, holders, strict=True)),
        methods=with_references(methods),
        legend_html=legend_html,
        cells_html=cells_html,
        most_rows=MOST_ROWS,
        copying=COPYING,
        bokeh=Resources("inline", components=["bokeh"]).js_raw[0],
        script=script,
    )
