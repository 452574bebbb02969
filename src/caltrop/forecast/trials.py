"""Many layouts of one scene, tried with one compile and no copy of the board."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from caltrop.dice.sample import Sampler
from caltrop.forecast.question import Question
from caltrop.forecast.results import Forecast, odds_of
from caltrop.odds.figures import Odds
from caltrop.table.board import NOBODY
from caltrop.table.stage import Stage


class Work(NamedTuple):
    """What `Stage.add_hazard` takes."""

    kind: str
    cells: Sequence[int]
    options: Mapping[str, object]
    side: int = NOBODY


class Trials:
    """Layouts go on top of the question's own hazards; ask with `without="all"` for bare ground.

    Compiled runs free the interpreter, so give each thread a `Trials` of its own to use both cores.
    """

    def __init__(self, question: Question) -> None:
        self._game, self._orders, self._stage = question.game, question.orders, question.stage()
        self._hazards, self._hazards_at = len(self._stage.board.hazards), list(self._stage.board.hazards_at)
        self._sampler = Sampler(self._game.rule, (self._game.setup(question.stage(), self._orders),), 0)
        self._sampler.build.start()

    @property
    def compiled(self) -> bool:
        """False while a first compile goes on. Runs until then are plain, with the same results."""
        return self._sampler.build.ready

    @property
    def loaded(self) -> bool:
        """Until then, the first compiled run takes a second or so more."""
        return self._sampler.build.loaded

    def lay(self, works: Iterable[Work]) -> Stage:
        """The stage with this layout in place of the last. It is BadInput if a work cannot go there."""
        board = self._stage.board
        del board.hazards[self._hazards :]
        board.hazards_at = list(self._hazards_at)
        for token in board.tokens:
            del token.knows[self._hazards :]
        for work in works:
            self._stage.add_hazard(*work)
        return self._stage

    def odds(self, works: Iterable[Work], seed: int, runs: int) -> Odds:
        """The chances and amounts that `forecast` would give with these works laid."""
        found = self.forecast(works, seed, runs, self.compiled)
        return odds_of(self._game, found.fields, found.counts, seed=seed)

    def forecast(self, works: Iterable[Work], seed: int, runs: int, compiled: bool) -> Forecast:
        """Read it before the next layout is laid."""
        state = self._game.setup(self.lay(works), self._orders)
        if compiled:
            counts = self._sampler.sample_other((state,), seed, runs)
        else:
            self._game.prepare(state)
            counts = Sampler(self._game.rule, (state,), seed).sample(runs, compiled=False)
        return Forecast(self._game, self._stage, state, self._sampler.example._fields, counts, seed, runs)
