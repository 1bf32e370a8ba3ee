"""HTML for a notebook's cell, where it is saved with the notebook and has no page to take its styles from."""

import hashlib
import re
from functools import cache, lru_cache
from itertools import groupby, pairwise
from typing import NamedTuple

from markupsafe import Markup

from storydec.render.assets import stylesheet
from storydec.render.templating import html


class _Rule(NamedTuple):
    selectors: list[tuple[str, set[str]]]
    """Each with the classes that it needs."""
    declarations: dict[str, str]


def in_cell(drawing: Markup, language: str, plain: Markup | None = None) -> str:
    """With the styles that it uses. `plain` shows in its place where styles are stripped, as in an untrusted notebook.

    The styles hold only under a class that is named after them. So they reach neither the notebook, nor a page in
    it, nor another cell, whose rules they would otherwise put out of order.
    """
    css = _styles_for(frozenset(" ".join(re.findall(r'class="([^"]*)"', drawing)).split()))
    scope = "sd" + hashlib.sha256(css.encode()).hexdigest()[:6]
    styles = Markup(css.replace(".storydec", f"div.{scope}"))
    return str(html("cells/cell.html", language, scope=scope, styles=styles, drawing=drawing, plain=plain))


@lru_cache(maxsize=64)
def _styles_for(classes: frozenset[str]) -> str:
    """Most of the weight is in the pictures, so only those in use are kept."""
    classes |= {"storydec", "cell-drawing", "cell-plain"}
    rules = [
        (selectors, rule.declarations)
        for rule in _rules()
        if (selectors := ",".join(selector for selector, needed in rule.selectors if needed <= classes))
    ]
    values = "".join(value for _, declarations in rules for value in declarations.values())

    def body(declarations: dict[str, str]) -> str:
        needed = (name for name in declarations if not name.startswith("--art-") or f"var({name})" in values)
        return ";".join(f"{name}:{declarations[name]}" for name in needed)

    return "".join(f"{selectors}{{{body(declarations)}}}" for selectors, declarations in rules)


@cache
def _rules() -> list[_Rule]:
    """Without `@media` and the like: a cell is not as wide as its window, and nothing in it moves."""
    import tinycss2

    def text(tokens: object) -> str:
        return " ".join(tinycss2.serialize(tokens).split())

    rules = []
    for rule in tinycss2.parse_stylesheet(str(stylesheet("base", "narrow", "slides", "cell")), skip_comments=True):
        if rule.type == "qualified-rule":
            parts = [list(part) for is_comma, part in groupby(rule.prelude, lambda token: token == ",") if not is_comma]
            selectors = [
                (text(part), {name.value for dot, name in pairwise(part) if dot == "."})
                for part in parts
                # The regions belong to the play screen's own markup.
                if text(part).startswith(".storydec") and "[data-" not in text(part)
            ]
            found = tinycss2.parse_declaration_list(rule.content, skip_whitespace=True)
            rules.append(_Rule(selectors, {one.name: text(one.value) + "!important" * one.important for one in found}))
    return rules
