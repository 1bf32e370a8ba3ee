"""Every student keeps their own seat and vote, whoever else has the code on the projector."""

import pytest

from storydec.game import Vote
from storydec.lesson import (
    GUEST,
    Place,
    Refused,
    attendance,
    confirming,
    dealing,
    joining,
    placing,
    playing,
    rejoining,
    requests,
    seating,
    steps,
)
from storydec.lesson.links import holder_of, tidy_code
from storydec.lesson.study.participants import Participant, Roll
from storydec.render import screens
from storydec.server.plain_view import plain_view
from tests.classroom import Classroom
from tests.scenes import student, words_of


@pytest.fixture
def room_for(tmp_path):
    return lambda students, **options: Classroom(tmp_path / "db", students, **options)


@pytest.fixture
def room(room_for):
    """A table of three, at which seat 1 has voted."""
    room = room_for(3).start()
    room.send(1, "vote", slot=2)
    return room


def view(room, device):
    return plain_view(room.lesson, student(device))


def told(room, device, region="notice"):
    return words_of(screens.regions(room.lesson, student(device), "en")[region])


def shows_a_vote(room, device):
    return bool(view(room, device)["votes"]) or 'aria-pressed="true"' in screens.page(
        room.lesson, student(device), "en"
    )


def next_week(room):
    room.teacher(dealing.stop)
    room.teacher(steps.resume)
    room.teacher(rejoining.call_roll, set())


def test_whoever_joins_at_full_tables_only_watches(room):
    room.join(25)

    assert room.seating() == [[[1], [2], [3]]]
    assert [view(room, 4)[key] for key in ("seat", "watching", "votes", "legal_moves")] == [None, 1, {}, []]
    assert "You are watching table 1" in told(room, 4, "action")
    for do in ({"do": "vote", "slot": 1, "seat": 1}, {"do": "sit", "table": 1, "seat": 1}):
        with pytest.raises(Refused):
            room.send(4, **do)
    room.send(4, "sit", student=1)
    assert (view(room, 4)["seat"], view(room, 1)["votes"]) == (None, {1: 2})


def test_a_vote_cast_before_someone_sat_down_stays_hidden_from_them(room):
    room.teacher(steps.seat_watchers, [room.join().number])
    first, late = room.lesson.alias(1), room.lesson.alias(4)

    assert room.seating() == [[[1, 4], [2], [3]]]
    assert (shows_a_vote(room, 1), shows_a_vote(room, 4)) == (True, False)
    assert told(room, 4) == f"{late}, sit at table 1. You share your seat with {first}."
    assert (told(room, 1), told(room, 2)) == (f"You share your seat with {late}.", "")
    room.send(1, "vote", slot=1)
    room.send(4, "vote", slot=1)
    assert (shows_a_vote(room, 4), told(room, 1), told(room, 4)) == (True, "", "")


def test_those_who_shared_or_watched_get_seats_of_their_own_in_the_next_game(room):
    room.teacher(steps.seat_watchers, [room.join().number])
    room.join()

    room.teacher(steps.play_again)

    assert sorted(room.seating()[0]) == [[1], [2], [3], [4], [5]]
    assert "sit at table 1" in told(room, 5)


def test_three_who_watch_are_given_a_table_and_the_others_game(room):
    room.join(3)

    room.teacher(steps.seat_watchers, [4, 5, 6])

    assert room.seating()[1] == [[4], [5], [6]]
    assert [(play.number, play.live) for play in room.lesson.plays] == [(1, True), (1, True)]


def test_a_latecomer_takes_a_bots_seat_or_an_absent_one_but_not_one_that_a_bot_plays_for_someone(room_for):
    room = room_for(2).start()
    room.teacher(seating.mark_absent, 1, 2)
    room.teacher(seating.hand_to_bot, 1, 1)

    assert [room.join().seat for _ in range(3)] == [3, 2, 0]
    assert told(room, 4) == f"{room.lesson.alias(4)}, sit at table 1."
    assert "someone took your seat" in told(room, 2, "action")

    room.send(2, "sit")
    assert room.seating() == [[[1], [2], [3]]]
    assert "You no longer have your seat at table 1" in told(room, 4, "action")


@pytest.mark.parametrize("order", [(4, 1, 2, 3), (1, 2, 3, 4)])
def test_two_who_share_a_seat_both_get_it_back_whoever_scans_first(room, order):
    room.teacher(steps.seat_watchers, [room.join().number])
    next_week(room)

    for number in order:
        room.teacher(joining.arrive, number)

    assert room.seating() == [[[1, 4], [2], [3]]]


