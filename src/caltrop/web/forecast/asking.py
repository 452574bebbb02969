"""What the tab's routes share: the question in a request, and what an answer draws on the map."""

from collections.abc import Mapping

from starlette.requests import Request

from caltrop.forecast.question import Asking, Question
from caltrop.forecast.results import Mean
from caltrop.kit.options import Options, options_of
from caltrop.table.stage import Stage
from caltrop.table.table import Table
from caltrop.web.table.room import room_of
from caltrop.web.table.screens import frame


def present(request: Request, id: str) -> tuple[Table, int, Stage]:
    """A game, with its revision and state at one moment."""
    game = room_of(request).game(id)
    with game.lock:
        return game.table, game.table.revision, game.table.stage


def given(request: Request, model: type[Options]) -> dict[str, str]:
    return {name: value for name, value in request.query_params.items() if name in options_of(model)}


def question_of(request: Request, stage: Stage) -> Question:
    return Question.of(stage, given(request, Asking))


def heat(cells: Mapping[int, Mean]) -> list[tuple[int, float]]:
    return [(cell, float(f"{mean.mean:.3g}")) for cell, mean in cells.items()]


def hazards(table: Table, stage: Stage) -> dict[str, list[str]]:
    """To draw in place of the game's own."""
    return {"hazards": frame(table, stage)["hazards"]}
