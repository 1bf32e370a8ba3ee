"""Who may come in: keys, and the cookie that a key is traded for."""

import hmac
import os
import secrets
import tempfile
from pathlib import Path
from typing import TYPE_CHECKING

from tornado.web import RequestHandler

from storydec.errors import StoryDecError, system_cause
from storydec.store.keys import SECRET_BYTES, Key, KeyRing, fingerprint
from storydec.ui.space import EVERYONE

if TYPE_CHECKING:
    from storydec.server.live import Live

COOKIE_DAYS = 365


class Keys:
    """This computer's own key, which a hosted server has none of, and those in the database."""

    def __init__(self, live: "Live", own: str | None) -> None:
        self._live, self._own = live, own and fingerprint(own)

    async def with_fingerprint(self, held: str) -> Key | None:
        """Nothing is remembered, so a revocation holds from the next request on, in every process."""
        if self._own and hmac.compare_digest(held, self._own):
            return Key(EVERYONE)
        return await self._live.read(lambda lessons: KeyRing(lessons.database).with_fingerprint(held))

    async def withdrawn(self, digests: set[str]) -> set[str]:
        return await self._live.read(lambda lessons: KeyRing(lessons.database).withdrawn(digests))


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


def _cookie_name(handler: RequestHandler) -> str:
    # Browsers share cookies between the ports of a host, and each may be a different installation.
    return "storydec-" + fingerprint(handler.settings["cookie_secret"])[:8]


async def admit(handler: RequestHandler, key: str) -> bool:
    """Give the visitor the cookie, if their key is good."""
    keys: Keys = handler.settings["keys"]
    if await keys.with_fingerprint(fingerprint(key)) is None:
        return False
    options = {"secure": True} if handler.request.protocol == "https" else {}
    handler.set_signed_cookie(
        _cookie_name(handler),
        fingerprint(key),
        COOKIE_DAYS,
        path=handler.settings["base_url"],
        httponly=True,
        samesite="Lax",
        **options,
    )
    return True


def sign_out(handler: RequestHandler) -> None:
    handler.clear_cookie(_cookie_name(handler), path=handler.settings["base_url"])


def held_fingerprint(handler: RequestHandler) -> str | None:
    """From a cookie that this server gave. Its key may have been revoked since."""
    held = handler.get_signed_cookie(_cookie_name(handler), max_age_days=COOKIE_DAYS)
    return held.decode() if held else None


async def key_of(handler: RequestHandler) -> Key | None:
    """The key whose cookie came with this request."""
    keys: Keys = handler.settings["keys"]
    held = held_fingerprint(handler)
    return await keys.with_fingerprint(held) if held else None
