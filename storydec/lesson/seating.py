"""Who sits where: joining, latecomers, bots, absence, and the teacher moving people."""

from dataclasses import dataclass

from storydec.bots import STYLES
from storydec.game import MAX_PLAYERS, MIN_PLAYERS
from storydec.i18n import LANGUAGES
from storydec.lesson.draft import Draft
from storydec.lesson.links import issue_code, issue_link, retire_link
from storydec.lesson.model import Holder, Lesson, Mode, Place, Refused, Role, Stamp, Student, Table
from storydec.lesson.playing import keep_absences
from storydec.lesson.records import Record

SPARE_LINKS = 100
"""So many more devices than twice the class may join, since a student may try several."""
UNUSED_AFTER = 60
"""Seconds for which a link is kept for the device that asked for it, once there are no more to give."""


@dataclass(frozen=True)
class TableLaid(Record, kind="table"):
    """A table is added, or changes its number of seats. With none, it is taken away."""

    table: int
    seats: int

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        if not self.seats:
            return lesson._replace(tables={n: table for n, table in lesson.tables.items() if n != self.table})
        table = lesson.tables.get(self.table, Table(self.table, ()))
        return lesson.with_table(table._replace(places=(*table.places, *[Place()] * self.seats)[: self.seats]))


@dataclass(frozen=True)
class ModeChosen(Record, kind="mode"):
    table: int
    mode: str

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        return lesson.with_table(lesson.table(self.table)._replace(mode=Mode(self.mode)))


@dataclass(frozen=True)
class PlaceSet(Record, kind="place"):
    table: int
    seat: int
    bot: str
    absent: bool

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        table = lesson.table(self.table)
        places = (*table.places[: self.seat - 1], Place(self.bot, self.absent), *table.places[self.seat :])
        return lesson.with_table(table._replace(places=places))


@dataclass(frozen=True)
class StudentSet(Record, kind="student"):
    """A student is enrolled, arrives, is seated or changes language."""

    student: int
    table: int
    seat: int
    arrived: bool
    language: str

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        lesson = lesson.with_student(Student(self.student, self.table, self.seat, self.arrived, self.language))
        if self.student in lesson.missing:
            lesson = lesson._replace(missing={n: spot for n, spot in lesson.missing.items() if n != self.student})
        play = lesson.tables[self.table].play if self.table else None
        if play and play.live and self.student not in play.sitters.get(self.seat, ()):
            sitters = {**play.sitters, self.seat: (*play.sitters.get(self.seat, ()), self.student)}
            latecomers = {**play.latecomers, self.student: stamp.clock}
            return lesson.with_play(play._replace(sitters=sitters, latecomers=latecomers))
        return lesson


@dataclass(frozen=True)
class DoorSet(Record, kind="door"):
    open: bool

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        return lesson._replace(door_open=self.open)


def open_door(draft: Draft, open: bool = True) -> None:
    """With the door closed the join code admits nobody. Seat codes and links go on working."""
    if draft.lesson.door_open != open:
        draft.add(DoorSet(open))


def lay_table(draft: Draft, seats: int, mode: Mode = Mode.OWN) -> int:
    """Add a table, and give its number."""
    if not MIN_PLAYERS <= seats <= MAX_PLAYERS:
        raise Refused("game.setup.players", n=seats)
    number = max(draft.lesson.tables, default=0) + 1
    draft.add(TableLaid(number, seats))
    issue_link(draft, Holder(Role.TABLE, number))
    set_mode(draft, number, mode)
    return number


def set_mode(draft: Draft, table: int, mode: Mode) -> None:
    """Switch how a table plays. Every link goes on working, so nothing is lost."""
    if draft.lesson.table(table).mode != mode:
        draft.add(ModeChosen(table, Mode(mode).value))


def set_student(draft: Draft, student: Student) -> None:
    if draft.lesson.students.get(student.number) != student or student.number in draft.lesson.missing:
        draft.add(StudentSet(*student))


def set_place(draft: Draft, table: int, seat: int, place: Place) -> None:
    if draft.lesson.table(table).place(seat) != place:
        draft.add(PlaceSet(table, seat, *place))


