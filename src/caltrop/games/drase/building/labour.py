"""What there is to build, and how long one builder takes (DT7, DT8, DT11, DF1-DF7)."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, Literal

from caltrop.games.drase import terms
from caltrop.games.drase.catalogue import FOUGASSES, TRAPS, WORKS, Shelf
from caltrop.games.drase.creature import Creature
from caltrop.games.drase.entries import Buildable, Recipe
from caltrop.names import slug

Tool = Literal["hands", "shovel", "large-shovel"]
HALF_ACTION_MINUTES = 0.5 / terms.ROUNDS_A_MINUTE


@dataclass(frozen=True)
class Worker:
    name: str = "Builder"
    size: float = 1
    power: int = 0  # The modifier.
    talents: tuple[str, ...] = ()
    uses_tools: bool = True

    @classmethod
    def of(cls, creature: Creature) -> "Worker":
        return cls(creature.name, creature.size, terms.modifier(creature.power), creature.talents, creature.uses_tools)


BUILT: tuple[Shelf[Any], ...] = (TRAPS, FOUGASSES, WORKS)


def buildables(shelves: Iterable[Shelf[Any]] = BUILT) -> dict[str, Buildable]:
    """A fougasse goes by `oil-fougasse` as well as `oil`."""
    traps, fougasses, works = (shelf.all() for shelf in shelves)
    return {**traps, **fougasses, **{slug(entry.name): entry for entry in fougasses.values()}, **works}


def has_talents(worker: Worker, recipe: Recipe) -> bool:
    """DT11. "Faith mastery 2" will do for "Faith", and "Faith mastery 0" will not."""
    owned = [f"-{slug(talent)}-" for talent in worker.talents if not slug(talent).endswith("-0")]
    return all(any(f"-{slug(needed)}-" in talent for talent in owned) for needed in recipe.talents)


def can_build(worker: Worker, recipe: Recipe, trap: bool) -> bool:
    """DT7. A creature that cannot use tools can still shift earth."""
    return has_talents(worker, recipe) and (worker.uses_tools or not (trap or recipe.materials))


def is_timed(recipe: Recipe) -> bool:
    return recipe.minutes is not None or recipe.half_actions > 0


def minutes_each(worker: Worker, recipe: Recipe, tool: Tool, trap: bool) -> float:
    """For one tile or piece."""
    minutes = recipe.half_actions * HALF_ACTION_MINUTES if recipe.minutes is None else recipe.minutes
    if recipe.divided_by_power:
        minutes /= max(worker.power, 1)
    if worker.uses_tools and tool != "hands" and recipe.shovel_minutes is not None:
        minutes = recipe.shovel_minutes
    strong = worker.uses_tools and worker.power >= recipe.large_shovel_power
    if strong and tool == "large-shovel" and recipe.large_shovel_minutes is not None:
        minutes = recipe.large_shovel_minutes
    if trap:
        minutes /= max(worker.size, 1) * (2 if worker.power > 3 else 1)
    return minutes
