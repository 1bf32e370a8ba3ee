"""Styles and scripts as text, to be put inside a page: one request, and nothing to fetch when it is saved or printed."""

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
    css = re.sub(r"\s+", " ", re.sub(r"/\*.*?\*/", "", css, flags=re.DOTALL))
    return Markup(re.sub(r"url\((\.\./art/[\w/-]+\.svg)\)", lambda link: f'url("{data_url(STATIC / link[1])}")', css))


@cache
def script(*names: str) -> Markup:
    """`static/NAME.js` for each name as one module, so each must come after those that it imports."""
    source = "".join((STATIC / f"{name}.js").read_text(encoding="utf-8") for name in names)
    return Markup(re.sub(r"^(import .*\n| *//.*\n| +)", "", source, flags=re.MULTILINE))


@cache
def data_url(svg: Path) -> str:
    return "data:image/svg+xml," + quote(svg.read_text(encoding="utf-8").strip().replace('"', "'"), safe=" '=/:,")
