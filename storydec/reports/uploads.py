"""Games from uploaded files. A pack is built in or among the files: a path that a game names is never opened."""

import io
import json
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from storydec.analysis.conduct import Hand
from storydec.errors import StoryDecError
from storydec.game import Game, Pack
from storydec.gamefile import BadGameFile, IllegalMoveInFile, read_game
from storydec.packs import built_in_packs, load_pack, read_pack
from storydec.packs.limits import MEGABYTE
from storydec.packs.sheets import decode

MOST_BYTES, MOST_FILES = 20 * MEGABYTE, 500
_PACK_FILES = (".csv", ".tsv", ".txt", ".xlsx")
_HANDS = {"student": Hand.OWN, "table": Hand.OWN} | {hand.value: hand for hand in Hand}


class Uploaded(NamedTuple):
    game: Game
    hands: list[Hand] | None
    """Who made each move, if the file says."""
    by_bots: bool


class Uploads:
    """Files by name, with archives unpacked in memory."""

    def __init__(self, files: Mapping[str, bytes]) -> None:
        self.files: dict[PurePosixPath, bytes] = {}
        for name, content in files.items():
            if name.lower().endswith(".zip"):
                self._unpack(name, content)
            else:
                self._check(1, len(content))
                self.files[_path(name)] = content
        self.games = sorted(str(path) for path in self.files if path.suffix.lower() == ".json")
        if not self.games:
            raise StoryDecError("review.upload.no_game")

    def read(self, name: str) -> Uploaded:
        content = self.files[_path(name)]
        with TemporaryDirectory() as scratch:
            (copy := Path(scratch, "game.json")).write_bytes(content)
            try:
                game = read_game(copy, find_pack=lambda source: self._pack(source, _path(name)))
            except (BadGameFile, IllegalMoveInFile) as error:
                raise StoryDecError(error.key, **{**error.details, "file": name}) from None
        notes = json.loads(decode(content))
        makers, by_bots = notes.get("made_by"), notes.get("played_by_bots") is True
        if isinstance(makers, list) and len(makers) == len(game.moves) and all(str(who) in _HANDS for who in makers):
            return Uploaded(game, [_HANDS[who] for who in makers], by_bots)
        return Uploaded(game, [Hand.BOT] * len(game.moves) if by_bots else None, by_bots)

    def _pack(self, source: str | Path, game: PurePosixPath) -> Pack:
        """The files in a folder of the pack's name; or else its workbook; or else those beside the game."""
        if isinstance(source, str) and source in built_in_packs():
            return load_pack(source)
        name, tables = Path(source).name, [path for path in self.files if path.suffix.lower() in _PACK_FILES]
        for found in (
            [path for path in tables if path.parent == game.parent / name],
            [path for path in tables if name in (path.name, path.parent.name)],
            [path for path in tables if path.parent == game.parent],
        ):
            if found:
                return read_pack({path.name: self.files[path] for path in found}, name, any_table=False).pack
        raise StoryDecError("review.upload.no_pack", name=name[:80])

    def _unpack(self, name: str, content: bytes) -> None:
        try:
            with zipfile.ZipFile(io.BytesIO(content)) as archive:
                members = [one for one in archive.infolist() if not (one.is_dir() or _is_litter(one.filename))]
                self._check(len(members), sum(member.file_size for member in members))
                for member in members:
                    with archive.open(member) as file:
                        self.files[_path(member.filename)] = file.read(member.file_size + 1)
        except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError, ValueError):
            raise StoryDecError("review.upload.bad_zip", name=name) from None

    def _check(self, more_files: int, more_bytes: int) -> None:
        if len(self.files) + more_files > MOST_FILES or sum(map(len, self.files.values())) + more_bytes > MOST_BYTES:
            raise StoryDecError("review.upload.too_large", most=MOST_BYTES // MEGABYTE, files=MOST_FILES)


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


def _is_litter(name: str) -> bool:
    """What a Mac or an open spreadsheet leaves in a folder."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in _path(name).parts)
