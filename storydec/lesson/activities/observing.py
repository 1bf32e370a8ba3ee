"""Observers' notes of spoken negotiation, which no log hears: who said what kind of thing to whom."""

from dataclasses import dataclass

from storydec.lesson.draft import Draft
from storydec.lesson.links import issue_code, issue_link
from storydec.lesson.model import Holder, Lesson, Refused, Role, Stamp, Table
from storydec.lesson.records import Record
from storydec.lesson.requests import Message, request
from storydec.lesson.study.enrolling import study_of

MOST_OBSERVERS = 60


@dataclass(frozen=True)
class TableWatched(Record, kind="watch"):
    """With table 0, the observer is choosing."""

    table: int


@dataclass(frozen=True)
class Observed(Record, kind="observation"):
    """`to` is 0 for the whole table. `game` and `decision` are those open when the note arrived."""

    table: int
    game: str
    decision: int
    seat: int
    to: int
    code: str


@dataclass(frozen=True)
class NoteStruck(Record, kind="observation_struck"):
    row: int


def observers(lesson: Lesson) -> list[Holder]:
    return sorted(holder for holder in lesson.links if holder.role is Role.OBSERVER)


def add_observer(draft: Draft) -> str:
    """Give the code that opens a new observer's page."""
    if study_of(draft.lesson) is None:
        raise Refused("study.none")
    holder = Holder(Role.OBSERVER, len(observers(draft.lesson)) + 1)
    if holder.number > MOST_OBSERVERS:
        raise Refused("study.too_many_observers", most=MOST_OBSERVERS)
    issue_link(draft, holder)
    return issue_code(draft, holder)


def watched(lesson: Lesson, observer: Holder) -> Table | None:
    chosen = [record.table for stamp, record in lesson.noted(TableWatched) if stamp.who == observer]
    return lesson.tables.get(chosen[-1]) if chosen else None


def observations(lesson: Lesson) -> list[tuple[Stamp, Observed]]:
    """The notes that their observers have not struck out."""
    struck = {record.row for _, record in lesson.noted(NoteStruck)}
    return [(stamp, note) for stamp, note in lesson.noted(Observed) if stamp.seq not in struck]


@request("watch", Role.OBSERVER)
def _watch(draft: Draft, holder: Holder, message: Message) -> None:
    table = message.get("table")
    if type(table) is not int:
        raise Refused("study.bad_answer")
    draft.add(TableWatched(table and draft.lesson.table(table).number))


@request("observe", Role.OBSERVER)
def _observe(draft: Draft, holder: Holder, message: Message) -> None:
    study, table, code = study_of(draft.lesson), watched(draft.lesson, holder), message.get("code")
    if study is None or table is None or table.play is None or table.play.stopped:
        raise Refused("study.nothing_to_observe")
    seats = range(1, len(table.play.game.setup.characters) + 1)
    pairs = [(seat, to) for seat in seats for to in (0, *seats) if to != seat]
    pair = next(((seat, to) for seat, to in pairs if message.get("pair") == f"{seat}>{to}"), None)
    if pair is None:
        raise Refused("study.who_spoke")
    if not isinstance(code, str) or code not in study.scheme:
        raise Refused("study.bad_answer")
    draft.add(Observed(table.number, table.play.id, table.play.decision, *pair, code))


@request("strike", Role.OBSERVER)
def _strike(draft: Draft, holder: Holder, message: Message) -> None:
    for stamp, _ in observations(draft.lesson):
        if stamp.who == holder and stamp.seq == message.get("row"):
            draft.add(NoteStruck(stamp.seq))
