"""The buttons of a seat that may move. They offer what the engine lists as legal, and nothing else."""

from collections.abc import Hashable

from markupsafe import Markup

from storydec.game import Bid, Income, Objection, Phase, Tokens, View, legal_moves, starting_offers
from storydec.lesson.playing import REASON_LENGTH
from storydec.render.caching import remembered
from storydec.render.proposals import editor

UNDECIDED = 0


def choices(view: View, language: str, proposers: tuple[int, ...] = ()) -> tuple[str, Markup]:
    """What the seat is asked, as a key under `play.turn`, and its controls.

    On a shared screen, `proposers` are the seats that may put their name to an event's proposal.
    """
    if view.phase is Phase.VOTE:
        return "vote", _ballot(view, language)
    if view.negotiation and view.negotiation.proposal:
        return "answer", _draw("answer", language, tuple(Objection), REASON_LENGTH)
    if view.negotiation:
        if offers := starting_offers(view):
            return view.phase.value, editor(view, view.negotiation, offers, language, proposers)
        return "unfundable", _draw("abandon", language)
    amounts = [Tokens(move.euro, move.time) for move in legal_moves(view) if isinstance(move, Bid | Income)]
    usual = tuple([tokens for tokens in amounts if tokens.total == amounts[0].total])
    do = "bid" if view.auction else "income"
    controls = _draw("amounts", language, do, usual, tuple(amounts[len(usual) :]))
    return view.phase.value if amounts else "outbid", controls


def _ballot(view: View, language: str) -> Markup:
    purse = view.me.tokens
    slots = tuple([(slot, card, purse.covers(card.cost)) for slot, card in enumerate(view.market, 1) if card])
    return _draw("vote", language, slots, view.votes.get(view.me.number, UNDECIDED))


def _draw(name: str, language: str, *facts: Hashable) -> Markup:
    return remembered("play/moves.html", name, language, *facts)
