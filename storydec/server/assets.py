"""Files that never change while the server runs: compressed once, and kept by browsers for good."""

import asyncio
import gzip
import hashlib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from tornado.web import HTTPError, RequestHandler

from storydec import render
from storydec.locations import plotly_script

# Windows takes these from its registry, where scripts are often plain text.
CONTENT_TYPES = {
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".ttf": "font/ttf",
    ".woff": "font/woff",
    ".woff2": "font/woff2",
}
PLOTLY = "plotly.min.js"
_COMPILE_AT_ONCE = b"//# allFunctionsCalledOnLoad\n"
"""Chrome then compiles a script on another thread as it arrives, and not piece by piece while the page waits."""
_RENDER = Path(render.__file__).parent


@dataclass(frozen=True)
class _Packed:
    compressed: bytes
    etag: str


_packed: dict[Path, asyncio.Future[_Packed]] = {}


def _pack(path: Path) -> _Packed:
    content = (_COMPILE_AT_ONCE if path.name == PLOTLY else b"") + path.read_bytes()
    # The first page waits for this. The usual level takes twice as long, to save a tenth.
    return _Packed(gzip.compress(content, 3, mtime=0), f'W/"{hashlib.sha256(content).hexdigest()[:16]}"')


def inside(folders: Sequence[Path], name: str) -> Path | None:
    """The file of that name in the first folder that has it. A name that leads anywhere else finds nothing."""
    parts = name.split("/")
    if any(not part or part.startswith(".") or any(sign in part for sign in "\\:\0") for part in parts):
        return None
    try:
        return next((path for folder in folders if (path := folder.joinpath(*parts)).is_file()), None)
    except OSError:
        return None


def find_asset(name: str) -> Path | None:
    if name == PLOTLY:
        return plotly_script()
    return inside([_RENDER if name.startswith("art/") else _RENDER / "static"], name)


@cache
def asset_path(name: str) -> str:
    """Where one of our own files is served, under a version that changes with it."""
    path = find_asset(name)
    if path is None:
        raise FileNotFoundError(name)
    stat = path.stat()
    return f"assets/{name}?v={hashlib.sha256(f'{stat.st_size} {stat.st_mtime}'.encode()).hexdigest()[:8]}"


class Files(RequestHandler):
    """Serves the files that `find` finds. They hold no secrets, so they need no key."""

    def find(self, name: str) -> Path | None:
        raise NotImplementedError

    def is_versioned(self) -> bool:
        return True

    async def get(self, name: str) -> None:
        path = self.find(name)
        if path is None or path.suffix not in CONTENT_TYPES:
            raise HTTPError(404)
        if path not in _packed:
            _packed[path] = asyncio.get_running_loop().run_in_executor(None, _pack, path)
        packed = await _packed[path]
        self.set_header("Content-Type", CONTENT_TYPES[path.suffix])
        self.set_header("X-Content-Type-Options", "nosniff")
        self.set_header("Cache-Control", "max-age=31536000, immutable" if self.is_versioned() else "no-cache")
        self.set_header("Etag", packed.etag)
        if self.check_etag_header():
            self.set_status(304)
        elif "gzip" in self.request.headers.get("Accept-Encoding", ""):
            self.set_header("Content-Encoding", "gzip")
            self.write(packed.compressed)
        else:
            self.write(await asyncio.to_thread(gzip.decompress, packed.compressed))
