from pathlib import Path

import pytest

from storydec.game import Tokens, events
from storydec.gamefile import read_game
from storydec.render.sentences import describe, reason_text, steps_text, tokens_text

GAMES = Path(__file__).parents[1] / "games"


@pytest.mark.parametrize("language", ["en", "pl"])
def test_all_that_matters_in_a_whole_game_becomes_a_sentence(language):
    for players in (3, 4, 5, 6):
        game = read_game(GAMES / f"whole-game-{players}-players.json")
        for event in game.events:
            sentence = describe(event, game, language)
            if not isinstance(event, events.CardDealt | events.NegotiationOpened):
                assert sentence.endswith(".")
                assert not set(sentence) & set("{}")


@pytest.mark.parametrize(
    ("tokens", "polish"),
    [
        (Tokens(2, 1), "2 Euro i 1 żeton Czasu"),
        (Tokens(0, 3), "3 żetony Czasu"),
        (Tokens(0, 5), "5 żetonów Czasu"),
    ],
)
def test_polish_counts_tokens_in_three_forms(tokens, polish):
    assert tokens_text(tokens, "pl") == polish


def test_gains_are_told_before_losses():
    assert steps_text((-1, 0, 0, 2, 0), "en") == "Justice +2, Freedom −1"


def test_a_listed_reason_is_translated_and_a_typed_one_is_not():
    assert reason_text("too_costly", "pl") == "To dla mnie za drogo"
    assert reason_text("{no} way", "pl") == "{no} way"


def test_a_purchase_names_the_role_the_price_and_what_it_moved():
    game = read_game(GAMES / "the-auction-loser-pays-nothing.json")
    bought = next(event for event in game.events if isinstance(event, events.Bought))
    role = game.state.seat(bought.seat).character.name["en"]
    price = tokens_text(bought.card.cost + bought.bid, "en")
    moved = steps_text(bought.card.effects, "en")
    assert describe(bought, game, "en") == f"{role} buys “{bought.card.title['en']}” for {price}. {moved}."
