"""Games from uploaded files. A pack is built in or among the files: a path that a game names is never opened."""

import io
import json
from collections.abc import Mapping
from pathlib import Path, PurePosixPath
from tempfile import TemporaryDirectory
from typing import NamedTuple

from storydec.analysis.seat_history import Hand
from storydec.errors import StoryDecError
from storydec.files import MEGABYTE, decode
from storydec.game import Game, Pack
from storydec.gamefile import BadGameFile, IllegalMoveInFile, read_game
from storydec.packs import built_in_packs, load_pack, read_pack
from storydec.zips import BadZip, ZipTooLarge, unzip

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
            found = self._unpack(name, content) if name.lower().endswith(".zip") else {name: content}
            self.files |= {_path(inner): data for inner, data in found.items()}
            if len(self.files) > MOST_FILES or self._room() < 0:
                raise _too_large()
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
            hands, programs = [_HANDS[who] for who in makers], notes.get("by_program")
            if isinstance(programs, list) and len(programs) == len(hands):
                hands = [Hand.BOT if program else hand for program, hand in zip(programs, hands, strict=True)]
            return Uploaded(game, hands, by_bots)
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

    def _unpack(self, name: str, content: bytes) -> dict[str, bytes]:
        try:
            return unzip(io.BytesIO(content), self._room(), lambda inner: not _is_litter(inner))
        except ZipTooLarge:
            raise _too_large() from None
        except BadZip:
            raise StoryDecError("review.upload.bad_zip", name=name) from None

    def _room(self) -> int:
        return MOST_BYTES - sum(map(len, self.files.values()))


def _too_large() -> StoryDecError:
    return StoryDecError("review.upload.too_large", most=MOST_BYTES // MEGABYTE, files=MOST_FILES)


def _path(name: str) -> PurePosixPath:
    return PurePosixPath(name.replace("\\", "/"))


def _is_litter(name: str) -> bool:
    """What a Mac or an open spreadsheet leaves in a folder."""
    return any(part.startswith((".", "~$", "__MACOSX")) for part in _path(name).parts)
