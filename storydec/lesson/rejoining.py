"""A class that comes back another day: its games are paused while it joins again, and each seat waits for its own."""

from collections.abc import Collection, Set
from dataclasses import dataclass

from storydec.lesson import attendance, dealing, placing, seating
from storydec.lesson.draft import Draft
from storydec.lesson.model import Holder, Lesson, Place, Stamp
from storydec.lesson.playing import keep_absences
from storydec.lesson.records import Record


@dataclass(frozen=True)
class RollCalled(seating.WentMissing, kind="roll_call"):
    """The lesson is paused, too."""

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        return super().applied(lesson, stamp)._replace(paused=True, rejoining=True, roll_called=stamp.seq)


@dataclass(frozen=True)
class DoorSet(Record, kind="door"):
    open: bool

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        return lesson._replace(door_open=self.open)


def open_door(draft: Draft, open: bool = True) -> None:
    """With the door closed the join code admits nobody. Seat codes and links go on working."""
    if draft.lesson.door_open != open:
        draft.add(DoorSet(open))


def call_roll(draft: Draft, online: Set[Holder]) -> None:
    """Have the class join again. Those who are `online` stay where they are. Ending the pause ends the roll call."""
    there = draft.lesson.people(online)
    open_door(draft)
    draft.add(RollCalled(_missed(draft.lesson, {one.number for one in draft.lesson.present} - there)))
    for student in draft.lesson.waiting if draft.lesson.missing else ():
        if student.number in there and not student.sat:
            seating.set_student(draft, student._replace(choosing=True))


def miss_the_deviceless(draft: Draft) -> None:
    """The students of an imported lesson have no links, so their own phones come back as new ones."""
    lesson = draft.lesson
    linked = lesson.people(lesson.links)
    if missed := _missed(lesson, {one.number for one in lesson.present} - linked):
        draft.add(seating.WentMissing(missed))


def close_roll(draft: Draft) -> None:
    """Let no empty seat hold a game up, and lend them to newcomers. A table that nobody came to stays stopped."""
    gone = attendance.offline(draft.lesson, draft.online())
    for student in draft.lesson.waiting:
        if not (student.choosing or student.number in gone or student.kept.table):
            placing.place(draft, student.number)
    free = seating.free_seats(draft.lesson)
    for table in draft.lesson.tables.values():
        if not (empty := [seat for number, seat in free if number == table.number]):
            continue
        if _has_players(draft.lesson, table.number):
            _mark_absent(draft, table.number, empty if table.play else [])
        else:
            dealing.stop(draft, table.number)


def excuse_missing(draft: Draft, table: int) -> None:
    """A table that someone came back to after the roll call plays on without those who did not."""
    lesson = draft.lesson
    if lesson.missing and not lesson.rejoining and _has_players(lesson, table):
        empty = sorted({lesson.students[number].kept for number in lesson.missing} & set(seating.free_seats(lesson)))
        _mark_absent(draft, table, [seat for number, seat in empty if number == table])


def _missed(lesson: Lesson, gone: Collection[int]) -> list[int]:
    """Of those who are gone, the ones to wait for: those who need a device to play, or have sent anything from one."""
    own = [table.number for table in lesson.phone_tables]
    active = attendance.contributors(lesson) if gone else set()
    students = [lesson.students[number] for number in sorted(gone)]
    return [one.number for one in students if one.table in own or one.number in active]


def _has_players(lesson: Lesson, table: int) -> bool:
    return any(one.arrived and not lesson.table(table).place(one.seat).absent for one in lesson.at_table(table))


def _mark_absent(draft: Draft, table: int, seats: list[int]) -> None:
    for seat in seats:
        seating.set_place(draft, table, seat, Place(absent=True))
    keep_absences(draft, table)
