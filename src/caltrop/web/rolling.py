"""A roll on a page. Its seed and the real dice typed so far are in the address, so reloading never rolls again."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from starlette.requests import Request
from starlette.responses import RedirectResponse

from caltrop.dice import answers
from caltrop.dice.referee import Asks, Needs, always, never, unless_secret
from caltrop.errors import BadInput
from caltrop.odds.question import seed_from
from caltrop.odds.roll import Refereed
from caltrop.web.forms import address

Play = Callable[[int, list[str], Asks], Refereed]
REAL = "real"  # `ask` is this for real dice, and "no" when Caltrop rolls.


@dataclass(frozen=True)
class Rolling:
    """What the macro `roll` shows: a result, a die to ask for, or a refusal."""

    kept: Mapping[str, object]  # The query that repeats it.
    refereed: Refereed | None = None
    needs: Needs | None = None
    error: str = ""


def rolling(request: Request, kept: Mapping[str, object], play: Play) -> Rolling | RedirectResponse | None:
    """`kept` is the rest of the page's query. A new roll or a good reply leads to the address that holds it."""
    query = request.query_params
    if "ask" not in query and "seed" not in query:
        return None
    kept = {**kept, **{name: query[name] for name in ("ask", "secrets", "seed", "dice") if query.get(name)}}
    if "seed" not in kept:
        return RedirectResponse(address(request.url.path, kept, {"seed": seed_from(None)}), 303)
    asks = never if query.get("ask") != REAL else unless_secret if query.get("secrets") else always
    try:
        return Rolling(kept, play(seed_from(query["seed"]), answers.split(query.get("dice", "")), asks))
    except BadInput as error:
        return Rolling(kept, error=str(error))
    except Needs as needs:
        if "reply" not in query:
            return Rolling(kept, needs=needs)
        try:
            typed = needs.answers + answers.reply(query["reply"], needs.request)
        except BadInput as error:
            return Rolling(kept, needs=needs, error=str(error))
        return RedirectResponse(address(request.url.path, kept, {"dice": ",".join(typed)}), 303)
