"""A game played on paper, rebuilt from its log sheet: its purchases and events, with no votes, offers or income."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

from storydec.errors import StoryDecError
from storydec.game import (
    NOTHING,
    PRINTED,
    Ending,
    Game,
    Kind,
    Negotiation,
    Pack,
    Phase,
    Propose,
    Rules,
    Setup,
    State,
    Tokens,
    read_move,
    write_move,
)
from storydec.game.deals import buy, settle_crisis
from storydec.game.ending import end
from storydec.game.events import Log, NegotiationOpened
from storydec.game.market import fill_next_slot
from storydec.game.terms import check_terms
from storydec.packs import pack_from_data, pack_to_data

FORMAT = "storydec-paper/1"
MOST_LINES = 200
_PLENTY = Tokens(1000, 1000)
"""The sheet does not say what anyone held, so every payment is believed."""


class Line(NamedTuple):
    """One line of the log sheet. The seat of `deal` is the buyer's, and means nothing for an event."""

    round: int
    card: str
    deal: Propose
    bid: Tokens = NOTHING


@dataclass(frozen=True)
class LogSheet:
    """It keeps its own copy of the pack, so that editing a card never changes a game already played."""

    pack: Pack
    board: str
    characters: tuple[str, ...]
    rules: Rules
    lines: tuple[Line, ...] = ()

    def with_line(self, line: Line) -> "LogSheet":
        """A line that was missed goes at the end of its round."""
        if len(self.lines) >= MOST_LINES:
            raise StoryDecError("paper.too_long", most=MOST_LINES)
        return replace(self, lines=tuple(sorted([*self.lines, line], key=lambda one: one.round)))

    def without(self, card: str) -> "LogSheet":
        return replace(self, lines=tuple(line for line in self.lines if line.card != card))

    def to_data(self) -> dict[str, Any]:
        return {
            "format": FORMAT,
            "pack": pack_to_data(self.pack),
            "board": self.board,
            "characters": list(self.characters),
            "rules": self.rules.to_data(),
            "lines": [
                {"round": line.round, "card": line.card, "deal": write_move(line.deal), "bid": line.bid._asdict()}
                for line in self.lines
            ],
        }

    @staticmethod
    def from_data(data: Mapping[str, Any]) -> "LogSheet":
        if data["format"] != FORMAT:
            raise StoryDecError("gamefile.format", value=data["format"], known=FORMAT)
        lines = []
        for line in data["lines"]:
            deal = read_move(line["deal"])
            assert isinstance(deal, Propose)
            lines.append(Line(line["round"], line["card"], deal, Tokens(**line["bid"])))
        pack, rules = pack_from_data(data["pack"]), PRINTED.switched(data["rules"])
        return LogSheet(pack, data["board"], tuple(data["characters"]), rules, tuple(lines))


class PaperGame(Game):
    """Has the events, markers and scores that charts read, and no moves. It ends where its sheet does."""

    def __init__(self, sheet: LogSheet) -> None:
        pack, log = sheet.pack, Log()
        setup = Setup(pack.board(sheet.board), tuple(map(pack.character, sheet.characters)), (), sheet.rules)
        super().__init__(setup)
        self.setup = replace(setup, deck=tuple(pack.card(line.card) for line in sheet.lines))
        state = self.state._replace(step=None)
        for line, card in zip(sheet.lines, self.setup.deck, strict=True):
            if state.step is not None:
                raise StoryDecError("paper.after_the_end", round=state.round)
            state = _enter(_holding(state, _PLENTY)._replace(round=line.round, deck=(card,)), line, log)
        # The winners are found again with empty purses, since a tie cannot go by tokens that nobody wrote down.
        ended_by = Ending.ROUNDS
        if state.step is not None:
            ended_by = Ending.PRESTIGE
            log.pop()
        self.state = end(_holding(state, NOTHING), ended_by, log)
        self._log = [event for event in log if not isinstance(event, NegotiationOpened)]


def _holding(state: State, tokens: Tokens) -> State:
    return state._replace(seats=tuple(seat._replace(tokens=tokens) for seat in state.seats))


def _enter(state: State, line: Line, log: Log) -> State:
    """A table may have bent a lesson's limits on a project, so terms are held to the printed rules alone."""
    card, lenient = state.deck[0], state._replace(rules=PRINTED)
    if card.kind is Kind.EVENT:
        state = fill_next_slot(state._replace(to_fill=(1,)), log)
        if not isinstance(crisis := state.step, Negotiation):
            return state
        terms = check_terms(lenient, crisis, line.deal)
        return settle_crisis(state, crisis, terms, log) if terms.pay or terms.title else state.with_step(None)
    phase = Phase.FREE_CHOICE if card.kind is Kind.FREE_CHOICE else Phase.FUNDING
    terms = check_terms(lenient, Negotiation(phase, card, 1, line.deal.seat, line.bid), line.deal)
    return buy(state, line.deal.seat, 1, card, line.bid, terms, log)
