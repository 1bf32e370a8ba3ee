"""A lesson in two lines, for the lists on the home page and in the notebooks."""

from datetime import datetime
from typing import NamedTuple

from storydec.i18n import Translator
from storydec.lesson import Listing

LISTED_AT_FIRST = 12


class Summary(NamedTuple):
    listing: Listing
    title: str
    details: str


def summarise(listing: Listing, t: Translator) -> Summary:
    if listing.finished:
        progress = t("page.finished")
    else:
        progress = t("page.in_round", n=listing.round) if listing.round else t("page.not_started")
    details = [
        datetime.fromtimestamp(listing.updated).strftime(t("page.date_format")),
        t("page.tables", n=listing.tables) if listing.is_class else t("page.players", n=listing.seats),
        progress,
        t("page.played_by_bots") if listing.rehearsal else "",
    ]
    return Summary(listing, listing.city or t.pick(listing.title), " · ".join(filter(None, details)))
