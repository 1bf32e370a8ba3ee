"""The moves and ready offers on a screen."""

import re

import pytest

from storydec.game import Accept, Pass, Phase, Propose, Reject, Tokens, Vote
from storydec.lesson import (
    Mode,
    dealing,
    new_table_lesson,
    seating,
    steps,
)
from storydec.render import screens
from tests.render.screen import DECK, Screen
from tests.scenes import TABLE, a_class, moments, move, student, words_of


@pytest.mark.parametrize(("players", "language"), [(3, "pl"), (6, "en"), (5, "pl")])
def test_through_a_whole_game_each_screen_offers_exactly_the_legal_moves(lessons, players, language):
    phases = set()
    for lesson in moments(lessons, a_class(lessons, players, table_size=players, deck=DECK, seed=players)):
        play = lesson.table(1).play
        phases.add(play.game.state.phase)
        for seat in {*play.game.waiting_for[:1], 2}:
            screen = Screen(lesson, student(seat), language)
            offered = screen.offered(seat)
            for one in offered:
                play.game.after(one)
            assert all(one in offered for one in play.game.legal_moves(seat))
            assert screen.context == ({"decision": play.decision} if offered else {})
            assert screen.terms == (screen.offers[0] if screen.offers else {})
        shared = Screen(lesson, TABLE, language)
        assert bool([play.game.after(one) for one in shared.offered(*play.game.waiting_for[:1] or [0])]) == play.live
    assert phases >= {Phase.VOTE, Phase.AUCTION, Phase.INCOME, Phase.OVER}


@pytest.mark.parametrize("language", ["en", "pl"])
def test_a_buyer_who_cannot_pay_alone_is_offered_ways_to_share_the_cost(lessons, language):
    lesson = move(lessons, a_class(lessons, 3, deck=DECK), Vote(1, 2), Pass(2), Pass(3))
    game = lesson.table(1).play.game
    assert game.state.phase is Phase.FUNDING
    screen = Screen(lesson, student(1), language)
    assert len(screen.offers) > 1
    assert all(game.after(one).state.decision > game.state.decision for one in screen.offered(1))
    assert 'name="title"' not in screen.html


def test_a_crisis_on_a_shared_screen_asks_who_proposes(lessons):
    lesson = a_class(lessons, 3, deck=("night-bus", "graffiti-wall", "flood"))
    lesson = move(lessons, lesson, Vote(1, 2), Pass(2), Pass(3))
    screen = Screen(lesson, TABLE)
    assert "Crisis!" in screen.text
    assert '<select name="seat"' in screen.html
    assert all(lesson.table(1).play.game.after(offer) for seat in (1, 2, 3) for offer in screen.offered(seat))


@pytest.mark.parametrize(
    ("change", "words"),
    [
        (steps.pause, "Paused"),
        (dealing.stop, "stopped the game"),
        (lambda draft: seating.mark_absent(draft, 1, 1), "marked absent"),
        (lambda draft: seating.hand_to_bot(draft, 1, 1), "A bot is playing for you"),
    ],
)
def test_a_seat_that_cannot_move_is_told_why_and_offered_nothing(lessons, change, words):
    lesson = a_class(lessons, 3)
    lessons.change(lesson.id, change)
    screen = Screen(lessons.get(lesson.id), student(1))
    assert words in screen.text
    assert screen.moves == []


def test_after_a_no_the_buyer_is_offered_a_concession_and_the_last_veto_has_a_face(lessons):
    offer = Propose(1, {1: Tokens(2, 2)}, effects={"freedom": 1})
    refusal = (offer, Reject(2, "want_credit"), Accept(3))
    lesson = move(lessons, a_class(lessons, 3, deck=DECK), Vote(1, 1), Pass(2), Pass(3), *refusal)
    screen = Screen(lesson, student(1))
    assert "Someone said no" in screen.text
    assert screen.terms == {"pay.1.euro": 2, "pay.1.time": 2, "effects.freedom": 1, "credit.1": 0.75, "credit.2": 0.25}
    lesson = move(lessons, lesson, *refusal)
    against = latest(lesson).partition('class="against"')[2]
    assert f'aria-label="{lesson.table(1).play.game.setup.characters[1].name["en"]}"' in against
    assert "I want a share of the credit" in against


def test_only_reasons_that_could_be_true_are_offered(lessons):
    offer = Propose(1, {1: Tokens(2, 2), 2: Tokens(1, 0)}, effects={"freedom": 1})
    lesson = move(lessons, a_class(lessons, 3, deck=DECK), Vote(1, 1), Pass(2), Pass(3), offer)
    payer, other = ({sent.get("reason") for sent in Screen(lesson, student(n)).moves} for n in (2, 3))
    assert payer - other == {"too_costly"}
    assert "in_return" not in payer


def test_the_device_is_passed_only_where_there_is_someone_to_hide_a_vote_from(lessons):
    assert "Pass the device" in Screen(new_table_lesson(lessons, ["", "", "selfish"]), TABLE).text
    assert "Pass the device" not in Screen(new_table_lesson(lessons, ["selfish", "", "selfish"]), TABLE).text
    assert "at once" in Screen(a_class(lessons, 3, mode=Mode.PARTIES), TABLE).text


def latest(lesson):
    (pile,) = re.findall(r'<li class="[^"]*latest.*?</li>', screens.regions(lesson, student(3), "en")["reveal"], re.S)
    return pile


def test_a_purchase_is_announced_while_the_next_card_is_in_play(lessons):
    lesson = a_class(lessons, 3, deck=("night-bus", "youth-voice", "graffiti-wall"))
    lesson = move(lessons, lesson, Vote(1, 1), Vote(2, 2), Pass(3))
    view = lesson.table(1).play.game.view()
    assert view.phase is Phase.FREE_CHOICE
    assert words_of(latest(lesson)).startswith(f"Night bus ✓ {view.seats[0].character.name['en']} + 1")
