"""A hosted server's database: PostgreSQL, which also does all the coordination between processes."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

import psycopg
from psycopg.conninfo import conninfo_to_dict

from storydec.store.database import Database, StoreError

CHANNEL = "storydec"
SCHEMA_LOCK = 0x5707DEC
# A process that freezes inside a transaction must not hold its lessons for ever.
_SETTINGS = ("synchronous_commit = on", "lock_timeout = '15s'", "idle_in_transaction_session_timeout = '10s'")
# Without these, a database whose machine has vanished is waited for by the quarter of an hour.
_PATIENCE = {"connect_timeout": 5, "keepalives_idle": 10, "keepalives_interval": 2, "tcp_user_timeout": 15_000}
# ANALYZE copies whole values into `pg_stats`, where they outlive their rows. No query is planned by these columns.
_WORDS = {"texts": "text", "lessons": "summary", "shelf": "body", "log": "body"}


class Postgres(Database):
    begin = "BEGIN"
    lock_rows = "FOR UPDATE"
    driver_error = psycopg.Error

    def __init__(self, url: str, *, create: bool, read_only: bool = False) -> None:
        super().__init__()
        try:
            self._address: dict[str, Any] = {**_PATIENCE, **conninfo_to_dict(url)}
        except (psycopg.Error, ValueError):
            # The driver's own message quotes the URL, password and all.
            raise StoreError("store.bad_url") from None
        host, port = self._address.get("host", "localhost"), str(self._address.get("port", 5432))
        # An unescaped `@` or `/` in a password leaves pieces of it in the other parts.
        if any("@" in str(self._address.get(part, "")) for part in ("host", "dbname")) or not port[:1].isdigit():
            raise StoreError("store.bad_url")
        self.name = f"postgresql://{host}:{port}/{self._address.get('dbname', '')}"
        try:
            self._check_contents(create and not read_only)
            if read_only:
                return
            self.migrate()
        except StoreError:
            self.close()
            raise
        # A role that may only read can still open it. `scrub` tries again, and tells of a failure.
        with suppress(StoreError):
            if self._stop_sampling():
                self.run("VACUUM FULL pg_statistic")

    def _connect(self) -> psycopg.Connection[Any]:
        # A cluster made with no locale has no encoding, and the driver would then give bytes for every text.
        address: dict[str, Any] = self._address | {"client_encoding": "UTF8"}
        connection = psycopg.connect(autocommit=True, **address)
        connection.execute("; ".join(f"SET {setting}" for setting in _SETTINGS).encode())
        self._local.listening = False
        return connection

    def _sql(self, sql: str) -> str:
        return sql.replace("?", "%s")

    def run(self, sql: str, *values: object) -> list[Any]:
        """A connection that died while it was idle, as in a restart, is replaced at once."""
        connection = getattr(self._local, "connection", None)
        was_idle = connection is not None and connection.info.transaction_status == psycopg.pq.TransactionStatus.IDLE
        try:
            return super().run(sql, *values)
        except StoreError as error:
            if was_idle and error.key == "store.unreachable":
                return super().run(sql, *values)
            raise

    def _explain(self, error: Exception) -> StoreError:
        if isinstance(error, psycopg.errors.DiskFull):
            return StoreError("store.full")
        if isinstance(error, psycopg.errors.LockNotAvailable | psycopg.errors.DeadlockDetected):
            return StoreError("store.busy")
        cause = str(error).strip().partition("\n")[0]
        if password := self._address.get("password"):
            cause = cause.replace(password, "…")
        connection = getattr(self._local, "connection", None)
        if connection is not None and not connection.closed:
            return StoreError("store.unwritable", name=self.name, cause=cause)
        with suppress(psycopg.Error):
            self.close()
        return StoreError("store.unreachable", name=self.name, cause=cause)

    def _tables(self) -> set[str]:
        return {name for (name,) in self.run("SELECT tablename FROM pg_tables WHERE schemaname = current_schema()")}

    def _lock_schema(self) -> None:
        self.run("SELECT pg_advisory_xact_lock(?)", SCHEMA_LOCK)

    def announce(self, lessons: Collection[str]) -> None:
        if lessons:
            self.run("SELECT pg_notify(?, id) FROM unnest(?::text[]) AS id", CHANNEL, list(lessons))

    def changed(self, among: Collection[str]) -> Collection[str]:
        with self._connection() as connection:
            if not self._local.listening:
                connection.execute(f"LISTEN {CHANNEL}")
                self._local.listening = True
                return among
            own = connection.info.backend_pid
            return {notice.payload for notice in connection.notifies(timeout=0) if notice.pid != own} & set(among)

    def scrub(self) -> None:
        """Rewriting a table stops every class meanwhile. The log is by far the largest, and is left to `scrub_log`."""
        self._stop_sampling()
        # A rewrite keeps what an older transaction may still see. Every writer locks `lessons`, so this outwaits them.
        self.run("VACUUM FULL lessons, texts, shelf, pg_statistic")

    def scrub_log(self) -> None:
        self.run("VACUUM FULL log")

    def _stop_sampling(self) -> bool:
        """Keep people's words out of the planner's statistics, and say whether some were there."""
        columns = self.run(
            "SELECT name, word, stats.attname IS NOT NULL FROM unnest(?::text[], ?::text[]) AS words (name, word)"
            " JOIN pg_attribute AS own ON own.attrelid = to_regclass(name) AND own.attname = word"
            " LEFT JOIN pg_stats AS stats ON (schemaname, tablename, stats.attname) = (current_schema(), name, word)"
            " WHERE own.attstattarget IS DISTINCT FROM 0 OR stats.attname IS NOT NULL",
            list(_WORDS),
            list(_WORDS.values()),
        )
        for table, column, _ in columns:
            # Restating a column's type rewrites nothing, and is how an owner who is no superuser drops its samples.
            self.run(f"ALTER TABLE {table} ALTER {column} TYPE text, ALTER {column} SET STATISTICS 0")
        return any(sampled for _, _, sampled in columns)
