"""How many taps and words each decision costs a student on the smallest phone."""

import re

import pytest
from playwright.sync_api import expect

from storydec.game import Accept, Offer, Pass, Phase, Propose, Vote, starting_offers
from storydec.lesson import Lessons, steps
from tests.browser.players import ACTION, connected, wait_until_answered
from tests.browsing import PHONE
from tests.scenes import LOBBY, a_class, move, student

DECK = ("youth-voice", "university", "farmers-market", "bike-lanes", "night-bus", "free-lawyer", "flood")
MOST_WORDS = 8
"""In the line that asks the question."""


class Thumb:
    """Taps only what is in view without scrolling."""

    def __init__(self, lessons, lesson, page):
        self.lessons, self.lesson, self.page = lessons, lesson, page

    @property
    def play(self):
        return self.lessons.get(self.lesson.id).table(1).play

    def others(self, *moves):
        move(self.lessons, self.lesson, *moves)

    def decides(self, *targets):
        """Seat 1's move, made with one tap on each target."""
        before, asked = self.play, f"{self.play.decision}-0"
        self.page.wait_for_selector(f"{ACTION}:not([aria-busy]) > [data-key='{asked}']")
        self.line = self.page.locator(".turn").inner_text()
        assert len(re.findall(r"[^\W\d]+", self.line)) <= MOST_WORDS
        for target in targets:
            control = self.page.locator(f"{ACTION} {target}").first
            expect(control).to_be_in_viewport(ratio=0.99)
            control.tap()
            if target == "[name=title]":
                self.page.keyboard.type("Skate park")
        wait_until_answered(self.page, asked)
        return self.play.game.moves[len(before.game.moves)]


@pytest.fixture(params=["en", "pl"])
def thumb(request, server, visit):
    lessons = Lessons(server.db)
    lesson = a_class(lessons, 5, table_size=5, deck=DECK, step=LOBBY)
    lessons.change(lesson.id, steps.play_again)
    path = f"{lesson.path(student(1))}?lang={request.param}"
    page = visit(path, size=PHONE, language=request.param, has_touch=True, reduced_motion="reduce")
    yield Thumb(lessons, lesson, connected(page))
    lessons.close()


def does(name):
    return f"""button[value*='"{name}"']"""


def test_a_vote_and_income_take_one_tap_and_a_proposal_three(thumb):
    expect(thumb.page.locator(".market li").nth(1).locator(".needs-help")).to_be_visible()
    expect(thumb.page.locator(".market li").nth(0).locator(".needs-help")).to_be_hidden()
    assert thumb.decides("[data-name=vote-1]") == Vote(1, 1)
    thumb.others(*map(Pass, range(2, 6)))
    proposal = thumb.decides("[name=title]", ".offer:nth-child(2)", does("propose"))
    assert isinstance(proposal, Propose) and proposal.title == "Skate park" and len(proposal.pay) > 1
    thumb.others(*map(Accept, range(2, 6)))
    while thumb.play.game.view().phase is not Phase.INCOME:
        thumb.others(thumb.play.game.legal_moves(thumb.play.game.waiting_for[0])[0])
    assert thumb.decides(does("income")).seat == 1


def test_a_raised_bid_and_a_refusal_with_its_reason_take_two_taps(thumb):
    thumb.others(Vote(1, 3), Vote(2, 3), Vote(3, 1), Pass(4), Pass(5))
    made = {}
    while (game := thumb.play.game).view().phase is not Phase.INCOME:
        view = game.view(game.waiting_for[0])
        if view.negotiation and not view.negotiation.proposal:
            thumb.others(starting_offers(view)[Offer.EVEN])
        elif view.seat != 1:
            thumb.others(game.legal_moves(view.seat)[-1 if view.auction else 0])
        elif view.auction:
            made["bid"] = thumb.decides(".more summary", ".more button")
        else:
            made["answer"] = thumb.decides(".more summary", ".reasons button")
            pay = view.negotiation.proposal.terms.pay.get(1, ())
            assert re.findall(r"\d+", thumb.line) == [str(tokens) for tokens in pay if tokens]
    assert made["bid"].euro + made["bid"].time > 0
    assert made["answer"].reason
