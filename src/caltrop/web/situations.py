"""A page for each situation of each game."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from fastapi import APIRouter, Depends, Request, Response

from caltrop import games
from caltrop.errors import BadInput
from caltrop.kit.kept_rulings import kept
from caltrop.kit.ledger import Ruling
from caltrop.kit.options import Option, blanks, options_of
from caltrop.names import spelled
from caltrop.odds import export
from caltrop.odds.figures import Odds
from caltrop.odds.question import Question, runs_from
from caltrop.odds.readings import effects, readings
from caltrop.odds.reckon import Progress, odds
from caltrop.odds.roll import roll
from caltrop.odds.vary import Case, usable, vary
from caltrop.web import forms, work
from caltrop.web.answering import ODDS_SEED, answer_page, csv_file, live_odds
from caltrop.web.pages import download, render

router = APIRouter(prefix="/games/{game}/{situation}")
ROUGH_RUNS = 200
SUGGESTED = 8  # Values offered when a comparison is chosen.


@dataclass(frozen=True)
class Query:
    """What a page's address asks."""

    question: Question
    varied: list[str]
    figure: str  # The one that a comparison charts.
    runs: str

    @property
    def path(self) -> str:
        return f"/games/{self.question.game.name}/{self.question.situation.name}"

    @property
    def name(self) -> str:
        return f"{self.question.game.name}-{self.question.situation.name}"

    @property
    def kept(self) -> dict[str, object]:
        return {**self.question.given, "vary": self.varied, "chart": self.figure, "runs": self.runs}

    def odds(self, progress: Progress) -> Odds:
        return odds(self.question, ODDS_SEED, runs_from(self.runs), progress)

    def cases(self, progress: Progress) -> tuple[list[Case], list[str]]:
        """The cases, and why any value was left out. The page suggests values, and some may not suit the form."""
        varied, left_out = usable(self.question, self.varied)
        return vary(self.question, varied, ODDS_SEED, runs_from(self.runs), progress), left_out

    def answer(self, progress: Progress) -> Odds | Sequence[Case]:
        return self.cases(progress)[0] if self.varied else self.odds(progress)


def _query(request: Request, game: str, situation: str) -> Query:
    found, query = games.game(game), request.query_params
    question = Question.of(found, situation, forms.given(query, found.situation(situation).options), kept(found))
    return Query(question, [*filter(None, query.getlist("vary"))], query.get("chart", ""), query.get("runs", ""))


Asked = Annotated[Query, Depends(_query)]


def _suggested(option: Option, typed: str) -> str:
    if option.kind == "flag":
        return "no,yes"
    if option.kind in ("choice", "text"):
        return ",".join([*(option.choices or (option.names() if option.names else ()))][:SUGGESTED])
    least, most = math.ceil(option.least or 0), int(option.most or 100)
    around = int(min(max(float(typed) if export.NUMBER.fullmatch(typed) else 1, least), most))
    if around >= 30:
        return ",".join(str(n) for n in range(around // 5, 2 * around, around // 5) if least <= n <= most)
    first = max(least, min(around - SUGGESTED // 2, most - SUGGESTED + 1), min(around, 0))
    return f"{first}..{min(most, first + SUGGESTED - 1)}"


def _variables(question: Question, rulings: Sequence[Ruling]) -> dict[str, tuple[str, str]]:
    """The label of each thing that can be compared, and values to start from."""
    found = {r.name: (f"Ruling: {r.title}", ",".join(readings(r, question.rulings[r.name]))) for r in rulings}
    options = options_of(question.situation.options)
    now = {**blanks(question.situation.options, question.given), **question.given}
    for name, option in options.items():
        found[name] = option.label, _suggested(option, forms.shown(now.get(name, option.default)))
    return {name: found[name] for name in [*options, *found]}


@router.get("")
async def situation_page(request: Request, asked: Asked) -> Response:
    question = asked.question
    rulings = [question.game.ledger.rulings[name] for name in question.situation.rulings]
    return await answer_page(
        request,
        "situation.html",
        asked.kept,
        functools.partial(roll, question),
        asked.odds,
        game=question.game,
        question=question,
        variables=_variables(question, rulings),
        varied=[(spelled(text.partition("=")[0]), text.partition("=")[2]) for text in asked.varied],
    )


@router.get("/odds")
async def odds_part(asked: Asked) -> Response:
    rough = functools.partial(odds, asked.question, ODDS_SEED, ROUGH_RUNS)
    return live_odds(asked.path, {**asked.question.given, "runs": asked.runs}, asked.odds, rough)


@router.get("/compare")
async def compare_part(asked: Asked) -> Response:
    def compare(progress: Progress) -> str:
        try:
            cases, left_out = asked.cases(progress) if asked.varied else ([], [])
            chart = export.comparison(cases, asked.figure) if cases else None
        except BadInput as error:  # Shown in place, since the rest of the page still holds.
            return render("live_compare.html", error=str(error))
        shown = {"cases": cases, "left_out": left_out, "chart": chart, "path": asked.path, "kept": asked.kept}
        return render("live_compare.html", error="", **shown)

    return work.stream(compare)


@router.get("/effects")
async def effects_part(asked: Asked) -> Response:
    return work.stream(
        lambda progress: render(
            "live_effects.html", effects=effects(asked.question, ODDS_SEED, runs_from(asked.runs), progress)
        )
    )


@router.get("/odds.csv")
async def odds_csv(request: Request, asked: Asked) -> Response:
    return csv_file(asked.name, await work.run(request, asked.answer))


@router.get("/chart.svg")
async def chart_svg(request: Request, asked: Asked) -> Response:
    question, answer = asked.question, await work.run(request, asked.answer)
    picture = export.as_picture(question.situation.title, answer, question.given, asked.figure)
    return download(f"{asked.name}.svg", picture, "image/svg+xml")
