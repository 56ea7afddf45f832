"""One visitor's state, and the results that follow from it. Views change the state, and never each other."""

from collections.abc import Callable
from typing import Any, NamedTuple

import param

import bueg_core as bueg
from bueg_core.toolkit.fitting import Report, estimate_again, estimate_repeated_again, sampler_is_loaded, silent

from .desk import Desk
from .jobs import QUEUE
from .shown import Shown
from .source import SHARED, Analysis, Result, shared_result, summarised
from .state import LESSON_OF, WHERE, State

COMPILING = "Preparing the sampler. The very first start takes about half a minute"
LENGTH = {"burn_in": None, "draws": None}


class Question(NamedTuple):
    """Slow work beside the fit. `basis` is all that decides its answer, and the values in `withdrawn` take it back."""

    label: str
    basis: Any
    work: Callable[[Report], Any]
    withdrawn: dict[str, Any]
    remembered: int = 1  # answers of this kind


def _is_shared(state: State) -> bool:
    return state.source.is_shared and state.fitting == State(state.source).fitting


def _again(fit: Analysis, options: dict[str, Any], report: Report) -> Analysis:
    if isinstance(fit, bueg.Fit):
        return estimate_again(fit, options, QUEUE.workers, report)
    return estimate_repeated_again(fit, options, QUEUE.workers, report)


def fit_work(state: State, earlier: Shown | None) -> Callable[[Report], Result]:
    """An earlier result can save time, and never changes the outcome."""
    source, options = state.fitting
    reused = earlier if earlier and earlier.state.source is source else None
    same_run = reused and reused.state.fitting[1] | LENGTH == options | LENGTH

    def work(report: Report) -> Result:
        if _is_shared(state):
            return shared_result(source)
        if source.fit:
            fit = source.fit.with_burn_in(state.burn_in, report)
        elif reused and same_run:
            fit = reused.result.fit.with_length(state.burn_in, options["draws"], report)
        elif reused and reused.state.missing == state.missing:
            fit = _again(reused.result.fit, options, report)
        else:
            fit = source.estimate(**options, workers=QUEUE.workers, progress=report)
        return summarised(fit, reused.result.places if reused else source.layout(fit))

    return work


class Store(param.Parameterized):
    state = param.Parameter(doc="What the visitor has asked for. Controls show this.")
    shown = param.Parameter(doc="The last state whose fit is there, with that fit, or None. Results show this.")
    answered = param.Integer(doc="Counts the answers to questions, so that views hear of each.")

    def __init__(self, state: State | None = None, desk: Desk | None = None) -> None:
        super().__init__(state=state or State())
        self.desk = desk or Desk()
        self._under_way: Any = None  # what decides the fit that is being estimated
        self._answers: dict[str, list[tuple[Any, Any]]] = {}
        self._asked: dict[str, Any] = {}
        self.is_turning_back = False  # so that Back need not pass through what was cancelled or refused

    @property
    def fit(self) -> Analysis | None:
        return self.shown and self.shown.in_full.whole

    @property
    def stale(self) -> bool:
        return self.shown is None or self.shown.state is not self.state

    def start(self, wait: bool = False) -> None:
        """`wait` makes the first fit, or its error, come at once."""
        if wait:
            self.shown = Shown(self.state, fit_work(self.state, None)(silent))
        else:
            self._go(self.state)

    def change(self, **values: Any) -> None:
        self.go(self.state.changed(**values))

    def go(self, state: State) -> None:
        self.desk.problem = ""
        if state != self.state:
            self._go(state)

    def _go(self, state: State) -> None:
        at_hand = SHARED.get(state.source.key) if _is_shared(state) else None
        if self.shown and self.shown.state.fitting == state.fitting:
            at_hand = self.shown.result
        if at_hand:
            self._under_way = None
            self.desk.drop("fit")
            self.param.update(state=state, shown=Shown(state, at_hand))
            return
        if self._under_way != state.fitting:
            self._under_way = state.fitting
            label = "Estimating" if sampler_is_loaded() else COMPILING
            self.desk.run("fit", label, fit_work(state, self.shown), self._arrive, self._turn_back)
        self.state = state

    def _arrive(self, result: Result) -> None:
        self._under_way = None
        self.shown = Shown(self.state, result)

    def _turn_back(self, _: Exception | None) -> None:
        """After Cancel or a refusal: to what is on screen, or else to the first fit. New data stay as a draft."""
        self._under_way, wanted = None, self.state
        back = self.shown.state if self.shown else State()
        draft = wanted.draft or (None if wanted.source is back.source else wanted.source)
        self._go_back(back.changed(draft=draft, **wanted.values((*WHERE, *LESSON_OF))))

    def _go_back(self, state: State) -> None:
        self.is_turning_back = True
        try:
            self._go(state)
        finally:
            self.is_turning_back = False

    def answer(self, kind: str, question: Question | None) -> Any:
        """The answer, or None while there is no question or it is being worked on. `answered` moves when it comes."""
        known = self._answers.setdefault(kind, [])
        found = [answer for basis, answer in known if question and basis == question.basis]
        if found or question is None:
            self._asked.pop(kind, None)
            self.desk.drop(kind)
            return found[0] if found else None

        def done(answer: Any) -> None:
            self._asked.pop(kind, None)
            known[:] = [(question.basis, answer), *known[: question.remembered - 1]]
            self.answered += 1

        def withdraw(_: Exception | None) -> None:
            self._asked.pop(kind, None)
            if self.state.changed(**question.withdrawn) != self.state:
                self._go_back(self.state.changed(**question.withdrawn))

        if self._asked.get(kind) != question.basis:
            self._asked[kind] = question.basis
            self.desk.run(kind, question.label, question.work, done, withdraw)
        return None

    def known(self, kind: str, question: Question) -> Any:
        """The answer if it is there. It asks for none."""
        return next((answer for basis, answer in self._answers.get(kind, []) if basis == question.basis), None)

    def follow(self, draw: Callable[[Shown], None], *fields: str, **where: str) -> None:
        """Call `draw` now, and when the fit or these fields change, but only on the page or section of `where`.

        The field "answered" stands for the answers to questions.
        """
        drawn: object = None

        def redraw(*_: object) -> None:
            nonlocal drawn
            if self.shown is None or self.state.values(where) != where:
                return
            state = self.shown.state
            now = (
                self.shown.fit.posterior,
                [self.answered if name == "answered" else state[name] for name in fields],
            )
            if now != drawn:
                drawn = now
                draw(self.shown)

        self.param.watch(redraw, ["state", "shown", "answered"])
        redraw()

    def watch(self, act: Callable[[State], None], *fields: str) -> None:
        """Call `act` now, and as soon as these fields of the wanted state change."""
        seen: object = None

        def check(*_: object) -> None:
            nonlocal seen
            if (now := self.state.values(fields) if fields else self.state) != seen:
                seen = now
                act(self.state)

        self.param.watch(check, "state")
        check()
