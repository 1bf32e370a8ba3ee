"""The strips along the top of a device: who it is, how far the game is, and what the teacher says."""

from collections.abc import Hashable

from markupsafe import Markup

from storydec.i18n import Translator
from storydec.lesson import Holder, Lesson, Play, Role, alias
from storydec.render.caching import remembered


def top(lesson: Lesson, holder: Holder, play: Play | None, seat: int, t: Translator) -> str:
    name, character = _name(lesson, holder, t), None
    if play and seat:
        me = play.game.state.seat(seat)
        character = me.character
        parts = [_draw("identity", t, character, me.tokens, me.score, name)]
    else:
        parts = [_draw("title", t, name)]
    if play:
        state = play.game.state
        parts.append(_draw("progress", t, progress(play, t), state.is_last_round, state.phase if play.live else ""))
        parts.append(_draw("help", t, character, state.rules))
    else:
        parts.append(_draw("progress", t, "", False, ""))
    if lesson.is_class:
        parts.append(_draw("language_switch", t, holder.role is Role.STUDENT))
    return _draw("top", t, *parts)


def progress(play: Play, t: Translator) -> str:
    state = play.game.state
    if not play.live:
        return t("play.phase.over" if play.game.outcome else "screens.stopped")
    if play.practice:
        return t("play.practice")
    if state.is_last_round:
        return t("play.last_round")
    return t("play.round_of" if state.rules.max_rounds else "play.round", n=state.round, most=state.rules.max_rounds)


def notices(lesson: Lesson, table: int, t: Translator, *others: str) -> str:
    """The teacher's messages to the class and to this table."""
    texts = [t("screens.teacher_says", text=lesson.messages[to]) for to in sorted({0, table}) if to in lesson.messages]
    return _draw("notices", t, (*others, *texts))


def _draw(name: str, t: Translator, *facts: Hashable) -> Markup:
    return remembered("screens/device.html", name, t.language, *facts)


def _name(lesson: Lesson, holder: Holder, t: Translator) -> str:
    if holder.role is Role.STUDENT:
        table = lesson.table_of(holder)
        name = alias(lesson.id, holder.number, t.language)
        return f"{name} · {t('screens.table', n=table.number)}" if table else name
    if holder.role is Role.OBSERVER:
        return t("screens.observer", n=holder.number)
    if lesson.rehearsal:
        return t("screens.rehearsal")
    return t("screens.table", n=holder.number) if lesson.is_class else t("play.players")
