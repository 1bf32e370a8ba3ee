"""The teacher's home page, and the way to quit."""

import asyncio

from storydec.i18n import LANGUAGES
from storydec.server.handlers import PageHandler, TeacherHandler
from storydec.server.routes import Route
from storydec.ui.summaries import LISTED_AT_FIRST, summarise


class Home(TeacherHandler):
    def turn_away(self) -> None:
        self.redirect(self.url("join"))

    async def get(self) -> None:
        self.settings["kernel_manager"].keep_one_warm()  # The next click opens a notebook.
        listings = await asyncio.to_thread(self.lessons.listed)
        shown = listings if "all" in self.request.query_arguments else listings[:LISTED_AT_FIRST]
        self.show(
            "server/home.html",
            summaries=[summarise(listing, self.t) for listing in shown],
            more=len(shown) < len(listings),
            notebook=self.address.notebook,
            languages=LANGUAGES,
            may_quit=self.address.public_url is None,
        )


class Quit(TeacherHandler):
    """Started from its shortcut, the server has no window to close. One behind a proxy is its administrator's."""

    def post(self) -> None:
        if self.address.public_url:
            self.send_error(403)
            return
        self.show("server/notice.html", message=self.t("home.has_quit"), way_back=False)
        self.settings["stop"]()


class Instance(PageHandler):
    """Tells a second start that this is the server that left the note."""

    def get(self) -> None:
        self.set_header("Content-Type", "text/plain")
        self.finish(self.settings["instance"])


ROUTES: list[Route] = [("", Home), ("quit", Quit), ("instance", Instance)]
