"""Users' files: read up to a limit in any usual encoding, and written whole or not at all, with clear messages."""

import codecs
import re
import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from storydec.errors import StoryDecError, system_cause

MEGABYTE = 1_000_000

_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
    codecs.BOM_UTF8: "utf-8-sig",
}
_POLISH_IN_UTF8 = re.compile(b"|".join(letter.encode() for letter in "ąćęłńóśźżŁŚŻ"))
_POLISH_IN_LATIN2 = re.compile(rb"[a-z][\xb1\xb6]|[\xb6\xa6][a-z]")


def read_at_most(path: Path, limit: int) -> bytes:
    """One byte more than `limit` at most: enough to know that a file is too large."""
    with path.open("rb") as file:
        return file.read(limit + 1)


def decode(data: bytes) -> str:
    """Text in UTF-8, UTF-16 or, failing those, a Central European code page."""
    encoding = next((name for mark, name in _MARKS.items() if data.startswith(mark)), None)
    if not encoding and data[:200].count(0) > len(data[:200]) // 4:
        encoding = "utf-16-be" if data[:200:2].count(0) > data[1:200:2].count(0) else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError as error:
        if encoding or _POLISH_IN_UTF8.search(data):
            raise StoryDecError("packs.cause.mixed_encoding", line=data.count(b"\n", 0, error.start) + 1) from None
        text = data.decode("iso-8859-2" if _POLISH_IN_LATIN2.search(data) else "cp1250", errors="replace")
        if "\ufffd" in text:
            raise StoryDecError("packs.cause.not_text") from None
    if "\0" in text:
        raise StoryDecError("packs.cause.not_text")
    return text.removesuffix("\x1a")


@contextmanager
def reading_from(path: Path) -> Iterator[None]:
    """Whatever the system refuses inside is told as a failure to read `path`."""
    try:
        yield
    except OSError as error:
        raise StoryDecError("packs.unreadable", name=str(path), cause=system_cause(error)) from None


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Whatever the system refuses inside is told as a failure to write `path`."""
    try:
        yield
    except OSError as error:
        raise StoryDecError("packs.unwritable", name=str(path), cause=system_cause(error)) from None


@contextmanager
def scratch_for(out: Path, *, beside: bool = False) -> Iterator[Path]:
    """A folder on the same disk as `out`, since only there is moving a file one step."""
    with writing_to(out):
        home = out if not beside and out.is_dir() else out.absolute().parent
        # Not `tempfile`: on Windows, files keep its owner-only permissions when they are moved out.
        (scratch := home / f".storydec-{secrets.token_hex(4)}").mkdir(parents=True)
        try:
            yield scratch
        finally:
            shutil.rmtree(scratch, ignore_errors=True)


def move_all(moves: Sequence[tuple[Path, Path]]) -> None:
    """Each move is undone if a later one fails, as it does on Windows for a file that is open in a spreadsheet."""
    for done, (source, target) in enumerate(moves):
        try:
            source.rename(target)
        except BaseException:
            for back, moved in reversed(moves[:done]):
                moved.rename(back)
            raise


def safe_name(words: str, longest: int = 60) -> str:
    """For a file. A pack may call a role anything, so only letters and digits are kept."""
    return "-".join(re.findall(r"\w+", words))[:longest].rstrip("-")
