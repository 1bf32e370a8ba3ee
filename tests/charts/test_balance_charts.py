from dataclasses import replace

import pytest

from storydec.charts.lab import Result, exhibits
from storydec.game import PRINTED
from storydec.i18n import LANGUAGES, translator
from storydec.simulation import Trial, simulate

EN = translator("en")


def result(letter, pack, games=30, **options):
    trial = Trial(pack, 3, games, **options)
    return Result(letter, pack.name, trial, simulate(trial))


@pytest.fixture(scope="module")
def two(drill_pack):
    cards = tuple(replace(card, title={"en": "<a href=x>$1$"}) for card in drill_pack.cards[:12])
    return [result("A", drill_pack), result("B", replace(drill_pack, cards=cards), rules=PRINTED)]


def plots(results, **options):
    return {exhibit.title: exhibit.plot for exhibit in exhibits(results, EN, **options)}


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_chart_is_valid_plotly_with_a_trace_and_a_column_for_each_side(two, language):
    shown = exhibits(two, translator(language))
    assert len(shown) == 8
    for exhibit in shown:
        assert [trace.name for trace in exhibit.plot.figure().data] == exhibit.plot.data.columns[1:] == ["A", "B"]


def test_the_bars_left_of_the_line_are_the_games_that_fit_a_lesson(two):
    (bars,) = plots(two[:1], pace=1.7)["How long it takes"].traces
    in_time = sum(share for minutes, share in zip(bars["x"], bars["y"], strict=True) if minutes < 20)
    assert 0 < in_time < 1
    assert in_time == pytest.approx(two[0].tally.within(20 / 1.7))
    assert sum(bars["y"]) == pytest.approx(1)


def test_wins_are_drawn_with_their_intervals(two):
    (dots,) = plots(two[:1])["Wins by seat"].traces
    share = two[0].tally.wins("seat")["2"]
    assert dots["x"][1] + dots["error_x"]["array"][1] == pytest.approx(share.high)
    assert dots["x"][1] - dots["error_x"]["arrayminus"][1] == pytest.approx(share.low)


def test_the_two_card_tables_list_every_card_that_came_up_and_titles_stay_text(two):
    drawn = plots(two[1:])
    least, most = drawn["Cards bought least often"], drawn["Cards bought most often"]
    assert len(least.data.rows) + len(most.data.rows) == len(two[1].tally.offered)
    assert max(least.traces[0]["x"]) <= min(most.traces[0]["x"])
    assert set(least.layout["yaxis"]["ticktext"]) == {"&lt;a href=x&gt;&#36;1&#36;"}


def test_where_nobody_ever_wins_there_are_no_charts_of_wins(drill_pack):
    drawn = plots([result("A", drill_pack, 2, rules=replace(PRINTED, collapse_space=12))])
    assert "How it ends" in drawn
    assert not any(title.startswith("Wins") for title in drawn)
