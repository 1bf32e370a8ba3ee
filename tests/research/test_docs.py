"""The researchers' manual does what it says."""

import re
import runpy
import shlex
import subprocess
import sys
from pathlib import Path

from storydec import research
from storydec.lesson.study.loading import read_study
from tests.serving import Server

DOCS = Path(__file__).parents[2] / "docs"


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.DOTALL)


def test_the_way_from_two_laptops_to_a_comparison(storydec, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for line in blocks("researchers.md", "sh")[0].splitlines():
        assert storydec(*shlex.split(line)[1:]).exit_code == 0
    exec(blocks("researchers.md", "python")[0], names := {})
    assert dict(names["data"].tables["condition"].value_counts()) == {"unanimity": 5, "majority": 5}
    assert read_study(blocks("researchers.md", "yaml")[0], "voice.yaml").after[0].points == 7


def test_every_measure_is_documented():
    page = (DOCS / "measures.md").read_text(encoding="utf-8")
    assert [name for name in research.measures.__all__ if f"`{name}" not in page] == []


def test_a_program_plays_in_python(capsys):
    runpy.run_path(DOCS / "examples" / "play_in_python.py")
    assert 5 < int(re.search(r"won (\d+) of 20", capsys.readouterr().out)[1]) <= 20


def test_three_programs_play_a_whole_game_over_the_socket(tmp_path):
    with Server(tmp_path) as server:
        made = server.run("new", "first-council", "--students", "3", "--start")
        links = [f"{server.url.rstrip('/')}{path}" for path in made["tables"][0]["seats"]]
        command = [sys.executable, "-W", "error", DOCS / "examples" / "take_a_seat.py", *links]
        done = subprocess.run(command, capture_output=True, text=True, timeout=120)
        seats = research.read_lessons(db=server.db).seats
    assert done.stderr == ""
    assert set(done.stdout.splitlines()) == {f"Winners: {seats.query('winner')['seat'].tolist()}"}
    assert (seats["own_moves"] == seats["moves"]).all()
    assert seats["program"].all()
