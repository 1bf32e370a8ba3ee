"""Who is really there. A device that joined and went away without a trace holds nothing."""

from collections.abc import Collection, Iterable, Set

from storydec.lesson import seating
from storydec.lesson.draft import Draft
from storydec.lesson.model import Holder, Lesson, Mode, Play, Role, Student


def offline(lesson: Lesson, online: Set[Holder] | None) -> set[int]:
    """Those present who need a device of their own, and have none connected."""
    if online is None:
        return set()
    there = lesson.people(online)
    screens = {n for n, table in lesson.tables.items() if table.mode is not Mode.OWN or Holder(Role.TABLE, n) in online}
    return {one.number for one in lesson.present if one.number not in there and one.table not in screens}


def offline_at_a_start(lesson: Lesson, online: Set[Holder] | None) -> set[int]:
    """If nobody at all is connected, it is the network that has gone. A link that was handed out is waited for."""
    gone = offline(lesson, online)
    if all(one.number in gone or one.choosing for one in lesson.present):
        return set()
    return {number for number in gone if not lesson.students[number].invited}


def count_in(draft: Draft, but: Set[int] = frozenset()) -> None:
    """For the rest of this change, take everyone who has a seat to be there, whatever their device is doing."""
    seated = {one.holder for one in draft.lesson.present if one.table and one.number not in but}
    online = seated.union(draft.online() or ())
    draft.online = lambda: online


def no_shows(lesson: Lesson, gone: Set[int]) -> list[Student]:
    """Those of the seated students who are `gone`, and have made no move in a real game."""
    played = movers(lesson, lesson.plays) if gone else set()
    return [one for one in lesson.present if one.table and one.number in gone and one.number not in played]


def abandoned(lesson: Lesson, online: Set[Holder] | None) -> list[Student]:
    """Joins that are not connected and have never moved, answered or typed."""
    gone = offline(lesson, online)
    active = contributors(lesson) if gone else set()
    return [one for one in lesson.present if one.number in gone and not (one.invited or one.number in active)]


def movers(lesson: Lesson, plays: Iterable[Play]) -> set[int]:
    return lesson.people({played.stamp.who for play in plays for played in play.log})


def contributors(lesson: Lesson) -> set[int]:
    """The students who have moved, answered or typed, and those of whom the teacher has recorded anything."""
    return set(map(lesson.person, senders(lesson)))


def senders(lesson: Lesson) -> set[int]:
    """The same by device."""
    holders = {typed.stamp.who for typed in lesson.texts}
    holders |= {played.stamp.who for table in lesson.tables.values() for play in table.plays for played in play.log}
    for stamp, note in lesson.notes:
        if (named := getattr(note, "participant", "")).startswith("p"):
            holders.add(stamp.who if stamp.who.role is Role.STUDENT else Holder(Role.STUDENT, int(named[1:])))
        elif hasattr(note, "poll"):
            holders.add(stamp.who)
    return {holder.number for holder in holders if holder.role is Role.STUDENT}


def drop(draft: Draft, student: Student) -> None:
    """Their links go on working. If one connects again, they are a latecomer."""
    seating.set_student(draft, seating.standing(student)._replace(arrived=False))


def clear_abandoned(draft: Draft, seen: Collection[int]) -> None:
    """Drop the joins that the teacher saw as abandoned, if they still are, and the spare tables that they leave."""
    gone = [one for one in abandoned(draft.lesson, draft.online()) if one.number in seen]
    for student in gone:
        drop(draft, student)
        seating.vacate(draft, student.spot)
    for number in sorted({one.table for one in gone} - {0}, reverse=True):
        lesson = draft.lesson
        seats = sum(len(table.places) for table in lesson.tables.values() if table.number != number)
        if not (lesson.table(number).plays or lesson.at_table(number)) and seats >= lesson.expected:
            seating.take_away(draft, number)
