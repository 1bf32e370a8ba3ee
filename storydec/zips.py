"""Zip archives from users, unpacked in memory and never beyond a limit."""

import zipfile
import zlib
from collections.abc import Callable
from typing import IO

_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
"""What spreadsheets and file managers write. `zipfile` cannot unpack the others a little at a time."""


class BadZip(Exception):
    """Not an archive, or one that is damaged, locked or packed in an unusual way."""


class ZipTooLarge(Exception):
    """The files wanted would unpack to more than the limit."""


def unzip(file: IO[bytes], limit: int, wanted: Callable[[str], bool] = lambda name: True) -> dict[str, bytes]:
    """The `wanted` files by name, of `limit` bytes in all at most. Names have `/`, though PowerShell writes `\\`."""
    try:
        with zipfile.ZipFile(file) as archive:
            named = {entry.filename.replace("\\", "/"): entry for entry in archive.infolist()}
            entries = {name: entry for name, entry in named.items() if not name.endswith("/") and wanted(name)}
            if sum(entry.file_size for entry in entries.values()) > limit:
                raise ZipTooLarge
            return {name: _read(archive, entry) for name, entry in entries.items()}
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError) as error:
        raise BadZip from error


def _read(archive: zipfile.ZipFile, entry: zipfile.ZipInfo) -> bytes:
    if entry.compress_type not in _METHODS:
        raise BadZip
    with archive.open(entry) as member:
        # Given no size, `read` unpacks all that is there before it looks at what the entry declares.
        return member.read(entry.file_size + 1)
