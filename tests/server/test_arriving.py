"""A student's first connection."""

import psutil
import pytest

from storydec.lesson import Holder, Lessons, Role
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
