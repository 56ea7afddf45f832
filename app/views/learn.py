"""The Learn page: one lesson at a time."""

from dataclasses import asdict
from functools import partial

import panel as pn
from markupsafe import Markup
from panel.viewable import Viewable

from ..lessons import LESSONS
from ..settings import settings_of
from ..store import Question, Store
from .chart_pane import Gallery
from .controls import control, switched
from .inputs import Choices
from .status import Veil, fading
from .widgets import CARD, Text, wrapping


def _lesson_view(store: Store, letter: str) -> Viewable:
    kind = LESSONS[letter]
    names = list(settings_of(kind))
    gallery, readout = Gallery(basis=kind.chart_width), Text(size=17, css_classes=["readout"], min_height=52)
    on_screen = None  # the lesson whose outcome shows, to which Cancel goes back

    def draw(*_: object) -> None:
        nonlocal on_screen
        state = store.state
        if (state.page, state.lesson) != ("Learn", letter):
            return
        lesson = state.current_lesson
        back = asdict(on_screen or kind())
        outcome = store.answer(f"lesson {letter}", Question("Working", lesson, lesson.outcome, back, remembered=2))
        if outcome and lesson != on_screen:
            on_screen = lesson
            gallery.display(outcome.charts)
            readout.display(Markup('<span role="status">{}</span>').format(outcome.readout))
        veil.drawn = lesson != on_screen

    veil = Veil(height=0, margin=0)
    store.param.watch(draw, ["state", "answered"])
    draw()
    question = Markup("<p><b>Predict first.</b> {}</p><details><summary>Show the answer</summary><p>{}</p></details>")
    side = pn.Column(
        Text(Markup("<h2>{}</h2><p>{}</p>").format(kind.title, kind.introduction), size=16),
        Text(
            question.format(kind.question, kind.answer),
            size=16,
            styles=CARD | {"background": "#FFF9DB", "padding": "6px 12px"},
        ),
        *(control(store, name, slider=True) for name in names),
        sizing_mode="stretch_width",
        styles={"flex": "1 1 340px", "min-width": "0"},
    )
    outcome = fading(veil, readout, gallery, styles={"flex": "3 1 620px", "min-width": "0"})
    return wrapping(side, outcome)


def learn_page(store: Store) -> Viewable:
    letters = list(LESSONS)
    tabs = Choices(
        lambda place: store.change(lesson=letters[place]),
        labels=[f"{letter}. {lesson.short}" for letter, lesson in LESSONS.items()],
        tabs=True,
        sizing_mode="stretch_width",
        margin=(0, 8),
        styles={"min-width": "0"},
    )
    store.watch(lambda state: tabs.param.update(chosen=letters.index(state.lesson)), "lesson")
    return pn.Column(tabs, switched(store, "lesson", partial(_lesson_view, store)), sizing_mode="stretch_width")
