"""How a thing draws itself in a notebook, when its own layer knows nothing of HTML.

A class is marked `@drawn`, and `storydec/__init__.py` says who does the drawing.
"""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from storydec.errors import StoryDecError
from storydec.i18n import DEFAULT_LANGUAGE, LANGUAGES, Translator, translator

Kind = TypeVar("Kind", bound=type)


@dataclass
class _Easel:
    painter: Callable[[object, str], str] | None = None
    language: str = DEFAULT_LANGUAGE


_easel = _Easel()


def drawn(kind: Kind) -> Kind:
    """Give a class the method that Jupyter asks for its HTML."""
    kind._repr_html_ = _html  # type: ignore[attr-defined]
    return kind


def draw_with(painter: Callable[[object, str], str]) -> None:
    _easel.painter = painter


def draw_in(language: str) -> None:
    """Choose the language in which games, views, pieces, packs, lessons and simulations draw themselves from now on."""
    _easel.language = speaker_of(language).language


def speaker_of(language: str) -> Translator:
    """For a language named in code. A browser's wish falls back to English, but here that would hide a mistake."""
    if not isinstance(language, str) or language not in LANGUAGES:
        raise StoryDecError("language.unknown", value=repr(language)[:40], known=", ".join(LANGUAGES))
    return translator(language)


def _html(thing: object) -> str | None:
    return _easel.painter(thing, _easel.language) if _easel.painter else None
