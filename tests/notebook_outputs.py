"""Gives nbval the outputs to compare, and its kernels a data folder of their own.

The notebooks are kept without outputs. `notebooks/NAME.txt` beside this file has the plain text of each code cell's
output, under a line with `---`, the cell's id and, if the cell prints, `printed`.
"""

import re
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from nbformat.v4 import new_output
from nbval.plugin import IPyNbCell

EXPECTED = Path(__file__).with_name("notebooks")
PICTURES = ("text/html", "application/vnd.plotly.v1+json")
RANDOM_ID = r"\b[a-z2-7]{12}\b"


def pytest_configure(config):
    home, environment = TemporaryDirectory(), pytest.MonkeyPatch()
    environment.setenv("STORYDEC_HOME", home.name)
    environment.setenv("STORYDEC_LANG", "en")
    environment.delenv("STORYDEC_DB", raising=False)
    config.add_cleanup(home.cleanup)
    config.add_cleanup(environment.undo)


def outputs_of(notebook):
    _, *parts = re.split(r"^--- (\S+)( printed)?\n", (EXPECTED / f"{notebook}.txt").read_text("utf-8"), flags=re.M)
    return {
        id: new_output("stream", text=text) if printed else new_output("execute_result", {"text/plain": text[:-1]})
        for id, printed, text in zip(parts[::3], parts[1::3], parts[2::3], strict=True)
    }


def pytest_runtest_setup(item):
    if isinstance(item, IPyNbCell):
        assert not item.cell.outputs, "Clear the notebook's outputs: they can hold paths and students' words."
        output = outputs_of(item.path.stem).get(item.cell.id)
        item.cell.outputs, item.cell.execution_count = [output] if output else [], 1
        item.parent.skip_compare = tuple({*item.parent.skip_compare, *PICTURES})
        item.parent.sanitize_patterns[RANDOM_ID] = "ID"
