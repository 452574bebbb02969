"""Movement on the map, a tile at a time. These are rules: the forecast calls them compiled.

A move is `set_off`, then `advance` for each tile. A tile resolves in this order: spotting (out of combat), the choice
of pace, barriers and cost, water, the hardest work, other works, and then traps, oldest first, until the mover is down.
"""

from enum import IntEnum

from caltrop.dice import Dice
from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import traps, works
from caltrop.games.drase.rules.harm import is_down, suffer
from caltrop.games.drase.rules.rounds import speed, start_move
from caltrop.games.drase.rules.water import hold_breath
from caltrop.games.drase.rules.works import Work, care_helps, harms, meets
from caltrop.games.drase.terms import Status
from caltrop.grid.cells import NOWHERE, is_diagonal, neighbour, way_to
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
from caltrop.table.drase.ground import footing, has_air, wade
from caltrop.table.drase.records import DraseBoard, Fighter, Pace, Piece, credit, credit_later
from caltrop.table.drase.refusals import MapRefusal


class Step(IntEnum):
    CLEAR = 0
    SPOTTED = 1  # It has not entered the tile. Advance again to go on.
    BARRED = 2  # It has not entered the tile, and `step_refusal` says why.
    SURPRISED = 3  # It sprang a trap or trod on something that it did not know of, and is still up.
    DOWN = 4


def counts(body: Body, piece: Piece, work: Work) -> bool:
    """A concealed work that cannot hurt this creature must leave no sign."""
    return not piece.gone and meets(body, work) and (piece.obvious or harms(body, work, False))


def is_careful(fighter: Fighter, piece: Piece) -> bool:
    """DF1: one who does not know of the caltrops is at full speed."""
    return fighter.pace != Pace.FULL and knows(fighter, piece)


def hardest(board: DraseBoard, body: Body, cell: int) -> int:
    """The number of the most difficult work in a tile, or NOBODY."""
    found, most = NOBODY, 0
    for number in board.hazards_at[cell]:
        for work in board.hazards[number].works:
            if work.difficult > most and counts(body, board.hazards[number], work):
                found, most = number, work.difficult
    return found


def is_jumped(board: DraseBoard, body: Body, cell: int) -> bool:
    """DF5: whether this creature must jump the tile."""
    if body.mounted:
        for number in board.hazards_at[cell]:
            for work in board.hazards[number].works:
                if work.jumpable and counts(body, board.hazards[number], work):
                    return True
    return False


def ditch_ahead(board: DraseBoard, body: Body, cell: int, way: int) -> int:
    """DF5: tiles of ditch in a straight row from `cell` on."""
    width = 0
    while cell != NOWHERE and is_jumped(board, body, cell):
        width += 1
        cell = neighbour(board.land.grid, cell, way)
    return width


def step_cost(board: DraseBoard, fighter: Fighter, cell: int) -> float:
    """DH4: tiles of movement to enter a neighbouring tile. Care doubles the hardest work's cost, once."""
    body, ruled, diagonal = fighter.body, board.rulings, is_diagonal(board.land.grid, fighter.cell, cell)
    climb = footing(board, body, cell) - footing(board, body, fighter.cell)
    first = hardest(board, body, cell)
    work = board.bare if first == NOBODY else board.hazards[first].works[0]
    cost = works.step_cost(body, work, False, diagonal, climb, ruled)
    for number in board.hazards_at[cell]:
        piece = board.hazards[number]
        for other in piece.works:
            if not piece.gone and care_helps(body, other) and is_careful(fighter, piece):
                return cost + works.step_cost(body, work, False, diagonal, 0, ruled)
    return cost


def step_refusal(board: DraseBoard, fighter: Fighter, cell: int, cost: float = 0.0) -> int:
    """DB2, DF0-DF5. `cell` is a neighbour of its own. Give the `step_cost` if it is at hand."""
    body, width = fighter.body, 0
    if is_jumped(board, body, cell):
        width = ditch_ahead(board, body, cell, way_to(board.land.grid, fighter.cell, cell))
    for number in board.hazards_at[cell]:
        for work in board.hazards[number].works:
            barrier = works.barrier_refusal(body, work, fighter.leap + width)
            if barrier != Refusal.NONE and not board.hazards[number].gone:
                return barrier
    if cost == 0:
        cost = step_cost(board, fighter, cell)
    refusal = works.step_refusal(body, board.bare, 0, cost)
    if refusal == Refusal.NONE and width > 0 and body.movement < cost * (width + 1):
        return MapRefusal.NO_LANDING
    return refusal


