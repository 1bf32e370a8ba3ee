"""The console's widgets, with no browser."""

import random
import re
from io import BytesIO
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import pytest
from ipywidgets import HTML, Accordion, Button
from ipywidgets.widgets import widget as widgets

from storydec import bots
from storydec.game import Pass, Phase, Vote
from storydec.lesson import TEACHER, Holder, Mode, Role, StepKind, respond, seating, steps, talking
from storydec.lesson.playing import make_move
from storydec.locations import DATA
from storydec.packs import pack_to_data
from storydec.store import StoreError
from storydec.ui import Console, phone_check
from storydec.ui.address import Address
from storydec.ui.console import bar, check
from storydec.ui.console.running import PANES
from storydec.ui.controls import descendants
from tests.classroom import Classroom
from tests.conftest import GAMES
from tests.scenes import student

ROOTS = ["http://192.0.2.7:8866/", "http://198.51.100.3:8866/"]


def in_view(widget):
    if getattr(widget.layout, "display", None) != "none" and getattr(widget, "selected_index", 0) is not None:
        yield widget
        for child in getattr(widget, "children", ()):
            yield from in_view(child)


def html(widget):
    return " ".join(part.value for part in in_view(widget) if isinstance(part, HTML))


def words(widget):
    return " ".join(re.sub(r"<[^>]+>", " ", html(widget)).split())


def buttons(widget):
    return {part.description: part for part in in_view(widget) if isinstance(part, Button)}


def unfold(widget):
    for part in list(descendants(widget)):
        if isinstance(part, Accordion):
            part.selected_index = 0


def press(widget, label):
    buttons(widget)[label].click()


@pytest.fixture(autouse=True)
def any_pace(monkeypatch):
    """A test clicks faster than a hand, and on a busy machine may outlast a server's word on who is online."""
    monkeypatch.setattr("storydec.lesson.lessons.ONLINE_FOR", 3600)
    monkeypatch.setattr(bar, "DOUBLE_CLICK", 0)


@pytest.fixture
def console(lessons):
    pages = []

    def console(*lesson, db=None, **query):
        pages.append(Console(*lesson, db=db or lessons.database.name, **query))
        return pages[-1]

    yield console
    for page in pages:
        page.close()


@pytest.fixture
def two_networks(monkeypatch):
    """Addresses to show. Nothing connects to them."""
    monkeypatch.setattr(Address, "of_server", lambda: Address("0.0.0.0", 8866))
    monkeypatch.setattr(Address, "for_phones", lambda _: ROOTS)


class Teacher:
    """A class of two tables of three at play, everyone connected, and the console open on it."""

    def __init__(self, db, console, students=6, start=True, **options):
        self.room = Classroom(db, students, table_size=3, **options)
        self.room.start() if start else self.room.join(students)
        self.page = console(self.room.id, db=db)
        self.run, self.widget = self.page.running, self.page.widget
        self.connect()

    def connect(self, but=()):
        online = [student(n) for n in self.room.lesson.students if n not in but]
        self.page.lessons.report_online("server", {self.room.id: online})
        self.page.update()

    def tile(self, number):
        self.page.update()
        return self.run.panes["tables"].tiles[number].widget

    def desk(self, number):
        self.page.act(lambda: self.run.open_table(number))
        return self.run.pane

    def tab(self, name):
        self.run.tabs.value = name
        return self.run.pane

    def name(self, table, seat):
        return self.run.standings[table].sitters[seat - 1].name


@pytest.fixture
def teacher(tmp_path, console):
    return lambda **options: Teacher(tmp_path / "class.sqlite3", console, **options)


def test_one_click_makes_a_lesson_with_its_code_and_tables(console):
    page = console(lang="pl")
    assert "4 stoły 5-osobowe i 2 stoły 4-osobowe" in words(page.widget)
    press(page.widget, "Rozpocznij lekcję")
    lesson = page.lessons.get(page.lesson_id)
    assert (lesson.workshop.id, lesson.language, len(lesson.tables)) == ("first-council", "pl", 6)
    assert lesson.join_code in words(page.widget)
    assert "Dziś jesteście radą miasta" in words(page.widget)


