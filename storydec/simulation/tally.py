"""Running totals over games. All are whole numbers, so the order of adding never changes a result."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields
from itertools import accumulate
from math import ceil, sqrt
from typing import Any, Literal, NamedTuple

from storydec.bots.styles import style_label
from storydec.drawing import drawn
from storydec.game import Ending, Game, estimate_minutes
from storydec.game.events import Bought, ProposalDecided, VotesRevealed
from storydec.i18n import DEFAULT_LANGUAGE, translator
from storydec.simulation.trial import Trial

Grouping = Literal["character", "seat", "style"]
GROUPINGS: tuple[Grouping, ...] = ("character", "seat", "style")
LESSON_MINUTES = 20
"""The time that a lesson has for the game."""

_WIN = 60
"""A win in parts that any number of joint winners can share."""
_Z = 1.96


class Share(NamedTuple):
    """Wins as a multiple of a fair share, with a 95% interval."""

    ratio: float
    low: float
    high: float
    played: int


class GuestResult(NamedTuple):
    """The share of its games that a trial's guest won, with a 95% interval. A shared win is split."""

    name: str
    games: int
    """Those that somebody won."""
    win_rate: float
    low: float
    high: float
    fair_share: float

    @property
    def verdict(self) -> Literal["better", "worse", "unclear"]:
        return "better" if self.low > self.fair_share else "worse" if self.high < self.fair_share else "unclear"

    def text(self, language: str = DEFAULT_LANGUAGE) -> str:
        t = translator(language)
        shares = {"rate": self.win_rate, "low": self.low, "high": self.high, "fair": self.fair_share}
        figures = {key: f"{t.number(round(100 * share, 1))}%" for key, share in shares.items()}
        result = t("simulation.guest.result", name=style_label(self.name, t), games=self.games, **figures)
        return f"{result} {t(f'simulation.guest.{self.verdict}')}"

    def __repr__(self) -> str:
        return self.text()


