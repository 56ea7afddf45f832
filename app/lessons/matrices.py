"""Lesson b: Σ, K and Ω."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

import bueg_core as bueg
from bueg_core.toolkit.charts import BLUE, PALE, RED, WHITE, Chart, blend, boxes, labels, names_axis
from bueg_core.toolkit.fitting import Report
from bueg_core.toolkit.simulation import Floats, as_matrix, implied_precision

from ..settings import number, switch
from .lesson import Lesson, Outcome, triangle

NODES = ["A", "B", "C"]
PEOPLE = 500
SIZE = (300, 225)


def _matrix(title: str, values: Floats | None) -> Chart:
    rows, columns = np.indices((3, 3)).reshape(2, -1)
    if values is None:
        colours, texts = [PALE] * 9, ["–"] * 9
    else:
        cells = values.ravel().round(2) + 0.0
        shade = 0.55 * abs(cells) / max(abs(cells).max(), 1)
        colours, texts = (
            list(np.where(cells < 0, blend(WHITE, RED, shade), blend(WHITE, BLUE, shade))),
            [f"{cell:.2f}" for cell in cells],
        )
    layers = {
        "cells": boxes(columns - 0.47, rows - 0.47, columns + 0.47, rows + 0.47, colours),
        "values": labels(columns, rows, texts, 16),
    }
    return Chart(title, names_axis(NODES, across=True)._replace(upright=False), names_axis(NODES), layers, size=SIZE)


@dataclass(frozen=True)
class Matrices(Lesson):
    short = "Three matrices"
    title = "Σ, K and Ω"
    introduction = (
        "The edges form a matrix Ω, and it fixes the correlations: Σ = Δ(I − Ω)⁻¹Δ, where Δ only rescales. "
        "The inverse of Σ, called K, has a 0 wherever an edge is missing. So a network can be fitted and tested like a "
        "structural equation model, with one degree of freedom for each edge fixed at 0."
    )
    question = "Can three variables all have partial correlations of 0.6 with each other?"
    answer = (
        "No. Three equal edges must stay below 0.5. Beyond that, I − Ω is not positive definite, and some sum of the "
        "variables would need a negative variance."
    )

    ab: float = number("Edge A – B", 0.4, -0.9, 0.9, step=0.1)
    bc: float = number("Edge B – C", 0.4, -0.9, 0.9, step=0.1)
    ac: float = number("Edge A – C", 0.0, -0.9, 0.9, step=0.1)
    chain: bool = switch("Fit with A – C fixed at 0", True)

    def outcome(self, report: Report) -> Outcome:
        edges = np.array([self.ab, self.ac, self.bc])
        lowest = np.linalg.eigvalsh(np.eye(3) - as_matrix(edges))[0]
        precision = implied_precision(edges) if lowest > 1e-3 else None
        sigma = None if precision is None else np.linalg.inv(precision)
        charts = [
            triangle("The network", NODES, edges, size=SIZE),
            _matrix("Ω: partial correlations", as_matrix(edges)),
            _matrix("Σ: correlations", sigma),
            _matrix("K: the inverse of Σ", precision),
        ]
        if sigma is None:
            return Outcome(
                charts,
                f"This network is impossible: I − Ω has the eigenvalue {round(lowest, 2) + 0.0:.2f}, and all must be "
                "above 0.",
            )
        free = [("A", "B"), ("B", "C"), *[("A", "C")] * (not self.chain)]
        fit = bueg.confirm(bueg.Correlations(pd.DataFrame(sigma, NODES, NODES), PEOPLE), free)
        verdict = (
            "nothing is left to test"
            if not fit.df
            else "the model is rejected"
            if fit.p_value < 0.05
            else "the model fits"
        )
        return Outcome(
            charts,
            f"A and C correlate {sigma[0, 2]:.2f}. Fitted to {PEOPLE} people: χ² = {fit.chi_square:.1f} with DF = "
            f"{fit.df}, so {verdict}.",
        )
