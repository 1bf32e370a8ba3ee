"""An export is written beside its place and moved in when it is whole, so that a failure leaves nothing."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from storydec.errors import StoryDecError
from storydec.files import move_all, read_at_most, scratch_for

_SQLITE = b"SQLite format 3"
CONTENTS = ".storydec-export"
"""Lists what an export put in a folder. The next export replaces just that, and never anything of the user's."""


@contextmanager
def staged_file(out: Path, suffix: str) -> Iterator[Path]:
    """A file that is there already is replaced only if it ends in `suffix`, so that a slip in a name costs nothing."""
    with scratch_for(out, beside=True) as scratch:
        if out.is_dir():
            raise StoryDecError("export.is_folder", path=str(out))
        if out.is_file() and read_at_most(out, len(_SQLITE)).startswith(_SQLITE):
            raise StoryDecError("export.is_database", path=str(out))
        if out.is_file() and out.suffix.lower() != suffix:
            raise StoryDecError("export.other_kind", path=str(out), suffix=suffix)
        yield scratch / "file"
        (scratch / "file").replace(out)


@contextmanager
def staged_folder(out: Path) -> Iterator[Path]:
    zipped = out.suffix.lower() == ".zip"
    with scratch_for(out, beside=zipped) as scratch:
        if out.exists() and out.is_dir() == zipped:
            raise StoryDecError("export.is_folder" if zipped else "export.is_file", path=str(out))
        (folder := scratch / "new").mkdir()
        yield folder
        if zipped:
            Path(shutil.make_archive(str(scratch / "packed"), "zip", folder)).replace(out)
            return
        names = sorted(entry.name for entry in folder.iterdir())
        (folder / CONTENTS).write_text("\n".join(names), encoding="utf-8")
        if out.exists():
            _swap_contents(folder, out, scratch / "old")
        else:
            folder.rename(out)


def _swap_contents(new: Path, out: Path, old: Path) -> None:
    listing = out / CONTENTS
    ours = {CONTENTS, *listing.read_text(encoding="utf-8", errors="replace").split("\n")} if listing.exists() else set()
    for entry in new.iterdir():
        if (out / entry.name).exists() and entry.name not in ours:
            raise StoryDecError("export.in_the_way", path=str(out / entry.name))
    old.mkdir()
    moves = [(entry, old / entry.name) for entry in out.iterdir() if entry.name in ours]
    moves += [(entry, out / entry.name) for entry in new.iterdir()]
    move_all(moves)
