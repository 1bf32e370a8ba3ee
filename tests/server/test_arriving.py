"""A student's first connection."""

from contextlib import closing

import psutil
import pytest

from storydec.lesson import GUEST, Holder, Lessons, Role, new_lesson, steps
from tests.classroom import WORKSHOP
from tests.crowd import new_class
from tests.server.wire import Wire
from tests.serving import Server, wait_until


@pytest.mark.skipif(not hasattr(psutil, "RLIMIT_FSIZE"), reason="A full disk is simulated by a limit on file size.")
def test_a_student_who_connects_while_the_disk_is_full_counts_as_here_once_there_is_room(tmp_path):
    with Server(tmp_path) as server:
        console, process = Lessons(server.db), psutil.Process(server.pid)
        lesson = new_class(console, 3)
        first = Wire(server, "/" + lesson.path(Holder(Role.STUDENT, 1)))
        first.ask({"id": 1, "do": "pass"})
        limits = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (0, limits[1]))
        second = Wire(server, "/" + lesson.path(Holder(Role.STUDENT, 2)))
        assert "disk" in second.ask({"id": 1, "do": "pass"})["why"]
        assert not console.get(lesson.id).student(2).arrived

        process.rlimit(psutil.RLIMIT_FSIZE, limits)

        assert wait_until(lambda: console.get(lesson.id).student(2).arrived)


def test_a_client_that_joins_again_and_again_and_leaves_keeps_nobody_out(tmp_path):
    with Server(tmp_path) as server, closing(Lessons(server.db)) as console:
        lesson = new_lesson(console, WORKSHOP, 10)

        def join():
            wire = Wire(server, server.get(lesson.path(GUEST)).headers["Location"])
            wire.ask({"ping": True})
            return wire

        for _ in range(140):
            join().socket.close()
        students = [join() for _ in range(10)]
        wait_until(lambda: len(console.online(lesson.id)) == 10)
        console.change(lesson.id, steps.start_play)

        seats = {(view["table"], view["seat"]) for view in (wire.until(lambda view: view["game"]) for wire in students)}
        assert sorted(seat for _, seat in seats) == [1, 1, 2, 2, 3, 3, 4, 4, 5, 5]
        assert len(console.get(lesson.id).tables) == 2
