"""Lesson a: correlation against partial correlation."""

from dataclasses import dataclass

import numpy as np

from bueg_core.toolkit.charts import BLUE, HIGHLIGHT, INK, WHITE, Axis, Chart, points, segments
from bueg_core.toolkit.fitting import Report
from bueg_core.toolkit.simulation import as_matrix, of_network

from ..settings import number, switch
from .lesson import SIZE, Lesson, Outcome, triangle

NODES = ["stress", "insomnia", "fatigue"]
PEOPLE = 1000


@dataclass(frozen=True)
class Conditioning(Lesson):
    short = "Partial correlation"
    title = "Correlation and partial correlation"
    introduction = (
        "Stressed people sleep badly, and bad sleepers are tired. So stress and fatigue correlate. A partial "
        "correlation asks whether they still go together among people who sleep equally badly. An edge in a network "
        "is that number."
    )
    question = "Stress has no direct edge to fatigue. What will the cloud do when you hold insomnia constant?"
    answer = (
        "It turns round, and the association is gone. Every path from stress to fatigue runs through insomnia, so "
        "insomnia separates them. A network with this property is a Markov random field. Add a direct edge, and just "
        "that much stays."
    )

    links: float = number("Edges to insomnia", 0.5, 0.0, 0.6, step=0.05)
    direct: float = number("Direct edge", 0.0, -0.25, 0.25, step=0.05)
    hold: bool = switch("Hold insomnia constant", False)

    def outcome(self, report: Report) -> Outcome:
        edges = np.array([self.links, self.direct, self.links])
        truth = of_network(as_matrix(edges))
        rows = truth.draw(PEOPLE, np.random.default_rng(3))
        if self.hold:
            rows = rows - np.outer(rows[:, 1], rows[:, 1] @ rows / (rows[:, 1] @ rows[:, 1]))
        x, y = rows[:, 0] / rows[:, 0].std(), rows[:, 2] / rows[:, 2].std()
        found, exact = np.corrcoef(x, y)[0, 1], self.direct if self.hold else np.linalg.inv(truth.precision)[0, 2]
        given = ", given insomnia" if self.hold else ""
        layers = {"people": points(x, y, BLUE, 5, 0.35), "trend": segments(-3, -3 * found, 3, 3 * found, INK, 3)}
        cloud = Chart(
            f"{PEOPLE:,} people",
            Axis(-3.5, 3.5, f"Stress{given}"),
            Axis(-3.5, 3.5, f"Fatigue{given}"),
            layers,
            size=SIZE,
        )
        kind = "partial correlation" if self.hold else "correlation"
        return Outcome(
            [triangle("The true network", NODES, edges, HIGHLIGHT if self.hold else WHITE), cloud],
            f"The {kind} of stress and fatigue is {round(exact, 2) + 0.0:.2f} in theory, and {found:.2f} in this "
            "sample.",
        )
