"""A game's own clock. The lesson's leaves out pauses, but runs on while a game is stopped for a debrief."""

from collections import defaultdict
from datetime import UTC, datetime
from math import inf
from typing import NamedTuple

from storydec.lesson import Lesson
from storydec.lesson.dealing import Resumed, Stopped


class GameClock(NamedTuple):
    dealt: float
    stops: list[tuple[float, float]]

    def at(self, clock: float) -> float:
        stopped = sum(max(0, min(clock, end) - start) for start, end in self.stops)
        return round(clock - self.dealt - stopped, 3)


def game_clocks(lesson: Lesson) -> dict[str, GameClock]:
    stopped, resumed = defaultdict(list), defaultdict(list)
    for stamp, record in lesson.notes:
        if isinstance(record, Stopped):
            stopped[record.table].append(stamp)
        elif isinstance(record, Resumed):
            resumed[record.game].append(stamp)
    clocks = {}
    for play in lesson.plays:
        stops = []
        starts = [play.dealt, *resumed[play.id]]
        for start, restart in zip(starts, [*starts[1:], None], strict=True):
            stop = next((stop for stop in stopped[play.table] if stop.seq > start.seq), None)
            if stop and (restart is None or stop.seq < restart.seq):
                stops.append((stop.clock, restart.clock if restart else inf))
        clocks[play.id] = GameClock(play.dealt.clock, stops)
    return clocks


def utc(at: float) -> datetime:
    return datetime.fromtimestamp(round(at, 3), UTC)
