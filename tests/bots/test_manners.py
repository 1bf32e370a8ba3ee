"""How bots behave at the table."""

from collections import Counter
from random import Random

import pytest

from storydec.bots import STYLES, choose, play_out
from storydec.bots.judgement import favourite_area
from storydec.game import (
    AREAS,
    CLASSROOM,
    Abandon,
    Accept,
    Area,
    Board,
    Card,
    Character,
    Game,
    Income,
    Kind,
    Objection,
    Pass,
    Propose,
    Reject,
    Rules,
    Setup,
    Tokens,
    Vote,
)
from storydec.game.events import Answered, AuctionWon, Proposed

BOARD = Board("town", 12, (4, 4, 2, 4, 4))
COUNCIL = tuple(Character(name, Tokens(4, 4)) for name in "abc")
PROJECTS = tuple(Card(f"project-{n}", Kind.FREE_CHOICE, Area.FREEDOM) for n in range(4))
BRIDGE = Card("bridge", Kind.INVESTMENT, Area.ECONOMY, Tokens(5, 4), (0, 0, 0, 0, 3))
FLOOD = Card("flood", Kind.EVENT, effects=(-2, 0, 0, 0, 0))


def table(*deck, rules=CLASSROOM):
    return Game(Setup(BOARD, COUNCIL, deck, rules))


def buying(game, buyer):
    """`buyer` alone votes for the first slot."""
    for seat in (1, 2, 3):
        game.play(Vote(seat, 1) if seat == buyer else Pass(seat))
    return game


def project(seat, **terms):
    return Propose(seat, **{"pay": {seat: Tokens(2, 2)}, "effects": {"freedom": 2}, **terms})


def put(game, proposal, **refusals):
    """Everyone asked accepts, but for `seat2="a reason"`."""
    game.play(proposal)
    for seat in game.waiting_for:
        reason = refusals.get(f"seat{seat}")
        game.play(Accept(seat) if reason is None else Reject(seat, reason))
    return game


def next_round(game):
    for seat in game.waiting_for:
        game.play(Income(seat, 1, 1))
    return game


def moves(game, seat, style):
    return [choose(game.view(seat), style, Random(seed)) for seed in range(40)]


@pytest.mark.parametrize("style", STYLES)
def test_a_fair_project_is_mostly_accepted(style):
    game = buying(table(*PROJECTS), 1)
    game.play(project(1, credit={1: 0.75, 2: 0.25}))
    assert moves(game, 2, style).count(Accept(2)) > 30


@pytest.mark.parametrize("style", STYLES)
@pytest.mark.parametrize(
    ("terms", "objection"),
    [
        ({"pay": {2: Tokens(4, 4)}, "effects": {"freedom": 1}}, Objection.WANT_CREDIT),
        ({"pay": {}, "effects": {"freedom": 5}, "take": {1: Tokens(9, 9)}}, Objection.TOO_CHEAP),
        ({"effects": {"freedom": 1, "justice": -3, "economy": -3, "education": -3}}, None),
    ],
)
def test_an_outrageous_project_is_refused_with_its_reason(style, terms, objection):
    game = buying(table(*PROJECTS, rules=Rules()), 1)
    game.play(project(1, **terms))
    refusals = Counter(move.reason for move in moves(game, 2, style) if isinstance(move, Reject))
    assert refusals.total() > 30
    assert set(refusals) <= ({objection} if objection else {Objection.BAD_FOR_CITY, Objection.WANT_CREDIT})


def test_a_seat_that_wants_credit_is_offered_a_quarter():
    game = put(buying(table(*PROJECTS), 1), project(1), seat3=Objection.WANT_CREDIT)
    assert moves(game, 1, "selfish")[0].credit == {1: 0.75, 3: 0.25}


def test_a_reason_typed_by_a_person_is_met_with_credit_too():
    game = put(buying(table(*PROJECTS), 1), project(1), seat2="I just don't like it")
    assert moves(game, 1, "cooperative")[0].credit == {1: 0.75, 2: 0.25}


