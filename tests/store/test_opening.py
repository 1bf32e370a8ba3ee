"""A database that cannot be used gets a message that says why."""

import sqlite3
import sys
from contextlib import closing

import pytest

from storydec.lesson import Lessons, new_table_lesson, steps
from storydec.store import StoreError, connect
from tests.classroom import Classroom
from tests.postgres import PASSWORD, Postgres


@pytest.mark.parametrize("content", [b"x", b"My notes on class 2B.\n" * 50])
def test_a_file_that_is_no_database_is_left_alone(tmp_path, content):
    (notes := tmp_path / "notes.txt").write_bytes(content)

    with pytest.raises(StoreError, match=r"notes\.txt is not a StoryDec database"):
        connect(notes)

    assert [(path.name, path.read_bytes()) for path in tmp_path.iterdir()] == [("notes.txt", content)]


def test_another_programs_file_keeps_every_byte(tmp_path):
    with closing(sqlite3.connect(grades := tmp_path / "grades.db")) as other:
        other.execute("CREATE TABLE grades (name)")
    before = grades.read_bytes()

    with pytest.raises(StoreError, match="not a StoryDec database"):
        connect(grades)

    assert grades.read_bytes() == before


def test_a_path_that_cannot_be_made_names_the_cause(tmp_path):
    (tmp_path / "file").touch()

    with pytest.raises(StoreError, match="cannot be written"):
        connect(tmp_path / "file" / "lessons.sqlite3")


def test_reading_does_not_create_a_mistyped_database(tmp_path):
    with pytest.raises(StoreError, match="There is no database"):
        connect(tmp_path / "typo.sqlite3", create=False)

    assert not list(tmp_path.iterdir())


def test_a_full_disk_refuses_changes_tells_other_processes_and_recovers(tmp_path):
    room, console = Classroom(tmp_path / "db"), Classroom(tmp_path / "db")
    assert console.lessons.trouble() is None
    room.lessons.database.run("PRAGMA max_page_count = 1")

    with pytest.raises(StoreError, match="disk"):
        room.teacher(lambda draft: [steps.pause(draft, n % 2 == 0) for n in range(301)])

    assert not room.lesson.paused
    assert console.lessons.trouble().key == "store.full"
    room.lessons.database.run("PRAGMA max_page_count = 1000000")
    room.teacher(steps.pause)
    assert console.lessons.get(room.id).paused


@pytest.mark.parametrize(
    ("spoil", "says"),
    [
        (lambda url: url.replace(PASSWORD, f"{PASSWORD}x"), "password authentication failed"),
        (lambda url: url + "-typo", "does not exist"),
        (lambda url: url.replace(PASSWORD, f"{PASSWORD}%zz"), "cannot be read"),
        (lambda url: url.replace(PASSWORD, f"x@{PASSWORD}"), "cannot be read"),
        (lambda url: url.replace("storydec:", "127.0.0.1:").replace(PASSWORD, f"5/{PASSWORD}"), "cannot be read"),
        (lambda url: url.replace("postgresql:", "mysql:"), "a URL like postgresql://"),
    ],
)
def test_a_wrong_url_is_explained_without_its_password(postgres, spoil, says):
    with pytest.raises(StoreError, match=says) as refusal:
        connect(spoil(postgres.url("postgres")))

    assert PASSWORD not in str(refusal.value) + refusal.value.text("pl")


def test_a_postgres_database_with_no_encoding_opens_again_with_its_polish_letters(postgres):
    url = postgres.new_database("SQL_ASCII")
    lesson = new_table_lesson(Lessons(url), ["", "", ""], city="Żółwin")

    assert Lessons(url).get(lesson.id).table(1).city == "Żółwin"


def test_a_missing_driver_says_what_to_install(postgres, monkeypatch):
    monkeypatch.setitem(sys.modules, "psycopg", None)
    monkeypatch.delitem(sys.modules, "storydec.store.postgres", raising=False)

    with pytest.raises(StoreError, match=r"pip install .*\[postgres\]"):
        connect(postgres.url("postgres"))


@pytest.mark.slow
def test_changes_are_refused_while_postgres_is_down_and_go_on_after():
    with Postgres() as postgres:
        room = Classroom(postgres.new_database()).start()
        room.send(1, "pass")
        postgres.stop()

        with pytest.raises(StoreError, match="Check that PostgreSQL is running") as refusal:
            room.send(2, "pass")
        assert PASSWORD not in str(refusal.value)

        postgres.start()
        room.send(3, "pass")
        assert room.game.waiting_for == (2,)
