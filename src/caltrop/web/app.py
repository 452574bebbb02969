"""Puts the app together."""

from fastapi import FastAPI
from fastapi.exceptions import RequestValidationError
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response
from starlette.staticfiles import StaticFiles

from caltrop.errors import BadInput
from caltrop.names import quoted
from caltrop.web import (
    api,
    blanks,
    build,
    crib,
    dice,
    drase_pages,
    harn_pages,
    home,
    library,
    library_import,
    rules,
    saved_games,
    situations,
    tracker,
)
from caltrop.web.access import Access
from caltrop.web.forecast import routes as forecast
from caltrop.web.guards import HEADERS, Guards
from caltrop.web.pages import OUR_FAULT, refusal
from caltrop.web.table import routes as table
from caltrop.web.table.room import Room

# The first match wins, so situations stay last: they take every /games/GAME/NAME that is left.
ROUTERS = [
    home.router,
    api.router,
    dice.router,
    library_import.router,
    library.router,
    crib.router,
    rules.router,
    blanks.router,
    build.router,
    saved_games.router,
    tracker.router,
    table.router,
    forecast.router,
    harn_pages.router,
    drase_pages.router,
    situations.router,
]


def create_app(access: Access | None = None) -> FastAPI:
    app = FastAPI(title="Caltrop", openapi_url=None)
    app.state.access = access or Access()
    app.state.room = Room()
    app.add_middleware(Guards, access=app.state.access)
    for kind in (BadInput, RequestValidationError, HTTPException, Exception):
        app.add_exception_handler(kind, _refuse)
    app.mount("/static", StaticFiles(packages=[("caltrop.web", "static")]))
    for router in ROUTERS:
        app.include_router(router)
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    if isinstance(error, BadInput):
        return refusal(request, 400, str(error), error.option)
    if isinstance(error, RequestValidationError):
        fault = error.errors()[0]
        return refusal(request, 400, f"{quoted(fault['loc'][-1])}: {fault['msg']}.")
    if isinstance(error, HTTPException):
        message = "There is no such page." if error.detail == "Not Found" else error.detail
        return refusal(request, error.status_code, message, headers=error.headers)
    # This answer is sent from outside the guards, so it brings their headers itself.
    return refusal(request, 500, OUR_FAULT, headers=HEADERS)
