"""A function in a live seat, through the real server."""

import asyncio
import json
import random
import socket
import threading
from dataclasses import replace
from functools import partial

import pytest

from storydec import IllegalMove, Pass, Reject, StoryDecError, Vote, bots, new_game, research
from storydec.analysis.seat_history import Hand
from storydec.analysis.uploaded_games import Uploads
from storydec.client import take_seat
from storydec.client.connection import Connection
from storydec.client.views import ViewReader, ViewWriter
from storydec.game import Away, Back, LastRound, Skip, State
from storydec.i18n import translator
from storydec.lesson import PROJECTOR, Lessons, Step, StepKind, dealing, joining, new_lesson, playing, steps
from storydec.lesson.study import enrol_in_study
from storydec.ui.console.needs import standing
from tests.classroom import WORKSHOP, Classroom
from tests.server.wire import Wire
from tests.serving import PATIENCE, Server, wait_until
from tests.studies import small_study

PLAN = replace(
    WORKSHOP,
    steps=[
        Step(kind=StepKind.LOBBY, minutes=5),
        Step(kind=StepKind.PRACTICE, minutes=5, switches={"max_rounds": 1}),
        Step(kind=StepKind.PLAY, minutes=20, switches={"max_rounds": 3}),
        Step(kind=StepKind.DEBRIEF, minutes=5),
        Step(kind=StepKind.CLOSE),
    ],
)


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running
        assert "Traceback" not in running.log


class Table:
    """Three seats with links, and their teacher."""

    def __init__(self, server, step=2, **options):
        self.lessons = Lessons(server.db)
        lesson = new_lesson(self.lessons, PLAN, 3, links=True, seed=3, **options)
        self.id, self.paths = lesson.id, [lesson.path(student.holder) for student in lesson.students.values()]
        self.links = [server.url + path for path in self.paths]
        self.teacher = partial(self.lessons.change, self.id)
        self.teacher(steps.go_to_step, step)

    @property
    def lesson(self):
        return self.lessons.get(self.id)

    @property
    def play(self):
        return self.lesson.table(1).play


class Thinker:
    """A bot that thinks until the test lets it go on."""

    def __init__(self):
        self.asked, self._turns = 0, threading.Semaphore(0)

    def __call__(self, view, legal):
        self.asked += 1
        self._turns.acquire(timeout=PATIENCE)
        return legal[0]

    def is_asked(self, times):
        wait_until(lambda: self.asked >= times)

    def goes_on(self, moves=1):
        self._turns.release(moves)


def first(view, legal):
    return legal[0]


def test_three_functions_in_one_running_loop_get_the_views_of_the_servers_own_game(server):
    table, asked = Table(server, step=0), []

    def decide(view, legal):
        asked.append((view, legal))
        return bots.choose(view, "selfish", random.Random(view.round))

    async def cell():
        programs = [take_seat(link, decide) for link in table.links]
        table.teacher(steps.next_step)
        wait_until(lambda: table.play.game.outcome)
        table.teacher(steps.next_step)
        return [program.wait(PATIENCE) for program in programs]

    last = asyncio.run(cell())

    practice, game = (play.game for play in table.lesson.table(1).plays)
    moments = [one.rewound(n) for one in (practice, game) for n in range(len(one.moves))]
    offered = [(then.view(seat), then.legal_moves(seat)) for then in moments for seat in then.waiting_for]
    assert len(asked) >= len(moments) > 30
    assert [given for given in asked if given not in offered] == []
    assert last == [game.view(seat) for seat in (1, 2, 3)]
    assert game.outcome


def test_any_view_comes_through_json_as_it_was_and_a_state_does_not():
    met = set()
    for seed in range(8):
        game, chance = new_game(4, rules="classroom", seed=seed), random.Random(seed)
        writer, reader = ViewWriter(), ViewReader()
        while game.waiting_for:
            moves = game.legal_moves(game.waiting_for[0])
            try:
                game.play(chance.choice(moves if chance.random() < 0.9 else [Away(2), Back(2), Skip(), LastRound()]))
            except IllegalMove:
                game = game.rewound(len(game.moves) - 1)
            view = reader.read(json.loads(json.dumps(writer.write(game.view(1)))))
            assert view == game.view(1)
        assert repr([*view, *view.events]) == repr([*game.view(1), *game.events])
        met |= set(map(type, view.events))
    assert len(met) >= 18
    with pytest.raises(KeyError, match=State.__name__):
        ViewWriter().write(game.view(1)._replace(deck=game.state))


