"""A database of every released version opens whole. A sample is never made again: a new version or record adds one."""

import gzip
import json
from pathlib import Path

import pytest

from storydec.game import write_move
from storydec.lesson import Lessons, records, steps
from storydec.store.database import MIGRATIONS

SAMPLES = sorted((Path(__file__).parent / "samples").glob("*.db.gz"))


def opened(sample, folder):
    (copy := folder / sample.stem).write_bytes(gzip.decompress(sample.read_bytes()))
    return Lessons(copy)


def contents(lesson):
    """What the lesson's users stored, as plain data."""
    games = {
        play.id: {
            "result": play.game.summary(),
            "moves": [write_move(move) for move in play.game.moves],
            "made": [[str(one.stamp.who), round(one.seconds, 3), bool(one.undone_by)] for one in play.log],
        }
        for play in lesson.plays
    }
    return {
        "games": games,
        "students": [list(student[:5]) for student in lesson.students.values()],
        "texts": [[typed.kind, typed.text, typed.hidden] for typed in lesson.texts],
        "notes": [record.kind for _, record in lesson.notes],
    }


@pytest.mark.parametrize("sample", SAMPLES, ids=lambda path: path.name)
def test_a_stored_database_opens_whole_and_plays_on(sample, tmp_path, any_db):
    stored = json.loads(sample.with_name(sample.name.replace(".db.gz", ".json")).read_text(encoding="utf-8"))
    lessons, elsewhere = opened(sample, tmp_path), Lessons(any_db)

    assert {one.id: contents(lessons.get(one.id)) for one in lessons.listed()} == stored
    for id in stored:
        assert contents(elsewhere.adopt(id, lessons.rows(id))) == stored[id]
        lessons.change(id, steps.play_again)
        assert lessons.get(id).plays[-1].live


def test_every_version_and_every_kind_of_record_has_a_sample(tmp_path):
    databases = [opened(sample, tmp_path).database for sample in SAMPLES]

    kinds = {kind for database in databases for (kind,) in database.run("SELECT DISTINCT kind FROM log")}

    assert kinds == {kind for kind, record in records._KINDS.items() if record.__module__.startswith("storydec.")}
    assert len(SAMPLES) >= len(MIGRATIONS)
