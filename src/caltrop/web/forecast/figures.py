"""A forecast of a game as it stands, comparisons on the same dice, and replays."""

import functools
import time
from collections.abc import Sequence

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from caltrop import games
from caltrop.errors import BadInput
from caltrop.forecast.differences import differences
from caltrop.forecast.question import Asking, Question, Variant, variants, with_and_without
from caltrop.forecast.replay import Replay, replay
from caltrop.forecast.results import RUN_NAMES, run_number
from caltrop.forecast.sampling import RUNS, Compared, compare
from caltrop.odds.question import runs_from, seed_from
from caltrop.odds.reckon import Progress
from caltrop.table.table import Table
from caltrop.web import work
from caltrop.web.forecast import asking
from caltrop.web.pages import render
from caltrop.web.table.screens import frame

router = APIRouter()
REDRAW = 1.0  # Seconds between figures on the way.


def _cases(question: Question, off: str, vary: str) -> list[Variant]:
    cases = with_and_without(question, off) if off else [({}, question)]
    if not vary.strip():
        return cases
    return [*cases, *variants(cases[-1][1], [part for part in vary.split(";") if part.strip()])]


@router.get("/figures")
def figures(request: Request, id: str, seed: str = "", runs: str = "", off: str = "", vary: str = "") -> Response:
    """`off` names hazards that are switched off. The scene is then forecast both with and without them."""
    table, revision, stage = asking.present(request, id)
    drafts, dice, wanted, shown = list[str](), seed_from(seed), runs_from(runs) or RUNS, int(bool(off))

    def forecast(progress: Progress) -> str:
        cases = _cases(asking.question_of(request, stage), off, vary)
        parts, redraw_at = asking.hazards(table, cases[shown][1].stage()) if off else None, 0.0

        def drawn(compared: Sequence[Compared]) -> str:
            found = compared[shown].forecast
            again = {**cases[shown][1].asking.model_dump(exclude_defaults=True), "seed": dice, "revision": revision}
            return render(
                "forecast/figures.html",
                found=found,
                whole=compared[0].forecast,
                varied=compared[shown + 1 :],
                differences=differences,
                off=off.split("+"),
                drawing={"parts": parts, **{name: asking.heat(cells) for name, cells in found.heat.items()}},
                again=again,
                run_names=RUN_NAMES,
            )

        def watch(so_far: list[Compared]) -> None:
            nonlocal redraw_at
            done = sum(case.forecast.runs for case in so_far)
            if len(so_far) == len(cases) and time.monotonic() > redraw_at:
                drafts.append(drawn(so_far))
                redraw_at = time.monotonic() + REDRAW
            progress(f"Refining: {done:,} runs", done / (wanted * len(cases)))

        return drawn(compare(cases, dice, wanted, watch))

    return work.stream(forecast, drafts=drafts)


@functools.lru_cache(maxsize=4)
def _story(table: Table, revision: int, given: tuple[tuple[str, str], ...], seed: int, run: int) -> Replay:
    stage = table.stage
    if table.revision != revision:
        raise BadInput("The game has changed since this forecast. Forecast it again, and replay a run of that.")
    return replay(Question.of(stage, dict(given)), seed, run)


@router.get("/replay")
def replay_step(request: Request, id: str, revision: int, seed: str, run: str, step: int = 0) -> Response:
    """Step 0 is the map as the run begins."""
    table = asking.present(request, id)[0]
    story = _story(table, revision, tuple(asking.given(request, Asking).items()), seed_from(seed), run_number(run))
    step = min(max(step, 0), len(story.steps))
    stage = story.stage_after(step - 1) if step else story.question.stage()
    html = render("forecast/step.html", story=story, step=step, game=games.game(stage.game.name))
    parts = {name: part for name, part in frame(table, stage).items() if name not in ("ground", "walls")}
    return JSONResponse({"html": html, "parts": parts, "step": step, "steps": len(story.steps)})