def enrol(draft: Draft, table: int = 0, seat: int = 0) -> Holder:
    """Make a student's link. Unless a seat is kept for it, they are seated when it first connects."""
    student = Student(max(draft.lesson.students, default=0) + 1, table, seat)
    set_student(draft, student)
    issue_link(draft, student.holder)
    return student.holder


def admit(draft: Draft, holder: Holder) -> str:
    """Answer a code that leads to `holder`, with the path that the device should open."""
    lesson = draft.lesson
    if holder.role is Role.GUEST:
        if not lesson.door_open:
            raise Refused("lesson.door_closed")
        holder = enrol(draft) if len(lesson.students) < 2 * lesson.expected + SPARE_LINKS else _reissue(draft)
    elif holder not in lesson.codes.values():
        raise Refused("lesson.wrong_code")
    elif holder.role is Role.STUDENT:
        issue_link(draft, holder)
        _reclaim(draft, lesson.student(holder.number))
    elif holder.role is Role.TABLE and lesson.table(holder.number).mode is Mode.OWN:
        set_mode(draft, holder.number, Mode.SHARED)
    return draft.lesson.path(holder)


def arrive(draft: Draft, number: int) -> None:
    """A student's device has connected. While the class joins again, a new one is left to choose its seat."""
    lesson = draft.lesson
    student = lesson.student(number)
    if student.table:
        set_student(draft, student._replace(arrived=True))
        if not student.arrived:
            _reclaim(draft, student)
    elif number in lesson.missing and _may_return(lesson, *lesson.missing[number]):
        _sit(draft, student, *lesson.missing[number])
    elif lesson.rejoining and free_seats(lesson):
        set_student(draft, student._replace(arrived=True))
    else:
        seat_anywhere(draft, student)


def free_seats(lesson: Lesson) -> list[tuple[int, int]]:
    """The table and seat of each that waits for a student's device."""
    taken = {(student.table, student.seat) for student in lesson.students.values() if student.arrived}
    tables = [table for table in lesson.tables.values() if table.mode is Mode.OWN]
    spots = [(table.number, seat) for table in tables for seat in table.seats if not table.place(seat).bot]
    return [spot for spot in spots if spot not in taken]


def seat_anywhere(draft: Draft, student: Student) -> None:
    """A latecomer always gets a seat, if only a share of one."""
    tables = draft.lesson.tables_in_use
    tables = [table for table in tables if table.play and table.play.live] or tables
    table, seat = _find_seat(draft, [table for table in tables if table.mode is Mode.OWN] or tables, may_add=True)
    _sit(draft, student._replace(arrived=True), table, seat)


def choose_language(draft: Draft, number: int, language: object) -> None:
    if not isinstance(language, str) or language not in LANGUAGES:
        raise Refused("lesson.no_such_language")
    if number in draft.lesson.missing:
        arrive(draft, number)
    set_student(draft, draft.lesson.student(number)._replace(language=language))


def move_student(draft: Draft, number: int, table: int, seat: int | None = None) -> None:
    """Move a student to the best seat at a table, or to a given one. A bot takes a seat left empty in mid-game."""
    student = draft.lesson.student(number)
    if student.table == table and seat in (None, student.seat):
        return
    if seat is None:
        _, seat = _find_seat(draft, [draft.lesson.table(table)])
    _sit(draft, student, table, seat)
    _vacate(draft, student)


def remove_student(draft: Draft, number: int) -> None:
    """Take a device that should not have joined out of the lesson. Its link stops working."""
    student = draft.lesson.student(number)
    set_student(draft, student._replace(table=0, seat=0, arrived=False))
    retire_link(draft, student.holder)
    _vacate(draft, student)


def seat_code(draft: Draft, table: int, seat: int, student: int | None = None) -> str:
    """A code, good once, that puts a seat on any device and retires the student's old link."""
    draft.lesson.table(table).place(seat)
    sitting = [s for s in draft.lesson.at_seat(table, seat) if student in (None, s.number)]
    return issue_code(draft, sitting[0].holder if sitting else enrol(draft, table, seat))


