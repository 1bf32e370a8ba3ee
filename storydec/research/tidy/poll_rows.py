"""The debrief's polls as counts. Students are told that these are anonymous, so no row is for a person or a table."""

from collections.abc import Iterator

from storydec.lesson import Holder, Role
from storydec.lesson.activities.polls import HandsCounted, PollAnswered, tally
from storydec.research.tidy.schema import Row
from storydec.research.tidy.sharing import SharedLesson

FEWEST_ANSWERS = 5
"""With fewer, the counts would say too much about each of those who consented."""


def poll_rows(shared: SharedLesson) -> Iterator[Row]:
    notes = [
        (stamp, note)
        for stamp, note in shared.lesson.notes
        if isinstance(note, PollAnswered | HandsCounted) and _speaks_for_consenting(shared, stamp.who)
    ]
    consenting = shared.lesson._replace(notes=tuple(notes))
    for batch, poll in dict.fromkeys((note.deal, note.poll) for _, note in notes):
        counts = tally(consenting, poll, batch)
        if sum(counts.values()) >= FEWEST_ANSWERS:
            yield from ({"deal": batch, "poll": poll, "choice": choice, "answers": n} for choice, n in counts.items())


def _speaks_for_consenting(shared: SharedLesson, holder: Holder) -> bool:
    """A student answers for one person, a shared device for its table, and the teacher's count for the class."""
    if holder.role is Role.STUDENT:
        return shared.name(holder) is not None
    if holder.role is Role.TABLE:
        return holder.number not in shared.private_tables
    return all(map(shared.shares, shared.everyone))
