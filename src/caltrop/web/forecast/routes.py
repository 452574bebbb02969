"""Every route of the Forecast tab."""

from fastapi import APIRouter

from caltrop.web.forecast import figures, layouts

router = APIRouter(prefix="/table/{id}/forecast", include_in_schema=False)
for part in (figures, layouts):
    router.include_router(part.router)
