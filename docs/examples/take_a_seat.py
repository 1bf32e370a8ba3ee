"""A function plays seats of a lesson, beside people.

python take_a_seat.py http://HOST:PORT/s/LESSON/SECRET...
"""

import random
import sys

from storydec import Accept
from storydec.client import take_seat


def decide(view, legal):
    """Accept every proposal, and otherwise do anything legal."""
    return Accept(view.seat) if Accept(view.seat) in legal else random.choice(legal)


for program in [take_seat(link, decide) for link in sys.argv[1:]]:
    view = program.wait()
    print("Winners:", list(view.outcome.winners) if view and view.outcome else "none, as the game was stopped")
