"""Who sits where, by alias."""

from collections.abc import Mapping
from functools import lru_cache

from storydec.lesson import Lesson, Student, Table, alias
from storydec.render.caching import Same

NAMELESS_BOARD = "basic"
"""The one whose town a table names."""


def aliases_at(lesson: Lesson, table: Table, language: str) -> tuple[tuple[str, ...], ...]:
    """For each seat of the table, the students who have arrived at it."""
    return _aliases(lesson.id, _seating(Same(lesson.students)).get(table.number, ()), len(table.places), language)


@lru_cache(maxsize=1024)
def _aliases(lesson: str, students: tuple[Student, ...], seats: int, language: str) -> tuple[tuple[str, ...], ...]:
    return tuple(
        tuple(alias(lesson, student.number, language) for student in students if student.seat == seat)
        for seat in range(1, seats + 1)
    )


@lru_cache(maxsize=64)
def _seating(students: Same[Mapping[int, Student]]) -> dict[int, tuple[Student, ...]]:
    seating: dict[int, tuple[Student, ...]] = {}
    for student in students.thing.values():
        if student.arrived:
            seating[student.table] = (*seating.get(student.table, ()), student)
    return seating
