"""The rules as two pure functions: `start` and `decide`. No clock, no I/O and no chance beyond the deck's order."""

import random
from collections import Counter
from dataclasses import dataclass

from storydec.game import auction, interruptions, negotiation, rounds
from storydec.game.events import Log
from storydec.game.market import calmed
from storydec.game.moves import (
    Abandon,
    Accept,
    Away,
    Back,
    Bid,
    IllegalMove,
    Income,
    LastRound,
    Move,
    Pass,
    Propose,
    Reason,
    Reject,
    SeatMove,
    Skip,
    Vote,
    Withdraw,
)
from storydec.game.parts import ALL_TOKENS, MAX_PLAYERS, MIN_PLAYERS, BadSetup, Board, Card, Character, Pack, Tokens
from storydec.game.rules import PRINTED, Rules
from storydec.game.state import Auction, Negotiation, Outcome, Payday, Phase, Seat, State, Voting
from storydec.game.view import View


@dataclass(frozen=True, slots=True)
class Setup:
    """Everything that is settled before the first move. The deck is listed from the top."""

    board: Board
    characters: tuple[Character, ...]
    deck: tuple[Card, ...]
    rules: Rules = PRINTED

    def __post_init__(self) -> None:
        _check_players(len(self.characters))
        if not ALL_TOKENS.covers(Tokens.sum(character.tokens for character in self.characters)):
            raise BadSetup("game.setup.too_rich")
        for id, count in Counter([card.id for card in self.deck]).items():
            if count > 1:
                raise BadSetup("game.setup.card_twice", id=id)

    def __repr__(self) -> str:
        return f"<Setup: board {self.board.id}, {len(self.characters)} players, {len(self.deck)} cards>"

    @staticmethod
    def shuffled(
        pack: Pack, players: int, *, board: str | None = None, rules: Rules = PRINTED, seed: int | str | None = None
    ) -> "Setup":
        """Shuffle the pack and deal characters. One seed gives one deck, whatever the number of players."""
        _check_players(players)
        if players > len(pack.characters):
            raise BadSetup("game.setup.few_characters", has=len(pack.characters), n=players)
        chance = random.Random(seed)
        deck, characters = list(pack.cards), list(pack.characters)
        chance.shuffle(deck)
        chance.shuffle(characters)
        return Setup(pack.board(board) if board else pack.boards[0], tuple(characters[:players]), tuple(deck), rules)


def _check_players(players: int) -> None:
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise BadSetup("game.setup.players", n=players)


def start(setup: Setup) -> tuple[State, Log]:
    """The table as it stands before the first move, and what the deal brought."""
    seats = tuple(Seat(number, who, who.tokens) for number, who in enumerate(setup.characters, 1))
    slots = len(seats) - 1
    state = State(
        rules=setup.rules.at_table(len(seats)),
        board=setup.board,
        prestige=setup.board.start,
        seats=seats,
        bank=ALL_TOKENS - Tokens.sum(seat.tokens for seat in seats),
        deck=calmed(setup.deck, slots) if setup.rules.calm_opening else setup.deck,
        market=(None,) * slots,
        to_fill=tuple(range(1, slots + 1)),
    )
    log: Log = []
    return rounds.run_on(state, log), log


def decide(state: State, move: Move) -> tuple[State, Log]:
    """The state after `move` and all that follows from it, with what happened. Raises `IllegalMove`."""
    if isinstance(state.step, Outcome):
        raise IllegalMove(Reason.GAME_OVER)
    if isinstance(move, SeatMove):
        if type(move.seat) is not int or not 1 <= move.seat <= len(state.seats):
            raise IllegalMove(Reason.NO_SUCH_SEAT)
        if state.seat(move.seat).away and not isinstance(move, Back):
            raise IllegalMove(Reason.SEAT_AWAY)
    log: Log = []
    return rounds.run_on(_apply(state, move, log), log), log


def check_move(view: View, move: Move) -> None:
    """Raise the `IllegalMove` that `decide` would for a move that this seat owes. No secret bears on that."""
    done = tuple([seat.number for seat in view.seats if seat.number not in view.waiting_for])
    step = view.auction or view.negotiation or (Payday(done) if view.phase is Phase.INCOME else Voting({}))
    table = State(view.rules, view.board, view.prestige, view.seats, view.bank, (), view.market, ())
    _apply(table._replace(step=step, revealed=view.votes), move, [])


def _apply(state: State, move: Move, log: Log) -> State:
    step = state.step
    match move:
        case Vote() | Pass() if isinstance(step, Voting):
            return rounds.cast_vote(state, step, move)
        case Income() if isinstance(step, Payday):
            return rounds.take_income(state, step, move, log)
        case Accept() | Reject() if isinstance(step, Negotiation):
            return negotiation.answer(state, step, move, log)
        case Propose() if isinstance(step, Negotiation):
            return negotiation.propose(state, step, move, log)
        case Abandon() if isinstance(step, Negotiation):
            return negotiation.abandon(state, step, move, log)
        case Bid() if isinstance(step, Auction):
            return auction.place_bid(state, step, move, log)
        case Withdraw() if isinstance(step, Auction):
            return auction.withdraw(state, step, move, log)
        case Away():
            return interruptions.go_away(state, move.seat, log)
        case Back():
            return interruptions.come_back(state, move.seat, log)
        case LastRound():
            return interruptions.call_last_round(state, log)
        case Skip():
            return interruptions.skip_event(state, log)
    raise IllegalMove(Reason.NOT_NOW)
