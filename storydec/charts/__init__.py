"""The debrief's charts, each a function of a game, a list of games or a lesson.

Each gives a `Plot`, which shows in a notebook. Plotly and pandas are loaded only by `figure()` and `data.frame()`.
"""

from storydec.charts.library import (
    auction,
    balance,
    before_and_after,
    burdens,
    cities,
    funding,
    futures,
    means,
    offers,
    payments,
    poll,
    prestige,
    recount,
    timeline,
    victory,
    wishes,
)
from storydec.charts.style import Plot

__all__ = [
    "Plot",
    "auction",
    "balance",
    "before_and_after",
    "burdens",
    "cities",
    "funding",
    "futures",
    "means",
    "offers",
    "payments",
    "poll",
    "prestige",
    "recount",
    "timeline",
    "victory",
    "wishes",
]
