"""A function plays a seat in the background: a script waits for it, and a notebook may go on to other cells."""

import logging
import threading
import time
from collections.abc import Iterator
from typing import Self
from weakref import WeakValueDictionary

from storydec.bots.functions import Decide, ask, bad_decision, name_of
from storydec.client.connection import Closed, Connection, Update
from storydec.errors import StoryDecError
from storydec.game import View, write_move

LOOK_AGAIN_AFTER = 1
"""Seconds. A pause that is lifted at once can refuse a move and yet bring no update."""
BETWEEN_MOVES = 0.02
"""The server takes 50 messages a second."""

_seated: WeakValueDictionary[str, "Program"] = WeakValueDictionary()


def take_seat(link: str, decide: Decide, *, games: int | None = 1, consent: bool = False) -> "Program":
    """Have `decide(view, legal)` play the seat whose page is at `link`. It returns once it is connected.

    The program leaves after so many `games`, practice rounds apart, and in any case at the lesson's closing step.
    With `consent` it answers yes to a study's question.
    """
    if not callable(decide):
        raise StoryDecError("client.not_a_function", value=repr(decide)[:40])
    if games is not None and (type(games) is not int or games < 1):
        raise StoryDecError("client.bad_games", value=repr(games)[:40])
    connection = Connection(link)
    try:
        connection.update()
        if consent:
            answer = connection.request({"id": f"consent {time.time()}", "do": "consent", "agrees": True})
            if "refused" in answer:
                raise StoryDecError("client.consent_refused", why=answer["why"])
    except BaseException:
        connection.close()
        raise
    if earlier := _seated.get(connection.url):
        earlier.leave()  # A cell that is run again must not leave its old function racing the new one.
    program = _seated[connection.url] = Program(connection, decide, games)
    return program


class Program:
    """A function in a seat, from `take_seat`. As a context manager, it leaves the seat at the block's end."""

    def __init__(self, connection: Connection, decide: Decide, games: int | None) -> None:
        self._connection, self._decide, self._games = connection, decide, games
        self._view: View | None = None
        self._failure: BaseException | None = None
        self._awaited = threading.Event()
        self._done = threading.Event()
        threading.Thread(target=self._run, name="storydec program", daemon=True).start()

    def wait(self, timeout: float | None = None) -> View | None:
        """Wait until it has left, and give its last view. Whatever stopped it early is raised here."""
        deadline = time.monotonic() + (float("inf") if timeout is None else timeout)
        self._awaited.set()
        try:
            # In short waits, since Windows lets Ctrl+C interrupt none.
            while not self._done.wait(min(0.5, deadline - time.monotonic())):
                if time.monotonic() >= deadline:
                    raise TimeoutError(repr(self))
        except BaseException:
            self._awaited.clear()
            raise
        if self._failure:
            raise self._failure
        return self._view

    def leave(self) -> None:
        """Make no more moves, and disconnect."""
        self._connection.close()
        self._done.set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.leave()

    def __repr__(self) -> str:
        view = self._view
        doing = f"seat {view.seat}, round {view.round}, {view.phase}" if view else "no game yet"
        ending = (
            f"; stopped by {type(self._failure).__name__}"
            if self._failure
            else "; has left"
            if self._done.is_set()
            else ""
        )
        return f"<Program {name_of(self._decide)}: {doing}{ending}>"

    def _run(self) -> None:
        try:
            self._play()
        except Closed:
            pass
        except BaseException as error:
            self._failure = error
        self.leave()
        if self._failure and not self._awaited.wait(1):  # Or else a table would wait for a seat, with no word of why.
            logging.getLogger(__name__).error("%r", self, exc_info=self._failure)

    def _play(self) -> None:
        answered = None
        for facts, view in self._updates():
            if view is None or view.seat not in view.waiting_for or not facts["legal_moves"]:
                continue
            # A seat answers a decision once, so this id holds even if the program itself is started again.
            id = f"program {facts['game']} {facts['decision']} {view.seat}"
            if id == answered:
                continue
            move = ask(self._decide, view)
            message = {**write_move(move), "id": id, "decision": facts["decision"], "program": True}
            answer = self._connection.request(message)
            if "ack" in answer:
                answered = id
            elif not answer.get("moved_on"):
                raise bad_decision(self._decide, view, move, answer["why"])
            time.sleep(BETWEEN_MOVES)

    def _updates(self) -> Iterator[Update]:
        """Until its games are played. One that was over before the program came is not among them."""
        update, played = self._connection.update(), set[str]()
        while True:
            facts, view = update
            if view and not facts["practice"] and not _has_ended(update):
                if len(played) == self._games and facts["game"] not in played:
                    return  # The teacher has dealt another in place of its last.
                played.add(facts["game"])
            self._view = view or self._view
            if facts["step"] == "close" or (len(played) == self._games and view and _has_ended(update)):
                return
            yield update
            update = self._connection.update(update, LOOK_AGAIN_AFTER)


def _has_ended(update: Update) -> bool:
    """A stopped game may be resumed for as long as the lesson stays at its step."""
    facts = update.facts
    return bool(facts["phase"] == "over" or (facts["stopped"] and facts["step"] != "play"))
