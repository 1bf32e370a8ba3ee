"""A lesson's batches of games, set side by side."""

from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from storydec.analysis.patterns import Outline, outline
from storydec.lesson import Play

MOST_BATCHES = 6


class Batch(NamedTuple):
    plays: Sequence[Play]
    outline: Outline


def batches_to_compare(plays: Sequence[Play]) -> list[Batch]:
    """The latest is last, and a replay is set beside the game that it went back to.

    There are none unless each of the last two decided a proposal.
    """
    batches = [[play for play in plays if play.number == n] for n in sorted({play.number for play in plays})]
    if parent := batches[-1][0].parent if batches else "":
        batches = [*([play] for play in plays if play.id == parent), batches[-1]]
    else:
        batches = [own for own in batches if not own[0].parent]
    found = [Batch(own, outline([play.game for play in own])) for own in batches[-MOST_BATCHES:]]
    return found if len(found) > 1 and found[-2].outline.decided and found[-1].outline.decided else []


def is_one_cut_short(earlier: Batch, later: Batch) -> bool:
    """A town that was stopped a round or more sooner has had less time to grow."""
    short, long = sorted((earlier, later), key=_rounds)
    return any(play.game.outcome is None for play in short.plays) and _rounds(short) <= _rounds(long) - 1


def _rounds(batch: Batch) -> float:
    return fmean(play.game.state.round for play in batch.plays)
