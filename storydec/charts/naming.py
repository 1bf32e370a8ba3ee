"""What charts and slides call seats, cards and negotiations. Seats go by their roles, never by their students."""

from collections.abc import Iterable

from storydec.game import Card, Game, Kind
from storydec.i18n import Translator

LONGEST_TITLE = 60


def roles(game: Game, seats: Iterable[int], t: Translator) -> str:
    return t.roles(game.setup.characters, seats)


def card_name(card: Card, t: Translator, title: str = "") -> str:
    """In quotation marks. A free-choice card goes by its project's `title`, if it has one."""
    name = (title if card.kind is Kind.FREE_CHOICE else "") or t.title(card)
    return t("sentences.quoted", text=name if len(name) <= LONGEST_TITLE else name[: LONGEST_TITLE - 1] + "…")


def card_phrase(card: Card, t: Translator, title: str = "") -> str:
    """What a negotiation is about."""
    return t(f"turning.matter.{card.kind}", name=card_name(card, t, title))
