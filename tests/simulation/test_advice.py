"""A pack with a known fault gets the sentence that names it."""

from collections import Counter
from dataclasses import replace

import pytest

from storydec.game import CLASSROOM, PRINTED, Ending, Tokens
from storydec.i18n import translator
from storydec.simulation import Trial, simulate
from storydec.simulation.advice import advise
from storydec.simulation.tally import Tally

EN = translator("en")


def advice(pack, rules=CLASSROOM, games=100):
    trial = Trial(pack, 3, games, rules)
    return " ".join(advise(trial, simulate(trial, workers=1), EN))


def with_tracks(pack, spaces):
    return replace(pack, boards=tuple(replace(board, spaces=spaces) for board in pack.boards))


def sound_tally(**faults):
    """Ten thousand games that meet every target."""
    keys = [("character", "a"), ("seat", "1"), ("style", "always_veto")]
    totals = {
        "rounds": {5: 10_000},
        "seconds": {600: 10_000},
        "seconds_on_one_device": {900: 10_000},
        "ended_by": {Ending.PRESTIGE: 10_000},
        "winners": {1: 10_000},
        "played": dict.fromkeys(keys, 10_000),
        "won": dict.fromkeys(keys, 2500 * 60),
        "offered": {"freedom-1": 1000},
        "bought": {"freedom-1": 700},
    }
    return Tally(4, 10_000, **{name: Counter(counts | faults.get(name, {})) for name, counts in totals.items()})


def test_a_rich_character_and_a_card_beyond_the_council_are_named(drill_pack):
    rich = replace(drill_pack.characters[0], tokens=Tokens(20, 20), name={"en": "Tycoon"})
    palace = replace(drill_pack.cards[0], cost=Tokens(50, 50), title={"en": "Palace"})
    pack = replace(drill_pack, characters=(rich, *drill_pack.characters[1:3]), cards=(palace, *drill_pack.cards[1:9]))
    said = advice(pack)
    assert "Tycoon wins" in said
    assert "Take a token away" in said
    assert "Hardly ever bought: “Palace”" in said


def test_tracks_too_long_and_too_short_are_told_apart(drill_pack):
    assert "A marker reaches the top in only 0% of games" in advice(with_tracks(drill_pack, 30))
    assert "Add a space to the tracks" in advice(with_tracks(drill_pack, 9))


def test_the_printed_rules_need_a_limit_and_a_tie_break(drill_pack):
    tally = sound_tally(seconds={600: 0, 1500: 10_000}, winners={1: 7000, 2: 3000})
    too_long, ties = advise(Trial(drill_pack, 4, rules=PRINTED), tally, EN)
    assert "Set a round limit" in too_long
    assert ties.startswith("30% of games end in a shared win. Use a tie-break")


def test_a_handful_of_games_proves_nothing(drill_pack):
    assert advice(drill_pack, games=5) == EN("simulation.advice.small_sample")


@pytest.mark.parametrize(
    ("faults", "pace", "start"),
    [
        ({}, 1, "Nothing needs changing"),
        ({}, 1.5, "On one device passed round, 100%"),
        ({}, 2.5, "100% of games last over 20 minutes. Take a space off"),
        ({"won": {("seat", "1"): 2000 * 60}}, 1, "Seat 1 wins 20% less often"),
        ({"won": {("seat", "1"): 2400 * 60}}, 1, "Nothing needs changing"),
        ({"won": {("style", "always_veto"): 5000 * 60}}, 1, "Vetoing everything pays: it wins 100% more"),
        ({"bought": {"freedom-1": 1000}}, 1, "Bought nearly every time"),
        ({"winners": {0: 6000}}, 1, "Nobody wins 60%"),
    ],
)
def test_one_fault_gives_one_sentence_in_either_language(drill_pack, faults, pace, start):
    trial, tally = Trial(drill_pack, 4), sound_tally(**faults)
    (english,), (polish,) = (advise(trial, tally, translator(language), pace=pace) for language in ("en", "pl"))
    assert english.startswith(start)
    assert polish != english


def test_a_card_that_moves_nothing_is_named(drill_pack):
    idle = replace(drill_pack.cards[0], id="chess", effects=(0,) * 5, title={"en": "Chess club"})
    trial = Trial(replace(drill_pack, cards=(*drill_pack.cards, idle)), 4)
    assert advise(trial, sound_tally(), EN) == ["No marker is moved by: “Chess club”. Was a number left out?"]
