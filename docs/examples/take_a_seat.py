"""A program that plays one seat of a lesson, beside people. It needs `pip install websockets`.

python take_a_seat.py http://HOST:PORT/s/LESSON/SECRET
"""

import json
import random
import sys

from websockets.sync.client import connect


def decide(view):
    """Accept every proposal, and otherwise do anything legal."""
    legal = view["legal_moves"]
    return {"do": "accept"} if {"do": "accept"} in legal else random.choice(legal)


with connect(sys.argv[1].replace("http", "ws", 1) + "/ws", proxy=None) as socket:
    answered = None
    for message in map(json.loads, socket):
        if "refused" in message:
            print("Refused:", message["why"])  # Someone else was quicker. The next view says what is asked now.
        view = message.get("view")
        if view and view["phase"] == "over" and view["step"] == "play":
            print("Winners:", view["winners"])
            break
        if view and view["seat"] in view["waiting_for"] and view["legal_moves"]:
            # The bank can run short during income, so a view with other legal moves is answered anew.
            asked = (view["game"], view["decision"], len(view["legal_moves"]))
            if asked != answered:
                answered = asked
                socket.send(json.dumps({"id": str(asked), "decision": view["decision"], **decide(view)}))
