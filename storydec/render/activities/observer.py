"""An observer's tablet: one tap for who speaks to whom, and one for what kind of thing it is."""

from markupsafe import Markup

from storydec.lesson import Holder, Lesson, Role
from storydec.lesson.activities.observing import observations, watched
from storydec.lesson.study import study_of
from storydec.render.templating import html

RECENT = 3


def show(lesson: Lesson, holder: Holder, language: str) -> Markup | None:
    if holder.role is not Role.OBSERVER or (study := study_of(lesson)) is None:
        return None
    table = watched(lesson, holder)
    play = table.play if table and table.play and not table.play.stopped else None
    if table is None or play is None:
        return html("research/observer.html", language, tables=list(lesson.tables), table=table, view=None)
    view = play.game.view()
    notes = [(stamp.seq, note) for stamp, note in observations(lesson) if stamp.who == holder and note.game == play.id]
    talks = view.negotiation or view.auction
    return html(
        "research/observer.html",
        language,
        table=table,
        view=view,
        card=talks.card if talks else None,
        scheme=study.scheme,
        aliases={s.seat: lesson.alias(s.number) for s in lesson.at_table(table.number) if s.arrived},
        count=len(notes),
        recent=notes[: -RECENT - 1 : -1],
    )
