"""A page with a form, its odds and a roll. Situations and plain dice are both shown this way."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response

from caltrop.errors import BadInput
from caltrop.odds import export
from caltrop.odds.figures import Odds
from caltrop.odds.reckon import Progress
from caltrop.odds.vary import Case
from caltrop.web import work
from caltrop.web.pages import download, page, render
from caltrop.web.rolling import Play, rolling

Reckon = Callable[[Progress], Odds]
ODDS_SEED = 1  # Sampled figures then hold still as the form changes, and a download has the figures on the page.


async def answer_page(
    request: Request,
    template: str,
    kept: Mapping[str, object],
    play: Play,
    reckon: Reckon,
    **context: Any,
) -> Response:
    rolled = await run_in_threadpool(rolling, request, kept, play)
    if isinstance(rolled, Response):
        return rolled
    found, refused = None, None
    if "caltrop-swap" not in request.headers:  # Then only the roll is wanted.
        try:
            found = await work.if_quick(reckon)
        except BadInput as error:
            refused = error
    status = 400 if refused or (rolled and rolled.error) else 200
    context |= {"path": request.url.path, "kept": kept, "rolled": rolled, "odds": found, "refused": refused}
    return await run_in_threadpool(page, request, template, status, **context)


def live_odds(path: str, kept: Mapping[str, object], reckon: Reckon, rough: Reckon | None = None) -> Response:
    def shown(how: Reckon) -> Callable[[Progress], str]:
        return lambda progress: render("live_odds.html", odds=how(progress), path=path, kept=kept)

    return work.stream(shown(reckon), shown(rough) if rough else None)


def csv_file(name: str, answer: Odds | Sequence[Case]) -> Response:
    # Without the byte-order mark, Excel misreads accents.
    return download(f"{name}.csv", export.as_csv(answer).encode("utf-8-sig"), "text/csv")
