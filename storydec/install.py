"""Installs StoryDec from this checkout, puts a shortcut on the desktop, and opens it: `python storydec/install.py`.

It needs nothing but Python. Everything goes into an environment of its own in the user's data folder, and running it
again upgrades that environment and leaves the lessons alone.
"""

from __future__ import annotations

import errno
import importlib.util
import json
import os
import subprocess
import sys
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

PACKAGE = Path(__file__).resolve().parent
OLDEST_PYTHON = (3, 11)
FAILED = 2


def data_folder() -> Path:
    """The same as `locations.user_folder`, which needs a library that is not installed yet."""
    if chosen := os.environ.get("STORYDEC_HOME"):
        return Path(chosen).absolute()
    if sys.platform == "win32":
        return Path(os.environ["LOCALAPPDATA"]) / "StoryDec"
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Application Support" / "StoryDec"
    return Path(os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share") / "StoryDec"


def is_running() -> bool:
    """Whether a server answers to its note. `server.running` writes them, and cannot be imported yet either."""
    for note in (data_folder() / "running").glob("*.json"):
        with suppress(OSError, ValueError, LookupError, TypeError, HTTPException):
            running = json.loads(note.read_text(encoding="utf-8"))
            url = urlsplit(running["url"])
            with closing(HTTPConnection(url.netloc, timeout=5)) as connection:
                connection.request("GET", url.path + "instance")
                if connection.getresponse().read(100) == running["instance"].encode():
                    return True
    return False


def wording() -> Any:
    """The translations need only the standard library, but the package around them needs more."""
    spec = importlib.util.spec_from_file_location("storydec_wording", PACKAGE / "i18n" / "__init__.py")
    assert spec and spec.loader
    i18n = sys.modules[spec.name] = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(i18n)
    return i18n.translator(i18n.system_language())


def succeeds(*command: str | Path, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.run(command, stdout=output, stderr=output).returncode == 0
    except OSError:
        return False


def find_pip(environment: Path, python: Path) -> list[str | Path] | None:
    """The command that installs into `environment`, which is made if it is not there."""
    own: list[str | Path] = [python, "-m", "pip"]
    if succeeds(*own, "--version", quiet=True):
        return own
    if succeeds(sys.executable, "-m", "venv", "--clear", environment, quiet=True):
        return own
    # Debian's Python can come without the means to give an environment its own pip.
    borrowed: list[str | Path] = [sys.executable, "-m", "pip", "--python", python]
    bare = succeeds(sys.executable, "-m", "venv", "--clear", "--without-pip", environment, quiet=True)
    return borrowed if bare and succeeds(*borrowed, "--version", quiet=True) else None


def say(message: str) -> None:
    encoding = sys.stderr.encoding
    print(message.encode(encoding, "replace").decode(encoding), file=sys.stderr, flush=True)


def main(arguments: list[str]) -> int:
    """`arguments` are for `storydec serve`, now and from the shortcut."""
    if sys.version_info < OLDEST_PYTHON:  # Too old even to read the translations.
        say("StoryDec needs Python 3.11 or newer. / StoryDec wymaga Pythona 3.11 lub nowszego. https://www.python.org")
        return FAILED
    t, environment = wording(), data_folder() / "program"
    python = environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    if is_running():  # Its new pages would run the new version against the old server.
        say(t("install.running"))
        return FAILED
    say(t("install.begins", path=environment))
    try:
        environment.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        cause = f"system.{errno.errorcode.get(error.errno or 0)}"
        say(t("server.folder_unwritable", path=environment.parent, why=t(cause) if t.has(cause) else error.strerror))
        return FAILED
    pip = find_pip(environment, python)
    if pip is None:
        say(t("install.no_environment", path=environment))
        return FAILED
    if not succeeds(*pip, "install", "--disable-pip-version-check", "--quiet", PACKAGE.parent):
        say(t("install.failed"))
        return FAILED
    # Without -P, Python would run the checkout in the current folder instead of what has just been installed.
    storydec: list[str | Path] = [python, "-P", "-m", "storydec"]
    lasting = [argument for argument in arguments if argument != "--no-browser"]  # A shortcut has no terminal.
    succeeds(*storydec, "shortcut", "--", *lasting)  # It says so if it fails, and StoryDec works without one.
    return subprocess.run([*storydec, "serve", *arguments]).returncode


if __name__ == "__main__":
    try:
        sys.exit(main(sys.argv[1:]))
    except KeyboardInterrupt:
        sys.exit(130)
