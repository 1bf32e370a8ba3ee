"""Seats share most of a screen, and a move changes little of it, so each part is drawn once and remembered."""

from collections.abc import Hashable
from functools import lru_cache
from typing import Generic, TypeVar

from markupsafe import Markup

from storydec.render.templating import macro

T = TypeVar("T")


@lru_cache(maxsize=8192)
def remembered(template: str, name: str, language: str, *facts: Hashable) -> Markup:
    """A macro's HTML: for the same facts, the very same string."""
    return macro(template, name, language)(*facts)


class Same(Generic[T]):
    """A cache key for a thing that never changes but cannot be hashed. It keeps the thing, and so its id, alive."""

    __slots__ = ("thing",)

    def __init__(self, thing: T) -> None:
        self.thing = thing

    def __hash__(self) -> int:
        return id(self.thing)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Same) and other.thing is self.thing
