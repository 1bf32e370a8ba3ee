"""How far two observers agree. It needs no pandas, so that the console can show it during a lesson."""

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from itertools import combinations
from math import nan
from typing import NamedTuple

TOLERANCE = 10.0
"""Seconds by which two observers' notes of one turn may lie apart."""


class Note(NamedTuple):
    game: str
    observer: int
    seat: int
    clock: float
    code: str


class Agreement(NamedTuple):
    first: int
    second: int
    paired: int
    unpaired: int
    kappa: float
    """Over the paired notes: whether the observers call a turn the same thing."""
    kappa_all: float
    """With each unpaired note as a disagreement: whether they also hear the same turns."""


def cohen_kappa(first: Sequence[Hashable], second: Sequence[Hashable]) -> float:
    """Agreement beyond chance. Missing with no codes, or if both coders only ever use one and the same.

    >>> cohen_kappa("aabb", "aabb"), cohen_kappa("aabb", "abab")
    (1.0, 0.0)
    """
    n, agreed = len(first), sum(a == b for a, b in zip(first, second, strict=True))
    theirs = Counter(second)
    chance = sum(count * theirs[code] for code, count in Counter(first).items())
    return (n * agreed - chance) / (n * n - chance) if chance < n * n else nan


def agreements(notes: Iterable[Note], tolerance: float = TOLERANCE) -> list[Agreement]:
    """For every two observers of one lesson, over the games that both took notes on."""
    heard: dict[str, dict[int, list[Note]]] = defaultdict(lambda: defaultdict(list))
    for note in notes:
        heard[note.game][note.observer].append(note)
    codes: dict[tuple[int, int], list[tuple[str | None, str | None]]] = defaultdict(list)
    for by_observer in heard.values():
        for first, second in combinations(sorted(by_observer), 2):
            codes[first, second] += _aligned(by_observer[first], by_observer[second], tolerance)
    found = []
    for observers, pairs in sorted(codes.items()):
        paired = [pair for pair in pairs if None not in pair]
        found.append(Agreement(*observers, len(paired), len(pairs) - len(paired), _kappa(paired), _kappa(pairs)))
    return found


def _kappa(pairs: Sequence[tuple[str | None, str | None]]) -> float:
    return cohen_kappa([a for a, _ in pairs], [b for _, b in pairs])


def _aligned(first: list[Note], second: list[Note], tolerance: float) -> Iterator[tuple[str | None, str | None]]:
    """Notes on one speaker are paired nearest first. Their codes play no part, which would flatter the result."""
    near = [
        (abs(a.clock - b.clock), i, j)
        for i, a in enumerate(first)
        for j, b in enumerate(second)
        if a.seat == b.seat and abs(a.clock - b.clock) <= tolerance
    ]
    left, right = dict(enumerate(first)), dict(enumerate(second))
    for _, i, j in sorted(near):
        if i in left and j in right:
            yield left.pop(i).code, right.pop(j).code
    yield from ((note.code, None) for note in left.values())
    yield from ((None, note.code) for note in right.values())
