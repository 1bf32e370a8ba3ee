"""How fast bots play, how that scales, and random play beside OpenSpiel's Python games.

    python benchmarks/simulation.py [--games 10000] [--peer-python PATH]

OpenSpiel is installed into a temporary environment, unless `--peer-python` names an interpreter that has it.
"""

import argparse
import json
import os
import random
import subprocess
import sys
import tempfile
import time
import venv
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import psutil

from storydec.game import CLASSROOM, Game, Setup
from storydec.packs import load_pack
from storydec.simulation import Trial

PLAYERS = 4
SECONDS = 2.0
PEER = Path(__file__).with_name("openspiel_peer.py")


def run_command(games: int) -> tuple[float, float]:
    """The seconds that `storydec simulate` takes from start to exit, and the peak megabytes of all its processes."""
    command = [sys.executable, "-m", "storydec", "simulate", "standard", f"--players={PLAYERS}", f"--games={games}"]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen([*command, "--json"], stdout=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(recursive=True)]))
        time.sleep(0.1)
    if process.returncode:
        sys.exit("The simulation failed.")
    return time.perf_counter() - start, peak / 1e6


def random_game(number: int) -> Game:
    chance = random.Random(number)
    game = Game(Setup.shuffled(load_pack("standard"), PLAYERS, rules=CLASSROOM, seed=number))
    while waiting := game.waiting_for:
        game.play(chance.choice(game.legal_moves(waiting[0])))
    return game


def moves_per_second(play: Callable[[int], Game]) -> float:
    games, moves, start = 0, 0, time.process_time()
    while time.process_time() - start < SECONDS:
        moves += len(play(games).moves)
        games += 1
    return moves / (time.process_time() - start)


def install_peer(folder: str) -> str:
    venv.create(folder, with_pip=True)
    python = str(Path(folder, "Scripts" if os.name == "nt" else "bin", "python"))
    subprocess.run([python, "-m", "pip", "install", "--quiet", "--only-binary=:all:", "open_spiel"], check=True)
    return python


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=10_000)
    parser.add_argument("--peer-python")
    options = parser.parse_args()

    print(
        f"| Games of {PLAYERS} players, on {os.cpu_count()} cores | Seconds | Peak MB, all processes |\n|---|---|---|"
    )
    runs = {games: run_command(games) for games in (options.games // 10, options.games)}
    for games, (seconds, megabytes) in runs.items():
        print(f"| {games} | {seconds:.1f} | {megabytes:.0f} |")
    few, many = runs.values()
    print(f"| Ratio (at most 11, and about 1) | {many[0] / few[0]:.1f} | {many[1] / few[1]:.2f} |\n", flush=True)

    with tempfile.TemporaryDirectory() as folder:
        python = options.peer_python or install_peer(folder)
        peer = json.loads(subprocess.run([python, PEER, str(SECONDS)], stdout=subprocess.PIPE, check=True).stdout)
    trial = Trial(load_pack("standard"), PLAYERS)
    ours = moves_per_second(random_game)
    rates = {
        "StoryDec, random play": ours,
        "StoryDec, bots": moves_per_second(lambda number: trial.play(number)[0]),
        **{f"OpenSpiel {peer['version']}, `{name}`": rate for name, rate in peer["rates"].items()},
    }
    print("| One core | Moves a second | Times StoryDec's random play |\n|---|---|---|")
    for name, rate in rates.items():
        print(f"| {name} | {rate:,.0f} | {rate / ours:.2f} |")


if __name__ == "__main__":
    main()
