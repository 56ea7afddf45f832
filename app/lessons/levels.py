"""Lesson i: a relation within people against that between them."""

from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

import bueg_core as bueg
from bueg_core.toolkit.charts import BLUE, GREY, INK, RED, Axis, Chart, Key, by_sign, intervals, points, segments
from bueg_core.toolkit.fitting import Report
from bueg_core.toolkit.simulation import Floats, Process

from ..settings import number, switch
from .lesson import Lesson, Outcome

ITEMS = ["speed", "errors"]
PEOPLE, OCCASIONS, DRAWN = 200, 20, 14
CARRY_OVER, BETWEEN_SD = 0.2, 2.0
REACH = 1.8  # of a person's line, in SDs within persons


def _cloud(answers: Floats, apart: bool) -> Chart:
    """`answers` is people × occasions × items."""
    means = answers.mean(axis=1)
    x, y = answers[:DRAWN].reshape(-1, 2).T
    slope, intercept = np.polyfit(answers[..., 0].ravel(), answers[..., 1].ravel(), 1)
    own = np.array([np.polyfit(person[:, 0], person[:, 1], 1)[0] for person in answers[: DRAWN if apart else 0]])
    centres = means[: len(own)]
    steps = REACH * np.column_stack([np.ones(len(own)), own])
    starts, stops = centres - steps, centres + steps
    layers = {
        "occasions": points(x, y, GREY, 4, 0.45),
        "all": segments(-6, intercept - 6 * slope, 6, intercept + 6 * slope, INK, 3),
        "own": segments(starts[:, 0], starts[:, 1], stops[:, 0], stops[:, 1], by_sign(own), 2.5),
        "means": points(centres[:, 0], centres[:, 1], by_sign(own), 9),
    }
    persons = [Key("a person, rising", BLUE), Key("a person, falling", RED)]
    legend = [Key("all occasions together", INK), *(key for key in persons if key.color in by_sign(own))]
    title = f"{DRAWN} of {PEOPLE} typists, {OCCASIONS} times each"
    return Chart(title, Axis(-7, 7, "Typing speed"), Axis(-7, 7, "Errors"), layers, legend, (420, 420))


@dataclass(frozen=True)
class Levels(Lesson):
    short = "Within and between"
    title = "Within people, and between them"
    introduction = (
        "Whoever types faster than usual makes more errors. Yet fast typists are skilled, and make fewer errors than "
        "slow ones. A diary can tell these two relations apart."
    )
    question = "A survey measures each typist once. Will it find that speed goes with more errors, or with fewer?"
    answer = (
        "With fewer, though that is true of no one. A survey mixes both relations, and the larger variance wins, which "
        "here lies between people. Show each person, and their lines run the other way. The contemporaneous network "
        "has the relation within people, and the between-person network the other."
    )

    within: float = number("Relation within people", 0.6, -0.8, 0.8, step=0.1)
    between: float = number("Relation between people", -0.7, -0.8, 0.8, step=0.1)
    apart: bool = switch("Show each person", False)

    def outcome(self, report: Report) -> Outcome:
        process = Process.of(
            CARRY_OVER * np.eye(2), np.array([self.within]), np.array([self.between]), between_sd=BETWEEN_SD
        )
        table = process.draw(PEOPLE, 1, OCCASIONS, np.random.default_rng(4)).set_axis(
            ["id", "day", "time", *ITEMS], axis=1
        )
        fit = bueg.estimate_repeated(table, "id", "day", "time", ITEMS, draws=250, seed=1, workers=1, progress=report)
        survey = bueg.estimate(table.query("time == 1"), ITEMS, draws=250, seed=1, workers=1, progress=report)
        assert fit.between
        sources = {"within people": fit.contemporaneous, "between people": fit.between, "a survey": survey}
        edges = pd.concat([network.edges().assign(node=name) for name, network in sources.items()], ignore_index=True)
        chart = intervals.interval_chart(
            "The edge, with its 95% interval", "Speed with errors", {"edge": edges}, "data"
        )
        within, between, mixed = edges["estimate"]
        return Outcome(
            [
                _cloud(table[ITEMS].to_numpy().reshape(PEOPLE, OCCASIONS, 2), self.apart),
                replace(chart, x=Axis(-1, 1, chart.x.label), size=(420, 420)),
            ],
            f"The diary finds {within:.2f} within people and {between:.2f} between them. A survey finds {mixed:.2f}.",
        )
