"""Crew weapons and dropped weapons on the map. These are rules: the forecast calls them compiled."""

from enum import IntEnum

from caltrop.dice import Dice
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import dropped, weapons
from caltrop.games.drase.rules.harm import Effect, is_down, suffer
from caltrop.games.drase.rules.rounds import action_refusal, spend_attack
from caltrop.grid.cells import NOWHERE, along, distance
from caltrop.grid.labels import label
from caltrop.table.board import NOBODY
from caltrop.table.drase.ground import eye_level, has_line, height_of, in_cover, in_square, is_beside
from caltrop.table.drase.records import DraseBoard, Fighter, Piece, count_harm, credit
from caltrop.table.drase.refusals import MapRefusal
from caltrop.table.drase.works import handle, kindle


class Load(IntEnum):
    ROCK = 0
    CAULDRON = 1
    QUICKLIME = 2


def is_crew(board: DraseBoard, fighter: Fighter, piece: Piece, side: int) -> bool:
    able = not fighter.gone and fighter.side == side and fighter.body.humanoid and not is_down(fighter.body)
    return able and is_beside(board, fighter.cell, piece)


def load_refusal(board: DraseBoard, loader: Fighter, piece: Piece) -> int:
    """DC3"""
    weapon = piece.weapons[0]
    if weapon.long_range == 0:
        return Refusal.NOT_A_SHOOTER
    refusal = weapons.load_refusal(weapon, loader.body)
    if refusal != Refusal.NONE:
        return refusal
    if weapon.first_loader != weapons.NOBODY and board.tokens[weapon.first_loader].side != loader.side:
        return MapRefusal.OTHER_SIDE_LOADS
    return Refusal.NONE if is_beside(board, loader.cell, piece) else MapRefusal.OUT_OF_REACH


def load(dice: Dice, board: DraseBoard, loader: Fighter, piece: Piece) -> None:
    """DC3: one half action."""
    handle(loader, piece)
    dice.turn_to(loader.number)
    weapons.load(dice, piece.weapons[0], loader.body)


def muzzle(board: DraseBoard, piece: Piece, cell: int) -> int:
    """DC7: the tile of a weapon's footprint that is nearest to its target."""
    nearest = piece.cells[0]
    for own in piece.cells:
        if distance(board.land.grid, own, cell) < distance(board.land.grid, nearest, cell):
            nearest = own
    return nearest


def fire_refusal(board: DraseBoard, firer: Fighter, piece: Piece, cell: int, cut: bool) -> int:
    """DC1-DC4, DC9, DW3. A pot is lobbed, and needs no line."""
    weapon, start = piece.weapons[0], muzzle(board, piece, cell)
    if not is_beside(board, firer.cell, piece):
        return MapRefusal.OUT_OF_REACH
    refusal = weapons.shot_refusal(weapon, firer.body, distance(board.land.grid, start, cell), cut, board.rulings)
    if refusal != Refusal.NONE:
        return refusal
    if weapon.least_crew > 1:
        crew = 0
        for fighter in board.tokens:
            crew += int(is_crew(board, fighter, piece, firer.side))
        if weapons.crew_refusal(weapon, crew) != Refusal.NONE:
            return MapRefusal.SHORT_CREW
    if weapon.pot_mortar or has_line(board, start, cell, height_of(board, start) + piece.tall):
        return Refusal.NONE
    return MapRefusal.NO_LINE


def take_aim(dice: Dice, board: DraseBoard, firer: Fighter, piece: Piece) -> None:
    """A shot shows the weapon, and the crew that it takes."""
    firer.hidden, piece.shown = False, True
    if piece.weapons[0].least_crew > 1:
        for fighter in board.tokens:
            fighter.hidden = fighter.hidden and not is_crew(board, fighter, piece, firer.side)
    if not piece.weapons[0].pot_mortar:
        dice.house("line-of-fire")
    dice.turn_to(firer.number)


def strike(dice: Dice, board: DraseBoard, firer: Fighter, piece: Piece, target: Fighter, far: int, cut: bool) -> bool:
    """DC2: a shot's attack on one creature. Rolls at a hidden one are its own, so that players do not hear them."""
    was_up, cover = not is_down(target.body), in_cover(board, muzzle(board, piece, target.cell), target, True)
    dice.turn_to(target.number if target.hidden else firer.number)
    blow = weapons.strike(dice, piece.weapons[0], firer.body, target.body, far, cover, cut, board.rulings)
    if blow.hit:
        credit(piece, piece.weapons[0].effect, target, was_up, blow.damage)
    return blow.hit


