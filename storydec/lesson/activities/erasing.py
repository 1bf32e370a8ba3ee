"""Erasing a participant: their words and answers go, and their moves stay, so that the games still replay."""

from storydec.game import SeatMove
from storydec.lesson.activities.consent import Erased
from storydec.lesson.activities.surveys import AnswerTyped, SurveySent
from storydec.lesson.draft import Draft, same_text
from storydec.lesson.lessons import Lessons
from storydec.lesson.model import Holder, Lesson, Role
from storydec.lesson.study.participants import Participant, Roll, author, subject


def erase_participant(lessons: Lessons, id: str, participant: Participant) -> int:
    """Give how many texts were erased. In a study, this also withdraws the participant's consent for good."""
    erased = lessons.change(id, _erase, participant)
    lessons.database.scrub()
    return erased


def _erase(draft: Draft, participant: Participant) -> int:
    lesson = draft.lesson
    rows = _rows_of(lesson, participant)
    own = [typed for typed in lesson.texts if typed.stamp.seq in rows]
    # A counter-proposal repeats the title before it, so the words may stand under another name too.
    repeats = [
        typed
        for typed in lesson.texts
        if typed.kind == "move" and any(one.table == typed.table and same_text(one.text, typed.text) for one in own)
    ]
    draft.erased |= {typed.stamp.seq for typed in (*own, *repeats)}
    draft.add(Erased(str(participant)))
    return len(draft.erased)


def _rows_of(lesson: Lesson, participant: Participant) -> set[int]:
    """What they sent, what others typed for their seat, and what their table's one screen sent for no seat."""
    roll = Roll(lesson)
    roll.check(participant)
    participant = participant.known_as(lesson)
    rows = {typed.stamp.seq for typed in lesson.texts if author(lesson, typed.stamp.who) == participant}
    screens = {Holder(Role.TABLE, participant.place(lesson)[0])}
    for play in [play for table in lesson.tables.values() for play in table.plays]:
        seats = [seat for seat, people in roll.in_game(play).items() if participant in people]
        if seats:
            screens.add(Holder(Role.TABLE, play.table))
        for stamp, move, *_ in play.log:
            if isinstance(move, SeatMove) and move.seat in seats and stamp.who.role is not Role.STUDENT:
                rows.add(stamp.seq)
    owned = ("move", SurveySent.kind, AnswerTyped.kind)
    rows |= {typed.stamp.seq for typed in lesson.texts if typed.stamp.who in screens and typed.kind not in owned}
    for stamp, record in lesson.notes:
        if isinstance(record, SurveySent | AnswerTyped) and subject(lesson, stamp, record.participant) == participant:
            rows.add(stamp.seq)
    return rows
