"""Each game's crib, to print."""

from importlib.resources import files
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from markupsafe import Markup

from caltrop import games
from caltrop.errors import BadInput
from caltrop.formats import cribs
from caltrop.formats.cribs.parts import Crib
from caltrop.kit.kept_rulings import kept
from caltrop.kit.situation import Game
from caltrop.names import slug
from caltrop.web.pages import page, render

router = APIRouter(include_in_schema=False)


@router.get("/games/{game}/crib")
def crib_page(
    request: Request, game: str, who: Annotated[list[str] | None, Query()] = None, chosen: str = ""
) -> Response:
    found, error = games.game(game), ""
    names = [slug(name) for name in who or ()] if who or chosen else cribs.usual_party(found)
    try:
        crib = cribs.crib(found, kept(found), [found.library.find(name) for name in names])
    except BadInput as refused:
        crib, error = cribs.crib(found, kept(found), []), str(refused)
    context = {"game": found, "crib": crib, "party": names, "error": error, "most": cribs.MOST_PARTY}
    choices = {name: _title(found, name) for name in found.library.names()}
    return page(request, "crib.html", 400 if error else 200, choices=choices, **context)


def _title(game: Game, name: str) -> str:
    try:
        return str(game.library.find(name).name)
    except BadInput:  # Ticking it says what is wrong with its file.
        return name


def standalone(game: Game, crib: Crib) -> str:
    """A file that needs no running app."""
    style = Markup(files("caltrop.web").joinpath("static", "crib.css").read_text(encoding="utf-8"))
    return render("crib_file.html", game=game, crib=crib, style=style)
