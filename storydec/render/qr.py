"""QR codes, for joining from a phone."""

from functools import lru_cache

import segno
from markupsafe import Markup


@lru_cache(maxsize=32)
def qr_svg(url: str) -> Markup:
    """It fills the width that it is given. Show the address beside it: screen readers skip the picture."""
    svg = segno.make_qr(url, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr", lineclass=None)
    return Markup(svg.replace("<svg", '<svg aria-hidden="true" shape-rendering="crispEdges"', 1))
