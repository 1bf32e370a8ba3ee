"""Students go by generated aliases, so that no real name is ever stored."""

import zlib
from functools import cache

from storydec.i18n import DEFAULT_LANGUAGE, catalogue, translator


@cache
def animals() -> tuple[str, ...]:
    """A student's alias is found by its place in this list, so its order and length must stay."""
    return tuple(key for key in catalogue(DEFAULT_LANGUAGE) if key.startswith("aliases."))


def alias(lesson: str, student: int, language: str) -> str:
    """An animal, with a number once the animals run out. No two students of a lesson share one."""
    names = animals()
    lap, index = divmod(student - 1, len(names))
    name = translator(language)(names[(zlib.crc32(lesson.encode()) + index) % len(names)])
    return f"{name} {lap + 1}" if lap else name
