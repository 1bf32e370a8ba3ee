"""The polls' slides: the question while answers come in, and then their totals."""

from storydec import render
from storydec.charts.totals import poll_chart
from storydec.debrief.slides.slide import Slide, slide
from storydec.i18n import Translator
from storydec.lesson import Lesson
from storydec.lesson.activities import polls


def poll_slide(lesson: Lesson, poll: str, batch: int, t: Translator) -> Slide:
    counts = polls.tally(lesson, poll, batch)
    names, total = [t(f"polls.{poll}.{choice}") for choice in counts], sum(counts.values())
    if not total or polls.open_poll(lesson) == (poll, batch):
        body = render.html("debrief/choices.html", t.language, choices=names)
        status = (
            t("slides.poll.so_far", n=total) if total else t(f"slides.poll.{'how' if lesson.is_class else 'hands'}")
        )
        return slide(poll, t, t(f"polls.{poll}.ask"), body, question=status)
    if poll == polls.RULE:
        first = polls.leading(counts)
        rule = t("sentences.quoted", text=t(f"polls.rule.{first[0]}"))
        case = "tie" if len(first) > 1 else "kept" if first == ["keep"] else "finding"
        finding = t(f"slides.rule.{case}", rule=rule, n=counts[first[0]], of=total, tied=len(first))
        question = ""
    else:
        content = counts["yes"] + counts["mostly"]
        finding = t(f"slides.{poll}.finding", n=content, of=total)
        question = t(f"slides.{poll}.all_question") if content == total else ""
    return slide(poll, t, finding, poll_chart(poll, counts, t), question=question)
