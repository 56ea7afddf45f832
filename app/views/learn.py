"""The Learn page: one lesson at a time."""

import panel as pn
import panel_material_ui as pmui
import param
from markupsafe import Markup
from panel.viewable import Viewable

from ..lessons import LESSONS
from ..lessons.lesson import Lesson, Outcome
from ..store import Store
from .chart_pane import Gallery
from .widgets import CARD, Text, control, link_to_address, switched, wrapping


def _lesson_view(store: Store, lesson: Lesson) -> Viewable:
    gallery, readout = Gallery(basis=lesson.chart_width), Text(size=17, css_classes=["readout"], min_height=52)

    def show(outcome: Outcome) -> None:
        gallery.display(outcome.charts)
        readout.display(Markup('<span role="status">{}</span>').format(outcome.readout))

    def update(*_: object) -> None:
        values = {name: getattr(lesson, name) for name in lesson.controls()}
        store.desk.run(lesson.title, "Working", type(lesson)(**values).outcome, show)

    link_to_address(lesson, *lesson.controls())
    lesson.param.watch(update, lesson.controls())
    update()
    question = Markup("<p><b>Predict first.</b> {}</p><details><summary>Show the answer</summary><p>{}</p></details>")
    side = pn.Column(
        Text(Markup("<h2>{}</h2><p>{}</p>").format(lesson.title, lesson.introduction), size=16),
        Text(
            question.format(lesson.question, lesson.answer),
            size=16,
            styles=CARD | {"background": "#FFF9DB", "padding": "6px 12px"},
        ),
        *(control(lesson, name, slider=True) for name in lesson.controls()),
        sizing_mode="stretch_width",
        styles={"flex": "1 1 340px", "min-width": "0"},
    )
    return wrapping(
        side, pn.Column(readout, gallery, sizing_mode="stretch_width", styles={"flex": "3 1 620px", "min-width": "0"})
    )


class Learn(pn.viewable.Viewer):
    lesson = param.Selector(objects=list(LESSONS))

    def __init__(self, store: Store) -> None:
        super().__init__()
        link_to_address(self, "lesson")
        letters = list(LESSONS)
        names = [f"{letter}. {lesson.short}" for letter, lesson in LESSONS.items()]
        tabs = pmui.TabMenu(
            items=names,
            active=letters.index(self.lesson),
            variant="scrollable",
            sizing_mode="stretch_width",
            margin=(0, 8),
            styles={"min-width": "0"},
        )
        tabs.param.watch(lambda event: self.param.update(lesson=letters[event.new]), "active")
        self._layout = pn.Column(
            tabs,
            switched(self.param.lesson, lambda letter: _lesson_view(store, LESSONS[letter]())),
            sizing_mode="stretch_width",
        )

    def __panel__(self) -> Viewable:
        return self._layout
