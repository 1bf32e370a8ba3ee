"""The polls' slides: the question while answers come in, and then their totals."""

from storydec import render
from storydec.charts import style
from storydec.charts.bars import Panel, bars
from storydec.debrief.slides.slide import Slide, slide
from storydec.i18n import Translator
from storydec.lesson import Lesson
from storydec.lesson.activities import polls

_SCALE_COLOURS = (style.GOOD, "#8cc79b", "#eea59c", style.BAD)


def poll_slide(lesson: Lesson, poll: str, batch: int, t: Translator) -> Slide:
    counts = polls.tally(lesson, poll, batch)
    names, total = [t(f"polls.{poll}.{choice}") for choice in counts], sum(counts.values())
    if not total or polls.open_poll(lesson) == (poll, batch):
        body = render.html("debrief/choices.html", t.language, choices=names)
        status = (
            t("slides.poll.so_far", n=total) if total else t(f"slides.poll.{'how' if lesson.is_class else 'hands'}")
        )
        return slide(poll, t, t(f"polls.{poll}.ask"), body, question=status)
    colours: tuple[str, ...] = _SCALE_COLOURS
    if poll == polls.RULE:
        first = polls.leading(counts)
        colours = tuple(style.GOLD if choice in first else style.GREY for choice in counts)
        rule = t("sentences.quoted", text=t(f"polls.rule.{first[0]}"))
        case = "tie" if len(first) > 1 else "kept" if first == ["keep"] else "finding"
        finding = t(f"slides.rule.{case}", rule=rule, n=counts[first[0]], of=total, tied=len(first))
        question = ""
    else:
        content = counts["yes"] + counts["mostly"]
        finding = t(f"slides.{poll}.finding", n=content, of=total)
        question = t(f"slides.{poll}.all_question") if content == total else ""
    plot = bars(t("charts.answer"), names, [Panel(t(f"polls.{poll}.ask"), list(counts.values()), colours)], t)
    return slide(poll, t, finding, plot, question=question)
