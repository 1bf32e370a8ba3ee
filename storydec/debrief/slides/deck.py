"""All the slides of a batch in their order, and the shorter paths through them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from markupsafe import Markup

from storydec import render
from storydec.charts.naming import played_by
from storydec.debrief.slides import happened, imagined, learned
from storydec.debrief.slides.moments import moment_slide
from storydec.debrief.slides.polling import poll_slide
from storydec.debrief.slides.slide import KINDS, Slide, Stage
from storydec.debrief.turning_points import Turning, class_turning_points
from storydec.drawing import speaker_of
from storydec.i18n import Translator, translator
from storydec.lesson import Lesson, Play
from storydec.lesson.activities import polls
from storydec.lesson.opened import Source, as_lesson, chosen_plays
from storydec.render.caching import Same

PATHS = (5, 13)
"""In minutes."""


def slides(lesson: Lesson, language: str, batch: int | None = None, table: int = 0) -> list[Slide]:
    """The slides of one batch, by default the latest, about one table or the whole class."""
    t, plays = translator(language), lesson.plays
    batch = batch or (plays[-1].number if plays else 0)
    own = [play for play in plays if play.number == batch and table in (0, play.table)]
    if not own:
        return []
    found = [
        *(poll_slide(lesson, poll, batch, t) for poll in polls.POLLS),
        *_of_games(tuple(Same(play) for play in plays if play.number <= batch), batch, table, t),
        *happened.chronicles_slide(lesson, own, t),
    ]
    return [replace(one, played_by=_played_by(lesson, one, t)) for one in sorted(found, key=_order)]


def slides_of(game: Source, language: str = "en", *, table: int | None = None, batch: int | None = None) -> list[Slide]:
    """The debrief of a game, a list of games or a lesson, in its order. A poll that has no results is left out."""
    lesson = as_lesson(game)
    language, plays = speaker_of(language).language, chosen_plays(lesson, table, batch)
    every = slides(lesson, language, plays[0].number, table or 0) if plays else []
    return [one for one in every if one.plot or one.key not in polls.POLLS]


def find_slide(lesson: Lesson, language: str, key: str, batch: int, table: int = 0) -> Slide | None:
    """One of `slides`, or one made from the decision log."""
    made = moment_slide(lesson, key, translator(language))
    return made or next((one for one in slides(lesson, language, batch, table) if one.key == key), None)


def path_through(every: Sequence[Slide], minutes: int) -> list[Slide]:
    """Four slides for five minutes, nine or ten for thirteen, and for 0 all of them."""
    if not minutes:
        return list(every)
    moments = [one.key for one in sorted(every, key=lambda one: -one.weight) if one.weight and one.key != "parting"]
    called_for = {one.key for one in every if one.called_for}
    # Each place on a path goes to the first of its candidates that the log has given.
    if minutes <= PATHS[0]:
        topic = ["deals", *(key for key in ("means", "burdens") if key in called_for), "victory", "prestige"]
        places = [["heard"], [*moments, "talks", "prestige"], topic, ["rule"]]
    else:
        places = [
            *(["heard"], ["fair"], ["prestige"], [*moments, "talks", "timeline"], list(called_for & {"chronicles"})),
            *(["burdens", "wishes", "funding"], ["victory"], ["means", *moments]),
            *(["deals", "recount", "parting", "cities", *moments], ["rule"]),
        ]
    left = {one.key for one in every}
    for candidates in places:
        left -= {next((key for key in candidates if key in left), "")}
    return [one for one in every if one.key not in left]


def slide_html(part: str, shown: Slide | None, lesson: Lesson, language: str) -> Markup:
    """What the class sees above a slide's chart (`head`), below it (`foot`), or in all (`projected`)."""
    bots = _played_by(lesson, shown, translator(language))
    return render.html(f"debrief/{part}.html", language, slide=shown, bots=bots)


def _played_by(lesson: Lesson, shown: Slide | None, t: Translator) -> str:
    return played_by(lesson, lesson.play(shown.source[0]) if shown and shown.source else None, t)


def _order(one: Slide) -> tuple[int, float]:
    """By phase. The turning points of what happened stand together, the best first."""
    stage, kinds = KINDS[one.key][0], list(KINDS)
    ranked = one.weight and stage is Stage.HAPPENED
    return list(Stage).index(stage), kinds.index("lone_veto") - one.weight if ranked else kinds.index(one.key)


@lru_cache(maxsize=16)
def _of_games(so_far: tuple[Same[Play], ...], batch: int, table: int, t: Translator) -> list[Slide]:
    """A game that has not changed is the same object, so turning a slide works nothing out again."""
    everyone = [one.thing for one in so_far if one.thing.number == batch]
    chosen = [one.thing for one in so_far if table in (0, one.thing.table)]
    plays = [play for play in chosen if play.number == batch]
    points = class_turning_points(plays)
    vetoes = [point.evidence[0] for _, point in points if point.kind is Turning.LONE_VETO]
    offers_shown = [point.talks for _, point in points if point.kind in (Turning.LONE_VETO, Turning.LATE_DEAL)]
    return [
        *happened.prestige_slide(plays, t),
        *happened.timeline_slide(plays, t),
        *(happened.turning_slide(play, point, t) for play, point in points),
        *happened.talks_slide(plays, offers_shown, t),
        *learned.wishes_slide(plays, t),
        *learned.burdens_slide(plays, t),
        *learned.funding_slide(plays, t),
        *learned.victory_slide(plays, t),
        *learned.means_slide(plays, t),
        *imagined.cities_slide(everyone, t),
        *imagined.recount_slide(plays, vetoes, t),
        *imagined.before_and_after_slide(chosen, t),
    ]
