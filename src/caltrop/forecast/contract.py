"""What a game gives the forecast: a module or package `caltrop.forecast.NAME` with a `FORECAST`.

The rule plays one whole run on the board, through the table's own rules, and must compile (docs/python.md). It:
- turns the dice to each creature (`dice.turn_to`), so that two layouts are compared on the same dice;
- stops after `Orders.rounds` rounds, and says so in the chance `out_of_time`;
- ends each step of a replay with `dice.note(headline, STEP)`, which costs a sampled run nothing;
- fills in its `Tally`, and calls `tally.add_up` last, with its result.
"""

import importlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar

from caltrop.dice import Dice
from caltrop.forecast.tally import Tally
from caltrop.odds import words
from caltrop.odds.figures import Odds
from caltrop.table.board import NOBODY
from caltrop.table.stage import Stage

STEP = "step"  # In place of a note's ledger ID.


@dataclass(frozen=True, kw_only=True)
class Orders:
    """What a forecast asks, checked."""

    side: int = NOBODY  # The attackers, if the scene or the GM named them.
    goal: Sequence[int] = ()
    careful: bool = True
    rounds: int = 30


class Tallied(Protocol):
    tally: Tally


S = TypeVar("S", bound=Tallied)


@dataclass(frozen=True, kw_only=True)
class ForecastGame(Generic[S]):
    rule: Callable[[Dice, S], tuple[int, ...]]  # Returns a NamedTuple of ints, with 1 or 0 for a chance.
    # Makes the rule's record around `stage.board`, or raises BadInput. The stage is a copy, and may be changed. A
    # search calls this for each layout, on one stage, so keep it quick and harmless to repeat.
    setup: Callable[[Stage, Orders], S]
    # Does once what every run would begin with, such as the first routes. It must not change any run's result.
    prepare: Callable[[S], None] = lambda state: None
    chances: Mapping[str, str]  # Labels, by field of the result. Other fields are not shown.
    amounts: Mapping[str, str]
    loss: str  # The field that ranks runs. The worst has the most of it, and the typical one the median.
    summary: Callable[[Odds, S], str] = lambda odds, state: words.headline(odds)
    caveats: Callable[[S], Sequence[str]]  # Sentences: what it assumes, and what it leaves out.
    units: Mapping[str, str]  # Labels for those of a hazard's `caught`, `damage`, `felled` and `delay` that it fills.
    # The title and cell of each cause of harm that is no hazard.
    other_causes: Callable[[S], Sequence[tuple[str, str]]] = lambda state: ()


def forecast_game(name: str) -> ForecastGame[Any]:
    found: ForecastGame[Any] = importlib.import_module(f"caltrop.forecast.{name}").FORECAST
    return found
