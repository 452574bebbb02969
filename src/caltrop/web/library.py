"""The user's creatures and maps: list, edit, copy, download and delete."""

import itertools
from typing import Any, NamedTuple

from fastapi import APIRouter, Request, Response
from fastapi.responses import RedirectResponse
from starlette.concurrency import run_in_threadpool

from caltrop import games
from caltrop.errors import BadInput
from caltrop.formats import maps, own, saving, summary
from caltrop.formats.found import Found, Reading
from caltrop.formats.roster import template
from caltrop.kit.library import Library
from caltrop.kit.situation import Game
from caltrop.names import find, quoted, slug
from caltrop.web import library_form
from caltrop.web.forms import address
from caltrop.web.pages import download, page
from caltrop.web.saved_games import file_name

# A creature's name travels in the query, since it may have a slash or be two dots.
router = APIRouter(prefix="/library", include_in_schema=False)
XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Listed(NamedTuple):
    key: str
    name: str
    lines: dict[str, str]
    fault: str = ""


def _own(library: Library[Any]) -> list[Listed]:
    listed = []
    for key, path in library.own().items():
        try:
            thing = library.load(path)
            lines = summary.of_map(thing) if library is maps.SHELF else summary.of_creature(library.game, thing)
            listed.append(Listed(key, thing.name, lines))
        except BadInput as error:
            listed.append(Listed(key, key, {}, str(error)))
    return listed


def _bundled(game: Game) -> list[Listed]:
    hidden = game.library.own()
    shown = {key: one for key, one in game.library.bundled().items() if key not in hidden}
    return [Listed(key, one.name, summary.of_creature(game.name, one)) for key, one in shown.items()]


def library_page(request: Request, said: str = "", error: str = "", pasted: str = "") -> Response:
    shelves = [(game, _own(game.library), _bundled(game)) for game in games.every_game()]
    context = {"shelves": shelves, "maps": _own(maps.SHELF), "said": said, "error": error, "pasted": pasted}
    return page(request, "library.html", 400 if error else 200, **context)


@router.get("")
def home(request: Request, saved: int = 0) -> Response:
    return library_page(request, f"Saved {saved} to your library." if saved else "")


@router.get("/{game}/template.{kind}")
def roster_template(game: str, kind: str) -> Response:
    name = games.game(game).name
    if kind == "xlsx":
        return download(f"{name}-party.xlsx", template.as_xlsx(name), XLSX)
    return download(f"{name}-party.csv", template.as_csv(name).encode("utf-8-sig"), "text/csv")


@router.get("/{game}/download")
def creature_file(game: str, who: str) -> Response:
    found = games.game(game)
    creature = found.library.find(who)
    return download(file_name(creature.name, ".yaml"), own.written(found.name, creature), "application/yaml")


@router.post("/maps/delete")
def delete_map(who: str) -> Response:
    maps.delete(who)
    return RedirectResponse("/library", 303)


@router.post("/{game}/delete")
def delete(game: str, who: str) -> Response:
    games.game(game).library.delete(who)
    return RedirectResponse("/library", 303)


@router.post("/{game}/copy")
def copy(game: str, who: str) -> Response:
    found = games.game(game)
    creature, taken = found.library.find(who), found.library.names()
    names = (f"{creature.name[:70]} {number}" for number in itertools.count(2))
    name = next(name for name in names if slug(name) not in taken)
    found.library.save(creature.model_copy(update={"name": name}))
    return RedirectResponse(address(f"/library/{found.name}/edit", {"who": slug(name)}), 303)


def _editor(request: Request, game: Game, who: str, typed: dict[str, str], error: str = "") -> Response:
    context = {"game": game, "who": who, "typed": typed, "fields": library_form.fields(game), "error": error}
    return page(request, "library_edit.html", 400 if error else 200, **context)


def _yours(game: Game, who: str) -> Any:
    return game.library.load(find(who, game.library.own(), "creature of your own"))


@router.get("/{game}/edit")
def edit(request: Request, game: str, who: str) -> Response:
    found = games.game(game)
    return _editor(request, found, who, library_form.filled(found, _yours(found, who)))


@router.post("/{game}/edit")
async def save_edit(request: Request, game: str, who: str) -> Response:
    typed = {name: value for name, value in (await request.form()).items() if isinstance(value, str)}
    return await run_in_threadpool(_save_edit, request, games.game(game), who, typed)


def _save_edit(request: Request, game: Game, who: str, typed: dict[str, str]) -> Response:
    try:
        creature = library_form.creature(game, typed)
        renamed = slug(creature.name) != slug(who)
        if renamed and slug(creature.name) in game.library.own():
            raise BadInput(f"Your library already has {quoted(creature.name)}. Choose another name.")
        saving.save(Reading("", (Found(game.name, creature),)), replace=not renamed)
    except BadInput as error:
        return _editor(request, game, who, typed, str(error))
    if renamed and slug(who) in game.library.own():
        game.library.delete(who)
    return RedirectResponse("/library?saved=1", 303)
