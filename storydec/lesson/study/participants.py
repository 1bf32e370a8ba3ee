"""The people of a lesson, as consent and exports know them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from storydec.game import PlayerMove
from storydec.lesson.attendance import contributors
from storydec.lesson.model import Holder, Lesson, Mode, Place, Play, Refused, Role, Stamp, Student
from storydec.lesson.one_screen import projected_table


class Participant(NamedTuple):
    """A student with a device or, where there is none, whoever sits in one seat."""

    student: int = 0
    table: int = 0
    seat: int = 0

    def __str__(self) -> str:
        return f"p{self.student}" if self.student else f"t{self.table}s{self.seat}"

    @staticmethod
    def parse(text: str) -> "Participant":
        table, _, seat = text[1:].partition("s")
        return Participant(int(text[1:])) if text.startswith("p") else Participant(0, int(table), int(seat))

    def known_as(self, lesson: Lesson) -> "Participant":
        """Who this is, if the teacher has joined them with another."""
        return Participant(lesson.person(self.student)) if self.student else self

    def place(self, lesson: Lesson) -> tuple[int, int]:
        """Their table and seat now, or zeros."""
        student = lesson.students.get(self.student)
        return (student.table, student.seat) if student else (self.table, self.seat)


class Roll:
    """Who took part in a lesson, and where."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        stayed = {one.number for one in lesson.students.values() if one.arrived and takes_part(lesson, one, ever=True)}
        self._came = stayed | (contributors(lesson) & {one.number for one in lesson.students.values() if one.came})
        self._sitting: dict[tuple[int, int], list[int]] = {}
        for student in lesson.students.values():
            self._sitting.setdefault((student.table, student.seat), []).append(student.number)

    def at_seat(self, table: int, seat: int) -> list[Participant]:
        """Who is there now. Nobody is in a bot's seat, or in one that waits for a device and has no link."""
        sitting, here = self._sitting.get((table, seat), []), self._lesson.table(table)
        in_use = not here.place(seat).bot and (bool(sitting) or here.mode is not Mode.OWN)
        return self._people(table, seat, sitting, in_use)

    def in_game(self, play: Play) -> Mapping[int, list[Participant]]:
        """Everyone who held each seat during a game. With no device, it is nobody's if no person moved for it."""
        lesson, people = self._lesson, {}
        movers: dict[int, set[Role]] = {}
        for played in play.log:
            if isinstance(played.move, PlayerMove):
                movers.setdefault(played.move.seat, set()).add(played.stamp.who.role)
        places = lesson.table(play.table).places
        for seat in range(1, len(play.game.setup.characters) + 1):
            roles = movers.get(seat, set())
            in_use = bool(roles - {Role.BOT}) if roles else places[seat - 1 : seat] == (Place(),)
            people[seat] = self._people(play.table, seat, lesson.held_by(play, seat), in_use)
        return people

    def everyone(self) -> list[Participant]:
        """By table and seat, and then those who have left."""
        tables = self._lesson.tables.values()
        seated = [one for table in tables for seat in table.seats for one in self.at_seat(table.number, seat)]
        played = [one for play in self._lesson.plays for people in self.in_game(play).values() for one in people]
        return list(dict.fromkeys([*seated, *played, *map(Participant, sorted(self._came))]))

    def check(self, participant: Participant) -> None:
        if participant.known_as(self._lesson) not in self.everyone():
            raise Refused("study.no_such_participant", id=str(participant))

    def _people(self, table: int, seat: int, students: Sequence[int], in_use: bool) -> list[Participant]:
        """A link that was never opened stands for a seat in use, if no other does."""
        came = [Participant(number) for number in students if number in self._came]
        if came or not in_use:
            return came
        invited = [Participant(number) for number in students if not self._lesson.students[number].came]
        return invited[:1] or [Participant(0, table, seat)]


def takes_part(lesson: Lesson, student: Student, *, ever: bool = False) -> bool:
    """Whether they have a seat, or `ever` had one. In a class that plays as parties nobody needs one."""
    seated = student.table or (ever and student.sat)
    return not student.choosing and bool(seated or projected_table(lesson))


def author(lesson: Lesson, holder: Holder) -> Participant | None:
    return Participant(lesson.person(holder.number)) if holder.role is Role.STUDENT else None


def subject(lesson: Lesson, stamp: Stamp, named: str) -> Participant:
    """Whom a record is about. What a student's device sent goes with the device, whoever it was taken for then."""
    return author(lesson, stamp.who) or Participant.parse(named).known_as(lesson)
