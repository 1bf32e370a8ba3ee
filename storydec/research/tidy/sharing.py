"""What consent lets an export hold. Every format takes its games from here, and from nowhere else."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

from storydec.game import Game, Move, Objection, Pack, Propose, Reject
from storydec.lesson import Holder, Lesson, Play
from storydec.lesson.activities.consent import Consents
from storydec.lesson.steps import RulesChosen
from storydec.lesson.study import study_of
from storydec.lesson.study.participants import Participant, Roll, author
from storydec.research.tidy.settings import Settings, settings_of

OBJECTIONS = frozenset(Objection)


class SharedGame(NamedTuple):
    play: Play
    pack: Pack
    settings: Settings
    people: Mapping[int, list[Participant]]
    masked: frozenset[int]
    """The seats that someone held who did not consent."""
    private: bool
    """Whether anyone did not consent, in this game or one that it was played on from."""
    withheld: bool
    typed: bool
    """Whether its typed text may be exported."""
    condition: str
    """Empty outside a study, and for a game that is `off_condition`."""
    off_condition: str

    def game(self) -> Game:
        """The game, without any text that must stay behind."""
        game = self.play.game
        moves = game.moves if self.typed else tuple(map(_wordless, game.moves))
        return game if moves == game.moves else Game(game.setup, moves)


class SharedLesson:
    def __init__(self, lesson: Lesson, *, typed_text: bool = False) -> None:
        self.lesson, self.typed_text = lesson, typed_text
        self.study, self.consents, roll = study_of(lesson), Consents(lesson), Roll(lesson)
        self.if_declined = self.study.consent.if_declined if self.study else "drop_game"
        self.everyone = roll.everyone()
        self.games: dict[str, SharedGame] = {}
        for play in sorted(lesson.plays, key=lambda play: play.dealt.seq):
            self.games[play.id] = self._shared(play, roll.in_game(play))
        self.private_tables = {game.play.table for game in self.games.values() if game.private}
        self.private_tables |= {one.place(lesson)[0] for one in self.everyone if not self.shares(one)} - {0}

    def shares(self, participant: Participant) -> bool:
        return self.consents.of(participant).shares

    def name(self, holder: Holder) -> str | None:
        """The participant who holds a link, if they may be named."""
        participant = author(self.lesson, holder)
        return str(participant) if participant in self._named else None

    @cached_property
    def _named(self) -> set[Participant]:
        return set(filter(self.shares, self.everyone))

    def _shared(self, play: Play, people: Mapping[int, list[Participant]]) -> SharedGame:
        settings = settings_of(self.lesson, play)
        # Nothing records which party a student joins when the class is gathered, so each seat may hold anyone.
        held = dict.fromkeys(people, self.everyone) if settings.whole_class else people
        masked = frozenset(seat for seat, sitters in held.items() if not all(map(self.shares, sitters)))
        parent = self.games.get(play.parent)
        private = bool(masked) or bool(parent and parent.private)
        pack = self.lesson.pack_of(play)
        withheld = private and self.if_declined == "drop_game"
        typed, off_condition = self.typed_text and not private, self._off_condition(play, settings)
        condition = "" if off_condition else self.lesson.condition(play.table).name
        return SharedGame(play, pack, settings, people, masked, private, withheld, typed, condition, off_condition)

    def _off_condition(self, play: Play, settings: Settings) -> str:
        """A change of rule takes every table out, even one that had the rule, or one condition would gain games."""
        if not self.lesson.conditions:
            return ""
        if play.parent:
            return "fork"
        if settings.whole_class:
            return "one_screen"
        return "rules" if any(stamp.seq < play.dealt.seq for stamp, _ in self.lesson.noted(RulesChosen)) else ""


def _wordless(move: Move) -> Move:
    if isinstance(move, Propose) and move.title:
        return replace(move, title="")
    if isinstance(move, Reject) and move.reason and move.reason not in OBJECTIONS:
        return replace(move, reason="")
    return move
