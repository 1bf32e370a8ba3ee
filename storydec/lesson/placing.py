"""Finding a seat for a latecomer or for someone who comes back, and the teacher moving people.

Only the teacher puts anyone in a seat that another student holds.
"""

from collections.abc import Collection

from storydec.game import MAX_PLAYERS, MIN_PLAYERS
from storydec.lesson import attendance, seating
from storydec.lesson.draft import Draft
from storydec.lesson.forming import USUAL_SIZE, table_sizes
from storydec.lesson.links import retire_link
from storydec.lesson.model import NOWHERE, Holder, Lesson, Mode, Place, Refused, Role, Spot, Student, Table

SPARE_SEATS = 6
"""A sleeping phone looks like an abandoned join, so neither loses its seat until so many more than planned are laid."""


def place(draft: Draft, number: int) -> None:
    """A student who is here gets the seat that was kept for them, or one that nobody holds. Otherwise they watch."""
    lesson = draft.lesson
    student = lesson.student(number)._replace(arrived=True, choosing=False)
    if student.table:
        seating.set_student(draft, student)
    elif _may_return(lesson, student):
        take_back(draft, student, student.kept)
    elif spot := _vacancy(draft, student, _open_tables(lesson), may_add=True):
        _borrow(draft, student, spot)
    else:
        seating.set_student(draft, seating.standing(student))


def take_back(draft: Draft, student: Student, spot: Spot) -> None:
    """Those who borrowed the seat make way, and are found another if there is one."""
    borrowers = [one for one in draft.lesson.at_seat(*spot) if one.borrowed and one.number != student.number]
    for one in borrowers:
        seating.set_student(draft, seating.standing(one))
    seating.sit(draft, student, spot, borrowed=student.borrowed)
    for one in borrowers:
        place(draft, one.number)


def move_student(draft: Draft, number: int, table: int, seat: int | None = None) -> None:
    """Put a student in any seat, or in the best one at a table. They share it with whoever is playing there."""
    lesson = draft.lesson
    student = lesson.student(lesson.person(number))
    if student.table == table and seat in (None, student.seat):
        return
    moved = student._replace(arrived=student.came)
    if seat is None:
        _seat_by_all_means(draft, moved, [lesson.table(table)])
    else:
        _stand_aside(draft, Spot(table, seat), keep=False)
        seating.sit(draft, moved, Spot(table, seat))
    if student.number in lesson.missing:
        seating.go_missing(draft, student.number)
    seating.vacate(draft, student.spot)


def swap(draft: Draft, one: int, other: int) -> None:
    """Each gets the other's seat. If one has none, the other is left to watch."""
    lesson = draft.lesson
    pair = [lesson.student(lesson.person(number)) for number in (one, other)]
    spots = [student.own_spot if _can_sit(lesson, student.own_spot) else NOWHERE for student in reversed(pair)]
    for student, spot in zip(pair, spots, strict=True):
        if spot.table:
            seating.sit(draft, student._replace(arrived=student.came), spot)
        else:
            seating.set_student(draft, seating.standing(student))
    for student in pair:
        if student.number in lesson.missing:
            seating.go_missing(draft, student.number)


def seat_waiting(draft: Draft, numbers: Collection[int]) -> None:
    """The teacher seats those who watch: in free seats, at new tables if there are enough of them, or else sharing."""

    def left() -> list[Student]:
        return [one for one in draft.lesson.waiting if one.number in numbers]

    if left() and not _open_tables(draft.lesson):
        raise Refused("lesson.no_own_tables")
    for student in left():
        if spot := _vacancy(draft, student, _open_tables(draft.lesson), may_add=True):
            _borrow(draft, student, spot)
    for size in table_sizes(len(left())) if len(left()) >= MIN_PLAYERS else ():
        table = seating.lay_table(draft, size)
        for seat, student in enumerate(left()[:size], 1):
            seating.sit(draft, student, Spot(table, seat))
    for student in left():
        _seat_by_all_means(draft, student, _open_tables(draft.lesson))


def remove_student(draft: Draft, number: int) -> None:
    """Take someone who should not have joined out of the lesson. The links of all their devices stop working."""
    student = draft.lesson.student(draft.lesson.person(number))
    attendance.drop(draft, student)
    for device in draft.lesson.devices(student.number):
        retire_link(draft, Holder(Role.STUDENT, device))
    seating.vacate(draft, student.spot)


def remove_waiting(draft: Draft, numbers: Collection[int]) -> None:
    for student in draft.lesson.waiting:
        if student.number in numbers:
            remove_student(draft, student.number)


