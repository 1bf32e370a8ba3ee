import json
import pickle
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from statistics import median

import psutil
import pytest

from storydec.errors import StoryDecError
from storydec.game import Tokens, estimate_minutes
from storydec.simulation import Trial, simulate
from storydec.simulation.tally import Tally


@pytest.fixture(scope="module")
def trial(drill_pack):
    return Trial(drill_pack, 3, 130, seed=4)


@pytest.fixture(scope="module")
def tally(trial):
    return simulate(trial, workers=1)


def test_one_seed_gives_one_result_on_any_number_of_cores(trial, tally):
    done = []
    assert simulate(trial, workers=2, progress=done.append).summary() == tally.summary()
    assert done == [100, 130]
    assert simulate(replace(trial, seed=5)).summary() != tally.summary()


def test_the_summary_agrees_with_the_games_counted_one_by_one(trial, tally):
    games = [trial.play(number)[0] for number in range(trial.games)]
    summary = tally.summary()
    assert summary["median_rounds"] == median(game.state.round for game in games)
    assert summary["p90_minutes"] == round(sorted(estimate_minutes(game.events) for game in games)[116], 2)
    assert Counter(summary["ended_by"]) == Counter(game.outcome.ended_by.value for game in games)
    assert summary["shared_wins"] == round(sum(len(game.outcome.winners) > 1 for game in games) / 130, 4)
    seats = [(game.outcome.winners, seat) for game in games for seat in game.state.seats if seat.character.id == "a"]
    wins = sum(1 / len(winners) for winners, seat in seats if seat.number in winners)
    assert summary["character_win_ratio"]["a"] == round(3 * wins / len(seats), 3)
    kept = Counter(card.id for game in games for seat in game.state.seats for card in seat.cards)
    assert Counter({card: counts["bought"] for card, counts in summary["cards"].items()}) == kept
    assert {game.setup.board.id for game in games} == {board.id for board in trial.pack.boards}


def test_the_interval_is_wilsons():
    half = Tally(4, played=Counter({("seat", "1"): 100}), won=Counter({("seat", "1"): 50 * 60}))
    assert half.wins("seat")["1"] == pytest.approx((2, 4 * 0.4038, 4 * 0.5962, 100), abs=0.001)


def test_a_tally_does_not_grow_with_the_games(tally):
    many = Tally(3)
    for _ in range(100):
        many.add(tally)
    assert many.games == 13_000
    assert len(pickle.dumps(many)) < 1.3 * len(pickle.dumps(tally))


def test_a_guest_takes_exactly_one_seat(trial):
    seated = [replace(trial, guest="always_pass").play(number)[1] for number in range(20)]
    assert {styles.count("always_pass") for styles in seated} == {1}
    assert {styles.index("always_pass") for styles in seated} == {0, 1, 2}


def test_games_that_nobody_wins_give_nobody_a_share(trial):
    summary = simulate(replace(trial, games=5, rules=replace(trial.rules, collapse_space=12))).summary()
    assert (summary["no_winner"], summary["character_win_ratio"]) == (1, {})


def test_a_pack_that_some_deals_cannot_afford_is_refused_before_any_game(drill_pack):
    rich = [replace(character, tokens=Tokens(30, 0)) for character in drill_pack.characters[:2]]
    with pytest.raises(StoryDecError) as refusal:
        Trial(replace(drill_pack, characters=(*rich, *drill_pack.characters[2:])), 3)
    assert refusal.value.key == "game.setup.too_rich"


@pytest.mark.timeout(120)
def test_workers_end_when_their_parent_is_killed():
    script = (
        "from storydec.packs import load_pack; from storydec.simulation import Trial, simulate;"
        "simulate(Trial(load_pack('standard'), 3, 100000), workers=2, progress=lambda n: print(n, flush=True))"
    )
    with subprocess.Popen([sys.executable, "-c", script], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as parent:
        parent.stdout.readline()
        workers = psutil.Process(parent.pid).children()
        parent.kill()
        # The workers hold the same pipe, so it closes only once they have all gone.
        parent.stdout.read()
    assert len(workers) >= 2


def test_the_command_prints_json_alone(storydec):
    result = storydec(
        "simulate", "standard", "--players", 3, "--games", 20, "--rules", "printed", "--seed", 1, "--json"
    )
    data = json.loads(result.stdout)
    assert data["games"] == sum(data["ended_by"].values()) == 20
    assert {"median_rounds", "p90_minutes", "shared_wins", "character_win_ratio"} <= set(data)
    assert data["rules"]["max_rounds"] == data["ended_by"]["rounds"] == 0


def test_the_command_takes_switches(storydec):
    switches = ["--switch", "max_rounds=1", "--switch", "approval=majority", "--switch", "calm_opening=False"]
    data = json.loads(storydec("simulate", "online", "--games", 5, *switches, "--json").stdout)
    assert (data["rounds"], data["rules"]["approval"], data["rules"]["calm_opening"]) == ({"1": 5}, "majority", False)


def test_the_report_shows_names_as_typed(storydec, tmp_path):
    rows = "".join(f"{id},4,4,[bold]{id}[/nope] :smile:\n" for id in "abc")
    (tmp_path / "characters.csv").write_text(f"id,euro,time,name_en\n{rows}", encoding="utf-8")
    report = storydec("simulate", tmp_path, "--players", 3, "--games", 5).stdout
    assert "[bold]a[/nope] :smile:" in report
    assert "Bots are not students" in report


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["nowhere"], "nowhere"),
        (["standard", "--players", 7], "7"),
        (["standard", "--games", 0], "between 1 and 1000000"),
        (["standard", "--games", 10**7], "between 1 and 1000000"),
        (["standard", "--rules", "house"], "house"),
        (["standard", "--board", "atlantis"], "atlantis"),
        (["standard", "--switch", "dice=2"], "dice"),
        (["standard", "--switch", "max_rounds"], "max_rounds"),
    ],
)
def test_bad_input_names_its_cause(storydec, arguments, cause):
    result = storydec("simulate", *arguments, "--json")
    assert (result.exit_code, result.stdout) == (2, "")
    assert cause in result.stderr
