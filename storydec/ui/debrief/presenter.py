"""A slide as the class sees it, and beside it what only the teacher does."""

from typing import TYPE_CHECKING

from ipywidgets import HTML, Dropdown

from storydec import render
from storydec.charts.style import Data, Plot
from storydec.debrief.slides import Slide, slide_html
from storydec.lesson import StepKind
from storydec.ui.controls import Chart, column, panel, row, set_visible, styled, text
from storydec.ui.debrief.polling import PollDesk
from storydec.ui.presses import about

if TYPE_CHECKING:
    from storydec.ui.debrief.page import Debrief

_BLANK = Plot([], {}, Data([], []))
"""Has the browser fetch plotly.js while the class answers the first poll."""


class Presenter:
    def __init__(self, page: "Debrief") -> None:
        self.page, t = page, page.t
        self.slide: Slide | None = None
        self.head, self.body, self.foot, self.notes, self.data = (HTML() for _ in range(5))
        self.chart = Chart()
        self.back = page.button(t("debrief.back"), lambda: page.turn(-1))
        self.next = page.button(t("debrief.next"), self._advance, "primary")
        self.jump = Dropdown(description=t("debrief.slide"))
        self._filling = False
        self.jump.observe(lambda _: None if self._filling else page.act(lambda: page.turn_to(self.jump.value)), "value")
        self.source = page.button(t("debrief.find_in_log"), self._find_in_log)
        self.poll = PollDesk(page)
        self.way_on = text(t("debrief.last_slide"), "notice")
        stage = styled(column(self.head, self.chart, self.body, self.foot), "panel", "slide")
        desk = column(
            styled(row(self.back, self.next), "debrief-turning"),
            self.way_on,
            self.jump,
            self.poll.widget,
            panel(self.notes, self.source),
        )
        self.widget = styled(row(column(stage, self.data), desk), "debrief-columns")

    def show(self, slide: Slide) -> None:
        page, before, self.slide = self.page, self.slide, slide
        about(self.widget, slide.key, page.batch, page.table)
        if before is None or slide.plot != before.plot:
            self.chart.show(slide.plot or _BLANK)
        set_visible(self.chart, slide.plot is not None)
        set_visible(self.body, slide.plot is None)
        self.head.value, self.foot.value = (
            str(slide_html(part, slide, page.lesson, page.language)) for part in ("head", "foot")
        )
        self.body.value = str(slide.body)
        self.data.value = str(render.html("debrief/data.html", page.language, slide=slide))
        keys = [one.key for one in page.path]
        seconds = round(4 * page.minutes / len(keys)) * 15 if slide.key in keys else 0
        self.notes.value = str(render.html("debrief/notes.html", page.language, slide=slide, seconds=seconds))
        set_visible(self.source, slide.source is not None)
        self.poll.show(slide.key)
        self.back.disabled = keys[0] == slide.key
        self.next.disabled = keys[-1] == slide.key and not self.poll.has_covered_answers
        self.next.description = page.t("debrief.reveal" if self.poll.has_covered_answers else "debrief.next")
        set_visible(self.way_on, self.next.disabled and self._has_a_step_to_come())
        self._list(slide)

    def _has_a_step_to_come(self) -> bool:
        lesson = self.page.lesson
        is_last = lesson.step_number + 1 == len(lesson.workshop.steps)
        return lesson.is_class and lesson.step.kind is StepKind.DEBRIEF and not is_last

    def _advance(self) -> None:
        if self.poll.has_covered_answers:
            self.poll.reveal()
        else:
            self.page.turn(1)

    def _find_in_log(self) -> None:
        self.page.open_log(self.slide.source if self.slide else None)

    def _list(self, slide: Slide) -> None:
        """The path's slides by number, and after them all the others."""
        path = self.page.path
        options = [(f"{n}/{len(path)} {one.title}", one.key) for n, one in enumerate(path, 1)]
        others = {one.key: one.title for one in [*self.page.every, slide]}
        options += [(f"+ {title}", key) for key, title in others.items() if all(one.key != key for one in path)]
        self._filling = True
        with self.jump.hold_sync():
            if tuple(options) != tuple(self.jump.options):
                self.jump.options = options
            self.jump.value = slide.key
        self._filling = False
