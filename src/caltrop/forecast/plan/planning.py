"""A plan from start to end: search, choose among the best on other dice, and score three on dice used for neither."""

import contextlib
import dataclasses
import random
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from caltrop.dice.stream import MOST_SEED
from caltrop.errors import BadInput
from caltrop.forecast.layout.check import laid_out, listed, work_of, yard_of
from caltrop.forecast.layout.yard import Bill, Line
from caltrop.forecast.plan.judge import Judge, Trial
from caltrop.forecast.plan.search import MOST_ALIKE, Search, different
from caltrop.forecast.plan.site import Layout, Site
from caltrop.forecast.question import Question
from caltrop.forecast.results import Mean
from caltrop.forecast.trials import Trials, Work
from caltrop.grid.cells import cell_count
from caltrop.kit.options import Options, option
from caltrop.odds import words
from caltrop.odds.figures import Odds
from caltrop.odds.reckon import Progress
from caltrop.table.stage import Stage

SUGGESTED, FINALISTS = 3, 8
FEWEST_RUNS, MOST_RUNS = {False: 2, True: 30}, 10_000  # Fewest in plain Python, and compiled.
SCORING = {False: 0.3, True: 0.1}  # The share of the time that is kept for scoring,
LEAST_SCORING, MOST_SCORING = 1.5, 10.0  # and its bounds in seconds.
GRACE = 1.0  # Seconds over the limit that one more layout is worth.
CELLS_A_SECOND, ATTACKERS_A_SECOND = 500, 20  # For the shortest time limit.


class Planning(Options):
    aim: Literal["stop", "delay"] = option("stop", "Aim", "To stop the most attackers, or to delay them longest.")
    seconds: float = option(30, "Seconds", "The time limit.", 1, 3600)
    keep: bool = option(False, "Keep the works", "Add to the present works with what is left of the budget.")


@dataclass(frozen=True)
class Suggestion:
    works: Sequence[Work]
    stage: Stage  # With the works laid.
    odds: Odds
    bill: Bill
    lines: Sequence[Line]
    went: Mapping[int, Mean]

    @property
    def words(self) -> str:
        return listed(self.stage, ((work.kind, len(work.cells)) for work in self.works)).capitalize()

    @property
    def cost(self) -> str:
        used = (
            f"{line.name} {line.amount(line.used)} of {line.amount(line.allowed)}" for line in self.lines if line.used
        )
        return f"Uses {', '.join(used) or 'nothing that the budget counts'}."

    def numbered(self, number: int) -> Stage:
        """Its stage, named like `The gate plan 2`."""
        setting = self.stage.setting
        return dataclasses.replace(
            self.stage, setting=setting.model_copy(update={"name": f"{setting.name[:60]} plan {number}"})
        )

    def json(self) -> dict[str, Any]:
        works = [{"kind": w.kind, "at": self.stage.written(w.cells), "options": dict(w.options)} for w in self.works]
        figures = self.odds.json()
        return {
            "summary": self.words,
            "works": works,
            **{k: figures[k] for k in ("chances", "amounts")},
            **self.bill.json(),
        }


@dataclass(frozen=True)
class Plans:
    layouts: Sequence[Suggestion]  # The best first.
    present: Odds  # Of the scene as it stands, on the same dice.
    figure: str  # The amount that the aim is about.
    seed: int
    tried: int
    notes: Sequence[str]

    @property
    def summary(self) -> str:
        best, now = (odds.amounts[self.figure] for odds in (self.layouts[0].odds, self.present))
        return f"{best.label}: {words.brief(best)} with the best layout found, and {words.brief(now)} as it stands."

    def json(self) -> dict[str, Any]:
        present = self.present.json()
        return {
            "summary": self.summary,
            "layouts": [layout.json() for layout in self.layouts],
            "present": {key: present[key] for key in ("chances", "amounts")},
            "seed": self.seed,
            "tried": self.tried,
            "notes": list(self.notes),
        }


def site_of(question: Question, keep: bool = False) -> tuple[Site, Question]:
    """Where a plan may build, and the question without the works that a plan replaces."""
    stage, orders = question.stage(), question.orders
    yard = yard_of(stage)
    if not stage.setting.forecast.budget:
        raise BadInput("The scene has no budget to plan with. Give it people, hours and materials.")
    hazards = laid_out(yard, orders.side)
    present = [work_of(hazard) for hazard in hazards]
    if keep and (faults := yard.faults(yard.bill(present))):
        raise BadInput(f"The works are already over budget: {'; '.join(faults)}. Plan without keeping them.", "keep")
    for hazard in () if keep else hazards:
        hazard.gone = True
    stage.settle()
    taken = {cell for hazard in stage.hazards() for cell in hazard.cells}
    site = Site(yard, orders, yard.stuffs(orders, present), present if keep else [], taken)
    return site, Question(stage, question.asking.model_copy(update={"without": ""}), question.rulings)


