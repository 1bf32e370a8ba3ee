"""Lessons that do not go to plan: a late class, a second week, one screen for all, a lesson that cannot be read."""

from dataclasses import replace

import pytest

from storydec.errors import StoryDecError
from storydec.game import Pass, Phase, Propose, Tokens
from storydec.lesson import (
    Holder,
    Lessons,
    Place,
    Role,
    Step,
    StepKind,
    dealing,
    hiding,
    joining,
    new_table_lesson,
    one_screen,
    placing,
    playing,
    records,
    seating,
    steps,
    talking,
)
from storydec.packs import load_pack, pack_to_data
from storydec.research.tidy.sharing import SharedLesson
from storydec.server.plain_view import plain_view
from storydec.store import Row
from tests.classroom import WORKSHOP, Classroom

LOBBY, PLAY, DEBRIEF = WORKSHOP.steps
WITH_PRACTICE = replace(WORKSHOP, steps=[LOBBY, Step(kind=StepKind.PRACTICE), PLAY, DEBRIEF])


@pytest.fixture
def room_for(tmp_path):
    return lambda students, **options: Classroom(tmp_path / "db", students, **options)


@pytest.mark.parametrize(("early", "late", "sizes"), [(5, 25, [5] * 6), (6, 1, [4, 3]), (11, 1, [6, 6])])
def test_those_who_join_during_the_practice_round_get_seats_of_their_own(room_for, early, late, sizes):
    room = room_for(early, workshop=WITH_PRACTICE)
    room.join(early)
    room.teacher(steps.next_step)
    room.join(late)

    room.teacher(steps.next_step)

    assert [len(play.game.state.seats) for play in room.lesson.plays] == sizes
    assert sorted(seat for table in room.seating() for seat in table) == [[n] for n in range(1, early + late + 1)]


@pytest.mark.parametrize("cover", [seating.mark_absent, seating.hand_to_bot])
def test_a_student_who_opens_their_link_late_gets_their_seat(room_for, cover):
    room = room_for(3, links=True)
    room.teacher(steps.start_play)
    room.teacher(cover, 1, 2)

    room.teacher(joining.arrive, 2)
    room.send(2, "pass")

    assert room.game.waiting_for == (1, 3)


@pytest.mark.parametrize("cover", [seating.mark_absent, seating.hand_to_bot])
def test_a_seat_code_takes_the_seat_back_but_a_reconnection_does_not(room_for, cover):
    room = room_for(3).start()
    room.teacher(cover, 1, 2)
    room.teacher(joining.arrive, 2)
    room.teacher(joining.seat_code, 1, 2)
    assert room.lesson.table(1).place(2) != Place()

    room.teacher(joining.admit, Holder(Role.STUDENT, 2))
    room.send(2, "pass")

    assert room.game.waiting_for == (1, 3)


def test_a_latecomer_goes_to_a_table_that_is_playing(room_for):
    room = room_for(6, table_size=3).start()
    room.teacher(dealing.stop, 1)
    for table in (1, 2):
        room.teacher(seating.mark_absent, table, 1)

    assert room.join().table == 2


def test_a_studys_timer_does_not_move_for_parties_that_are_still_forming(room_for):
    room = room_for(6, table_size=3)
    room.teacher(lambda draft: draft.add(dealing.ConditionsSet([{"name": "hurried", "timer": 10}])))
    room.start()
    room.teacher(one_screen.gather, 1)

    room.wait(30)

    assert room.game.moves == ()


def test_a_table_left_out_of_a_deal_keeps_the_seats_of_its_game(room_for):
    room = room_for(6, table_size=3).start()
    room.teacher(placing.move_student, room.join().number, 1)
    room.teacher(one_screen.gather, 2)

    room.teacher(steps.play_again)

    assert len(room.lesson.table(1).places) == 3
    assert plain_view(room.lesson, Holder(Role.STUDENT, 7))["stopped"]


def test_a_table_whose_links_were_never_opened_is_left_as_it_was_at_the_next_deal(room_for):
    room = room_for(8, table_size=4, links=True)
    room.teacher(steps.start_play)
    room.teacher(joining.arrive, 1)

    room.teacher(steps.play_again)

    left = room.lesson.table(2)
    assert (left.places, left.play.number, room.play.number) == ((Place(),) * 4, 1, 2)


def test_an_absence_does_not_move_a_stopped_game_until_it_is_resumed(room_for):
    room = room_for(3).start()
    room.send(1, "vote", slot=1)
    room.send(2, "pass")
    room.teacher(steps.next_step)
    stood = room.game.state

    room.teacher(seating.mark_absent, 1, 3)
    assert room.game.state == stood

    room.teacher(steps.resume)
    assert (room.game.state.phase, room.game.waiting_for) == (Phase.INCOME, (1, 2))


def test_a_seat_stays_present_when_the_next_game_would_have_only_absent_ones(room_for):
    room = room_for(4).start()
    for seat in (1, 2, 3):
        room.teacher(seating.mark_absent, 1, seat)
    room.teacher(placing.remove_student, 4)
    room.teacher(seating.hand_to_bot, 1, 4, "")

    room.teacher(steps.play_again)

    places = room.lesson.table(1).places
    assert [seat.away for seat in room.game.state.seats] == [place.absent for place in places]


