"""The sample lesson: bots play it from a recipe, so that there is a debrief to see before the first class."""

import hashlib
import time
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from functools import cache
from importlib.metadata import version
from typing import Any

import yaml

from storydec.errors import StoryDecError
from storydec.game import AREAS, CLASSROOM, Area, Phase
from storydec.i18n import DEFAULT_LANGUAGE, translator
from storydec.lesson import seating, steps
from storydec.lesson.activities import polls
from storydec.lesson.activities.chronicle import write_chronicle
from storydec.lesson.draft import Draft
from storydec.lesson.forming import table_sizes
from storydec.lesson.lessons import Lessons
from storydec.lesson.links import issue_link
from storydec.lesson.model import BOT, GUEST, PROJECTOR, Holder, Lesson, Mode
from storydec.lesson.playing import Moved, play_at
from storydec.lesson.records import Created, Record, fold
from storydec.lesson.rehearsing import rehearse
from storydec.locations import DATA
from storydec.packs import load_pack, pack_to_data
from storydec.store import Row
from storydec.workshops.plan import Step, StepKind, Workshop

SAMPLE = "sample"
"""The sample's name in a URL or a command."""


def sample_lesson(lessons: Lessons, language: str | None = None) -> str:
    """The id of this teacher's one sample lesson. It is played on first asking, and again to change its language."""
    id = f"{SAMPLE}-{hashlib.sha256(lessons.owner.encode()).hexdigest()[:12]}" if lessons.owner else SAMPLE
    found = lessons.get_many([id]).get(id)
    if found is None or language not in (None, found.language):
        rows = _played(id, translator(language or DEFAULT_LANGUAGE).language, lessons.now())
        with suppress(StoryDecError):  # Two pages may open it at once; `get` reports any other trouble.
            lessons.adopt(id, rows, replace=found is not None)
    return lessons.get(id).id


def unstored_sample(language: str) -> Lesson:
    """The sample for whoever only reads it, with no database."""
    return fold(SAMPLE, _played(SAMPLE, language, time.time()))


@cache
def _recipe() -> dict[str, Any]:
    recipe: dict[str, Any] = yaml.safe_load((DATA / "sample-lesson.yaml").read_text(encoding="utf-8"))
    return recipe


class _Titled(Draft):
    """Bots give their proposals no titles, so the recipe does."""

    def add(self, record: Record, *, who: Holder | None = None) -> None:
        if isinstance(record, Moved) and record.move["do"] == "propose":
            talks = play_at(self.lesson, record.table).game.view().negotiation
            if talks and talks.phase is not Phase.FUNDING and (titles := _recipe()["projects"].get(talks.card.id)):
                record = replace(record, text=_example(self.lesson, titles[(record.table - 1) % len(titles)]))
        super().add(record, who=who)


def _played(id: str, language: str, now: float) -> list[Row]:
    recipe = _recipe()
    plan = [Step(**{**step, "kind": StepKind(step["kind"])}, deck=recipe["deck"]) for step in recipe["steps"]]
    workshop = Workshop(id=SAMPLE, title=recipe["title"], summary=recipe["summary"], steps=plan)
    created = Created(
        asdict(workshop),
        pack_to_data(load_pack()),
        recipe["board"],
        CLASSROOM.to_data(),
        recipe["seed"],
        language,
        version("storydec"),
        recipe["students"],
        same_deck=True,
        rehearsal=True,
    )
    draft = _Titled(created.lesson(id, now), now, lambda code: None)
    issue_link(draft, PROJECTOR)
    issue_link(draft, GUEST)
    for size in table_sizes(recipe["students"], None):
        table = seating.lay_table(draft, size, Mode.OWN)
        for seat in range(1, size + 1):
            seating.enrol(draft, table, seat)
    steps.go_to_step(draft, 0)
    rehearse(draft)
    draft.who = BOT
    _write_chronicles(draft)
    for poll, hands in recipe["polls"].items():
        polls.count_hands(draft, poll, 1, dict(zip(polls.choices(draft.lesson, poll, 1), hands, strict=False)))
        polls.close_poll(draft, poll, 1)
    return [created.row(now), *draft.rows]


def _write_chronicles(draft: Draft) -> None:
    """The words are chosen by how each game went, so that they stay true when the cards are tuned."""
    used: Counter[Area] = Counter()
    for play in draft.lesson.plays:
        end, start = play.game.state.prestige, play.game.setup.board.start
        gains = [after - before for before, after in zip(start, end, strict=True)]
        risen, lowest = AREAS[gains.index(max(gains))], AREAS[end.index(min(end))]
        headlines = _recipe()["headlines"][risen]
        headline, ending = headlines[used[risen] % len(headlines)], _recipe()["endings"][lowest]
        used[risen] += 1
        write_chronicle(
            draft, play.id, headline=_example(draft.lesson, headline), ending=_example(draft.lesson, ending)
        )


def _example(lesson: Lesson, words: Mapping[str, str]) -> str:
    t = translator(lesson.language)
    return t.pick(_recipe()["mark"]).format(text=t.pick(words))
