"""Loading and firing crew weapons, dropping things, and a creature's own attacks."""

from typing import Literal

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.drase.effects import effect_of
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import spells, weapons
from caltrop.games.drase.rules.dropped import LEAST_QUICKLIME
from caltrop.games.drase.rules.harm import attack_with, is_down, suffer
from caltrop.games.drase.rules.rounds import action_refusal, spend_attack
from caltrop.games.drase.rules.water import melee_malus
from caltrop.games.drase.terms import Damage, DamageWord, counted
from caltrop.grid.cells import distance, touching
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.table.board import NOBODY, knows
from caltrop.table.drase import siege, works
from caltrop.table.drase.ground import eye_level, has_line, in_cover
from caltrop.table.drase.orders import DraseOrder, Toll, action, beside, chosen, present, which_option
from caltrop.table.drase.records import DraseBoard, Fighter, Piece
from caltrop.table.drase.refusals import MapRefusal, refuse

GROUP, SPELL = "Weapons", "A Spellslinger's spell"


class Loading(Options):
    which: str = which_option("weapon")


class Aiming(Options):
    bonus: int = option(0, "Bonus dice", "Any other bonus on the attack. A malus is negative.", -10, 10)


class Firing(Aiming, Loading):
    cut: bool = option(False, "Cut", "With Variable (Cut), the shot deals Cut.")
    spell_damage: str = option("", "Spell damage", "Such as 2d10. Blank sends no spell.", group=SPELL)
    spell_type: DamageWord = option("fire", "Spell's type", "The kind of damage.", group=SPELL)
    spell_cost: int = option(4, "Spell's mana", "4 a level, or 1 at level 0.", 0, 1000, group=SPELL)


class Dropping(Aiming):
    what: Literal["rock", "cauldron", "quicklime"] = option("rock", "What", "A rock is an attack. The others just hit.")
    kilograms: float = option(1, "Kilograms", "Of quicklime. More covers more tiles.", LEAST_QUICKLIME, 1000)
    fall: int | None = option(None, "Fall", "In tiles, where the map does not show it, or for a throw.", 1, 100)


class Attacking(Aiming):
    damage: str = option("", "Damage", "Such as 1d10+2. Blank is the creature's own.")
    type: DamageWord = option("untyped", "Type", "The kind of damage.")
    range: int = option(0, "Range", "The normal range in tiles. 0 is melee.", 0, 5000, group="Ranged")
    long_range: int = option(0, "Long range", "0 is the same as the normal range.", 0, 5000, group="Ranged")
    thrown: bool = option(False, "Thrown", "It keeps its normal range under water.", group="Ranged")


def _engines(board: DraseBoard, fighter: Fighter) -> list[Piece]:
    return beside(board, fighter, lambda piece: piece.weapons[0].long_range > 0)


def _load(dice: Dice, board: DraseBoard, order: DraseOrder) -> str:
    """DC3. Out of combat it loads in full."""
    loader, piece = order.token, chosen(order, _engines(board, order.token))
    weapon = piece.weapons[0]
    refuse(siege.load_refusal(board, loader, piece), loader.name, f"load the {piece.title}")
    for _ in range(1 if board.round else weapon.loading - weapon.loaded):
        siege.load(dice, board, loader, piece)
    return f"{loader.name} loads the {piece.title}: {weapon.loaded} of {weapon.loading}."


def target_in(board: DraseBoard, actor: Fighter, cell: int) -> Fighter | None:
    """Of those in view in a tile: one who is up before one who is down, and a rider before its mount."""
    there = [other for other in present(board) if other.cell == cell and other is not actor and not other.hidden]
    return min(there, key=lambda other: (is_down(other.body), other.mount == NOBODY), default=None)


def breakable_in(board: DraseBoard, actor: Fighter, cell: int) -> Piece | None:
    """A live fougasse that it knows of there, or else a work with HP."""
    known = [board.hazards[number] for number in board.hazards_at[cell] if knows(actor, board.hazards[number])]
    barriers = (piece for piece in known if any(work.most_hp for work in piece.works))
    return next(filter(works.is_live, known), None) or next(barriers, None)


