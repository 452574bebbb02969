"""The player screen. Every answer here is made from `Table.player_view`, or is a fixed sentence.

The same routes serve the players' link, which shows the game that the GM has put on, and the GM's look at any game.
"""

from typing import Annotated

from fastapi import APIRouter, Body, HTTPException, Request, Response
from fastapi.responses import JSONResponse
from starlette.concurrency import run_in_threadpool

from caltrop.dice import answers
from caltrop.dice.trace import Decision, Throw
from caltrop.errors import BadInput
from caltrop.table.drawing import AskView
from caltrop.web.access import access_of
from caltrop.web.pages import page
from caltrop.web.table.exports import KEEP
from caltrop.web.table.layers import LOOK
from caltrop.web.table.room import OpenGame, room_of
from caltrop.web.table.screens import CURTAIN, Screen

_routes = APIRouter()
MOST_REPLY = 400


def _game(request: Request) -> OpenGame:
    room = room_of(request)
    return room.game(request.path_params.get("id") or room.on_show or "")


@_routes.get("/")
def screen(request: Request) -> Response:
    return page(request, "table/players.html", look=LOOK, gm_id=request.path_params.get("id"))


@_routes.get("/events")
async def events(request: Request) -> Response:
    def look() -> Screen | None:
        if request.path_params.get("key") not in (None, access_of(request).players_key):
            return None
        try:
            return _game(request).screen(gm=False)
        except BadInput:  # No game is on, or it cannot be read. The GM's page says which.
            return CURTAIN

    return room_of(request).stream(request, look)


@_routes.get("/picture/{name}")
def picture(request: Request, name: str) -> Response:
    try:
        table = _game(request).table
        if (shown := table.player_view()["map"]["picture"]) and shown["file"] == name:
            content, media_type = table.picture(name)
            return Response(content, media_type=media_type, headers=KEEP)
    except BadInput:
        pass
    raise HTTPException(404)


@_routes.post("/answer")
async def answer(
    request: Request, ask: Annotated[str, Body()], reply: Annotated[str, Body(max_length=MOST_REPLY)] = ""
) -> Response:
    await run_in_threadpool(_answer, request, ask, reply)
    room_of(request).changed()
    return JSONResponse({})


def _answer(request: Request, id: str, reply: str) -> None:
    try:
        game = _game(request)
        asked = game.table.player_view()["ask"]
    except BadInput:
        asked = None
    if not asked or asked["id"] != id:
        raise BadInput("That has been answered already.")
    answers.reply(reply, _request(asked))
    try:
        with game.lock:
            game.table.answer_as_player(id, reply)
    except BadInput:  # Its words are for the GM, and may name a secret.
        raise BadInput("That did not go through. Tell the GM your answer.") from None


def _request(asked: AskView) -> Throw | Decision:
    if asked["options"]:
        return Decision(tuple(asked["options"]), asked["default"], asked["why"])
    return Throw(asked["count"], asked["sides"], asked["why"])


router = APIRouter(include_in_schema=False)
router.include_router(_routes, prefix="/play/{key}")
router.include_router(_routes, prefix="/table/{id}/players")
