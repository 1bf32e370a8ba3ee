"""The projector: the join code, then each step, and the cities side by side. It is given no secret."""

import math
from collections.abc import Hashable
from functools import lru_cache

from markupsafe import Markup

from storydec.game import MAX_PLAYERS, Kind, Pack, Tokens
from storydec.i18n import Translator
from storydec.lesson import GUEST, PROJECTOR, Lesson, Mode, Play, StepKind, Table
from storydec.render import bars
from storydec.render.caching import Same, remembered
from storydec.render.names import aliases_at
from storydec.render.qr import qr_svg
from storydec.render.templating import macro

_SAMPLE_DEAL = (
    (Tokens(2, 0), 0.5, "author"),
    (Tokens(0, 1), 0.25, "yes"),
    (Tokens(1, 0), 0.25, "yes"),
    (Tokens(), 0, "no"),
)


def projector_regions(
    lesson: Lesson, t: Translator, base: str, address: str, activities: dict[str, str]
) -> dict[str, str]:
    step = lesson.step
    joining = lesson.door_open and GUEST in lesson.links and any(one.mode is Mode.OWN for one in lesson.tables.values())
    where = (address or base).partition("://")[2].rstrip("/") or f"{base}join"
    regions: dict[str, str] = {"lines": _draw("lines", t, tuple([t.pick(line) for line in step.show]))}
    cities: dict[str, str] = {}
    if step.kind is StepKind.LOBBY and joining:
        layout = "lobby"
        regions["invitation"] = _draw("invitation", t, qr_svg(address + lesson.path(GUEST)), where, lesson.join_code)
        regions["joined"] = _joined(lesson, t)
    elif step.kind is StepKind.DEBRIEF:
        layout = "debrief"
        regions = {"debriefing": _draw("debrief", t, f"{base}{lesson.path(PROJECTOR)}/debrief?lang={t.language}")}
    elif not step.picture and (cities := _cities(lesson, t)):
        layout = "cities" if step.has_games else "cities reflecting"
    else:
        layout = "talk"
        regions["picture"] = _picture(step.picture or "goal", Same(lesson.pack), lesson.board, t.language)
    regions |= activities
    facts = (f"showing-{layout}", tuple(regions), tuple(cities), _columns(len(cities)))
    return {
        "frame": remembered("screens/frames.html", "projector", t.language, *facts),
        "top": _top(lesson, t, where, lesson.join_code if joining and layout != "lobby" else ""),
        "notice": bars.notices(lesson, 0, t, *_calls(lesson, t)),
        **regions,
        **cities,
    }


def _draw(name: str, t: Translator, *facts: Hashable) -> Markup:
    return remembered("screens/projector.html", name, t.language, *facts)


def _top(lesson: Lesson, t: Translator, address: str, code: str) -> Markup:
    title = t.pick(lesson.step.title) or t.pick(lesson.workshop.title) or "StoryDec"
    seconds = None if lesson.step_ends is None else max(0, round(lesson.step_ends - lesson.clock))
    return macro("screens/projector.html", "top", t.language)(
        title, lesson.rehearsal, address, code, lesson.step_number, seconds, not lesson.paused
    )


def _calls(lesson: Lesson, t: Translator) -> list[str]:
    if lesson.paused:
        return [t("screens.paused")]
    playing = any(table.play and table.play.live for table in lesson.tables.values())
    return [t("screens.last_round")] if lesson.last_round_called and playing else []


def _joined(lesson: Lesson, t: Translator) -> Markup:
    """A seat that nobody has taken yet is an empty name."""
    tables = []
    for table in lesson.tables.values():
        seats = zip(aliases_at(lesson, table, t.language), table.places, strict=True)
        names = [name for sitting, place in seats for name in sitting or [t("play.bot") if place.bot else ""]]
        tables.append((table.number, tuple(names)))
    count = sum(student.arrived for student in lesson.students.values())
    return _draw("joined", t, count, max(count, lesson.expected), tuple(tables))


def _cities(lesson: Lesson, t: Translator) -> dict[str, str]:
    """Outside a step with games, only real games are worth showing."""
    return {
        f"city-{table.number}": _city(table, table.play, t)
        for table in lesson.tables.values()
        if table.play and (lesson.step.has_games or not table.play.practice)
    }


def _city(table: Table, play: Play, t: Translator) -> Markup:
    view = play.game.view()
    won = view.outcome.winners if view.outcome and not play.practice else ()
    winners = tuple([view.seats[seat - 1].character for seat in won])
    return _draw("city", t, table.number, table.city, view.board, view.prestige, bars.progress(play, t), winners)


def _columns(cities: int) -> int:
    """So many that tiles on a wide screen come out a little wider than high."""
    return cities if cities <= 2 else math.ceil(cities / max(2, round(math.sqrt(cities * 0.7))))


@lru_cache(maxsize=32)
def _picture(name: str, pack: Same[Pack], board: str, language: str) -> Markup:
    """Sample cards come from the pack's own order, which says nothing of any deck's."""
    cards = [next((card for card in pack.thing.cards if card.kind is kind), None) for kind in Kind]
    return macro("screens/projector.html", "picture", language)(
        name, pack.thing.board(board), list(filter(None, cards)), pack.thing.characters[:MAX_PLAYERS], _SAMPLE_DEAL
    )
