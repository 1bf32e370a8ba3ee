"""Whatever the teacher clicks and the students send, in any order, the lesson stays whole."""

import json
import random
from contextlib import suppress
from dataclasses import replace

import pytest

from storydec import bots
from storydec.errors import StoryDecError
from storydec.game import LastRound, Skip, write_move
from storydec.lesson import (
    GUEST,
    Holder,
    Mode,
    Role,
    Step,
    StepKind,
    dealing,
    hiding,
    joining,
    one_screen,
    placing,
    playing,
    rejoining,
    respond,
    seating,
    steps,
    talking,
    ticking,
)
from storydec.lesson.records import fold
from storydec.render import screens
from storydec.server.plain_view import plain_view
from tests.classroom import WORKSHOP, Classroom

PLAN = replace(
    WORKSHOP,
    steps=[
        Step(kind=StepKind.LOBBY, minutes=5),
        Step(kind=StepKind.PRACTICE, minutes=1, switches={"max_rounds": 1}),
        Step(kind=StepKind.PLAY, minutes=0.5),
        Step(kind=StepKind.DEBRIEF, minutes=5),
        Step(kind=StepKind.PLAY, minutes=5, switches={"max_rounds": 2}, means=[[6, 6], [1, 1]]),
        Step(kind=StepKind.CLOSE),
    ],
)
WORDS = ["Park", "park ", "<b>Łódź</b>", ""]


class Walk:
    """Each `teacher_*` and `student_*` method is one thing that can happen, with its details left to chance."""

    def __init__(self, db, seed):
        self.chance = chance = random.Random(seed)
        self.pick = chance.choice
        mode = self.pick([Mode.OWN] * 4 + list(Mode))
        self.room = Classroom(db, chance.randint(1, 12), workshop=PLAN, mode=mode, links=seed % 3 == 0, seed=seed)
        self.do = self.room.teacher
        self.happenings = [getattr(self, name) for name in dir(self) if name.startswith(("teacher_", "student_"))]
        self.happenings += [self.student_joins] * 2 + [self.student_moves] * 6

    def go_on(self):
        self.lesson = self.room.lesson
        self.table = self.pick(list(self.lesson.tables.values()))
        self.at = self.table.number, self.pick(self.table.seats)
        self.student = self.pick([holder.number for holder in self.lesson.links if holder.role is Role.STUDENT] or [0])
        with suppress(StoryDecError):
            self.pick(self.happenings)()
        self.room.wait(1)  # Nobody could be told of a refusal here, so there must be none.

    def one_or_all(self):
        return self.pick([None, self.table.number])

    def student_joins(self):
        self.room.join()

    def student_opens_a_link(self):
        self.do(joining.arrive, self.student)

    def student_types_a_seat_code(self):
        code = self.do(joining.seat_code, *self.at)
        self.do(joining.admit, self.room.lesson.codes[code])

    def student_opens_the_tables_screen(self):
        self.do(seating.table_code, self.table.number)
        self.do(joining.admit, self.pick([GUEST, Holder(Role.TABLE, self.table.number)]))

    def student_chooses_a_seat(self):
        self.room.send(self.student, "sit", table=self.at[0], seat=self.at[1])

    def student_asks(self):
        do = self.pick(["chat", "name_city", "more_time", "language", "pass"])
        self.room.send(self.student, do, **({} if do == "pass" else {"text": self.pick(WORDS), "language": "pl"}))

    def student_moves(self):
        self.do(self.some_moves)

    def some_moves(self, draft):
        for _ in range(8):
            play = draft.lesson.table(self.table.number).play
            seats = [seat for seat in play.game.waiting_for if not self.table.place(seat).bot] if play else []
            if not seats or not play.live:
                return
            seat = self.pick(seats)
            move = write_move(bots.choose(play.game.view(seat), self.pick(bots.STYLES), self.chance))
            if "title" in move or move["do"] == "reject":
                move["title" if "title" in move else "reason"] = self.pick(WORDS)
            holders = [student.holder for student in draft.lesson.at_seat(play.table, seat)]
            message = {**move, "id": self.chance.random(), "decision": play.decision}
            respond(draft, self.pick([*holders, Holder(Role.TABLE, play.table)]), message)

    def teacher_moves_on(self):
        self.do(steps.next_step)

    def teacher_jumps(self):
        self.do(steps.go_to_step, self.pick([0, 1, 2, 2, 3, 4, 4]))

    def teacher_stops(self):
        self.do(dealing.stop, self.one_or_all())

    def teacher_resumes(self):
        self.do(steps.resume, self.one_or_all())

    def teacher_plays_again(self):
        self.do(steps.play_again, self.pick([{}, {"approval": "majority"}]))

    def teacher_forks(self):
        if self.lesson.plays:
            play = self.pick(self.lesson.plays)
            self.do(steps.play_on_from, play.id, self.chance.randint(0, len(play.game.moves)), {"max_proposals": 1})

    def teacher_holds_time(self):
        self.do(steps.pause, self.chance.random() < 0.3)
        self.do(ticking.set_timer, self.pick([0, 10]))
        self.do(*self.pick([(steps.extend_step,), (steps.call_last_round, self.one_or_all())]))

    def teacher_calls_the_roll(self):
        self.do(rejoining.call_roll, {holder for holder in self.lesson.links if self.chance.random() < 0.3})

    def teacher_waits(self):
        self.room.wait(10)

    def teacher_moves(self):
        self.do(playing.make_move, self.table.number, self.pick([Skip(), LastRound()]))

    def teacher_undoes(self):
        rows = [played.stamp.seq for played in self.table.play.log] if self.table.play else []
        self.do(playing.undo, self.table.number, to=self.pick([None, self.pick(rows or [None])]))

    def teacher_marks_absent(self):
        self.do(seating.mark_absent, *self.at, self.chance.random() < 0.7)

    def teacher_calls_a_bot(self):
        self.do(seating.hand_to_bot, *self.at, self.pick(["", *bots.STYLES]))

    def teacher_reseats(self):
        self.do(placing.move_student, self.student, self.table.number, self.pick([None, self.at[1]]))

    def teacher_removes(self):
        self.do(placing.remove_student, self.student)

    def teacher_changes_the_room(self):
        number = self.table.number
        self.do(*self.pick([(seating.lay_table, 4), (one_screen.gather, number), (seating.set_mode, number, Mode.OWN)]))

    def teacher_minds_words(self):
        self.do(talking.allow_chat)
        self.do(talking.send_message, self.pick(WORDS), self.one_or_all() or 0)
        if self.lesson.texts:
            self.do(hiding.hide_text, self.pick(self.lesson.texts).stamp.seq, self.chance.random() < 0.6)


