"""What a widget may be given to show, in place of a stored lesson's id."""

from collections.abc import Sequence

from storydec.game import Game
from storydec.lesson import Lesson
from storydec.lesson.from_games import lesson_of
from storydec.lesson.unstored import Unstored

Given = Game | Sequence[Game] | Lesson


def hold(given: Given, language: str) -> Unstored:
    if isinstance(given, Lesson):
        return Unstored(given)
    games = [given] if isinstance(given, Game) else given
    if not isinstance(games, list | tuple) or not all(isinstance(game, Game) for game in games):
        raise TypeError(f"Expected a Game, a list of them, or a lesson from open_lesson, not {type(given).__name__}.")
    return Unstored(lesson_of(games, language), games)