def test_a_project_called_bad_for_the_city_gains_a_step_where_the_city_is_weakest():
    game = put(buying(table(*PROJECTS), 1), project(1), seat2=Objection.BAD_FOR_CITY)
    assert moves(game, 1, "cooperative")[0].effects == {"freedom": 2, "environment": 1}


def test_a_seat_that_finds_funding_too_costly_is_let_off():
    game = buying(table(BRIDGE, *PROJECTS), 1)
    put(game, Propose(1, {1: Tokens(4, 4), 2: Tokens(1, 0)}), seat2=Objection.TOO_COSTLY)
    assert moves(game, 1, "selfish")[0].pay == {1: Tokens(4, 4), 3: Tokens(1, 0)}


def test_with_nothing_new_to_offer_a_bot_gives_up():
    game = put(buying(table(*PROJECTS), 1), project(1), seat2=Objection.TOO_COSTLY)
    assert moves(game, 1, "selfish")[0] == Abandon(1)


def vetoed_by_seat_two():
    game = buying(table(*PROJECTS), 1)
    put(game, project(1), seat2="").play(Abandon(1))
    return buying(next_round(game), 2)


def test_a_veto_is_answered_in_kind_and_only_by_its_victim():
    game = vetoed_by_seat_two()
    game.play(project(2))
    assert set(moves(game, 1, "selfish")) == {Reject(1, Objection.IN_RETURN)}
    assert set(moves(game, 1, "cooperative")) == {Reject(1, Objection.IN_RETURN), Accept(1)}
    assert Reject(3, Objection.IN_RETURN) not in moves(game, 3, "selfish")


def test_a_share_of_the_credit_makes_peace():
    game = vetoed_by_seat_two()
    game.play(project(2, credit={2: 0.75, 1: 0.25}))
    assert Accept(1) in moves(game, 1, "selfish")


def test_the_whole_table_turns_on_a_seat_that_refuses_everything():
    game = buying(table(*PROJECTS), 1)
    for _ in range(2):
        put(game, project(1), seat2="")
    buying(next_round(game), 2).play(project(2, credit={2: 0.75, 3: 0.25}))
    assert set(moves(game, 3, "cooperative")) == {Reject(3, Objection.IN_RETURN)}


def test_a_team_player_asks_the_council_to_repair_a_flood_and_a_selfish_bot_may_not():
    game = table(FLOOD, *PROJECTS, rules=Rules(repair_price=2))
    paid = {style: {Tokens.sum(move.pay.values()).total for move in moves(game, 1, style)} for style in STYLES}
    assert paid["cooperative"] == {4}
    assert paid["selfish"] == {0, 4}


def test_a_champion_votes_for_its_own_area():
    def card(area):
        return Card(area, Kind.INVESTMENT, area, Tokens(2, 1), tuple(2 * (area is other) for other in AREAS))

    game = Game(Setup(BOARD, tuple(Character(n, Tokens(4, 4)) for n in "abcdef"), tuple(map(card, AREAS))))
    favourites = [favourite_area(game.view(seat)) + 1 for seat in range(1, 7)]
    assert [Counter(moves(game, seat, "champion")).most_common(1)[0][0].slot for seat in range(1, 7)] == favourites
    assert len(set(favourites)) > 1


def test_over_many_games_bots_bid_and_give_many_kinds_of_reason(drill_pack):
    games = [Game(Setup.shuffled(drill_pack, 6, rules=CLASSROOM, seed=seed)) for seed in range(40)]
    events = [event for seed, game in enumerate(games) for event in play_out(game, STYLES * 2, seed).events]
    reasons = {event.reason for event in events if isinstance(event, Answered) and not event.accepted}
    assert len(reasons) >= 4
    assert reasons <= set(Objection)
    assert any(event.bid for event in events if isinstance(event, AuctionWon))


def test_the_test_styles_keep_their_habits(drill_pack):
    game = Game(Setup.shuffled(drill_pack, 4, seed=2))
    game = play_out(game, ["always_veto", "always_pass", "cooperative", "champion"], 1)
    assert {e.accepted for e in game.events if isinstance(e, Answered) and e.seat == 1} == {False}
    assert not any(isinstance(move, Vote) and move.seat == 2 for move in game.moves)
    assert any(isinstance(event, Proposed) for event in game.events)
