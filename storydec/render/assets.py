"""Styles and scripts as text, to put inside a page: one request, and nothing to fetch when it is saved."""

import hashlib
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

from markupsafe import Markup

STATIC = Path(__file__).parent / "static"


@cache
def stylesheet(*names: str) -> Markup:
    """`static/NAME.css` for each name, with the pictures that they refer to inside."""
    css = "".join((STATIC / f"{name}.css").read_text(encoding="utf-8") for name in names)
    css = re.sub(r'@import "(\w+)\.css";', lambda link: stylesheet(link[1]), css)
    css = re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))
    return Markup(re.sub(r"url\((\.\./art/[\w/-]+\.svg)\)", lambda link: f'url("{data_url(STATIC / link[1])}")', css))


@cache
def script(*names: str) -> Markup:
    """`static/NAME.js` for each name, after the files that they import, as one module."""
    sources: dict[str, str] = {}

    def include(name: str) -> None:
        source = (STATIC / f"{name}.js").read_text(encoding="utf-8")
        for imported in re.findall(r'^import .* from "\./(\w+)\.js";$', source, flags=re.MULTILINE):
            include(imported)
        sources[name] = source

    for name in names:
        include(name)
    return Markup(re.sub(r"^(import .*\n| *//.*\n| +)", "", "".join(sources.values()), flags=re.MULTILINE))


@cache
def bundle(name: str) -> str:
    """`NAME.css` or `NAME.js` with all that it imports, so that a page needs one request for each."""
    stem, _, kind = name.partition(".")
    return str(script(stem) if kind == "js" else stylesheet("base", stem))


@cache
def bundle_path(name: str) -> str:
    """Where the server has it, under a version that changes with it."""
    return f"bundles/{hashlib.sha256(bundle(name).encode()).hexdigest()[:8]}/{name}"


@cache
def data_url(svg: Path) -> str:
    return "data:image/svg+xml," + quote(svg.read_text(encoding="utf-8").strip().replace('"', "'"), safe=" '=/:,")
