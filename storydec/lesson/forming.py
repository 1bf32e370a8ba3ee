"""Forming tables of 3 to 6 from a class of any size."""

import math
from typing import NamedTuple

from storydec.bots import STYLES
from storydec.game import MAX_PLAYERS, MIN_PLAYERS
from storydec.lesson import attendance
from storydec.lesson.draft import Draft
from storydec.lesson.model import Lesson, Mode, Place, Refused, Spot, Student, Table
from storydec.lesson.seating import TableLaid, lay_table, set_place, set_student, take_away

USUAL_SIZE = 5


class _Party(NamedTuple):
    place: Place
    students: tuple[Student, ...] = ()


def table_sizes(students: int, size: int | None = None) -> list[int]:
    """Tables as even as can be, of at most `size` wherever tables of 3 or more allow it.

    >>> table_sizes(28), table_sizes(7, 3), table_sizes(2)
    ([5, 5, 5, 5, 4, 4], [4, 3], [3])
    """
    if size is not None and not MIN_PLAYERS <= size <= MAX_PLAYERS:
        raise Refused("game.setup.players", n=size)
    wanted = math.ceil(students / size) if size else round(students / USUAL_SIZE)
    count = max(math.ceil(students / MAX_PLAYERS), min(wanted, students // MIN_PLAYERS), 1)
    return [max(MIN_PLAYERS, students // count + (n < students % count)) for n in range(count)]


def attended_tables(lesson: Lesson) -> list[Table]:
    """Those in use, but for any that all its students have left. It keeps its games, and gets no more."""
    return [table for table in lesson.tables_in_use if not _is_deserted(lesson, table)] or lesson.tables_in_use


def settle(draft: Draft, only: Table | None = None) -> None:
    """Fit the tables to who is there: no empty seats, and no sharing or watching where there is room."""
    offline = set() if only else attendance.offline_at_a_start(draft.lesson, draft.online())
    for student in attendance.no_shows(draft.lesson, offline):
        attendance.drop(draft, student)
    lesson = draft.lesson
    tables = [table for table in ([only] if only else attended_tables(lesson)) if table.mode is Mode.OWN]
    parties = {table.number: _parties(table, lesson.at_table(table.number)) for table in tables}
    waiting = [one for one in lesson.waiting if tables and not (only or one.choosing or one.number in offline)]
    if not (waiting or any(party.students for some in parties.values() for party in some)):
        return
    if only or lesson.plays:
        _take_in(draft, parties, waiting)
    else:
        _spread(draft, parties, waiting)
        _even_out(parties)
    for table in tables:
        for student in draft.lesson.at_table(table.number):
            if not student.arrived:
                set_student(draft, student._replace(table=0, seat=0))
    for number, some in parties.items():
        table = draft.lesson.table(number)
        if any(party.students for party in some) or not _is_deserted(draft.lesson, table):
            _reseat(draft, table, _excused(some, offline))


def _is_deserted(lesson: Lesson, table: Table) -> bool:
    return table.mode is Mode.OWN and table.has_played and not lesson.at_table(table.number)


def _parties(table: Table, students: list[Student]) -> list[_Party]:
    parties: list[_Party] = []
    room = MAX_PLAYERS - len(table.places)
    for seat, place in enumerate(table.places, 1):
        sitting = [student for student in students if student.seat == seat and student.arrived]
        while len(sitting) > 1 and room:
            parties.append(_Party(Place(), (sitting.pop(),)))
            room -= 1
        if sitting or (place.bot and not place.stopgap):
            parties.append(_Party(place, tuple(sitting)))
    return parties


def _take_in(draft: Draft, parties: dict[int, list[_Party]], waiting: list[Student]) -> None:
    """Tables that have played stay together. Newcomers replace bots and fill them up, or get tables of their own."""
    newcomers = [_Party(Place(), (student,)) for student in waiting]
    for some in parties.values():
        some[:] = [newcomers.pop(0) if newcomers and not party.students else party for party in some]
    if len(newcomers) > max(MIN_PLAYERS - 1, sum(MAX_PLAYERS - len(some) for some in parties.values())):
        for size in table_sizes(len(newcomers)):
            parties[lay_table(draft, size)], newcomers = newcomers[:size], newcomers[size:]
    while newcomers and len(smallest := min(parties.values(), key=len)) < MAX_PLAYERS:
        smallest.append(newcomers.pop(0))


def _excused(parties: list[_Party], offline: set[int]) -> list[_Party]:
    """A table plays without a few whose devices are gone, until they are back. It waits if most are: phones sleep."""
    playing = [party for party in parties if party.students and party.place == Place()]
    gone = [party for party in playing if all(one.number in offline for one in party.students)]
    if 2 * len(gone) >= len(playing):
        return parties
    return [party._replace(place=Place(absent=True, asleep=True)) if party in gone else party for party in parties]


def _spread(draft: Draft, parties: dict[int, list[_Party]], waiting: list[Student]) -> None:
    """Those who wait, or still share a seat at a full table, go where there is room, to new tables if need be."""
    sharing = [student for some in parties.values() for party in some for student in party.students[1:]] + waiting
    for some in parties.values():
        some[:] = [party._replace(students=party.students[:1]) for party in some]
    seats = len(sharing) + sum(map(len, parties.values()))
    if seats > MAX_PLAYERS * len(parties):
        for _ in range(len(parties), len(table_sizes(seats))):
            parties[lay_table(draft, MIN_PLAYERS)] = []
    for student in sharing:
        min(parties.values(), key=len).append(_Party(Place(), (student,)))


def _even_out(parties: dict[int, list[_Party]]) -> None:
    """A table of one or two joins the others if they have room, and otherwise borrows from the largest."""
    for few in reversed(parties.values()):
        others = [some for some in parties.values() if some and some is not few]
        if not 0 < len(few) < MIN_PLAYERS or not others:
            continue
        if sum(MAX_PLAYERS - len(some) for some in others) >= len(few):
            while few:
                min(others, key=len).append(few.pop())
        while few and len(few) < MIN_PLAYERS and len(largest := max(others, key=len)) > MIN_PLAYERS:
            few.append(largest.pop())


def _reseat(draft: Draft, table: Table, parties: list[_Party]) -> None:
    if not parties and not table.has_played:
        take_away(draft, table.number)
        return
    parties = parties + [_Party(Place(STYLES[seat % len(STYLES)])) for seat in range(len(parties), MIN_PLAYERS)]
    if all(party.place.absent for party in parties):
        parties[0] = parties[0]._replace(place=Place())  # A game's last seat cannot go away.
    if len(parties) != len(table.places):
        draft.add(TableLaid(table.number, len(parties)))
    for seat, party in enumerate(parties, 1):
        set_place(draft, table.number, seat, party.place)
        for student in party.students:
            set_student(draft, student._replace(table=table.number, seat=seat, kept=Spot()))
