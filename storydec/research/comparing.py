"""Comparing a study's conditions, with intervals that respect what was assigned."""

from collections.abc import Sequence
from math import nan
from typing import Literal

import numpy as np
import pandas as pd

from storydec.errors import StoryDecError
from storydec.research.measures import GAME_LABELS, by_game, by_participant
from storydec.research.tidy.cautions import is_stray_rehearsal
from storydec.research.tidy.frames import Frames, warn_about

RESAMPLES = 4000
_COLUMNS = ["measure", "condition", "units", "mean", "low", "high", "difference", "difference_low", "difference_high"]


def compare(
    frames: Frames,
    measures: str | Sequence[str] = (),
    *,
    unit: Literal["table", "class"] | None = None,
    level: float = 0.95,
    seed: int = 0,
) -> pd.DataFrame:
    """Each condition's mean of columns of `by_game` or `by_participant`, and its difference from the first by name.

    A table's games or answers are averaged first, and the intervals are a percentile bootstrap of whole tables: those
    who sit together are not independent. If the study assigned whole classes, the unit is the class.
    """
    warn_about(frames)
    return compare_outcomes(outcomes(frames), measures, by_class=is_by_class(frames, unit), level=level, seed=seed)


def comparable_games(frames: Frames) -> pd.DataFrame:
    """The rows of `tables` that stand for a condition. Bots' games do only in a study that has no real class."""
    strays = frames.lessons.loc[is_stray_rehearsal(frames.lessons.to_dict("records")), "lesson"]
    games = frames.tables.query("not withheld").dropna(subset="condition")
    return games[~games["lesson"].isin(strays)]


def outcomes(frames: Frames) -> pd.DataFrame:
    """All that can be compared: a row for each comparable game, and one for each participant's answers."""
    games = by_game(frames).loc[comparable_games(frames)["game"]]
    people = by_participant(frames).drop(columns="participant").dropna(subset="condition")
    return pd.concat([games, people], ignore_index=True)


def is_by_class(frames: Frames, unit: Literal["table", "class"] | None = None) -> bool:
    return unit == "class" if unit else bool((frames.lessons["assigned_by"] == "class").any())


def compare_outcomes(
    measured: pd.DataFrame, measures: str | Sequence[str] = (), *, by_class: bool, level: float = 0.95, seed: int = 0
) -> pd.DataFrame:
    """`compare`, for a caller that already has the `outcomes`, which are the slow part."""
    known = list(measured.columns.drop(GAME_LABELS))
    chosen = [measures] if isinstance(measures, str) else list(measures) or known
    for measure in chosen:
        if measure not in known:
            raise StoryDecError("export.unknown_measure", name=measure, known=", ".join(known))
    units = measured.groupby(["condition", "lesson", "table"], sort=False)[chosen].mean()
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
