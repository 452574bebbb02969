"""The HTTP API: the commands, with their JSON, limits and messages. A creature is named here, never a file."""

import functools
import json
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse

from caltrop import games
from caltrop.dice import answers
from caltrop.dice.referee import Asks, Needs, always, never, unless_secret
from caltrop.errors import BadInput
from caltrop.kit.kept_rulings import kept
from caltrop.names import find, quoted
from caltrop.odds import export, markdown, rulebook, words
from caltrop.odds.figures import Odds
from caltrop.odds.plain_dice import dice_odds, roll_dice
from caltrop.odds.question import Question, runs_from, seed_from
from caltrop.odds.reckon import Progress, odds
from caltrop.odds.roll import roll
from caltrop.odds.vary import vary
from caltrop.web import openapi, work
from caltrop.web.build import estimate
from caltrop.web.rolling import Play

router = APIRouter()
ASKS: dict[str, Asks] = {"no": never, "yes": always, "open": unless_secret}
Answer = dict[str, Any]


@dataclass(frozen=True)
class Body:
    """A request's fields as text, so that they are checked just as the command line's are."""

    fields: Mapping[str, object]

    def text(self, name: str) -> str:
        return _text(name, self.fields.get(name))

    def texts(self, name: str) -> list[str]:
        given = self.fields.get(name)
        return [text for item in (given if isinstance(given, list) else [given]) if (text := _text(name, item))]

    def named(self, name: str) -> dict[str, str]:
        given = self.fields.get(name)
        if not isinstance(given, dict | None):
            raise BadInput(f"{name} must be a JSON object of names and values.", name)
        return {key: _text(quoted(key), value) for key, value in (given or {}).items()}

    def question(self, game: str, situation: str) -> Question:
        found = games.game(game)
        return Question.of(found, situation, self.named("options"), kept(found), self.named("rulings"))


def _text(name: str, value: object) -> str:
    if isinstance(value, dict | list):
        raise BadInput(f"{name} cannot be a list or an object. Give text, a number, true or false.")
    return "" if value is None else words.value(value)


async def _answer(request: Request, kind: str, answer: Callable[[Body, Progress], Answer]) -> Response:
    try:
        given = json.loads(await request.body() or b"{}")
    except (ValueError, RecursionError):
        given = None
    if not isinstance(given, dict):
        raise BadInput('The body must be a JSON object, such as {"options": {"speed": 2}}.')
    known = {name: name for name in openapi.FIELDS[kind]}
    body = Body({find(name, known, "field"): value for name, value in given.items()})
    return JSONResponse(await work.run(request, functools.partial(answer, body)))


def _rolled(body: Body, play: Play) -> Answer:
    seed, asks = seed_from(body.text("seed")), find(body.text("ask") or "no", ASKS, "way to ask")
    try:
        refereed = play(seed, answers.split(",".join(body.texts("dice"))), asks)
    except Needs as needs:
        return {
            "needs": {"prompt": words.prompt(needs.request), **vars(needs.request)},
            "seed": seed,
            "dice": needs.answers,
        }
    return refereed.json() | {"markdown": markdown.of_roll(refereed)}


def _reckoned(found: Odds) -> Answer:
    return export.as_json(found) | {"markdown": markdown.of_odds(found)}


@router.post("/api/roll/{game}/{situation}")
async def roll_situation(request: Request, game: str, situation: str) -> Response:
    return await _answer(
        request, "roll", lambda body, progress: _rolled(body, functools.partial(roll, body.question(game, situation)))
    )


@router.post("/api/odds/{game}/{situation}")
async def situation_odds(request: Request, game: str, situation: str) -> Response:
    def answer(body: Body, progress: Progress) -> Answer:
        question, varied = body.question(game, situation), body.texts("vary")
        seed, runs = seed_from(body.text("seed")), runs_from(body.text("runs"))
        if not varied:
            return _reckoned(odds(question, seed, runs, progress))
        cases = vary(question, varied, seed, runs, progress)
        return export.as_json(cases) | {"markdown": markdown.of_cases(cases)}

    return await _answer(request, "odds", answer)


@router.post("/api/dice")
async def roll_plain_dice(request: Request) -> Response:
    return await _answer(
        request, "dice", lambda body, progress: _rolled(body, functools.partial(roll_dice, body.text("expression")))
    )


@router.post("/api/dice/odds")
async def plain_dice_odds(request: Request) -> Response:
    def answer(body: Body, progress: Progress) -> Answer:
        seed, runs = seed_from(body.text("seed")), runs_from(body.text("runs"))
        return _reckoned(dice_odds(body.text("expression"), seed, runs, progress))

    return await _answer(request, "dice-odds", answer)


@router.post("/api/build/{game}")
async def build_works(request: Request, game: str) -> Response:
    def answer(body: Body, progress: Progress) -> Answer:
        found = estimate(games.game(game), body.named("options"), body.named("rulings"))
        return found.json() | {"markdown": markdown.of_estimate(found)}

    return await _answer(request, "build", answer)


@router.get("/api/rules")
@router.get("/api/rules/{game}")
def rules(game: str = "") -> Response:
    listed = [games.game(game)] if game else games.every_game()
    return JSONResponse({"games": [rulebook.json(found, kept(found)) for found in listed]})


@router.get("/openapi.json")
def description() -> Response:
    return JSONResponse(openapi.describe(games.every_game()))