def plan(
    question: Question,
    asked: Planning,
    seed: int,
    progress: Progress = lambda doing, done: None,
    stopped: Callable[[], bool] = lambda: False,
    began: float | None = None,
) -> Plans:
    """Once `stopped`, it scores the best so far. `began` is when the time limit started, by `time.monotonic`."""
    end = limit = (began or time.monotonic()) + asked.seconds
    _check_time(question, asked.seconds)
    site, bare = site_of(question, asked.keep)
    judge, chance = Judge(bare, site, asked.aim == "delay"), random.Random(seed)

    as_it_stands = Trials(question)

    def left() -> float:
        share = max(asked.seconds * SCORING[judge.compiled], min(LEAST_SCORING, asked.seconds / 3))
        return end - time.monotonic() - max(min(share, MOST_SCORING), scoring(SUGGESTED))

    def scoring(layouts: int) -> float:
        """The least that it takes, with the scene as it stands, and one more for timing and to spare."""
        return judge.seconds_for((layouts + 2) * FEWEST_RUNS[judge.compiled])

    def report(doing: str) -> None:
        progress(doing, min(max(1 - (end - time.monotonic()) / asked.seconds, 0), 1))

    search, cut_short = Search(site, judge, chance, left), False
    with contextlib.closing(search.steps()) as steps:
        for _ in steps:
            report(f"Tried {search.tried:,} layouts. The best lets {words.number(search.ranked[0].through)} through")
            found = len(search.ranked)
            spare = left() if found >= SUGGESTED else end - time.monotonic() - scoring(found + 1)
            if (cut_short := stopped()) or spare <= judge.seconds_for(search.runs_under_way):
                break
    end = min(end, time.monotonic() + (LEAST_SCORING if cut_short else MOST_SCORING))
    report("Scoring the best on fresh dice")
    judge.time_runs(search.ranked[0].layout)
    chosen = _chosen(site, judge, search, chance.randrange(MOST_SEED), (end - time.monotonic()) / 2)
    runs = _runs(judge, (end - time.monotonic()) * 0.85 / (len(chosen) + 1))
    scored = list[tuple[float, Suggestion]]()
    for layout in chosen:  # If the machine has slowed, fewer are suggested.
        if not scored or time.monotonic() + judge.seconds_for(2 * runs) < limit + GRACE:
            scored.append(_scored(site, judge, layout, seed, runs))
    chosen = chosen[: len(scored)]
    scored.sort(key=lambda pair: pair[0])
    present = as_it_stands.forecast([], seed, runs, judge.compiled).odds
    tried = f"{'all ' * search.every_one}{search.tried:,} layouts" if search.tried > 1 else "one layout"
    notes = [
        f"{'Stopped early. ' * cut_short}It tried {tried}{'' if search.every_one else ', so a better one may exist'}.",
        f"The figures are from {runs:,} runs on dice that the search never saw.",
        *["The compiled rules were not ready in time, so a later or longer plan will try far more."]
        * (not judge.compiled),
        *_shortfall(site, chosen),
        *site.yard.unused,
        *site.yard.bill([work for _, layout in scored for work in layout.works]).notes,
    ]
    figure = "arrived" if asked.aim == "stop" else "delay"
    return Plans([layout for _, layout in scored], present, figure, seed, search.tried, notes)


def _check_time(question: Question, seconds: float) -> None:
    """A run cannot be cut short, and the least plan takes a dozen in plain Python."""
    stage, side = question.original, question.orders.side
    cells, attackers = cell_count(stage.board.land.grid), sum(token.side == side for token in stage.tokens())
    if seconds < (least := cells // CELLS_A_SECOND + attackers // ATTACKERS_A_SECOND):
        raise BadInput(
            f"A plan for {cells:,} cells and {attackers} attackers needs {least} seconds or more. "
            "Allow that long, or make the scene smaller.",
            "seconds",
        )


def _runs(judge: Judge, seconds: float) -> int:
    return min(max(judge.runs_in(seconds), FEWEST_RUNS[judge.compiled]), MOST_RUNS)


def _chosen(site: Site, judge: Judge, search: Search, seed: int, seconds: float) -> list[Layout]:
    """The search's leaders were lucky as well as good, so the final choice is made on other dice."""
    ranked: Sequence[Trial] = search.ranked
    if judge.compiled and not search.every_one and seconds > FINALISTS * judge.seconds_for(2 * FEWEST_RUNS[True]):
        layouts = list(dict.fromkeys(t.layout for t in [*search.leaders[:4], *search.ranked]))[:FINALISTS]
        runs = _runs(judge, seconds / len(layouts))
        ranked = sorted((judge.trial(layout, seed, runs) for layout in layouts), key=lambda trial: trial.loss)
    unlike = different(site, [*ranked, *search.ranked], SUGGESTED)
    return list(dict.fromkeys(trial.layout for trial in [*unlike, *ranked]))[:SUGGESTED]


def _scored(site: Site, judge: Judge, layout: Layout, seed: int, runs: int) -> tuple[float, Suggestion]:
    works, found = site.works(layout), judge.forecast(layout, seed, runs)
    bill, stage = site.yard.bill([*site.kept, *works]), judge.trials.lay(works).copy()
    stage.settle()
    return judge.loss(found), Suggestion(works, stage, found.odds, bill, site.yard.lines(bill), found.heat["went"])


def _shortfall(site: Site, chosen: Sequence[Layout]) -> list[str]:
    if len(chosen) < SUGGESTED:
        return [f"It found only {len(chosen)} to suggest."]
    pairs = [(one, other) for place, one in enumerate(chosen) for other in chosen[:place]]
    return ["It found no three that differ much."] * any(site.likeness(*pair) > MOST_ALIKE for pair in pairs)
