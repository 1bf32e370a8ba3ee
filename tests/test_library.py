import doctest
import re
import subprocess
import sys
from pathlib import Path

import storydec
import storydec.i18n

API = (Path(__file__).parents[1] / "docs" / "api.md").read_text(encoding="utf-8")


def test_importing_the_library_loads_nothing_heavy():
    heavy = {"pandas", "plotly", "ipywidgets", "anywidget", "openpyxl", "voila"}
    code = f"import sys, storydec; storydec.new_game(3); print(sorted({heavy} & set(sys.modules)))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_examples_in_docstrings_hold():
    for module in (storydec, storydec.i18n):
        failed, tried = doctest.testmod(module)
        assert tried and not failed


def test_the_manuals_example_runs(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    names = {}
    exec(re.search(r"```python\n(.*?)```", API, re.DOTALL)[1], names)
    assert names["again"].outcome == names["game"].outcome is not None


def test_the_manual_lists_every_public_name():
    assert [name for name in storydec.__all__ if not re.search(rf"`{name}\b", API)] == []
