"""Proposals, and what interruptions do to them."""

import pytest

from storydec.game import (
    Abandon,
    Accept,
    Away,
    Back,
    Bid,
    Income,
    LastRound,
    Pass,
    Propose,
    Reason,
    Reject,
    Skip,
    Tokens,
    Vote,
    Withdraw,
)

REST = "justice-2 economy-2 education-2 freedom-2"
FUNDING, PROJECT, CRISIS = f"freedom-6 {REST}", f"freedom-free-1 {REST}", f"event-1 {REST}"
SHARED = {1: Tokens(4, 3), 2: Tokens(0, 1), 3: Tokens(0, 1)}
ONE_STEP = Propose(1, effects={"freedom": 1})


def test_funding_asks_only_those_who_pay_something(deal):
    table = deal(FUNDING).votes(1, 0, 0).does(Propose(1, {1: Tokens(4, 3), 2: Tokens(0, 0), 3: Tokens(0, 2)}))
    assert table.refusal(Accept(2)) == table.refusal(Accept(1)) == Reason.NOT_ASKED
    assert table.does(Accept(3)).column("score") == [1, 0, 0]


def test_two_seats_fund_a_card_among_six_even_under_majority(deal):
    table = deal(FUNDING, players=6, approval="majority").votes(1, 0, 0, 0, 0, 0)
    assert table.does(Propose(1, {1: Tokens(4, 3), 3: Tokens(0, 2)}), Accept(3)).column("score")[0] == 1


@pytest.mark.parametrize(
    ("deck", "move", "reason"),
    [
        (FUNDING, Propose(2, SHARED), "not_your_turn"),
        (FUNDING, Propose(1), "wrong_total"),
        (FUNDING, Propose(1, {1: Tokens(5, 3), 2: Tokens(0, 1)}), "wrong_total"),
        (FUNDING, Propose(1, {1: Tokens(4, 5)}), "cannot_afford"),
        (FUNDING, Propose(1, {**SHARED, 4: Tokens()}), "no_such_seat"),
        (FUNDING, Propose(1, SHARED, title="A bridge"), "outside_terms"),
        (FUNDING, Propose(1, SHARED, effects={"freedom": 1}), "outside_terms"),
        (FUNDING, Propose(1, SHARED, take={1: Tokens(1, 0)}), "outside_terms"),
        (FUNDING, Propose(1, SHARED, credit={1: 0.7, 2: 0.3}), "bad_credit"),
        (FUNDING, Propose(1, SHARED, credit={1: 0.75}), "bad_credit"),
        (FUNDING, Propose(1, SHARED, credit={1: 1.25, 2: -0.25}), "bad_credit"),
        (FUNDING, Accept(2), "not_now"),
        (FUNDING, Abandon(2), "not_your_turn"),
        (FUNDING, Skip(), "not_now"),
        (PROJECT, Propose(1, effects={"justice": 2}), "own_area"),
        (PROJECT, Propose(1, effects={"freedom": 1, "lowest": 1}), "no_such_area"),
        (PROJECT, Propose(1, {2: Tokens(-1, 0)}, effects={"freedom": 1}), "bad_amount"),
        (PROJECT, Propose(1, {1: Tokens(1, 0)}, {2: Tokens(39, 0)}, effects={"freedom": 1}), "bank_short"),
        (CRISIS, Propose(2, credit={2: 1}), "outside_terms"),
        (CRISIS, Propose(2, effects={"freedom": 1}), "outside_terms"),
        (CRISIS, Propose(2, take={2: Tokens(1, 0)}), "outside_terms"),
        (CRISIS, Abandon(1), "not_now"),
    ],
)
def test_the_rules_refuse(deal, deck, move, reason):
    table = deal(deck) if deck == CRISIS else deal(deck).votes(1, 0, 0)
    assert table.refusal(move) == reason


def test_the_bid_comes_on_top_of_the_buyers_part_and_only_with_a_deal(deal):
    table = deal(PROJECT).votes(1, 1, 0).does(Bid(1, 2, 0), Withdraw(2))
    assert table.refusal(Propose(1, {1: Tokens(4, 0)}, effects={"freedom": 1})) == Reason.CANNOT_AFFORD
    assert table.after(Abandon(1)).column("euro") == [5, 4, 3]
    table.does(Propose(1, {1: Tokens(3, 0)}, effects={"freedom": 1}), Accept(2), Accept(3))
    assert table.column("euro") == [0, 4, 3]


