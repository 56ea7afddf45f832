"""Lesson d: what a prior does."""

from dataclasses import dataclass, replace

import numpy as np

import bueg_core as bueg
from bueg_core.toolkit.charts import BLUE, GREY, RED, Axis, Chart, Key, edge_density, hyperprior, points, segments
from bueg_core.toolkit.fitting import PRIORS, Report
from bueg_core.toolkit.simulation import implied_precision

from ..settings import choice
from .lesson import Lesson, Outcome

# Ten nodes: a ring of edges from .04 to .40, and nothing else.
EDGES = np.zeros(45)
EDGES[[0, 9, 17, 24, 30, 35, 39, 42, 44, 8]] = [0.4, 0.04, 0.36, 0.08, 0.32, 0.12, 0.28, 0.16, 0.24, 0.2]
SHOWN = 35  # the edge of .12
SIZE = (400, 235)


@dataclass(frozen=True)
class Shrinkage(Lesson):
    short = "Priors"
    title = "What a prior does"
    introduction = (
        "A prior pulls edges towards 0, which removes noise. The lasso pulls all edges alike, as hard as λ says. The "
        "horseshoe, the spike and slab and the adaptive prior crush small edges and spare large ones. A hyperprior "
        "lets the data choose λ. "
        "Here the sample's edges stay the same, and only the prior and the number of participants change."
    )
    question = "With ten times the participants, what becomes of the lasso's pull?"
    answer = (
        "With λ fixed it falls to about a tenth. The data grow and the prior does not, so in "
        "a large sample all priors agree."
    )

    kind: str = choice("Prior", {kind.label: name for name, kind in PRIORS.items()}, "Lasso")
    people: int = choice("Participants", [100, 300, 1000, 3000, 10_000])
    penalty: str = choice(
        "λ",
        {
            "Fixed at 2": "2",
            "Fixed at 10": "10",
            "Fixed at 30": "30",
            "Learnt, vague hyperprior": "vague",
            "Learnt, hyperprior near 50": "high",
        },
        "10",
        help="The horseshoe and the flat prior have none.",
    )

    def outcome(self, report: Report) -> Outcome:
        kind, learnt = PRIORS[self.kind], {"vague": {}, "high": {"shape": 50, "rate": 1}}
        has_rate = hasattr(kind, "rate")
        settings = (
            (learnt[self.penalty] if self.penalty in learnt else {"fixed": float(self.penalty)}) if has_rate else {}
        )
        data = bueg.Correlations(np.linalg.inv(implied_precision(EDGES)), self.people)
        fit = bueg.estimate(data, prior=kind(**settings), burn_in=100, draws=1000, seed=1, workers=1, progress=report)
        means = fit.posterior.description.mean
        layers = {
            "equal": segments(0, 0, 0.45, 0.45, GREY),
            "pull": segments(EDGES, EDGES, EDGES, means, RED, 2),
            "edges": points(EDGES, means, BLUE, 9),
        }
        axis = Axis(-0.02, 0.45, "Edge in the sample")
        pulled = Chart(
            "Each edge, pulled towards 0",
            axis,
            axis._replace(label="Posterior mean"),
            layers,
            [Key("no pull", GREY), Key("pull", RED)],
            SIZE,
        )
        one = edge_density(fit, *fit.edges().loc[SHOWN, ["node_a", "node_b"]])
        one = replace(
            one,
            title="The posterior of the edge of 0.12",
            x=Axis(-0.25, 0.45, "Partial correlation"),
            layers=one.layers | {"marks": segments(0.12, 0, 0.12, one.y.end, GREY, 2)},
            legend=[Key("in the sample", GREY), *(key for key in one.legend if key.mark != "text")],
            size=SIZE,
        )
        return Outcome(
            [
                pulled,
                one,
                *(
                    [replace(hyperprior(fit), title="λ", size=(400, 130))]
                    if has_rate and self.penalty in learnt
                    else []
                ),
            ],
            f"The edge of 0.400 becomes {means[0]:.3f}, and the edge of 0.120 becomes {means[SHOWN]:.3f}.",
        )
