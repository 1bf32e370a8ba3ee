"""The base of every notebook. It works the same in Voilà, in JupyterLab, and with no browser at all."""

import asyncio
import logging
import os
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar, Self
from urllib.parse import parse_qsl

from ipywidgets import Box, Button, Widget

from storydec import render
from storydec.errors import StoryDecError
from storydec.host.address import Address
from storydec.host.owner import kernel_owner
from storydec.i18n import LANGUAGES, Translator, choose_language, system_language, translator
from storydec.lesson import Lessons, Listing, UnknownLesson
from storydec.locations import default_database
from storydec.ui.chooser import chooser
from storydec.ui.controls import column, descendants, discard, styled
from storydec.ui.frame import Frame
from storydec.ui.presses import OnceButton, Presses

REFRESH_SECONDS = 0.25
_USUAL_ADDRESS = Address("127.0.0.1", 8866)
log = logging.getLogger("storydec")


class Page:
    """A subclass builds its widgets once, in `build`, and keeps them up to date in `refresh`.

    The keyword arguments are those of the page's URL, such as `lesson` and `lang`.
    """

    title: ClassVar[str] = "page.product"
    stylesheets: ClassVar[tuple[str, ...]] = ()
    follows_lesson: ClassVar[bool] = False
    """It is built from its URL's lesson. If that is deleted in another tab, it says so and offers the others."""

    def __init__(self, lesson: str | None = None, *, db: str | Path | None = None, **query: str) -> None:
        self.db = str(db or default_database())
        self.query = {name: value for name, value in {"lesson": lesson, **query}.items() if value}
        self.address = Address.of_server()
        browser_language = os.environ.get("HTTP_X_STORYDEC_LANGUAGE")
        self.language = choose_language(self.query.get("lang"), browser_language, system_language())
        # JupyterLab may deliver a widget's messages on another thread than the one that refreshes.
        self._lock = threading.RLock()
        self._built = False
        self._standing_problem = ""
        self._refresher: asyncio.Task[None] | None = None
        self._frame = Frame(styles=str(render.stylesheet("base", "shell", "notebook", *self.stylesheets)))
        self._frame.on_msg(self._heard)
        self.body = styled(column(), "page-body")
        self._presses = Presses(self.body)
        self.widget = styled(
            Box([self._frame, self.body]), "storydec", "notebook", type(self).__name__.lower() + "-page"
        )
        self._rebuild()

    @classmethod
    def from_url(cls) -> Self:
        """The page that the browser asked for. Outside Voilà there is no URL, and it starts from the beginning."""
        query = dict(parse_qsl(os.environ.get("QUERY_STRING", "")))
        # A URL may not choose the database, nor clash with the names of our own arguments.
        return cls(**{name: value for name, value in query.items() if name not in ("db", "self")})

    def build(self) -> Sequence[Widget]:
        """The page's widgets. Called again after `go`, and when the language changes."""
        raise NotImplementedError

    def refresh(self) -> None:
        """Bring the widgets up to date, in place. Called after every action, and several times a second."""

    @cached_property
    def lessons(self) -> Lessons:
        return Lessons(self.db, owner=kernel_owner())

    @property
    def t(self) -> Translator:
        return translator(self.language)

    @property
    def lesson_id(self) -> str | None:
        return self.query.get("lesson")

    def url(self, path: str = "", /, **query: object) -> str:
        """A link to one of the server's pages. From JupyterLab, it leads to where the server usually runs."""
        if self.address:
            return self.address.path(path, **query)
        return _USUAL_ADDRESS.local[:-1] + _USUAL_ADDRESS.path(path, **query)

    def notebook_url(self, name: str, /, **query: object) -> str:
        return self.url(f"voila/render/{name}.ipynb", **{"lang": self.language, **query})

    def go(self, **query: str | None) -> None:
        """Change the page's URL, and build it anew. None takes a value out."""
        with self._lock:
            self.query = {name: value for name, value in {**self.query, **query}.items() if value}
            self.language = choose_language(self.query.get("lang"), self.language)
            self._rebuild()

    @property
    def problem(self) -> str:
        """What the banner says has gone wrong."""
        banner = self._frame.banner
        return str(banner["message"]) if banner.get("kind") == "bad" else ""

    def say(self, message: str) -> None:
        """Good news, in the banner for a few seconds."""
        self._frame.tell(message, "good")

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Do something for the user, and tell them in the banner if it fails."""
        with self._lock:
            try:
                yield
            except StoryDecError as error:
                self._frame.tell(error.text(self.language), "bad")
            except Exception:
                self._frame.tell(self.t("server.failed"), "bad")
                log.exception("%s failed", type(self).__name__)
                raise

    def act(self, action: Callable[[], object]) -> None:
        """Do what the user asked, and show the result."""
        with self.attempt():
            self._frame.tell("", "")
            action()
        self.update()

    def update(self) -> None:
        with self._lock:
            if not self._built:
                return
            try:
                self.refresh()
            except StoryDecError as error:
                if isinstance(error, UnknownLesson) and self.follows_lesson and self.lesson_id:
                    self._rebuild()
                elif (message := error.text(self.language)) != self._standing_problem:
                    self._standing_problem = message
                    self._frame.tell(message, "bad")
            else:
                if self._standing_problem and self.problem == self._standing_problem:
                    self._frame.tell("", "")
                self._standing_problem = ""

    def button(self, label: str, action: Callable[[], object], kind: str = "") -> Button:
        """It acts once for a press, and only while its label and what it is `about` are as the user saw them.

        `kind` is `primary`, `danger` or `quiet`.
        """
        button = styled(OnceButton(label), kind)
        button.on_click(lambda _: self.act(action))
        return button

    def on_change(self, widget: Widget, action: Callable[[], object]) -> Widget:
        widget.observe(lambda _: None if getattr(widget, "disabled", False) else self.act(action), "value")
        return widget

    def download(self, name: str, content: bytes) -> None:
        """Have the browser save a file."""
        self._frame.download(name, content)

    def download_button(self, label: str, name: str, make: Callable[[], bytes], kind: str = "") -> Button:
        return self.button(label, lambda: self.download(name, make()), kind)

    def choose_lesson(self, only: Callable[[Listing], bool] | None = None, title: str = "") -> Widget:
        """What a notebook shows when its URL names no lesson."""
        return chooser(self, list(filter(only, self.lessons.listed())), title or self.t("page.choose"))

    def close(self) -> None:
        if self._refresher:
            self._refresher.cancel()
        self._built = False
        discard(self.widget)
        if "lessons" in vars(self):
            self.lessons.close()

    def _rebuild(self) -> None:
        old, self._built, self._standing_problem = self.body.children, False, ""
        new: Sequence[Widget] = []
        with self.attempt():
            new = self.build()
            self._built = True
        if not self._built and self.lesson_id:
            with suppress(StoryDecError):
                new = [self.choose_lesson()]
        with self._frame.hold_sync():
            self._frame.query = dict(self.query)
            self._frame.language = self.language
            self._frame.title = self.t(self.title)
            home = self.url(lang=self.language) if self.address else None
            header = render.html(
                "notebook/header.html", self.language, title=self.t(self.title), home=home, languages=LANGUAGES
            )
            self._frame.header = str(header)
        self.update()
        self.body.children = tuple(new)
        kept = {id(part) for widget in new for part in descendants(widget)}
        for widget in old:
            discard(widget, kept)

    def _heard(self, _: Frame, message: dict[str, Any], __: object) -> None:
        if message.get("language") in LANGUAGES:
            self.act(lambda: self.go(lang=message["language"]))
        elif "ticket" in message:
            self._pressed(message)

    def _pressed(self, press: dict[str, Any]) -> None:
        with self._lock:
            if self._presses.is_repeat(press):
                return
            # The press is judged by how things stand now. A fault in drawing must not stop it: `act` reports that.
            with suppress(Exception):
                self.update()
            with self._presses.taking(press) as button:
                if button:
                    button.click()
                else:
                    self._frame.tell(self.t("page.stale_press", label=press["label"]), "bad")

    async def _keep_fresh(self) -> None:
        failing = False
        while True:
            await asyncio.sleep(REFRESH_SECONDS)
            try:
                if self._frame.shown:
                    self.update()
                failing = False
            except Exception:
                if not failing:
                    self._frame.tell(self.t("server.failed"), "bad")
                    log.exception("%s could not refresh", type(self).__name__)
                failing = True

    def _repr_mimebundle_(self, **options: Any) -> Any:
        if self._refresher is None:
            with suppress(RuntimeError):  # Outside a kernel there is no loop.
                self._refresher = asyncio.get_running_loop().create_task(self._keep_fresh())
        return {**self.widget._repr_mimebundle_(**options), "text/plain": repr(self)}

    def __repr__(self) -> str:
        return f"<StoryDec: {self.t(self.title)}>"
