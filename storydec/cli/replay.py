"""`storydec replay`"""

import json
from functools import cache
from typing import Any

import click

from storydec.cli import BAD_INPUT, _options
from storydec.errors import StoryDecError
from storydec.game import AREAS, Game
from storydec.gamefile import IllegalMoveInFile, pack_of_game, read_game
from storydec.i18n import Translator, system_language, translator


@click.command("replay")
@click.argument("files", nargs=-1, required=True, metavar="FILE...")
@_options.as_json
@click.pass_context
def command(context: click.Context, files: tuple[str, ...], as_json: bool) -> None:
    """Play game files, and show where each game stands after its last move."""
    language, find_pack, failed = system_language(), cache(pack_of_game), False
    for file in files:
        result: dict[str, Any]
        try:
            game = read_game(file, find_pack=find_pack)
        except StoryDecError as error:
            failed = True
            click.echo(error.text(language), err=True)
            if isinstance(error, IllegalMoveInFile):
                why = error.refusal.text(language)
                result = {"illegal_move": error.number, "why": why, "reason": error.refusal.reason}
            else:
                result = {"error": error.text(language)}
        else:
            result = game.summary()
            if not as_json:
                click.echo("\n  ".join([file, *_standing(game, translator(language))]))
        if as_json:
            click.echo(json.dumps(result))
    context.exit(BAD_INPUT if failed else 0)


def _standing(game: Game, t: Translator) -> list[str]:
    state, outcome = game.state, game.outcome
    if outcome:
        winners = t.join(t.name(state.seat(seat).character) for seat in outcome.winners) or "–"
        headline = t(f"gamefile.ended.{outcome.ended_by}", round=state.round) + " " + t("gamefile.won", who=winners)
    else:
        headline = t("gamefile.unfinished", round=state.round, seats=t.join(map(str, game.waiting_for)))
    return [
        headline,
        ", ".join(f"{t(f'game.area.{area}')} {space}" for area, space in zip(AREAS, state.prestige, strict=True)),
        *(
            t(
                "gamefile.seat",
                seat=seat.number,
                name=t.name(seat.character),
                score=seat.score,
                **seat.tokens._asdict(),
            )
            for seat in state.seats
        ),
    ]
