"""Time and materials for a game's traps and field works."""

from collections.abc import Mapping
from typing import Any

from fastapi import APIRouter, Request, Response

from caltrop import games
from caltrop.errors import BadInput
from caltrop.kit.kept_rulings import kept
from caltrop.kit.options import parse
from caltrop.kit.situation import Builder, Estimate, Game
from caltrop.web import forms, work
from caltrop.web.pages import page, render

router = APIRouter(prefix="/games/{game}/build")


def builder_of(game: Game) -> Builder[Any]:
    if not game.builder:
        raise BadInput(f"{game.title} has nothing to build.")
    return game.builder


def estimate(game: Game, given: Mapping[str, object], rulings: Mapping[str, object]) -> Estimate:
    builder = builder_of(game)
    return builder.estimate(parse(builder.options, given), game.ledger.in_force(kept(game), rulings))


@router.get("")
def build_page(request: Request, game: str) -> Response:
    found, answer, refused = games.game(game), None, None
    given = forms.given(request.query_params, builder_of(found).options)
    try:
        answer = estimate(found, given, {})
    except BadInput as error:
        refused = error
    return page(
        request, "build.html", 400 if refused else 200, game=found, given=given, estimate=answer, refused=refused
    )


@router.get("/estimate")
async def estimate_part(request: Request, game: str) -> Response:
    found = games.game(game)
    given = forms.given(request.query_params, builder_of(found).options)
    return work.stream(lambda progress: render("live_estimate.html", game=found, estimate=estimate(found, given, {})))
