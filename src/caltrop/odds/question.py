"""A situation with its options and rulings checked."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from caltrop.dice.stream import MOST_SEED, fresh_seed
from caltrop.errors import BadInput
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import parse
from caltrop.kit.situation import Game, Situation
from caltrop.names import quoted

MOST_RUNS = 1_000_000_000


@dataclass(frozen=True)
class Question:
    game: Game
    situation: Situation[Any, Any, Any]
    given: Mapping[str, object]
    rulings: Rulings

    @classmethod
    def of(cls, game: Game, situation: str, given: Mapping[str, object], *rulings: Mapping[str, object]) -> "Question":
        return cls(game, game.situation(situation), given, game.ledger.in_force(*rulings))

    def state(self) -> Any:
        return self.situation.setup(parse(self.situation.options, self.given), self.rulings)

    def changed_rulings(self) -> dict[str, str]:
        changed = self.game.ledger.changed(self.rulings)
        return {name: value for name, value in changed.items() if name in self.situation.rulings}


def whole(name: str, given: object, least: int, most: int) -> int:
    try:
        if least <= (number := int(str(given).replace(",", ""))) <= most:
            return number
    except ValueError:
        pass
    raise BadInput(f"{name} cannot be {quoted(given)}. Give a whole number from {least:,} to {most:,}.", name)


def seed_from(given: object) -> int:
    return fresh_seed() if given in (None, "") else whole("seed", given, 0, MOST_SEED)


def runs_from(given: object) -> int | None:
    return None if given in (None, "") else whole("runs", given, 1, MOST_RUNS)
