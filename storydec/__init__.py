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
from types import ModuleType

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
    "load_pack",
    "new_game",
    "read_game",
    "write_game",
    "write_pack",
]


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


def __getattr__(name: str) -> ModuleType:
    """The public subpackages are loaded when they are first named, so that `import storydec` stays light."""
    if name in ("bots", "client", "research", "simulation", "ui"):
        return import_module(f"{__name__}.{name}")
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
