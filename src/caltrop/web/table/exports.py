"""What the GM can take away from a game: its log, its map and its scene."""

from typing import Literal

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from caltrop.names import slug
from caltrop.table import scenes
from caltrop.web.pages import download
from caltrop.web.saved_games import file_name
from caltrop.web.table.layers import View, whole_svg
from caltrop.web.table.room import room_of

router = APIRouter(prefix="/table/{id}", include_in_schema=False)
Reader = Literal["gm", "players"]
PIXELS = 2000  # The page doubles it for a PNG.
KEEP = {"Cache-Control": "private, max-age=86400"}  # A picture is named by its content.


@router.get("/picture/{name}")
def picture(request: Request, id: str, name: str) -> Response:
    content, media_type = room_of(request).game(id).table.picture(name)
    return Response(content, media_type=media_type, headers=KEEP)


@router.get("/log-{reader}.md")
def log(request: Request, id: str, reader: Reader) -> Response:
    table = room_of(request).game(id).table
    name = file_name(table.stage.setting.name, f"-log-{reader}.md")
    return download(name, table.markdown(reader == "players"), "text/markdown")


@router.get("/map-{reader}.svg")
def whole_map(request: Request, id: str, reader: Reader) -> Response:
    table = room_of(request).game(id).table
    view: View = table.gm_view() if reader == "gm" else table.player_view()
    backdrop = view["map"]["picture"]
    drawn = whole_svg(view, table.picture(backdrop["file"]) if backdrop else None, PIXELS)
    return download(file_name(view["name"], f"-map-{reader}.svg"), drawn, "image/svg+xml")


@router.get("/scene")
def scene(request: Request, id: str) -> Response:
    return scene_download(room_of(request).game(id).table.scene_file())


def scene_download(file: scenes.SceneFile) -> Response:
    suffix, media_type = (".zip", "application/zip") if file.picture else (".yaml", "application/yaml")
    return download(file_name(file.scene.name, suffix), scenes.export(file)[1], media_type)


@router.post("/scene")
def save_scene(request: Request, id: str, replace: bool = False) -> Response:
    file = room_of(request).game(id).table.scene_file()
    taken = any(one.own and one.name == slug(file.scene.name) for one in scenes.listed())
    if replace or not taken:
        scenes.save(file, replace)
    return JSONResponse({"name": file.scene.name, "saved": replace or not taken})
