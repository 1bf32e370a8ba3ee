"""What a lesson can rely on, on SQLite and on PostgreSQL alike."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from storydec.lesson import (
    BOT,
    Holder,
    Lessons,
    Refused,
    Role,
    UnknownLesson,
    hiding,
    joining,
    new_table_lesson,
    steps,
    talking,
)
from storydec.store import StoreError, connect
from storydec.store.database import MIGRATIONS
from tests.classroom import Classroom
from tests.serving import wait_until


def test_another_process_reads_the_same_lesson(any_db):
    room = Classroom(any_db).start()
    room.to_free_choice()
    room.send(1, "propose", title="Żółć '; DROP TABLE log; -- %s ?", effects={"education": 1})

    other = Lessons(any_db).get(room.id)

    assert other.table(1).play.game.state == room.game.state
    assert other.table(1).play.log == room.play.log
    assert other.table(1).play.game.moves[-1].title == "Żółć '; DROP TABLE log; -- %s ?"


def test_a_refused_change_leaves_nothing_and_spoils_no_other(any_db):
    room = Classroom(any_db).start()

    def half_done(draft):
        talking.send_message(draft, "Never seen")
        steps.go_to_step(draft, 99)

    results, _ = room.lessons.change_many([(room.id, half_done), ("nowhere", steps.pause), (room.id, steps.pause)])

    assert [type(result) for result in results] == [Refused, UnknownLesson, type(None)]
    stored = Lessons(any_db).get(room.id)
    assert stored.paused
    assert stored.messages == {}


def test_racing_writers_lose_nothing(any_db):
    room = Classroom(any_db)

    def write(name):
        lessons = Lessons(any_db)
        for n in range(15):
            lessons.change(room.id, talking.send_message, f"{name}{n}")
        lessons.close()

    with ThreadPoolExecutor(3) as pool:
        list(pool.map(write, "abc"))

    assert sorted(typed.text for typed in room.lesson.texts) == sorted(f"{c}{n}" for c in "abc" for n in range(15))


def test_racing_tickers_make_each_bot_move_once(any_db, drill_pack):
    def play(lessons, id):
        while not lessons.tick(id)[id].table(1).play.game.outcome:
            pass
        lessons.close()

    def game_with(tickers):
        times = iter(range(10**9))
        all_lessons = [Lessons(any_db, now=lambda: next(times)) for _ in range(tickers)]
        id = new_table_lesson(all_lessons[0], ["cooperative", "selfish", "champion"], pack=drill_pack, seed=3).id
        with ThreadPoolExecutor(tickers) as pool:
            list(pool.map(play, all_lessons, [id] * tickers))
        return Lessons(any_db).get(id).table(1).play

    alone, raced = game_with(1), game_with(3)

    assert raced.game.moves == alone.game.moves
    assert {played.stamp.who for played in raced.log} == {BOT}


def test_a_change_is_noticed_by_another_connection(any_db):
    room, watcher = Classroom(any_db), connect(any_db)
    watcher.changed([room.id])
    assert not watcher.changed([room.id])

    room.teacher(steps.pause)

    assert list(wait_until(lambda: watcher.changed([room.id]))) == [room.id]


def test_a_hidden_text_is_hidden_for_a_process_that_had_read_it(any_db):
    room, other = Classroom(any_db), Lessons(any_db)
    room.teacher(talking.name_city, 1, "Rudeville")
    assert other.get(room.id).table(1).city == "Rudeville"

    room.teacher(hiding.hide_text, room.lesson.texts[0].stamp.seq)

    assert other.get(room.id).table(1).city == ""


def test_a_code_leads_to_its_holder_however_it_is_typed(any_db):
    room = Classroom(any_db).start()
    code = room.teacher(joining.seat_code, 1, 2)

    lesson, holder = Lessons(any_db).by_code(f" {code[:3].lower()}-{code[3:]}\0")

    assert (lesson.id, holder) == (room.id, Holder(Role.STUDENT, 2))
    assert room.lessons.by_code("AAAAA") is None


def test_teachers_see_only_their_own(any_db, drill_pack):
    ada, bo = Lessons(any_db, owner="ada"), Lessons(any_db, owner="bo")
    id = new_table_lesson(ada, ["", "", ""], pack=drill_pack).id
    ada.shelf.put("pack", "town", {"v": 1})
    ada.shelf.put("pack", "town", {"v": 2})

    assert [listing.id for listing in ada.listed()] == [listing.id for listing in Lessons(any_db).listed()] == [id]
    assert (ada.shelf.names("pack"), ada.shelf.get("pack", "town")) == (["town"], {"v": 2})
    assert (bo.listed(), bo.shelf.names("pack"), bo.shelf.get("pack", "town")) == ([], [], None)
    for attempt in (bo.get, bo.rows, bo.delete, lambda id: bo.change(id, steps.pause)):
        with pytest.raises(UnknownLesson):
            attempt(id)


def test_who_is_online_is_joined_across_processes_and_expires(any_db):
    room, one, two = Classroom(any_db), Holder(Role.STUDENT, 1), Holder(Role.TABLE, 1)
    room.lessons.report_online("a", {room.id: [one]})
    room.now += 5
    room.lessons.report_online("b", {room.id: [two]})
    assert room.lessons.online(room.id) == {one, two}

    room.now += 5

    assert room.lessons.online(room.id) == {two}


def test_a_deleted_lesson_is_gone_with_its_codes_and_texts(any_db):
    room = Classroom(any_db)
    room.teacher(talking.name_city, 1, "Rudeville")
    code = room.lesson.join_code

    room.lessons.delete(room.id)

    assert room.lessons.by_code(code) is None
    assert room.lessons.database.run("SELECT * FROM texts") == room.lessons.database.run("SELECT * FROM log") == []


def test_processes_that_start_together_migrate_once(any_db):
    program = "import sys; from storydec.store import connect; print(flush=True); input(); connect(sys.argv[1])"
    command = [sys.executable, "-c", program, any_db]
    starters = [subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE) for _ in range(4)]
    for starter in starters:
        starter.stdout.readline()
    for starter in starters:
        starter.stdin.write(b"\n")
        starter.stdin.flush()

    assert [(starter.communicate(), starter.returncode)[1] for starter in starters] == [0] * 4
    assert connect(any_db).run("SELECT version FROM storydec") == [(len(MIGRATIONS),)]


def test_a_newer_database_is_refused_untouched(any_db):
    database = connect(any_db)
    database.run("UPDATE storydec SET version = 999")

    with pytest.raises(StoreError, match="newer StoryDec"):
        connect(any_db)

    assert database.run("SELECT version FROM storydec") == [(999,)]


def test_another_programs_database_is_refused_untouched(any_db):
    database = connect(any_db)
    database.run("DROP TABLE storydec")
    tables = database._tables()

    with pytest.raises(StoreError, match="not a StoryDec database"):
        connect(any_db)

    assert database._tables() == tables
