"""The people of a lesson, as consent and exports know them."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from storydec.game import PlayerMove
from storydec.lesson.model import Holder, Lesson, Mode, Place, Play, Refused, Role
from storydec.lesson.seating import StudentSet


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

    def place(self, lesson: Lesson) -> tuple[int, int]:
        """Their table and seat now, or zeros."""
        student = lesson.students.get(self.student)
        return (student.table, student.seat) if student else (self.table, self.seat)


class Roll:
    """Who took part in a lesson, and where."""

    def __init__(self, lesson: Lesson) -> None:
        self._lesson = lesson
        self._came = {record.student for _, record in lesson.noted(StudentSet) if record.arrived}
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
        movers: dict[int, set[Role]] = {}
        for played in play.log:
            if isinstance(played.move, PlayerMove):
                movers.setdefault(played.move.seat, set()).add(played.stamp.who.role)
        places, people = self._lesson.table(play.table).places, {}
        for seat in range(1, len(play.game.setup.characters) + 1):
            roles = movers.get(seat, set())
            in_use = bool(roles - {Role.BOT}) if roles else places[seat - 1 : seat] == (Place(),)
            people[seat] = self._people(play.table, seat, play.sitters.get(seat, ()), in_use)
        return people

    def everyone(self) -> list[Participant]:
        """By table and seat, and then those who have left."""
        tables = self._lesson.tables.values()
        seated = [one for table in tables for seat in table.seats for one in self.at_seat(table.number, seat)]
        played = [one for play in self._lesson.plays for people in self.in_game(play).values() for one in people]
        return list(dict.fromkeys([*seated, *played, *map(Participant, sorted(self._came))]))

    def check(self, participant: Participant) -> None:
        if participant not in self.everyone():
            raise Refused("study.no_such_participant", id=str(participant))

    def _people(self, table: int, seat: int, students: Sequence[int], in_use: bool) -> list[Participant]:
        """A link that was never opened stands for a seat in use, if no other does."""
        came = [Participant(number) for number in students if number in self._came]
        if came or not in_use:
            return came
        return [Participant(students[0]) if students else Participant(0, table, seat)]


def author(holder: Holder) -> Participant | None:
    return Participant(holder.number) if holder.role is Role.STUDENT else None
