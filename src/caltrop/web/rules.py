"""Each game's rules in words, and the rulings that the GM keeps."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from caltrop import games
from caltrop.errors import BadInput
from caltrop.kit.kept_rulings import keep, kept
from caltrop.web.pages import page

router = APIRouter(prefix="/games/{game}")


@router.get("")
def game_page(game: str) -> Response:
    return RedirectResponse(f"/#{games.game(game).name}")


@router.get("/rules")
def rules_page(request: Request, game: str) -> Response:
    found = games.game(game)
    return page(request, "rules.html", game=found, rulings=kept(found))


@router.post("/rulings")
async def keep_rulings(request: Request, game: str, situation: str = "") -> Response:
    """Keeps the rulings in the form, and answers with the panel: the game's, or one situation's."""
    found, error = games.game(game), ""
    shown = found.situation(situation) if situation else None
    try:
        await run_in_threadpool(keep, found, dict(await request.form()))
    except BadInput as refused:
        error = str(refused)
    context = {"game": found, "rulings": kept(found), "situation": shown, "error": error}
    return page(request, "kept_rulings.html", 400 if error else 200, **context)
