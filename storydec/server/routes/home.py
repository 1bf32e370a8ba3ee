"""The teacher's home page: their lessons, deleting one, and the ways to leave."""

import asyncio

from storydec.host.owner import EVERYONE
from storydec.lesson import UnknownLesson
from storydec.lesson.activities.erasing import delete_lesson
from storydec.render.erasure import account_of
from storydec.render.summaries import LISTED_AT_FIRST, summarise
from storydec.server.handlers import KeyedHandler, PageHandler, TeacherHandler
from storydec.server.routes import Route
from storydec.server.sign_ins import sign_out
from storydec.store.keys import Key


def _may_quit(page: TeacherHandler) -> bool:
    """A server that is behind a proxy, or that gave this teacher a space, is its administrator's."""
    return page.teacher == EVERYONE and page.address.public_url is None


class Home(TeacherHandler):
    def turn_away(self, key: Key | None) -> None:
        self.redirect(self.url("study" if key else "join"))

    async def get(self) -> None:
        self.settings["kernel_manager"].keep_one_warm()  # The next click opens a notebook.
        listings = await asyncio.to_thread(self.lessons.listed)
        shown = listings if "all" in self.request.query_arguments else listings[:LISTED_AT_FIRST]
        self.show(
            "server/home.html",
            summaries=[summarise(listing, self.t) for listing in shown],
            more=len(shown) < len(listings),
            notebook=self.address.notebook,
            may_quit=_may_quit(self),
            name=None if self.teacher == EVERYONE else self.teacher,
        )


class Delete(TeacherHandler):
    """Asks first, on a page that names what goes."""

    async def get(self, id: str) -> None:
        listings = await asyncio.to_thread(self.lessons.listed)
        if listing := next((one for one in listings if one.id == id), None):
            self.show("server/delete.html", summary=summarise(listing, self.t))
        else:
            self.notice(404, "home.delete.gone")

    async def post(self, id: str) -> None:
        try:
            erasure = await asyncio.to_thread(delete_lesson, self.lessons, id)
        except UnknownLesson:
            self.notice(404, "home.delete.gone")
            return
        if erasure.copies or erasure.unscrubbed:
            account = await asyncio.to_thread(account_of, erasure, self.lessons, self.t)
            self.show("server/deleted.html", account=account)
        else:
            self.redirect(f"{self.url()}#yours", status=303)


class Quit(TeacherHandler):
    """Started from its shortcut, the server has no window to close."""

    def post(self) -> None:
        if not _may_quit(self):
            self.send_error(403)
            return
        self.show("server/notice.html", message=self.t("home.has_quit"), way_back=False)
        self.settings["stop"]()


class SignOut(KeyedHandler):
    """A classroom's computer is shared."""

    def turn_away(self, key: Key | None) -> None:
        """A second click, or the button in another tab."""
        self.set_status(403)
        self._confirm()

    async def post(self) -> None:
        await sign_out(self, self.sign_in)
        self._confirm()

    def _confirm(self) -> None:
        self.show("server/notice.html", message=self.t("hosting.signed_out"), way_back=False)


class Instance(PageHandler):
    """Tells a second start that this is the server that left the note."""

    def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        self.finish(self.settings["instance"])


ROUTES: list[Route] = [
    ("", Home),
    ("delete/([a-z0-9-]{1,40})", Delete),
    ("quit", Quit),
    ("sign-out", SignOut),
    ("instance", Instance),
]
