"""The files in docs/hosting, as real nginx runs them, before two processes on PostgreSQL."""

import asyncio
import time
from contextlib import closing, contextmanager
from functools import partial
from http.client import HTTPConnection, HTTPSConnection
from urllib.parse import parse_qs, urlsplit

import aiohttp
from playwright.sync_api import expect

from storydec.lesson import Lessons, steps
from tests.browser.players import connected, take_turn
from tests.browsing import PHONE, Browser, serious_findings, wait_for_notebook
from tests.classroom import Classroom
from tests.crowd import Crowd, new_class
from tests.hosts import Kernel, hosted, kernel_in, new_key
from tests.nginx import IDLE_SECONDS, Nginx
from tests.postgres import PASSWORD
from tests.scenes import all_counted_in, student
from tests.serving import PATIENCE, wait_until


@contextmanager
def deployed(postgres, folder, base_url):
    with (
        Nginx(folder / "nginx", base_url) as nginx,
        hosted(folder, postgres.new_database(), "--public-url", nginx.public_url, ports=nginx.ports) as servers,
    ):
        yield nginx, servers


def assert_logs_are_clean(nginx, servers, secrets):
    logs = nginx.logs + "".join(server.log + server.printed for server in servers)
    assert "GET notebook 101" in logs and "GET seat-socket 101" in logs
    assert not [secret for secret in [*secrets, PASSWORD] if secret in logs]


def test_at_the_root_a_class_plays_and_each_kernel_is_found_in_its_own_process(postgres, tmp_path, monkeypatch):
    with deployed(postgres, tmp_path, "/") as (nginx, servers):

        def ask(path, method="GET", **headers):
            with closing(HTTPSConnection("127.0.0.1", nginx.port, timeout=PATIENCE, context=nginx.trust)) as proxy:
                proxy.request(method, path, headers=headers)
                (answer := proxy.getresponse()).read()
                return answer

        key = new_key(servers[0].db, "ada")
        given = ask(f"/?key={key}").headers["Set-Cookie"]
        cookie = given.partition(";")[0]
        assert "Secure" in given and ask("/health").status == 200
        pages = [server.get("voila/render/table.ipynb", headers={"Cookie": cookie}).text for server in servers]
        ids = list(map(kernel_in, pages))
        kernels = [Kernel(nginx.url, id, cookie, ssl=nginx.trust) for id in ids]
        assert all("Start the game" in kernel.shown() for kernel in kernels)

        async def play():
            async with Crowd(lessons, [lesson], [nginx.url], pause=0.01) as crowd:
                await crowd.finish()
            return crowd

        lessons = Lessons(servers[0].db)
        lesson = new_class(lessons, 10)
        monkeypatch.setattr(aiohttp, "TCPConnector", partial(aiohttp.TCPConnector, ssl=nginx.trust))
        crowd = asyncio.run(play())
        audit = crowd.audit()
        assert (audit["lost"], audit["doubled"], audit["games"], audit["unfinished"]) == (0, 0, 2, 0)
        assert {player.connections for player in crowd.players} == {1}

        for id in ids:
            assert ask(f"/voila/api/shutdown/{id}", "POST", Cookie=cookie).status == 204
            assert ask(f"/api/kernels/{id}", Cookie=cookie).status == 404
        seat = "/" + lesson.path(student(1))
        with closing(HTTPConnection("127.0.0.1", nginx.plain_port)) as plain:
            plain.request("GET", seat)
            assert plain.getresponse().headers["Location"] == f"https://127.0.0.1{seat}"
        for server in servers:
            server.stop()
        assert ask(seat).status == ask(f"/?key={key}").status == 502
    assert_logs_are_clean(nginx, servers, [key, cookie, *lesson.links.values()])


def test_under_a_path_a_phone_and_a_notebook_outlast_silence_and_the_phone_its_process(postgres, tmp_path):
    with deployed(postgres, tmp_path, "/storydec/") as (nginx, servers), Browser.for_tests() as browser:
        key, room = new_key(servers[0].db, "ada"), Classroom(servers[0].db)
        room.lessons.now = time.time
        room.lessons.logs.set_owner(room.id, "ada")
        sockets = []

        def device(**options):
            page = browser.device(ignore_https_errors=True, reduced_motion="reduce", **options)
            page.on("websocket", lambda socket: sockets.append(socket))
            return page

        laptop, phone = device(), device(size=PHONE)
        laptop.goto(f"{nginx.public_url}?key={key}")
        expect(laptop.get_by_text("You are signed in as ada.")).to_be_visible()
        assert serious_findings(laptop) == []
        phone.goto(nginx.public_url)
        phone.get_by_label("Enter the code").fill(room.lesson.join_code)
        phone.get_by_role("button", name="Join").click()
        connected(phone)
        assert [cookie["secure"] for cookie in phone.context.cookies() if cookie["name"] == "storydec-seat"] == [True]

        opened = []
        laptop.on("request", lambda request: "/voila/render/" in request.url and opened.append(request))
        laptop.get_by_role("link", name="Play now").click()
        wait_for_notebook(laptop, servers[0])
        laptop.get_by_label("Give it a name").fill("Typedville")
        laptop.wait_for_timeout(1000 * (IDLE_SECONDS + 1))
        laptop.get_by_role("button", name="Start the game").click()
        laptop.wait_for_url("**lesson=*")
        assert take_turn(laptop)
        (made,) = parse_qs(urlsplit(laptop.url).query)["lesson"]
        assert Lessons(servers[0].db, owner="ada").get(made).table(1).play.log
        assert [socket.is_closed() for socket in sockets] == [False, False]

        room.join(2)
        room.teacher(all_counted_in, steps.start_play)
        assert take_turn(phone)
        phone.evaluate("window.neverReloaded = true")
        for server in servers:
            server.kill()
            room.send(2 + servers.index(server), "pass")
            if server is servers[0]:
                connected(phone)
                server.start()
        assert take_turn(phone)
        assert phone.evaluate("window.neverReloaded") and len(sockets) > 2
        assert [played.move.seat for played in room.play.log] == [1, 2, 3, 1]
        # The notebook has lost its kernel. It offers to open again, unless it saw both processes away and did so.
        wait_until(lambda: len(opened) > 1 or laptop.get_by_role("dialog", name="lost its connection").is_visible())
        assert [fault for fault in browser.faults if "WebSocket" not in fault] == []
    assert_logs_are_clean(nginx, servers, [key, "Typedville", room.lesson.join_code, *room.lesson.links.values()])