def test_a_table_that_was_stopped_at_the_bell_resumes_in_its_last_round(room_for):
    room = room_for(3).start()
    room.teacher(dealing.stop, 1)
    room.teacher(steps.call_last_round)

    room.teacher(steps.resume, 1)

    assert room.game.view().is_last_round


def test_a_game_that_was_over_at_the_bell_is_in_its_last_round_once_undone(room_for):
    room = room_for(3).start()
    room.to_free_choice()
    room.send(1, "propose", effects={"education": 9})
    room.send(2, "accept")
    room.send(3, "accept")
    room.teacher(steps.call_last_round)

    room.teacher(playing.undo, 1)

    assert room.game.waiting_for == (3,)
    assert room.game.view().is_last_round


def test_a_stopped_practice_round_can_be_resumed(room_for):
    room = room_for(3, workshop=WITH_PRACTICE)
    room.teacher(steps.next_step)
    room.teacher(dealing.stop)

    room.teacher(steps.resume)

    assert room.play.live
    assert room.play.practice


def test_a_table_resumes_its_game_of_this_step_and_not_another(room_for):
    room = room_for(7, table_size=3, workshop=replace(WORKSHOP, steps=[LOBBY, PLAY, PLAY])).start()
    first = room.play
    room.teacher(steps.next_step)
    room.teacher(steps.play_on_from, room.lesson.table(2).plays[0].id, 0)

    room.teacher(steps.resume, 1)

    assert (room.play.id, room.play.live) == (first.id, True)


def test_a_table_added_in_the_second_week_joins_the_first_weeks_deal(room_for):
    room = room_for(3).start()
    room.teacher(steps.next_step)
    room.teacher(seating.lay_table, 5)
    room.join(3)
    room.teacher(seating.lay_table, 5)

    room.teacher(steps.resume)

    assert [(play.number, len(play.game.state.seats)) for play in room.lesson.plays] == [(1, 3), (1, 3)]


def test_a_fork_of_a_fork_keeps_the_pack_of_the_first_game(room_for):
    conditions = dealing.ConditionsSet([{}, {"pack": pack_to_data(load_pack("standard"))}])
    room = room_for(6, table_size=3, prepare=lambda draft: draft.add(conditions)).start()
    first = room.play
    room.teacher(steps.play_on_from, first.id, 0)

    room.teacher(steps.play_on_from, room.lesson.table(2).play.id, 0)

    fork = room.lesson.table(2).play
    assert fork.game.setup == first.game.setup
    assert SharedLesson(room.lesson).games[fork.id].pack == room.lesson.pack


def test_a_hidden_title_is_refused_wherever_a_shown_one_would_be(room_for):
    room = room_for(3, workshop=replace(WORKSHOP, steps=[LOBBY, replace(PLAY, deck=["freedom-6", *PLAY.deck])])).start()
    room.teacher(talking.name_city, 1, "Rude")
    room.teacher(hiding.hide_text, room.lesson.seq)
    room.send(1, "vote", slot=1)
    room.send(2, "pass")
    room.send(3, "pass")

    with pytest.raises(StoryDecError, match="title"):
        room.teacher(playing.make_move, 1, Propose(1, pay={1: Tokens(4, 4), 2: Tokens(0, 1)}, title="Rude"))


@pytest.mark.parametrize("steps", [10**30, -(10**30)])
def test_a_proposal_too_large_for_any_spreadsheet_is_refused(room_for, steps):
    room = room_for(3).start()
    room.to_free_choice()

    with pytest.raises(StoryDecError, match="999"):
        room.send(1, "propose", effects={"education": 1, "justice": steps})


def test_a_lesson_that_cannot_be_read_spoils_no_other(tmp_path):
    now = [0.0]
    lessons = Lessons(tmp_path / "db", now=lambda: now[0])
    newer, sound = [new_table_lesson(lessons, ["", "selfish", "selfish"], seed=1) for _ in range(2)]
    with lessons.database.transaction():
        lessons.logs.append({newer.id: [Row(newer.seq + 1, 0, 0, "teacher:0", "", "from_the_future", "{}")]})
        lessons.logs.save_heads([lessons.logs.heads([newer.id])[newer.id]._replace(seq=newer.seq + 1)])

    def passing(draft):
        playing.make_move(draft, 1, Pass(1))

    (refusal, result), _ = lessons.change_many([(newer.id, passing), (sound.id, passing)])
    now[0] += 1
    ticked = lessons.tick(newer.id, sound.id)

    assert (refusal.key, result) == ("lesson.newer_record", None)
    assert len(ticked[sound.id].table(1).play.log) == 3
    with pytest.raises(StoryDecError, match="newer StoryDec"):
        lessons.tick(newer.id)


def test_hiding_a_text_reads_no_old_row_again_in_any_process(room_for, tmp_path, monkeypatch):
    room = room_for(3).start()
    room.teacher(talking.allow_chat)
    for line in range(30):
        room.send(1, "chat", text=f"Line {line}")
    server, rude, read = Lessons(tmp_path / "db"), room.lesson.seq, []
    server.get(room.id)
    monkeypatch.setattr(records, "read_record", lambda row, real=records.read_record: read.append(row) or real(row))

    room.teacher(hiding.hide_text, rude)

    assert [text for *_, text in server.get(room.id).table(1).chat] == [f"Line {line}" for line in range(9, 29)]
    assert [row.kind for row in read] == ["hide"]
