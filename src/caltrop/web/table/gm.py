"""The GM's table: its page, its stream, and every change to a game."""

import functools
from collections.abc import Callable
from typing import Annotated, Any, Literal, NamedTuple

from fastapi import APIRouter, Body, Form, Request, Response, UploadFile
from fastapi.responses import JSONResponse
from pydantic import BaseModel, ConfigDict
from starlette.concurrency import run_in_threadpool

from caltrop import games
from caltrop.errors import BadInput
from caltrop.formats import pictures
from caltrop.names import find
from caltrop.table.journal import Stale
from caltrop.table.table import Table
from caltrop.web.access import access_of
from caltrop.web.pages import page
from caltrop.web.table import layers, settings, terrain
from caltrop.web.table.room import Room, room_of
from caltrop.web.table.screens import Screen

router = APIRouter(prefix="/table/{id}", include_in_schema=False)


class Tab(NamedTuple):
    name: str
    title: str
    template: str  # It gets the page's `game`, `kit` (the `TableGame`) and `path`, and may load a script.


TABS = [
    Tab("play", "Play", "table/tab_play.html"),
    Tab("edit", "Edit map", "table/tab_edit.html"),
    Tab("forecast", "Forecast", "forecast/tab.html"),
    Tab("scene", "Scene", "table/tab_scene.html"),
]


class Change(BaseModel):
    model_config = ConfigDict(extra="forbid")

    revision: int  # The one that the page shows.
    command: dict[str, Any] = {}
    fields: dict[str, str] = {}
    by_hand: bool = False

    def field(self, name: str) -> str:
        return self.fields.get(name, "")


def _form(name: str, table: Table, change: Change) -> None:
    table.do(change.revision, settings.FORMS[name](change.fields))


CHANGES: dict[str, Callable[[Table, Change], None]] = {
    "do": lambda table, change: table.do(change.revision, change.command, change.by_hand),
    "answer": lambda table, change: table.answer(change.revision, change.field("reply"), "rest" in change.fields),
    "overrule": lambda table, change: table.overrule(change.revision, change.field("key"), change.field("reply")),
    "reroll": lambda table, change: table.reroll(change.revision),
    "undo": lambda table, change: table.undo(change.revision),
    "redo": lambda table, change: table.redo(change.revision),
    **{name: functools.partial(_form, name) for name in settings.FORMS},
}


@router.get("")
def table_page(request: Request, id: str) -> Response:
    table = room_of(request).game(id).table
    kit = table.stage.game
    return page(
        request,
        "table/gm.html",
        game=games.game(kit.name),
        kit=kit,
        id=id,
        path=f"/table/{id}",
        title=table.journal.about().title,
        tabs=TABS,
        terrain=terrain,
        look=layers.LOOK,
    )


@router.get("/events")
async def events(request: Request, id: str) -> Response:
    room = room_of(request)

    def look() -> Screen:
        try:
            parts, data = room.game(id).screen(gm=True)
        except BadInput as error:
            return Screen({}, {"fault": str(error)})
        return Screen(parts, {**data, "fault": "", "audience": _audience(room, id)})

    return room.stream(request, look)


def _audience(room: Room, id: str) -> str:
    return {id: "here", None: "waiting", "": "hidden"}.get(room.on_show, "elsewhere")


@router.post("/show/{how}")
async def show(request: Request, id: str, how: Literal["now", "if-first", "nothing"]) -> Response:
    """Opening a second game, perhaps next week's, must not put it before the players."""
    room = room_of(request)
    await run_in_threadpool(room.game, id)
    if how != "if-first" or room.on_show is None:
        room.on_show = "" if how == "nothing" else id
    room.changed()
    return JSONResponse({})


@router.post("/new-link")
def new_link(request: Request, id: str) -> Response:
    """Screens that are open on the old one are cut off."""
    access_of(request).renew_players_key()
    return JSONResponse({})


@router.post("/preview")
def preview(request: Request, id: str, move: Annotated[dict[str, Any], Body()]) -> Response:
    return JSONResponse(room_of(request).game(id).table.preview(move))


@router.post("/change/{name}")
async def change_game(request: Request, id: str, name: str, change: Change) -> Response:
    apply = find(name, CHANGES, "change")
    return await _changing(room_of(request), id, lambda table: apply(table, change))


@router.post("/picture/upload")
async def set_picture(request: Request, id: str, revision: Annotated[int, Form()], file: UploadFile) -> Response:
    def apply(table: Table) -> None:
        picture = pictures.check(file.file.read(), file.filename or "That file")
        width = table.stage.layout.columns
        name = table.journal.add_picture(picture.data, picture.media_type)
        place = {"file": name, "width": width, "height": round(width * picture.height / picture.width, 3)}
        table.do(revision, {"do": "set-picture", "picture": place})

    return await _changing(room_of(request), id, apply)


async def _changing(room: Room, id: str, apply: Callable[[Table], None]) -> Response:
    def locked() -> int:
        game = room.game(id)
        with game.lock:
            apply(game.table)
            return game.table.revision

    try:
        return JSONResponse({"revision": await run_in_threadpool(locked)})
    except Stale as error:
        return JSONResponse({"error": str(error), "option": ""}, 409)
    finally:
        room.changed()
