"""Who sits where, by alias."""

from collections.abc import Mapping
from functools import lru_cache

from storydec.lesson import Lesson, Student, Table, alias
from storydec.render.caching import Same


def aliases_at(lesson: Lesson, table: Table, language: str) -> list[list[str]]:
    """For each seat of the table, the students who have arrived at it."""
    seating = _seating(Same(lesson.students))
    return [[_alias(lesson.id, n, language) for n in seating.get((table.number, seat), ())] for seat in table.seats]


_alias = lru_cache(maxsize=4096)(alias)


@lru_cache(maxsize=64)
def _seating(students: Same[Mapping[int, Student]]) -> dict[tuple[int, int], list[int]]:
    seating: dict[tuple[int, int], list[int]] = {}
    for student in students.thing.values():
        if student.arrived:
            seating.setdefault((student.table, student.seat), []).append(student.number)
    return seating
