"""One creature's passage through a field with no map, from the approach to the last dose of poison."""

from enum import IntEnum
from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.rqg.body import Health
from caltrop.games.rqg.crossing import Action, Victim, act, enter_cell, fall, is_unaffected
from caltrop.games.rqg.field import Field, Watch, hide, keeps_to_path, rounds_to_clear, spots
from caltrop.games.rqg.poison import NEVER, poison_acts
from caltrop.games.rqg.rulings import Ruled


class Start(IntEnum):
    UNSEEN = 0  # The chance to spot the field is past.
    APPROACHING = 1
    FOLLOWING = 2  # A cleared path.
    STOPPED = 3
    FALLING = 4


@record
class Passage:
    victim: Victim
    field: Field
    ruled: Ruled
    start: Start = Start.UNSEEN
    cells: int = 1
    watch: Watch = Watch.UNAWARE
    presses_on: bool = False
    action: Action = Action.LEAVE
    lost_before: int = 0
    rider_lost_before: int = 0
    caveat: str = ""
    spotted: bool = False
    halted: bool = False


class Crossed(NamedTuple):
    attacked: bool
    wounded: bool
    fell: bool
    dead: bool
    damage: int
    paralysed: bool
    on_path: bool
    rider_wounded: bool
    rider_dead: bool
    rider_damage: int


def lie_in_wait(dice: Dice, field: Field) -> None:
    if field.conceal > 0 and field.conceal_roll == 0:
        hide(dice, field)


def notices(dice: Dice, passage: Passage) -> bool:
    """RQ6 to RQ8. A rider keeps watch for the pair."""
    victim = passage.victim
    lookout = victim.riders[0] if len(victim.riders) > 0 else victim.body
    return spots(dice, lookout.scan, passage.watch, passage.field)


def stops_short(dice: Dice, passage: Passage) -> bool:
    """RQ6: whoever spots the field stops before it, and may go on."""
    passage.spotted = passage.victim.knows = passage.victim.forewarned = True
    dice.note(f"The {'stakes' if passage.field.stakes else 'caltrops'} are spotted", "RQ6")
    passage.halted = dice.choose(("stop", "go on"), int(passage.presses_on), "Stop or go on?", "RQ6") == 0
    return passage.halted


def approach(dice: Dice, passage: Passage) -> bool:
    """Whether the victim enters the field."""
    lie_in_wait(dice, passage.field)
    if passage.start == Start.FOLLOWING:
        rounds = rounds_to_clear(dice, passage.cells)
        dice.note(f"Clearing the path takes {rounds} round{'s' * (rounds != 1)}", "RQ22")
        passage.victim.on_path = keeps_to_path(dice, passage.victim.body, passage.field)
    return not (passage.start == Start.APPROACHING and notices(dice, passage) and stops_short(dice, passage))


def last_rank(passage: Passage) -> int:
    return (passage.cells - 1) // max(1, passage.victim.speed)


def walk(dice: Dice, passage: Passage) -> bool:
    """RQ10 to RQ17: whether the victim goes down."""
    victim, field = passage.victim, passage.field
    if victim.speed == 0 or is_unaffected(victim):
        dice.note("Nothing is rolled", "RQ10" if victim.speed else "RQ18", secret=not victim.knows)
        return False
    for cell in range(passage.cells):
        if passage.cells > 1:
            dice.note(f"Cell {cell + 1}", secret=not victim.knows)
        # Only poison reads the clock. Without it, every cell is the same problem to the solver.
        now = cell // victim.speed if field.poison > 0 else 0
        if enter_cell(dice, victim, field, now, passage.ruled):
            return True
    return False


def suffer(dice: Dice, passage: Passage, goes_down: bool) -> Crossed:
    """The fall, if there is one, and then every dose that is still waiting."""
    victim, body = passage.victim, passage.victim.body
    if goes_down:
        fall(dice, victim, passage.field, last_rank(passage), passage.ruled)
    poison_acts(dice, body, NEVER)
    rider_dead, rider_damage = False, 0
    for rider in victim.riders:
        poison_acts(dice, rider, NEVER)
        rider_dead, rider_damage = rider.health == Health.DEAD, rider.lost - passage.rider_lost_before
    return Crossed(
        attacked=victim.attacked,
        wounded=victim.wounded,
        fell=victim.fell,
        dead=body.health == Health.DEAD,
        damage=body.lost - passage.lost_before,
        paralysed=body.paralysed,
        on_path=victim.on_path,
        rider_wounded=rider_damage > 0,
        rider_dead=rider_dead,
        rider_damage=rider_damage,
    )


def pass_through(dice: Dice, passage: Passage) -> Crossed:
    if passage.start == Start.FALLING:
        goes_down = True
    elif passage.start == Start.STOPPED:
        goes_down = act(dice, passage.victim, passage.field, passage.action, 0, passage.ruled)
    else:
        goes_down = approach(dice, passage) and walk(dice, passage)
    return suffer(dice, passage, goes_down)