def test_a_students_own_phone_wins_over_one_that_picked_their_seat(room):
    next_week(room)
    room.send(room.join().number, "sit", table=1, seat=1)
    room.teacher(joining.arrive, 2)
    room.teacher(steps.pause, False)
    room.teacher(seating.mark_absent, 1, 3, False)
    assert (view(room, 4)["seat"], shows_a_vote(room, 4)) == (1, False)
    room.send(4, "vote", slot=1)

    room.teacher(joining.arrive, 1)

    assert (view(room, 1)["seat"], view(room, 4)["seat"], shows_a_vote(room, 1)) == (1, None, False)
    assert f"no longer plays as {room.lesson.alias(1)}" in told(room, 4, "welcome")


def test_a_wrong_tap_is_taken_back_with_not_my_seat(room):
    next_week(room)
    room.join(2)
    room.send(4, "sit", student=1)

    room.send(4, "not_my_seat")
    room.send(5, "sit", student=1)
    room.send(4, "sit", student=2)

    assert [view(room, device)["seat"] for device in (4, 5)] == [2, 1]
    assert Roll(room.lesson).everyone() == [Participant(1), Participant(2), Participant(3)]


def test_a_late_student_on_a_new_device_is_asked_who_they_are(room):
    next_week(room)
    room.teacher(joining.arrive, 2)
    room.teacher(steps.pause, False)

    room.join()
    assert "Which seat was yours?" in told(room, 4, "welcome")
    room.send(4, "sit", student=3)

    assert (view(room, 4)["seat"], room.game.waiting_for) == (3, (2, 3))
    assert told(room, 4) == f"{room.lesson.alias(3)}, sit at table 1."


def test_a_newcomer_who_was_lent_a_seat_makes_way_and_does_not_come_back_to_it(room):
    next_week(room)
    room.teacher(joining.arrive, 2)
    room.teacher(joining.arrive, 3)
    room.send(room.join().number, "sit")
    room.teacher(steps.pause, False)
    assert room.seating() == [[[4], [2], [3]]]
    room.teacher(rejoining.call_roll, {student(2), student(3)})

    room.teacher(joining.arrive, 1)
    room.teacher(joining.arrive, 4)

    assert room.seating() == [[[1], [2], [3]]]


def test_a_school_tablet_in_other_hands_leaves_last_weeks_words_with_last_weeks_student(room):
    next_week(room)
    secret = room.lesson.links[student(1)]
    room.teacher(joining.arrive, 1)

    room.send(1, "not_my_seat")
    tablet = holder_of(room.lesson, secret)
    room.send(tablet, "sit", student=2)

    assert (view(room, tablet.number)["seat"], room.lesson.missing) == (2, {1, 3})
    assert room.lesson.held_by(room.play, 1) == [1]


@pytest.mark.parametrize("yes", [True, False])
def test_a_second_device_acts_for_a_student_only_after_the_teachers_yes(room, yes):
    room.send(room.join().number, "sit", student=1)
    assert "Raise your hand" in told(room, 4, "welcome")

    room.teacher(confirming.answer, 4, 1, yes)

    assert (view(room, 4)["seat"], view(room, 1)["seat"]) == (1 if yes else None, 1)
    assert yes or "The teacher said no" in told(room, 4, "welcome")


def test_a_yes_does_not_count_for_another_alias_than_the_teacher_saw(room):
    room.send(room.join().number, "sit", student=1)
    room.send(4, "sit", student=2)

    with pytest.raises(Refused, match="not asking"):
        room.teacher(confirming.answer, 4, 1, True)


def test_a_seat_code_signs_out_every_other_device_of_its_student(room):
    next_week(room)
    room.send(room.join().number, "sit", student=1)

    room.teacher(joining.admit, room.lessons.by_code(room.teacher(joining.seat_code, 1, 1))[1])

    assert (student(1) in room.lesson.links, student(4) in room.lesson.links) == (True, False)


def test_the_teacher_swaps_two_and_puts_anyone_in_any_seat_and_each_is_told(room_for):
    room = room_for(6, table_size=3).start()

    room.teacher(placing.swap, 1, 5)
    room.teacher(placing.move_student, 2, 1, 3)

    assert room.seating() == [[[5], "cooperative", [2, 3]], [[4], [1], [6]]]
    assert "you have been moved to table 2" in told(room, 1)
    assert "you have been moved to table 1" in told(room, 5)
    assert f"Your role: {room.game.setup.characters[2].name['en']}." in told(room, 2)


