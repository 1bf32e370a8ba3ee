"""What a debrief adds up over one game, or over several played side by side."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from storydec.analysis.card_histories import negotiations, purchases
from storydec.analysis.positions import change, holdings
from storydec.game import AREAS, Area, Card, Game, Tokens, events


class Wishes(NamedTuple):
    votes: tuple[int, ...]
    """For the cards of each area."""
    gains: tuple[int, ...]
    """The spaces that purchases moved each area, up less down."""
    unbuilt: Counter[Card]
    """The votes for a card at the tables that never bought it."""


class Burden(NamedTuple):
    """One seat in one crisis that the council settled."""

    seat: int
    held: int
    paid: int
    standing: int
    """1 if nobody at the table held more, -1 if nobody held less, and 0 if neither or both."""


class Load(NamedTuple):
    """Burdens added up."""

    held: int = 0
    paid: int = 0
    crises: int = 0

    @property
    def share(self) -> int:
        return percent(self.paid, self.held)


class Victory(NamedTuple):
    leaders: tuple[int, ...]
    """The winners, or in a game without any those with most credit."""
    won: bool
    score: float
    steps: tuple[int, ...]
    """How the cards that the leaders have credit for moved each area."""
    weakest: tuple[Area, ...]
    space: int

    @property
    def done_for_weakest(self) -> int:
        """Of several weakest areas, for the one that they did most for."""
        return max(self.steps[AREAS.index(area)] for area in self.weakest)

    @property
    def helped(self) -> bool:
        return self.done_for_weakest > 0


class Outline(NamedTuple):
    """A deal in four figures, to set beside another."""

    passed: int
    decided: int
    cards_a_round: float
    weakest: float


def percent(part: float, whole: float) -> int:
    return int(100 * part / whole + 0.5) if whole else 0


def unevenness(game: Game) -> int:
    """How far the strongest area is above the weakest."""
    return max(game.state.prestige) - min(game.state.prestige)


def wishes(games: Sequence[Game]) -> Wishes:
    wanted, unbuilt, gains = Counter[Area | None](), Counter[Card](), [0] * len(AREAS)
    for game in games:
        votes = Counter(_voted_for(game))
        wanted.update(card.area for card in votes.elements())
        for bought in purchases(game):
            del votes[bought.card]
            gains = [gain + step for gain, step in zip(gains, change(bought), strict=True)]
        unbuilt += votes
    return Wishes(tuple(wanted[area] for area in AREAS), tuple(gains), unbuilt)


def burdens(game: Game) -> list[Burden]:
    found = []
    for talks in negotiations(game):
        if isinstance(talks.end, events.CrisisSettled):
            purses = holdings(game, talks.end)
            least, most = min(purses.values()), max(purses.values())
            for seat, held in purses.items():
                found.append(Burden(seat, held, talks.paid_by(seat).total, (held == most) - (held == least)))
    return found


def loads(games: Sequence[Game]) -> dict[int, Load]:
    """Of one game by seat. Of several by `standing`, the richest first."""
    alone, totals = len(games) == 1, dict[int, Load]()
    for one in (one for game in games for one in burdens(game)):
        key = one.seat if alone else one.standing
        held, paid, crises = totals.get(key, Load())
        totals[key] = Load(held + one.held, paid + one.paid, crises + 1)
    return dict(sorted(totals.items(), reverse=not alone))


def funding(game: Game) -> Counter[tuple[int, int]]:
    """The tokens that each seat paid towards another's cards, by (payer, buyer)."""
    ties = Counter[tuple[int, int]]()
    for bought in purchases(game):
        ties.update({(seat, bought.seat): paid.total for seat, paid in bought.terms.pay.items() if seat != bought.seat})
    return ties


def victory(game: Game) -> Victory | None:
    """None until somebody has credit."""
    state = game.state
    best = max(seat.score for seat in state.seats)
    if not best:
        return None
    winners = game.outcome.winners if game.outcome else ()
    leaders = winners or tuple(seat.number for seat in state.seats if seat.score == best)
    moves = [change(bought) for bought in purchases(game) if set(bought.terms.credit) & set(leaders)]
    space = min(state.prestige)
    weakest = tuple(area for area, at in zip(AREAS, state.prestige, strict=True) if at == space)
    return Victory(leaders, bool(winners), best, tuple(map(sum, zip(*moves, strict=True))), weakest, space)


def scores_by_means(games: Sequence[Game]) -> dict[Tokens, list[float]]:
    """The credit of the seats that began with each purse, the richest first."""
    scores: dict[Tokens, list[float]] = {}
    for game in games:
        for seat in game.state.seats:
            scores.setdefault(seat.character.tokens, []).append(seat.score)
    return dict(sorted(scores.items(), key=lambda pair: (-pair[0].total, -pair[0].euro)))


def outline(games: Sequence[Game]) -> Outline:
    log = [event for game in games for event in game.events]
    verdicts = [event.passed for event in log if isinstance(event, events.ProposalDecided)]
    rounds = sum(isinstance(event, events.VotesRevealed) for event in log)
    bought = sum(isinstance(event, events.Bought) for event in log)
    weakest = fmean(min(game.state.prestige) for game in games)
    return Outline(sum(verdicts), len(verdicts), bought / rounds if rounds else 0.0, weakest)


def _voted_for(game: Game) -> Iterator[Card]:
    for event in game.events:
        if isinstance(event, events.VotesRevealed):
            yield from filter(None, (event.market[slot - 1] for slot in event.votes.values() if slot))
