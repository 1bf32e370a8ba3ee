"""A lesson in memory around games that were made in code, for whatever reads lessons."""

from collections.abc import Iterator, Sequence
from copy import copy
from importlib.metadata import version

from storydec.errors import StoryDecError
from storydec.game import Game, Pack
from storydec.lesson.model import BOT, Lesson, Mode, Place, Play, Played, Stamp, Table
from storydec.workshops.plan import Step, StepKind, Workshop

FROM_CODE = Workshop(id="code", title={}, steps=[Step(kind=StepKind.DEBRIEF)])
"""The plan of such a lesson. A `Game` does not say when it was played, or by whom."""


def lesson_of(games: Sequence[Game], language: str = "en") -> Lesson:
    """Each game is at a table of its own, as it stands now. All times are 0, and nobody is seated."""
    if not games:
        raise StoryDecError("lesson.no_games")
    tables, seq = {}, 1
    for number, game in enumerate(games, 1):
        if not isinstance(game, Game):
            raise TypeError(f"Expected a Game, not {type(game).__name__}.")
        dealt, log = Stamp(seq + 1, 0, 0, BOT), tuple(_log(game, seq + 1))
        seq += 1 + len(log)
        play = Play(f"game-{number}", number, 1, 0, False, copy(game), dealt, seq, 0, {}, log)
        tables[number] = Table(number, (Place(),) * len(game.state.seats), Mode.SHARED, plays=(play,))
    first = games[0].setup
    return Lesson(
        id=FROM_CODE.id,
        workshop=FROM_CODE,
        pack=Pack("", first.deck, first.characters, (first.board,)),
        board=first.board.id,
        rules=first.rules,
        seed=0,
        language=language,
        created=0,
        software=version("storydec"),
        expected=0,
        seq=seq,
        tables=tables,
    )


def is_from_code(lesson: Lesson) -> bool:
    return lesson.workshop is FROM_CODE


def _log(game: Game, dealt: int) -> Iterator[Played]:
    decision = dealt
    for seq, turn in enumerate(game.turns(), dealt + 1):
        yield Played(Stamp(seq, 0, 0, BOT), turn.move, decision, 0)
        if turn.after.decision != turn.before.decision:
            decision = seq
