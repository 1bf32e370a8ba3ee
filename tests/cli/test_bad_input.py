"""A command that cannot do its job says why, in the user's language, and leaves nothing behind."""

import errno

import psycopg
import pytest

from storydec.errors import StoryDecError
from storydec.files import writing_to
from storydec.locations import user_folder
from tests.conftest import GAMES


@pytest.mark.parametrize(
    ("command", "says"),
    [
        ("import missing.storydec", "nie ma takiego pliku"),
        ("import folder", "to folder, a nie plik"),
        ("replay missing.json", "nie ma takiego pliku"),
        ("new first-council --students 5 --study missing.yaml", "nie ma takiego pliku"),
        ("new first-council --students 5 --db file/lessons.sqlite3", "przeszkadza plik"),
        ("print standard --out file/in/set.html", "część ścieżki jest plikiem"),
        ("check " + "x" * 300, "nazwa jest za długa"),
    ],
)
def test_the_systems_refusal_is_told_in_polish(storydec, tmp_path, monkeypatch, command, says):
    monkeypatch.setenv("STORYDEC_LANG", "pl")
    monkeypatch.chdir(tmp_path)
    (tmp_path / "folder").mkdir()
    (tmp_path / "file").touch()

    result = storydec(*command.split())

    assert result.exit_code == 2
    assert says in result.stderr


@pytest.mark.parametrize(
    ("error", "says"),
    [
        (OSError(errno.ENOSPC, "No space left on device"), "brak miejsca na dysku"),
        (OSError(errno.EACCES, "Access is denied"), "brak uprawnień"),
        (OSError(errno.EIO, "Input/output error"), "Input/output error"),
        (OSError("No number"), "No number"),
    ],
)
def test_only_an_unusual_refusal_keeps_the_systems_words(tmp_path, error, says):
    with pytest.raises(StoryDecError) as refusal, writing_to(tmp_path):
        raise error

    assert says in refusal.value.text("pl")


@pytest.mark.parametrize(
    ("command", "status"),
    [
        (["import", "missing.storydec"], 2),
        (["import", GAMES.parent / "lesson" / "lesson-1.storydec", __file__], 2),
        (["new", "first-council", "--students", 5, "--study", "veto", "--class-number", 10**6], 2),
        (["keys", "add", "<b>"], 2),
        (["keys", "add", "lab", "--study", "veto", "--teacher", "nobody"], 2),
        (["keys", "list"], 2),
        (["export", "--all", "--format", "games", "--out", "out"], 2),
        (["archive", "nothing", "--out", "out.storydec"], 2),
        (["report", "nothing", "--out", "out"], 2),
        (["report", "sample", "--out", "out"], 0),
    ],
)
def test_a_command_that_fails_or_only_reads_makes_no_database(storydec, tmp_path, monkeypatch, command, status):
    monkeypatch.chdir(tmp_path)

    assert storydec(*command).exit_code == status

    assert not user_folder().exists()
    assert (tmp_path / "out" / "class.html").exists() == (status == 0)


def test_reading_an_empty_postgres_database_makes_no_tables(storydec, postgres):
    url = postgres.new_database()

    assert "is empty" in storydec("keys", "list", "--db", url).stderr

    with psycopg.connect(url) as connection:
        assert not connection.execute("SELECT 1 FROM pg_tables WHERE schemaname = 'public'").fetchall()
