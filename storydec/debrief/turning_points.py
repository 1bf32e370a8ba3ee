"""The moments of a game that are worth discussing, found in its log and ranked.

A finder that has too little to go on finds nothing. Weights only order the moments; they measure nothing.
"""

from collections.abc import Iterable, Iterator, Sequence
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from storydec.analysis.card_histories import CardHistory, card_histories, purchases
from storydec.analysis.positions import change, holdings
from storydec.analysis.seat_history import timed_out
from storydec.game import AREAS, Area, Card, Game, events
from storydec.lesson import Play

LEAST_BID = 2
"""A bid of one token only breaks a tie."""
LEAST_PURCHASES = 3
"""Before so many, no area can be called neglected."""
LEAST_GAP = 4
"""Two cities have parted if their markers end so many spaces apart in all."""


class Turning(StrEnum):
    LONE_VETO = "lone_veto"
    DEAREST_AUCTION = "dearest_auction"
    LONE_PAYER = "lone_payer"
    LATE_DEAL = "late_deal"
    NEGLECTED_AREA = "neglected_area"
    PARTING = "parting"


class TurningPoint(NamedTuple):
    kind: Turning
    weight: float
    round: int
    evidence: tuple[events.Event, ...]
    at: int
    """Where it begins among the game's events."""
    seats: tuple[int, ...] = ()
    """Whom it is about, the chief actor first."""
    card: Card | None = None
    area: Area | None = None
    talks: CardHistory | None = None
    """The card's history, if the point is about its negotiation."""
    sale: CardHistory | None = None
    """The card's history, if the point is about its auction."""
    other: Play | None = None
    """The table from which this one parted."""


def turning_points(game: Game, *, every: bool = False) -> list[TurningPoint]:
    """The best first: one of each kind, or `every` one."""
    finders = (_lone_vetoes, _lone_payer, _late_deal, _dear_auction)
    found = [point for history in card_histories(game.events) for find in finders for point in find(game, history)]
    found += _neglected_areas(game)
    found.sort(key=lambda point: -point.weight)
    return found if every else [point for n, point in enumerate(found) if _is_first(point.kind, found[:n])]


def class_turning_points(plays: Sequence[Play]) -> list[tuple[Play, TurningPoint]]:
    """The best of each kind among games played side by side."""
    found = [(play, point) for play in plays for point in _own_doing(play)]
    found += [(one, point) for one, other in combinations(plays, 2) for point in _parting(one, other)]
    ranked: list[tuple[Play, TurningPoint]] = []
    while found:
        # Other things being equal, a table that has not been heard from goes next.
        heard = [play.id for play, _ in ranked]
        best = max(found, key=lambda pair: pair[1].weight - 0.08 * heard.count(pair[0].id))
        ranked.append(best)
        found = [pair for pair in found if not _repeats(pair[1], best[1])]
    return ranked


def share_a_deck(one: Game, other: Game) -> bool:
    return (one.setup.board, one.setup.deck) == (other.setup.board, other.setup.deck)


def _repeats(point: TurningPoint, earlier: TurningPoint) -> bool:
    """A veto and the deal that followed it are one story."""
    one_story = point.talks is earlier.talks and {point.kind, earlier.kind} == {Turning.LONE_VETO, Turning.LATE_DEAL}
    return point.kind is earlier.kind or one_story


def _is_first(kind: Turning, earlier: Iterable[TurningPoint]) -> bool:
    return all(point.kind is not kind for point in earlier)


def _own_doing(play: Play) -> Iterator[TurningPoint]:
    """Neither what a fork inherited nor a no from the timer is the table's doing."""
    past, silent = play.game.rewound(play.inherited).events if play.inherited else (), timed_out(play)
    for point in turning_points(play.game, every=True):
        if point.evidence[-1] not in past and not any(event in silent for event in point.evidence[:1]):
            yield point


def _story(talks: CardHistory) -> tuple[events.Event, ...]:
    return (*talks.offers, *filter(None, [talks.end]))


def _lone_vetoes(game: Game, talks: CardHistory) -> Iterator[TurningPoint]:
    """One no against at least two who were for it. It weighs most when no deal ever came."""
    for offer in reversed(talks.offers):
        proposal = offer.proposal
        if not offer.passed and len(proposal.against) == 1 and len(proposal.asked) > 1:
            final = offer is talks.offers[-1] and isinstance(talks.end, events.NoDeal)
            weight = 0.35 + 0.05 * len(proposal.asked) + 0.35 * final
            seats = (proposal.against[0], proposal.proposer)
            evidence = (offer, *([talks.end] if final and talks.end else []))
            yield TurningPoint(
                Turning.LONE_VETO, weight, talks.round, evidence, talks.at, seats, talks.card, talks=talks
            )


