"""A teacher's own documents, such as packs and workshops, kept in the database beside their lessons."""

import json
import time
from typing import Any

from storydec.store.database import Database


class Shelf:
    """Documents go by kind and name. Each is JSON that carries its own format version."""

    def __init__(self, database: Database, owner: str) -> None:
        self._run, self._owner = database.run, owner

    def put(self, kind: str, name: str, document: object) -> None:
        self._run(
            "INSERT INTO shelf VALUES (?, ?, ?, ?, ?)"
            " ON CONFLICT (owner, kind, name) DO UPDATE SET saved = excluded.saved, body = excluded.body",
            self._owner,
            kind,
            name,
            time.time(),
            json.dumps(document),
        )

    def get(self, kind: str, name: str) -> Any:
        """The document, or None."""
        if "\0" in name:  # Names come from URLs, and PostgreSQL takes this one for a fault.
            return None
        found = self._run("SELECT body FROM shelf WHERE owner = ? AND kind = ? AND name = ?", self._owner, kind, name)
        return json.loads(found[0][0]) if found else None

    def names(self, kind: str) -> list[str]:
        """The latest saved first."""
        found = self._run("SELECT name FROM shelf WHERE owner = ? AND kind = ? ORDER BY saved DESC", self._owner, kind)
        return [name for (name,) in found]

    def remove(self, kind: str, name: str) -> None:
        self._run("DELETE FROM shelf WHERE owner = ? AND kind = ? AND name = ?", self._owner, kind, name)
