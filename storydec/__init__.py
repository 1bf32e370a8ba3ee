"""StoryDec, a city-council board game, as a library.

>>> game = new_game(players=3, seed=1, rules="classroom")
>>> game.play(Vote(seat=1, slot=2))
()
>>> game.waiting_for
(2, 3)
>>> game.view(1).votes, game.view(2).votes
({1: 2}, {})
"""

import os
from collections.abc import Mapping
from importlib import import_module
from typing import TYPE_CHECKING, Any

from storydec import drawing
from storydec.drawing import draw_in
from storydec.errors import StoryDecError
from storydec.game import (
    Abandon,
    Accept,
    Away,
    Back,
    Bid,
    Game,
    IllegalMove,
    Income,
    LastRound,
    Pack,
    Pass,
    Propose,
    Reason,
    Reject,
    Rules,
    Setup,
    Skip,
    Tokens,
    View,
    Vote,
    Withdraw,
)
from storydec.game.rules import as_rules
from storydec.gamefile import read_game, write_game
from storydec.packs import load_pack, write_pack

if TYPE_CHECKING:
    from storydec.debrief.log_frame import decision_log
    from storydec.debrief.slides.deck import slides_of
    from storydec.lesson.opened import open_lesson

__all__ = [
    "Abandon",
    "Accept",
    "Away",
    "Back",
    "Bid",
    "Game",
    "IllegalMove",
    "Income",
    "LastRound",
    "Pack",
    "Pass",
    "Propose",
    "Reason",
    "Reject",
    "Rules",
    "Setup",
    "Skip",
    "StoryDecError",
    "Tokens",
    "View",
    "Vote",
    "Withdraw",
    "decision_log",
    "draw_in",
    "load_pack",
    "new_game",
    "open_lesson",
    "read_game",
    "slides_of",
    "write_game",
    "write_pack",
]

_SUBPACKAGES = ("bots", "charts", "client", "research", "simulation", "ui")
_HOMES = {
    "decision_log": "storydec.debrief.log_frame",
    "open_lesson": "storydec.lesson.opened",
    "slides_of": "storydec.debrief.slides.deck",
}


def new_game(
    players: int,
    *,
    pack: Pack | str | os.PathLike[str] = "standard",
    board: str | None = None,
    rules: Rules | str | Mapping[str, object] = "printed",
    seed: int | str | None = None,
) -> Game:
    """Shuffle, deal and start. `rules` is a rule set, its name, or switches over `printed`."""
    pack = pack if isinstance(pack, Pack) else load_pack(pack)
    return Game(Setup.shuffled(pack, players, board=board, rules=as_rules(rules), seed=seed))


def _draw(thing: object, language: str) -> str:
    from storydec.render.drawings import draw

    return draw(thing, language)


drawing.draw_with(_draw)


def __dir__() -> list[str]:
    """For a notebook's completion."""
    return sorted({*globals(), *__all__, *_SUBPACKAGES})


def __getattr__(name: str) -> Any:
    """All but the rules is loaded when it is first named, so that `import storydec` stays light."""
    if name in _HOMES:
        return getattr(import_module(_HOMES[name]), name)
    if name in _SUBPACKAGES:
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