def _lone_payer(game: Game, talks: CardHistory) -> Iterator[TurningPoint]:
    """One seat paid for a crisis although others had tokens too."""
    if isinstance(talks.end, events.CrisisSettled) and talks.negotiated and len(talks.end.terms.pay) == 1:
        ((payer, paid),) = talks.end.terms.pay.items()
        others = [held for seat, held in holdings(game, talks.end).items() if seat != payer]
        if able := sum(held > 0 for held in others):
            weight = 0.2 + 0.07 * min(5, paid.total) + 0.3 * able / len(others)
            yield TurningPoint(
                Turning.LONE_PAYER, weight, talks.round, _story(talks), talks.at, (payer,), talks.card, talks=talks
            )


def _late_deal(game: Game, talks: CardHistory) -> Iterator[TurningPoint]:
    """A deal on the third offer or later, or on the second where the rules allow no third."""
    if talks.deal and len(talks.offers) >= min(3, max(2, game.setup.rules.max_proposals)):
        *failed, last = talks.proposals
        doubters = dict.fromkeys(seat for proposal in failed for seat in proposal.against if seat != last.proposer)
        weight = min(0.9, 0.2 + 0.15 * len(talks.offers) + 0.05 * len(doubters) - 0.2 * (not last.terms.pay))
        seats = (last.proposer, *doubters)
        yield TurningPoint(
            Turning.LATE_DEAL, weight, talks.round, _story(talks), talks.at, seats, talks.card, talks=talks
        )


def _dear_auction(game: Game, sale: CardHistory) -> Iterator[TurningPoint]:
    """Only an auction that ended in a purchase, so that its bid was really paid."""
    if isinstance(bought := sale.end, events.Bought) and sale.bid.total >= LEAST_BID:
        # The dearer bid always weighs more; between equal bids, the one on the cheaper card.
        weight = 0.95 - 2 / (2 + sale.bid.total + 1 / (2 + sale.card.cost.total))
        seats = (bought.seat, *(seat for seat in sale.contenders if seat != bought.seat))
        evidence = (*sale.bids, bought)
        yield TurningPoint(Turning.DEAREST_AUCTION, weight, sale.round, evidence, sale.at, seats, sale.card, sale=sale)


def _neglected_areas(game: Game) -> Iterator[TurningPoint]:
    """An area that ends lowest and below its start, with no purchase ever raising it."""
    bought, end = purchases(game), game.state.prestige
    if len(bought) < LEAST_PURCHASES:
        return
    for n, (area, start) in enumerate(zip(AREAS, game.setup.board.start, strict=True)):
        if end[n] == min(end) and end[n] < start and all(change(event)[n] <= 0 for event in bought):
            falls = tuple(e for e in game.events if isinstance(e, events.MarkerEvent) and change(e)[n] < 0)
            weight = min(0.85, 0.3 + 0.12 * (start - end[n]) + 0.15 * (end[n] == 1))
            at = game.events.index(falls[0])
            yield TurningPoint(Turning.NEGLECTED_AREA, weight, falls[0].round, falls, at, area=area)


def _parting(one: Play, other: Play) -> Iterator[TurningPoint]:
    """The first round in which two tables with one deck and one market built different things."""
    games = one.game, other.game
    if not share_a_deck(*games) or len(games[0].state.seats) != len(games[1].state.seats):
        return
    gaps = [abs(a - b) for a, b in zip(games[0].state.prestige, games[1].state.prestige, strict=True)]
    if sum(gaps) < LEAST_GAP or max(gaps) < 2:
        return
    for round in range(1, min(game.state.round - (game.outcome is None) for game in games) + 1):
        ours, theirs = ([event for event in purchases(game) if event.round == round] for game in games)
        if {event.card.id for event in ours} != {event.card.id for event in theirs}:
            votes = next(e for e in one.game.events if isinstance(e, events.VotesRevealed) and e.round == round)
            weight = min(0.8, 0.25 + 0.06 * max(gaps) + 0.05 * round)
            at = one.game.events.index(votes)
            yield TurningPoint(Turning.PARTING, weight, round, (votes, *ours), at, other=other)
            return
