"""Bringing a whole class to one screen, when their devices cannot reach the laptop."""

from dataclasses import dataclass

from storydec.lesson import dealing, seating
from storydec.lesson.draft import Draft
from storydec.lesson.model import Lesson, Mode, Stamp, Table
from storydec.lesson.records import Record


@dataclass(frozen=True)
class Gathered(Record, kind="gathered"):
    table: int

    def applied(self, lesson: Lesson, stamp: Stamp) -> Lesson:
        return lesson._replace(gathered=self.table)


def projected_table(lesson: Lesson) -> Table | None:
    """The one that the class plays at as parties."""
    if not any(table.mode is Mode.PARTIES for table in lesson.tables.values()):
        return None
    return next(table for table in lesson.tables_in_use if table.mode is Mode.PARTIES)


def party_seats(lesson: Lesson, table: Table) -> list[int]:
    """Those that parties play once the class is gathered there. Bots keep theirs only if the class is too small."""
    if table.mode is Mode.PARTIES or lesson.expected < len(table.places):
        return table.human_seats
    return list(table.seats)


def gather(draft: Draft, table: int) -> None:
    """The class plays on at one table, a party to a seat. Other tables' games stop, and are kept for the debrief."""
    for seat in party_seats(draft.lesson, draft.lesson.table(table)):
        seating.mark_absent(draft, table, seat, False)
    seating.set_mode(draft, table, Mode.PARTIES)
    draft.add(Gathered(table))
    play = draft.lesson.table(table).play
    if play and play.stopped and play.step == draft.lesson.step_number:
        dealing.take_up(draft, play)
    for other in [one for one in draft.lesson.tables.values() if one.number != table]:
        if other.has_played:
            dealing.stop(draft, other.number)
        else:
            seating.take_away(draft, other.number)
