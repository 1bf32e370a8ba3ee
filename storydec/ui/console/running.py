"""A lesson under way: the bar that moves it on, the teacher's notes, and one pane at a time beside them."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from ipywidgets import Box, ToggleButtons, Widget

from storydec.lesson import Draft, Holder, Lesson, Role, StepKind, attendance, one_screen, steps, ticking
from storydec.ui.console.afterwards import Afterwards, DataPane
from storydec.ui.console.bar import Bar
from storydec.ui.console.check import PhonesPane
from storydec.ui.console.desk import Desk
from storydec.ui.console.joining_again import JoiningAgain
from storydec.ui.console.needs import Standing, Urgency, neediest, standing
from storydec.ui.console.network import Network
from storydec.ui.console.notes import Notes
from storydec.ui.console.parts import Question, drawn, mirror, some_of
from storydec.ui.console.students import Students
from storydec.ui.console.texts import TextList
from storydec.ui.console.tiles import Tiles
from storydec.ui.console.whole_class import WholeClass
from storydec.ui.controls import column, mark, offer, set_visible, styled
from storydec.ui.page import Page

P = ParamSpec("P")
T = TypeVar("T")


class Pane(Protocol):
    widget: Widget

    def refresh(self) -> None: ...


PANES: dict[str, Callable[["Running"], Pane]] = {
    "tables": Tiles,
    "class": WholeClass,
    "students": Students,
    "texts": TextList,
    "phones": PhonesPane,
    "afterwards": Afterwards,
    "data": DataPane,
}


class Running:
    """Its parts read `lesson`, `online` and `standings`, which are as the latest refresh found them."""

    def __init__(self, page: Page, lesson_id: str) -> None:
        self.page, self.t = page, page.t
        self.lesson: Lesson = page.lessons.get(lesson_id)
        self.online: frozenset[Holder] = frozenset()
        """The connected devices, and the students that they act for."""
        self.standings: dict[int, Standing] = {}
        self.network, self.question = Network(page), Question(page)
        self.panes: dict[str, Pane] = {}
        self.table = 0
        """The table whose desk is open, if any."""
        self._step = -1
        self._look()

        self.joining_again = JoiningAgain(self)
        self.bar, self.notes = Bar(self), Notes(self)
        self.trouble = drawn(page, "lesson.alert", self.t("console.disk_full"), "notice bad")
        self.tabs = ToggleButtons(options=[(self.t(f"console.tab.{name}"), name) for name in PANES])
        page.on_change(styled(self.tabs, "tabs"), lambda: self.open_table(0, self.tabs.value))
        self.call = styled(page.button("", self._answer_call), "call")
        self._called = 0
        self._stage = column()
        main = column(styled(Box([self.tabs, self.call]), "tab-line"), self._stage)
        floor = styled(Box([self.notes.widget, main]), "floor")
        self.widgets = [self.trouble, self.bar.widget, self.joining_again.widget, floor, self.question.widget]

    def change(self, change: Callable[Concatenate[Draft, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        return self.page.lessons.change(self.lesson.id, change, *args, **kwargs)

    def open_table(self, number: int, tab: str = "tables") -> None:
        self.table = number
        mirror(self.tabs, tab)

    def go_to_step(self, number: int) -> None:
        """The teacher is asked before a start leaves anyone out: a sleeping phone looks like one that has gone."""
        lesson, t = self.lesson, self.t
        offline = attendance.offline_at_a_start(lesson, self.online) if steps.fits_tables(lesson, number) else set()
        left_out = [one.number for one in attendance.no_shows(lesson, offline)]

        def go(draft: Draft, gone: set[int]) -> None:
            attendance.count_in(draft, but=gone)
            if draft.lesson.step_number == lesson.step_number:
                steps.go_to_step(draft, number)

        if not left_out:
            self.change(go, offline)
            return
        words = t("console.ask.deal", n=len(left_out), who=some_of([lesson.alias(n) for n in left_out], t))
        keep = t("console.ask.deal_keep"), partial(self.change, go, offline.difference(left_out))
        self.question.ask(words, t("console.ask.deal_without"), partial(self.change, go, offline), keep)

    def use_one_screen(self, table: int = 0) -> None:
        """The whole class goes on at one table: the one named, or the first that is still playing."""
        playing = [number for number, one in self.lesson.tables.items() if one.play and one.play.live]
        number = table or min(playing or self.lesson.tables)

        def gather(draft: Draft) -> None:
            one_screen.gather(draft, number)
            ticking.set_timer(draft, 0)  # It would move for the parties while they are still forming.
            if draft.lesson.rejoining:
                steps.pause(draft, False)

        def agree() -> None:
            self.change(gather)
            self.open_table(0)

        t, parties = self.t, len(one_screen.party_seats(self.lesson, self.lesson.table(number)))
        words = [t("console.ask.one_screen", n=parties)]
        if others := [str(other) for other in sorted(self.lesson.tables) if other != number]:
            stage = "stopped" if self.lesson.plays else "dissolved"
            words.append(t(f"console.ask.others_{stage}", table=number, others=t.join(others)))
        if self.lesson.conditions:
            words.append(t("research.note.one_screen"))
        self.question.ask("\n\n".join(words), t("console.check.one_screen"), agree)

    @property
    def pane(self) -> Pane:
        """The one in view. Each is made when it is first wanted."""
        name = "desk" if self.table else self.tabs.value
        if name not in self.panes:
            self.panes[name] = (Desk if self.table else PANES[name])(self)
            self._stage.children += (self.panes[name].widget,)
        return self.panes[name]

    def refresh(self) -> None:
        """The server ticks a lesson while a device shows it. An open console alone uses up nobody's time."""
        set_visible(self.trouble, self.page.lessons.trouble() is not None)
        self._look()
        self._follow_the_step()
        self.bar.refresh()
        self.joining_again.refresh()
        self.notes.refresh()
        self._point_at_a_table()
        shown = self.pane
        shown.refresh()
        for pane in self.panes.values():
            set_visible(pane.widget, pane is shown)

    def _look(self) -> None:
        self.lesson = lesson = self.page.lessons.get(self.lesson.id)
        online = self.page.lessons.online(lesson.id)
        self.online = online.union(Holder(Role.STUDENT, number) for number in lesson.people(online))
        self.standings = {n: standing(lesson, table, self.online, self.t) for n, table in lesson.tables.items()}
        if self.table not in lesson.tables:
            self.table = 0

    def _follow_the_step(self) -> None:
        if self._step != self.lesson.step_number:
            self._step = self.lesson.step_number
            self.question.withdraw()
            self.open_table(0, "afterwards" if self.lesson.step.kind is StepKind.CLOSE else "tables")

    def _point_at_a_table(self) -> None:
        most = neediest([one for one in self.standings.values() if one.table != self.table])
        self._called = most.table if most else 0
        offer(self.call, most)
        if most:
            self.call.description = self.t("console.need.call", n=most.table)
            mark(self.call, "danger", most.urgency is Urgency.STUCK)

    def _answer_call(self) -> None:
        self.open_table(self._called)
