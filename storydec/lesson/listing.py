"""What a list of lessons shows of each, without reading its log."""

import json
from typing import NamedTuple

from storydec.lesson.model import Lesson


class Listing(NamedTuple):
    id: str
    created: float
    updated: float
    is_class: bool
    title: dict[str, str]
    """By language: the workshop's title, or for one table's game its board's name."""
    city: str
    """The name that one table's game was given."""
    tables: int
    seats: int
    round: int
    """The furthest that a table's latest game has come; 0 before any game."""
    finished: bool
    rehearsal: bool


def summary_of(lesson: Lesson) -> str:
    tables = list(lesson.tables.values())
    games = [table.play.game for table in tables if table.play and not table.play.practice]
    return json.dumps(
        {
            "is_class": lesson.is_class,
            "title": dict(lesson.workshop.title or lesson.pack.board(lesson.board).name),
            "city": "" if lesson.is_class or not tables else tables[0].city,
            "tables": len(tables),
            "seats": sum(len(table.places) for table in tables),
            "round": max([game.state.round for game in games], default=0),
            "finished": bool(games) and all(game.outcome for game in games),
            "rehearsal": lesson.rehearsal,
        }
    )
