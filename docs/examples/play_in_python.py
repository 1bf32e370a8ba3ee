"""A program of one's own in seat 1, against three seats that move at random. It sees only its view."""

import random

import storydec
from storydec import Accept, Reject, Vote


def decide(view, legal):
    """Vote for the cheapest card that it can pay for, and refuse to pay for anyone else's."""
    me = view.me
    if view.phase == "vote":
        market = [(card.cost.total, slot, card) for slot, card in enumerate(view.market, 1) if card]
        cheap = [slot for _, slot, card in sorted(market) if card.cost and me.tokens.covers(card.cost)]
        if cheap:
            return Vote(me.number, cheap[0])
    if view.negotiation and view.negotiation.proposal:
        return Reject(me.number) if me.number in view.negotiation.proposal.terms.pay else Accept(me.number)
    return legal[0]


wins = 0
for seed in range(20):
    game, chance = storydec.new_game(players=4, rules="classroom", seed=seed), random.Random(seed)
    while game.waiting_for:
        seat = game.waiting_for[0]
        legal = game.legal_moves(seat)
        game.play(decide(game.view(seat), legal) if seat == 1 else chance.choice(legal))
    wins += 1 in game.outcome.winners
print(f"Seat 1 won {wins} of 20 games.")
