"""Joining a lesson, by its code or its QR code."""

from collections import OrderedDict

from storydec.errors import StoryDecError
from storydec.lesson import GUEST, Holder, Lesson, Refused, Role, seating
from storydec.lesson.links import holder_of, tidy_code
from storydec.render import screens
from storydec.server.allowance import Allowance
from storydec.server.linked import LINK, LinkedPage
from storydec.store import StoreError

WRONG_CODES, WRONG_PER_SECOND = 100, 0.5
"""For one address, which may be a whole school's."""
ADDRESSES_REMEMBERED = 10_000
SEAT_COOKIE = "storydec-seat"


class _Guesses:
    """Only wrong codes count. Past the limit, a code that has worked from the address before still does."""

    def __init__(self) -> None:
        self.allowance = Allowance(WRONG_CODES, WRONG_PER_SECOND)
        self.known: set[str] = set()


class _Door(LinkedPage):
    async def let_in(self, lesson: Lesson, holder: Holder) -> None:
        """A browser that joins a lesson again gets the seat that it had."""
        id, _, secret = self.get_cookie(SEAT_COOKIE, "").partition(".")
        again = holder_of(lesson, secret) if holder == GUEST and id == lesson.id else None
        if again and again.role is Role.STUDENT:
            path = lesson.path(again)
        else:
            path = await self.live.change(lesson.id, lambda draft: seating.admit(draft, holder))
        if holder.role in (Role.GUEST, Role.STUDENT):
            cookie = f"{lesson.id}.{path.rpartition('/')[2]}"
            secure = self.request.protocol == "https"
            self.set_cookie(
                SEAT_COOKIE, cookie, path=self.url(), expires_days=30, httponly=True, secure=secure, samesite="Lax"
            )
        self.redirect(self.url(path), status=303)

    def ask_for_code(self, error: StoryDecError | None = None, code: str = "") -> None:
        if isinstance(error, StoreError):
            self.set_status(503)
            error = error if error.key == "store.full" else Refused("lesson.unavailable")
        elif error:
            self.set_status({"lesson.too_many_codes": 429, "lesson.wrong_code": 404}.get(error.key, 403))
        self.finish(screens.join_page(self.language, self.url(), error.text(self.language) if error else None, code))


class JoinPage(_Door):
    def get(self) -> None:
        """A code in the URL only fills in the form, since a seat code is good once and a link may be previewed."""
        self.ask_for_code(code=tidy_code(self.get_query_argument("code", "")))

    async def post(self) -> None:
        code, guesses = tidy_code(self.get_body_argument("code", "")), self._guesses()
        counted = code not in guesses.known
        try:
            if counted and not guesses.allowance.take():
                raise Refused("lesson.too_many_codes")
            found = await self.live.read(lambda lessons: lessons.by_code(code))
            if found is None:
                raise Refused("lesson.wrong_code")
            if counted:
                guesses.allowance.give_back()
                guesses.known.add(code)
            await self.let_in(*found)
        except StoryDecError as error:
            self.ask_for_code(error, code)

    def _guesses(self) -> _Guesses:
        by_address: OrderedDict[str | None, _Guesses] = self.settings.setdefault("guesses", OrderedDict())
        if self.request.remote_ip not in by_address and len(by_address) >= ADDRESSES_REMEMBERED:
            by_address.popitem(last=False)
        return by_address.setdefault(self.request.remote_ip, _Guesses())


class Scanned(_Door):
    """The QR code holds a link too long to guess, so it needs no limit."""

    async def get(self, id: str, secret: str) -> None:
        try:
            await self.let_in(*await self.linked(id, secret, guest=True))
        except StoryDecError as error:
            self.ask_for_code(error)


ROUTES = [("join", JoinPage), (f"j/{LINK}", Scanned)]
