"""A class that comes back another day, on its old devices and on new ones."""

import pytest

from storydec.lesson import GUEST, Refused, joining, one_screen, rejoining, steps
from storydec.lesson.study.participants import Participant, Roll
from storydec.ui.research.progress import progress_of
from tests.classroom import Classroom
from tests.scenes import student
from tests.studies import StudyRoom, small_study


@pytest.fixture
def room(tmp_path):
    """Two tables of three, of whom only the first student is still connected."""
    room = Classroom(tmp_path / "db", 6, table_size=3).start()
    room.teacher(rejoining.open_door, False)
    room.teacher(rejoining.call_roll, {student(1)})
    yield room
    room.lessons.close()


def test_old_devices_get_their_seats_and_new_ones_say_who_they_are(room):
    room.teacher(joining.arrive, 5)
    room.join(4)
    room.send(7, "sit", table=2, seat=3)
    room.send(8, "sit", student=2)
    room.send(9, "sit")
    assert room.seating() == [[[1], [2], ""], ["", [5], [6]]]

    room.teacher(steps.pause, False)

    assert room.seating() == [[[1], [2], [9]], ["", [5], [6]]]
    assert (room.lesson.student(10).choosing, room.game.waiting_for) == (True, (1, 2, 3))


@pytest.mark.parametrize(("table", "seat"), [(1, 1), (3, 1), ("1", 2), (None, []), (1.0, 2), (True, 2)])
def test_only_a_free_seat_can_be_chosen(room, table, seat):
    with pytest.raises(Refused, match="not free"):
        room.send(room.join().number, "sit", table=table, seat=seat)


def test_a_device_that_was_taken_for_missing_is_back_once_it_asks_for_a_language(room):
    room.send(2, "language", language="pl")
    assert room.seating()[0] == [[1], [2], ""]


def test_a_seated_student_cannot_take_another_seat(room):
    with pytest.raises(Refused, match="a seat already"):
        room.send(1, "sit", table=2, seat=1)


def test_empty_seats_hold_nobody_up_and_are_kept_for_latecomers(room):
    room.teacher(steps.pause, False)
    assert (room.game.waiting_for, room.lesson.table(2).play.live) == ((1,), False)

    room.teacher(joining.arrive, 3)
    room.send(room.join().number, "sit")

    assert (room.seating()[0], room.game.waiting_for) == ([[1], [7], [3]], (1, 2, 3))


@pytest.mark.parametrize("again", [steps.resume, steps.play_again, steps.play_on_from])
def test_a_table_that_nobody_came_to_is_not_played_for_them(room, again):
    room.teacher(steps.pause, False)
    room.teacher(steps.next_step)
    left = room.lesson.table(2)
    room.teacher(again, *([room.play.id, 0] if again is steps.play_on_from else []))
    assert room.play.live
    assert room.lesson.table(2) == left


def test_a_table_that_one_student_comes_back_to_resumes_without_the_others(room):
    room.teacher(steps.pause, False)
    room.teacher(joining.arrive, 5)
    room.teacher(steps.resume, 2)
    assert room.lesson.table(2).play.game.waiting_for == (2,)


def test_a_student_whose_table_was_dealt_no_game_joins_one_that_was(room):
    room.teacher(steps.pause, False)
    room.teacher(steps.play_again)
    room.teacher(joining.arrive, 5)
    assert room.lesson.student(5).table == 1


def test_a_newcomer_takes_the_seat_but_is_another_person_to_a_study(room):
    room.send(room.join().number, "sit")
    room.teacher(steps.pause, False)
    assert Roll(room.lesson).in_game(room.play)[2] == [Participant(2), Participant(7)]


@pytest.mark.parametrize("table", [1, 2])
def test_on_one_screen_parties_take_the_seats_and_tables_that_stayed_empty(room, table):
    room.teacher(steps.pause, False)
    room.teacher(one_screen.gather, table)
    play = room.lesson.table(table).play
    assert (play.live, play.game.waiting_for) == (True, (1, 2, 3))


def test_a_device_that_is_choosing_its_seat_keeps_its_link_when_links_run_out(room):
    choosing = room.join().holder
    room.teacher(lambda draft: [joining.admit(draft, GUEST) for _ in range(105)])
    link = room.lesson.path(choosing)
    room.now += joining.UNUSED_AFTER

    room.teacher(joining.admit, GUEST)

    assert room.lesson.path(choosing) == link


def test_a_survey_does_not_wait_for_devices_that_never_came_back(tmp_path, drill_pack):
    room = StudyRoom(tmp_path / "study", drill_pack, small_study())
    room.everyone_agrees()
    room.start()
    room.change(rejoining.call_roll, {student(1), student(2)})
    room.change(steps.pause, False)
    assert progress_of(room.lesson, small_study()).asked == 2
    room.lessons.close()