def table_code(draft: Draft, table: int) -> str:
    """The code that makes any device this table's one screen."""
    holder = Holder(Role.TABLE, draft.lesson.table(table).number)
    return draft.lesson.code(holder) or issue_code(draft, holder)


def hand_to_bot(draft: Draft, table: int, seat: int, style: str = STYLES[0]) -> None:
    """Let a bot play a seat. An empty style hands it back."""
    if style and style not in STYLES:
        raise Refused("lesson.no_such_style", known=", ".join(STYLES))
    set_place(draft, table, seat, Place(style))
    keep_absences(draft, table)


def mark_absent(draft: Draft, table: int, seat: int, absent: bool = True) -> None:
    """An absent seat never blocks a deal, and is never made to pay."""
    set_place(draft, table, seat, Place(absent=absent))
    if all(place.absent for place in draft.lesson.table(table).places):
        raise Refused("game.illegal.last_seat")
    keep_absences(draft, table)


def _may_return(lesson: Lesson, table: int, seat: int) -> bool:
    """Not if the seat is taken, or the others are playing a game that its table was not dealt."""
    plays = [play for play in lesson.plays if play.step == lesson.step_number]
    dealt = {play.table for play in plays if play.number == plays[-1].number}
    return (table, seat) in free_seats(lesson) and (not dealt or table in dealt or lesson.rejoining)


def _reissue(draft: Draft) -> Holder:
    """Replace the oldest link that never connected or had a seat, so that idle joining cannot lock a class out."""
    noted = list(draft.lesson.noted(StudentSet))
    used = {record.student for _, record in noted if record.table or record.arrived}
    given = {record.student: stamp.at for stamp, record in noted if record.student not in used}
    oldest = min(given, key=lambda number: given[number], default=0)
    if not oldest or draft.now - given[oldest] < UNUSED_AFTER:
        raise Refused("lesson.full")
    draft.add(StudentSet(*(student := Student(oldest))))
    issue_link(draft, student.holder)
    return student.holder


def _find_seat(draft: Draft, tables: list[Table], *, may_add: bool = False) -> tuple[int, int]:
    """An empty seat; before play, a new one; a bot's or an absent one; or else a share of the least crowded."""
    crowd = {(table.number, seat): 0 for table in tables for seat in table.seats}
    kept = set()
    for student in draft.lesson.students.values():
        kept.add(spot := (student.table, student.seat))
        if spot in crowd:
            crowd[spot] += student.arrived
    places = {(table.number, seat): table.place(seat) for table in tables for seat in table.seats}
    if empty := [spot for spot, place in places.items() if place == Place() and not crowd[spot]]:
        return min(empty, key=lambda spot: spot in kept)
    if waiting := [table for table in tables if table.play is None and table.mode is Mode.OWN]:
        smallest = min(waiting, key=lambda table: len(table.places))
        if len(smallest.places) < MAX_PLAYERS:
            draft.add(TableLaid(smallest.number, len(smallest.places) + 1))
            return smallest.number, len(smallest.places) + 1
        if may_add:
            return lay_table(draft, MIN_PLAYERS), 1
    sizes = {table.number: sum(crowd[table.number, seat] for seat in table.seats) for table in tables}
    return min(places, key=lambda spot: (places[spot] == Place(), crowd[spot], sizes[spot[0]]))


def _sit(draft: Draft, student: Student, table: int, seat: int) -> None:
    set_place(draft, table, seat, Place())
    set_student(draft, student._replace(table=table, seat=seat))
    keep_absences(draft, table)


def _reclaim(draft: Draft, student: Student) -> None:
    """The student is here after all, so their seat is neither absent nor a bot's."""
    if student.table and not draft.lesson.rehearsal:
        set_place(draft, student.table, student.seat, Place())
        keep_absences(draft, student.table)


def _vacate(draft: Draft, was: Student) -> None:
    table = draft.lesson.tables.get(was.table)
    if table and table.play and table.mode is Mode.OWN and not draft.lesson.at_seat(was.table, was.seat):
        hand_to_bot(draft, was.table, was.seat)
