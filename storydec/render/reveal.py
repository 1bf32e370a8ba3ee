"""The round so far: each card with those who voted for it, each crisis, and what came of them."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from storydec.game import Card, Character, Phase, Prestige, View, events
from storydec.render.caching import remembered
from storydec.render.sentences import reason_text

_Settling = events.Bought | events.CrisisSettled | events.NoDeal


class Fate(NamedTuple):
    name: str = ""
    """`now` or `next` while a card is in play, and then `bought`, `settled` or `failed`."""
    credit: tuple[tuple[Character, float], ...] = ()
    steps: Prestige = ()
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
    shown, since = view.events[start], view.events[start + 1 :]
    assert isinstance(shown, events.VotesRevealed)
    fates = {_card(event).id: _fate(view, event, since, language) for event in since if isinstance(event, _Settling)}
    latest, matter = next(reversed(fates), ""), view.auction or view.negotiation
    piles = []
    for slot, card in enumerate(shown.market, 1):
        if card and (voters := _voters(view, shown, slot)):
            waiting = Fate("now" if matter.card == card else "next") if matter else Fate()
            piles.append(Pile(card, voters, fates.get(card.id, waiting), card.id == latest))
    for card in (event.card for event in since if isinstance(event, events.CrisisStruck)):
        if card.id in fates and (card.id == latest or not matter):
            piles.append(Pile(card, (), fates[card.id], card.id == latest))
    if passers := _voters(view, shown, None):
        piles.append(Pile(None, passers, Fate()))
    return remembered("play/table.html", "reveal", language, shown.round, tuple(piles))


def _card(event: _Settling) -> Card:
    return event.negotiation.card if isinstance(event, events.NoDeal) else event.card


def _voters(view: View, shown: events.VotesRevealed, slot: int | None) -> tuple[Character, ...]:
    return _characters(view, sorted(seat for seat, vote in shown.votes.items() if vote == slot))


def _characters(view: View, seats: Iterable[int]) -> tuple[Character, ...]:
    return tuple([view.seats[seat - 1].character for seat in seats])


def _fate(view: View, event: _Settling, since: Sequence[events.Event], language: str) -> Fate:
    steps = _net_steps(_card(event), since)
    if isinstance(event, events.Bought):
        credit = event.terms.credit or {event.seat: 1}
        return Fate("bought", tuple(zip(_characters(view, credit), credit.values(), strict=True)), steps)
    if isinstance(event, events.CrisisSettled):
        return Fate("settled", steps=steps)
    if not (failed := event.negotiation.failed):
        return Fate("failed", steps=steps)
    reason = reason_text(next(iter(failed[-1].reasons.values()), ""), language)
    return Fate("failed", steps=steps, against=_characters(view, failed[-1].against), reason=reason)


def _net_steps(card: Card, since: Sequence[events.Event]) -> Prestige:
    """For a crisis, what it took less what was won back."""
    moves = [event for event in since if isinstance(event, events.MarkerEvent) and event.card == card]
    if not moves:
        return ()
    return tuple([after - before for before, after in zip(moves[0].before, moves[-1].after, strict=True)])