def watched_table(lesson: Lesson) -> Table | None:
    """The one whose game is shown to those who have no seat."""
    tables = [table for table in lesson.tables_in_use if table.mode is not Mode.PARTIES]
    return next((table for table in tables if table.play and table.play.live), None)


def _open_tables(lesson: Lesson) -> list[Table]:
    """While any table is playing, nobody is sent to one that is not."""
    tables = lesson.phone_tables
    return [table for table in tables if table.play and table.play.live] or tables


def _can_sit(lesson: Lesson, spot: Spot) -> bool:
    return spot.table in lesson.tables and spot.seat in lesson.tables[spot.table].seats


def _may_return(lesson: Lesson, student: Student) -> bool:
    """Not to a borrowed seat that is taken, nor while the others play a game that its table was not dealt."""
    spot = student.kept
    if student.borrowed and any(one.arrived for one in lesson.at_seat(*spot)):
        return False
    if not _can_sit(lesson, spot):
        return False
    plays = [play for play in lesson.plays if play.step == lesson.step_number]
    dealt = {play.table for play in plays if play.number == plays[-1].number}
    return not dealt or spot.table in dealt or lesson.rejoining


def _vacancy(draft: Draft, student: Student, tables: list[Table], *, may_add: bool = False) -> Spot | None:
    """An empty seat; a bot's; before play, a new one or an abandoned join's; or one that the teacher marked absent."""
    lesson = draft.lesson
    places = {Spot(table.number, seat): table.place(seat) for table in tables for seat in table.seats}
    sitting: dict[Spot, list[Student]] = {spot: [] for spot in places}
    for one in lesson.students.values():
        if one.arrived and one.spot in sitting:
            sitting[one.spot].append(one)
    claimed = _claimed(lesson)
    unheld = [spot for spot in places if not sitting[spot] and not (lesson.rejoining and spot in claimed)]
    if empty := [spot for spot in unheld if not places[spot].absent]:
        return min(empty, key=lambda spot: (spot != student.before, spot in claimed, bool(places[spot].bot)))
    if undealt := [table for table in tables if table.play is None and table.mode is Mode.OWN]:
        is_crowded = not may_add or len(places) >= lesson.expected + SPARE_SEATS
        gone = attendance.abandoned(lesson, draft.online()) if is_crowded else []
        if ghosts := [one for one in gone if sitting.get(one.spot) == [one] and lesson.table(one.table) in undealt]:
            attendance.drop(draft, latest := max(ghosts, key=lambda one: one.joined.seq if one.joined else 0))
            return latest.spot
        smallest = min(undealt, key=lambda table: len(table.places))
        if len(smallest.places) < MAX_PLAYERS:
            draft.add(seating.TableLaid(smallest.number, len(smallest.places) + 1))
            return Spot(smallest.number, len(smallest.places) + 1)
        if may_add:
            return Spot(seating.lay_table(draft, USUAL_SIZE), 1)
    absent = [spot for spot, one in places.items() if one.absent and not (one.asleep or lesson.rejoining)]
    return min(absent, key=lambda spot: (spot != student.before, bool(sitting[spot])), default=None)


def _claimed(lesson: Lesson) -> set[Spot]:
    """The seats that are kept for someone, or for a link that has not been opened."""
    return {one.own_spot for one in lesson.students.values() if not (one.table and one.arrived)}


def _borrow(draft: Draft, student: Student, spot: Spot) -> None:
    _stand_aside(draft, spot, keep=True)
    seating.sit(draft, student, spot, borrowed=spot in _claimed(draft.lesson) and spot != student.kept)


def _stand_aside(draft: Draft, spot: Spot, *, keep: bool) -> None:
    """Nobody shares a seat with a student who is not playing it."""
    if draft.lesson.table(spot.table).place(spot.seat) != Place():
        for one in [one for one in draft.lesson.at_seat(*spot) if one.arrived]:
            kept = spot if keep and not one.borrowed else Spot()
            seating.set_student(draft, seating.standing(one)._replace(kept=kept))


def _seat_by_all_means(draft: Draft, student: Student, tables: list[Table]) -> None:
    """A vacancy; a seat that a bot plays for someone; or else a share of the least crowded, at the smallest table."""
    if spot := _vacancy(draft, student, tables):
        _borrow(draft, student, spot)
        return
    lesson = draft.lesson

    def crowding(spot: Spot) -> tuple[bool, int, int]:
        is_played = lesson.table(spot.table).place(spot.seat) == Place()
        return is_played, len(lesson.at_seat(*spot)), len(lesson.at_table(spot.table))

    _borrow(draft, student, min((Spot(table.number, seat) for table in tables for seat in table.seats), key=crowding))
