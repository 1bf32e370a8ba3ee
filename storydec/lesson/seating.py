"""Tables and seats: their records, sitting down and standing up, bots and absence."""

from dataclasses import dataclass, field

from storydec.bots import STYLES
from storydec.game import MAX_PLAYERS, MIN_PLAYERS
from storydec.lesson.draft import Draft
from storydec.lesson.links import issue_code, issue_link
from storydec.lesson.model import Holder, Lesson, Mode, Notice, Place, Refused, Role, Spot, Stamp, Student, Table
from storydec.lesson.playing import keep_absences
from storydec.lesson.records import Record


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
    asleep: bool = False
    stopgap: bool = False

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        table, place = lesson.table(self.table), Place(self.bot, self.absent, self.asleep, self.stopgap)
        places = (*table.places[: self.seat - 1], place, *table.places[self.seat :])
        return lesson.with_table(table._replace(places=places))


@dataclass(frozen=True)
class StudentSet(Record, kind="student"):
    """A student is enrolled, arrives, sits down, stands up or changes language. The fields are those of `Student`."""

    student: int
    table: int
    seat: int
    arrived: bool
    language: str
    kept: list[int] = field(default_factory=list)
    borrowed: bool = False
    choosing: bool = False
    anew: bool = False
    """The number was an abandoned join's, and is now somebody else's."""

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        spot, was = Spot(self.table, self.seat), lesson.students.get(self.student)
        if was is None or self.anew:
            was = Student(self.student, joined=stamp, invited=bool(self.table))
        if self.anew:
            lesson = lesson._replace(handled={**lesson.handled, was.holder: frozenset()})
        if self.student in lesson.asking and not self.arrived:
            lesson = lesson._replace(asking={n: who for n, who in lesson.asking.items() if n != self.student})
        student = was._replace(
            table=self.table,
            seat=self.seat,
            arrived=self.arrived,
            language=self.language,
            kept=Spot(*self.kept),
            borrowed=self.borrowed,
            choosing=self.choosing,
            came=was.came or self.arrived,
            before=was.spot if was.table and was.spot != spot else was.before,
        )
        if self.student in lesson.missing:
            lesson = lesson._replace(missing=lesson.missing - {self.student})
        if not self.table:
            return lesson.with_students(student)
        table = lesson.table(self.table)
        if spot != was.spot or not was.came:
            student = student._replace(sat=stamp)
        if spot != was.spot:
            student = student._replace(notice=_notice(was, table), played_as=0)
            if not self.borrowed and spot != was.kept:
                lesson = lesson.with_owners([spot])
        play = table.play
        if play and play.live and self.student not in (sitters := play.sitters.get(self.seat, ())):
            lesson = lesson.with_play(play._replace(sitters={**play.sitters, self.seat: (*sitters, self.student)}))
        return lesson.with_students(student)


@dataclass(frozen=True)
class WentMissing(Record, kind="missing"):
    """These students' devices are gone. Their seats are kept for them; at a shared screen they stay in them."""

    missing: list[int]

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        own = [table.number for table in lesson.phone_tables]
        seated = [one for one in map(lesson.student, self.missing) if one.table in own]
        gone = [standing(one)._replace(kept=one.spot, before=one.spot, borrowed=one.borrowed) for one in seated]
        return lesson.with_students(*gone)._replace(missing=lesson.missing.union(self.missing))


def lay_table(draft: Draft, seats: int, mode: Mode = Mode.OWN) -> int:
    """Add a table, and give its number."""
    if not MIN_PLAYERS <= seats <= MAX_PLAYERS:
        raise Refused("game.setup.players", n=seats)
    number = max(draft.lesson.tables, default=0) + 1
    draft.add(TableLaid(number, seats))
    issue_link(draft, Holder(Role.TABLE, number))
    set_mode(draft, number, mode)
    return number


def take_away(draft: Draft, table: int) -> None:
    """Its screen keeps its link, so that it can say what has happened."""
    for student in draft.lesson.at_table(table):
        set_student(draft, standing(student))
    draft.add(TableLaid(table, 0))


