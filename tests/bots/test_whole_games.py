"""Bots finish any game, and the engine, which refuses every illegal move, never has to stop them."""

import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storydec.bots import STYLES, choose, play_out
from storydec.bots.styles import TEST_STYLES
from storydec.errors import StoryDecError
from storydec.game import (
    AREAS,
    CLASSROOM,
    Away,
    Back,
    Board,
    Card,
    Character,
    Game,
    IllegalMove,
    Kind,
    Rules,
    Setup,
    Tokens,
)
from storydec.game.rules import SWITCHES

EXTREMES = {"max_rounds": [1], "max_proposals": [7], "step_price": [9, 10**9], "repair_price": [10**9]}
any_rules = st.builds(
    Rules,
    **{name: st.sampled_from([*switch.usual, *EXTREMES.get(name, ())]) for name, switch in SWITCHES.items()},
)


def odd_setup(chance, rules):
    """Penniless or very rich characters, free or impossible cards, events that help, and perhaps no deck at all."""

    def card(number):
        kind = chance.choice(list(Kind))
        area = None if kind is Kind.EVENT else chance.choice(AREAS)
        if kind is Kind.FREE_CHOICE:
            return Card(str(number), kind, area)
        cost = Tokens(*chance.choices([0, 1, 3, 8, 50], k=2)) if area else Tokens()
        return Card(str(number), kind, area, cost, tuple(chance.choices([-3, 0, 0, 1, 2], k=5)), chance.randint(-1, 1))

    players = chance.randint(3, 6)
    purses = chance.choice([[0], [0, 1], [0, 4, 50 // players], [50 // players]])
    characters = tuple(Character(str(n), Tokens(*chance.choices(purses, k=2))) for n in range(players))
    board = Board("odd", chance.choice([6, 12, 30]), tuple(chance.choices([1, 2, 3], k=5)))
    return Setup(board, characters, tuple(map(card, range(chance.choice([0, 2, 20])))), rules)


@settings(max_examples=250)
@given(rules=any_rules, seed=st.integers(0, 10**6))
def test_bots_finish_any_game_though_people_come_go_and_play_at_random(rules, seed):
    chance = random.Random(seed)
    game = Game(odd_setup(chance, rules))
    styles = chance.choices(STYLES + TEST_STYLES, k=len(game.state.seats))
    while game.waiting_for:
        assert len(game.moves) < 3000
        seat, luck = chance.choice(game.waiting_for), chance.random()
        away = [seat.number for seat in game.state.seats if seat.away]
        if luck < 0.02 and len(game.state.present) > 1:
            game.play(Away(seat))
        elif luck < 0.04 and away:
            game.play(Back(away[0]))
        elif luck < 0.15 and rules.step_price < 100:
            game.play(chance.choice(game.legal_moves(seat)))
        else:
            game.play(choose(game.view(seat), styles[seat - 1], chance))
    assert game.outcome


@pytest.mark.parametrize("style", STYLES + TEST_STYLES)
def test_a_table_of_one_style_ends_even_with_no_round_limit(drill_pack, style):
    assert play_out(Game(Setup.shuffled(drill_pack, 4, seed=1)), [style] * 4, 1).outcome


def test_one_seed_gives_one_game_and_leaves_the_original_alone(drill_pack):
    game = Game(Setup.shuffled(drill_pack, 3, rules=CLASSROOM, seed=1))
    first, again, other = (play_out(game, STYLES, seed).moves for seed in (5, 5, 6))
    assert first == again != other
    assert game.moves == ()


def test_mistakes_in_seating_bots_are_named(drill_pack):
    game = Game(Setup.shuffled(drill_pack, 3, rules=CLASSROOM, seed=1))
    with pytest.raises(StoryDecError, match="no bot style “lazy”"):
        play_out(game, ["lazy"] * 3)
    with pytest.raises(StoryDecError, match="Seats: 3; styles: 1"):
        play_out(game, ["selfish"])
    with pytest.raises(IllegalMove):
        choose(game.view(), "selfish", random.Random(1))