def test_two_who_are_one_person_keep_the_seat_that_they_play(room_for):
    room = room_for(4).start()
    room.send(4, "pass")

    room.teacher(confirming.unite, 1, 4)

    assert room.seating() == [["cooperative", [2], [3], [1]]]
    assert [view(room, device)["seat"] for device in (1, 4)] == [4, 4]
    assert len(Roll(room.lesson).everyone()) == 3


def test_two_who_are_moved_at_the_deal_are_told_until_they_have_played(room_for):
    room = room_for(8)
    room.join(6)

    room.teacher(steps.start_play)
    room.wait(120)

    assert ["moved to table 1" in told(room, number) for number in range(1, 7)] == [False] * 4 + [True] * 2
    room.send(5, "pass")
    assert told(room, 5) == ""


def test_abandoned_joins_use_up_no_link_seat_table_or_alias(room_for):
    room, real = room_for(10), []
    room.connected()

    def join():
        path = room.teacher(joining.admit, GUEST)
        room.teacher(joining.arrive, number := holder_of(room.lesson, path.rpartition("/")[2]).number)
        return number

    for _ in range(140):
        join()
    for _ in range(10):
        real.append(join())
        room.connected(*real)
    room.teacher(steps.start_play)

    assert [len(table) for table in room.seating()] == [5, 5]
    assert sorted(seat for table in room.seating() for seat in table) == sorted([number] for number in real)
    assert not any(room.lesson.alias(number)[-1].isdigit() for number in real)
    assert len(Roll(room.lesson).everyone()) == 10


@pytest.mark.parametrize("trace", [None, "opens", "asks", "claims"])
def test_idle_joins_lock_nobody_out(room_for, trace):
    room = room_for(3).start()
    room.connected(1, 2, 3)

    for n in range(120):
        path = room.teacher(joining.admit, GUEST)
        holder = holder_of(room.lesson, path.rpartition("/")[2])
        if trace:
            room.teacher(joining.arrive, holder.number)
        if trace == "asks":
            room.send(holder, "language", language=["pl", "en"][n % 2])
        if trace == "claims":
            room.send(holder, "sit", student=1)

    assert sum(holder.role == "student" for holder in room.lesson.links) <= 2 * 3 + joining.SPARE_LINKS
    assert room.seating() == [[[1], [2], [3]]]


def test_a_seat_left_in_an_apps_browser_is_not_dealt(room_for):
    room = room_for(4)
    room.join(5)
    room.connected(1, 3, 4, 5)

    room.teacher(steps.start_play)

    assert (room.seating(), room.game.waiting_for) == ([[[1], [3], [4], [5]]], (1, 2, 3, 4))


def test_the_teacher_clears_abandoned_joins_but_not_one_that_has_come_back(room_for):
    room = room_for(3)
    room.join(16)
    room.connected(1, 2, 3, 4)

    room.teacher(attendance.clear_abandoned, range(4, 17))

    assert room.seating() == [[[1], [2], [3], [4], "", ""]]


def test_a_second_game_goes_on_without_one_whose_phone_is_gone_until_it_is_back(room):
    room.connected(2, 3)

    room.teacher(steps.play_again)
    assert (room.game.waiting_for, room.join().table) == ((2, 3), 0)

    room.teacher(joining.arrive, 1)
    assert (room.game.waiting_for, room.lesson.table(1).place(1)) == ((1, 2, 3), Place())


def test_a_link_that_has_sent_too_much_can_still_move_and_a_seat_code_gives_a_fresh_one(room, monkeypatch):
    monkeypatch.setattr(requests, "MOST_REQUESTS", 3)
    for language in ("pl", "en"):
        room.send(1, "language", language=language)
    with pytest.raises(Refused, match="seat code"):
        room.send(1, "language", language="pl")
    room.send(1, "pass")

    room.teacher(joining.admit, room.lessons.by_code(room.teacher(joining.seat_code, 1, 1))[1])
    room.send(1, "language", language="pl")

    assert room.lesson.student(1).language == "pl"


def test_a_latecomer_who_locks_their_phone_on_the_way_to_the_table_keeps_the_seat(room):
    room.teacher(placing.remove_student, 3)
    room.join()
    room.connected(1, 2)

    room.join()

    assert room.seating() == [[[1], [2], [4]]]


def test_phones_that_sleep_in_the_lobby_keep_their_seats_when_more_come_than_were_planned(room_for):
    room = room_for(6)
    room.join(6)
    room.connected(1, 2)

    room.join(3)

    assert room.seating()[0] == [[number] for number in range(1, 7)]


