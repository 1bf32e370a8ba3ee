"""Lessons that live in memory only, so that a notebook's pages can show and play them with no database."""

import logging
import threading
import time
import traceback
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Concatenate, ParamSpec, Protocol, TypeVar

from storydec.bots.play import Bot, bot_name
from storydec.errors import StoryDecError
from storydec.game import Game
from storydec.lesson import ticking
from storydec.lesson.draft import Draft
from storydec.lesson.from_games import lesson_of
from storydec.lesson.lessons import LONGEST_TICK
from storydec.lesson.model import Lesson
from storydec.lesson.opened import OpenedLesson, Source, as_lesson
from storydec.lesson.playing import play_at

P = ParamSpec("P")
T = TypeVar("T")

log = logging.getLogger("storydec")
_PACKAGE = Path(__file__).parents[1]


class Keeper(Protocol):
    """What a page needs of whoever has its lesson: `Lessons`, or an `Unstored`."""

    def get(self, id: str) -> Lesson: ...

    def change(
        self, id: str, change: Callable[Concatenate[Draft, P], T], /, *args: P.args, **kwargs: P.kwargs
    ) -> T: ...

    def tick(self, id: str, /) -> object: ...


class Unstored:
    """One lesson, whose changes go no further.

    `games` are the caller's own, one for each table. A move made here is made in them, and one made in them shows here.
    """

    def __init__(self, lesson: Lesson, games: Sequence[Game] = ()) -> None:
        self.id, self.games = lesson.id, dict(enumerate(games, 1))
        self._lesson, self._ticked = lesson, time.monotonic()
        self._lock = threading.RLock()
        self._bots: dict[int, Bot] = {}
        self._fault: tuple[int, StoryDecError] | None = None
        for table in self.games:
            self._note_absences(table)

    @property
    def lesson(self) -> Lesson:
        with self._lock:
            for table, game in self.games.items():
                if game.moves != play_at(self._lesson, table).game.moves:
                    self._follow(table, game)
            return self._lesson

    def get(self, id: str) -> Lesson:
        return self.lesson

    def change(self, id: str, change: Callable[Concatenate[Draft, P], T], /, *args: P.args, **kwargs: P.kwargs) -> T:
        with self._lock:
            before = self.lesson
            draft = Draft(before, time.time(), lambda code: None)
            result = change(draft, *args, **kwargs)
            self._lesson = draft.lesson
            for table, game in self.games.items():
                if (now := play_at(draft.lesson, table).game) is not play_at(before, table).game:
                    game.become(now)
            return result

    def seat_bots(self, table: int, bots: Mapping[int, Bot]) -> None:
        """By seat. No record says so, since a function cannot be stored."""
        own = self._lesson.table(table)
        places = [one._replace(bot=bot_name(bots[n])) if n in bots else one for n, one in enumerate(own.places, 1)]
        self._lesson, self._bots = self._lesson.with_table(own._replace(places=tuple(places))), dict(bots)

    def tick(self, id: str, /) -> None:
        """A bot that has failed is not asked again until the game has changed, or chance could hide its fault."""
        with self._lock:
            lesson, earlier, self._ticked = self.lesson, self._ticked, time.monotonic()
            if self._fault and self._fault[0] == lesson.seq:
                raise self._fault[1].with_traceback(None)
            self._lesson = lesson._replace(clock=lesson.clock + min(LONGEST_TICK, self._ticked - earlier))
            try:
                self.change(id, ticking.tick, self._bots)
            except Exception as error:
                self._fault = (lesson.seq, error if isinstance(error, StoryDecError) else _told(error))
                raise self._fault[1] from None

    def _follow(self, table: int, game: Game) -> None:
        lesson, fresh = self._lesson, lesson_of([game])
        seq, now = max(lesson.seq, fresh.seq) + 1, fresh.plays[0]
        play = play_at(lesson, table)._replace(game=now.game, log=now.log, decision=seq, opened=lesson.clock)
        self._lesson = lesson.with_play(play)._replace(seq=seq)
        self._note_absences(table)

    def _note_absences(self, table: int) -> None:
        """Otherwise an undo would bring back a seat that the caller has sent away."""
        own, seats = self._lesson.table(table), play_at(self._lesson, table).game.state.seats
        places = [place._replace(absent=seat.away) for place, seat in zip(own.places, seats, strict=True)]
        self._lesson = self._lesson.with_table(own._replace(places=tuple(places)))


def hold(source: Source) -> Unstored:
    """Games are followed as they are played on. A lesson stays as it was opened."""
    source = list(source) if isinstance(source, Iterator) else source
    lesson = as_lesson(source)
    if isinstance(source, OpenedLesson | Lesson):
        return Unstored(lesson)
    return Unstored(lesson, [source] if isinstance(source, Game) else list(source))


def _told(error: Exception) -> StoryDecError:
    log.error("A bot failed", exc_info=error)
    frames = traceback.extract_tb(error.__traceback__)
    own = next((frame for frame in frames if not Path(frame.filename).is_relative_to(_PACKAGE)), frames[-1])
    return StoryDecError("table.bot_failed", bot=own.name, line=own.lineno, error=f"{type(error).__name__}: {error}")
