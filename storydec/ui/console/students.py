"""Putting right who sits where, and who is who."""

from functools import partial
from typing import TYPE_CHECKING

from ipywidgets import HTML, Dropdown

from storydec.lesson import Student, identity, placing
from storydec.ui.console.parts import draw, hint, mirror
from storydec.ui.controls import offer, panel, row, set_visible, styled
from storydec.ui.presses import about

if TYPE_CHECKING:
    from storydec.ui.console.running import Running


class Students:
    def __init__(self, run: "Running") -> None:
        self.run, page, t = run, run.page, run.t
        self.student, self.target, self.other, self.device = (
            Dropdown(description=t(f"console.students.{name}")) for name in ("who", "to", "other", "device")
        )
        self.state, self.empty = HTML(), hint(t("console.students.none"))
        self.move = page.button(t("console.students.move"), self._move)
        self.swap = page.button(t("console.students.swap"), self._swap)
        self.unite = page.button(t("console.students.unite"), self._ask_to_unite)
        self.separate = page.button(t("console.students.separate"), self._separate)
        self.remove = page.button(t("console.students.remove"), self._ask_to_remove, "quiet")
        self._own = styled(row(self.student, self.state, self.remove), "first")
        self._moving = styled(row(self.target, self.move), "section")
        self._pair = row(self.other, self.swap, self.unite)
        self._devices = styled(row(self.device, self.separate, hint(t("console.students.separate_about"))), "section")
        self.widget = styled(panel(self.empty, self._own, self._moving, self._pair, self._devices), "whole-class")
        page.on_change(self.student, lambda: None)

    def refresh(self) -> None:
        lesson, t = self.run.lesson, self.run.t
        known = {*identity.known_students(lesson), *lesson.present}
        people = sorted((self._called(one), one.number) for one in known)
        seats = self._seats()
        about(self._own, people)
        mirror(self.student, self.student.value, people)
        chosen = self.student.value
        others = [person for person in people if person[1] != chosen]
        claims = [(n, claim) for n, claim in lesson.claims.items() if lesson.person(n) == chosen]
        devices = [
            (t(f"console.students.{'joined' if claim.confirmed else 'picked'}", n=n), device)
            for n, (device, claim) in enumerate(claims, 2)
        ]
        for box, control, options in (
            (self._moving, self.target, seats),
            (self._pair, self.other, others),
            (self._devices, self.device, devices),
        ):
            about(box, people, options)
            mirror(control, control.value, options)
            offer(box, people and options)
        set_visible(self._own, bool(people))
        set_visible(self.empty, not people)
        if people:
            draw(self.state, self.run.page, "lesson.alert", self._state(lesson.student(chosen)), "muted")

    def _called(self, student: Student) -> str:
        t = self.run.t
        where = t("screens.table", n=student.table) if student.table else t("screens.who.no_seat")
        return f"{self.run.lesson.alias(student.number)} · {where}"

    def _state(self, student: Student) -> str:
        run, t = self.run, self.run.t
        role = run.standings[student.table].sitters[student.seat - 1].character if student.table else None
        status = "choosing" if student.choosing else "connected" if student.holder in run.online else "offline"
        return " · ".join(filter(None, [t.name(role) if role else "", t(f"console.students.{status}")]))

    def _seats(self) -> list[tuple[str, tuple[int, int | None]]]:
        t, seats = self.run.t, list[tuple[str, tuple[int, int | None]]]()
        for table in self.run.lesson.tables_in_use:
            name = t("screens.table", n=table.number)
            seats.append((name, (table.number, None)))
            sitters = self.run.standings[table.number].sitters
            seats += [(f"{name} · {one.seat}. {one.name}", (table.number, one.seat)) for one in sitters]
        return seats

    def _move(self) -> None:
        run, (table, seat) = self.run, self.target.value
        run.change(placing.move_student, self.student.value, table, seat)
        run.page.say(run.t("console.students.moved", who=run.lesson.alias(self.student.value), n=table))

    def _swap(self) -> None:
        run, pair = self.run, (self.student.value, self.other.value)
        run.change(placing.swap, *pair)
        run.page.say(run.t("console.students.swapped", who=run.t.join(map(run.lesson.alias, pair))))

    def _ask_to_unite(self) -> None:
        run, t, (first, second) = self.run, self.run.t, sorted([self.student.value, self.other.value])
        words = t("console.ask.unite", who=run.lesson.alias(first), other=run.lesson.alias(second))
        run.question.ask(words, t("console.students.unite"), partial(run.change, identity.unite, first, second))

    def _separate(self) -> None:
        self.run.change(identity.separate, self.device.value)

    def _ask_to_remove(self) -> None:
        run, t, number = self.run, self.run.t, self.student.value
        remove = partial(run.change, placing.remove_student, number)
        run.question.ask(t("console.ask.remove_student", who=run.lesson.alias(number)), t("console.remove"), remove)
