"""Every route of the map table."""

from fastapi import APIRouter

from caltrop.web.table import exports, gm, players, starting

router = APIRouter(include_in_schema=False)
for part in (starting, gm, exports, players):
    router.include_router(part.router)