@drawn
@dataclass(slots=True)
class Tally:
    """What games at one size of table add up to. It does not grow with their number."""

    players: int
    games: int = 0
    moves: int = 0
    proposals: int = 0
    agreed: int = 0
    rounds: Counter[int] = field(default_factory=Counter)
    seconds: Counter[int] = field(default_factory=Counter)
    """Games by their estimated length on own devices."""
    seconds_on_one_device: Counter[int] = field(default_factory=Counter)
    ended_by: Counter[Ending] = field(default_factory=Counter)
    winners: Counter[int] = field(default_factory=Counter)
    """Games by how many seats won them."""
    played: Counter[tuple[str, str]] = field(default_factory=Counter)
    won: Counter[tuple[str, str]] = field(default_factory=Counter)
    offered: Counter[str] = field(default_factory=Counter)
    """For each card, the games in which it was up for a vote."""
    bought: Counter[str] = field(default_factory=Counter)
    trial: Trial | None = field(default=None, compare=False)
    """What was played. It names the characters and cards when the result is drawn."""

    def __repr__(self) -> str:
        return f"<Simulation: {self.games} games of {self.players} players>"

    def record(self, game: Game, styles: Sequence[str], guest_seat: int | None = None) -> None:
        outcome = game.outcome
        assert outcome is not None
        self.games += 1
        self.moves += len(game.moves)
        self.rounds[game.state.round] += 1
        self.seconds[round(60 * estimate_minutes(game.events))] += 1
        self.seconds_on_one_device[round(60 * estimate_minutes(game.events, shared_device=True))] += 1
        self.ended_by[outcome.ended_by] += 1
        self.winners[len(outcome.winners)] += 1
        # A game that nobody wins says nothing about who has the advantage.
        for seat, style in zip(game.state.seats, styles, strict=True) if outcome.winners else ():
            keys = [("character", seat.character.id), ("seat", str(seat.number)), ("style", style)]
            for key in [*keys, ("guest", style)] if seat.number == guest_seat else keys:
                self.played[key] += 1
                if seat.number in outcome.winners:
                    self.won[key] += _WIN // len(outcome.winners)
        offered: set[str] = set()
        for event in game.events:
            if type(event) is VotesRevealed:
                offered.update([card.id for card in event.market if card])
            elif type(event) is Bought:
                self.bought[event.card.id] += 1
            elif type(event) is ProposalDecided:
                self.proposals += 1
                self.agreed += event.passed
        self.offered.update(offered)

    def add(self, other: "Tally") -> None:
        for total in fields(self):
            if total.name not in ("players", "trial"):
                setattr(self, total.name, getattr(self, total.name) + getattr(other, total.name))

    @property
    def median_rounds(self) -> float:
        return (_nth(self.rounds, (self.games + 1) // 2) + _nth(self.rounds, self.games // 2 + 1)) / 2

    def lengths(self, *, one_device: bool = False) -> Counter[int]:
        return self.seconds_on_one_device if one_device else self.seconds

    def minutes(self, percent: int, *, one_device: bool = False) -> float:
        """The estimated length that `percent` of the games stay within."""
        return _nth(self.lengths(one_device=one_device), ceil(self.games * percent / 100)) / 60

    def within(self, minutes: float, *, one_device: bool = False) -> float:
        """The share of games estimated to last no longer than `minutes`."""
        lengths = self.lengths(one_device=one_device)
        return sum(games for seconds, games in lengths.items() if seconds <= minutes * 60) / self.games

    @property
    def ended_by_marker(self) -> float:
        return self.ended_by[Ending.PRESTIGE] / self.games

    @property
    def shared_wins(self) -> float:
        return sum(games for winners, games in self.winners.items() if winners > 1) / self.games

    def wins(self, by: Grouping | Literal["guest"]) -> dict[str, Share]:
        """Wins by character, seat or style. A shared win is split."""
        keys = sorted(key for key in self.played if key[0] == by)
        return {key[1]: self._share(self.won[key] / _WIN, self.played[key]) for key in keys}

    @property
    def guest(self) -> GuestResult | None:
        """How the guest did, apart from any other seats of its style. None with no guest, or no game that was won."""
        for name, (ratio, low, high, games) in self.wins("guest").items():
            return GuestResult(name, games, *[times / self.players for times in (ratio, low, high, 1)])
        return None

    def _share(self, wins: float, played: int) -> Share:
        """Wilson's interval. Split wins, and seats of one style that compete, make it a little wider than needed."""
        rate, pull = wins / played, _Z**2 / played
        middle = (rate + pull / 2) / (1 + pull)
        reach = sqrt(pull * (rate * (1 - rate) + pull / 4)) / (1 + pull)
        low, high = max(0, min(rate, middle - reach)), max(rate, middle + reach)
        return Share(rate * self.players, low * self.players, high * self.players, played)

    def purchase_rates(self) -> dict[str, float]:
        """For each card that came up for a vote, the share of those games in which it was bought; lowest first."""
        rates = sorted((self.bought[card] / games, card) for card, games in self.offered.items())
        return {card: rate for rate, card in rates}

    def summary(self) -> dict[str, Any]:
        """The results as plain data, as `storydec simulate --json` prints them."""
        rates = self.purchase_rates()
        data: dict[str, Any] = {
            "games": self.games,
            "players": self.players,
            "moves": self.moves,
            "median_rounds": self.median_rounds,
            "rounds": {str(rounds): games for rounds, games in sorted(self.rounds.items())},
        }
        for suffix, one_device in (("", False), ("_one_device", True)):
            data[f"median_minutes{suffix}"] = round(self.minutes(50, one_device=one_device), 2)
            data[f"p90_minutes{suffix}"] = round(self.minutes(90, one_device=one_device), 2)
            data[f"within_20_minutes{suffix}"] = round(self.within(LESSON_MINUTES, one_device=one_device), 4)
        data["ended_by"] = {ending.value: self.ended_by[ending] for ending in Ending}
        data["shared_wins"] = round(self.shared_wins, 4)
        data["no_winner"] = round(self.winners[0] / self.games, 4)
        data["proposals"] = {"made": self.proposals, "agreed": self.agreed}
        for by in GROUPINGS:
            shares = self.wins(by).items()
            data[f"{by}_win_ratio"] = {name: round(share.ratio, 3) for name, share in shares}
            data[f"{by}_win_interval"] = {name: [round(share.low, 3), round(share.high, 3)] for name, share in shares}
        if guest := self.guest:
            figures = {key: round(n, 4) if isinstance(n, float) else n for key, n in guest._asdict().items()}
            data["guest"] = {**figures, "verdict": guest.verdict}
        data["cards"] = {card: {"offered": self.offered[card], "bought": self.bought[card]} for card in sorted(rates)}
        data["never_bought"] = [card for card, rate in rates.items() if rate == 0]
        data["always_bought"] = [card for card, rate in rates.items() if rate == 1]
        return data


def _nth(counts: Counter[int], rank: int) -> int:
    """The value of this rank, counted from 1 and from the least."""
    values = sorted(counts)
    seen = accumulate(counts[value] for value in values)
    return next(value for value, so_far in zip(values, seen, strict=True) if so_far >= rank)
