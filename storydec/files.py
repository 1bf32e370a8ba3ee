"""Users' files: read no further than a limit, and written whole or not at all, with a clear message if that fails."""

import secrets
import shutil
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from storydec.errors import StoryDecError, system_cause


def read_at_most(path: Path, limit: int) -> bytes:
    """One byte more than `limit` at most: enough to know that a file is too large."""
    with path.open("rb") as file:
        return file.read(limit + 1)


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
