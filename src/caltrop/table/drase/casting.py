"""Spells, as far as they touch the map: setting off fougasses, and spell masts."""

from typing import Literal

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.drase.effects import effect_of
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import spells
from caltrop.games.drase.rules.harm import attack_with, is_down, suffer
from caltrop.games.drase.rules.rounds import action_refusal
from caltrop.games.drase.rules.weapons import cover_malus
from caltrop.games.drase.terms import FULL_ACTION, HALF_ACTION, DamageWord, spell_cost
from caltrop.grid.cells import distance
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.table.board import ASIDE, NOBODY
from caltrop.table.drase import works
from caltrop.table.drase.ground import eye_level, has_line, height_of, in_cover, in_square
from caltrop.table.drase.orders import DraseOrder, Toll, action, beside, check_known, chosen, present, which_option
from caltrop.table.drase.records import DraseBoard, Fighter, Piece, turn_to_table
from caltrop.table.drase.refusals import MapRefusal, refuse
from caltrop.table.drase.shooting import Aiming, breakable_in, target_in
from caltrop.table.drase.siege import muzzle

GROUP = "Magic"


class Casting(Aiming):
    level: int = option(0, "Level", "It costs 4 mana a level, or 1 at level 0.", 0, 20)
    damage: str = option("", "Damage", "Such as 2d10. Blank does none.")
    type: DamageWord = option("fire", "Type", "The kind of damage.")
    area: int = option(1, "Area", "The side of its square. An area sets off every fougasse in it.", 1, 25)
    against: Literal["ac", "endurance", "unavoidable"] = option("ac", "Against", "What it is rolled against.")
    range: int | None = option(None, "Range", "The spell's own, in tiles. Blank is far enough.", 0, 5000, group="More")
    takes: Literal["half", "full"] = option("half", "Action", "The action that it takes.", group="More")


class AtMast(Options):
    which: str = which_option("mast")


class MastCasting(AtMast, Casting):
    pass


def _masts(board: DraseBoard, fighter: Fighter) -> list[Piece]:
    return beside(board, fighter, lambda piece: piece.weapons[0].mast_range > 0)


def _chained(board: DraseBoard, mast: Piece) -> list[Fighter]:
    return [fighter for fighter in present(board) if fighter.chained_to == mast.number]


