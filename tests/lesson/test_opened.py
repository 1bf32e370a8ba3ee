import gzip
import pickle
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

import storydec
from storydec import StoryDecError, Vote
from storydec.lesson import Lessons, hiding, steps
from tests.scenes import PLAY, PRACTICE, a_class
from tests.worked_game import AUCTION, CRISIS, SCHOOL, lesson_of


def test_it_lists_games_without_practice_and_playing_on_changes_nothing(any_db):
    with closing(Lessons(any_db)) as lessons:
        lesson = a_class(lessons, step=PRACTICE, seed=3)
        assert storydec.open_lesson(lesson.id, any_db).games == []
        lessons.change(lesson.id, steps.go_to_step, PLAY)
        before, opened = lessons.rows(lesson.id), storydec.open_lesson(lesson.id, any_db)
        (game,) = opened.games
        game.play(Vote(1, 1))
        assert opened.games[0].moves == ()
        assert lessons.rows(lesson.id) == before
    assert (opened.id, opened.db, repr(opened)) == (lesson.id, any_db, f"<Lesson {lesson.id}: 1 game>")


def test_it_holds_no_link_code_or_hidden_text(lessons, drill_pack):
    lesson = lesson_of(lessons, drill_pack, [*AUCTION, *CRISIS, replace(SCHOOL[-4], title="Rude words"), *SCHOOL[-3:]])
    assert b"Rude words" in pickle.dumps(storydec.open_lesson(lesson.id, lessons.database.name))
    lessons.change(lesson.id, hiding.hide_text, lesson.texts[-1].stamp.seq)
    everything = pickle.dumps(storydec.open_lesson(lesson.id, lessons.database.name))
    assert [text for text in ("Rude words", *lesson.links.values(), *lesson.codes) if text.encode() in everything] == []


def test_an_older_database_is_read_as_it_is(tmp_path):
    db = tmp_path / "old.sqlite3"
    db.write_bytes(gzip.decompress((Path(__file__).parents[1] / "store/samples/version-1.db.gz").read_bytes()))
    before = db.read_bytes()
    with closing(sqlite3.connect(db)) as connection:
        ids = [id for (id,) in connection.execute("SELECT id FROM lessons")]
    assert any(storydec.open_lesson(id, db).games for id in ids)
    with pytest.raises(StoryDecError, match="nothing-like-it"):
        storydec.open_lesson("nothing-like-it", db)
    assert (db.read_bytes(), list(tmp_path.iterdir())) == (before, [db])


def test_no_database_is_made(tmp_path):
    with pytest.raises(StoryDecError, match=r"storydec\.sqlite3"):
        storydec.open_lesson("abc")
    assert list(tmp_path.iterdir()) == []
