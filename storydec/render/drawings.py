"""What the library's things look like in a notebook's cell."""

from functools import singledispatch
from itertools import islice

from storydec.game import Board, Card, Character, Game, Pack, Phase, View
from storydec.i18n import Translator, translator
from storydec.lesson.opened import OpenedLesson, as_lesson
from storydec.render.cells import in_cell
from storydec.render.sentences import describe, steps_text, tokens_text
from storydec.render.tabletop import tabletop
from storydec.render.templating import html
from storydec.simulation import advice
from storydec.simulation.figures import headline, with_interval
from storydec.simulation.tally import GROUPINGS, Grouping, Tally

SAMPLE_CARDS, LATEST_ENTRIES = 4, 3


def draw(thing: object, language: str) -> str:
    name, facts = _facts(thing, translator(language))
    facts |= {"tokens_text": tokens_text, "steps_text": steps_text}
    drawing, plain = (html(f"cells/{name}.html", language, plain=plain, **facts) for plain in (False, True))
    return in_cell(drawing, language, plain)


Facts = tuple[str, dict[str, object]]
"""A template's name, and what it needs."""


@singledispatch
def _facts(thing: object, t: Translator) -> Facts:
    raise TypeError(f"Nothing draws a {type(thing).__name__}.")


@_facts.register
def _card(card: Card, t: Translator) -> Facts:
    return "card", {"card": card}


@_facts.register
def _character(character: Character, t: Translator) -> Facts:
    return "character", {"character": character}


@_facts.register
def _board(board: Board, t: Translator) -> Facts:
    return "board", {"board": board}


@_facts.register
def _pack(pack: Pack, t: Translator) -> Facts:
    """A few cards of different colours stand for the rest, whose pictures would make a notebook heavy."""
    one_of_each = {card.area: card for card in reversed(pack.cards)}
    return "pack", {"pack": pack, "samples": list(reversed(one_of_each.values()))[:SAMPLE_CARDS]}


@_facts.register
def _game(game: Game, t: Translator) -> Facts:
    """As an onlooker sees it."""
    return _view(game.view(), t)


@_facts.register
def _view(view: View, t: Translator) -> Facts:
    cast, slot = [seat.character for seat in view.seats], view.votes.get(view.seat or 0)
    card, own_vote = view.market[slot - 1] if slot else None, ""
    if view.phase is Phase.VOTE and view.seat in view.votes:
        own_vote = t("cells.own_vote", card=t("sentences.quoted", text=t.title(card))) if card else t("cells.own_pass")
    newest_first = filter(None, (describe(event, view, t.language) for event in reversed(view.events)))
    return "view", {
        "view": view,
        "regions": tabletop(view, (), "", t.language),
        "awaited": t.roles(cast, view.waiting_for),
        "own_vote": own_vote,
        "latest": list(islice(newest_first, LATEST_ENTRIES))[::-1],
    }


@_facts.register
def _lesson(opened: OpenedLesson, t: Translator) -> Facts:
    return "lesson", {"lesson": as_lesson(opened)}


@_facts.register
def _simulation(tally: Tally, t: Translator) -> Facts:
    def name(by: Grouping, key: str) -> str:
        return advice.label(tally.trial, by, key, t) if tally.trial else key

    wins = {by: [(name(by, k), one, with_interval(one, t)) for k, one in tally.wins(by).items()] for by in GROUPINGS}
    return "simulation", {"tally": tally, "figures": headline(tally, t), "wins": wins}
