"""The balance lab, without a browser."""

from dataclasses import replace

import pytest
from ipywidgets import HTML

from storydec.game import PRINTED, Tokens
from storydec.lesson.pace import Pace
from storydec.ui.controls import Chart, descendants, discard
from storydec.ui.studio import lab as lab_module
from storydec.ui.studio.lab import Lab


@pytest.fixture
def packs(drill_pack):
    return {"Mine <b>": drill_pack, "Small": replace(drill_pack, name="Small", characters=drill_pack.characters[:3])}


@pytest.fixture
def lab(packs):
    lab = Lab("en", lambda: packs)
    lab.games.options = (20, 399)
    lab.games.value, lab.players.value = 20, 4
    yield lab
    discard(lab)
    lab.wait()


def play(lab):
    lab.start_button.click()
    lab.wait()
    return words(lab)


def words(lab):
    return " ".join(widget.value for widget in descendants(lab) if isinstance(widget, HTML))


def charts(lab):
    return [widget for widget in descendants(lab) if isinstance(widget, Chart)]


def test_any_switch_can_be_tried(lab):
    lab.compare.value = True
    lab.sides[0].other.label = "Nobody wins if an area ends on space 3 or lower."
    assert "Nobody wins if an area ends on space 3 or lower" in play(lab)
    assert [result.trial.rules.collapse_space for result in lab.results] == [3, 0]


def test_two_rule_sets_are_compared_on_the_same_deals(lab):
    lab.compare.value = True
    lab.sides[0].approval.value, lab.sides[0].rounds.value = "majority", 2
    shown = play(lab)
    first, second = lab.results
    assert (first.trial.rules.approval, first.trial.rules.max_rounds, second.trial.rules) == ("majority", 2, PRINTED)
    assert first.trial.play(3)[0].setup.deck == second.trial.play(3)[0].setup.deck
    assert "Mine &lt;b&gt; · For a lesson · By majority · 2 rounds" in shown
    assert "The bots played 40 games" in shown
    assert len(charts(lab)) == shown.count("<details") == 8


def test_new_results_replace_the_old_and_use_the_pack_as_it_now_is(lab, packs):
    play(lab)
    old = charts(lab)
    packs["Mine <b>"] = replace(packs["Mine <b>"], cards=packs["Mine <b>"].cards[:6])
    play(lab)
    assert len(lab.results[0].tally.offered) <= 6
    assert all(chart.comm is None for chart in old)


def test_stand_ins_fill_the_table_as_in_a_lesson(lab):
    lab.sides[0].pack.label = "Small"
    assert "Councillor 1" in play(lab)
    assert len(lab.results[0].trial.pack.characters) == 4


def test_a_pack_that_cannot_be_played_is_explained_and_the_last_results_stay(lab, packs):
    play(lab)
    rich = tuple(replace(character, tokens=Tokens(30, 1)) for character in packs["Mine <b>"].characters)
    packs["Mine <b>"] = replace(packs["Mine <b>"], characters=rich)
    assert 'class="notice bad"' in play(lab)
    assert len(charts(lab)) == 8
    assert not lab.start_button.disabled


def test_a_long_run_can_be_stopped(lab):
    lab.games.value = 399
    lab.start_button.click()
    assert lab.start_button.disabled
    lab.stop_button.click()
    lab.wait()
    assert "Stopped." in words(lab)
    assert (lab.results, lab.start_button.disabled) == ([], False)


def test_a_pack_newly_opened_becomes_the_one_to_test(drill_pack):
    packs = {"Standard": drill_pack}
    lab = Lab("pl", lambda: packs)
    packs = {"Mój zestaw": replace(drill_pack, name="Mój zestaw"), **packs}
    lab.refresh()
    assert [side.pack.label for side in lab.sides] == ["Mój zestaw", "Standard"]


def test_minutes_follow_the_pace_of_real_lessons_once_there_are_some(lab, monkeypatch):
    assert "estimated from the number of decisions" in play(lab)
    minutes = lab.results[0].tally.minutes(50)
    monkeypatch.setattr(lab, "_lessons", object())
    monkeypatch.setattr(lab_module, "measure_pace", lambda lessons: Pace(4, 2.0))
    shown = play(lab)
    assert "pace of 4 games that people played here: 200%" in shown
    assert f"<td>{round(2 * minutes, 1):g}</td>" in shown
