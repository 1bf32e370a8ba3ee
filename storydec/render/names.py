"""Who sits where, by alias."""

from collections.abc import Mapping
from functools import lru_cache

from storydec.lesson import Lesson, Student, Table, alias
from storydec.render.caching import Same

NAMELESS_BOARD = "basic"
"""The one whose town a table names."""


def aliases_at(lesson: Lesson, table: Table) -> tuple[tuple[str, ...], ...]:
    """For each seat of the table, the students who have arrived at it."""
    seated = _seating(Same(lesson.students)).get(table.number, ())
    return _aliases(lesson.id, seated, len(table.places), lesson.language)


@lru_cache(maxsize=1024)
def _aliases(
    lesson: str, students: tuple[tuple[int, int], ...], seats: int, language: str
) -> tuple[tuple[str, ...], ...]:
    return tuple(
        tuple(alias(lesson, number, language) for number, theirs in students if theirs == seat)
        for seat in range(1, seats + 1)
    )


@lru_cache(maxsize=64)
def _seating(students: Same[Mapping[int, Student]]) -> dict[int, tuple[tuple[int, int], ...]]:
    """By table, each student's number and seat."""
    seating: dict[int, tuple[tuple[int, int], ...]] = {}
    for student in students.thing.values():
        if student.arrived:
            seating[student.table] = (*seating.get(student.table, ()), (student.number, student.seat))
    return seating
