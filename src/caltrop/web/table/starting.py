"""The scenes page: every way to start a game on a map."""

import io
from collections.abc import Callable
from pathlib import PurePath
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response, UploadFile
from fastapi.responses import JSONResponse, RedirectResponse

from caltrop import games
from caltrop.errors import BadInput
from caltrop.formats import maps, pictures, uvtt
from caltrop.grid.limits import MOST_SIDE
from caltrop.odds.question import whole
from caltrop.table import registry, scenes
from caltrop.table.player_view import player_view
from caltrop.table.scene import schema
from caltrop.table.scenes import SceneFile
from caltrop.table.staging import stage_of
from caltrop.table.table import Table
from caltrop.web import saved_games
from caltrop.web.pages import page
from caltrop.web.table.exports import scene_download
from caltrop.web.table.layers import whole_svg

router = APIRouter(prefix="/scenes", include_in_schema=False)
Text = Annotated[str, Form()]
VTT = (".dd2vtt", ".df2vtt", ".uvtt", ".json")
COLUMNS, ROWS = 24, 16
THUMBNAIL = 640


@router.get("")
def scenes_page(request: Request) -> Response:
    return _page(request, {})


def _page(request: Request, given: dict[str, str], message: str = "") -> Response:
    return page(
        request,
        "table/scenes.html",
        400 if message else 200,
        listed=scenes.listed(),
        kits={games.game(name).title: registry.table_game(name) for name in registry.NAMES},
        library=maps.names(),
        saved=saved_games.section(request),
        usual=(COLUMNS, ROWS),
        vtt=VTT,
        given=given,
        message=message,
    )


def _start(request: Request, make: Callable[[], SceneFile], tab: str = "", **given: str) -> Response:
    try:
        return RedirectResponse(f"/table/{Table.start(make()).id}{tab}", 303)
    except BadInput as error:
        return _page(request, given, str(error))


@router.post("/start")
def start(request: Request, name: Text, forecast: Text = "") -> Response:
    return _start(request, lambda: scenes.find(name), "#forecast" if forecast else "")


@router.post("/upload")
def from_file(request: Request, file: UploadFile) -> Response:
    return _start(request, lambda: scenes.read(file.file.read(), file.filename or "That file"))


@router.post("/new/upload")
def new(
    request: Request,
    game: Text,
    name: Text = "",
    columns: Text = "",
    rows: Text = "",
    library: Text = "",
    file: UploadFile | None = None,
) -> Response:
    def make() -> SceneFile:
        source = file.filename if file and file.filename else ""
        title = name.strip() or PurePath(source).stem[:80] or library or "New scene"
        if source and library:
            raise BadInput("That gives both a file and a map from your library. Choose one.")
        if library:
            return _over_map(game, title, maps.find(library))
        if file and source.lower().endswith(VTT):
            return _over_map(game, title, uvtt.read(file.file.read(), source))
        picture = pictures.check(file.file.read(), source) if file and source else None
        across = whole("columns", columns, 1, MOST_SIDE) if columns.strip() else COLUMNS
        down = whole("rows", rows, 1, MOST_SIDE) if rows.strip() else 0 if picture else ROWS
        return scenes.blank(game, title, across, down, picture)

    return _start(request, make, "#edit", game=game, name=name, columns=columns, rows=rows, library=library)


def _over_map(game: str, name: str, found: uvtt.BattleMap) -> SceneFile:
    made = scenes.from_map(game, name, found)
    return SceneFile(made.scene.model_copy(update={"about": " ".join(found.notes)}), made.picture)


@router.post("/delete")
def delete(name: Text) -> Response:
    scenes.delete(name)
    return RedirectResponse("/scenes", 303)


@router.get("/schema.json")
def json_schema() -> Response:
    return JSONResponse(schema(), media_type="application/schema+json")


@router.get("/file")
def scene_file(name: str) -> Response:
    return scene_download(scenes.find(name))


@router.get("/thumbnail.svg")
def thumbnail(name: str) -> Response:
    """As the players would see it, in case one is looking on."""
    file = scenes.find(name)
    small = (_shrunk(file.picture), "image/webp") if file.picture else None
    return Response(whole_svg(player_view(stage_of(file.scene)), small, THUMBNAIL), media_type="image/svg+xml")


def _shrunk(picture: pictures.Picture) -> bytes:
    from PIL import Image

    with Image.open(io.BytesIO(picture.data)) as image:
        image.thumbnail((THUMBNAIL, THUMBNAIL))
        image.save(small := io.BytesIO(), "WEBP")
    return small.getvalue()
