"""Those who wait for the teacher: for a seat, or for a yes to who they say they are. It is in view on every tab."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from ipywidgets import HTML, Box, Widget

from storydec.lesson import Student, attendance, identity, one_screen, placing, steps
from storydec.ui.console.parts import draw, some_of
from storydec.ui.controls import column, discard, offer, row, set_visible, styled
from storydec.ui.presses import about

if TYPE_CHECKING:
    from storydec.ui.console.running import Running

MOST_LINES = 4


class Doorway:
    def __init__(self, run: "Running") -> None:
        self.run, page, t = run, run.page, run.t
        self._watchers: list[int] = []
        self._abandoned: list[int] = []
        self._lines: dict[tuple[int, int], Widget] = {}
        self._list = column()
        self.seat_all, self.remove_all = (
            page.button("", self._seat_all),
            page.button(t("console.door.remove_all"), self._ask_to_remove, "quiet"),
        )
        self._all = row(self.seat_all, self.remove_all)
        self.gone, self.clear = HTML(), page.button(t("console.door.clear"), self._clear)
        self._gone = styled(Box([self.gone, self.clear]), "door-line")
        self.widget = styled(column(self._list, self._all, self._gone), "doorway", "notice", "small")

    def refresh(self) -> None:
        run, lesson, t = self.run, self.run.lesson, self.run.t
        here = [one for one in lesson.waiting if one.holder in run.online]
        can_seat = one_screen.phone_tables(lesson) and not lesson.rejoining
        self._watchers = [one.number for one in here if can_seat and not one.choosing]
        asking = [pair for pair in identity.open_questions(lesson).items() if Student(pair[0]).holder in run.online]
        self._show_lines([*asking[:MOST_LINES], *[(number, 0) for number in self._watchers[:MOST_LINES]]])
        about(self._all, self._watchers)
        self.seat_all.description = t("console.door.seat_all", n=len(self._watchers))
        offer(self._all, len(self._watchers) > 1)

        # While nobody at all is connected, it is the network or the day that has changed.
        gone = attendance.abandoned(lesson, run.online) if lesson.people(run.online) else []
        self._abandoned = [one.number for one in gone]
        about(self._gone, self._abandoned)
        names = some_of([lesson.alias(number) for number in self._abandoned], t)
        draw(self.gone, run.page, "tables.waiting", t("console.door.abandoned", n=len(gone)), names)
        set_visible(self._gone, bool(gone))
        set_visible(self.widget, bool(self._lines or gone))

    def _show_lines(self, wanted: Sequence[tuple[int, int]]) -> None:
        """A line belongs to one device for good, so that another's arrival cannot redirect a click."""
        old = self._lines
        self._lines = {key: old.pop(key, None) or self._line(*key) for key in wanted}
        for (device, student), line in self._lines.items():
            draw(line.children[0], self.run.page, "tables.waiting", *self._words(device, student))
        self._list.children = list(self._lines.values())
        set_visible(self._list, bool(wanted))
        for line in old.values():
            discard(line)

    def _line(self, device: int, student: int) -> Widget:
        run, t = self.run, self.run.t
        actions: dict[str, Callable[[], object]] = {"seat": partial(self._seat, [device])}
        if student:
            actions = {
                name: partial(run.change, identity.answer, device, student, name == "yes") for name in ("yes", "no")
            }
        buttons = [run.page.button(t(f"console.door.{name}"), action) for name, action in actions.items()]
        return styled(Box([HTML(), *buttons]), "door-line")

    def _words(self, device: int, student: int) -> tuple[str, str]:
        lesson, t = self.run.lesson, self.run.t
        if not student:
            return lesson.alias(device), t("console.door.watching")
        state = "connected" if lesson.student(student).holder in self.run.online else "gone"
        names = {"device": lesson.alias(device), "who": lesson.alias(student)}
        return t("console.door.asks", **names), t(f"console.door.{state}", **names)

    def _seat(self, numbers: list[int]) -> None:
        run, t = self.run, self.run.t
        run.change(steps.seat_watchers, numbers)
        lesson = run.page.lessons.get(run.lesson.id)
        seated = [one for one in map(lesson.student, numbers) if one.table]
        run.page.say(some_of([t("console.door.seated", who=lesson.alias(s.number), n=s.table) for s in seated], t))

    def _seat_all(self) -> None:
        self._seat(self._watchers)

    def _ask_to_remove(self) -> None:
        run, t = self.run, self.run.t
        remove = partial(run.change, placing.remove_waiting, self._watchers)
        run.question.ask(t("console.ask.remove_waiting", n=len(self._watchers)), t("console.remove"), remove)

    def _clear(self) -> None:
        self.run.change(attendance.clear_abandoned, self._abandoned)
