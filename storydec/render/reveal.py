"""The round so far: each card with those who voted for it, each crisis, and what came of them."""

from collections.abc import Iterable
from typing import NamedTuple

from storydec.analysis.card_histories import CardHistory, card_histories
from storydec.game import Card, Character, Phase, Prestige, View, events
from storydec.render.caching import remembered
from storydec.render.sentences import reason_text


class Fate(NamedTuple):
    name: str = ""
    """`now` or `next` while a card is in play, and then `bought`, `settled` or `failed`."""
    credit: tuple[tuple[Character, float], ...] = ()
    steps: Prestige = ()
    """For a crisis, what it took less what was won back."""
    against: tuple[Character, ...] = ()
    reason: str = ""


class Pile(NamedTuple):
    """With no card, the passes. A crisis has no voters."""

    card: Card | None
    voters: tuple[Character, ...]
    fate: Fate
    is_latest: bool = False


def reveal(view: View, language: str) -> str:
    if view.phase is Phase.VOTE or not view.votes:
        return ""
    start = next(n for n in reversed(range(len(view.events))) if isinstance(view.events[n], events.VotesRevealed))
    shown = view.events[start]
    assert isinstance(shown, events.VotesRevealed)
    ended = [history for history in card_histories(view.events[start + 1 :]) if history.end]
    fates = {history.card.id: _fate(view, history, language) for history in ended}
    latest, now = next(reversed(fates), ""), view.auction or view.negotiation
    piles = []
    for slot, card in enumerate(shown.market, 1):
        if card and (voters := _voters(view, shown, slot)):
            waiting = Fate("now" if now.card == card else "next") if now else Fate()
            piles.append(Pile(card, voters, fates.get(card.id, waiting), card.id == latest))
    for card in (history.card for history in ended if history.is_crisis):
        if card.id == latest or not now:
            piles.append(Pile(card, (), fates[card.id], card.id == latest))
    if passers := _voters(view, shown, None):
        piles.append(Pile(None, passers, Fate()))
    return remembered("play/table.html", "reveal", language, shown.round, tuple(piles))


def _voters(view: View, shown: events.VotesRevealed, slot: int | None) -> tuple[Character, ...]:
    return _characters(view, sorted(seat for seat, vote in shown.votes.items() if vote == slot))


def _characters(view: View, seats: Iterable[int]) -> tuple[Character, ...]:
    return tuple([view.seats[seat - 1].character for seat in seats])


def _fate(view: View, history: CardHistory, language: str) -> Fate:
    steps = tuple([lost + won for lost, won in zip(history.damage, history.moved, strict=True)])
    if history.deal and history.is_crisis:
        return Fate("settled", steps=steps)
    if history.deal:
        credit = history.deal.credit
        return Fate("bought", tuple(zip(_characters(view, credit), credit.values(), strict=True)), steps)
    if not (failed := history.failed):
        return Fate("failed", steps=steps)
    reason = reason_text(next(iter(failed[-1].reasons.values()), ""), language)
    return Fate("failed", steps=steps, against=_characters(view, failed[-1].against), reason=reason)
