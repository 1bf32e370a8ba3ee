"""The teacher lets people in, and puts right who sits where."""

from storydec.lesson import PROJECTOR, Mode, rejoining, seating, steps
from tests.consoles import buttons, press, words
from tests.render.screen import Screen
from tests.scenes import play_until, student


def test_a_latecomer_is_seated_with_one_click(teacher):
    class_ = teacher()
    name = class_.room.lesson.alias(class_.room.join().number)
    class_.connect()
    assert f"{name} is waiting." in words(class_.widget)

    press(class_.widget, "Give a seat")

    assert class_.room.lesson.student(7).table == 1
    assert "is waiting." not in words(class_.widget)


def test_a_crowd_that_waits_is_removed_at_once(teacher):
    class_ = teacher()
    class_.room.join(25)
    class_.connect()

    press(class_.widget, "Remove all")
    press(class_.widget, "Remove")

    assert [one.number for one in class_.room.lesson.present] == [1, 2, 3, 4, 5, 6]


def test_a_new_phone_becomes_a_students_with_one_click_and_can_be_parted_from_them(teacher):
    class_ = teacher()
    room, names = class_.room, [class_.room.lesson.alias(number) for number in (7, 2)]
    room.send(room.join().number, "sit", student=2)
    class_.connect()
    assert "Is {} really {}? Careful".format(*names) in words(class_.widget)

    press(class_.widget, "Yes")
    assert "It will see their votes" in words(class_.widget)
    class_.run.question.yes.click()
    class_.connect(but=[2])
    assert (room.lesson.person(7), class_.run.standings[1].sitters[1].status) == (2, "here")

    class_.tab("students").student.value = 2
    press(class_.widget, "That is someone else")
    assert room.lesson.person(7) == 7


def test_the_teacher_is_told_that_a_seat_was_only_picked_and_removes_that_device_alone(teacher):
    class_ = teacher()
    room = class_.room
    room.teacher(rejoining.call_roll, set())
    for _ in range(3):
        room.send(room.join().number, "sit", student=2)
    class_.connect(but=range(1, 7))
    assert "Another device only picked this alias" in words(class_.widget)
    press(class_.widget, "No to all 2")

    class_.tab("students").student.value = 2
    assert "picked this alias on a new device" in words(class_.widget)
    press(class_.widget, "Remove from the lesson")
    press(class_.widget, "Remove the device")

    assert (2 in room.lesson.missing, student(7) in room.lesson.links) == (True, False)
    assert "really" not in words(class_.widget)


def test_the_teacher_swaps_seats_and_joins_two_participants(teacher):
    class_ = teacher()
    pane = class_.tab("students")
    pane.student.value = 1
    pane.other.value = 5
    press(class_.widget, "Swap seats")
    assert class_.room.seating() == [[[5], [2], [3]], [[4], [1], [6]]]

    press(class_.widget, "They are one person")
    class_.run.question.yes.click()
    assert class_.room.seating() == [["cooperative", [2], [3]], [[4], [1], [6]]]


def test_abandoned_joins_are_cleared_at_once(teacher):
    class_ = teacher(start=False)
    class_.room.join(20)
    class_.connect(but=range(7, 27))
    assert "Gone or asleep: 20" in words(class_.widget)

    press(class_.widget, "Clear them")

    assert (len(class_.room.lesson.present), len(class_.room.lesson.tables)) == (6, 2)


def test_before_a_deal_leaves_a_sleeping_phone_out_the_teacher_chooses(teacher, tmp_path):
    for answer, seated in (("Deal without them", 5), ("Keep their seats", 6)):
        class_ = teacher(start=False)
        class_.connect(but=[2])
        class_.running.bar.next.click()
        assert f"Not connected (1): {class_.room.lesson.alias(2)}." in words(class_.widget)

        press(class_.widget, answer)

        assert sum(len(play.game.state.seats) for play in class_.room.lesson.plays) == seated


def test_one_screen_has_as_many_parties_as_the_console_said_and_the_way_back_resumes_the_rest(teacher):
    class_ = teacher()
    room = class_.room
    room.teacher(seating.hand_to_bot, 1, 2)
    class_.tab("class").mode.value = Mode.PARTIES
    assert "as 3 parties" in words(class_.widget)
    class_.run.question.yes.click()
    assert room.lesson.table(1).human_seats == [1, 2, 3]
    assert "Resume the games" not in buttons(class_.widget)

    class_.tab("class").mode.value = Mode.OWN
    ends = room.lesson.step_ends
    press(class_.widget, "Resume the games")

    assert ([play.live for play in room.lesson.plays], room.lesson.step_ends) == ([True, True], ends)


def test_a_finished_class_on_one_screen_is_finished_and_its_winners_go_by_their_roles(teacher):
    class_ = teacher()
    room = class_.room
    class_.desk(1).gather.click()
    class_.run.question.yes.click()

    room.teacher(play_until, 1, lambda _: False)

    winner = room.game.setup.characters[room.game.outcome.winners[0] - 1].name["en"]
    assert [one.finished for one in room.lessons.listed()] == [True]
    assert winner in words(class_.tile(1))


def test_once_every_game_is_over_the_projector_says_so(teacher):
    room = teacher().room
    for table in (1, 2):
        assert "Every game is over" not in Screen(room.lesson, PROJECTOR).text
        room.teacher(play_until, table, lambda _: False)
    assert "Every game is over" in Screen(room.lesson, PROJECTOR).text


def test_a_class_that_turns_up_on_new_devices_for_its_debrief_is_asked_to_join_again(teacher):
    class_ = teacher()
    class_.room.teacher(steps.next_step)
    class_.connect(but=range(1, 7))
    assert "Have the class join again" not in buttons(class_.widget)
    class_.room.join()
    class_.connect(but=range(1, 7))

    press(class_.widget, "Have the class join again")

    assert "Which seat was yours?" in Screen(class_.room.lesson, student(7)).text
