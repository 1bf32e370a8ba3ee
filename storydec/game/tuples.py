"""The state is made of tuples, and every move makes several new ones. These are quick ways to make them."""

from functools import lru_cache
from typing import Any, TypeVar

T = TypeVar("T", bound=tuple[Any, ...])
Item = TypeVar("Item")

make = tuple.__new__
"""`make(Kind, values)` is `Kind(*values)`, with every value given."""


def quick_replace(kind: type[T]) -> type[T]:
    """Give a named tuple a `_replace` that visits only the fields that change."""
    places = {name: place for place, name in enumerate(kind._fields)}  # type: ignore[attr-defined]

    def _replace(self: T, /, **changes: object) -> T:
        values = [*self]
        for name in changes:
            values[places[name]] = changes[name]
        return make(kind, values)

    kind._replace = _replace  # type: ignore[attr-defined]
    return kind


def placed(items: tuple[Item, ...], number: int, item: Item) -> tuple[Item, ...]:
    """With `item` in a seat or slot, counted from 1."""
    changed = [*items]
    changed[number - 1] = item
    return tuple(changed)


@lru_cache(4096)
def besides(seats: tuple[int, ...], *left_out: int) -> tuple[int, ...]:
    return tuple([seat for seat in seats if seat not in left_out])