def test_the_folded_choices_reach_the_lesson_and_survive_a_change_of_language(console, lessons, drill_pack):
    lessons.shelf.put("pack", "Nasze miasto", pack_to_data(drill_pack))
    page = console()
    form = page.form
    form.students.value, form.table_size.value, form.same_deck.value = 12, 3, False
    form.pack.value = "Nasze miasto"
    form.board.value = drill_pack.boards[2].id
    page.go(lang="pl")
    page.form.start.click()
    lesson = lessons.get(page.lesson_id)
    assert [len(table.places) for table in lesson.tables.values()] == [3, 3, 3, 3]
    assert (lesson.pack.cards, lesson.board, lesson.same_deck) == (drill_pack.cards, drill_pack.boards[2].id, False)


def test_with_a_device_per_table_each_tile_shows_its_code(console, two_networks):
    page = console()
    page.form.mode.value = Mode.SHARED
    page.form.start.click()
    lesson = page.running.lesson
    for number, tile in page.running.pane.tiles.items():
        assert lesson.code(Holder(Role.TABLE, number)) in words(tile.widget).split()
        assert "<svg" in html(tile.widget)
    assert lesson.join_code not in words(page.widget)


def test_parties_play_on_the_projector(console):
    page = console()
    page.form.mode.value, page.form.table_size.value = Mode.PARTIES, 4
    page.form.start.click()
    assert "Sit in your parties" in words(page.widget)
    page.act(lambda: page.running.change(steps.start_play))
    lesson = page.running.lesson
    assert [len(table.places) for table in lesson.tables.values()] == [4]
    assert lesson.path(Holder(Role.TABLE, 1)) in page.running.notes.links.value


def test_a_teacher_copies_a_workshop_mends_it_and_finds_it_next_time(console):
    page, saved = console(), {}
    page.download = saved.__setitem__
    form = page.form
    form.own.selected_index = 0
    press(page.widget, "Download a copy")
    copy = saved["first-council-copy.yaml"]
    line = copy.splitlines().index(b"    minutes: 20") + 1

    page.act(lambda: form.upload.chosen({"2b.yaml": copy.replace(b"minutes: 20", b"minutes: <b>lots")}))
    assert f"2b.yaml, line {line}: “&lt;b&gt;lots”" in words(page.widget)
    assert page.lessons.shelf.names("workshop") == []

    page.act(lambda: form.upload.chosen({"2b.yaml.txt": copy.replace(b"minutes: 20", b"minutes: 25")}))
    assert "25 min" in words(form.plan)
    later = console()
    later.form.workshop.label = "Your own: 2b"
    later.form.start.click()
    assert later.running.lesson.workshop.minutes == 50

    press(page.widget, "Remove from my list")
    assert page.lessons.shelf.names("workshop") == ["2b"]
    press(page.widget, "Remove")
    assert (page.lessons.shelf.names("workshop"), form.workshop.value) == ([], "first-council")


def test_an_own_workshop_whose_pack_has_gone_says_so(console, lessons, drill_pack):
    lessons.shelf.put("pack", "ours", pack_to_data(drill_pack))
    page = console()
    text = b"format: storydec-workshop/1\ntitle: Ours\npack: ours\nsteps:\n  - kind: play"
    page.act(lambda: page.form.upload.chosen({"ours.yaml": text}))
    lessons.shelf.remove("pack", "ours")
    page.go(lang="en")
    assert "line 3: There is no pack “ours”" in words(page.widget)
    page.form.start.click()
    assert "no pack" in page.problem
    assert lessons.listed() == []


def test_a_pack_deleted_in_another_tab_is_not_taken_for_a_folder(console, lessons, drill_pack, monkeypatch):
    monkeypatch.chdir(GAMES)
    lessons.shelf.put("pack", "drill-pack", pack_to_data(drill_pack))
    page = console(pack="drill-pack")
    lessons.shelf.remove("pack", "drill-pack")
    page.form.start.click()
    assert page.problem == "There is no pack “drill-pack” any more."


def test_the_check_tells_a_phone_from_the_laptop_and_from_silence(console, lessons, two_networks, monkeypatch):
    page = console()
    page.form.checking.selected_index = 0
    panel = page.form.check

    def verdict():
        page.update()
        return words(panel.widget)

    assert f"192.0.2.7:8866/check/{panel.name}" in verdict()
    monkeypatch.setattr(check, "PATIENCE", -1)
    assert "No phone has got through" in verdict()
    assert all(advice in verdict() for advice in ("same Wi-Fi", "Firewall", "hotspot", "One projected screen"))
    phone_check.visit(lessons, panel.name, "laptop")
    assert "That was this laptop" in verdict()
    phone_check.visit(lessons, panel.name, "phone")
    assert verdict() == "It works: a phone has reached this laptop."
    panel.address.value = ROOTS[1]
    assert "It works" not in verdict()