def check_tables(lesson):
    for student in lesson.students.values():
        unseated = lesson.rejoining or student not in lesson.present
        assert student.seat in lesson.table(student.table).seats if student.table else unseated
    for table in lesson.tables.values():
        play = table.play
        assert 3 <= len(table.places) <= 6
        assert not all(place.absent for place in table.places)
        assert play is None or len(play.game.state.seats) == len(table.places)
        if play and play.live:
            assert play.step == lesson.step_number
            assert [seat.away for seat in play.game.state.seats] == [place.absent for place in table.places]
            play.game.after(ticking.harmless_move(play.game.view(play.game.waiting_for[0])))


def check_screen(lesson, holder, language):
    page = "".join(map(str, screens.regions(lesson, holder, language).values()))
    shown = page + json.dumps(plain_view(lesson, holder))
    projected = one_screen.projected_table(lesson) if holder.role is Role.PROJECTOR else None
    own = (holder, GUEST, projected and Holder(Role.TABLE, projected.number))
    secrets = [link for whose, link in lesson.links.items() if whose not in own]
    secrets += [code for code, whose in lesson.codes.items() if whose != GUEST]
    assert [secret for secret in secrets if secret in shown] == []
    assert "<b>Łódź" not in page


def comparable(lesson):
    def plain(play):
        return play._replace(game=(play.game.setup, play.game.moves, play.game.state))

    tables = {n: table._replace(plays=[plain(play) for play in table.plays]) for n, table in lesson.tables.items()}
    return lesson._replace(tables=tables, clock=0)


@pytest.mark.parametrize("seed", range(8))
def test_any_lesson_stays_whole(tmp_path, seed):
    walk = Walk(tmp_path / "db", seed)
    room = walk.room

    for _ in range(120):
        walk.go_on()
        lesson = room.lesson
        check_tables(lesson)
        holders = [holder for holder in lesson.links if holder != GUEST]
        check_screen(lesson, walk.pick(holders), walk.pick(["en", "pl"]))

    assert comparable(fold(room.id, room.lessons.rows(room.id))) == comparable(room.lesson)
    room.lessons.close()
