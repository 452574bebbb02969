"""Attackers who make for a goal, in any game: who they are, and what becomes of them. These are rules."""

from dataclasses import KW_ONLY
from typing import Any, NamedTuple

from caltrop.dice import Dice, record
from caltrop.forecast.tally import Tally, add_up
from caltrop.grid.routes import Routes
from caltrop.table.board import NOBODY, Board, T

NEVER = -1
ONE_LOST = 1000  # In `Outcome.loss`, an attacker who does not arrive outweighs any damage.

CHANCES = {
    "anyone_arrives": "Any attacker arrives",
    "all_arrive": "All arrive",
    "anyone_falls": "Any attacker falls",
    "out_of_time": "Stopped at the round limit",
}
AMOUNTS = {
    "arrived": "Attackers who arrive",
    "fell": "Attackers who fall",
    "down": "Attackers out of action",
    "barred": "Attackers with no way through",
    "damage": "Damage to them and their mounts",
    "first_arrival": "Round of the first arrival, or the limit",
    "rounds": "Rounds until it ends",
    "delay": "Rounds to arrive, or the limit, summed",
}


class Outcome(NamedTuple):
    anyone_arrives: int
    all_arrive: int
    anyone_falls: int
    out_of_time: int
    arrived: int
    fell: int
    down: int
    barred: int
    damage: int
    first_arrival: int
    rounds: int
    delay: int
    loss: int


@record
class Way:
    """Routes to the goal, shared by all attackers who move alike."""

    routes: Routes
    heard: int = NEVER  # `Raid.news` and `Raid.round` when it was last surveyed.
    surveyed: int = NEVER


@record
class Raid:
    """Each game's subclass declares `board` again with its own type."""

    _: KW_ONLY
    board: Board[Any, Any]
    side: int
    careful: bool
    limit: int
    goal: list[int]
    attackers: list[int]  # Token numbers. A mount is not counted: its rider is.
    ways: list[Way]
    kind: list[int]  # By token: its place in `ways`,
    steed: list[int]  # the mount that it began on,
    barred: list[bool]  # and whether it found no way on its last turn.
    told: list[bool]  # By hazard: the whole side knows of it.
    worse_at: list[int]  # By cell: the `news` that last made it dearer.
    tally: Tally
    news: int = 0  # Rises with each change to what the side knows of the ground.
    eased: int = 0  # The last news that opened a way.
    round: int = 0


def mover_of(board: Board[T, Any], attacker: T) -> T:
    return attacker if attacker.mount == NOBODY else board.tokens[attacker.mount]


def is_marching(raid: Raid, attacker: int) -> bool:
    return raid.tally.arrived[attacker] == 0 and raid.tally.down[attacker] == 0


def is_over(raid: Raid) -> bool:
    going = False
    for attacker in raid.attackers:
        going = going or (is_marching(raid, attacker) and not raid.barred[attacker])
    return not going


def arrive(raid: Raid, token: T) -> None:
    """It leaves the map, so nothing more befalls it."""
    raid.tally.arrived[token.number], raid.tally.arrival[token.number], token.gone = 1, raid.round, True


def take_stock(raid: Raid, token: T, fell: bool, down: bool, hurt: int) -> None:
    """The map shows where each attacker first falls."""
    tally, number = raid.tally, token.number
    tally.down[number], tally.hurt[number] = int(down), hurt
    if fell and tally.fell[number] == 0:
        tally.fell[number] = 1
        for attacker in raid.attackers:
            tally.fell_at[token.cell] += int(attacker == number)


def outcome(dice: Dice, raid: Raid) -> Outcome:
    tally, first = raid.tally, raid.limit
    arrived = fell = down = barred = damage = delay = 0
    for attacker in raid.attackers:
        arrival = tally.arrival[attacker] if tally.arrived[attacker] else raid.limit
        first, delay = min(first, arrival), delay + arrival
        arrived += tally.arrived[attacker]
        fell += tally.fell[attacker]
        down += tally.down[attacker]
        barred += int(raid.barred[attacker] and is_marching(raid, attacker))
    for number in tally.followed:
        damage += tally.hurt[number]
    lost = len(raid.attackers) - arrived
    loss = lost * ONE_LOST + min(damage, ONE_LOST - 1)
    result = Outcome(
        int(arrived > 0), int(lost == 0), int(fell > 0), int(not is_over(raid)),
        arrived, fell, down, barred, damage, first, raid.round, delay, loss,
    )  # fmt: skip
    add_up(dice, tally, result)
    return result
