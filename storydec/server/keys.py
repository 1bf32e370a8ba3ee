"""Who may come in: the keys, and which of their sign-ins have ended."""

import asyncio
import hmac
import os
import secrets
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from storydec.errors import StoryDecError, system_cause
from storydec.host.owner import EVERYONE
from storydec.server.hosting import DAY
from storydec.store import Database, StoreError
from storydec.store.keys import SECRET_BYTES, Key, KeyRing, SignIn, fingerprint

if TYPE_CHECKING:
    from storydec.server.live import Live

COOKIE_DAYS = 365


class Keys:
    """This computer's own key, which a hosted server has none of, and those in the database."""

    def __init__(self, live: "Live", database: Database, own: str | None) -> None:
        self._live, self._ring, self._own = live, KeyRing(database), own and fingerprint(own)

    async def with_fingerprint(self, held: str) -> Key | None:
        if self._own and hmac.compare_digest(held, self._own):
            return Key(EVERYONE)
        return await self._live.read(lambda _: self._ring.with_fingerprint(held))

    async def ended(self, sign_ins: set[SignIn]) -> set[SignIn]:
        try:
            return await self._live.read(lambda _: self._ring.ended(sign_ins))
        except StoreError:
            if any(one.digest for one in sign_ins):
                raise
            return set()  # This computer's own teacher must be able to see what is wrong, and to quit.

    async def end(self, sign_in: SignIn) -> None:
        await asyncio.to_thread(self._ring.sign_out, sign_in, COOKIE_DAYS * DAY)


def stored_secret(path: Path) -> str:
    """The secret in a file that only this user can read, made at first use."""
    try:
        if not path.exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            handle, draft = tempfile.mkstemp(dir=path.parent)
            with os.fdopen(handle, "w", encoding="ascii") as file:
                file.write(secrets.token_hex(SECRET_BYTES))
                file.flush()
                os.fsync(handle)
            Path(draft).replace(path)
        secret = path.read_text(encoding="ascii", errors="replace").strip()
    except OSError as error:
        raise StoryDecError("server.folder_unwritable", path=path.parent, why=system_cause(error)) from error
    if len(secret) < SECRET_BYTES or not secret.isalnum():
        raise StoryDecError("server.damaged_secret", path=path)
    return secret
