"""`storydec serve`."""

import asyncio
import re
import secrets
import threading
import webbrowser
from contextlib import ExitStack, closing, suppress
from pathlib import Path

import click

from storydec.cli import options
from storydec.errors import StoryDecError
from storydec.i18n import system_language, translator
from storydec.lesson import Lessons
from storydec.locations import user_folder
from storydec.server.keys import OneKey, stored_secret
from storydec.server.listening import USUAL_PORT, listen
from storydec.server.running import Running, running_on
from storydec.ui.address import EVERY_INTERFACE, Address


@click.command("serve")
@click.option("--port", type=click.IntRange(0, 65535), help=f"By default {USUAL_PORT}, or the next that is free.")
@click.option("--host", default=EVERY_INTERFACE, help="By default every interface, so that the class can join.")
@options.database
@click.option("--base-url", default="/", metavar="PATH", help="Serve under a path, such as /storydec/.")
@click.option("--public-url", metavar="URL", help="The address that visitors use, if a proxy stands in front.")
@click.option("--no-browser", is_flag=True, help="Print the teacher's URL without opening it.")
def command(port: int | None, host: str, db: str, base_url: str, public_url: str | None, no_browser: bool) -> None:
    """Start the server and open the teacher's home page."""
    t = translator(system_language())
    base_url = _as_folder(base_url)
    db = db if "://" in db else str(Path(db).expanduser().resolve())  # Kernels run in another folder.
    key = stored_secret(user_folder() / "teacher-key")

    def announce(root: str, message: str) -> None:
        click.echo(t(message, url=f"{root}?key={key}"))
        if not no_browser:
            open_in_browser(f"{root}?key={key}")

    running = running_on(db)
    if running and port in (None, running.port):
        announce(running.url, "server.already_running")
        return

    secret = stored_secret(user_folder() / "cookie-secret")
    sockets = listen(host or EVERY_INTERFACE, port)
    public_url = public_url and public_url.rstrip("/") + "/"
    address = Address(host or EVERY_INTERFACE, sockets[0].getsockname()[1], base_url, public_url)
    this = Running(address.local, address.port, secrets.token_hex(8))

    def on_ready() -> None:
        announce(address.public_url or address.local, "server.started")
        click.echo(t("server.how_to_stop"), err=True)

    with ExitStack() as stack, suppress(KeyboardInterrupt):
        for listening in sockets:
            stack.enter_context(listening)
        this.note(db)
        stack.callback(this.forget, db)
        lessons = stack.enter_context(closing(Lessons(db)))

        from storydec.server.app import Server  # Voilà takes seconds to load, and a second start has no need of it.

        keys = OneKey(key)
        server = Server(db=db, lessons=lessons, address=address, keys=keys, secret=secret, instance=this.instance)
        asyncio.run(server.serve(sockets, on_ready))


def open_in_browser(url: str) -> None:
    """Some browsers' launchers return only when their window closes."""
    threading.Thread(target=webbrowser.open, args=[url]).start()


def _as_folder(base_url: str) -> str:
    path = "/" + "".join(f"{part}/" for part in base_url.split("/") if part)
    if not re.fullmatch(r"/([A-Za-z0-9_~-][A-Za-z0-9._~-]*/)*", path):
        raise StoryDecError("server.bad_base_url", path=base_url)
    return path
