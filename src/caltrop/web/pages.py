"""Turns templates into pages."""

import functools
from collections.abc import Mapping
from typing import Any

import jinja2
import segno
from markupsafe import Markup
from starlette.requests import HTTPConnection
from starlette.responses import HTMLResponse, JSONResponse, Response

from caltrop import games
from caltrop.kit.options import blanks, options_of
from caltrop.odds import charts, export, markdown, rulebook, words
from caltrop.odds.readings import readings
from caltrop.web import forms, navigation
from caltrop.web.access import access_of

OUR_FAULT = "Caltrop hit a fault of its own. Its terminal has the details."
TEMPLATES = jinja2.Environment(
    loader=jinja2.PackageLoader("caltrop.web"),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


@functools.lru_cache(maxsize=4)
def qr_code(url: str) -> Markup:
    return Markup(segno.make_qr(url).svg_inline(omitsize=True, light="#fff", svgclass="qr", title="QR code"))


TEMPLATES.globals.update(
    address=forms.address,
    blanks=blanks,
    charts=charts,
    every_game=games.every_game,
    export=export,
    markdown=markdown,
    navigation=navigation,
    options_of=options_of,
    qr_code=qr_code,
    readings=readings,
    rulebook=rulebook,
    shown=forms.shown,
    words=words,
)


def render(template: str, /, **context: Any) -> Markup:
    return Markup(TEMPLATES.get_template(template).render(context))


def page(request: HTTPConnection, template: str, /, status: int = 200, **context: Any) -> HTMLResponse:
    """Templates also get `request`, `players_url` and `shared`. A `game` gives the page that game's colour."""
    access = access_of(request)
    shell = {"request": request, "players_url": access.players_url, "shared": access.shared, "game": None}
    return HTMLResponse(render(template, **shell | context), status)


def refusal(
    request: HTTPConnection,
    status: int,
    message: str,
    option: str = "",
    onward: str = "",
    headers: Mapping[str, str] | None = None,
) -> Response:
    """A page for a browser's tab, and JSON for everything else. It has no menu, since a player may be reading."""
    if "text/html" in request.headers.get("accept", "") and not request.scope["path"].startswith("/api/"):
        home = status != 401 and not request.scope["path"].startswith("/play/")
        return HTMLResponse(render("refusal.html", message=message, onward=onward, home=home), status, headers)
    return JSONResponse({"error": message, "option": option}, status, headers)


def download(name: str, content: str | bytes, media_type: str) -> Response:
    """`name` must be plain ASCII, with no quotes."""
    return Response(content, media_type=media_type, headers={"Content-Disposition": f'attachment; filename="{name}"'})
