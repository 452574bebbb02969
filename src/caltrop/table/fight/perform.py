"""Reads a command, runs it, and words what came of it."""

import functools
from collections import Counter
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, TypeVar

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.harn import wording
from caltrop.names import quoted
from caltrop.table.fight.battle import Battle
from caltrop.table.fight.by_hand import EditPerson, EditSwarm, Join, wounded_of
from caltrop.table.fight.commands import Attack, Command, GiveTurn, MoraleTest, Pass, Ready, Recover, Roll
from caltrop.table.fight.turns import ending, settle

T = TypeVar("T")
AnyCommand = Attack | Recover | Pass | MoraleTest | Roll | Ready | GiveTurn | EditPerson | EditSwarm | Join


@functools.cache
def _commands() -> TypeAdapter[AnyCommand]:
    return TypeAdapter(Annotated[AnyCommand, Field(discriminator="do")])


def checked(model: type[BaseModel] | TypeAdapter[Any], given: Mapping[str, Any]) -> Any:
    try:
        return model.validate_python(given) if isinstance(model, TypeAdapter) else model.model_validate(given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = str(fault["loc"][-1]) if fault["loc"] else "command"
        wanted = fault["msg"].replace("Input", "It").replace(", unable to parse string as an integer", "")
        raise BadInput(f"The {name.replace('_', ' ')} cannot be {quoted(fault['input'])}. {wanted}.", name) from None


def read(given: Mapping[str, Any]) -> Command:
    """From JSON or a form. `do` names the command, and fields that it does not have are ignored."""
    command: Command = checked(_commands(), given)
    return command


def perform(dice: Dice, battle: Battle, command: Command) -> list[str]:
    """Gives what was done, and then a line for each thing that changed. After an exception, load `battle` anew."""
    before = battle.copy()
    said = command.run(dice, battle)
    battle.note_wounds()
    changes = [
        f"{battle.seats[who].name}: {', '.join(found)}"
        for who in range(len(before.seats))
        if (found := list(_changes(before, battle, who, isinstance(command, EditPerson | EditSwarm))))
    ]
    settle(battle)
    if (gained := battle.clock.turn.advantage) and gained != before.clock.turn.advantage:
        changes.append(f"{battle.seats[gained.actor].name}: tactical advantage")
    if isinstance(command, Attack) and not changes:
        changes.append("No strike")
    return [said, *changes, *([ending(battle)] if ending(battle) not in ("", ending(before)) else [])]


def _changes(before: Battle, after: Battle, who: int, by_hand: bool) -> Iterable[str]:
    was, now = before.fighters[who], after.fighters[who]
    if struck := now.struck - was.struck:
        yield "struck once" if struck == 1 else f"struck {struck} times"
        if (now.levels, now.standing) == (was.levels, was.standing):
            yield "no injury"
    if after.is_swarm(who):
        if now.standing != was.standing:
            yield f"{was.standing - now.standing:,} down" if now.standing < was.standing else "more come"
            yield f"{now.standing:,} left"
        yield from (f"one wounded ({code})" for code in _new(wounded_of(was), wounded_of(now)))
        if by_hand and now.morale != was.morale:
            yield wording.MORALE[now.morale]
    else:
        old, new = before.seats[who].wounds, after.seats[who].wounds
        yield from _new(old, new)
        yield from (f"rid of {wound}" for wound in _new(new, old))
    if now.count == 1 or now.standing == 1:
        yield from _new(wording.condition(was), wording.condition(now))
        if by_hand:
            yield from (f"no longer {state}" for state in _new(wording.condition(now), wording.condition(was)))
    if now.fatigue != was.fatigue:
        yield f"fatigue {now.fatigue}"


def _new(old: list[T], new: list[T]) -> list[T]:
    return list((Counter(new) - Counter(old)).elements())
