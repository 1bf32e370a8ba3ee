"""One move by a bot, and a whole game by bots."""

import copy
from collections.abc import Sequence
from random import Random

from storydec.bots import shopping
from storydec.bots.answers import answer
from storydec.bots.functions import Decide, ask_repeatably, name_of
from storydec.bots.proposals import propose
from storydec.bots.styles import STYLES, TEST_STYLES, style_named
from storydec.errors import StoryDecError
from storydec.game import Game, IllegalMove, Phase, PlayerMove, Reason, View

Bot = str | Decide
"""A style's name, or a function `decide(view, legal) -> move`."""


def bot_name(bot: Bot) -> str:
    """What results call a bot. A function never shares a style's name, or their wins would be added up."""
    if not callable(bot):
        style_named(bot)
        return bot
    name = name_of(bot)
    return f"{name}()" if name in STYLES + TEST_STYLES else name


def choose(view: View, style: Bot, chance: Random) -> PlayerMove:
    """A legal move for the seat whose view this is. The seat must owe one."""
    if view.seat not in view.waiting_for:
        raise IllegalMove(Reason.NOT_YOUR_TURN)
    if callable(style):
        return ask_repeatably(style, view, chance)
    temperament = style_named(style)
    if view.phase is Phase.VOTE:
        return shopping.vote(view, temperament, chance)
    if view.auction:
        return shopping.bid(view, view.auction, temperament, chance)
    if not view.negotiation:
        return shopping.income(view, chance)
    if view.negotiation.proposal:
        return answer(view, view.negotiation, view.negotiation.proposal, temperament, chance)
    return propose(view, view.negotiation, temperament, chance)


def play_out(game: Game, styles: Sequence[Bot], seed: int | str | None = None) -> Game:
    """The game as bots would finish it, with one bot a seat, in seat order. `game` stays as it is."""
    styles = [styles] if isinstance(styles, str) or callable(styles) else styles
    if len(styles) != len(game.state.seats):
        raise StoryDecError("bots.style_count", styles=len(styles), n=len(game.state.seats))
    game, chance = copy.copy(game), Random(seed)
    while waiting := game.waiting_for:
        # Whoever is quickest speaks first in a crisis and is served first at the bank; no seat always is.
        seat = waiting[int(chance.random() * len(waiting))]
        game.play(choose(game.view(seat), styles[seat - 1], chance))
    return game
