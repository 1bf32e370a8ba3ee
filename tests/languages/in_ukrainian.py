"""Scenes that need a third language. `test_new_language.py` runs them on a copy of the package that has `uk.json`."""

import io
import re

from openpyxl import load_workbook

from storydec import load_pack, render
from storydec.i18n import choose_language, translator
from storydec.lesson import PROJECTOR, Holder, Role, steps
from storydec.packs import pack_workbook, read_pack
from storydec.render import screens
from storydec.render.voice import Voice
from storydec.ui import Studio
from tests.classroom import Classroom

t = translator("uk")


def test_it_counts_by_its_own_rules_and_says_the_rest_in_english():
    assert [t("packs.count.cards", n=n) for n in (1, 3, 11, 21)] == ["1 картка", "3 картки", "11 карток", "21 картка"]
    assert t("packs.count.boards", n=21) == "21 boards"
    assert t("packs.row", row=2) == "row 2"


def test_a_language_that_babel_does_not_know_counts_as_english_does():
    assert [translator("xx")("packs.count.cards", n=n) for n in (1, 2)] == ["1 zog", "2 zogs"]


def test_browsers_and_windows_can_ask_for_it():
    wishes = ("uk-UA,pl;q=0.9", "Ukrainian_Ukraine.1251", "cy-UK,pl;q=0.5")
    assert [choose_language(wish) for wish in wishes] == ["uk", "uk", "pl"]


def test_one_translated_wording_does_not_take_turns_with_english_ones():
    voice = Voice("chronicle", (), "uk")
    assert [voice.say("crisis", card="Повінь") for _ in range(2)] == ["Криза: Повінь."] * 2
    assert t.variants("chronicle.rivals") == translator("en").variants("chronicle.rivals")


def test_its_workbook_reads_back_and_its_words_name_columns():
    saved = pack_workbook(load_pack(), "uk")
    book = load_workbook(io.BytesIO(saved))
    assert book.sheetnames[:2] == ["Картки", "characters"]
    assert {"Час", "Назва картки_uk"} <= {cell.value for cell in book["Картки"][1]}
    assert read_pack({"ours.xlsx": saved}, "standard") == (load_pack(), ())

    header = "id,kind,area,euro,Дні,freedom,education,environment,justice,economy,Назва картки,text (Українська)"
    [card] = read_pack({"a.csv": f"{header}\nx,investment,justice,1,2,,,,1,,Суд,Новий".encode()}, "a").pack.cards
    assert (card.cost.time, card.title, card.text) == (2, {"uk": "Суд"}, {"uk": "Новий"})


def test_a_teacher_titles_a_card_in_it(lessons):
    studio = Studio(db=lessons.database.name, lang="uk")
    studio.nav.value = "cards"
    studio.tabs["cards"].fields.by_column["title_uk"].value = "Нічний автобус"
    [name] = lessons.shelf.names("pack")
    studio.close()

    assert not studio.problem
    assert "Нічний автобус" in render.card_html(studio.library.pack(name).cards[0], "uk")


def test_a_class_plays_in_it_and_each_screen_lists_the_other_languages(tmp_path):
    room = Classroom(tmp_path / "class.db", language="uk").start()
    room.teacher(steps.play_again)

    for holder in (Holder(Role.STUDENT, 1), PROJECTOR):
        page = screens.page(room.lesson, holder, "uk")
        assert re.findall(r'class="tool" lang="(\w+)"', page) == ["en", "pl", "xx"]
    assert "Приєднатися" in screens.join_page("uk", "/")
