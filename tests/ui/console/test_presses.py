"""A button acts once, on what was on the screen. Here presses reach the kernel late, as when it is busy."""

from contextlib import closing

import pytest

from storydec.game import Pass, Vote
from storydec.lesson import Refused, new_table_lesson, playing, steps
from storydec.ui import Debrief, Studio, Table
from storydec.ui.controls import descendants
from tests.consoles import buttons, press, unfold
from tests.worked_game import CALM, STORMY, lesson_of


def aim(page, button):
    """A press as the browser would send it now. Each call of the result delivers it to the kernel."""
    around = [widget for widget in descendants(page.body) if button in descendants(widget)]
    classes = [name for widget in reversed(around) for name in widget._dom_classes]
    (ticket,) = [name for name in classes if name.startswith("ticket-")]
    message = {"ticket": ticket, "label": button.description, "about": [n for n in classes if n.startswith("about-")]}
    return lambda: page._frame._handle_custom_msg(message, [])


def twice(page, button):
    deliver = aim(page, button)
    deliver()
    deliver()
    assert page.problem == ""


def was_refused(page):
    return page.problem.startswith("The screen changed")


def test_pause_stop_and_more_minutes_act_once_and_again_once_the_result_is_seen(teacher):
    class_ = teacher()
    page, bar, room = class_.page, class_.running.bar, class_.room
    twice(page, bar.pause)
    assert room.lesson.paused
    twice(page, bar.pause)
    assert not room.lesson.paused
    ends = room.lesson.step_ends
    twice(page, bar.longer)
    twice(page, bar.longer)
    assert room.lesson.step_ends == ends + 240
    twice(page, bar.stop)
    assert room.play.stopped


def test_a_button_on_a_page_that_its_first_press_replaced_acts_once(console):
    page = console()
    twice(page, page.form.start)
    assert len(page.lessons.listed()) == 1
    twice(page, page.running.bar.next)
    assert page.running.run.lesson.step_number == 1


def test_different_buttons_all_act_without_waiting_for_the_screen(teacher):
    class_ = teacher()
    page, desk = class_.page, class_.desk(1)
    presses = [aim(page, button) for button in (desk.seats[0].bot, desk.seats[1].absent, class_.running.bar.pause)]
    for deliver in presses * 2:
        deliver()
    lesson = class_.room.lesson
    assert lesson.table(1).place(1).bot and lesson.table(1).place(2).absent and lesson.paused


def test_undo_takes_back_the_one_move_that_it_named(teacher):
    class_ = teacher()
    page, room = class_.page, class_.room
    room.teacher(playing.make_move, 1, Pass(2))
    room.teacher(playing.make_move, 1, Vote(1, 1))
    desk = class_.desk(1)
    late, seen = aim(page, desk.undo), room.play.log[-1].stamp.seq
    room.teacher(playing.make_move, 1, Vote(1, 2))  # The label reads the same.
    late()
    assert was_refused(page) and desk.undo.description in page.problem
    with pytest.raises(Refused, match="another move"):
        room.teacher(playing.undo, 1, to=seen, if_latest=True)
    twice(page, desk.undo)
    assert room.game.moves == (Pass(2), Vote(1, 1))


def test_a_press_does_not_reach_a_table_that_was_not_on_the_screen(teacher):
    class_ = teacher()
    desk = class_.desk(1)
    unfold(desk.widget)
    late = aim(class_.page, desk.stop)
    class_.desk(2)
    late()
    assert was_refused(class_.page)
    assert not any(play.stopped for play in class_.room.lesson.plays)


@pytest.mark.parametrize("button, elsewhere", [("pause", steps.pause), ("stop", steps.next_step)])
def test_a_button_that_another_window_has_changed_or_taken_away_is_refused(teacher, button, elsewhere):
    class_ = teacher()
    late = aim(class_.page, getattr(class_.running.bar, button))
    class_.room.teacher(elsewhere)
    seq = class_.room.lesson.seq
    late()
    assert was_refused(class_.page) and class_.room.lesson.seq == seq


def test_a_yes_answers_only_the_question_that_was_read(teacher):
    class_ = teacher()
    desk = class_.tab("students")
    desk.remove.click()
    late = aim(class_.page, class_.run.question.yes)
    desk.student.index = 1
    desk.remove.click()
    late()
    assert was_refused(class_.page) and len(class_.room.lesson.present) == 6
    twice(class_.page, class_.run.question.yes)
    assert len(class_.room.lesson.present) == 5


def test_hide_hides_the_text_that_was_seen_though_the_list_has_shifted(teacher):
    class_ = teacher(start=False)
    class_.room.send(1, "name_city", text="Bumville")
    late = aim(class_.page, buttons(class_.tab("texts").widget)["Hide"])
    class_.room.send(2, "name_city", text="Riverbend")
    late()
    late()
    assert {one.text: one.hidden for one in class_.room.lesson.texts if one.text} == {
        "Bumville": True,
        "Riverbend": False,
    }


def test_sending_an_empty_field_leaves_the_message_up(teacher):
    class_ = teacher()
    pane = class_.tab("class")
    pane.message.value = "Two minutes"
    press(pane.widget, "Send")
    press(pane.widget, "Send")
    assert class_.room.lesson.messages == {0: "Two minutes"}


def test_the_studio_deletes_one_card_and_only_the_one_in_view(lessons):
    with closing(Studio(db=lessons.database.name, tab="cards")) as studio:
        editor, cards = studio.tabs["cards"], studio.bench.pack.cards
        twice(studio, editor.delete)
        late = aim(studio, editor.delete)
        editor.parts.index = 5
        late()
        assert was_refused(studio) and studio.bench.pack.cards == cards[1:]


def test_the_debrief_turns_one_slide(lessons, drill_pack):
    with closing(Debrief(lesson_of(lessons, drill_pack, STORMY, CALM).id, db=lessons.database.name)) as page:
        twice(page, page.slides.next)
        assert page.slides.key == page.slides.path[1].key


def test_the_table_notebook_undoes_one_move_and_only_the_one_in_view(lessons):
    game = new_table_lesson(lessons, ["", "", ""])
    lessons.change(game.id, playing.make_move, 1, Pass(1))
    with closing(Table(game.id, db=lessons.database.name)) as page:
        late = aim(page, page.playing.undo)
        lessons.change(game.id, playing.make_move, 1, Pass(2))
        late()
        assert was_refused(page)
        twice(page, page.playing.undo)
    assert lessons.get(game.id).table(1).play.game.moves == (Pass(1),)
