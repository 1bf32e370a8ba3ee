"""A switch is one field of `Rules`, and its messages."""

import json
from dataclasses import replace

import pytest

import storydec
from storydec.game import PRINTED, rules
from storydec.game.rules import SWITCHES, Rules
from storydec.i18n import translator
from storydec.lesson import Holder, Role
from storydec.render import screens
from storydec.render.switches import switch_sentence
from storydec.reports.print_set import print_set
from tests.classroom import WORKSHOP, Classroom


@pytest.mark.parametrize("name", SWITCHES)
def test_every_value_of_a_switch_has_a_sentence_of_its_own(name):
    usual = SWITCHES[name].usual
    assert SWITCHES[name].default in usual
    assert len({switch_sentence(name, Rules(**{name: value}), translator("pl")) for value in usual}) == len(usual)


def test_a_game_file_spells_out_the_switches_that_every_installation_knows_and_no_other(tmp_path):
    storydec.write_game(storydec.new_game(3), tmp_path / "game.json", pack="standard")
    assert list(json.loads((tmp_path / "game.json").read_bytes())["rules"]) == [
        *("approval", "max_rounds", "max_proposals", "tie_break", "calm_opening", "max_steps", "step_price"),
        *("repair_price", "collapse_space", "max_votes", "trailing_first"),
    ]


@pytest.fixture
def later_switch(monkeypatch):
    """As if `trailing_first` had come after the first release."""
    monkeypatch.setattr(rules, "FIRST_SWITCHES", rules.FIRST_SWITCHES - {"trailing_first"})


@pytest.mark.parametrize("on", [False, True])
def test_a_later_switch_is_stored_and_told_only_while_it_is_on(later_switch, on, drill_pack, tmp_path):
    switches = {"trailing_first": True} if on else {}
    chosen = PRINTED.switched(switches)
    storydec.write_game(storydec.new_game(3, rules=chosen), file := tmp_path / "game.json", pack="standard")
    room = Classroom(tmp_path / "class.db", workshop=replace(WORKSHOP, switches=switches)).start()

    assert storydec.read_game(file).setup.rules == room.game.setup.rules == chosen
    assert ("trailing_first" in file.read_text(encoding="utf-8")) is on
    assert any("trailing_first" in row.body for row in room.lessons.rows(room.id)) is on
    for page in (print_set(drill_pack, "en", chosen), screens.page(room.lesson, Holder(Role.STUDENT, 1), "en")):
        assert ("The lowest score bids first." in page) is on
