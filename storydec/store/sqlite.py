"""The laptop's database: one SQLite file."""

import os
import shutil
import sqlite3
import time
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

from storydec.errors import system_cause
from storydec.store.database import Database, StoreError

PATIENCE = 15
"""Seconds to wait for another process's write lock."""
LEAST_ROOM = 256 * 1024
ALARM_SECONDS = 5


class SQLite(Database):
    begin = "BEGIN IMMEDIATE"
    lock_rows = ""
    driver_error = sqlite3.Error

    def __init__(self, path: Path, *, create: bool, read_only: bool = False) -> None:
        super().__init__()
        self._read_only, create = read_only, create and not read_only
        self.name, self.path = str(path), path.expanduser().absolute()
        # A process that cannot write has no other way to tell the teacher's console. An empty file takes no room.
        self._alarm = self.path.with_name(f"{self.path.name}-full")
        try:
            self._check_file(create)
        except OSError as error:
            raise StoreError("store.unwritable", name=self.name, cause=system_cause(error)) from error
        try:
            self._check_contents(create)
            if not read_only:
                self._use_wal()
                self.migrate()
        except StoreError:
            self.close()
            raise

    def _check_file(self, create: bool) -> None:
        if not self.path.exists():
            if not create:
                raise StoreError("store.missing", name=self.name)
            self.path.parent.mkdir(parents=True, exist_ok=True)
            self.path.touch(mode=0o600)
        elif not self.path.is_file():
            raise StoreError("store.not_ours", name=self.name)
        elif 0 < self.path.stat().st_size < 100:
            # SQLite would take a file shorter than its header for an empty database, and write over it.
            raise StoreError("store.not_ours", name=self.name)
        if not self._read_only and not (os.access(self.path, os.W_OK) and os.access(self.path.parent, os.W_OK)):
            raise StoreError("store.read_only", name=self.name)

    def _use_wal(self) -> None:
        """Changing the journal does not wait for a lock as other statements do."""
        deadline = time.monotonic() + PATIENCE
        while True:
            try:
                self.run("PRAGMA journal_mode = WAL")
                return
            except StoreError as error:
                if error.key != "store.busy" or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite3.connect(self.path, timeout=PATIENCE, isolation_level=None)
        try:
            for pragma in ("synchronous = FULL", "fullfsync = ON", "foreign_keys = ON", "secure_delete = ON"):
                connection.execute(f"PRAGMA {pragma}")
            if self._read_only:  # SQLite's own read-only mode would leave its two working files behind.
                connection.execute("PRAGMA query_only = ON")
        except sqlite3.Error:
            connection.close()
            raise
        return connection

    def _explain(self, error: Exception) -> StoreError:
        code = getattr(error, "sqlite_errorname", "")
        if code in ("SQLITE_FULL", "SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"):
            with suppress(OSError):
                self._alarm.touch()
            return StoreError("store.full")
        if code == "SQLITE_NOTADB":
            return StoreError("store.not_ours", name=self.name)
        if code.startswith("SQLITE_CORRUPT"):
            return StoreError("store.damaged", name=self.name)
        if code.startswith(("SQLITE_BUSY", "SQLITE_LOCKED")):
            return StoreError("store.busy")
        return StoreError("store.unwritable", name=self.name, cause=str(error))

    def _tables(self) -> set[str]:
        return {name for (name,) in self.run("SELECT name FROM sqlite_master WHERE type IN ('table', 'view')")}

    def _lock_schema(self) -> None:
        """A transaction holds the whole file already."""

    def announce(self, lessons: Collection[str]) -> None:
        """Others see `data_version` change."""

    def changed(self, among: Collection[str]) -> Collection[str]:
        before, self._local.version = getattr(self._local, "version", None), self.run("PRAGMA data_version")
        return among if before != self._local.version else ()

    def scrub(self) -> None:
        self.run("VACUUM")
        # A class's next move starts a checkpoint of its own, and one checkpoint does not wait for another.
        deadline = time.monotonic() + PATIENCE
        while self.run("PRAGMA wal_checkpoint(TRUNCATE)")[0][0]:
            if time.monotonic() > deadline:
                raise StoreError("store.busy")
            time.sleep(0.02)

    def scrub_log(self) -> None:
        """`scrub` rewrites the whole file."""

    def is_full(self) -> bool:
        with suppress(OSError):
            if time.time() - self._alarm.stat().st_mtime < ALARM_SECONDS:
                return True
            self._alarm.unlink()
        return shutil.disk_usage(self.path.parent).free < LEAST_ROOM
