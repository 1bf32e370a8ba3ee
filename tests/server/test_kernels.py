import asyncio
import logging
import time

from tornado.httputil import HTTPServerRequest, RequestStartLine

from storydec.server import kernels as module
from storydec.server.hosting import IDLE_AFTER, Policy
from storydec.server.kernels import ABANDONED_AFTER, OWNER_VARIABLE, PAGE_VARIABLE, Kernels
from storydec.server.logs import set_up_logging


def test_kernels_are_their_teachers_and_are_capped_and_culled(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "KERNELS_EACH", 1)

    async def scene():
        kernels = Kernels(connection_dir=str(tmp_path), root_dir=str(tmp_path))
        kernels.policy = Policy(most_kernels=2)
        try:
            both = [kernels.start_kernel(env={OWNER_VARIABLE: "ada", PAGE_VARIABLE: "hers"}) for _ in range(2)]
            kernel, one_too_many = await asyncio.gather(*both, return_exceptions=True)
            assert one_too_many.status_code == 429
            assert kernels.claim(kernel, "ada") and not kernels.claim(kernel, "ewa")
            assert (await kernels.make_room_for("ada")).key == "server.too_many_pages"
            assert await kernels.make_room_for("ewa") is None

            open_all_day = await kernels.start_kernel(env={OWNER_VARIABLE: "ewa"})
            kernels.notify_connect(open_all_day)
            assert (await kernels.make_room_for("ola")).key == "hosting.server_full"

            await kernels.end_abandoned(time.monotonic())
            assert await kernels.is_alive(kernel) and await kernels.serves("hers")
            await kernels.end_abandoned(time.monotonic() + ABANDONED_AFTER + 1)
            assert not await kernels.is_alive(kernel) and not kernels.claim(kernel, "ada")
            assert not await kernels.serves("hers")
            assert await kernels.make_room_for("ada") is None

            assert await kernels.is_alive(open_all_day)
            await kernels.end_abandoned(time.monotonic() + IDLE_AFTER + 1)
            assert not await kernels.is_alive(open_all_day)
        finally:
            await kernels.close()

    asyncio.run(scene())


def test_a_fault_is_logged_without_the_seats_link(caplog):
    set_up_logging()
    request = HTTPServerRequest(start_line=RequestStartLine("GET", "/s/lesson/secret", "HTTP/1.0"))
    logging.getLogger("tornado.application").error("Uncaught exception %s\n%r", "GET /s/lesson/secret (::1)", request)
    assert "Uncaught exception" in caplog.text and "secret" not in caplog.text