def set_mode(draft: Draft, table: int, mode: Mode) -> None:
    """Switch how a table plays. Every link goes on working, so nothing is lost."""
    if draft.lesson.table(table).mode == mode:
        return
    draft.add(ModeChosen(table, Mode(mode).value))
    if mode == Mode.OWN:
        for number in sorted(one for one in draft.lesson.missing if draft.lesson.student(one).table):
            go_missing(draft, number)


def set_student(draft: Draft, student: Student) -> None:
    """Any change to a student also says that they are not missing."""
    record, was = _record_of(student), draft.lesson.students.get(student.number)
    if was is None or _record_of(was) != record or student.number in draft.lesson.missing:
        draft.add(record)


def set_place(draft: Draft, table: int, seat: int, place: Place) -> None:
    if draft.lesson.table(table).place(seat) != place:
        draft.add(PlaceSet(table, seat, *place))


def enrol(draft: Draft, table: int = 0, seat: int = 0) -> Holder:
    """Make a student's link. Unless a seat is kept for it, they are seated when it first connects."""
    student = Student(max(draft.lesson.students, default=0) + 1, table, seat)
    set_student(draft, student)
    issue_link(draft, student.holder)
    return student.holder


def standing(student: Student) -> Student:
    """With no seat, and none kept."""
    return student._replace(table=0, seat=0, kept=Spot(), borrowed=False, choosing=False)


def sit(draft: Draft, student: Student, spot: Spot, *, borrowed: bool = False) -> None:
    """The seat is played by a person from now on."""
    set_place(draft, *spot, Place())
    set_student(draft, standing(student)._replace(table=spot.table, seat=spot.seat, borrowed=borrowed))
    keep_absences(draft, spot.table)


def vacate(draft: Draft, spot: Spot) -> None:
    """A seat left empty in a game holds nobody up. It is absent if someone may come back to it, or else a bot's."""
    lesson = draft.lesson
    table = lesson.tables.get(spot.table)
    if not (table and table.play and table.mode is Mode.OWN) or lesson.at_seat(*spot):
        return
    others = any(not table.place(one.seat).absent for one in lesson.at_table(table.number))
    if not any(one.kept == spot for one in lesson.students.values()):
        set_place(draft, *spot, Place(STYLES[0], stopgap=True))
        keep_absences(draft, spot.table)
    elif others and not lesson.rejoining:
        mark_absent(draft, *spot)


def go_missing(draft: Draft, number: int) -> None:
    """The student has no device here. Their seat is kept, and holds nobody up."""
    spot = draft.lesson.student(number).spot
    draft.add(WentMissing([number]))
    vacate(draft, spot)


def free_seats(lesson: Lesson) -> list[Spot]:
    """Those that wait for a student's device."""
    taken = {student.spot for student in lesson.students.values() if student.arrived}
    tables = [table for table in lesson.tables.values() if table.mode is Mode.OWN]
    return [spot for table in tables for seat in table.human_seats if (spot := Spot(table.number, seat)) not in taken]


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
    """An absent seat never blocks a deal, and is never made to pay. A latecomer may borrow it."""
    set_place(draft, table, seat, Place(absent=absent))
    if all(place.absent for place in draft.lesson.table(table).places):
        raise Refused("game.illegal.last_seat")
    keep_absences(draft, table)


def _record_of(student: Student) -> StudentSet:
    kept = list(student.kept) if student.kept.table else []
    return StudentSet(*student[:5], kept, student.borrowed, student.choosing)


def _notice(was: Student, table: Table) -> Notice:
    """Whoever joins before play is told their table by the welcome."""
    if was.table == table.number:
        return Notice.NEW_ROLE if table.play and not table.play.game.outcome else was.notice
    if (was.table or was.before.table) not in (0, table.number):
        return Notice.MOVED
    return Notice.SEATED if was.came or table.play else Notice.NONE
