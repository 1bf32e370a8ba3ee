"""A simulation's headline figures, worded for a table."""

from storydec.game import Ending
from storydec.i18n import Translator
from storydec.simulation.advice import percent
from storydec.simulation.tally import LESSON_MINUTES, Share, Tally


def headline(tally: Tally, t: Translator, *, pace: float = 1) -> dict[str, str]:
    """Values by their labels. `pace` is real minutes over estimated ones."""
    figures = {"games": str(tally.games), "rounds": t.number(tally.median_rounds)}
    for suffix, one_device in (("", False), ("_one_device", True)):
        for name, rank in (("median", 50), ("p90", 90)):
            figures[name + suffix] = t.number(round(pace * tally.minutes(rank, one_device=one_device), 1))
        figures[f"in_time{suffix}"] = percent(tally.within(LESSON_MINUTES / pace, one_device=one_device))
    for ending in Ending:
        figures[f"ended_by_{ending}"] = percent(tally.ended_by[ending] / tally.games)
    figures["shared_wins"] = percent(tally.shared_wins)
    figures["agreed"] = percent(tally.agreed / tally.proposals) if tally.proposals else "–"
    return {t(f"simulation.figure.{name}"): value for name, value in figures.items()}


def with_interval(share: Share, t: Translator) -> str:
    return f"{share.ratio:.2f} ({share.low:.2f}–{share.high:.2f})".replace(".", t("game.decimal_mark"))
