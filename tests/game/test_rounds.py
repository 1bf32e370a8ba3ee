"""Votes, auctions, markers, income and the end. freedom-1 costs 2/1, justice-2 costs 1/2, freedom-6 costs 4/5."""

import pytest

from storydec.game import (
    Area,
    BadSetup,
    Bid,
    Card,
    Income,
    Kind,
    Pass,
    Reason,
    Rules,
    Skip,
    Vote,
    Withdraw,
)

TWO = "freedom-1 justice-2"


def test_a_seat_changes_its_mind_until_the_last_vote_is_in(deal):
    table = deal(TWO).does(Vote(1, 1), Vote(1, 2), Vote(2, 1), Pass(2), Pass(3))
    assert table.column("cards") == [["justice-2"], [], []]
    assert table.refusal(Vote(1, 1)) == Reason.NOT_NOW


@pytest.mark.parametrize(
    ("move", "reason"),
    [(Vote(1, 2), "empty_slot"), (Vote(1, 0), "empty_slot"), (Vote(1, 3), "empty_slot"), (Pass(4), "no_such_seat")],
)
def test_a_vote_needs_a_seat_and_a_card(deal, move, reason):
    assert deal("freedom-1").refusal(move) == reason


def test_most_votes_are_resolved_first_and_the_lower_slot_on_a_tie(deal):
    assert deal(TWO).votes(1, 2, 2).view().auction.slot == 2
    assert deal(f"{TWO} economy-2", players=4).votes(3, 3, 2, 2).view().auction.slot == 2


def test_a_voter_who_cannot_pay_alone_does_not_contend_with_one_who_can(deal):
    table = deal(TWO, purses=[(1, 9), (2, 1), (0, 0)]).votes(1, 1, 1)
    assert table.column("cards") == [[], ["freedom-1"], []]


def test_when_nobody_can_pay_all_contend_with_what_they_hold_beyond_the_cost(deal):
    table = deal("freedom-6 justice-2").votes(1, 1, 0)
    assert table.refusal(Bid(1, 0, 1)) == Reason.CANNOT_AFFORD
    table.does(Bid(1, 1, 0), Withdraw(2))
    assert (table["phase"], table["waiting_for"], table.column("euro")) == ("funding", [1], [5, 4, 3])


def test_bids_go_round_and_rise_and_only_the_winner_pays(deal):
    table = deal(TWO).votes(1, 1, 1)
    assert table.refusal(Bid(2)) == table.refusal(Withdraw(3)) == Reason.NOT_YOUR_TURN
    table.does(Bid(1))
    assert table.refusal(Bid(2)) == Reason.BID_TOO_LOW
    assert table.refusal(Bid(2, -1, 3)) == Reason.BAD_AMOUNT
    table.does(Bid(2, 0, 1), Withdraw(3), Bid(1, 1, 1), Withdraw(2))
    assert (table.column("euro"), table.column("time")) == ([2, 4, 3], [1, 4, 5])


def test_the_last_contender_left_pays_no_bid_if_they_made_none(deal):
    assert deal(TWO).votes(1, 1, 0).does(Withdraw(1)).column("euro") == [5, 2, 3]


def test_the_chair_moves_on_each_round(deal):
    assert deal(TWO).votes(0, 0, 0).takes_nothing().votes(1, 0, 1)["waiting_for"] == [3]


def test_lowest_and_highest_are_the_first_such_areas_before_the_card(deal):
    card = Card("x", Kind.INVESTMENT, Area.FREEDOM, effects=(0, 3, 0, 0, 0), lowest=1, highest=-2)
    assert deal([card]).votes(1, 0, 0).state.prestige == (2, 7, 4, 3, 3)


def test_an_areas_moves_are_added_up_before_the_marker_is_kept_on_the_board(deal):
    card = Card("x", Kind.INVESTMENT, Area.FREEDOM, effects=(-3, -9, 0, 0, 30), lowest=4)
    assert deal([card], start=(1, 2, 2, 2, 2)).votes(1, 0, 0).state.prestige == (2, 1, 2, 2, 12)


def test_a_marker_on_top_ends_the_game_at_once(deal):
    table = deal(f"{TWO} economy-2", start=(8, 3, 3, 3, 3)).votes(1, 2, 0)
    assert (table["ended_by"], table["winners"], table["market"]) == ("prestige", [1], [None, "justice-2"])
    assert (table["deck"], table["waiting_for"]) == (1, [])
    assert table.refusal(Income(1)) == table.refusal(Skip()) == Reason.GAME_OVER


def test_an_event_that_ends_the_game_is_not_negotiated(deal):
    table = deal([Card("boom", Kind.EVENT, effects=(6, 0, 0, 0, 0)), "justice-2"])
    assert (table["phase"], table["winners"], table["deck"]) == ("over", [1, 2, 3], 1)


