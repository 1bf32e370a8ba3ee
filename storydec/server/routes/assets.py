"""Our own styles, scripts and pictures, and Voilà's."""

from functools import cache
from pathlib import Path

from voila.paths import collect_static_paths
from voila.utils import get_voila_labextensions_path

from storydec.server.assets import Files, find_asset, inside
from storydec.server.routes import Route


@cache
def _voila_folders() -> list[Path]:
    return [Path(folder) for folder in collect_static_paths(["voila"], "base", prune=True)]


@cache
def _extension_folders() -> list[Path]:
    return [Path(folder) for folder in get_voila_labextensions_path()]


class OurFiles(Files):
    def find(self, name: str) -> Path | None:
        return find_asset(name)

    def is_versioned(self) -> bool:
        return "v" in self.request.query_arguments


class Icon(OurFiles):
    def find(self, name: str) -> Path | None:
        return find_asset("art/symbols/logo.svg")


class VoilaFiles(Files):
    def find(self, name: str) -> Path | None:
        return inside(_voila_folders(), name)


class ExtensionFiles(Files):
    """Their names hold a hash of their content."""

    def find(self, name: str) -> Path | None:
        return inside(_extension_folders(), name)


ROUTES: list[Route] = [
    (r"assets/(.+)", OurFiles),
    (r"(favicon\.ico)", Icon),
    (r"voila/static/[\w.]+/(.+)", VoilaFiles),
    (r"voila/labextensions/(.+)", ExtensionFiles),
]
