"""Comparing a study's conditions, with intervals that respect what was assigned."""

from collections.abc import Sequence
from math import nan
from typing import Literal

import numpy as np
import pandas as pd

from storydec.analysis.measures import by_game
from storydec.analysis.tidy.frames import Frames
from storydec.errors import StoryDecError

RESAMPLES = 4000
_NOT_MEASURES = ["lesson", "table", "deal", "condition", "players"]
_COLUMNS = ["measure", "condition", "units", "mean", "low", "high", "difference", "difference_low", "difference_high"]


def compare(
    frames: Frames,
    measures: str | Sequence[str] = (),
    *,
    unit: Literal["table", "class"] | None = None,
    level: float = 0.95,
    seed: int = 0,
) -> pd.DataFrame:
    """Each condition's mean of some columns of `by_game`, and its difference from the first condition by name.

    A table's games are averaged first, and the intervals are a percentile bootstrap of whole tables: those who sit
    together are not independent. If the study assigned whole classes, the unit is the class.
    """
    return compare_games(by_game(frames), measures, by_class=is_by_class(frames, unit), level=level, seed=seed)


def is_by_class(frames: Frames, unit: Literal["table", "class"] | None = None) -> bool:
    return unit == "class" if unit else bool((frames.lessons["assigned_by"] == "class").any())


def compare_games(
    games: pd.DataFrame, measures: str | Sequence[str] = (), *, by_class: bool, level: float = 0.95, seed: int = 0
) -> pd.DataFrame:
    """`compare`, for a caller that already has `by_game`, which is the slow part."""
    games = games.dropna(subset="condition")
    known = list(games.columns.drop(_NOT_MEASURES))
    chosen = [measures] if isinstance(measures, str) else list(measures) or known
    for measure in chosen:
        if measure not in known:
            raise StoryDecError("export.unknown_measure", name=measure, known=", ".join(known))
    units = games.groupby(["condition", "lesson", "table"], sort=False)[chosen].mean()
    if by_class:
        units = units.groupby(["condition", "lesson"], sort=False).mean()
    tails = [(1 - level) / 2, (1 + level) / 2]
    rows = []
    for measure in chosen:
        chance, first = np.random.default_rng(seed), None
        for condition, some in units[measure].groupby("condition"):
            values = np.sort(some.dropna().to_numpy())
            mean = values.mean() if len(values) else nan
            # One unit says nothing of how units vary.
            means = np.full(RESAMPLES, nan)
            if len(values) > 1:
                means = chance.choice(values, (RESAMPLES, len(values))).mean(axis=1)
            difference = [mean - first[0], *np.quantile(means - first[1], tails)] if first else [nan] * 3
            rows.append([measure, condition, len(values), mean, *np.quantile(means, tails), *difference])
            first = first or (mean, means)
    return pd.DataFrame(rows, columns=_COLUMNS)
