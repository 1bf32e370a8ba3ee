"""Bringing a whole class to one screen, when their devices cannot reach the laptop."""

from dataclasses import dataclass

from storydec.lesson import dealing, seating
from storydec.lesson.draft import Draft
from storydec.lesson.links import retire_link
from storydec.lesson.model import Holder, Lesson, Mode, Role, Stamp, Table
from storydec.lesson.records import Record


@dataclass(frozen=True)
class Gathered(Record, kind="gathered"):
    table: int

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        return lesson._replace(gathered=self.table)


def phone_tables(lesson: Lesson) -> list[Table]:
    """Those in use at which each student has a device."""
    return [table for table in lesson.tables_in_use if table.mode is Mode.OWN]


def projected_table(lesson: Lesson) -> Table | None:
    """The one that the class plays at as parties."""
    if not any(table.mode is Mode.PARTIES for table in lesson.tables.values()):
        return None
    return next(table for table in lesson.tables_in_use if table.mode is Mode.PARTIES)


def gather(draft: Draft, table: int) -> None:
    """The class plays on at one table, a party to a seat. Other tables' games stop, and are kept for the debrief."""
    seats = len(draft.lesson.table(table).places)
    seating.set_mode(draft, table, Mode.PARTIES)
    draft.add(Gathered(table))
    for seat, place in enumerate(draft.lesson.table(table).places, 1):
        if place.absent:
            seating.mark_absent(draft, table, seat, False)
    play = draft.lesson.table(table).play
    if play and play.stopped and play.step == draft.lesson.step_number:
        dealing.take_up(draft, play)
    for other in [one for one in draft.lesson.tables.values() if one.number != table]:
        if other.has_played:
            dealing.stop(draft, other.number)
            continue
        for student in draft.lesson.at_table(other.number):
            seating.set_student(draft, student._replace(table=table, seat=student.number % seats + 1))
        draft.add(seating.TableLaid(other.number, 0))
        retire_link(draft, Holder(Role.TABLE, other.number))
