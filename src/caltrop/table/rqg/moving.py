"""Movement on the map, a cell at a time. These are rules: the forecast calls them compiled.

A move is `set_off`, then `advance` for each cell. In a cell with several fields, each gets its chance to be spotted
first. Then those with a trip wire act, and then the others, oldest first, until the walker goes down. It falls among
all of them.
"""

from enum import IntEnum

from caltrop.dice import Dice
from caltrop.games.rqg.body import RANKS_A_ROUND, is_down, metres_a_round
from caltrop.games.rqg.checks import Level
from caltrop.games.rqg.crossing import TOO_SMALL, Action, Gait, act, enter_cell, fall, fall_in, throw_rider
from caltrop.games.rqg.field import Watch, is_hidden, keeps_to_path, spots
from caltrop.games.rqg.poison import doses_due, earliest_slot, suffer_dose
from caltrop.games.rqg.situations.passage import lie_in_wait
from caltrop.grid.labels import label
from caltrop.table.board import (
    ALOUD,
    ASIDE,
    NOBODY,
    Knowledge,
    acting_rider,
    give_away,
    knows,
    learn,
    place_in,
    rider_of,
)
from caltrop.table.rqg.records import (
    CLEARED,
    JUST_LEARNED,
    KEEPS_TO_PATH,
    LOST_THE_PATH,
    RqgBoard,
    Spikes,
    Walker,
    called,
    credit_later,
)


class Step(IntEnum):
    CLEAR = 0
    SPOTTED = 1  # It has not entered the cell. Advance again to go on.
    ATTACKED = 2  # And it stays up.
    FELL = 3


def metres_left(walker: Walker) -> int:
    """RB8"""
    return max(0, metres_a_round(walker.mov) - walker.moved)