def test_the_socket_tells_a_program_no_vote_and_no_card_of_the_deck(server):
    table, heard = Table(server), []
    voter = Wire(server, table.paths[0])
    for id, vote in enumerate([{"do": "vote", "slot": 1}, {"do": "pass"}]):
        voter.ask({"id": id, **vote})
        heard.append(Wire(server, table.paths[1], "?python=1").heard[0]["python"])

    game, sent = table.play.game, json.dumps(heard[0])
    assert heard[0] == heard[1]
    assert f'"{game.state.market[0].id}"' in sent
    assert [card.id for card in game.state.deck if f'"{card.id}"' in sent] == []


def test_a_program_moves_again_after_a_pause_a_stop_and_an_undo(server):
    table, thinker = Table(server), Thinker()
    with take_seat(table.links[0], thinker) as program:
        for times, (halt, go_on) in enumerate([(steps.pause, (steps.pause, False)), (dealing.stop, (steps.resume,))]):
            thinker.is_asked(2 * times + 1)
            table.teacher(halt)
            thinker.goes_on()
            with pytest.raises(TimeoutError, match="Thinker: seat 1, round 1, vote"):
                program.wait(0.3)
            assert table.play.game.moves == ()
            table.teacher(*go_on)
            thinker.goes_on()
            wait_until(lambda: table.play.game.moves == (Vote(1, 1),))
            table.teacher(playing.undo, 1)
        thinker.goes_on()
        wait_until(lambda: table.play.game.moves)
    assert [bool(played.undone_by) for played in table.play.log] == [True, True, False]


def test_a_cell_that_is_run_again_replaces_its_function(server):
    table, thinker = Table(server), Thinker()
    earlier = take_seat(table.links[0], thinker)
    thinker.is_asked(1)
    with take_seat(table.links[0], lambda view, legal: thinker.goes_on() or Pass(1)):
        earlier.wait(PATIENCE)
        assert wait_until(lambda: table.play.game.moves) == (Pass(1),)


def test_the_teachers_undo_reaches_past_a_program_to_a_person(server):
    table = Table(server)
    Wire(server, table.paths[0]).ask({"id": 1, "do": "pass"})
    with take_seat(table.links[1], first):
        wait_until(lambda: len(table.play.log) == 2)
        assert playing.undoable(table.play).move == Pass(1)


def test_a_game_goes_on_through_a_killed_server_and_lost_answers_with_each_move_made_once(tmp_path, monkeypatch):
    send, sent = Connection._send, []

    def send_and_drop(connection, message):
        send(connection, message)
        if connection._socket:
            sent.append(message.get("id"))
            if len(sent) % 9 == 0:
                connection._socket.protocol.stream.close()

    monkeypatch.setattr(Connection, "_send", send_and_drop)
    with Server(tmp_path) as server:
        table, thinker = Table(server), Thinker()
        programs = [take_seat(link, bot) for link, bot in zip(table.links, (thinker, first, first), strict=True)]
        thinker.goes_on(3)
        thinker.is_asked(4)
        server.kill()
        thinker.goes_on(1000)
        server.start()
        last = [program.wait(PATIENCE) for program in programs]

    answers = [(played.decision, played.move.seat) for played in table.play.log]
    assert len(answers) == len(set(answers)) <= len(set(sent)) < len(sent)
    assert table.play.game.outcome
    assert last == [table.play.game.view(seat) for seat in (1, 2, 3)]


def test_a_program_leaves_when_its_game_is_given_up_or_else_at_the_close(server):
    table = Table(server)
    once, always = take_seat(table.links[0], first), take_seat(table.links[1], first, games=None)
    wait_until(lambda: len(table.play.log) == 2)

    table.teacher(steps.next_step)
    assert once.wait(PATIENCE).outcome is None
    table.teacher(steps.play_again)
    wait_until(lambda: table.play.game.moves == (Vote(2, 1),))
    table.teacher(steps.go_to_step, len(table.lesson.workshop.steps) - 1)
    assert always.wait(PATIENCE).votes == {2: 1}


