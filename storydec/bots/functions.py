"""A user's function as a bot. Wherever it plays, it is asked and its move is checked here."""

import pickle
import random
import reprlib
from collections.abc import Callable
from functools import partial
from typing import get_args

from storydec.errors import StoryDecError
from storydec.game import IllegalMove, Interruption, PlayerMove, Reason, View, legal_moves, read_move, write_move
from storydec.game.referee import check_move

Decide = Callable[[View, list[PlayerMove]], PlayerMove]

MOST_PROPOSALS = 200
"""On one card. The purses end every auction and the deck ends every game, so only a negotiation can go on for ever."""

_brief = reprlib.Repr()
_brief.maxother = 300


class BadDecision(IllegalMove):
    """What a function returned cannot be played."""

    def __init__(self, reason: Reason, /, **details: object) -> None:
        super().__init__(reason, **details)
        self.key = "bots.bad_decision"


def name_of(decide: Decide) -> str:
    if isinstance(decide, partial):
        return name_of(decide.func)
    return getattr(decide, "__name__", type(decide).__name__)


def ask(decide: Decide, view: View) -> PlayerMove:
    """The function's move, if it is legal. The function's own exceptions pass through untouched."""
    if view.negotiation and len(view.negotiation.failed) >= MOST_PROPOSALS:
        card = view.negotiation.card.id
        raise StoryDecError("bots.endless", bot=name_of(decide), seat=view.seat, card=card, most=MOST_PROPOSALS)
    legal = legal_moves(view)
    move = decide(*_own_copies(view, legal))
    try:
        return _checked(move, view, legal)
    except StoryDecError as refusal:
        raise bad_decision(decide, view, move, refusal) from None


def ask_repeatably(decide: Decide, view: View, chance: random.Random) -> PlayerMove:
    """While the function thinks, the `random` module follows from `chance`. Afterwards it is as it was."""
    before = random.getstate()
    random.seed(chance.getrandbits(64))
    try:
        return ask(decide, view)
    finally:
        random.setstate(before)


def bad_decision(decide: Decide, view: View, move: object, why: StoryDecError | str) -> BadDecision:
    reason = why.reason if isinstance(why, IllegalMove) else Reason.MALFORMED
    return BadDecision(reason, bot=name_of(decide), seat=view.seat, round=view.round, move=_brief.repr(move), why=why)


def _own_copies(view: View, legal: list[PlayerMove]) -> tuple[View, list[PlayerMove]]:
    """A counter-proposal is easiest to make by editing the last one, whose dicts are the game's own."""
    editable = view.votes, view.auction, view.negotiation, legal if view.negotiation else []
    votes, auction, negotiation, proposals = pickle.loads(pickle.dumps(editable))  # Quicker than `deepcopy`.
    return view._replace(votes=votes, auction=auction, negotiation=negotiation), proposals or list(legal)


def _checked(move: PlayerMove, view: View, legal: list[PlayerMove]) -> PlayerMove:
    if isinstance(move, get_args(Interruption)):
        raise StoryDecError("lesson.teachers_move")
    if type(move) not in get_args(PlayerMove):
        raise StoryDecError("bots.no_move" if move is None else "bots.not_a_move")
    if move in legal:
        return legal[legal.index(move)]  # Ours holds plain numbers, where the function's may hold NumPy's.
    if move.seat != view.seat:
        raise StoryDecError("bots.other_seat")
    try:
        move = read_move(write_move(move))  # type: ignore[assignment]
    except (TypeError, ValueError, IllegalMove):
        raise StoryDecError("bots.misshapen") from None
    check_move(view, move)
    return move