def fire(dice: Dice, board: DraseBoard, firer: Fighter, piece: Piece, cell: int, target: int, cut: bool) -> int:
    """DC2, DC4, DC5: any crew weapon's shot at a tile. Gives the number of creatures hit.

    `target` is a token in that tile, or NOBODY. An area weapon and a mortar ignore it.
    """
    weapon, hits = piece.weapons[0], 0
    far = distance(board.land.grid, muzzle(board, piece, cell), cell)
    take_aim(dice, board, firer, piece)
    if weapon.pot_mortar:
        return lob(dice, board, firer, piece, cell)
    weapons.loose(dice, weapon, firer.body, board.rulings)
    if weapon.area > 1:
        for fighter in board.tokens:
            if not fighter.gone and in_square(board, cell, weapon.area, fighter.cell):
                hits += int(strike(dice, board, firer, piece, fighter, far, cut))
    elif target != NOBODY:
        board.tokens[target].hidden = False
        hits = int(strike(dice, board, firer, piece, board.tokens[target], far, cut))
    if weapon.firestarter and (hits > 0 or target == NOBODY):
        kindle(dice, board, cell)
    return hits


def lob(dice: Dice, board: DraseBoard, firer: Fighter, piece: Piece, cell: int) -> int:
    """DC4"""
    grid, start, hits = board.land.grid, muzzle(board, piece, cell), 0
    beyond = weapons.lob(dice, piece.weapons[0], firer.body, board.rulings)
    landing = along(grid, start, cell, distance(grid, start, cell) + beyond)
    if landing == NOWHERE or grid.solid[landing]:
        dice.note("The pot falls off the map, or on rock", "DC4")
        return 0
    dice.note(f"The pot lands at {label(grid.columns, landing)}", "DC4")
    effect, side = board.quicklime, piece.pot_side
    if len(piece.pot) > 0:
        effect = piece.pot[0]
    else:
        side = dropped.quicklime_side(dice, piece.pot_kilograms, board.rulings)
    for fighter in board.tokens:
        if not fighter.gone and in_square(board, landing, side, fighter.cell):
            was_up = not is_down(fighter.body)
            damage = douse(dice, board, fighter, effect)
            credit(piece, effect, fighter, was_up, damage)
            hits += 1
    return hits


def douse(dice: Dice, board: DraseBoard, fighter: Fighter, effect: Effect) -> int:
    dice.turn_to(fighter.number)
    return suffer(dice, fighter.body, effect, board.rulings)


def fall_to(board: DraseBoard, dropper: Fighter, cell: int) -> int:
    """DS1: tiles of fall onto a tile. It is 0 unless that is next to the dropper and below it."""
    if distance(board.land.grid, dropper.cell, cell) > 1:
        return 0
    return max(eye_level(board, dropper) - height_of(board, cell), 0)


def drop_refusal(board: DraseBoard, dropper: Fighter, fall: int) -> int:
    return MapRefusal.NOT_ABOVE if fall < 1 else action_refusal(dropper.body, board.rulings.attack_actions)


def drop(dice: Dice, board: DraseBoard, dropper: Fighter, what: Load, cell: int, fall: int, kilograms: float) -> int:
    """DS1-DS3: uses one from its stock, if it has any. `kilograms` is for quicklime. Gives the damage done."""
    dropper.hidden, damage = False, 0
    dice.turn_to(dropper.number)
    spend_attack(dice, dropper.body, board.rulings)
    if what == Load.ROCK:
        dropper.rocks = max(dropper.rocks - 1, 0)
        return drop_rock(dice, board, dropper, cell, fall)
    effect, side = board.cauldron, 1
    if what == Load.CAULDRON:
        dropper.cauldrons = max(dropper.cauldrons - 1, 0)
    else:
        dropper.quicklime = max(dropper.quicklime - 1, 0)
        effect, side = board.quicklime, dropped.quicklime_side(dice, kilograms, board.rulings)
    for fighter in board.tokens:
        if not fighter.gone and fighter.number != dropper.number and in_square(board, cell, side, fighter.cell):
            was_up = not is_down(fighter.body)
            taken = douse(dice, board, fighter, effect)
            count_harm(dropper.dropped, fighter.body, was_up, taken, True)
            damage += taken
    return damage


def drop_rock(dice: Dice, board: DraseBoard, dropper: Fighter, cell: int, fall: int) -> int:
    """DS1: those in view come first, so that a hidden creature shields nobody."""
    left, damage = dropped.rock_victims(fall), 0
    for unseen in range(2):
        for fighter in board.tokens:
            below = not fighter.gone and fighter.cell == cell and fighter.number != dropper.number
            if left > 0 and below and fighter.hidden == (unseen == 1):
                dice.turn_to(fighter.number if fighter.hidden else dropper.number)
                was_up = not is_down(fighter.body)
                blow = dropped.drop_rock(dice, dropper.body, fighter.body, fall, board.rulings)
                count_harm(dropper.dropped, fighter.body, was_up, blow.damage, blow.hit)
                left, damage = left - int(blow.hit), damage + blow.damage
    return damage
