"""What one run leaves on the map, on each creature and on each hazard. `add_up` is a rule."""

from collections.abc import Iterable, Sequence

from caltrop.dice import Dice, record
from caltrop.dice.totals import Totals, add_all, new_totals
from caltrop.grid.cells import cell_count
from caltrop.table.board import NOBODY
from caltrop.table.stage import Stage

LISTS = ("went", "fell_at", "arrived", "arrival", "fell", "down", "hurt", "caught", "damage", "felled", "delay")
LOT = 3  # A purpose for `dice.turn_to` that no game uses.


@record
class Tally:
    """Each list starts every run at 0. Leave one at 0 if the game has no such thing."""

    followed: list[int]  # The tokens to report on.
    group: list[int]  # For each hazard, its place in the last four lists, or NOBODY. A row of like tiles is one group.
    went: list[int]  # By cell: how many entered it, and how many fell in it.
    fell_at: list[int]
    arrived: list[int]  # By token: 1 if so.
    arrival: list[int]  # The round of it.
    fell: list[int]  # 1 if it went down at any time.
    down: list[int]  # 1 if it ended out of action.
    hurt: list[int]  # Damage taken.
    caught: list[int]  # For each of the game's `other_causes`, and then by group of hazards.
    damage: list[int]
    felled: list[int]
    delay: list[int]
    totals: Totals
    lots: int  # For `differences`.


def new_tally(stage: Stage, followed: Iterable[int], others: int = 0) -> Tally:
    """`others` counts the game's `other_causes`."""
    board, group, groups, last = stage.board, [], others, None
    tiles = {kind.name for kind in stage.game.hazards if kind.each_cell}
    for hazard in board.hazards:
        like = (hazard.kind, hazard.options, hazard.side) if hazard.kind in tiles else hazard.number
        if not hazard.gone and like != last:
            groups, last = groups + 1, like
        group.append(NOBODY if hazard.gone else groups - 1)
    sizes = [cell_count(board.land.grid)] * 2 + [len(board.tokens)] * 5 + [groups] * 4
    lists = {name: [0] * size for name, size in zip(LISTS, sizes, strict=True)}
    return Tally(followed=list(followed), group=group, totals=new_totals(sum(sizes)), lots=0, **lists)


def keep_lots(tally: Tally, lots: int, figures: int) -> None:
    tally.lots, tally.totals = lots, new_totals(len(tally.totals.sums) + lots * (1 + figures))


def add_up(dice: Dice, tally: Tally, result: Sequence[int]) -> None:
    """In the order of LISTS. Then come the lots, each with a count of its runs and the sums of their results."""
    totals = tally.totals
    place = add_all(totals, 0, tally.went)
    place = add_all(totals, place, tally.fell_at)
    place = add_all(totals, place, tally.arrived)
    place = add_all(totals, place, tally.arrival)
    place = add_all(totals, place, tally.fell)
    place = add_all(totals, place, tally.down)
    place = add_all(totals, place, tally.hurt)
    place = add_all(totals, place, tally.caught)
    place = add_all(totals, place, tally.damage)
    place = add_all(totals, place, tally.felled)
    place = add_all(totals, place, tally.delay)
    if tally.lots > 0:
        dice.turn_to(0, LOT)
        place += (dice.roll(1, tally.lots, "lot") - 1) * (1 + len(result))
        totals.sums[place] += 1
        add_all(totals, place + 1, result)
