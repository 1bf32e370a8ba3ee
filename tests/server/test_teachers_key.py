"""Who gets past the door, and what they can do there."""

import gzip
import json
import re
import uuid

import psutil
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from storydec.lesson import PROJECTOR, Lessons, new_table_lesson
from tests.serving import Server, wait_until

TABLE = "voila/render/table.ipynb"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Under a sub-path, so that a link which forgets the base URL fails."""
    with Server(tmp_path_factory.mktemp("Szkoła"), "--base-url", "school/storydec") as server:
        yield server


@pytest.fixture(scope="module")
def kernel(server):
    page = server.get(TABLE, teacher=True).text
    assert "application/vnd.jupyter.widget-view+json" in page, server.log
    return re.search(r'"kernelId": "([^"]+)"', page)[1]


def kernel_socket(server, kernel, **headers):
    url = f"ws://127.0.0.1:{server.port}{server.base_url}api/kernels/{kernel}/channels?session_id={uuid.uuid4()}"
    return connect(url, additional_headers=headers, proxy=None, open_timeout=60)


def test_the_key_is_traded_for_a_cookie_and_leaves_the_address_bar(server):
    answer = server.get(f"{TABLE}?lesson=x&key={server.key}")
    assert (answer.status, answer.headers["Location"]) == (302, f"/school/storydec/{TABLE}?lesson=x")
    cookie = answer.headers["Set-Cookie"]
    assert "HttpOnly" in cookie and "SameSite=Lax" in cookie and "Path=/school/storydec/" in cookie
    assert server.key not in cookie


@pytest.mark.parametrize("key", ["", "wrong", "%C5%BC%C3%B3%C5%82w"])
def test_a_wrong_key_is_told_so(server, key):
    answer = server.get(f"?key={key}")
    assert answer.status == 403 and "not the teacher&#39;s key" in answer.text
    assert "Set-Cookie" not in answer.headers


def test_a_student_at_the_front_door_is_sent_to_join(server):
    assert server.get("").headers["Location"] == "/school/storydec/join"
    assert server.get("/school/storydec").headers["Location"] == "/school/storydec/"


def test_a_student_starts_no_kernel_and_reaches_none(server, kernel):
    forged = {"Cookie": server.cookie()[:-6] + 'aaaaa"', "X-StoryDec-Teacher": "teacher"}
    for headers in ({}, forged):
        assert server.get(TABLE, headers=headers).status == 403
        assert server.get(f"api/kernels/{kernel}", headers=headers).status == 403
        assert server.request("POST", f"voila/api/shutdown/{kernel}", headers=headers).status == 403
        assert server.request("POST", "quit", headers=headers).status == 403
        with pytest.raises(InvalidStatus, match="403"):
            kernel_socket(server, kernel, **headers)
    assert server.get(f"api/kernels/{kernel}", teacher=True).status == 200


@pytest.mark.parametrize(
    "path",
    [
        "voila/files/table.ipynb",
        "voila/query/0-0-0-0-0",
        "voila/api/contents/table.ipynb",
        "voila/tree",
        "voila/render/missing.ipynb",
        "voila/render/tutorial.ipynb",
        "api/kernels",
        "assets/../templating.py",
        "assets/art/..%2F..%2Fi18n/catalogues/en.json",
        "assets/" + "x" * 400 + ".css",
    ],
)
def test_nothing_else_of_voila_or_the_disk_is_served(server, path):
    assert server.get(path).status in (403, 404)
    assert server.get(path, teacher=True).status == 404


def test_another_site_cannot_use_the_teachers_cookie(server, kernel):
    elsewhere = {"Origin": "http://127.0.0.1:1"}
    assert server.request("POST", "quit", teacher=True, headers=elsewhere).status == 403
    with pytest.raises(InvalidStatus, match="403"):
        kernel_socket(server, kernel, Cookie=server.cookie(), **elsewhere)


def test_even_the_teachers_browser_cannot_run_code(server, kernel, tmp_path):
    def message(kind, content):
        header = {"msg_id": kind, "msg_type": kind, "session": "s", "username": "", "version": "5.3"}
        return json.dumps(
            {"header": header, "parent_header": {}, "metadata": {}, "content": content, "channel": "shell"}
        )

    trace = tmp_path / "ran"
    with kernel_socket(server, kernel, Cookie=server.cookie()) as socket:
        socket.send(message("execute_request", {"code": f"open({str(trace)!r}, 'w')", "silent": False}))
        socket.send(message("comm_info_request", {}))
        while json.loads(socket.recv(60))["header"]["msg_type"] != "comm_info_reply":
            pass
    assert not trace.exists()


def test_the_home_page_lists_games_as_they_were_named(server):
    lesson = new_table_lesson(Lessons(server.db), ["", "", "selfish"], city="<script>alert(1)</script>")
    page = server.get("?lang=pl", teacher=True).text
    assert "&lt;script&gt;alert(1)&lt;/script&gt;" in page and "<script>" not in page
    assert f'href="/school/storydec/{TABLE}?lesson={lesson.id}&amp;lang=pl">Wznów<' in page
    assert all(link.startswith("/school/storydec/") for link in re.findall(r'(?:href|src|action)="([^"]*)"', page))


def test_only_the_teacher_deletes_a_game_and_is_first_told_which(server):
    lessons = Lessons(server.db)
    lesson, kept = (new_table_lesson(lessons, ["", "", ""], city=city) for city in ("<b>Żółwin", "Keptville"))
    path, projector = f"delete/{lesson.id}", f"ws://127.0.0.1:{server.port}{server.path(lesson.path(PROJECTOR))}/ws"
    assert server.path(path) in server.get("", teacher=True).text
    asked = server.get(f"{path}?lang=pl", teacher=True).text
    assert "Usunąć tę grę?" in asked and "&lt;b&gt;Żółwin" in asked and "Keptville" not in asked
    assert server.request("POST", path).status == 403
    assert server.request("POST", path, teacher=True, headers={"Origin": "http://127.0.0.1:1"}).status == 403

    with connect(projector, proxy=None, open_timeout=60) as socket:
        socket.recv(60)
        assert [server.request("POST", path, teacher=True).status for _ in range(2)] == [303, 404]
        with pytest.raises(ConnectionClosed, match="4404"):
            socket.recv(60)

    assert list(lessons.get_many([lesson.id, kept.id])) == [kept.id]
    assert server.get(path, teacher=True).status == 404
    assert "Żółwin".encode() not in b"".join(file.read_bytes() for file in server.home.glob("storydec.sqlite3*"))

    lessons.shelf.put("workshop", "Next week", {"source": "title: Back to Keptville"})
    assert "Workshop “Next week”" in server.request("POST", f"delete/{kept.id}", teacher=True).text


def test_assets_are_compressed_and_kept_for_good(server):
    asked = {"Accept-Encoding": "gzip"}
    plotly = server.get("assets/plotly.min.js?v=1", headers=asked)
    assert "immutable" in plotly.headers["Cache-Control"]
    assert b"plotly.js" in gzip.decompress(plotly.body)[:200]
    assert server.get("assets/plotly.min.js", headers={**asked, "If-None-Match": plotly.headers["Etag"]}).status == 304
    assert b".storydec" in server.get("assets/base.css").body


def test_the_server_itself_loads_no_pandas(server, kernel):
    libraries = " ".join(region.path for region in psutil.Process(server.pid).memory_maps())
    assert "zmq" in libraries and "pandas" not in libraries and "numpy" not in libraries


def test_a_page_that_is_left_ends_its_kernel_and_the_log_holds_no_key(server, kernel):
    assert server.request("POST", f"voila/api/shutdown/{kernel}", teacher=True).status == 204
    wait_until(lambda: server.get(f"api/kernels/{kernel}", teacher=True).status == 404)
    assert server.get(f"?key={server.key}&lang=%ff").status in (302, 400)
    assert server.get(f"?key={server.key}%ff").status == 400
    assert server.key not in server.log and "Traceback" not in server.log
