"""Plain dice."""

import functools

from fastapi import APIRouter, Request, Response

from caltrop.odds import export
from caltrop.odds.plain_dice import dice_odds, roll_dice
from caltrop.web import work
from caltrop.web.answering import ODDS_SEED, Reckon, answer_page, csv_file, live_odds
from caltrop.web.pages import download

router = APIRouter(prefix="/dice")
USUAL = "3d6"
EXAMPLES = {text: {"expression": text} for text in ("d20", "d%", "2d6+3", "2d6k1", "4d6k3", "1D4+1d(14/3)")}


def _odds(expression: str) -> Reckon:
    return functools.partial(dice_odds, expression, ODDS_SEED, None)


@router.get("")
async def dice_page(request: Request, expression: str = USUAL) -> Response:
    play, kept = functools.partial(roll_dice, expression), {"expression": expression}
    return await answer_page(request, "dice.html", kept, play, _odds(expression), usual=USUAL, examples=EXAMPLES)


@router.get("/odds")
async def odds_part(expression: str = USUAL) -> Response:
    return live_odds("/dice", {"expression": expression}, _odds(expression))


@router.get("/odds.csv")
async def odds_csv(request: Request, expression: str = USUAL) -> Response:
    return csv_file("dice", await work.run(request, _odds(expression)))


@router.get("/chart.svg")
async def chart_svg(request: Request, expression: str = USUAL) -> Response:
    picture = export.as_picture(expression, await work.run(request, _odds(expression)), {})
    return download("dice.svg", picture, "image/svg+xml")
