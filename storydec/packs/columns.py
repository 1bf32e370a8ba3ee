"""A pack's three tables, their columns, and the other names that people give them."""

import re
import tomllib
import unicodedata
from collections.abc import Sequence
from enum import StrEnum
from functools import lru_cache
from pathlib import Path

from storydec.game import AREAS
from storydec.i18n import translator

_WORDS = tomllib.loads(Path(__file__).with_name("words.toml").read_text(encoding="utf-8"))
_AREAS = tuple(area.value for area in AREAS)
_LONGEST_NAME = 60


class PackTable(StrEnum):
    CARDS = "cards"
    CHARACTERS = "characters"
    BOARDS = "boards"

    @property
    def columns(self) -> tuple[str, ...]:
        """The columns that are the same in every language."""
        return _COLUMNS[self]

    @property
    def heading(self) -> str:
        """What a row's short text is called."""
        return "title" if self is PackTable.CARDS else "name"


_COLUMNS = {
    PackTable.CARDS: ("id", "kind", "area", "euro", "time", *_AREAS, "lowest", "highest"),
    PackTable.CHARACTERS: ("id", "euro", "time"),
    PackTable.BOARDS: ("id", "spaces", *_AREAS),
}
OPTIONAL = ("lowest", "highest")


def fold(text: str) -> str:
    """`Wolny wybór`, `WOLNY-WYBOR` and `wolny_wybor` are one word."""
    plain = unicodedata.normalize("NFKD", text.casefold().replace("ł", "l"))
    return "_".join(re.findall(r"[^\W_]+", "".join(c for c in plain if not unicodedata.combining(c))))


_MEANINGS = {
    group: {fold(word): meaning for meaning, words in entries.items() for word in (meaning, *words)}
    for group, entries in _WORDS.items()
}


@lru_cache(maxsize=1024)
def meaning(group: str, word: str) -> str | None:
    """Our name for what `word` says, within one group of `words.toml`."""
    return _MEANINGS[group].get(fold(word)) if len(word) <= _LONGEST_NAME else None


def spellings(column: str) -> list[str]:
    """Every folded name of a column that is the same in every language."""
    return [word for group in ("columns", "areas") for word, name in _MEANINGS[group].items() if name == column]


def spelled(name: str, language: str) -> str:
    """Our name for a table, column, kind or area, as a spreadsheet in that language has it."""
    t = translator(language)
    if t.has(f"packs.word.{name}"):
        return t(f"packs.word.{name}")
    role, _, code = name.partition("_")
    return t("packs.word.in_language", word=t(f"packs.word.{role}"), code=code)


def column_named(cell: str, table: PackTable) -> str | None:
    """The column of `table` that a header cell names."""
    if not cell or len(cell) > _LONGEST_NAME:
        return None
    name = meaning("columns", cell) or meaning("areas", cell)
    if name:
        return name if name in table.columns or name == "picture" else None
    stem, _, suffix = fold(cell).partition("_")
    for language in ("en", "pl"):
        if role := meaning(f"texts_{language}", stem):
            # With no suffix, the column is in the language of its own name.
            code = (meaning("languages", suffix) or suffix) if suffix else language
            if re.fullmatch("[a-z]{2}", code):
                return f"{table.heading if role == 'title' else role}_{code}"
    return None


def header_score(cells: Sequence[str], table: PackTable) -> int:
    """How many of the columns of `table` a row names."""
    return len({column_named(cell, table) for cell in cells} - {None})


def table_of_header(cells: Sequence[str]) -> PackTable | None:
    """The table that a header belongs to, going by the columns that tell them apart."""
    names = {meaning("columns", cell) for cell in cells}
    if names & {"kind", "area"}:
        return PackTable.CARDS
    if "spaces" in names:
        return PackTable.BOARDS
    if {"euro", "time"} <= names and not any(meaning("areas", cell) for cell in cells):
        return PackTable.CHARACTERS
    return None
