"""What to simulate, and how each of its games is dealt."""

from dataclasses import dataclass
from os import PathLike
from random import Random

from storydec.bots import STYLES, play_out
from storydec.bots.styles import style_named
from storydec.errors import StoryDecError
from storydec.game import CLASSROOM, Game, Pack, Rules, Setup
from storydec.game.rules import as_rules
from storydec.packs import load_pack

MAX_GAMES = 1_000_000


@dataclass(frozen=True, slots=True)
class Trial:
    """So many games of one pack under one rule set. Every game draws its deck, characters and styles afresh.

    `pack` and `rules` may be given in any way that `new_game` takes them.
    """

    pack: Pack
    players: int
    games: int = 1000
    rules: Rules = CLASSROOM
    seed: int = 0
    board: str | None = None
    """With none named, the pack's boards take turns."""
    styles: tuple[str, ...] = STYLES
    guest: str | None = None
    """The style of exactly one seat in each game, such as `always_veto`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "pack", _as_pack(self.pack))
        object.__setattr__(self, "rules", as_rules(self.rules))
        if not 1 <= self.games <= MAX_GAMES:
            raise StoryDecError("simulation.games", games=self.games, most=MAX_GAMES)
        for style in (*self.styles, self.guest or STYLES[0]):
            style_named(style)
        # Deal the richest table that chance could, so that a pack that cannot be played fails before the work starts.
        board = Setup.shuffled(self.pack, self.players, board=self.board, seed=0).board
        for resource in (0, 1):
            richest = sorted(self.pack.characters, key=lambda character: -character.tokens[resource])
            Setup(board, tuple(richest[: self.players]), ())

    def play(self, number: int) -> tuple[Game, list[str]]:
        """Game `number`, played to its end, and its seats' styles. It depends on no other game."""
        chance = Random(f"{self.seed} {number}")
        board = self.board or self.pack.boards[number % len(self.pack.boards)].id
        styles = chance.choices(self.styles or STYLES, k=self.players)
        if self.guest:
            styles[chance.randrange(self.players)] = self.guest
        setup = Setup.shuffled(self.pack, self.players, board=board, rules=self.rules, seed=chance.getrandbits(64))
        return play_out(Game(setup), styles, chance.getrandbits(64)), styles


def _as_pack(pack: Pack | str | PathLike[str]) -> Pack:
    return pack if isinstance(pack, Pack) else load_pack(pack)
