"""Who sits where, for any class and whoever turns up."""

import pytest

from storydec.lesson import GUEST, Holder, Mode, Refused, Role, alias, joining, placing, rejoining, seating, steps
from storydec.lesson.forming import table_sizes
from storydec.lesson.study.participants import Roll
from tests.classroom import Classroom


@pytest.fixture
def room_for(tmp_path):
    return lambda students, **options: Classroom(tmp_path / "db", students, **options)


@pytest.mark.parametrize("size", [None, 3, 4, 5, 6])
def test_any_class_makes_even_tables_of_three_to_six(size):
    for students in range(3, 200):
        sizes = table_sizes(students, size)
        assert sum(sizes) == students
        assert 3 <= min(sizes) <= max(sizes) <= min(6, min(sizes) + 1)
        if size and students % size == 0:
            assert set(sizes) == {size}


@pytest.mark.parametrize(
    ("expected", "came", "sizes"),
    [(30, 30, [5] * 6), (30, 27, [6, 6, 5, 5, 5]), (30, 7, [4, 3]), (10, 13, [5, 5, 3]), (10, 11, [6, 5])],
)
def test_tables_fit_those_who_really_came(room_for, expected, came, sizes):
    room = room_for(expected)
    room.join(came)

    room.teacher(steps.start_play)

    assert [len(table) for table in room.seating()] == sizes
    assert sorted(seat for table in room.seating() for seat in table) == [[n] for n in range(1, came + 1)]
    assert [len(play.game.state.seats) for play in room.lesson.plays] == sizes


def test_two_students_play_with_a_bot(room_for):
    assert room_for(2).start().seating() == [[[1], [2], "cooperative"]]


def test_a_link_that_is_never_opened_takes_no_seat(room_for):
    room = room_for(3)
    room.teacher(joining.admit, GUEST)

    assert room.start().seating() == [[[2], [3], [4]]]


def test_the_teacher_moves_a_student_in_the_lobby(room_for):
    room = room_for(8)
    room.join(8)

    room.teacher(placing.move_student, 2, 2)
    room.teacher(steps.start_play)

    assert room.seating() == [[[1], [3], [4]], [[5], [6], [7], [8], [2]]]


def test_a_bot_takes_the_seat_of_a_student_moved_in_mid_game(room_for):
    room = room_for(8).start()

    room.teacher(placing.move_student, 2, 2)

    assert room.seating()[0] == [[1], "cooperative", [3], [4]]
    assert room.lesson.student(2).table == 2


def test_a_seat_code_works_once_and_retires_the_old_link(room_for):
    room = room_for(3).start()
    student = Holder(Role.STUDENT, 2)
    old, code = room.lesson.path(student), room.teacher(joining.seat_code, 1, 2)

    new = room.teacher(joining.admit, room.lessons.by_code(code)[1])

    assert old != new == room.lesson.path(student)
    assert room.lessons.by_code(code) is None
    with pytest.raises(Refused, match="No lesson has this code"):
        room.teacher(joining.admit, student)


def test_a_table_on_one_device_is_kept_as_it_is(room_for):
    room = room_for(10)
    room.teacher(joining.admit, room.lessons.by_code(room.teacher(seating.table_code, 1))[1])
    room.join(4)

    room.teacher(steps.start_play)

    assert room.lesson.table(1).mode is Mode.SHARED
    assert room.seating() == [[""] * 5, [[1], [2], [3], [4]]]


def test_in_a_class_of_parties_no_phone_is_given_a_partys_seat(room_for):
    room = room_for(12, mode=Mode.PARTIES, table_size=4).start()

    assert room.seating() == [[""] * 4]
    assert len(Roll(room.lesson).everyone()) == 4 + 12


def test_a_closed_door_admits_nobody_new(room_for):
    room = room_for(3)
    room.teacher(rejoining.open_door, False)

    with pytest.raises(Refused, match="takes nobody new"):
        room.join()


def test_the_last_student_cannot_be_marked_absent(room_for):
    room = room_for(3).start()
    room.teacher(seating.mark_absent, 1, 1)
    room.teacher(seating.mark_absent, 1, 2)

    with pytest.raises(Refused, match="last seat"):
        room.teacher(seating.mark_absent, 1, 3)


@pytest.mark.parametrize("language", ["en", "pl"])
def test_no_two_students_share_an_alias(language):
    assert len({alias("lesson", number, language) for number in range(1, 301)}) == 300
