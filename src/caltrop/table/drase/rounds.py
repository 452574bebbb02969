"""Turns and rounds on the map. These are rules: the forecast calls them compiled.

Combat is `begin_round`, and then `next_turn` each time that a side has finished.
"""

from caltrop.dice import Dice
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import rounds
from caltrop.games.drase.rules.fougasses import fade
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.traps import notice
from caltrop.games.drase.rules.water import hold_breath
from caltrop.games.drase.rules.weapons import free_loaders
from caltrop.games.drase.terms import STATUSES, Status
from caltrop.grid.cells import NOWHERE, neighbour
from caltrop.table.board import ASIDE, NOBODY, PLAYERS, acting_rider, knows, learn
from caltrop.table.drase.ground import has_air, wade
from caltrop.table.drase.records import DraseBoard, Fighter, count_harm, credit_later, turn_to_table
from caltrop.table.drase.refusals import MapRefusal


def turn_refusal(board: DraseBoard, fighter: Fighter) -> int:
    """DB2"""
    return MapRefusal.NOT_ITS_TURN if board.round > 0 and board.side != fighter.side else Refusal.NONE


def unseat(dice: Dice, board: DraseBoard, fighter: Fighter) -> None:
    """A rider whose mount is down is on foot."""
    if fighter.mount != NOBODY and is_down(board.tokens[fighter.mount].body):
        fighter.cell, fighter.mount = board.tokens[fighter.mount].cell, NOBODY
        dice.turn_to(fighter.number)
        dice.note(f"{fighter.name} is on foot", "DB4")


def saddle_up(board: DraseBoard) -> None:
    """DF0: whatever carries a rider is a mount."""
    for fighter in board.tokens:
        fighter.body.mounted = fighter.always_mounted
    for fighter in board.tokens:
        if fighter.mount != NOBODY and acting_rider(board, board.tokens[fighter.mount]) != NOBODY:
            board.tokens[fighter.mount].body.mounted = True


def free_weapons(board: DraseBoard) -> None:
    for piece in board.hazards:
        for weapon in piece.weapons:
            free_loaders(weapon)
            piece.user = NOBODY


def begin_round(dice: Dice, board: DraseBoard) -> None:
    """DB2: everyone has their movement, actions and reaction again, and the players' side goes first."""
    board.round, board.side = board.round + 1, PLAYERS
    saddle_up(board)
    for fighter in board.tokens:
        if not fighter.gone:
            dice.turn_to(fighter.number, ASIDE)
            wade(dice, board, fighter)
            rounds.start_round(dice, fighter.body, board.rulings)
    free_weapons(board)


def look_round(dice: Dice, board: DraseBoard, fighter: Fighter) -> None:
    """DT3: it finds whatever is concealed in its own tile and those next to it."""
    grid = board.land.grid
    for way in range(grid.ways + 1):
        cell = fighter.cell if way == grid.ways else neighbour(grid, fighter.cell, way)
        if cell == NOWHERE:
            continue
        for number in board.hazards_at[cell]:
            piece = board.hazards[number]
            if len(piece.traps) > 0 and not piece.gone and not knows(fighter, piece):
                dice.turn_to(fighter.number, ASIDE)
                if notice(dice, fighter.body, piece.traps[0], 1):
                    learn(fighter, piece)
                    board.news += 1


def suffer_stacks(dice: Dice, board: DraseBoard, fighter: Fighter) -> None:
    """DB3, DH5. If both fire and poison bite, their causes share the damage as it stood before any resistance."""
    body, ruled, was_up = fighter.body, board.rulings, not is_down(fighter.body)
    fire = body.statuses[Status.BURNING] - body.gained[Status.BURNING]
    poison = body.statuses[Status.POISONED] - body.gained[Status.POISONED]
    damage = rounds.end_turn(dice, body, ruled)
    if damage > 0:
        fire, poison = fire * max(ruled.burning_damage, 0), poison * max(ruled.poisoned_damage, 0)
        burns = damage * fire // (fire + poison)
        credit_later(board, fighter.burned_by, body, was_up and 2 * burns > damage, burns)
        credit_later(board, fighter.poisoned_by, body, was_up and 2 * burns <= damage, damage - burns)


def end_turn(dice: Dice, board: DraseBoard) -> None:
    """DB3, DT3: for the side whose turn it is."""
    for fighter in board.tokens:
        if fighter.gone:
            continue
        if fighter.side == board.side:
            dice.turn_to(fighter.number)
            suffer_stacks(dice, board, fighter)
            if not is_down(fighter.body):
                look_round(dice, board, fighter)
        unseat(dice, board, fighter)


def fade_surfaces(dice: Dice, board: DraseBoard) -> None:
    """DT10"""
    turn_to_table(dice, board)
    board.smoky = False
    for piece in board.hazards:
        for fougasse in piece.fougasses:
            if not piece.gone:
                fade(dice, fougasse)
                board.smoky = board.smoky or (fougasse.blocks_sight and fougasse.rounds_left > 0)


def end_round(dice: Dice, board: DraseBoard) -> None:
    """DW5, DB3, DT10: breath, wound dice and surfaces."""
    for fighter in board.tokens:
        if fighter.gone:
            continue
        dice.turn_to(fighter.number, ASIDE)
        if has_air(board, fighter):
            rounds.owe_wound_die(dice, fighter.body)
        else:
            was_up = not is_down(fighter.body)
            damage = rounds.end_round(dice, fighter.body, board.rulings)
            count_harm(board.drowning, fighter.body, was_up, damage, damage > 0)
    fade_surfaces(dice, board)


def next_turn(dice: Dice, board: DraseBoard, sides: int) -> None:
    """DB2. Each of the `sides` has a turn, even with nobody in view: a gap would betray the hidden."""
    end_turn(dice, board)
    if board.side + 1 < sides:
        board.side += 1
    else:
        end_round(dice, board)
        begin_round(dice, board)


def pass_round(dice: Dice, board: DraseBoard) -> None:
    """DW4, DB3: ten seconds out of combat."""
    for fighter in board.tokens:
        if fighter.gone:
            continue
        dice.turn_to(fighter.number)
        for status in range(STATUSES):
            fighter.body.gained[status] = 0
        rounds.end_turn(dice, fighter.body, board.rulings)
        if not has_air(board, fighter):
            dice.turn_to(fighter.number, ASIDE)
            hold_breath(dice, fighter.body, False, board.rulings)
    fade_surfaces(dice, board)
