"""When a teacher's key is withdrawn, so are the links and codes that its pages showed."""

from storydec.lesson import GUEST, Draft, Lessons, Role
from storydec.lesson.links import issue_code, issue_link

_SHOWN_TO_THE_TEACHER = (Role.PROJECTOR, Role.TABLE, Role.OBSERVER)


def relink(lessons: Lessons) -> None:
    """Call it after the key has stopped working, or its pages would show the new links too."""
    for listing in lessons.listed():
        # Unlike `change`, this passes over a lesson that is gone or cannot be read, whose links lead nowhere anyway.
        lessons.change_many([(listing.id, _replace_links)])
        _keep_date(lessons, listing.id, listing.updated)


def _replace_links(draft: Draft) -> None:
    """Students keep their links, and the class its join code."""
    before = draft.lesson
    for holder in before.links:
        if holder.role in _SHOWN_TO_THE_TEACHER:
            issue_link(draft, holder)
    for holder in before.codes.values():
        if holder != GUEST:
            issue_code(draft, holder)


def _keep_date(lessons: Lessons, id: str, updated: float) -> None:
    """The date orders the teacher's list, and says when the lesson expires."""
    with lessons.database.transaction():
        heads = lessons.logs.heads([id], lock=True)
        lessons.logs.save_heads([head._replace(updated=updated) for head in heads.values()])
