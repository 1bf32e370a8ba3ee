"""A real StoryDec server in a process of its own, on loopback, for tests and benchmarks."""

import json
import os
import re
import subprocess
import sys
import time
from contextlib import closing
from dataclasses import dataclass
from email.message import Message
from http.client import HTTPConnection
from pathlib import Path

import psutil

PATIENCE = 120


def wait_until(condition, what="the condition"):
    """The first true result of `condition`."""
    deadline = time.monotonic() + PATIENCE
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Gave up waiting for {what}"
        time.sleep(0.02)
    return result


@dataclass
class Answer:
    status: int
    headers: Message
    body: bytes

    @property
    def text(self):
        return self.body.decode()


class Server:
    """`with Server(folder) as server:`. After `kill()` or `stop()`, `start()` brings it back on the same port."""

    def __init__(self, home, *arguments, db=None, port=0, environment=None, command=None, cwd=None):
        self.home = Path(home)
        self.home.mkdir(parents=True, exist_ok=True)
        self.db = str(db or self.home / "storydec.sqlite3")
        self.port = port
        self.arguments = arguments
        self.command = command or [sys.executable, "-m", "storydec"]
        self.cwd = cwd
        self.environment = {**os.environ, "STORYDEC_HOME": str(home), "STORYDEC_LANG": "en", **(environment or {})}
        self.process = None
        self._log = self.home / f"server-{id(self)}.log"

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    def start(self):
        options = ["--host", "127.0.0.1", "--port", str(self.port), "--db", self.db, "--no-browser", *self.arguments]
        with self._log.open("ab") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", *options],
                env=self.environment,
                cwd=self.cwd,
                stdout=subprocess.PIPE,
                stderr=log,
                encoding="utf-8",
            )
        for line in self.process.stdout:
            self.printed = line
            # A hosted server prints no key.
            if found := re.search(r"(https?://[^/]+?(?::(\d+))?)(/[^\s?]*)(?:\?key=(\w+))?", line):
                self.port = self.port or int(found[2])
                self.teacher_url, self.base_url, self.key = found[0], found[3], found[4]
                self.url = f"http://127.0.0.1:{self.port}{self.base_url}"
                return self
        raise AssertionError(f"The server did not start:\n{self.log}")

    @property
    def pid(self):
        return self.process.pid

    @property
    def log(self):
        return self._log.read_text(encoding="utf-8", errors="replace")

    def kernels(self):
        """The processes that this server has started."""
        return [child for child in psutil.Process(self.pid).children() if child.status() != psutil.STATUS_ZOMBIE]

    def kill(self):
        """As a power cut would. Its kernels notice, and end by themselves."""
        self.process.kill()
        self._reap()

    def stop(self):
        self.process.terminate()
        try:
            self._reap()
        except subprocess.TimeoutExpired:
            self.kill()
            raise

    def _reap(self):
        self.process.wait(30)
        self.process.stdout.close()

    def path(self, path):
        """A path that starts with a slash is taken as it is. Any other lies under the base URL."""
        return path if path.startswith("/") else self.base_url + path

    def request(self, method, path, *, teacher=False, headers=None, body=None):
        """One request. Redirects are not followed."""
        headers = {**({"Cookie": self.cookie()} if teacher else {}), **(headers or {})}
        with closing(HTTPConnection("127.0.0.1", self.port, timeout=PATIENCE)) as connection:
            connection.request(method, self.path(path), body, headers)
            response = connection.getresponse()
            return Answer(response.status, response.headers, response.read())

    def get(self, path, **options):
        return self.request("GET", path, **options)

    def cookie(self, key=None):
        """The teacher's cookie, or that of another key, as `name=value`."""
        return self.get(f"?key={key or self.key}").headers["Set-Cookie"].partition(";")[0]

    def run(self, *arguments):
        """Run a command with `--json` on this server's database, and return what it prints."""
        command = [*self.command, *map(str, arguments), "--db", self.db, "--json"]
        done = subprocess.run(command, env=self.environment, cwd=self.cwd, capture_output=True, encoding="utf-8")
        assert done.returncode == 0, done.stderr
        return json.loads(done.stdout)
