"""A seat's WebSocket, kept up on a thread of its own, so that it answers pings however long a function thinks."""

import asyncio
import json
import re
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from tornado.httpclient import HTTPClientError
from tornado.iostream import StreamClosedError
from tornado.websocket import WebSocketClientConnection, WebSocketError, websocket_connect

from storydec.client.views import ViewReader
from storydec.errors import StoryDecError, system_cause
from storydec.files import MEGABYTE
from storydec.game import View

PATIENCE_MINUTES = 15
"""For a server that has gone."""
TRY_AGAIN_AFTER = 0.5
SILENCE = 15
"""Seconds after which a quiet socket is pinged. After as many again it is taken for dead."""
LONGEST_UPDATE = 200 * MEGABYTE
"""The first holds the picture of every card that has been dealt."""

_LINK = re.compile(r"(?:http|ws)(s?://([^/\s]+)(?:/[^\s?#]*)?/s/[a-z0-9-]+/[a-z0-9]+)(?:/ws)?/?(?:[?#]\S*)?")
_REFUSALS = {403: "client.not_a_seat", 404: "lesson.dead_link"}
T = TypeVar("T")


class Closed(Exception):
    """`close` was called."""


class Update(NamedTuple):
    facts: dict[str, Any]
    """The `view` that any client of the socket gets."""
    view: View | None
    """None while the link has no seat in a game."""


class Connection:
    """Any thread may call its methods. They wait through a dropped socket, and raise what ended the connection."""

    def __init__(self, link: str) -> None:
        found = _LINK.fullmatch(str(link).strip())
        if found is None:
            raise StoryDecError("client.bad_link")
        self.url, self._host = f"ws{found[1]}/ws?python=1", found[2]
        self._changed = threading.Condition()
        self._update: Update | None = None
        self._unanswered: dict[str, Any] | None = None
        self._answer: dict[str, Any] | None = None
        self._ended: BaseException | None = None
        self._socket: WebSocketClientConnection | None = None
        self._loop = asyncio.new_event_loop()
        self._task = self._loop.create_task(self._stay_connected())
        threading.Thread(target=self._run, name="storydec connection", daemon=True).start()

    def update(self, after: Update | None = None, timeout: float | None = None) -> Update:
        """The latest update, as soon as that is not `after`, or the time is up."""
        update = self._when(lambda: self._update is not after and self._update, timeout) or after
        assert update is not None
        return update

    def request(self, message: dict[str, Any]) -> dict[str, Any]:
        """The server's answer. The message is sent until there is one, and its id keeps it from counting twice."""
        with self._changed:
            self._unanswered, self._answer = message, None
        self._soon(self._send_unanswered)
        answer = self._when(lambda: self._answer)
        assert answer is not None
        return answer

    def close(self) -> None:
        self._end(Closed())
        self._soon(self._task.cancel)

    def _when(self, result: Callable[[], T], timeout: float | None = None) -> T:
        with self._changed:
            self._changed.wait_for(lambda: self._ended or result(), timeout)
            if self._ended:
                raise self._ended
            return result()

    def _soon(self, callback: Callable[[], object]) -> None:
        with self._changed:
            if not self._loop.is_closed():
                self._loop.call_soon_threadsafe(callback)

    def _end(self, why: BaseException) -> None:
        with self._changed:
            self._ended = self._ended or why
            self._changed.notify_all()

    def _run(self) -> None:
        try:
            self._loop.run_until_complete(self._task)
        except BaseException as error:
            self._end(error)
        if closing := asyncio.all_tasks(self._loop):
            self._loop.run_until_complete(asyncio.wait(closing, timeout=SILENCE))
        with self._changed:
            self._loop.close()

    async def _stay_connected(self) -> None:
        heard = time.monotonic()
        while True:
            inbox: asyncio.Queue[str | bytes | None] = asyncio.Queue()
            try:
                self._socket = await websocket_connect(
                    self.url, on_message_callback=inbox.put_nowait, max_message_size=LONGEST_UPDATE
                )
            except (OSError, HTTPClientError, StreamClosedError, WebSocketError) as error:
                if isinstance(error, HTTPClientError) and error.code in _REFUSALS:
                    raise StoryDecError(_REFUSALS[error.code]) from None
                if self._update is None or time.monotonic() - heard > 60 * PATIENCE_MINUTES:
                    raise StoryDecError("client.unreachable", host=self._host, cause=system_cause(error)) from None
            else:
                try:
                    await self._listen(inbox)
                finally:
                    self._socket.close()
                    self._socket, heard = None, time.monotonic()
            await asyncio.sleep(TRY_AGAIN_AFTER)

    async def _listen(self, inbox: asyncio.Queue[str | bytes | None]) -> None:
        views = ViewReader()
        self._send_unanswered()
        while text := await self._next(inbox):
            message = json.loads(text)
            with self._changed:
                if "view" in message:
                    if "python" not in message:
                        raise StoryDecError("client.other_version")
                    self._update = Update(message["view"], message["python"] and views.read(message["python"]))
                elif self._unanswered and self._unanswered["id"] == message.get("ack", message.get("refused")):
                    if message.get("retry"):
                        self._loop.call_later(TRY_AGAIN_AFTER, self._send_unanswered)
                    else:
                        self._unanswered, self._answer = None, message
                self._changed.notify_all()

    async def _next(self, inbox: asyncio.Queue[str | bytes | None]) -> str | bytes | None:
        """None once the socket is closed or dead."""
        for _ in range(2):
            with suppress(TimeoutError):
                async with asyncio.timeout(SILENCE):
                    return await inbox.get()
            self._send({"ping": True})
        return None

    def _send_unanswered(self) -> None:
        """The socket outlives `close` by a moment, in which a function that was still thinking may answer."""
        if (message := self._unanswered) and not self._ended:
            self._send(message)

    def _send(self, message: dict[str, Any]) -> None:
        """What a closing socket loses is sent again on the next."""
        with suppress(WebSocketError):
            if self._socket:
                sent = self._socket.write_message(json.dumps(message))
                sent.add_done_callback(lambda sent: sent.cancelled() or sent.exception())
