"""A user's function plays wherever a style does."""

import random
import threading
import traceback
from dataclasses import replace
from functools import partial
from random import choice

import numpy
import pytest

from storydec import (
    Accept,
    Away,
    Bid,
    Game,
    IllegalMove,
    Income,
    LastRound,
    Pass,
    Propose,
    Reason,
    Reject,
    StoryDecError,
    Tokens,
    Vote,
    new_game,
)
from storydec.bots import choose, play_out
from storydec.game import Setup
from storydec.game.referee import check_move
from storydec.simulation import Trial, simulate


def first(view, legal):
    return legal[0]


@pytest.fixture
def game():
    return new_game(3, rules="classroom", seed=7)


def test_a_function_is_asked_with_its_seats_view_and_its_moves_are_played(game):
    asked = []

    def decide(view, legal):
        asked.append((view, list(legal), move := legal.pop()))
        return move

    played = play_out(game, ["selfish", decide, "champion"], seed=1)
    before = [played.rewound(n) for n, move in enumerate(played.moves) if move.seat == 2]
    assert played.outcome
    assert [(view, legal) for view, legal, _ in asked] == [(then.view(2), then.legal_moves(2)) for then in before]
    assert [move for *_, move in asked] == [move for move in played.moves if move.seat == 2]


def test_what_a_function_is_given_does_not_depend_on_the_decks_order_or_a_hidden_vote(game):
    setup, given = game.setup, []
    reordered = Setup(setup.board, setup.characters, (*setup.deck[:10], *setup.deck[:9:-1]), setup.rules)
    for table in (Game(setup, [Vote(1, 1)]), Game(reordered, [Pass(1)])):
        choose(table.view(2), lambda view, legal: given.append((view, legal)) or legal[0], random.Random(1))
    assert given[0] == given[1]


def test_the_seed_repeats_a_function_that_uses_random_and_leaves_the_module_alone(game):
    before = random.getstate()
    one, again, other = (play_out(game, [lambda view, legal: random.choice(legal)] * 3, s).moves for s in (1, 1, 2))
    assert one == again != other
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("move", "reason", "told"),
    [
        (Vote(2, 9), Reason.EMPTY_SLOT, "Vote(seat=2, slot=9) in round 1. There is no card in that slot."),
        (Bid(2, 1), Reason.NOT_NOW, "cannot be made at this point"),
        (Vote(1, 1), Reason.MALFORMED, "only for its own seat"),
        (Away(2), Reason.MALFORMED, "teacher"),
        (LastRound(), Reason.MALFORMED, "teacher"),
        (None, Reason.MALFORMED, "None in round 1. Some way through the function ends without `return`."),
        ({"do": "pass"}, Reason.MALFORMED, "not a move"),
        (Pass, Reason.MALFORMED, "not a move"),
        (Propose(2, pay={2: 3}), Reason.MALFORMED, "map seats to `Tokens`"),
        (Propose(2, pay={2: (1, 2, 3)}), Reason.MALFORMED, "map seats to `Tokens`"),
    ],
)
def test_a_bad_move_is_told_with_the_function_the_seat_and_the_reason(game, move, reason, told):
    def clumsy(view, legal):
        return move

    with pytest.raises(IllegalMove, match="“clumsy” in seat 2 returned") as refusal:
        play_out(game, ["selfish", partial(clumsy), "selfish"], seed=1)
    assert told in str(refusal.value)
    assert refusal.value.reason is reason
    assert "„clumsy” na miejscu 2" in refusal.value.text("pl")


def test_a_slot_chosen_by_numpy_is_a_slot(game):
    move = choose(game.view(1), lambda view, legal: Vote(1, numpy.argmax([0, 0, 1])), random.Random(1))
    assert game.after(move).view(1).votes == {1: 2}
    assert {type(move.seat) for move in new_game(6).legal_moves(numpy.int64(6))} == {int}


def test_a_view_is_enough_to_refuse_what_the_referee_refuses():
    def refusal(act, *arguments):
        try:
            act(*arguments)
        except IllegalMove as error:
            return error.reason

    met = set()
    for seed in range(6):
        game, chance = new_game(4, rules=["printed", "classroom"][seed % 2], seed=seed), random.Random(seed)
        while game.waiting_for:
            seat, euro, time = chance.choice(game.waiting_for), chance.randrange(4), chance.randrange(3)
            terms = Propose(seat, {seat: Tokens(euro, time)}, effects=chance.choice([{}, {"justice": 1}]))
            for move in (Vote(seat, euro + 1), Bid(seat, euro, time), Income(seat, euro, time), Accept(seat), terms):
                met.add(reason := refusal(game.after, move))
                assert refusal(check_move, game.view(seat), move) == reason
            game.play(chance.choice(game.legal_moves(seat)))
    assert len(met) >= 10


