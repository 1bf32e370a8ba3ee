"""Translations.

Messages live in `messages/TOPIC.toml`, every language side by side, and are named `TOPIC.NAME`:

    [cards]
    en = { one = "{n} card", other = "{n} cards" }
    pl = { one = "{n} karta", few = "{n} karty", many = "{n} kart", other = "{n} karty" }

>>> translator("pl")("game.area.justice")
'Sprawiedliwość'
"""

import locale
import os
import re
import tomllib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Protocol

LANGUAGES = {"en": "English", "pl": "Polski"}
DEFAULT_LANGUAGE = "en"
MESSAGES = Path(__file__).parent / "messages"

Message = Mapping[str, str | Mapping[str, str]]


class Named(Protocol):
    """A character or a board."""

    @property
    def id(self) -> str: ...
    @property
    def name(self) -> Mapping[str, str]: ...


class Titled(Protocol):
    """A card."""

    @property
    def id(self) -> str: ...
    @property
    def title(self) -> Mapping[str, str]: ...


@cache
def topic(name: str) -> dict[str, Message]:
    """Every message of one file, by its full key."""

    def walk(prefix: str, table: dict[str, Any]) -> Iterator[tuple[str, Message]]:
        if not LANGUAGES.keys().isdisjoint(table):
            yield prefix, table
        else:
            for key, value in table.items():
                yield from walk(f"{prefix}.{key}", value)

    return dict(walk(name, tomllib.loads((MESSAGES / f"{name}.toml").read_text(encoding="utf-8"))))


def plural_form(language: str, n: float) -> str:
    """The CLDR plural category of `n`. In Polish, `other` is for fractions."""
    n = abs(n)
    if n == 1:
        return "one"
    if language != "pl" or n != int(n):
        return "other"
    return "few" if 2 <= n % 10 <= 4 and not 12 <= n % 100 <= 14 else "many"


@dataclass(frozen=True)
class Translator:
    """Speaks one language. Everything that it returns is plain text, still to be escaped for HTML."""

    language: str

    def __call__(self, key: str, /, **details: object) -> str:
        """The message `key`. A message with plural forms chooses by the detail `n`."""
        wording = topic(key.partition(".")[0])[key][self.language]
        if not isinstance(wording, str):
            n = details["n"]
            assert isinstance(n, int | float)
            wording = wording.get(plural_form(self.language, n)) or wording.get("other") or wording["few"]
        if not details:
            return wording
        return wording.format_map({k: self.number(v) if isinstance(v, float) else v for k, v in details.items()})

    def has(self, key: str) -> bool:
        return key in topic(key.partition(".")[0])

    def pick(self, texts: Mapping[str, str]) -> str:
        """This language's text from a pack or workshop, or failing that any that it has."""
        return texts.get(self.language) or texts.get(DEFAULT_LANGUAGE) or next(filter(None, texts.values()), "")

    def name(self, piece: Named) -> str:
        """A pack need not name its pieces, and then they go by their ids."""
        return self.pick(piece.name) or piece.id

    def title(self, card: Titled) -> str:
        return self.pick(card.title) or card.id

    def roles(self, cast: Sequence[Named], seats: Iterable[int]) -> str:
        """The characters in these seats: `Baker and Doctor`."""
        return self.join(self.name(cast[seat - 1]) for seat in seats)

    def number(self, value: float) -> str:
        """At most two decimals, with the language's decimal mark."""
        return f"{value:z.2f}".rstrip("0").rstrip(".").replace(".", self("game.decimal_mark"))

    def join(self, items: Iterable[str]) -> str:
        """`a, b and c`."""
        *first, last = list(items) or [""]
        return self("game.and", first=", ".join(first), last=last) if first else last


@cache
def translator(language: str) -> Translator:
    return Translator(language if language in LANGUAGES else DEFAULT_LANGUAGE)


def choose_language(*wishes: str | None) -> str:
    """The first of our languages named in `wishes`: codes, locale names or `Accept-Language` headers."""
    for wish in wishes:
        for word in re.findall(r"[a-z]+", (wish or "").lower()):
            code = {"polish": "pl", "english": "en"}.get(word, word)  # Windows spells locales out.
            if code in LANGUAGES:
                return code
    return DEFAULT_LANGUAGE


def system_language() -> str:
    """`STORYDEC_LANG`, or else the language of this computer."""
    own = locale.setlocale(locale.LC_CTYPE)  # This only asks. `getlocale` fails on Windows' newer names, such as pl-PL.
    return choose_language(*map(os.environ.get, ("STORYDEC_LANG", "LC_ALL", "LANG")), own)
