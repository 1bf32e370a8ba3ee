import asyncio
import logging
import time

from tornado.httputil import HTTPServerRequest, RequestStartLine

from storydec.server import kernels as module
from storydec.server.kernels import ABANDONED_AFTER, OWNER_VARIABLE, Kernels
from storydec.server.logs import set_up_logging


def test_a_kernel_is_its_teachers_until_it_is_abandoned(tmp_path, monkeypatch):
    monkeypatch.setattr(module, "MOST_KERNELS", 1)

    async def scene():
        kernels = Kernels(connection_dir=str(tmp_path), root_dir=str(tmp_path))
        try:
            kernel = await kernels.start_kernel(env={OWNER_VARIABLE: "ada"})
            assert kernels.owner_of(kernel) == "ada"
            assert not await kernels.make_room_for("ada") and await kernels.make_room_for("ewa")

            await kernels.end_abandoned(time.monotonic())
            assert await kernels.is_alive(kernel)
            await kernels.end_abandoned(time.monotonic() + ABANDONED_AFTER + 1)
            assert not await kernels.is_alive(kernel) and kernels.owner_of(kernel) is None
            assert await kernels.make_room_for("ada")
        finally:
            await kernels.close()

    asyncio.run(scene())


def test_a_fault_is_logged_without_the_seats_link(caplog):
    set_up_logging()
    request = HTTPServerRequest(start_line=RequestStartLine("GET", "/s/lesson/secret", "HTTP/1.0"))
    logging.getLogger("tornado.application").error("Uncaught exception %s\n%r", "GET /s/lesson/secret (::1)", request)
    assert "Uncaught exception" in caplog.text and "secret" not in caplog.text