def test_the_address_that_the_teacher_chose_reaches_the_projector(console, two_networks):
    page = console()
    page.form.checking.selected_index = 0
    page.form.check.address.value = ROOTS[1]
    page.form.start.click()
    assert parse_qs(urlsplit(page.running.network.projector_url(page.running.lesson)).query)["address"] == ["1"]
    assert "198.51.100.3:8866" in words(page.running.notes.widget)


def test_the_big_button_walks_the_whole_workshop_and_asks_before_stopping_games(console):
    page = console()
    page.form.start.click()
    run, seen = page.running, []
    while not run.bar.next.disabled:
        kind = run.lesson.step.kind
        run.bar.next.click()
        if kind is StepKind.PLAY:
            assert "6 tables are still playing" in words(page.widget)
            assert run.lesson.step.kind is StepKind.PLAY
            press(page.widget, "Stop and move on")
            assert "debrief.ipynb" in run.notes.links.value
        seen.append(run.lesson.step.kind)
    assert seen == ["talk", "talk", "practice", "play", "debrief", "close"]
    assert "Play again" in buttons(page.widget)
    assert page.problem == ""


def test_a_double_click_moves_the_class_one_step(console, monkeypatch):
    monkeypatch.setattr(bar, "DOUBLE_CLICK", 3600)
    page = console()
    page.form.start.click()
    page.running.bar.next.click()
    page.running.bar.next.click()
    assert page.running.lesson.step_number == 1


def test_a_tile_shows_the_round_the_prestige_and_the_wait(teacher):
    class_ = teacher()
    class_.room.send(1, "pass")
    class_.room.wait(12)
    shown = words(class_.tile(1))
    assert "Round 1 · Vote " + " ".join(map(str, class_.room.game.state.prestige)) in shown
    assert f"Waiting for {class_.name(1, 2)} and {class_.name(1, 3)} 0:12" in shown
    assert not any("needs you" in label for label in buttons(class_.widget))


def test_the_console_points_at_a_stuck_table_before_a_slow_one(teacher):
    class_ = teacher()
    class_.room.wait(50)
    class_.connect()
    assert "Table 1 needs you" in buttons(class_.widget)
    class_.connect(but=[5])
    assert f"offline: {class_.name(2, 2)} Held up by {class_.name(2, 2)}" in words(class_.tile(2))
    press(class_.widget, "Pause all")
    assert "Table 2 needs you" not in buttons(class_.widget)
    press(class_.widget, "End the pause")
    press(class_.widget, "Table 2 needs you")
    assert class_.run.table == 2


def test_someone_offline_who_has_already_moved_holds_nobody_up(teacher):
    class_ = teacher()
    class_.room.send(1, "pass")
    class_.connect(but=[1])
    assert "offline" in words(class_.tile(1))
    assert "Table 1 needs you" not in buttons(class_.widget)


def test_the_console_looks_the_same_whatever_the_secret_vote(teacher):
    class_, looks = teacher(), []
    for move in (Vote(1, 1), Vote(1, 2), Pass(1)):
        class_.room.teacher(make_move, 1, move)
        class_.page.act(lambda: class_.run.open_table(0))
        look = [html(class_.widget)]
        class_.desk(1).seats[1].move.click()
        looks.append([*look, html(class_.widget), list(buttons(class_.widget))])
    assert looks[0] == looks[1] == looks[2]
    assert "Move for them" not in buttons(class_.run.pane.seats[0].widget)


@pytest.mark.parametrize("language", ["en", "pl"])
def test_the_teacher_can_make_every_kind_of_move_and_is_on_record(teacher, language):
    class_, chance, phases = teacher(students=3), random.Random(2), set()
    class_.page.go(lang=language)
    class_.run = class_.page.running
    desk = class_.desk(1)
    while (game := class_.room.game).state.round < 4 and not game.outcome:
        phases.add(game.state.phase)
        desk.seats[game.waiting_for[0] - 1].move.click()
        options = desk.stand_in.buttons[:-1]
        (chance.choice(options) if chance.random() < 0.5 else options[0]).click()
        assert (class_.page.problem, len(class_.room.game.moves)) == ("", len(game.moves) + 1)
    assert phases >= {Phase.VOTE, Phase.AUCTION, Phase.FREE_CHOICE, Phase.INCOME}
    assert {played.stamp.who for played in class_.room.play.log} == {TEACHER}


