"""How a game was played. The lesson itself knows only how things stand now."""

from bisect import bisect_left
from typing import NamedTuple

from storydec.lesson import Lesson, Mode, Play
from storydec.lesson.one_screen import Gathered
from storydec.lesson.seating import ModeChosen, TableLaid
from storydec.lesson.talking import ChatAllowed
from storydec.lesson.ticking import TimerSet


class Settings(NamedTuple):
    """As they stood at the game's latest move."""

    mode: Mode
    chat: bool
    timer: int
    whole_class: bool
    """Whether the class was gathered at its table for the start, or for any move."""


def settings_of(lesson: Lesson, play: Play) -> Settings:
    rows, table = [play.dealt.seq, *(played.stamp.seq for played in play.log)], play.table
    blank = lesson.table(table)._replace(mode=Mode.OWN)
    then = lesson._replace(tables={table: blank}, gathered=0, timer=0, chat=False)
    whole_class, passed = False, 0
    for stamp, note in lesson.notes:
        if stamp.seq > rows[-1]:
            break
        if (reached := bisect_left(rows, stamp.seq)) > passed:
            whole_class, passed = whole_class or then.is_gathered_at(table), reached
        if isinstance(note, Gathered | TimerSet | ChatAllowed) or (
            isinstance(note, ModeChosen) and note.table == table
        ):
            then = note.applied(then, stamp)
        elif note == TableLaid(table, 0):
            then = then.with_table(blank)
    whole_class = whole_class or then.is_gathered_at(table)
    return Settings(then.table(table).mode, then.chat_at(table), then.timer_at(table), whole_class)