def test_functions_that_would_argue_for_ever_are_stopped():
    def stubborn(view, legal):
        return Reject(view.seat) if Reject(view.seat) in legal else legal[0]

    with pytest.raises(StoryDecError, match=r"might never end: the bot “stubborn” in seat \d"):
        play_out(new_game(3, rules={"max_proposals": 10**9}, seed=1), [stubborn] * 3, seed=1)


def test_a_closure_with_chance_and_a_memory_gives_one_result_on_any_number_of_cores(drill_pack):
    memory = []

    def moody(view, legal):
        memory.append(view.market[0] and view.market[0].title["en"])
        return [choice(legal), random.choice(legal), legal[0]][len(memory) % 3]

    trial = Trial(drill_pack, 3, 110, seed=4, guest=moody)
    alone = simulate(trial, workers=1)
    random.random()
    assert simulate(trial, workers=2) == alone
    assert (alone.guest.name, alone.guest.games) == ("moody", 110)


def test_a_failure_in_a_worker_is_raised_as_itself_with_the_functions_own_line(drill_pack):
    class Confused(Exception):
        def __init__(self, seat, phase):
            super().__init__(f"{seat} {phase}")

    def fragile(view, legal):
        raise Confused(view.seat, view.phase)

    with pytest.raises(Confused) as failure:
        simulate(Trial(drill_pack, 3, 200, guest=fragile), workers=2)
    assert traceback.extract_tb(failure.tb)[-1].line == "raise Confused(view.seat, view.phase)"
    with pytest.raises(IllegalMove, match=r"“<lambda>” in seat \d returned Vote.*no card in that slot"):
        simulate(Trial(drill_pack, 3, 200, guest=lambda view, legal: Vote(view.seat, 9)), workers=2)


@pytest.mark.timeout(60)
def test_an_interrupted_simulation_does_not_wait_for_a_function_that_is_stuck(drill_pack):
    trial = Trial(drill_pack, 3, 101, guest=first)
    opening = trial.play(100).game.rewound(0).view()

    def stuck_in_the_last_game(view, legal):
        if (view.market, view.seats) == (opening.market, opening.seats):
            threading.Event().wait()
        return legal[0]

    def interrupt(done):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        simulate(replace(trial, guest=stuck_in_the_last_game), workers=2, progress=interrupt)


def test_a_function_that_cannot_be_copied_is_told_so(drill_pack):
    lock = threading.Lock()
    with pytest.raises(StoryDecError, match=r"cannot be copied.*lock"):
        simulate(Trial(drill_pack, 3, 200, guest=lambda view, legal: lock and legal[0]))


def test_the_guest_is_counted_apart_from_the_other_seats_of_its_style(drill_pack):
    trial = Trial(drill_pack, 3, 40, guest="selfish")
    games = [(game.outcome.winners, seat) for game, _, seat in map(trial.play, range(40))]
    tally = simulate(trial)
    guest = tally.guest
    assert guest.win_rate == pytest.approx(sum(1 / len(winners) for winners, seat in games if seat in winners) / 40)
    assert 1 / 3 == guest.fair_share < guest.low < guest.win_rate < guest.high
    assert guest.games == 40 < tally.wins("style")["selfish"].played
    assert tally.summary()["guest"]["verdict"] == "better"


def test_a_simulation_says_how_the_guest_did(drill_pack):
    def selfish(view, legal):
        return legal[-1]

    guest = simulate(Trial(drill_pack, 4, 30, guest=selfish)).guest
    assert repr(guest) == (
        "Games played by the guest, “selfish()”: 30. It won 0% of them (95% interval: 0% to 11.4%), "
        "and a fair share is 25%. It does worse than the other bots."
    )
    assert "od 0% do 11,4%" in guest.text("pl")
    assert simulate(Trial(drill_pack, 4, 2)).guest is None
    assert simulate(Trial(drill_pack, 4, 2, guest=selfish)).guest.verdict == "unclear"
