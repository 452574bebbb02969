"""Drase's own page: the armoury."""

from typing import Any

from fastapi import APIRouter, Request, Response

from caltrop.errors import BadInput
from caltrop.games.drase import armoury
from caltrop.games.drase.game import GAME
from caltrop.kit.kept_rulings import kept
from caltrop.kit.options import parse
from caltrop.web import forms, work
from caltrop.web.pages import page, render

router = APIRouter(prefix="/games/drase/armoury")


def _context(request: Request) -> dict[str, Any]:
    return {"game": GAME, "armoury": armoury, "given": forms.given(request.query_params, armoury.ArmouryOptions)}


def _compared(given: dict[str, str]) -> armoury.Armoury:
    return armoury.armoury(parse(armoury.ArmouryOptions, given), kept(GAME))


@router.get("")
def armoury_page(request: Request) -> Response:
    context = _context(request)
    try:
        return page(request, "drase_armoury.html", found=_compared(context["given"]), refused=None, **context)
    except BadInput as error:
        return page(request, "drase_armoury.html", 400, found=None, refused=error, **context)


@router.get("/weapons")
async def weapons_part(request: Request) -> Response:
    context = _context(request)
    return work.stream(lambda progress: render("drase_weapons.html", found=_compared(context["given"]), **context))
