"""The teacher's key, and the cookie that it is traded for."""

import hashlib
import hmac
import os
import secrets
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from tornado.web import RequestHandler

from storydec.errors import StoryDecError

COOKIE_DAYS = 365
SECRET_BYTES = 24
LAPTOP_TEACHER = "teacher"


class Keys(Protocol):
    """Who may come in. Keys are known only by their fingerprints, so a cookie stops working with its key."""

    def teacher_with(self, fingerprint: str, /) -> str | None: ...


def fingerprint(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


@dataclass(frozen=True)
class OneKey:
    """A laptop has one teacher."""

    key: str

    def teacher_with(self, given: str, /) -> str | None:
        return LAPTOP_TEACHER if hmac.compare_digest(given, fingerprint(self.key)) else None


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
        raise StoryDecError("server.folder_unwritable", path=path.parent, why=error.strerror) from error
    if len(secret) < SECRET_BYTES or not secret.isalnum():
        raise StoryDecError("server.damaged_secret", path=path)
    return secret


def _cookie_name(handler: RequestHandler) -> str:
    # Browsers share cookies between the ports of a host, and each may be a different installation.
    return "storydec-" + fingerprint(handler.settings["cookie_secret"])[:8]


def admit(handler: RequestHandler, key: str) -> bool:
    """Give the visitor the teacher's cookie, if their key is good."""
    keys: Keys = handler.settings["keys"]
    if keys.teacher_with(fingerprint(key)) is None:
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


def teacher_of(handler: RequestHandler) -> str | None:
    """The teacher whose cookie came with this request."""
    keys: Keys = handler.settings["keys"]
    held = handler.get_signed_cookie(_cookie_name(handler), max_age_days=COOKIE_DAYS)
    return keys.teacher_with(held.decode()) if held else None
