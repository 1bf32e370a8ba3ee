"""Students go by generated aliases, so that no real name is ever stored."""

import zlib
from functools import cache

from storydec.i18n import topic, translator


@cache
def _animals() -> tuple[str, ...]:
    return tuple(topic("aliases"))


def alias(lesson: str, student: int, language: str) -> str:
    """An animal, with a number once the animals run out. No two students of a lesson share one."""
    animals = _animals()
    lap, index = divmod(student - 1, len(animals))
    name = translator(language)(animals[(zlib.crc32(lesson.encode()) + index) % len(animals)])
    return f"{name} {lap + 1}" if lap else name
