"""The layout check, and plans."""

import threading
from dataclasses import dataclass, field

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse, RedirectResponse

from caltrop.errors import BadInput
from caltrop.forecast.layout.check import check
from caltrop.forecast.plan.planning import Planning, Plans, plan
from caltrop.kit.options import parse
from caltrop.odds.question import seed_from
from caltrop.odds.reckon import Progress
from caltrop.table.table import Table
from caltrop.web import work
from caltrop.web.forecast import asking
from caltrop.web.pages import render

router = APIRouter()
MOST_KEPT = 16


@dataclass
class Planned:
    stop: threading.Event = field(default_factory=threading.Event)
    plans: Plans | None = None


_planned: dict[tuple[str, str], Planned] = {}  # By the game's ID and a name that the page makes up.


def _planned_as(id: str, name: str) -> Planned:
    """Call it on the event loop. Stop may arrive before the plan that it is for."""
    found = _planned.setdefault((id, name), Planned())
    if len(_planned) > MOST_KEPT:
        del _planned[next(iter(_planned))]
    return found


@router.get("/check")
def layout_check(request: Request, id: str) -> Response:
    stage = asking.present(request, id)[2]
    return work.stream(lambda progress: render("forecast/check.html", checked=check(stage)))


@router.post("/plans/{name}")
async def make_plans(request: Request, id: str, name: str, seed: str = "") -> Response:
    planned = _planned_as(id, name)

    def search(progress: Progress) -> str:
        table, _, stage = asking.present(request, id)
        question, asked = asking.question_of(request, stage), parse(Planning, asking.given(request, Planning))
        plans = planned.plans = plan(question, asked, seed_from(seed), progress, planned.stop.is_set)
        drawings = [
            {"parts": asking.hazards(table, layout.stage), "went": asking.heat(layout.went)} for layout in plans.layouts
        ]
        return render("forecast/plans.html", plans=plans, drawings=drawings, path=request.url.path)

    return work.stream(search)


@router.post("/plans/{name}/stop")
async def stop_planning(id: str, name: str) -> Response:
    _planned_as(id, name).stop.set()
    return JSONResponse({})


@router.post("/plans/{name}/open/{number}")
def open_in_editor(request: Request, id: str, name: str, number: int) -> Response:
    """As a new game, so that this one stays as it is."""
    plans = _planned.get((id, name), Planned()).plans
    if not (plans and 1 <= number <= len(plans.layouts)):
        raise BadInput("Caltrop no longer has that layout. Ask for plans again.")
    picture = asking.present(request, id)[0].scene_file().picture
    made = Table.of_stage(plans.layouts[number - 1].numbered(number), picture=picture)
    return RedirectResponse(f"/table/{made.id}#edit", 303)
