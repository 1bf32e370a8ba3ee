"""Teachers' feedback as a workbook to send to the game's authors. It holds nothing about any student."""

from collections.abc import Iterable
from datetime import date

from storydec.errors import StoryDecError
from storydec.game import PRINTED, Rules
from storydec.i18n import Translator, translator
from storydec.lesson import Lesson
from storydec.lesson.activities.feedback import feedback_of
from storydec.packs.workbooks import write_workbook
from storydec.render.switches import switch_sentences


def feedback_workbook(lessons: Iterable[Lesson], language: str) -> bytes:
    """A row for each answer, beside the facts of the lesson that it is about."""
    t = translator(language)
    rows = []
    for lesson in sorted(lessons, key=lambda lesson: lesson.created):
        games = [play.game for play in lesson.plays]
        endings = [game.outcome.ended_by.value if game.outcome else "unfinished" for game in games]
        rules = [game.setup.rules for game in games] or [lesson.rules]
        facts = {
            "pack": lesson.pack.name,
            "players": ", ".join(str(len(game.state.seats)) for game in games),
            "rounds": ", ".join(str(game.state.round) for game in games),
            "endings": ", ".join(t(f"feedback.ended.{ending}") for ending in endings),
            "rules": "\n".join(dict.fromkeys(_in_words(one, t) for one in rules)),
            "played_by": t("feedback.by_bots" if lesson.rehearsal else "feedback.by_people"),
        }
        for question, (verdict, note) in feedback_of(lesson).items():
            if verdict or note:
                row = {
                    "date": date.fromtimestamp(lesson.created).isoformat(),
                    "question": t(f"feedback.question.{question}"),
                    "verdict": t(f"feedback.verdict.{verdict}") if verdict else "",
                    "note": note,
                    **facts,
                }
                rows.append({t(f"feedback.column.{name}"): value for name, value in row.items()})
    if not rows:
        raise StoryDecError("feedback.none")
    return write_workbook({t("feedback.sheet"): rows})


def _in_words(rules: Rules, t: Translator) -> str:
    """The authors know their rulebook, so only what differs from it is told."""
    changed = {name: value for name, value in rules.switches().items() if value != getattr(PRINTED, name)}
    return " ".join(switch_sentences(changed, rules, t)) or t("studio.rules.printed")
