"""HTML for a notebook's cell, where it is saved with the notebook and has no page to take its styles from."""

import hashlib
import re
from functools import cache
from itertools import groupby, pairwise
from typing import NamedTuple

from markupsafe import Markup

from storydec.render.assets import stylesheet
from storydec.render.templating import html


class _Rule(NamedTuple):
    selectors: list[tuple[str, set[str]]]
    """Each with the classes that it needs."""
    body: str


def in_cell(drawing: Markup, language: str, plain: Markup | None = None) -> str:
    """With the styles that it uses. `plain` shows in its place where styles are stripped, as in an untrusted notebook.

    The styles hold only under a class that is named after them. So they reach neither the notebook, nor a page in
    it, nor another cell, whose rules they would otherwise put out of order.
    """
    used = {"storydec", "cell-drawing", "cell-plain", *" ".join(re.findall(r'class="([^"]*)"', drawing)).split()}
    css = "".join(
        f"{','.join(selectors)}{{{rule.body}}}"
        for rule in _rules()
        if (selectors := [selector for selector, needed in rule.selectors if needed <= used])
    )
    scope = "sd" + hashlib.sha256(css.encode()).hexdigest()[:6]
    styles = Markup(css.replace(".storydec", f"div.{scope}"))
    return str(html("cells/cell.html", language, scope=scope, styles=styles, drawing=drawing, plain=plain))


@cache
def _rules() -> list[_Rule]:
    """Without `@media` and the like: a cell is not as wide as its window, and nothing in it moves."""
    import tinycss2

    rules = []
    for rule in tinycss2.parse_stylesheet(str(stylesheet("base", "narrow", "slides", "cell"))):
        if rule.type == "qualified-rule":
            parts = [list(part) for is_comma, part in groupby(rule.prelude, lambda token: token == ",") if not is_comma]
            selectors = [
                (text, {name.value for dot, name in pairwise(part) if dot == "."})
                for part in parts
                # What hangs on these belongs to the play screen's own markup.
                if (text := tinycss2.serialize(part).strip()).startswith(".storydec") and "[data-" not in text
            ]
            rules.append(_Rule(selectors, tinycss2.serialize(rule.content).strip()))
    return rules
