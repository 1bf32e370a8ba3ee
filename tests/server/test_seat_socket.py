"""A seat's connection, and joining, through the real server."""

import json
from urllib.parse import urlencode

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus

from storydec.lesson import GUEST, PROJECTOR, Holder, Lessons, Role, joining, playing, steps, talking
from storydec.server.device import BURST
from storydec.server.routes.joining import WRONG_CODES
from tests.crowd import new_class
from tests.server.wire import Wire
from tests.serving import Server, wait_until


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server(tmp_path_factory.mktemp("home")) as running:
        yield running
        assert "Traceback" not in running.log


@pytest.fixture
def teacher(server):
    return Lessons(server.db)


def type_code(server, code, **headers):
    headers["Content-Type"] = "application/x-www-form-urlencoded"
    return server.request("POST", "join", headers=headers, body=urlencode({"code": code}))


def test_a_lesson_made_while_the_server_runs_is_played_over_its_links(server):
    made = server.run("new", "first-council", "--students", 7, "--table-size", 4, "--start")
    assert [len(table["seats"]) for table in made["tables"]] == [4, 3]
    assert {server.get(path).status for t in made["tables"] for path in [t["screen"], *t["seats"]]} == {200}
    one, two, _ = (Wire(server, path) for path in made["tables"][1]["seats"])

    assert one.ask({"id": "x", "do": "vote", "slot": 2}) == {"ack": "x"}

    assert one.view["votes"] == {"1": 2}
    assert two.until(lambda view: view["waiting_for"] == [2, 3])["votes"] == {}


def test_a_pages_socket_sends_only_what_changed_since_the_page(server, teacher):
    lesson = new_class(teacher, 3)
    path = lesson.path(lesson.students[1].holder)
    server.get(path)
    teacher.change(lesson.id, talking.send_message, "Eyes front")
    Wire(server, path).until(lambda view: view["message"])

    whole, rest = (Wire(server, path, f"?regions=1&seq={seq}").heard[0]["regions"] for seq in ("", lesson.seq))

    assert "Eyes front" in rest["notice"]
    assert "frame" in whole.keys() - rest.keys()


def test_everyone_taps_in_the_same_instant_and_twice(server, teacher):
    lesson = new_class(teacher)
    seats = Wire.to_seats(server, lesson)

    for seat in seats * 2:
        seat.send({"id": 7, "do": "pass"})

    assert [seat.answer() for seat in seats * 2] == [{"ack": 7}] * 60
    assert [len(play.game.moves) for play in teacher.get(lesson.id).plays] == [5] * 6


def test_the_teachers_undo_reaches_the_seat_and_a_resend_does_not_redo_it(server, teacher):
    lesson = new_class(teacher, 3)
    seat = Wire.to_seats(server, lesson)[0]
    seat.ask({"id": 1, "do": "pass"})

    teacher.change(lesson.id, playing.undo, 1)

    seat.until(lambda view: view["waiting_for"] == [1, 2, 3])
    assert seat.ask({"id": 1, "do": "pass"}) == {"ack": 1}
    assert teacher.get(lesson.id).plays[0].game.moves == ()


