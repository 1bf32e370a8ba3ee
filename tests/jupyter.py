"""JupyterLab and stock Voilà on loopback, for a notebook of the user's own."""

import os
import secrets
import socket
import subprocess
import sys
from contextlib import contextmanager

import nbformat

from tests.browsing import HOST
from tests.serving import wait_until


def write_notebook(path, *cells):
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    cells = [nbformat.v4.new_code_cell(cell) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=cells, metadata={"kernelspec": kernel}), path)


@contextmanager
def jupyterlab(notebook):
    """Yields the notebook's URL. It asks the internet for no news or extensions."""
    token = secrets.token_hex(16)
    options = [
        *("--ip=127.0.0.1", "--allow-root", "--expose-app-in-browser", f"--IdentityProvider.token={token}"),
        *(f"--ServerApp.local_hostnames={HOST}", "--LabApp.extension_manager=readonly", "--LabApp.news_url=None"),
        "--LabApp.check_for_updates_class=jupyterlab.NeverCheckForUpdate",
    ]
    with _serving(notebook.parent, "jupyterlab", *options) as port:
        yield f"http://{HOST}:{port}/doc/tree/{notebook.name}?token={token}"


@contextmanager
def stock_voila(notebook):
    """Voilà as it comes. Yields the page's URL."""
    with _serving(notebook.parent, "voila", notebook.name, "--Voila.ip=127.0.0.1") as port:
        yield f"http://{HOST}:{port}/"


@contextmanager
def _serving(folder, module, *arguments):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    own = ("TMPDIR", "JUPYTER_CONFIG_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR")
    with (folder / f"{module}.log").open("wb") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", module, *arguments, "--no-browser", f"--port={port}"],
            cwd=folder,
            env={**os.environ, **dict.fromkeys(own, str(folder))},
            stdout=log,
            stderr=log,
        )

    def listens():
        assert process.poll() is None, (folder / f"{module}.log").read_text(encoding="utf-8")
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port)) == 0

    try:
        wait_until(listens, module)
        yield port
    finally:
        process.kill()  # Its kernels end with it.
        process.wait()