def test_a_project_moves_areas_both_ways_pays_out_and_credits_anyone(deal):
    project = Propose(1, take={3: Tokens(2, 1)}, credit={2: 0.75, 3: 0.25}, effects={"freedom": 2, "economy": -1})
    table = deal(PROJECT).votes(1, 0, 0).does(project, Accept(3), Accept(2))
    assert table.state.prestige == (6, 3, 4, 3, 2)
    assert table["seats"][0] == {"euro": 5, "time": 3, "cards": ["freedom-free-1"], "score": 0}
    assert table["seats"][2] == {"euro": 5, "time": 6, "cards": [], "score": 0.25}


def test_a_veto_waits_for_the_other_answers_and_is_final(deal):
    table = deal(PROJECT).votes(1, 0, 0).does(ONE_STEP, Reject(2))
    assert table["waiting_for"] == [3]
    assert table.refusal(Accept(2)) == Reason.ALREADY_ANSWERED
    assert table.refusal(ONE_STEP) == table.refusal(Abandon(1)) == Reason.PROPOSAL_OPEN


@pytest.mark.parametrize("most", [1, 3])
def test_after_the_last_failure_the_card_stays(deal, most):
    table = deal(PROJECT, max_proposals=most).votes(1, 0, 0).does(*[ONE_STEP, Reject(2), Accept(3)] * most)
    assert (table["phase"], table["market"][0]) == ("income", "freedom-free-1")


@pytest.mark.parametrize(
    ("players", "pay", "against", "paid"),
    [(3, 1, [3], True), (3, 3, [3], False), (4, 1, [3, 4], False), (5, 1, [3, 4], True), (3, 1, [2, 3], False)],
)
def test_a_majority_is_more_than_half_with_everyone_who_pays(deal, players, pay, against, paid):
    table = deal(CRISIS, players=players, approval="majority").does(Propose(1, {pay: Tokens(1, 0)}))
    table.does(*(Reject(seat) if seat in against else Accept(seat) for seat in table.waiting_for))
    assert table["phase"] == ("vote" if paid else "event")


def test_a_majority_is_counted_among_the_seats_present_when_it_is_decided(deal):
    table = deal(CRISIS, players=4, approval="majority").does(Away(4), Propose(1), Accept(2))
    assert table.after(Reject(3))["phase"] == "vote"
    assert table.does(Back(4), Reject(3), Reject(4))["phase"] == "event"


def test_a_seat_that_is_back_in_time_is_asked_about_the_open_proposal(deal):
    table = deal(CRISIS).does(Away(3), Propose(1), Back(3), Accept(2))
    assert (table["phase"], table["waiting_for"]) == ("event", [3])


def test_an_answer_is_still_final_after_an_absence(deal):
    table = deal(CRISIS).does(Propose(1), Reject(3, "Too dear"), Away(3))
    assert table.after(Accept(2))["phase"] == "vote"
    assert table.does(Back(3)).refusal(Accept(3)) == Reason.ALREADY_ANSWERED
    assert table.does(Accept(2)).state.step.failed[0].reasons == {3: "Too dear"}


def test_a_project_keeps_to_the_most_steps_and_the_least_price(deal):
    table = deal(PROJECT, max_steps=3, step_price=2).votes(1, 0, 0)
    four = {1: Tokens(2, 2)}
    assert table.refusal(Propose(1, SHARED, effects={"freedom": 2, "justice": 2})) == Reason.TOO_MANY_STEPS
    assert table.refusal(Propose(1, SHARED, effects={"freedom": 1, "justice": -4})) == Reason.TOO_MANY_STEPS
    assert table.refusal(Propose(1, four, {2: Tokens(1, 0)}, effects={"freedom": 2})) == Reason.UNDERPRICED
    assert table.does(Propose(1, four, effects={"freedom": 2}))["waiting_for"] == [2, 3]


