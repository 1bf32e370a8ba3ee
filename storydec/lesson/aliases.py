"""Students go by generated aliases, so that no real name is ever stored."""

import zlib
from functools import cache

from storydec.i18n import topic, translator


@cache
def animals() -> tuple[str, ...]:
    return tuple(topic("aliases"))


def alias(lesson: str, student: int, language: str) -> str:
    """An animal, with a number once the animals run out. No two students of a lesson share one."""
    names = animals()
    lap, index = divmod(student - 1, len(names))
    name = translator(language)(names[(zlib.crc32(lesson.encode()) + index) % len(names)])
    return f"{name} {lap + 1}" if lap else name
