"""Lesson g: does 95% mean 95%?"""

from dataclasses import dataclass
from functools import partial

import numpy as np

import bueg_core as bueg
from bueg_core.toolkit.charts import BLUE, INK, RED, Axis, Chart, Key, covering, segments
from bueg_core.toolkit.fitting import Report
from bueg_core.toolkit.simulation import Floats, Task, holds, population, run_tasks, split_results

from ..jobs import QUEUE
from ..settings import choice
from .lesson import Lesson, Outcome

STUDIES = 100
_brief = partial(bueg.Estimator, burn_in=75, draws=125, measures=("strength",))
ESTIMATORS = {
    "span": _brief(bueg.Adaptive(), ("span",)),
    "shift": _brief(bueg.Lasso(), ("shift",), robust=False),
    "simple": _brief(bueg.Lasso(), ("simple",), robust=False),
}
_studies: dict[tuple[str, int], Floats] = {}  # the same for every visitor


@dataclass(frozen=True)
class Holding(Lesson):
    short = "Does 95% hold?"
    title = "Does 95% mean 95%?"
    introduction = (
        "We know the true network here, a personality network of 25 items. A hundred teams each draw their own "
        "participants and report a 95% interval for one node's strength. About 95 of them should catch the truth."
    )
    question = "With 300 participants and the paper's shift method, how many of the hundred intervals will hold?"
    answer = (
        "Far fewer than 95. Pruning drops the many small edges, so the intervals sit too low. The simple method errs "
        "the other way, and span allows for both. Yet even a right interval does not say that a node matters: it may "
        "be central because it is a common effect, or because another item asks nearly the same. Only an experiment "
        "shows what changing it would do."
    )

    approach: str = choice(
        "Method", {"Span (this project's)": "span", "Shift (the paper's advice)": "shift", "Simple": "simple"}
    )
    sample: int = choice("Participants in each study", [150, 300, 900, 5000], 300)
    which: str = choice(
        "Node", {"A typical node": "typical", "The strongest node": "strongest", "The weakest node": "weakest"}
    )

    def outcome(self, report: Report) -> Outcome:
        truth = population("psych")
        tasks = [Task(truth, self.sample, ESTIMATORS[self.approach], 0.95, (7, number)) for number in range(STUDIES)]
        if (self.approach, self.sample) not in _studies:
            results = []
            for _, result in run_tasks(tasks, QUEUE.workers, report):
                results.append(result)
                if (self.approach, self.sample) in _studies:  # another visitor got there first
                    break
            _studies.setdefault((self.approach, self.sample), np.array(results))
        _, lower, upper = split_results(tasks[0], _studies[self.approach, self.sample])[1][0]
        strengths = truth.centralities["strength"]
        hits = holds(lower, upper, strengths)
        node = np.argsort(strengths)[{"weakest": 0, "typical": len(strengths) // 2, "strongest": -1}[self.which]]
        teams = np.arange(1, STUDIES + 1)
        layers = {
            "intervals": segments(teams, lower[:, node], teams, upper[:, node], np.where(hits[:, node], BLUE, RED), 3),
            "truth": segments(0, strengths[node], STUDIES + 1, strengths[node], INK, 2),
        }
        y = covering(lower[:, node], upper[:, node], strengths[node], label="Strength")
        chart = Chart(
            f"The strength of {truth.nodes[node]} in {STUDIES} studies",
            Axis(0, STUDIES + 1, "Study"),
            y,
            layers,
            [Key("holds", BLUE), Key("misses", RED), Key("truth")],
            (800, 420),
        )
        return Outcome(
            [chart],
            f"{hits[:, node].sum()} of {STUDIES} intervals hold. Over all 25 nodes, {hits.mean():.0%} do, with a mean "
            f"width of {(upper - lower).mean():.2f}.",
        )
