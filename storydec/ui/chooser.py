"""The list of lessons that a notebook offers when its URL names none."""

from collections.abc import Callable, Sequence
from functools import partial

from ipywidgets import Widget

from storydec import render
from storydec.lesson import Listing
from storydec.render.summaries import LISTED_AT_FIRST, summarise
from storydec.ui.controls import discard, markup, panel, row, styled, text
from storydec.ui.surface import Surface


def chooser(page: Surface, listings: Sequence[Listing], title: str, choose: Callable[[str], object]) -> Widget:
    box, t = panel(title=title), page.t

    def line(listing: Listing) -> Widget:
        words = render.html("notebook/summary.html", page.language, summary=summarise(listing, t))
        return styled(row(markup(words), page.button(t("page.open"), partial(choose, listing.id))), "lesson-line")

    def extend(start: int) -> None:
        end, shown = start + LISTED_AT_FIRST, box.children
        more = [page.button(t("page.more"), partial(extend, end), "quiet")] if end < len(listings) else []
        box.children = (*(shown[:-1] if start else shown), *map(line, listings[start:end]), *more)
        if start:
            discard(shown[-1])

    extend(0)
    if not listings:
        box.children += (text(t("page.nothing_yet"), "muted"),)
    return box
