"""Random play in OpenSpiel's Python games. `simulation.py` runs this in an environment that has OpenSpiel."""

import json
import random
import sys
import time
from importlib.metadata import version

import pyspiel
from open_spiel.python.games import block_dominoes, kuhn_poker, liars_poker, tic_tac_toe  # noqa: F401

GAMES = ("python_kuhn_poker", "python_tic_tac_toe", "python_block_dominoes", "python_liars_poker")


def moves_per_second(name: str, seconds: float) -> float:
    """Dealing is counted as moves, which favours the peer: it is the cheapest kind."""
    game, chance, moves, start = pyspiel.load_game(name), random.Random(1), 0, time.process_time()
    while time.process_time() - start < seconds:
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(chance.choice(state.legal_actions()))
            moves += 1
    return moves / (time.process_time() - start)


if __name__ == "__main__":
    rates = {name: moves_per_second(name, float(sys.argv[1])) for name in GAMES}
    print(json.dumps({"version": version("open_spiel"), "rates": rates}))
