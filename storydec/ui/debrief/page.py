"""The debrief's page: which games it is about, and whether the projector follows it."""

from collections.abc import Iterable, Sequence
from typing import TYPE_CHECKING

from ipywidgets import HTML, Box, Dropdown, ToggleButtons, Widget

from storydec import render
from storydec.debrief.slides import PATHS, Slide, find_slide, path_through, slides
from storydec.errors import StoryDecError
from storydec.lesson import PROJECTOR, Lesson, Play, StepKind
from storydec.lesson.activities import showing
from storydec.lesson.sample import SAMPLE, sample_lesson
from storydec.ui.controls import column, link, row, set_visible, styled, text
from storydec.ui.debrief.log import LogView, log_frame
from storydec.ui.debrief.presenter import Presenter
from storydec.ui.page import Page

if TYPE_CHECKING:
    from pandas import DataFrame


class Debrief(Page):
    """Opening it changes nothing in a lesson at play. Its URL may name a `slide`, `table` and `minutes`."""

    title = "debrief.title"
    stylesheets = ("slides", "debrief")
    follows_lesson = True
    lesson: Lesson
    view: ToggleButtons
    log: LogView | None
    _pages: Box

    def build(self) -> Sequence[Widget]:
        self._seen: object = None
        self.presenter: Presenter | None = None
        if not self.lesson_id:
            return [
                self.choose_lesson(only=lambda listing: listing.round > 0),
                self.button(self.t("debrief.see_sample"), lambda: self.go(lesson=SAMPLE)),
            ]
        sample = self.lesson_id == SAMPLE
        self.lesson = self.lessons.get(sample_lesson(self.lessons, self.language) if sample else self.lesson_id)
        if not self.lesson.plays:
            return [text(self.t("debrief.too_early"), "notice")]
        return self._widgets()

    def refresh(self) -> None:
        if not self.lesson_id:
            return
        before, self.lesson = self.lesson, self.lessons.get(self.lesson.id)
        if _stage(self.lesson) != _stage(before) and showing.showing(self.lesson) is None:
            self._start_over(before)
        elif self.presenter:
            if self._seen != self._shown():
                self._catch_up(self.presenter)
            self._show_clock()

    @property
    def plays(self) -> list[Play]:
        return [play for play in showing.plays_in(self.lesson, self.batch) if self.table in (0, play.table)]

    def frame(self) -> "DataFrame":
        """The decision log of every game in the lesson, for whoever wants to go on in pandas."""
        return log_frame(self.lesson, self.t)

    def turn_to(self, key: str) -> None:
        """The projector follows, unless that would cut into play or another step."""
        self.key = key
        if key in [one.key for one in self.path]:
            self._bookmark = key
        if not showing.would_interrupt(self.lessons.get(self.lesson.id), self.batch):
            self.project()
        self.view.value = "slides"

    def turn(self, by: int) -> None:
        """From a slide that is not on the path, back to where the teacher left it."""
        keys = [one.key for one in self.path]
        if self.key in keys:
            self.turn_to(keys[max(0, min(len(keys) - 1, keys.index(self.key) + by))])
        else:
            self.turn_to(self._bookmark if self._bookmark in keys else keys[0])

    def project(self) -> None:
        self.lessons.change(self.lesson.id, showing.show_slide, self.key, self.batch, self.table)

    def open_log(self, source: tuple[str, int] | None = None) -> None:
        """It is built at first asking, since most debriefs never need it."""
        if self.log is None:
            self.log = LogView(self)
            self._pages.children = (*self._pages.children, self.log.widget)
        self.view.value = "log"
        if source:
            self.log.go_to(*source)

    def require_class(self) -> None:
        if self.lesson.workshop.id == SAMPLE and self.lesson.rehearsal:
            raise StoryDecError("debrief.sample_stays")

    def _widgets(self) -> list[Widget]:
        t, lesson = self.t, self.lesson
        shown = showing.showing(lesson) or (None if "slide" in self.query else showing.left_for_replay(lesson))
        batches = {play.number: "debrief.replayed_game" if play.parent else "charts.game" for play in lesson.plays}
        self.batch = shown.deal if shown else showing.latest_batch(lesson)
        played = [play.table for play in showing.plays_in(lesson, self.batch)]
        self.table = shown.only if shown else self._named("table", played, 0)
        self.key = self._bookmark = shown.slide if shown else self.query.get("slide", "")
        step = showing.debrief_step(lesson, self.batch)
        planned = 0 if step is None else lesson.workshop.steps[step].minutes
        self._planned = PATHS[0] if 0 < planned < sum(PATHS) / 2 else PATHS[1]
        self.minutes = self._named("minutes", (*PATHS, 0), self._planned)
        self.clock = HTML()
        self._left: int | None = None
        self.path: list[Slide] = []
        self.log = None
        self.view = ToggleButtons(options=[(t(f"debrief.view.{name}"), name) for name in ("slides", "log")])
        self.on_change(self.view, self._switch_view)
        paths = [*((t("debrief.minutes", n=n), n) for n in PATHS), (t("debrief.every_slide"), 0)]
        tables = [(t("slides.all_tables"), 0), *((t("charts.table", n=n), n) for n in lesson.tables)]
        self.choices = {
            "minutes": Dropdown(options=paths, value=self.minutes, description=t("debrief.path")),
            "table": Dropdown(options=tables, value=self.table, description=t("charts.table_heading")),
            "deal": Dropdown(
                options=[(t(name, n=n), n) for n, name in batches.items()],
                value=self.batch,
                description=t("charts.game_heading"),
            ),
        }
        for choice in self.choices.values():
            self.on_change(choice, self._choose)
        set_visible(self.choices["table"], len(lesson.tables) > 1)
        set_visible(self.choices["deal"], len(batches) > 1)
        self._scope = row(*self.choices.values())
        self._status, self._project = HTML(), self.button("", self.project, "primary")
        self._preview = styled(row(self._status, self._project), "notice")
        self.presenter = Presenter(self)
        self._pages = column(self.presenter.widget)
        window = self.url(f"{lesson.path(PROJECTOR)}/debrief", lang=self.language)
        tools = row(self.view, self._scope, self.clock, link(t("debrief.own_window"), window, "quiet", new_tab=True))
        return [styled(tools, "debrief-tools"), self._preview, self._pages]

    def _choose(self) -> None:
        self.minutes, self.table, self.batch = (choice.value for choice in self.choices.values())
        if not self.plays:
            self.choices["table"].value = self.table = 0
        self._lay_path()
        keys = [one.key for one in self.path]
        self.turn_to(self.key if self.key in keys else keys[0])

    def _switch_view(self) -> None:
        assert self.presenter
        reading = self.view.value == "log"
        if reading and self.log is None:
            self.open_log()
        set_visible(self.presenter.widget, not reading)
        set_visible(self._scope, not reading)
        if self.log:
            set_visible(self.log.widget, reading)

    def _lay_path(self) -> None:
        self.every = slides(self.lesson, self.language, self.batch, self.table)
        self.path = path_through(self.every, self.minutes)

    def _catch_up(self, presenter: Presenter) -> None:
        self._lay_path()
        slide = find_slide(self.lesson, self.language, self.key, self.batch, self.table) or self.path[0]
        self.key = slide.key
        if self.lesson.step.kind is StepKind.DEBRIEF and showing.showing(self.lesson) is None:
            self.project()
            self.lesson = self.lessons.get(self.lesson.id)
        presenter.show(slide)
        self._show_status()
        if self.log:
            self.log.refresh()
        self._seen = self._shown()

    def _shown(self) -> tuple[object, ...]:
        return self.lesson.seq, self.key, self.minutes, self.table, self.batch

    def _start_over(self, before: Lesson) -> None:
        """The teacher's choices stay. So does the slide, unless a debrief is beginning or there are newer games."""
        if self.presenter is None:
            self.go()
            return
        newer = showing.latest_batch(self.lesson) != showing.latest_batch(before)
        anew = newer or self.lesson.step.kind is StepKind.DEBRIEF
        minutes = None if self.minutes == self._planned else str(self.minutes)
        self.go(slide=None if anew else self.key, table=str(self.table or ""), minutes=minutes)

    def _named(self, name: str, allowed: Iterable[int], otherwise: int) -> int:
        return next((n for n in allowed if str(n) == str(self.query.get(name))), otherwise)

    def _show_clock(self) -> None:
        lesson = self.lesson
        ends = lesson.step_ends if lesson.step.kind is StepKind.DEBRIEF and not lesson.rehearsal else None
        left = None if ends is None else round(ends - lesson.clock)
        if left != self._left:
            self._left = left
            self.clock.value = "" if left is None else str(render.html("debrief/clock.html", self.language, left=left))

    def _show_status(self) -> None:
        lesson, t = self.lesson, self.t
        live = any(table.play and table.play.live for table in lesson.tables.values())
        apart = showing.showing(lesson) != showing.SlideShown(self.key, self.batch, self.table)
        home = self.notebook_url("console" if lesson.is_class else "table", lesson=lesson.id)
        self._status.value = str(render.html("debrief/status.html", t.language, live=live, home=home))
        self._project.description = t("debrief.stop_and_project" if live else "debrief.project")
        set_visible(self._project, lesson.is_class and apart)
        set_visible(self._preview, live or (lesson.is_class and apart))


def _stage(lesson: Lesson) -> tuple[object, ...]:
    """When this changes behind the page's back, the debrief starts over."""
    return lesson.step_number, _batches(lesson), showing.latest_batch(lesson)


def _batches(lesson: Lesson) -> list[int]:
    return sorted({play.number for play in lesson.plays})
