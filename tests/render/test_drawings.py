import re
from dataclasses import replace

import pytest
import tinycss2
from IPython.core.formatters import DisplayFormatter

import storydec
from storydec import Pass, Vote
from storydec.simulation import Trial, simulate
from tests.scenes import words_of
from tests.worked_game import DECK, STORMY, game, lesson_of


def in_a_cell(thing):
    return DisplayFormatter().format(thing)[0]


@pytest.fixture
def polish():
    storydec.draw_in("pl")
    yield
    storydec.draw_in("en")


@pytest.fixture
def things(lessons, drill_pack):
    pack, played = storydec.load_pack(), storydec.new_game(6, seed=1)
    lesson = storydec.open_lesson(lesson_of(lessons, drill_pack, STORMY).id, lessons.database.name)
    pieces = [pack, pack.cards[0], pack.characters[0], pack.boards[0]]
    return [played, played.view(2), *pieces, lesson, *storydec.slides_of(lesson), simulate(Trial(pack, 3, 5))]


def test_each_thing_draws_itself_modestly_with_styles_that_stay_inside(things):
    for thing in things:
        cell = in_a_cell(thing)
        assert re.fullmatch(r"<[^\n]{1,100}>", cell["text/plain"])
        html = cell["text/html"]
        assert len(html) < 50_000
        assert not re.search(r"<script|<link|src=\"http|url\(\"?http", html)
        scope, css = re.match(r'<div class="(\w+)[^>]*><style>(.*?)</style>', html).groups()
        assert all(
            rule.type == "qualified-rule" and tinycss2.serialize(rule.prelude).startswith(f"div.{scope}")
            for rule in tinycss2.parse_stylesheet(css)
        )


def test_every_moment_of_a_game_is_drawn_and_nothing_in_it_floods_a_cell(drill_pack):
    whole = game(drill_pack, STORMY)
    for n in range(len(STORMY) + 1):
        played = whole.rewound(n)
        view = played.view(1)
        assert f"Round {view.round}" in words_of(in_a_cell(view)["text/html"])
        parts = (view.events, view.market, view.seats, view.auction, view.negotiation, played.setup, played.state)
        for part in (played, played.events, *parts):
            assert len(in_a_cell(part)["text/plain"]) < 400
    assert str(view) == "<View of seat 1: over in round 2, won by [1]>"
    assert whole.events == tuple(whole.events)


def test_neither_a_secret_vote_nor_the_decks_order_changes_what_others_see(drill_pack):
    one = game(drill_pack, [Vote(1, 2)])
    others = game(drill_pack, [Vote(1, 3)]), game(drill_pack, [Pass(1)], deck=[*DECK[:3], *DECK[:2:-1]])
    for other in others:
        for look in (lambda g: g, lambda g: g.view(), lambda g: g.view(2), lambda g: g.state, lambda g: g.setup):
            assert in_a_cell(look(one)) == in_a_cell(look(other))
        assert in_a_cell(one.view(1)) != in_a_cell(other.view(1))
    assert "Your secret vote: a pass" in in_a_cell(others[1].view(1))["text/html"]


def test_without_styles_a_card_is_told_in_words_of_the_chosen_language(polish):
    card = replace(storydec.load_pack().card("speakers-corner"), title={"en": "<b>Loud</b>"})
    html = in_a_cell(card)["text/html"]
    assert "<b>Loud" not in html
    assert 'class="cell-drawing" style="display:none"' in html
    plain = words_of(html.partition('<div class="cell-plain">')[2])
    assert plain.endswith("Wolność · 2 Euro i 3 żetony Czasu · Wolność +2, Sprawiedliwość −1")
    with pytest.raises(storydec.StoryDecError, match="no language 'PL'"):
        storydec.draw_in("PL")