def test_events_in_the_first_deal_are_met_one_by_one_before_the_vote(deal):
    table = deal("freedom-1 event-1 event-2 justice-2")
    assert (table["phase"], table["round"], table["market"]) == ("event", 1, ["freedom-1", None])
    assert table.does(Skip()).state.prestige == (2, 1, 3, 3, 3)
    assert (table.does(Skip())["phase"], table["market"]) == ("vote", ["freedom-1", "justice-2"])


def test_income_is_two_tokens_or_three_after_a_pass_and_comes_once(deal):
    table = deal(TWO).votes(1, 0, 0)
    assert table.refusal(Income(1, 2, 1)) == table.refusal(Income(2, 2, 2)) == Reason.TOO_MUCH_INCOME
    table.does(Income(2, 0, 3), Income(1, 1, 1))
    assert table.refusal(Income(2)) == Reason.NOT_YOUR_TURN
    assert (table["round"], table["waiting_for"]) == (1, [3])
    assert table.does(Income(3))["round"] == 2


def test_the_bank_serves_whoever_comes_first(deal):
    table = deal(TWO, purses=[(16, 0)] * 3).votes(0, 0, 0).does(Income(3, 2, 0))
    assert table.refusal(Income(1, 1, 0)) == Reason.BANK_SHORT


def test_two_idle_rounds_in_a_row_redeal_and_the_count_restarts(deal):
    table = deal(f"{TWO} economy-1 economy-2 economy-3").votes(0, 0, 0).takes_nothing().votes(1, 0, 0)
    markets = [table.takes_nothing().votes(0, 0, 0)["market"] for _ in range(4)]
    assert markets == [["economy-1", "justice-2"], ["economy-2", "economy-3"], ["economy-2", "economy-3"], [None, None]]
    assert table["ended_by"] == "deck"


def test_an_event_in_a_redeal_comes_before_income(deal):
    table = deal(f"{TWO} event-1 economy-1").votes(0, 0, 0).takes_nothing().votes(0, 0, 0)
    assert (table["phase"], table["round"]) == ("event", 2)
    assert (table.does(Skip())["phase"], table["market"]) == ("income", ["economy-1", None])


def test_with_no_deck_at_all_the_first_round_is_the_last(deal):
    table = deal("")
    assert table["phase"] == "vote"
    assert table.votes(0, 0, 0)["ended_by"] == "deck"


def test_the_round_limit_comes_before_an_empty_market_and_before_income(deal):
    table = deal(TWO, max_rounds=1).votes(1, 2, 0)
    assert (table["ended_by"], table["winners"], table["round"]) == ("rounds", [1, 2], 1)


@pytest.mark.parametrize(("second", "winners"), [((4, 5), [2]), ((4, 4), [1, 2])])
def test_tokens_break_a_tie_among_the_top_scores_only(deal, second, winners):
    assert deal(TWO, purses=[(5, 3), second, (9, 9)], tie_break="tokens").votes(1, 2, 0)["winners"] == winners


@pytest.mark.parametrize(("space", "winners"), [(1, [1]), (2, [])])
def test_nobody_wins_in_a_collapsed_city(deal, space, winners):
    assert deal("freedom-1", collapse_space=space).votes(1, 0, 0)["winners"] == winners


def test_a_calm_opening_puts_events_back_lower_in_the_deck(deal):
    table = deal("event-1 freedom-1 event-2 justice-2 economy-1 economy-2 economy-3 economy-4", calm_opening=True)
    assert (table["phase"], table["market"]) == ("vote", ["freedom-1", "justice-2"])
    assert " ".join(card.id for card in table.state.deck) == "economy-1 economy-2 event-1 economy-3 economy-4 event-2"


@pytest.mark.parametrize(
    "switches",
    [{"max_proposals": 0}, {"max_rounds": -1}, {"max_rounds": True}, {"approval": []}, {"calm_opening": 1}, {"x": 1}],
)
def test_a_bad_switch_is_named(switches):
    with pytest.raises(BadSetup, match=next(iter(switches))):
        Rules().switched(switches)


def test_whoever_invested_most_wins_a_tie_and_a_bid_is_no_investment(deal):
    table = deal("freedom-1 justice-3", tie_break="invested").votes(1, 2, 1).does(Bid(1, 2, 1), Withdraw(3))
    assert ([seat.invested for seat in table.state.seats], table["winners"]) == ([3, 4, 0], [2])


@pytest.mark.parametrize(("players", "rounds"), [(3, 7), (4, 6), (6, 4)])
def test_larger_tables_play_fewer_rounds(deal, players, rounds):
    assert deal(TWO, players=players, max_rounds=7, max_votes=25).view().rules.max_rounds == rounds


@pytest.mark.parametrize(("trailing_first", "order"), [(False, (2, 3, 1)), (True, (3, 1, 2))])
def test_the_seat_with_least_credit_may_open_the_auction(deal, trailing_first, order):
    table = deal(f"{TWO} economy-free-1", trailing_first=trailing_first).votes(0, 1, 0).takes_nothing()
    assert table.votes(1, 1, 1).view().auction.contenders == order