@pytest.mark.parametrize(
    ("price", "paid", "prestige"), [(0, 5, (2, 2)), (2, 1, (2, 2)), (2, 5, (4, 2)), (1, 5, (4, 3))]
)
def test_paying_for_an_event_wins_back_steps_at_the_stated_price(deal, price, paid, prestige):
    table = deal(CRISIS, repair_price=price).does(Propose(1, {1: Tokens(paid, 0)}), Accept(2), Accept(3))
    assert (table.state.prestige[:2], table.column("euro")[0]) == (prestige, 5 - paid)


def test_an_away_seat_passes_whatever_it_had_voted_and_takes_no_income(deal):
    table = deal(REST).does(Vote(1, 1), Away(1), Pass(2), Away(3))
    assert (table["phase"], table["waiting_for"], table.column("cards")) == ("income", [2], [[], [], []])
    assert table.refusal(Income(1)) == table.refusal(Away(1)) == Reason.SEAT_AWAY
    assert table.refusal(Away(2)) == Reason.LAST_SEAT
    assert table.refusal(Back(2)) == Reason.SEAT_PRESENT
    assert table.does(Back(1), Income(1, 3, 0), Income(2))["round"] == 2


def test_a_seat_that_is_back_in_time_owes_its_vote(deal):
    assert deal(REST).does(Away(1), Pass(2), Back(1))["waiting_for"] == [1, 3]


def test_a_bidder_who_goes_away_withdraws_out_of_turn(deal):
    table = deal(REST).votes(1, 1, 1).does(Bid(1, 1, 0), Away(1), Back(1), Withdraw(2))
    assert table.column("cards") == [[], [], ["justice-2"]]


def test_a_voter_who_leaves_before_their_slot_comes_up_buys_nothing(deal):
    assert deal(REST).votes(1, 1, 2).does(Away(3), Withdraw(1)).column("cards") == [[], ["justice-2"], []]


def test_a_buyer_who_goes_away_abandons_the_purchase(deal):
    table = deal(PROJECT).votes(1, 0, 0).does(ONE_STEP, Away(1))
    assert (table["phase"], table["market"][0]) == ("income", "freedom-free-1")


@pytest.mark.parametrize("leaver", [1, 2])
def test_a_proposal_lapses_with_its_proposer_or_a_payer_and_is_no_failure(deal, leaver):
    table = deal(CRISIS, max_proposals=1).does(Propose(1, {2: Tokens(1, 0)}), Away(leaver))
    assert (table["phase"], table["waiting_for"]) == ("event", [3 - leaver, 3])
    assert table.refusal(Propose(3, {leaver: Tokens(1, 0)})) == Reason.SEAT_AWAY


def test_an_absent_seat_never_blocks_unanimity(deal):
    table = deal(PROJECT).votes(1, 0, 0).does(ONE_STEP)
    assert table.after(Accept(2)).after(Away(3)).column("score") == [1, 0, 0]
    assert table.does(Reject(3), Away(3), Accept(2)).column("score") == [1, 0, 0]


def test_an_away_seat_can_still_win(deal):
    assert deal(REST).votes(1, 0, 0).does(Away(1), LastRound()).takes_nothing().does(Pass(2), Pass(3))["winners"] == [1]


def test_skip_closes_an_event_over_an_open_proposal_and_the_losses_stand(deal):
    table = deal(CRISIS).does(Propose(1, {1: Tokens(1, 0)}), Accept(2), Skip())
    assert (table["phase"], table.column("euro"), table.state.prestige) == ("vote", [5, 4, 3], (2, 2, 4, 3, 3))


def test_last_round_ends_the_game_before_income(deal):
    table = deal(REST).does(LastRound()).votes(1, 0, 0)
    assert (table["ended_by"], table["round"]) == ("rounds", 1)


def test_last_round_called_during_a_redeal_or_income_is_for_the_next_round(deal):
    table = deal("freedom-1 justice-2 event-1 economy-1").votes(0, 0, 0).takes_nothing().votes(0, 0, 0)
    assert not table.does(LastRound()).view().is_last_round
    assert table.does(Skip()).takes_nothing().view().is_last_round
    assert (table.votes(0, 0, 0)["ended_by"], table["round"]) == ("rounds", 3)
