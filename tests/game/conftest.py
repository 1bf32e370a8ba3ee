from dataclasses import replace

import pytest

from storydec.game import Game, IllegalMove, Income, Pass, Rules, Setup, Tokens, Vote


class Table(Game):
    """A game with the words that scenes need."""

    def does(self, *moves):
        for move in moves:
            self.play(move)
        return self

    def votes(self, *slots):
        """Seat by seat; 0 passes."""
        return self.does(*(Vote(seat, slot) if slot else Pass(seat) for seat, slot in enumerate(slots, 1)))

    def takes_nothing(self):
        return self.does(*(Income(seat) for seat in self.waiting_for))

    def refusal(self, move):
        before = (self.state, self.moves, self.events)
        with pytest.raises(IllegalMove) as refused:
            self.play(move)
        assert (self.state, self.moves, self.events) == before
        assert refused.value.text("pl") != refused.value.text("en")
        return refused.value.reason

    def __getitem__(self, key):
        return self.summary()[key]

    def column(self, key):
        return [seat[key] for seat in self["seats"]]


@pytest.fixture
def deal(drill_pack):
    """Seats hold 5/3, 4/4, 3/5, and so again. Markers start on 4, 3, 4, 3, 3 of 12."""

    def deal(cards, players=3, start=None, purses=None, **switches):
        board = drill_pack.board("basic")
        characters = drill_pack.characters[:players]
        if purses:
            characters = tuple(replace(c, tokens=Tokens(*p)) for c, p in zip(characters, purses, strict=True))
        deck = tuple(drill_pack.card(card) if isinstance(card, str) else card for card in _listed(cards))
        return Table(Setup(replace(board, start=start or board.start), characters, deck, Rules(**switches)))

    return deal


def _listed(cards):
    return cards.split() if isinstance(cards, str) else cards