def _fire(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    """DC2-DC6, DC9"""
    firer, options, toll = order.token, order.options, Toll(board)
    piece = chosen(order, _engines(board, firer))
    target: Fighter | None = order.other
    weapon, cell, doing = piece.weapons[0], target.cell if target else order.cells[0], f"fire the {piece.title}"
    refuse(siege.fire_refusal(board, firer, piece, cell, options.cut), firer.name, doing)
    if target is firer or cell in piece.cells:
        raise BadInput(f"The {piece.title} cannot be aimed at its own tile or its firer. Pick another target.")
    spell = None
    if options.spell_damage:
        effect = effect_of("the spell", "DC6", options.spell_damage, options.spell_type, option="spell-damage")
        spell = spells.Spell(options.spell_cost, 1, effect)
        refuse(spells.imbue_refusal(weapon, firer.body, spell, board.rulings), firer.name, doing)
        spells.imbue(dice, firer.body, spell)
    single = weapon.area == 1 and not weapon.pot_mortar
    thing = breakable_in(board, firer, cell) if single and not target else None
    if single and not thing:
        target = target or target_in(board, firer, cell)
    firer.body.aim_dice = options.bonus
    hits = siege.fire(dice, board, firer, piece, cell, target.number if target else NOBODY, options.cut)
    firer.body.aim_dice = 0
    if spell and hits and target:
        suffer(dice, target.body, spell.effect, board.rulings)
    if thing:
        _shoot_thing(dice, board, order, piece, thing, spell is not None)
    at = target.name if target else f"the {thing.title}" if thing else order.stage.label(cell)
    return toll.told(f"{firer.name} fires the {piece.title} at {at}", "" if thing else "nobody is hurt")


def _shoot_thing(dice: Dice, board: DraseBoard, order: DraseOrder, engine: Piece, thing: Piece, magical: bool) -> None:
    """DT10, DF2, DF3. Of bolts, only one with a spell in it is magical."""
    firer, weapon, [cell] = order.token, engine.weapons[0], order.cells
    dice.turn_to(firer.number)
    if thing.fougasses:
        far = distance(board.land.grid, siege.muzzle(board, engine, cell), cell)
        bonus = order.options.bonus - weapons.range_malus(dice, weapon.normal_range, far, board.rulings)
        if not works.hits_barrel(dice, board, firer, thing, weapons.shot_attack(weapon, firer.body), bonus):
            return
        if magical:
            works.detonate(dice, board, thing)
            return
    else:
        dice.house("smashing")
        works.handle(firer, thing)
    kind = Damage.CUT if order.options.cut else Damage(weapon.effect.kind)
    works.damage_piece(dice, board, thing, weapons.shot_damage(dice, weapon, firer.body), kind)


def _drop(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    """DS1-DS3"""
    dropper, options, [cell], toll = order.token, order.options, order.cells, Toll(board)
    fall, what = (
        options.fall or siege.fall_to(board, dropper, cell),
        "a " * (options.what != "quicklime") + options.what,
    )
    refuse(siege.drop_refusal(board, dropper, fall), dropper.name, f"drop {what} there")
    dropper.body.aim_dice = options.bonus
    siege.drop(dice, board, dropper, siege.Load[options.what.upper()], cell, fall, float(options.kilograms))
    dropper.body.aim_dice = 0
    where = f"{order.stage.label(cell)}, {counted(fall, 'tile')} below"
    return toll.told(f"{dropper.name} drops {what} on {where}", "nobody is hurt")


def _attack_refusal(board: DraseBoard, attacker: Fighter, target: Fighter, options: Attacking) -> int:
    grid, body = board.land.grid, attacker.body
    if refusal := action_refusal(body, board.rulings.attack_actions):
        return refusal
    if not options.range:
        return Refusal.NONE if touching(grid, attacker.cell, target.cell) else MapRefusal.OUT_OF_REACH
    if not has_line(board, attacker.cell, target.cell, eye_level(board, attacker)):
        return MapRefusal.NO_LINE
    long, far = max(options.range, options.long_range), distance(grid, attacker.cell, target.cell)
    return weapons.range_refusal(options.range, long, options.thrown, body.water, far)


def _attack(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    """DH1, with water (DW2, DW3) and cover (DF5, DF7)."""
    attacker, target, options, toll = order.token, order.other, order.options, Toll(board)
    body, ruled = attacker.body, board.rulings
    if target is attacker:
        raise BadInput(f"{attacker.name} cannot attack itself. Pick another target.")
    refuse(_attack_refusal(board, attacker, target, options), attacker.name, f"attack {target.name}")
    effect = effect_of("the attack", "DH1", options.damage or str(body.damage), options.type, option="damage")
    attacker.hidden = target.hidden = False
    spend_attack(dice, body, ruled)
    if options.range:
        dice.house("line-of-fire")
        malus = weapons.range_malus(dice, options.range, distance(board.land.grid, attacker.cell, target.cell), ruled)
    else:
        malus = melee_malus(dice, body)
    if in_cover(board, attacker.cell, target, options.range > 0):
        malus += weapons.cover_malus(dice, ruled)
    blow = attack_with(dice, effect, body.attack, options.bonus - malus, target.body, False, ruled)
    return toll.told(f"{attacker.name} attacks {target.name}", "no damage" if blow.hit else "a miss")


def _at_engine(board: DraseBoard, fighter: Fighter) -> bool:
    return bool(_engines(board, fighter))


SHOOTING = (
    action(
        "load", "Load", "A half action at a weapon beside it.", _load, options=Loading, offered=_at_engine, group=GROUP
    ),
    action(
        "fire",
        "Fire at a creature",
        "With a loaded weapon beside it.",
        _fire,
        options=Firing,
        target="token",
        offered=_at_engine,
        group=GROUP,
    ),
    action(
        "fire-at-tile",
        "Fire at a tile",
        "For a pot, an area, a work or a fougasse.",
        _fire,
        options=Firing,
        target="cell",
        offered=_at_engine,
        group=GROUP,
    ),
    action(
        "drop",
        "Drop",
        "A rock, a cauldron or quicklime, onto a lower tile next to it.",
        _drop,
        options=Dropping,
        target="cell",
        group=GROUP,
    ),
    action(
        "attack",
        "Attack",
        "With its own weapon. Water, range and cover count.",
        _attack,
        options=Attacking,
        target="token",
        group=GROUP,
    ),
)
