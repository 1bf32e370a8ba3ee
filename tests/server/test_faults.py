"""No acknowledged move is lost or applied twice, whatever happens to the server or its disk."""

import asyncio
import random
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from storydec.lesson import Lessons
from tests.crowd import Crowd, new_class
from tests.server.wire import Wire
from tests.serving import Server, wait_until


@pytest.mark.slow
def test_a_server_killed_under_load_loses_and_doubles_nothing(tmp_path):
    async def scene(server, lessons):
        chance = random.Random(1)
        async with Crowd(lessons, [new_class(lessons)], [server.url], pause=0.02) as crowd:
            for _ in range(4):
                await crowd.play_a_while(chance.randint(20, 90))
                server.kill()
                await asyncio.to_thread(server.start)
            await crowd.finish()
        return crowd.audit()

    with Server(tmp_path) as server:
        audit = asyncio.run(scene(server, Lessons(server.db)))

    assert (audit["lost"], audit["doubled"], audit["unfinished"]) == (0, 0, 0)
    assert audit["acknowledged"] > 150
    assert audit["resent"] > 0


@pytest.mark.skipif(sys.platform != "linux", reason="Limits another process's files")
def test_on_a_full_disk_moves_are_refused_the_teacher_is_told_and_play_goes_on(tmp_path):
    with Server(tmp_path) as server:
        console, process = Lessons(server.db), psutil.Process(server.pid)
        seat = Wire.to_seats(server, new_class(console, 3))[0]
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))

        refusal = seat.ask({"id": 1, "do": "pass"})
        assert "disk" in refusal["why"]
        assert refusal["retry"]
        assert seat.view["waiting_for"] == [1, 2, 3]
        assert "disk" in wait_until(console.trouble).text()

        process.rlimit(psutil.RLIMIT_FSIZE, limits)
        assert seat.ask({"id": 1, "do": "pass"}) == {"ack": 1}
        assert seat.view["waiting_for"] == [2, 3]


def test_another_programs_write_lock_delays_a_move_and_freezes_nobody(tmp_path):
    with Server(tmp_path) as server, closing(sqlite3.connect(server.db, isolation_level=None, timeout=60)) as other:
        one, two, _ = Wire.to_seats(server, new_class(Lessons(server.db), 3))
        other.execute("BEGIN IMMEDIATE")

        one.send({"id": 1, "do": "pass"})
        assert two.ask({"ping": True}) == {"pong": True}
        assert server.get(two.path).status == 200
        assert two.view["waiting_for"] == [1, 2, 3]

        other.execute("COMMIT")
        assert one.answer() == {"ack": 1}
