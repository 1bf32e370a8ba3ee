"""The teacher's notebooks, and the kernels behind them. A kernel answers only the teacher whose page started it."""

from collections.abc import Awaitable
from pathlib import Path
from typing import Any

import voila
from tornado.web import HTTPError
from voila.handler import VoilaHandler
from voila.tornado.kernel_websocket_handler import VoilaKernelWebsocketHandler

from storydec.i18n import LANGUAGES, translator
from storydec.locations import NOTEBOOKS
from storydec.server.assets import PLOTLY
from storydec.server.handlers import TeacherHandler
from storydec.server.kernels import MOST_KERNELS, Kernels
from storydec.server.keys import teacher_of
from storydec.server.routes import Route

TEMPLATE = Path(__file__).parent.parent / "voila_template"
LARGEST_UPLOAD = 32 * 2**20
KERNEL = r"([0-9a-f-]{36})"


class Notebook(TeacherHandler, VoilaHandler):  # type: ignore[misc]
    scripts = "'self' 'unsafe-inline' 'unsafe-eval' blob:"  # Widgets bring their code with them.

    def initialize(self) -> None:
        app = self.settings["voila"]
        super().initialize(
            template_paths=[str(TEMPLATE)], config=app.config, voila_configuration=app.voila_configuration
        )
        self.page_config_hook = self._configure

    async def get(self, name: str) -> None:
        if not (NOTEBOOKS / name).is_file():
            raise HTTPError(404)
        if not await self.kernel_manager.make_room_for(self.teacher):
            self.notice(429, "server.too_many_pages", n=MOST_KERNELS)
            return
        # Voilà passes these two to the kernel, so whatever the browser sent under their names must go.
        self.request.headers["X-StoryDec-Teacher"] = self.teacher
        self.request.headers["X-StoryDec-Language"] = self.language
        self.write(self.html("server/notebook.html", translators=list(map(translator, LANGUAGES))))
        await self.flush()
        async for part in self.get_generator(name):
            self.write(part)
            self.flush()

    def _configure(self, config: dict[str, Any], **_: Any) -> dict[str, Any]:
        # Plotly's own extension would add 5 MB to every page. Ours fetches plotly.js when there is a chart to draw.
        charts = {"name": "storydec-charts", "load": f"../../../{self.asset('charts.js').removeprefix(self.url())}"}
        return {
            **config,
            "federated_extensions": [*config["federated_extensions"], {**charts, "mimeExtension": "./mime"}],
            "fullStaticUrl": self.url(f"voila/static/{voila.__version__}"),
            "plotlyUrl": self.asset(PLOTLY),
        }


class OwnKernel(TeacherHandler):
    @property
    def kernels(self) -> Kernels:
        kernels: Kernels = self.settings["kernel_manager"]
        return kernels

    def require(self, kernel_id: str) -> None:
        if self.kernels.owner_of(kernel_id) != self.teacher:
            raise HTTPError(404)


class KernelModel(OwnKernel):
    """Voilà reads this before it connects, and our page keeps reading it to learn whether the kernel lives."""

    async def get(self, kernel_id: str) -> None:
        self.require(kernel_id)
        if not await self.kernels.is_alive(kernel_id):
            raise HTTPError(404)
        self.write(self.kernels.describe(kernel_id))


class KernelEnd(OwnKernel):
    async def post(self, kernel_id: str) -> None:
        self.require(kernel_id)
        await self.kernels.end(kernel_id)
        self.set_status(204)


class KernelSocket(VoilaKernelWebsocketHandler):  # type: ignore[misc]
    max_message_size = LARGEST_UPLOAD

    def prepare(self) -> Awaitable[None] | None:
        teacher = teacher_of(self)
        if teacher is None or self.kernel_manager.owner_of(self.path_args[0]) != teacher:
            raise HTTPError(403)
        prepared: Awaitable[None] | None = super().prepare()
        return prepared

    def write_error(self, status_code: int, **kwargs: Any) -> None:
        self.finish()


ROUTES: list[Route] = [
    (r"voila/render/([\w-]+\.ipynb)", Notebook),
    (rf"api/kernels/{KERNEL}", KernelModel),
    (rf"api/kernels/{KERNEL}/channels", KernelSocket),
    (rf"voila/api/shutdown/{KERNEL}", KernelEnd),
]
