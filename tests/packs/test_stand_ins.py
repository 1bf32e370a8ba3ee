"""A teacher's own town has fewer than six characters."""

from dataclasses import replace

import pytest

from storydec.game import Tokens
from storydec.gamefile import read_game
from storydec.lesson import new_lesson, steps
from storydec.packs.stand_ins import with_stand_ins
from storydec.research.exports.exporting import write_export
from tests import scenes


def test_one_student_more_than_planned_does_not_stop_the_lesson(lessons, drill_pack, tmp_path):
    town = replace(drill_pack, characters=drill_pack.characters[:5])
    own = {character.id for character in town.characters}
    lesson = new_lesson(lessons, scenes.workshop(), 10, pack=town)
    lessons.change(lesson.id, scenes.students_arrive, 11)
    lessons.change(lesson.id, steps.start_play)
    lesson = lessons.get(lesson.id)
    casts = [{character.id for character in play.game.setup.characters} for play in lesson.plays]
    assert sorted(casts, key=len) == [own, own | {"stand-in-1"}]
    write_export([lesson], "games", tmp_path / "games")
    assert sorted(len(read_game(file).setup.characters) for file in (tmp_path / "games").glob("*.json")) == [5, 6]


@pytest.mark.parametrize(("each", "stand_in"), [(Tokens(5, 2), Tokens(5, 2)), (Tokens(16, 12), Tokens(0, 4))])
def test_stand_ins_have_average_means_unless_the_tokens_would_run_out(drill_pack, each, stand_in):
    three = tuple(replace(character, tokens=each) for character in drill_pack.characters[:3])
    cast = with_stand_ins(replace(drill_pack, characters=three)).characters
    assert [character.tokens for character in cast] == [each] * 3 + [stand_in] * 3
    assert with_stand_ins(drill_pack) is drill_pack
