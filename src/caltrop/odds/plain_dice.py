"""A dice expression, as a situation that belongs to no game."""

from collections.abc import Iterable

from caltrop.dice.notation import parse, total_of
from caltrop.dice.referee import Asks, Referee, never
from caltrop.errors import BadInput
from caltrop.kit.situation import Reckoning
from caltrop.odds.figures import Odds
from caltrop.odds.reckon import Progress, quietly, reckon
from caltrop.odds.roll import Refereed

RUNS, USUAL_DICE, MOST_DICE = 100_000, 1_000_000, 100_000_000  # Plain dice are sampled in plain Python.


def roll_dice(expression: str, seed: int, answers: Iterable[int | str] = (), asks: Asks = never) -> Refereed:
    total = total_of(dice := Referee(seed, answers, asks), parse(expression)).total
    summary = f"{' '.join(expression.split())} = {total:,}"
    outcome = {"total": total}
    return Refereed(
        summary=summary, players_hear=summary, seed=seed, outcome=outcome, trace=dice.trace, unused=list(dice.unused)
    )


def dice_odds(expression: str, seed: int, runs: int | None = None, progress: Progress = quietly) -> Odds:
    term = parse(expression)
    each = term.dice + len(expression)
    if runs and runs * each > MOST_DICE:
        raise BadInput(f"runs cannot be {runs:,} for these dice. Give at most {MOST_DICE // each:,}.", "runs")
    plain = Reckoning(rule=total_of, chances={}, amounts={"total": "Total"}, runs=min(RUNS, USUAL_DICE // each))
    return reckon(plain, term, seed, runs, progress)[0]
