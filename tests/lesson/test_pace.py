"""Timing the games that people have played."""

from random import Random

import pytest

from storydec.bots import choose
from storydec.game import CLASSROOM, estimate_minutes
from storydec.lesson import Holder, Lessons, Role, new_table_lesson
from storydec.lesson.pace import Pace, measure_pace
from storydec.lesson.playing import make_move

SCREEN, BOT = Holder(Role.TABLE, 1), Holder(Role.BOT)


@pytest.fixture
def lessons(tmp_path):
    lessons = Lessons(str(tmp_path / "lessons.sqlite3"))
    yield lessons
    lessons.close()


def play(lessons, pack, seconds, who=SCREEN):
    """A game of two rounds at so many `seconds` a move. Returns its real minutes over its estimated ones."""
    lesson = new_table_lesson(lessons, ["", "", ""], pack=pack, rules=CLASSROOM.switched({"max_rounds": 2}), seed=1)
    chance = Random(1)

    def take_turns(draft):
        while (game := draft.lesson.table(1).play.game).waiting_for:
            draft.lesson = draft.lesson._replace(clock=draft.lesson.clock + seconds)
            make_move(draft, 1, choose(game.view(game.waiting_for[0]), "selfish", chance), who=who)
        return len(game.moves) * seconds / 60 / estimate_minutes(game.events, shared_device=True)

    return lessons.change(lesson.id, take_turns)


def test_the_pace_is_the_median_of_at_least_three_games(lessons, drill_pack):
    assert measure_pace(lessons) == Pace(0, 1)
    play(lessons, drill_pack, 10)
    play(lessons, drill_pack, 60)
    assert measure_pace(lessons) == Pace(2, 1)
    middle = play(lessons, drill_pack, 30)
    assert measure_pace(lessons) == pytest.approx((3, middle), rel=0.01)


def test_bots_and_a_teacher_clicking_through_are_not_timed(lessons, drill_pack):
    play(lessons, drill_pack, 20, who=BOT)
    play(lessons, drill_pack, 1)
    new_table_lesson(lessons, ["", "", ""], pack=drill_pack)
    assert measure_pace(lessons).games == 0