def lookout_of(board: DraseBoard, fighter: Fighter) -> Fighter:
    """During a move, a rider keeps watch for the pair."""
    alone = fighter.rider == NOBODY or acting_rider(board, fighter) == NOBODY
    return fighter if alone else board.tokens[fighter.rider]


def detects(dice: Dice, board: DraseBoard, lookout: Fighter, piece: Piece, bonus: int) -> bool:
    """DT1: one secret roll for each concealed piece, where detection is possible."""
    if piece.gone or knows(lookout, piece) or lookout.knows[piece.number] == Knowledge.MISSED:
        return False
    if len(piece.traps) == 0 or not piece.detectable or lookout.body.statuses[Status.BLINDED] > 0:
        return False
    if not (piece.traps[0].concealed or piece.traps[0].armed):  # Sprung for good, and so no cause to stop.
        learn(lookout, piece)
        return False
    dice.turn_to(lookout.number, ASIDE)
    dice.note(f"The {piece.title} at {label(board.land.grid.columns, piece.cells[0])}", "DT1", secret=True)
    if not traps.detect(dice, lookout.body, piece.traps[0], bonus, True, board.rulings):
        lookout.knows[piece.number] = Knowledge.MISSED
        return False
    learn(lookout, piece)
    board.news += 1
    dice.note(f"{lookout.name} spots the {piece.title}", "DT1")
    return True


def set_off(dice: Dice, board: DraseBoard, fighter: Fighter, pace: Pace, reacting: bool) -> None:
    """DT9: once for each move. To dash, call the game's `dash` first."""
    fighter.pace, fighter.reacting, fighter.rider = pace, reacting, rider_of(board, fighter)
    dice.turn_to(fighter.number)
    was_up = not is_down(fighter.body)
    credit_later(board, fighter.held_by, fighter.body, was_up, start_move(dice, fighter.body, board.rulings))


def expose(board: DraseBoard, fighter: Fighter, piece: Piece) -> None:
    """The mover and any rider learn of a piece in a way that onlookers notice."""
    if not knows(fighter, piece):
        board.news += 1
    give_away(fighter, piece)
    learn(lookout_of(board, fighter), piece)


def choose_pace(dice: Dice, board: DraseBoard, fighter: Fighter, cell: int) -> None:
    """DF1: asked once in a move. Whoever picks a way through caltrops shows where they are."""
    for number in board.hazards_at[cell]:
        piece = board.hazards[number]
        for work in piece.works:
            if not piece.gone and care_helps(fighter.body, work) and is_careful(fighter, piece):
                give_away(fighter, piece)
                if fighter.pace == Pace.UNDECIDED:
                    careful = works.takes_care(dice, fighter.body, work, True, True)
                    fighter.pace = Pace.CAREFUL if careful else Pace.FULL


def cross_works(dice: Dice, board: DraseBoard, fighter: Fighter, cell: int, cost: float) -> bool:
    """DF1-DF8: pays for the step and takes it. Gives whether something that it did not know of hurt it."""
    body, ruled, first, surprised = fighter.body, board.rulings, hardest(board, fighter.body, cell), False
    diagonal = is_diagonal(board.land.grid, fighter.cell, cell)
    climb, left = footing(board, body, cell) - footing(board, body, fighter.cell), max(body.movement - cost, 0.0)
    fighter.cell, fighter.leap = cell, fighter.leap + 1 if is_jumped(board, body, cell) else 0
    wade(dice, board, fighter)
    if first == NOBODY:
        works.take_step(dice, body, board.bare, False, diagonal, climb, ruled)
    else:
        board.hazards[first].deeds.delay += cost - 1
        surprised = meet_work(dice, board, fighter, board.hazards[first], True, diagonal, climb)
        for number in board.hazards_at[cell]:
            for work in board.hazards[number].works:
                if number != first and counts(body, board.hazards[number], work) and not is_down(body):
                    surprised = meet_work(dice, board, fighter, board.hazards[number], False, False, 0) or surprised
    body.movement = left
    if board.round == 0 and not has_air(board, fighter):
        fighter.swum += cost
    return surprised