def rank_of(board: RqgBoard, walker: Walker) -> int:
    """The clock for poison, in strike ranks."""
    return board.clock * RANKS_A_ROUND + min(RANKS_A_ROUND - 1, max(0, walker.moved - 1) // walker.victim.speed)


def face(dice: Dice, walker: Walker, spikes: Spikes) -> None:
    """RQ9: turns the dice to the walker, and tells its victim record what it knows of this field."""
    dice.turn_to(walker.number, ALOUD if spikes.shown else ASIDE)
    walker.victim.knows = knows(walker, spikes)
    walker.victim.forewarned = walker.victim.knows and walker.knows[spikes.number] != JUST_LEARNED


def afresh(walker: Walker) -> None:
    """Before each move or action."""
    victim = walker.victim
    victim.checked = victim.attacked = victim.wounded = victim.fell = False
    for part in victim.body.parts:
        part.hit, part.through = Level.FAILURE, 0
    if walker.surprised:
        walker.surprised = False
        for number in range(len(walker.knows)):
            if walker.knows[number] == JUST_LEARNED:
                walker.knows[number] = Knowledge.KNOWN


def gets_a_chance(lookout: Walker, spikes: Spikes) -> bool:
    """RQ6, RQ7: one roll for each field. Someone who is not looking for stakes has not used theirs."""
    if knows(lookout, spikes):
        return False
    if spikes.field.stakes:
        return lookout.watch == Watch.LOOKING and lookout.knows[spikes.number] == Knowledge.UNAWARE
    needs_no_roll = lookout.watch != Watch.UNAWARE and not is_hidden(spikes.field)
    return needs_no_roll or lookout.knows[spikes.number] == Knowledge.UNAWARE


def notices(dice: Dice, board: RqgBoard, lookout: Walker, spikes: Spikes) -> bool:
    """RQ6 to RQ8"""
    if not gets_a_chance(lookout, spikes):
        return False
    dice.turn_to(lookout.number, ASIDE)
    dice.note(f"Its chance at the {called(spikes)} at {label(board.land.grid.columns, spikes.cells[0])}", secret=True)
    lie_in_wait(dice, spikes.field)
    if not spots(dice, lookout.victim.body.scan, lookout.watch, spikes.field):
        lookout.knows[spikes.number] = Knowledge.MISSED
        return False
    learn(lookout, spikes)
    dice.note(f"Spots the {called(spikes)}", "RQ6")
    return True


def lookout_of(board: RqgBoard, walker: Walker) -> Walker:
    """A rider keeps watch, and decides, for the pair."""
    rider = acting_rider(board, walker)
    return walker if rider == NOBODY else board.tokens[rider]


def on_cleared_path(dice: Dice, lookout: Walker, spikes: Spikes, cell: int) -> bool:
    """RQ22: one Scan for each follower. Through a hidden field, a stranger to it follows no path."""
    if spikes.marks[place_in(spikes, cell)] != CLEARED:
        return False
    dice.turn_to(lookout.number, ASIDE)
    lie_in_wait(dice, spikes.field)
    if not knows(lookout, spikes):
        return not is_hidden(spikes.field)
    if lookout.knows[spikes.number] < KEEPS_TO_PATH:
        keeps = keeps_to_path(dice, lookout.victim.body, spikes.field)
        lookout.knows[spikes.number] = KEEPS_TO_PATH if keeps else LOST_THE_PATH
    return lookout.knows[spikes.number] == KEEPS_TO_PATH


def take_note(walker: Walker, spikes: Spikes, lost: int) -> None:
    """RQ9: an attack shows the field to its victim, and a wound or a fall shows it to everyone."""
    if walker.victim.knows and not knows(walker, spikes):
        walker.knows[spikes.number], walker.surprised = JUST_LEARNED, True
    if walker.victim.body.lost > lost or walker.victim.fell:
        give_away(walker, spikes)
    if walker.victim.body.lost > lost:
        spikes.damage += walker.victim.body.lost - lost
        walker.hurt_by = spikes.number
        for slot in range(len(walker.dosed_by)):
            if walker.victim.body.doses[slot].count == 0:
                walker.dosed_by[slot] = NOBODY
            elif walker.dosed_by[slot] == NOBODY:
                walker.dosed_by[slot] = spikes.number


def tread(dice: Dice, board: RqgBoard, walker: Walker, entering: bool, action: Action) -> Step:
    """RQ10 to RQ18, RQ23: each field in the walker's cell acts, on its entering or else on its `action`."""
    victim, lookout, now = walker.victim, lookout_of(board, walker), rank_of(board, walker)
    before, victim.attacked = victim.attacked, False
    for wires in range(2):
        for number in board.hazards_at[walker.cell]:
            spikes = board.hazards[number]
            if spikes.gone or spikes.field.wire != (wires == 0):
                continue
            if knows(lookout, spikes) and not knows(walker, spikes):
                learn(walker, spikes)
            victim.on_path = on_cleared_path(dice, lookout, spikes, walker.cell)
            face(dice, walker, spikes)
            lost = victim.body.lost
            if entering:
                down = enter_cell(dice, victim, spikes.field, now, board.rulings)
            else:
                down = act(dice, victim, spikes.field, action, now, board.rulings)
            take_note(walker, spikes, lost)
            if victim.knows and not knows(lookout, spikes):
                lookout.knows[number], lookout.surprised = JUST_LEARNED, True
            if down and not (walker.prone and victim.body.lost == lost):
                spikes.felled, walker.hurt_by = spikes.felled + 1, number
                victim.attacked = victim.attacked or before
                topple(dice, board, walker)
                return Step.FELL
    step = Step.ATTACKED if victim.attacked else Step.CLEAR
    victim.attacked = victim.attacked or before
    return step


def set_off(dice: Dice, board: RqgBoard, walker: Walker, speed: int, gait: Gait) -> Step:
    """RQ18: leaving a cell that it stopped in costs a check. `speed` is 1 or more metres per strike rank."""
    afresh(walker)
    afresh(lookout_of(board, walker))
    walker.victim.speed, walker.victim.gait = speed, gait
    stopped, walker.stopped = walker.stopped, False
    if stopped and len(board.hazards_at[walker.cell]) > 0:
        return tread(dice, board, walker, False, Action.LEAVE)
    return Step.CLEAR


def advance(dice: Dice, board: RqgBoard, walker: Walker, cell: int) -> Step:
    """One metre, into a neighbouring cell: spotting, then springing. It leaves a rider's `cell` for the caller."""
    step = Step.CLEAR
    in_field = len(board.hazards_at[cell]) > 0 and walker.victim.gait != Gait.FLYING
    if in_field:
        lookout = lookout_of(board, walker)
        for number in board.hazards_at[cell]:
            if not board.hazards[number].gone and notices(dice, board, lookout, board.hazards[number]):
                step = Step.SPOTTED
        if step == Step.SPOTTED:
            return step
    walker.cell = cell
    walker.moved += 1
    if len(walker.victim.body.doses) > 0 and poison_fells(dice, board, walker, rank_of(board, walker)):
        return Step.FELL
    return tread(dice, board, walker, True, Action.LEAVE) if in_field else step


def poison_fells(dice: Dice, board: RqgBoard, walker: Walker, now: int) -> bool:
    """RB7, RQ21: the doses that are due act, and may drop it where it stands."""
    body = walker.victim.body
    health = body.health
    dice.turn_to(walker.number)
    for _ in range(doses_due(body, now)):  # One at a time, so that each counts for its own field.
        slot = earliest_slot(body)
        source, lost, was_up = walker.dosed_by[slot], body.lost, not is_down(body)
        suffer_dose(dice, body)
        if body.doses[slot].count == 0:
            walker.dosed_by[slot] = NOBODY
        credit_later(board, source, body.lost - lost, was_up and is_down(body))
        if was_up and is_down(body):
            walker.hurt_by = source
    if body.health == health or not is_down(body):
        return False
    if not walker.prone:
        topple(dice, board, walker)
    return True


def topple(dice: Dice, board: RqgBoard, walker: Walker) -> None:
    """RQ19, RQ24: it falls prone, for any reason, and its rider after it."""
    rider = rider_of(board, walker)
    if walker.mount != NOBODY:
        walker.cell, walker.mount = board.tokens[walker.mount].cell, NOBODY
    land_in(dice, board, walker, False)
    if rider != NOBODY:
        thrown = board.tokens[rider]
        thrown.cell, thrown.mount = walker.cell, NOBODY
        dice.turn_to(thrown.number)
        lost, thrown.hurt_by = thrown.victim.body.lost, walker.hurt_by
        throw_rider(dice, thrown.victim.body, board.rulings)
        credit_later(board, walker.hurt_by, thrown.victim.body.lost - lost, False)
        land_in(dice, board, thrown, True)


def land_in(dice: Dice, board: RqgBoard, walker: Walker, thrown: bool) -> None:
    """RQ19, RQ10"""
    victim, now = walker.victim, rank_of(board, walker)
    walker.prone = walker.stopped = victim.fell = True
    for number in board.hazards_at[walker.cell]:
        spikes, lost = board.hazards[number], victim.body.lost
        if spikes.gone or victim.body.siz <= TOO_SMALL:
            continue
        face(dice, walker, spikes)
        if thrown:
            victim.knows = True
            fall_in(dice, victim, victim.body, spikes.field, now, board.rulings)
        else:
            fall(dice, victim, spikes.field, now, board.rulings)
        take_note(walker, spikes, lost)


def clear_cell(dice: Dice, walker: Walker, spikes: Spikes, cell: int) -> None:
    """RQ22: a whole round's work, by one for whom `can_clear` holds."""
    face(dice, walker, spikes)
    dice.house("clearing")
    spikes.marks[place_in(spikes, cell)] = CLEARED
    walker.knows[spikes.number] = KEEPS_TO_PATH
    walker.moved = metres_a_round(walker.mov)