def test_a_move_offered_for_one_decision_cannot_answer_the_next(teacher):
    class_ = teacher()
    desk = class_.desk(1)
    desk.seats[0].move.click()
    late = desk.stand_in.buttons[0]
    for do in ("pass", "income"):
        for number in (1, 2, 3):
            class_.room.send(number, do)
    late.click()
    assert class_.page.problem
    assert class_.room.game.waiting_for == (1, 2, 3)


def test_a_seat_goes_to_a_bot_or_is_absent_and_comes_back(teacher):
    class_ = teacher()
    line = class_.desk(1).seats[1].widget
    press(line, "Hand to a bot")
    assert class_.room.lesson.table(1).place(2).bot
    press(line, "Take from the bot")
    press(line, "Mark absent")
    assert class_.room.game.waiting_for == (1, 3)
    press(line, "Mark present")
    assert class_.room.game.waiting_for == (1, 2, 3)


def test_a_seat_code_is_shown_until_it_is_used(teacher):
    class_ = teacher()
    press(class_.desk(1).seats[1].widget, "Seat code")
    code = class_.room.lesson.code(student(2))
    assert code in words(class_.widget).split()
    class_.room.teacher(seating.admit, student(2))
    class_.page.update()
    assert code not in words(class_.widget)


def test_in_the_lobby_the_teacher_moves_and_removes_people(teacher):
    class_ = teacher(start=False)
    desk = class_.desk(1)
    desk.student.value, desk.target.value = 2, 2
    press(class_.widget, "Move")
    assert class_.room.lesson.student(2).table == 2
    desk.student.value = 3
    press(class_.widget, "Remove from the lesson")
    press(class_.widget, "Cancel")
    assert student(3) in class_.room.lesson.links
    press(class_.widget, "Remove from the lesson")
    press(class_.widget, "Remove")
    assert student(3) not in class_.room.lesson.links


def test_one_table_changes_its_way_to_play_in_mid_game(teacher):
    class_ = teacher()
    class_.room.send(1, "vote", slot=1)
    class_.desk(1).mode.value = Mode.SHARED
    lesson = class_.room.lesson
    assert [table.mode for table in lesson.tables.values()] == [Mode.SHARED, Mode.OWN]
    assert lesson.code(Holder(Role.TABLE, 1)) in words(class_.widget).split()
    assert class_.room.game.moves == (Vote(1, 1),)
    class_.desk(2)
    assert class_.room.lesson.seq == lesson.seq
    assert class_.tab("class").mode.label == "Differs by table"


def test_before_play_one_screen_leaves_one_table(teacher):
    class_ = teacher(start=False)
    class_.tab("phones")
    press(class_.widget, "Play on one screen")
    class_.run.question.yes.click()
    class_.run.bar.next.click()
    assert [(play.table, play.live) for play in class_.room.lesson.plays] == [(1, True)]
    assert {one.table for one in class_.room.lesson.students.values()} == {1}


def test_in_mid_game_one_screen_keeps_the_other_games_and_deals_them_no_more(teacher):
    class_ = teacher()
    class_.room.send(1, "vote", slot=1)
    class_.desk(2).gather.click()
    class_.run.question.yes.click()
    class_.room.teacher(steps.play_again)
    plays = class_.room.lesson.plays
    assert [(play.number, play.table, len(play.game.moves)) for play in plays] == [(1, 1, 1), (1, 2, 0), (2, 2, 0)]


def test_the_class_tab_sets_timers_chat_door_and_messages(teacher):
    class_ = teacher()
    pane = class_.tab("class")
    assert (pane.timer.value, pane.chat.value, pane.door.value) == (0, False, True)
    pane.timer.value, pane.chat.value, pane.door.value = 45, True, False
    pane.message.value, pane.to.value = "Two <i>minutes</i>", 2
    pane.send.click()
    lesson = class_.room.lesson
    assert (lesson.timer, lesson.chat, lesson.door_open, lesson.messages) == (
        45,
        True,
        False,
        {2: "Two <i>minutes</i>"},
    )
    assert "<i>minutes" not in html(class_.widget)
    assert lesson.join_code not in words(class_.widget)
    press(class_.widget, "Take down")
    class_.desk(1)
    press(class_.widget, "More time")
    assert (class_.room.lesson.messages, class_.room.play.extensions) == ({}, 1)