@pytest.mark.parametrize(
    ("message", "id", "says"),
    [
        ("not JSON", None, "JSON object"),
        (b"\xff\xfe\x00", None, "JSON object"),
        ("[1]", None, "JSON object"),
        ("[" * 10_000, None, "JSON object"),
        ('{"id": NaN, "do": "pass"}', None, "JSON object"),
        ('{"id": 1e999, "do": "pass"}', None, "needs an `id`"),
        ('{"id": 3, "do": "pass"', 3, "JSON object"),
        ({"do": "pass"}, None, "needs an `id`"),
        ({"id": {}, "do": "pass"}, None, "needs an `id`"),
        ({"id": 4, "do": "dance"}, 4, "not a move"),
        ({"id": 5, "do": "vote", "slot": 10**400}, 5, "no card"),
        ({"id": 6, "do": "away"}, 6, "Only the teacher"),
        ({"id": 7, "do": "pass", "decision": -1}, 7, "Too late"),
        ({"do": "reject", "reason": "x" * 2_000_000, "id": "big"}, "big", "at most"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_bad_message_is_refused_and_the_seat_plays_on(server, teacher, message, id, says):
    seat = Wire(server, (lesson := new_class(teacher, 3)).path(lesson.students[1].holder))

    refusal = seat.ask(message)

    assert refusal["refused"] == id
    assert says in refusal["why"]
    assert seat.ask({"id": "next", "do": "pass"}) == {"ack": "next"}


def test_a_flood_is_refused_and_disturbs_nobody_else(server, teacher):
    flooder, neighbour, _ = Wire.to_seats(server, new_class(teacher, 3))

    for _ in range(BURST * 10):
        flooder.send("?")

    assert neighbour.ask({"id": 1, "do": "pass"}) == {"ack": 1}
    assert any("Slow down" in flooder.answer()["why"] for _ in range(BURST * 10))
    flooder.socket.socket.close()


def test_no_page_or_socket_holds_a_secret(server, teacher):
    lesson = new_class(teacher, 3)
    holders = [lesson.students[2].holder, Holder(Role.TABLE, 1), PROJECTOR]
    voter = Wire(server, lesson.path(lesson.students[1].holder))

    def all_that_is_sent(holder, vote):
        voter.ask({"id": f"{holder}{vote}", **vote})
        path = lesson.path(holder)
        return server.get(path).text, *(Wire(server, path, query).heard[0] for query in ("", "?regions=1"))

    for holder in holders:
        page, plain, _ = sent = all_that_is_sent(holder, {"do": "vote", "slot": 1})
        assert all_that_is_sent(holder, {"do": "pass"})[1]["view"] == plain["view"]
        everything = page + json.dumps(sent[1:], ensure_ascii=False)
        hidden_cards = [card.title["en"] for card in lesson.plays[0].game.state.deck if len(card.title["en"]) > 9]
        links = [secret for whose, secret in lesson.links.items() if whose not in (holder, GUEST)]
        assert not [secret for secret in [*hidden_cards, *links, server.key] if secret in everything]


def test_a_guessed_link_opens_nothing(server, teacher):
    lesson = new_class(teacher, 3)

    for path in (f"s/{lesson.id}/{'a' * 20}", "s/nolesson/abc", f"s/{lesson.id}/{lesson.links[GUEST]}"):
        assert server.get(path).status == 404
        with pytest.raises(InvalidStatus):
            Wire(server, path)


def test_a_seat_code_moves_the_seat_and_closes_the_old_socket(server, teacher):
    lesson = new_class(teacher, 3)
    old = Wire.to_seats(server, lesson)[1]

    new = type_code(server, teacher.change(lesson.id, joining.seat_code, 1, 2)).headers["Location"]

    assert Wire(server, new).view["seat"] == 2
    with pytest.raises(ConnectionClosed, match="4404"):
        old.ask({"id": 1, "do": "pass"})
    assert server.get(old.path).status == 404


def test_a_browser_that_joins_again_gets_its_own_seat_back(server, teacher):
    lesson = new_class(teacher, 3)
    first = type_code(server, lesson.join_code.lower())
    cookie = first.headers["Set-Cookie"].partition(";")[0]

    again = server.get(lesson.path(GUEST), headers={"Cookie": cookie})
    other = server.get(lesson.path(GUEST))

    assert first.headers["Location"] == again.headers["Location"] != other.headers["Location"]


def test_the_console_learns_who_is_online(server, teacher):
    lesson = new_class(teacher, 3)
    one, *others = Wire.to_seats(server, lesson)
    wait_until(lambda: len(teacher.online(lesson.id)) == 3)

    one.socket.close()

    assert wait_until(lambda: {holder.number for holder in teacher.online(lesson.id)} == {2, 3})
    assert others


def test_the_server_moves_bots_and_follows_a_pause(server, teacher):
    lesson = new_class(teacher, 1)
    (seat,) = Wire.to_seats(server, lesson)
    seat.until(lambda view: view["waiting_for"] == [1])

    teacher.change(lesson.id, steps.pause)

    assert seat.until(lambda view: view["paused"])["legal_moves"] == []


def test_wrong_codes_are_limited_without_locking_out_the_class(tmp_path):
    with Server(tmp_path) as server:
        lesson, other = new_class(Lessons(server.db)), new_class(Lessons(server.db))
        mistyped_first = [type_code(server, code).status for code in ["AAAAA", "EEEEE", lesson.join_code] * 30]
        assert mistyped_first == [404, 404, 303] * 30

        assert 429 in {type_code(server, f"A{n}").status for n in range(WRONG_CODES)}

        assert type_code(server, lesson.join_code).status == 303
        assert server.get(other.path(GUEST)).status == 303


def test_a_browser_is_remembered_by_more_than_its_latest_lesson(server, teacher):
    monday, tuesday = new_class(teacher, 3), new_class(teacher, 3)
    first = server.get(monday.path(GUEST))
    second = server.get(tuesday.path(GUEST), headers={"Cookie": first.headers["Set-Cookie"].partition(";")[0]})

    again = server.get(monday.path(GUEST), headers={"Cookie": second.headers["Set-Cookie"].partition(";")[0]})

    assert again.headers["Location"] == first.headers["Location"]
