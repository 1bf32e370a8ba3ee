"""The illustrations, chosen by the `picture` that a pack names."""

import re
from functools import cache, lru_cache
from pathlib import Path

from markupsafe import Markup

from storydec.game import AREAS, Board, Card, Character, Prestige

ART = Path(__file__).parent / "art"
DECAYED = 2
"""An area on this space or lower is drawn in ruins."""


@cache
def _drawings(folder: str) -> dict[str, str]:
    """Looked up by name, so that a pack's `picture` is never a path."""
    opening = '<svg xmlns="http://www.w3.org/2000/svg"'
    return {
        file.stem: file.read_text(encoding="utf-8").strip().replace(opening, '<svg aria-hidden="true"')
        for file in (ART / folder).glob("*.svg")
    }


def card_picture(card: Card) -> Markup:
    """Empty for a card that has none."""
    return own_picture(card.picture) or Markup(_drawings("cards").get(card.picture, ""))


def own_picture(picture: str, style: str = "") -> Markup:
    """A picture that the pack brings with it, if this is one."""
    if not picture.startswith("data:image/"):
        return Markup()
    return Markup('<img class="{}" src="{}" alt="">').format(style, picture)


def face(character: Character) -> str:
    """The name of the character's portrait, or nothing."""
    return character.picture if character.picture in _drawings("characters") else ""


def growth(board: Board, space: int) -> int:
    """0 for an area in decay, then 1 to 3 as it nears the top spaces."""
    if space <= DECAYED:
        return 0
    return 3 if space >= board.goal - 2 else 2 if space >= (board.goal + 1) // 2 else 1


def skyline(board: Board, prestige: Prestige) -> Markup:
    """The city as it stands: ruins where prestige is low, new buildings where it is high."""
    levels = tuple([growth(board, space) for space in prestige])
    return own_picture(board.picture, "skyline") or _skyline(board.picture, levels)


@lru_cache(maxsize=512)
def _skyline(picture: str, levels: tuple[int, ...]) -> Markup:
    shown = {
        f"{area}-{stage}"
        for area, level in zip(AREAS, levels, strict=True)
        for stage in (range(1, level + 1) if level else [0])
    }
    cities = _drawings("cities")
    drawing = re.sub(
        r'<g class="([a-z]+-\d)">(.*?)</g>',
        lambda group: f'<g data-key="{group[1]}">{group[2]}</g>' if group[1] in shown else "",
        cities.get(picture, cities["basic"]),
    )
    return Markup(drawing.replace("<svg", '<svg class="skyline" preserveAspectRatio="xMidYMax slice"', 1))


def town() -> Markup:
    """A thriving town, for a page that belongs to no game."""
    return _skyline("basic", (3,) * len(AREAS))