def test_a_setting_that_cannot_be_saved_springs_back_and_the_teacher_is_told(teacher, monkeypatch):
    class_ = teacher()
    pane = class_.tab("class")

    def full(*_, **__):
        raise StoreError("store.full")

    with monkeypatch.context() as disk:
        disk.setattr(class_.page.lessons, "change", full)
        disk.setattr(class_.page.lessons.database, "is_full", lambda: True)
        pane.chat.value = True
        assert pane.chat.value is False
        assert "The disk is full" in words(class_.widget)
    class_.page.update()
    assert "The disk is full" not in words(class_.widget)


def test_a_click_hides_the_text_it_was_aimed_at_though_another_has_just_arrived(teacher):
    class_ = teacher()
    class_.room.send(1, "name_city", text="<b>Rude</b>")
    class_.page.update()
    assert "<b>Rude" not in html(class_.widget)
    hide = buttons(class_.widget)["Hide"]
    class_.room.send(4, "name_city", text="Kind")
    class_.page.update()
    hide.click()
    assert [table.city for table in class_.room.lesson.tables.values()] == ["", "Kind"]
    assert "Rude" not in html(class_.widget)
    class_.tab("texts")
    press(class_.widget, "Show again")
    assert class_.room.lesson.table(1).city == "<b>Rude</b>"


def test_a_long_chat_is_listed_a_page_at_a_time(teacher):
    class_ = teacher()
    class_.room.teacher(talking.allow_chat)
    for n in range(25):
        class_.room.teacher(respond, student(1), {"id": f"c{n}", "do": "chat", "text": f"line {n}"})
    pane = class_.tab("texts")
    assert len(pane.lines) == 20
    pane.more.click()
    assert len(pane.lines) == 25


def test_next_week_the_games_resume_and_new_devices_take_the_old_seats(teacher, console):
    class_ = teacher()
    class_.room.send(1, "vote", slot=1)
    press(class_.widget, "Stop now")
    class_.room.now += 7 * 24 * 3600
    class_.connect(but=[2])

    page = console(class_.room.id, db=class_.page.db)
    press(page.widget, "Resume the games")
    page.running.tabs.value = "class"
    press(page.widget, "Mark everyone offline as absent")
    page.running.question.yes.click()
    assert class_.room.join()[1:3] == (1, 2)
    assert (class_.room.play.live, class_.room.game.waiting_for) == (True, (2, 3))


def test_a_stopped_game_s_reports_are_one_download(teacher):
    class_, saved = teacher(), {}
    class_.page.download = saved.__setitem__
    press(class_.widget, "Stop now")
    class_.tab("afterwards").story.download.click()
    (content,) = saved.values()
    assert any(name.endswith("class.html") for name in ZipFile(BytesIO(content)).namelist())


def test_twelve_tables_play_without_one_new_widget(teacher):
    class_, chance = teacher(students=36), random.Random(1)
    class_.desk(1)
    class_.desk(0)
    before = set(widgets._instances)
    for number in list(range(1, 13)) * 2:
        game = class_.room.lesson.table(number).play.game
        class_.room.teacher(make_move, number, bots.choose(game.view(game.waiting_for[0]), "selfish", chance))
        class_.desk(number)
        class_.desk(0)
    assert len(class_.run.pane.tiles) == 12
    assert set(widgets._instances) == before


def test_the_console_s_first_page_holds_no_link_but_the_projector_s(teacher):
    class_ = teacher()
    links = class_.room.lesson.links
    assert [holder.role for holder, secret in links.items() if secret in html(class_.widget)] == [Role.PROJECTOR]


@pytest.mark.parametrize("language", ["en", "pl"])
def test_every_tab_and_fold_opens(teacher, language):
    class_ = teacher()
    class_.page.go(lang=language)
    for tab in PANES:
        class_.page.running.tabs.value = tab
        unfold(class_.widget)
        assert words(class_.page.running.pane.widget)
        assert class_.page.problem == ""


def test_a_study_chosen_in_the_form_is_kept_and_sets_the_conditions(console):
    page = console()
    unfold(page.widget)
    page.act(lambda: page.form.study.picker.chosen({"veto.yaml": (DATA / "studies" / "veto.yaml").read_bytes()}))
    page.form.study.class_number.value = 3
    page.go(lang="pl")
    assert page.form.study.class_number.value == 3
    page.form.start.click()
    assert len(page.running.lesson.conditions) > 1


def test_an_unknown_lesson_is_named(console):
    assert "nonsense" in console("nonsense").problem
