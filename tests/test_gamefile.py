import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

import storydec as library
from storydec.gamefile import read_game, write_game

GAMES = Path(__file__).parent / "games"
RESULTS = [json.loads(line) for line in (GAMES / "results.jsonl").read_text(encoding="utf-8").splitlines()]
OPENING = {
    "format": "storydec-game/1",
    "pack": str(GAMES / "drill-pack"),
    "board": "basic",
    "characters": ["a", "b", "c"],
    "deck": ["freedom-1", "justice-2"],
    "moves": [],
}


@pytest.fixture
def replay(storydec, tmp_path):
    def replay(content):
        path = tmp_path / "gra ż.json"
        path.write_bytes(content if isinstance(content, bytes) else json.dumps({**OPENING, **content}).encode())
        result = storydec("replay", path, "--json")
        return result.exit_code, json.loads(result.stdout)

    return replay


def test_every_recorded_game_gives_its_result_and_a_bad_one_stops_no_other(storydec):
    result = storydec("replay", "--json", "nowhere.json", *(GAMES / game["file"] for game in RESULTS))
    missing, *lines = map(json.loads, result.stdout.splitlines())
    assert result.exit_code == 2
    assert "nowhere.json" in missing["error"]
    for game, line in zip(RESULTS, lines, strict=True):
        assert {key: line[key] for key in game["result"]} == game["result"], game["file"]


def test_without_json_it_tells_who_won_or_which_move_was_refused(storydec):
    result = storydec("replay", GAMES / "whole-game-3-players.json", GAMES / "a-bid-must-be-higher.json")
    assert "Won by: Councillor A and Councillor D." in result.stdout
    assert "a-bid-must-be-higher.json, move 5: A bid must be higher" in result.stderr


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "Line 1, column 1"),
        (b'{"format":\n oops}', "Line 2, column 2"),
        (b"[]", "one JSON object"),
        (b"[" * 100_000, "one JSON object"),
        (b" " * 5_000_001, "5 MB"),
        (b'{"format": 1, "format": 2}', "twice"),
        (b"{}", "“format” is missing"),
        ({"format": "storydec-game/2"}, "storydec-game/2"),
        ({"pack": "nowhere"}, "nowhere"),
        ({"pack": "a\0b"}, "a\0b"),
        ({"board": "atlantis"}, "no board “atlantis”"),
        ({"deck": ["unicorn"]}, "no card “unicorn”"),
        ({"deck": ["freedom-1", "freedom-1"]}, "twice"),
        ({"deck": [["freedom-1"]]}, "list of ids"),
        ({"characters": ["a", "b"]}, "3 to 6"),
        ({"rules": {"dice": True}}, "“dice”"),
        ({"rules": []}, "JSON object"),
        ({"rule": {"max_rounds": 1}}, "Did you mean “rules”"),
        ({"moves": {}}, "must be a list"),
        ({"moves": [{"do": "last_round"}] * 20_001}, "20000 moves"),
    ],
    ids=lambda value: value if isinstance(value, str) and value.isprintable() else "",
)
def test_a_broken_file_is_refused_with_its_name_and_cause(replay, content, cause):
    code, line = replay(content)
    assert code == 2
    assert "gra ż.json" in line["error"]
    assert cause in line["error"]


@pytest.mark.parametrize(
    "move",
    [
        "pass",
        {"seat": 1, "do": "dance"},
        {"do": "pass"},
        {"seat": True, "do": "pass"},
        {"seat": 1, "do": "vote", "slot": "1"},
        {"seat": 1, "do": "vote", "slot": 1.5},
        {"seat": 1, "do": "pass", "slot": 1},
        {"seat": 1, "do": "last_round"},
        {"seat": 1, "do": "propose", "pay": {"one": {}}},
    ],
)
def test_what_is_not_a_move_is_an_illegal_move_with_its_number(replay, move):
    code, line = replay({"moves": [{"seat": 2, "do": "pass"}, move]})
    assert (code, line["illegal_move"]) == (2, 2)
    assert line["why"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1250"])
def test_a_file_from_notepad_with_keys_of_its_own_is_read(replay, encoding):
    code, line = replay(json.dumps({**OPENING, "klasa": "żółta"}, ensure_ascii=False).encode(encoding))
    assert (code, line["phase"]) == (0, "vote")


def test_a_written_game_replays_from_another_place(tmp_path):
    game = read_game(GAMES / "whole-game-5-players.json")
    (tmp_path / "here").mkdir()
    write_game(game, tmp_path / "here" / "stół 1.json")
    shutil.move(tmp_path / "here", tmp_path / "there")
    again = read_game(tmp_path / "there" / "stół 1.json")
    assert (again.setup, again.moves, again.state) == (game.setup, game.moves, game.state)


def test_a_pack_is_named_to_write_game_as_it_is_to_new_game(tmp_path, drill_pack, monkeypatch):
    monkeypatch.chdir(tmp_path)
    library.write_pack(drill_pack, "town")
    Path("games").mkdir()
    game = library.new_game(3, pack="town", seed=1)
    write_game(game, "games/one.json", pack="town")
    assert read_game("games/one.json").setup == game.setup


def test_a_pack_with_other_numbers_than_the_games_is_refused(tmp_path):
    standard = library.load_pack()
    free = replace(standard, cards=tuple(replace(card, cost=library.Tokens()) for card in standard.cards))
    with pytest.raises(library.StoryDecError, match="not played with the pack “standard”"):
        write_game(library.new_game(3, pack=free), tmp_path / "game.json", "standard")
    assert not (tmp_path / "game.json").exists()


def test_a_folder_named_like_a_built_in_pack_is_not_taken_for_it(tmp_path, drill_pack):
    game = library.new_game(3, pack=drill_pack, rules="classroom", seed=1)
    library.write_pack(drill_pack, tmp_path / "standard")
    write_game(game, tmp_path / "game.json", tmp_path / "standard")
    assert read_game(tmp_path / "game.json").setup == game.setup
