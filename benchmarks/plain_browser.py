"""Chromium with no inspector listening to its scripts, as a teacher has it.

Playwright switches the inspector on. V8 then parses all of plotly.js three more times, to note where one `new Error`
in it stands. This has just as much of Playwright's interface as `notebooks.seconds_to_open` needs.
"""

import json
import subprocess
import tempfile
from contextlib import ExitStack
from itertools import count
from pathlib import Path
from typing import Any, Self

from websockets.sync.client import connect

from tests.browsing import HOST, LAPTOP, SHELL, WHOLE_BROWSERS, find_chromium
from tests.serving import wait_until


class PlainBrowser:
    """It is also its own one page, and that page's context."""

    def __enter__(self) -> Self:
        self._stack, self._ids, self.context = ExitStack(), count(1), self
        profile = self._stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True))
        options = ["--headless", "--no-sandbox", "--remote-debugging-port=0", f"--user-data-dir={profile}"]
        options += [f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server"]
        command = [find_chromium((*WHOLE_BROWSERS, SHELL)), *options]
        self._stack.enter_context(subprocess.Popen(command, stderr=subprocess.DEVNULL))
        note = Path(profile) / "DevToolsActivePort"
        port, path = wait_until(lambda: note.exists() and note.read_text(encoding="utf-8").split(), "Chromium")
        self._socket = self._stack.enter_context(connect(f"ws://127.0.0.1:{port}{path}", proxy=None))
        return self

    def __exit__(self, *_: object) -> None:
        self._socket.send(json.dumps({"id": 0, "method": "Browser.close"}))
        self._stack.close()

    def device(self) -> Self:
        self._own = self._call("Target.createBrowserContext")
        target = self._call("Target.createTarget", url="about:blank", width=LAPTOP[0], height=LAPTOP[1], **self._own)
        self._page = self._call("Target.attachToTarget", flatten=True, **target)
        return self

    def goto(self, url: str, wait_until: str = "commit") -> None:
        self._call("Page.navigate", self._page, url=url)

    def wait_for_function(self, function: str, polling: int) -> None:
        waiting = f"new Promise((done) => setInterval(() => ({function})() && done(), {polling}))"
        self._call("Runtime.evaluate", self._page, expression=waiting, awaitPromise=True)

    def close(self) -> None:
        self._call("Target.disposeBrowserContext", **self._own)

    def _call(self, method: str, session: dict[str, str] | None = None, /, **params: object) -> Any:
        id = next(self._ids)
        self._socket.send(json.dumps({"id": id, "method": method, "params": params, **(session or {})}))
        while (answer := json.loads(self._socket.recv(120))).get("id") != id:
            pass
        assert "error" not in answer and "exceptionDetails" not in answer["result"], answer
        return answer["result"]