def _spark(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    caster, piece, toll = order.token, order.hazard, Toll(board)
    check_known(caster, piece)
    if not piece.fougasses:
        raise BadInput(f"The {piece.title} is no fougasse (DT10). Pick one that is.")
    refuse(works.spark_refusal(board, caster, piece), caster.name, f"set off the {piece.title}")
    works.spark(dice, board, caster, piece)
    return toll.told(f"{caster.name} {'misses' if works.is_live(piece) else 'sets off'} the {piece.title}")


def _spell(options: Casting) -> spells.Spell:
    effect = effect_of("the spell", "DB4", options.damage or "0", options.type, option="damage")
    return spells.Spell(spell_cost(options.level), 1 if options.range is None else options.range, effect)


def _cast(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    caster, options, spell = order.token, order.options, _spell(order.options)
    if options.range is not None and distance(board.land.grid, caster.cell, order.cells[0]) > max(options.range, 1):
        raise BadInput(f"That tile is beyond the spell's range of {options.range}. Pick a nearer one.", "range")
    refuse(Refusal.NO_MANA_FOR_SPELL if caster.body.mana < spell.cost else Refusal.NONE, caster.name, "cast that")
    return _send(dice, board, order, spell, caster.cell, eye_level(board, caster), [])


def _cast_through_mast(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    """DC8"""
    user, spell, [cell] = order.token, _spell(order.options), order.cells
    mast = chosen(order, _masts(board, user))
    if mast.user not in (NOBODY, user.number):
        raise BadInput(f"A mast has one user (DC8), and this round that is {board.tokens[mast.user].name}.")
    start, chained = muzzle(board, mast, cell), [mage for mage in _chained(board, mast) if mage is not user]
    far = distance(board.land.grid, start, cell)
    refusal = spells.cast_refusal(mast.weapons[0], user.body, [mage.body for mage in chained], spell, far)
    refuse(refusal, user.name, f"cast through the {mast.title}")
    mast.user = user.number
    return _send(dice, board, order, spell, start, height_of(board, start) + mast.tall, chained)


def _send(
    dice: Dice, board: DraseBoard, order: DraseOrder, spell: spells.Spell, start: int, eye: int, chained: list[Fighter]
) -> Told:
    caster, options, [cell], toll = order.token, order.options, order.cells, Toll(board)
    body, cost = caster.body, HALF_ACTION if options.takes == "half" else FULL_ACTION
    refusal = action_refusal(body, cost) or (Refusal.NONE if has_line(board, start, cell, eye) else MapRefusal.NO_LINE)
    refuse(refusal, caster.name, "cast that")
    for mage in caster, *chained:
        mage.hidden = False
    dice.house("line-of-fire")
    body.half_actions -= cost
    dice.turn_to(caster.number, ASIDE)  # The payment tells how much mana is left.
    spells.cast(dice, body, [mage.body for mage in chained], spell)
    barrel, attack = breakable_in(board, caster, cell), body.magic_modifier + body.level_bonus
    if options.area > 1:
        for target in present(board):
            if in_square(board, cell, options.area, target.cell):
                _land(dice, board, order, spell, start, target)
        works.detonate_within(dice, board, cell, options.area)
    elif barrel and barrel.fougasses and options.against == "unavoidable":
        works.detonate(dice, board, barrel)
    elif barrel and barrel.fougasses:
        if works.hits_barrel(dice, board, caster, barrel, attack, options.bonus):
            works.detonate(dice, board, barrel)
    elif alone := target_in(board, caster, cell):
        _land(dice, board, order, spell, start, alone)
    elif barrel:
        turn_to_table(dice, board)
        rolled = dice.roll(spell.effect.count, spell.effect.sides, "the spell's damage", "DB4")
        works.handle(caster, barrel)
        works.damage_piece(dice, board, barrel, max(rolled + spell.effect.flat, 0), spell.effect.kind)
    return toll.told(f"{caster.name} casts at {order.stage.label(cell)}")


def _land(dice: Dice, board: DraseBoard, order: DraseOrder, spell: spells.Spell, start: int, target: Fighter) -> None:
    body, options, ruled = order.token.body, order.options, board.rulings
    if not options.damage:
        return
    dice.turn_to(target.number if target.hidden else order.token.number)
    if options.against == "unavoidable":
        suffer(dice, target.body, spell.effect, ruled)
        return
    bonus = options.bonus - (cover_malus(dice, ruled) if in_cover(board, start, target, True) else 0)
    attack = body.magic_modifier + body.level_bonus
    attack_with(dice, spell.effect, attack, bonus, target.body, options.against == "endurance", ruled)


def _chain(dice: Dice, board: DraseBoard, order: DraseOrder) -> str:
    """DC8"""
    mage = order.token
    if mage.chained_to != NOBODY:
        mage.chained_to = NOBODY
        return f"{mage.name} lets go of the mast's chain."
    mast = chosen(order, _masts(board, mage))
    refuse(spells.chain_refusal(mast.weapons[0], len(_chained(board, mast)) + 1), mage.name, "take a chain")
    works.handle(mage, mast)
    mage.chained_to = mast.number
    return f"{mage.name} is chained to the {mast.title}."


def _has_mana(board: DraseBoard, fighter: Fighter) -> bool:
    return fighter.body.mana > 0 and not is_down(fighter.body)


def _at_mast(board: DraseBoard, fighter: Fighter) -> bool:
    return bool(_masts(board, fighter))


CASTING = (
    action(
        "spark",
        "Set off a fougasse",
        "A level 0 attack spell at its barrel.",
        _spark,
        target="hazard",
        offered=_has_mana,
        group=GROUP,
    ),
    action(
        "cast",
        "Cast at a tile",
        "Any spell. A hit sets off a fougasse.",
        _cast,
        options=Casting,
        target="cell",
        offered=_has_mana,
        group=GROUP,
    ),
    action(
        "cast-through-mast",
        "Cast through the mast",
        "From its top and at its range. Chained mages pay first.",
        _cast_through_mast,
        options=MastCasting,
        target="cell",
        offered=_at_mast,
        group=GROUP,
    ),
    action(
        "chain",
        "Take or drop a chain",
        "The mast's user spends this mage's mana first.",
        _chain,
        options=AtMast,
        offered=_at_mast,
        group=GROUP,
    ),
)
