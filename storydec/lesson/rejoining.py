"""A class that comes back another day: nothing runs while it joins again, and new devices take the free seats."""

from collections.abc import Set
from dataclasses import dataclass

from storydec.lesson import dealing, seating
from storydec.lesson.draft import Draft
from storydec.lesson.model import Holder, Lesson, Place, Refused, Stamp
from storydec.lesson.one_screen import phone_tables
from storydec.lesson.playing import keep_absences
from storydec.lesson.records import Record


@dataclass(frozen=True)
class RollCalled(Record, kind="roll_call"):
    """The lesson is paused, and the `missing` students' seats are free until they or others come for them."""

    missing: list[int]

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        gone = [lesson.student(number) for number in self.missing]
        students = {**lesson.students, **{one.number: one._replace(table=0, seat=0) for one in gone}}
        missing = {**lesson.missing, **{one.number: (one.table, one.seat) for one in gone}}
        return lesson._replace(students=students, missing=missing, paused=True, rejoining=True)


def call_roll(draft: Draft, online: Set[Holder]) -> None:
    """Have the class join again. Those who are `online` stay where they are. Ending the pause ends the roll call."""
    lesson = draft.lesson
    own = [table.number for table in phone_tables(lesson)]
    seated = [student for student in lesson.students.values() if student.arrived and student.table in own]
    seating.open_door(draft)
    draft.add(RollCalled([student.number for student in seated if student.holder not in online]))


def choose_seat(draft: Draft, number: int, table: object, seat: object) -> None:
    """A student on a new device says which seat was theirs."""
    lesson = draft.lesson
    if not lesson.rejoining or lesson.student(number).table:
        raise Refused("lesson.already_seated")
    if type(table) is not int or type(seat) is not int or (table, seat) not in seating.free_seats(lesson):
        raise Refused("lesson.seat_taken")
    seating.move_student(draft, number, table, seat)


def close_roll(draft: Draft) -> None:
    """Seat those who chose no seat, and let no empty one hold a game up. A table that nobody came to stays stopped."""
    for student in draft.lesson.present:
        if not student.table:
            seating.seat_anywhere(draft, student)
    free = seating.free_seats(draft.lesson)
    for table in draft.lesson.tables.values():
        if not (empty := [seat for number, seat in free if number == table.number]):
            continue
        if _has_players(draft.lesson, table.number):
            _mark_absent(draft, table.number, empty)
        else:
            dealing.stop(draft, table.number)


def excuse_missing(draft: Draft, table: int) -> None:
    """A table that someone came back to after the roll call plays on without those who did not."""
    lesson = draft.lesson
    if lesson.missing and not lesson.rejoining and _has_players(lesson, table):
        empty = sorted(set(lesson.missing.values()) & set(seating.free_seats(lesson)))
        _mark_absent(draft, table, [seat for number, seat in empty if number == table])


def _has_players(lesson: Lesson, table: int) -> bool:
    return any(one.arrived and not lesson.table(table).place(one.seat).absent for one in lesson.at_table(table))


def _mark_absent(draft: Draft, table: int, seats: list[int]) -> None:
    for seat in seats:
        seating.set_place(draft, table, seat, Place(absent=True))
    keep_absences(draft, table)