def test_an_illegal_move_or_an_exception_stops_the_program_and_is_told(server, caplog):
    table = Table(server)
    with pytest.raises(IllegalMove, match=r"“<lambda>” in seat 1 returned Vote\(seat=1, slot=9\).*no card in that"):
        take_seat(table.links[0], lambda view, legal: Vote(1, 9)).wait(PATIENCE)

    unattended = take_seat(table.links[0], lambda view, legal: 1 / 0)
    wait_until(lambda: "1 / 0" in caplog.text)
    with pytest.raises(ZeroDivisionError):
        unattended.wait(PATIENCE)
    assert table.play.game.moves == ()


def test_a_move_that_only_the_lesson_refuses_is_told_too(server):
    def wordy(view, legal):
        return Reject(view.seat, "No. " * 100) if Reject(view.seat) in legal else legal[0]

    links = Table(server).links
    with (
        take_seat(links[0], first),
        take_seat(links[1], first),
        pytest.raises(IllegalMove, match=r"“wordy” in seat 3 returned Reject.*the limit is 300"),
    ):
        take_seat(links[2], wordy).wait(PATIENCE)


def test_a_link_that_is_no_seat_is_told_at_once(server):
    table = Table(server)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        for link, told in {
            f"/{table.paths[0]}": "whole address",
            f"{table.links[0]}x": "does not work any more",
            server.url + table.lesson.path(PROJECTOR): "one student's link",
            f"http://127.0.0.1:{deaf.getsockname()[1]}/{table.paths[0]}": r"at 127.0.0.1:\d+ cannot be reached",
        }.items():
            with pytest.raises(StoryDecError, match=told):
                take_seat(link, first)
    with pytest.raises(StoryDecError, match="not by 'selfish'"):
        take_seat(table.links[0], "selfish")
    with pytest.raises(StoryDecError, match="does not ask for consent"):
        take_seat(table.links[0], first, consent=True)

    program = take_seat(f"{table.links[0]}/?lang=pl", first)
    code = table.teacher(joining.seat_code, 1, 1)
    table.teacher(joining.admit, table.lesson.codes[code])
    with pytest.raises(StoryDecError, match="does not work any more"):
        program.wait(PATIENCE)


def test_a_program_in_a_study_is_exported_only_if_it_is_told_to_consent(server):
    table = Table(server, prepare=partial(enrol_in_study, study=small_study(), class_number=1))
    with take_seat(table.links[0], first, consent=True), take_seat(table.links[1], first):
        wait_until(lambda: len(table.play.log) == 2)
    people = research.read_lessons(table.id, db=server.db).participants
    assert people[["seat", "consent", "program"]].to_numpy().tolist() == [[1, "agreed", True]]


def test_the_data_the_review_and_the_console_tell_a_program_from_a_person(tmp_path):
    room = Classroom(tmp_path / "db").start()
    room.send(1, "pass")
    room.send(2, "pass", program=True)

    def labels():
        online = {student.holder for student in room.lesson.students.values()}
        return [one.status for one in standing(room.lesson, room.lesson.table(1), online, translator("en")).sitters]

    assert labels() == ["here", "program", "here"]
    room.send(2, "vote", slot=1)
    assert labels() == ["here", "here", "here"]

    research.export(room.id, format="package", out=tmp_path / "data", db=tmp_path / "db")
    data = research.read_package(tmp_path / "data")
    for frame in (data.participants, data.seats, data.moves, data.votes):
        assert frame["program"].tolist() == [False, True, False]
    assert set(data.moves["actor"]) == {"student"}

    research.export(room.id, format="games", out=tmp_path / "games.zip", db=tmp_path / "db")
    uploads = Uploads({"games.zip": (tmp_path / "games.zip").read_bytes()})
    assert uploads.read(uploads.games[0]).hands == [Hand.OWN, Hand.BOT, Hand.OWN]
    assert ["program" in row.body for row in room.lessons.rows(room.id) if row.kind == "move"] == [False, True, False]