def meet_work(
    dice: Dice, board: DraseBoard, fighter: Fighter, piece: Piece, pays: bool, diagonal: bool, climb: int
) -> bool:
    body, work, careful, known = fighter.body, piece.works[0], is_careful(fighter, piece), knows(fighter, piece)
    damage = 0
    if pays:
        damage = works.take_step(dice, body, work, careful, diagonal, climb, board.rulings)
    elif harms(body, work, careful):
        damage = suffer(dice, body, work.effect, board.rulings)
    if harms(body, work, careful):
        credit(piece, work.effect, fighter, True, damage)
        expose(board, fighter, piece)
    return not known


def spring_traps(dice: Dice, board: DraseBoard, fighter: Fighter, came_from: int) -> bool:
    """DT2-DT5, DT8, DT9: a trap of several tiles springs once, as it is entered. Gives whether any sprang."""
    body, sprang = fighter.body, False
    for number in board.hazards_at[fighter.cell]:
        piece = board.hazards[number]
        for trap in piece.traps:
            if piece.gone or is_down(body) or not traps.would_spring(body, trap, fighter.reacting):
                continue
            if place_in(piece, came_from) != NOWHERE:
                continue
            fighter.hidden = fighter.hidden and not piece.shown
            expose(board, fighter, piece)
            before = body.movement
            sprung = traps.step_on(dice, body, trap, fighter.reacting, board.rulings)
            if sprung.caught:
                credit(piece, trap.effect, fighter, True, sprung.damage)
                next_round = speed(body, board.rulings) if trap.takes_movement else 0.0
                piece.deeds.delay += before - body.movement + next_round
                fighter.held_by = number if trap.holds else fighter.held_by
            board.news += 1
            sprang = True
    return sprang


def swim_on(dice: Dice, board: DraseBoard, fighter: Fighter) -> None:
    """DW4: out of combat, each round's worth of movement under water uses a round of breath."""
    a_round = max(speed(fighter.body, board.rulings), 1.0)
    while fighter.swum >= a_round:
        fighter.swum -= a_round
        if fighter.rider != NOBODY:
            dice.turn_to(fighter.rider)
            hold_breath(dice, board.tokens[fighter.rider].body, False, board.rulings)
        dice.turn_to(fighter.number)
        hold_breath(dice, fighter.body, False, board.rulings)


def enter_tile(dice: Dice, board: DraseBoard, fighter: Fighter, cell: int) -> Step:
    """One step in combat, into a neighbouring tile. A rider goes too."""
    came_from = fighter.cell
    if fighter.body.movement > 0:
        choose_pace(dice, board, fighter, cell)
    cost = step_cost(board, fighter, cell)
    if step_refusal(board, fighter, cell, cost) != Refusal.NONE:
        return Step.BARRED
    surprised = cross_works(dice, board, fighter, cell, cost)
    if fighter.leap == 0:
        surprised = spring_traps(dice, board, fighter, came_from) or surprised
    if fighter.rider != NOBODY:
        rider = board.tokens[fighter.rider]
        rider.cell = cell
        dice.turn_to(rider.number)
        wade(dice, board, rider)
        dice.turn_to(fighter.number)
    if is_down(fighter.body):
        return Step.DOWN
    return Step.SURPRISED if surprised else Step.CLEAR


def advance(dice: Dice, board: DraseBoard, fighter: Fighter, cell: int) -> Step:
    """One step at any time. Out of combat it looks first, and uses breath as it goes."""
    body, spotted = fighter.body, False
    if board.round == 0 and not (body.dashing or body.flies):
        for number in board.hazards_at[cell]:
            spotted = detects(dice, board, lookout_of(board, fighter), board.hazards[number], 0) or spotted
        dice.turn_to(fighter.number, ALOUD)
    if spotted:
        return Step.SPOTTED
    step = enter_tile(dice, board, fighter, cell)
    if step == Step.BARRED or board.round > 0:
        return step
    swim_on(dice, board, fighter)
    return Step.DOWN if is_down(body) else step
