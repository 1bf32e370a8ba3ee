"""The top of every notebook: its header, its banner, and its hands in the browser."""

from anywidget import AnyWidget
from traitlets import Bool, Dict, Unicode

from storydec import render


class Frame(AnyWidget):
    _esm = str(render.script("frame"))

    styles = Unicode().tag(sync=True)
    header = Unicode().tag(sync=True)
    title = Unicode().tag(sync=True)
    language = Unicode().tag(sync=True)
    banner = Dict().tag(sync=True)
    query = Dict().tag(sync=True)
    """What the address bar should say, so that a reload comes back here."""
    shown = Bool(False).tag(sync=True)
    """Set by the browser while the page is on a screen."""

    def tell(self, message: str, kind: str) -> None:
        """Show a message in the banner. An empty one takes the banner away."""
        self.banner = {"message": message, "kind": kind, "count": self.banner.get("count", 0) + 1} if message else {}

    def download(self, name: str, content: bytes) -> None:
        self.send({"download": name}, [content])