def test_a_seat_given_up_by_mistake_is_won_back_from_whoever_took_it(room):
    room.send(2, "not_my_seat")
    room.join()

    room.send(2, "sit")

    assert room.seating() == [[[1], [2], [3]]]


def test_a_bot_that_finished_a_game_for_someone_who_was_removed_is_not_dealt_the_next(room_for):
    room = room_for(4).start()
    room.teacher(placing.remove_student, 2)
    assert room.lesson.table(1).place(2).bot

    room.teacher(steps.play_again)

    assert room.seating() == [[[1], [3], [4]]]


def test_not_my_seat_on_a_tablet_left_behind_leaves_the_students_new_phone_alone(room):
    room.send(room.join().number, "sit", student=1)
    room.teacher(confirming.answer, 4, 1, True)
    secret = room.lesson.links[student(1)]

    room.send(1, "not_my_seat")
    room.send(tablet := holder_of(room.lesson, secret), "sit", student=2)
    room.teacher(confirming.answer, tablet.number, 2, True)

    assert (view(room, 4)["seat"], view(room, tablet.number)["seat"]) == (1, 2)


def test_a_missing_student_is_swapped_or_moved_and_still_missed(room):
    next_week(room)
    room.teacher(joining.arrive, 1)

    room.teacher(placing.swap, 1, 2)
    room.teacher(placing.move_student, 3, 1, 3)

    assert (room.seating(), room.lesson.missing) == ([["", [1], ""]], {2, 3})
    room.send(room.join().number, "sit", student=2)
    assert view(room, 4)["seat"] == 1


def test_a_swap_in_a_stopped_game_is_told_when_it_goes_on(room):
    room.teacher(dealing.stop)
    room.teacher(placing.swap, 1, 2)
    room.teacher(steps.resume)

    assert "you have another seat now" in told(room, 1)


def test_picking_one_who_shared_a_seat_needs_a_yes_while_the_other_is_in_it(room):
    room.teacher(placing.move_student, room.join().number, 1, 1)
    next_week(room)
    room.teacher(joining.arrive, 1)

    room.send(room.join().number, "sit", student=4)

    assert (view(room, 5)["seat"], confirming.open_questions(room.lesson)) == (None, {5: 4})


def test_the_list_of_seats_keeps_its_rows_while_others_pick(room):
    next_week(room)
    room.join(2)
    before = told(room, 5, "welcome")

    room.send(4, "sit", student=2)

    assert told(room, 5, "welcome").replace(" · in use", "") == before != told(room, 5, "welcome")


@pytest.mark.parametrize("remedy", ["unite", "remove"])
def test_either_remedy_puts_out_the_device_that_picked_anothers_alias_and_not_its_owner(room, remedy):
    next_week(room)
    room.send(room.join().number, "sit", student=1)
    room.send(room.join().number, "sit")
    room.connected(4, 5)

    if remedy == "unite":
        room.teacher(confirming.unite, 1, 5)
    else:
        room.teacher(confirming.remove_picks, 1)
        room.send(5, "sit", student=1)

    assert (room.lesson.person(4), room.lesson.person(5), view(room, 5)["seat"]) == (4, 1, 1)


def test_a_device_that_asks_again_goes_to_the_end_of_the_queue(room):
    for _ in range(2):
        room.send(room.join().number, "sit", student=1)
    room.teacher(confirming.answer, 4, 1, False)

    room.send(4, "sit", student=2)

    assert list(confirming.open_questions(room.lesson)) == [5, 4]


def test_a_students_second_device_does_not_see_the_vote_of_a_seat_that_they_are_joined_to(room):
    room.send(room.join().number, "sit", student=2)
    room.teacher(confirming.answer, 4, 2, True)
    room.teacher(playing.make_move, 1, Vote(1, 1))

    room.teacher(confirming.unite, 1, 2)

    assert (view(room, 4)["seat"], shows_a_vote(room, 4), "table 1" in told(room, 4)) == (1, False, True)


def test_a_code_typed_on_a_cyrillic_keyboard_is_the_same_code():
    assert tidy_code("вснкм РТХз") == "BCHKMPTX3"


def test_an_alias_is_one_word_whatever_the_phones_language(room_for):
    room = room_for(3, language="pl")
    room.join()

    pages = [screens.page(room.lesson, student(1), language) for language in ("pl", "en")]

    assert all(f">{room.lesson.alias(1)}<" in page for page in pages)
