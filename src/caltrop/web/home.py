"""The home page."""

from collections.abc import Callable

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from caltrop.web.pages import page

router = APIRouter()
# Parts of the page that other modules draw with `render`. They come above the games.
SECTIONS: list[Callable[[Request], Markup]] = []


@router.get("/")
def home(request: Request) -> Response:
    return page(request, "home.html", sections=[section(request) for section in SECTIONS])
