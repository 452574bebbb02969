"""Bringing a file into the library: upload or paste, check what was read, then save."""

import secrets
import threading
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, Form, Request, Response, UploadFile
from fastapi.responses import RedirectResponse

from caltrop import games
from caltrop.errors import BadInput
from caltrop.formats import reading, saving, summary
from caltrop.formats.found import Hints
from caltrop.formats.foundry.document import plain
from caltrop.games.harn.creature import SIZES
from caltrop.web.library import library_page
from caltrop.web.pages import page

router = APIRouter(prefix="/library", include_in_schema=False)
MOST_WAITING = 4
ASKED = ("size", "game", "name")


class Upload(NamedTuple):
    source: str
    data: bytes


_waiting: dict[str, Upload] = {}  # The latest uploads, in memory only, until they are saved.
_lock = threading.Lock()


def _upload(key: str) -> Upload:
    if not (found := _waiting.get(key)):
        raise BadInput("That file is no longer waiting: it was saved, or Caltrop restarted. Drop it again.")
    return found


Waiting = Annotated[Upload, Depends(_upload)]
Field = Annotated[str, Form()]


@router.post("/upload")
def upload(request: Request, file: UploadFile | None = None, pasted: Field = "") -> Response:
    if file and file.filename:
        found = Upload(plain(file.filename), file.file.read())
    else:
        found = Upload("The pasted text", pasted.encode(errors="replace"))
    try:
        reading.read(found.data, found.source, Hints())
    except BadInput as error:
        if error.option not in ASKED:
            return library_page(request, error=str(error), pasted=pasted)
    with _lock:
        _waiting[key := secrets.token_hex(8)] = found
        for old in list(_waiting)[:-MOST_WAITING]:
            del _waiting[old]
    return RedirectResponse(f"/library/check/{key}", 303)


@router.get("/check/{key}")
def check(request: Request, key: str, found: Waiting, game: str = "", size: str = "", name: str = "") -> Response:
    return _check(request, key, found, Hints(game, size, name))


def _check(request: Request, key: str, found: Upload, hints: Hints, error: str = "") -> Response:
    read, asked = None, ""
    try:
        read = reading.read(found.data, found.source, hints)
    except BadInput as refused:
        error, asked = str(refused), refused.option
    return page(
        request,
        "library_check.html",
        400 if error and not asked else 200,
        key=key,
        source=found.source,
        hints=hints,
        read=read,
        entries=saving.entries(read) if read else [],
        asked=asked,
        error=error,
        sizes=SIZES,
        summary=summary,
        states=saving.STATES,
        titles={game.name: game.title for game in games.every_game()},
    )


@router.get("/check/{key}/picture")
def picture(found: Waiting) -> Response:
    read = reading.read(found.data, found.source, Hints())
    if not (read.map and read.map.picture):
        raise BadInput("That file has no picture.")
    return Response(read.map.picture.data, media_type=read.map.picture.media_type)


@router.post("/check/{key}")
def save(
    request: Request,
    key: str,
    found: Waiting,
    game: Field = "",
    size: Field = "",
    name: Field = "",
    replace: Field = "",
) -> Response:
    hints = Hints(game, size, name)
    try:
        read = reading.read(found.data, found.source, hints)
        saving.save(read, bool(replace))
    except BadInput as error:
        return _check(request, key, found, hints, str(error))
    _waiting.pop(key, None)
    return RedirectResponse(f"/library?saved={len(read.creatures) or 1}", 303)
