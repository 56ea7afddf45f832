"""What every lesson has, and the three-node picture that several use."""

from dataclasses import dataclass, replace
from typing import ClassVar, NamedTuple

import numpy as np

from bueg_core.toolkit.charts import WHITE, Chart, labels, plain_network
from bueg_core.toolkit.fitting import Report
from bueg_core.toolkit.simulation import Floats

TRIANGLE = np.array([[-0.8, -0.6], [0.0, 0.75], [0.8, -0.6]])
SIZE = (400, 400)


class Outcome(NamedTuple):
    charts: list[Chart]
    readout: str


@dataclass(frozen=True)
class Lesson:
    """Its fields are its controls. Their names go into links, so no two lessons share one."""

    short: ClassVar[str]
    title: ClassVar[str]
    introduction: ClassVar[str]
    question: ClassVar[str]
    answer: ClassVar[str]
    chart_width: ClassVar[int] = 300  # the least that a chart needs, in pixels

    def outcome(self, report: Report) -> Outcome:
        raise NotImplementedError


def triangle(title: str, nodes: list[str], edges: Floats, middle: str = WHITE, size: tuple[int, int] = SIZE) -> Chart:
    """Three nodes with the weights written beside their edges, which are 1–2, 1–3 and 2–3."""
    edges = np.round(edges, 10) + 0.0
    chart = plain_network(
        title,
        nodes,
        edges,
        TRIANGLE,
        largest=0.8,
        colors=[WHITE, middle, WHITE],
        size=72 if len(nodes[0]) > 1 else None,
    )
    weights = labels([-0.6, 0, 0.6], [0.12, -0.46, 0.12], [f"{edge:.2f}" if edge else "" for edge in edges], 16)
    return replace(chart, layers=chart.layers | {"weights": weights}, size=size)
