"""A real PostgreSQL of the tests' own, on loopback."""

import itertools
import os
import shutil
import socket
import subprocess
import tempfile
from pathlib import Path

import psycopg

PASSWORD = "hunter2-not-for-messages"


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


class Postgres:
    """`with Postgres() as postgres:`, then `postgres.new_database()` gives a URL."""

    def __init__(self):
        self.port = free_port()
        self._numbers = itertools.count()
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if hasattr(os, "geteuid") and os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="storydec-postgres-"))
        (self.folder / "password").write_text(PASSWORD, encoding="utf-8")
        if self._user:
            shutil.chown(self.folder, self._user)
        self._run("initdb", "-D", "data", "-U", "storydec", "--pwfile=password", "-A", "password", "-E", "UTF8", "-N")
        self.start()
        return self

    def __exit__(self, *_):
        if (self.folder / "data" / "postmaster.pid").exists():
            self.stop()
        shutil.rmtree(self.folder)

    def start(self):
        settings = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self._run("pg_ctl", "-D", "data", "-l", "log", "-o", settings, "-w", "start")

    def stop(self, mode="immediate"):
        """By default as a crash would."""
        self._run("pg_ctl", "-D", "data", "-m", mode, "-w", "stop")

    def url(self, database):
        return f"postgresql://storydec:{PASSWORD}@127.0.0.1:{self.port}/{database}"

    def new_database(self, encoding="UTF8"):
        name = f"lessons{next(self._numbers)}"
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} ENCODING {encoding} TEMPLATE template0")
        return self.url(name)

    @staticmethod
    def program(name):
        debian = sorted(Path("/usr/lib/postgresql").glob(f"*/bin/{name}"))
        found = debian[-1] if debian else shutil.which(name)
        assert found, f"PostgreSQL's {name} is not installed. Run: python tests/run.py"
        return str(found)

    def _run(self, name, *arguments):
        environment = {**os.environ, "LC_ALL": "C"}
        command = [self.program(name), *arguments]
        done = subprocess.run(command, cwd=self.folder, user=self._user, env=environment, capture_output=True)
        assert done.returncode == 0, done.stderr.decode()
