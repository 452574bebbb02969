"""The rest of Drase, which the GM applies by hand."""

from typing import Literal

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.drase.effects import effect_of
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.harm import gain_temporary_hp, inflict, suffer
from caltrop.games.drase.rules.rounds import action_refusal, speed
from caltrop.games.drase.terms import FULL_ACTION, HALF_ACTION, Damage, DamageWord, Status
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.table.board import ALOUD, ASIDE
from caltrop.table.contract import BY_HAND
from caltrop.table.drase import works
from caltrop.table.drase.ground import wade
from caltrop.table.drase.orders import DraseOrder, Toll, action, private
from caltrop.table.drase.records import DraseBoard, turn_to_table
from caltrop.table.drase.refusals import MapRefusal, refuse

StatusWord = Literal["burning", "poisoned", "illuminated", "rot", "blinded", "slowed", "rooted"]
AFFECTED = {
    "damage": "is struck",
    "magical-hit": "goes off",
    "ignite": "catches fire",
    "put-out": "is put out",
    "reset": "is ready again",
}


class Harm(Options):
    damage: str = option("5", "Damage", "A number, or dice such as 2d6+1. Resistance and water count.")
    type: DamageWord = option("untyped", "Type", "The kind of damage.")


class Healing(Options):
    hp: int = option(5, "HP", "How many come back.", 0, 10_000)
    temporary: bool = option(False, "Temporary", "They go first, and do not stack.")


class Afflicting(Options):
    status: StatusWord = option("burning", "Status", "Caltrop times it.")
    amount: int = option(1, "Amount", "Stacks, or rounds for Blinded, Slowed and Rooted. 0 ends it.", 0, 100)


class Conditions(Options):
    condition: Literal["flying", "submerged", "surprised", "held", "in-pit"] = option(
        "flying", "Condition", "Submerged stays under in deep water. Surprised loses its next round."
    )
    ends: bool = option(False, "It ends", "Take the condition away.")


class Spending(Options):
    what: Literal["half-action", "full-action", "reaction"] = option("half-action", "What", "On anything else.")


class Setting(Options):
    movement: float | None = option(None, "Movement", "Tiles left. Blank leaves any of these alone.", 0, 1000)
    half_actions: int | None = option(None, "Half actions", "Left this round.", 0, 10)
    reaction: bool | None = option(None, "Reaction", "It still has its reaction.")
    mana: int | None = option(None, "Mana", "Left.", 0, 10_000)
    wound_dice: int | None = option(None, "Wound dice", "Still owed.", 0, 100)
    defense_bonus: int | None = option(None, "Defense dice", "From next round. A malus is negative.", -10, 10)


class Noting(Options):
    note: str = option("", "Note", "Shown in its status, to players too if it is theirs. Blank removes it.")


class Meddling(Options):
    what: Literal["damage", "magical-hit", "ignite", "put-out", "reset"] = option(
        "damage", "What", "A magical hit sets off a fougasse. Reset arms a trap, or loads a weapon."
    )
    damage: int = option(5, "Damage", "To a work or a fougasse.", 1, 10_000)
    type: DamageWord = option("untyped", "Type", "Fire counts for more against wood.")


def _damage(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    fighter, toll = order.token, Toll(board)
    effect = effect_of("damage", "DB3", order.options.damage, order.options.type, option="damage")
    suffer(dice, fighter.body, effect, board.rulings)
    return toll.told("By hand", f"{fighter.name} takes nothing")


def _heal(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    """DB3"""
    fighter, body = order.token, order.token.body
    if order.options.temporary:
        gain_temporary_hp(body, order.options.hp)
        return private(fighter, f"{fighter.name} has {body.temporary_hp} temporary HP.")
    body.hp = min(body.hp + order.options.hp, body.most_hp)
    return private(fighter, f"{fighter.name} is healed, and has {body.hp} of {body.most_hp} HP.")


def _status(dice: Dice, board: DraseBoard, order: DraseOrder) -> str:
    fighter, body, name = order.token, order.token.body, order.options.status
    status, before = Status[name.upper()], speed(body, board.rulings)
    if order.options.amount:
        inflict(dice, body, status, order.options.amount, "DH5")
    else:
        body.statuses[status] = body.gained[status] = 0
    if before:
        body.movement *= speed(body, board.rulings) / before
    return f"{fighter.name} is {'' if body.statuses[status] else 'not '}{name.capitalize()}."


def _condition(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    fighter, name, holds = order.token, order.options.condition, not order.options.ends
    if name == "submerged":
        fighter.submerged = holds
    else:
        setattr(fighter.body, {"flying": "flies", "in-pit": "in_pit"}.get(name, name), holds)
    fighter.body.held_damage *= fighter.body.held
    wade(dice, board, fighter)
    return private(fighter, f"{fighter.name} is {'' if holds else 'no longer '}{name.replace('-', ' a ')}.")


def _spend(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    """DB2"""
    fighter, body, what = order.token, order.token.body, order.options.what.replace("-", " ")
    if what == "reaction":
        refuse(Refusal.NONE if body.reaction else MapRefusal.NO_REACTION, fighter.name, "react")
        body.reaction = False
    else:
        cost = HALF_ACTION if what == "half action" else FULL_ACTION
        refuse(action_refusal(body, cost), fighter.name, f"spend a {what}")
        body.half_actions -= cost
    return private(fighter, f"{fighter.name} spends a {what}.")


def _set(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    figures = order.options.model_dump(exclude_none=True)
    if not figures:
        raise BadInput("There is nothing to set. Give at least one figure.")
    for name, figure in figures.items():
        setattr(order.token.body, name, figure)
    said = ", ".join(f"{name.replace('_', ' ')} {figure:g}" for name, figure in figures.items())
    return private(order.token, f"{order.token.name}: {said}.")


def _note(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    order.token.note = order.options.note
    return Told(f"{order.token.name}: {order.options.note or 'note removed.'}", "")


def _meddle(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    piece, what, toll = order.hazard, order.options.what, Toll(board)
    turn_to_table(dice, board, ALOUD if piece.shown else ASIDE)
    if what == "magical-hit" and works.is_live(piece):
        works.detonate(dice, board, piece)
    elif what == "damage" and (piece.works or works.is_live(piece)):
        works.damage_piece(dice, board, piece, order.options.damage, Damage[order.options.type.upper()])
    elif what in ("ignite", "put-out") and any(work.burns for work in piece.works):
        piece.works[0].alight = what == "ignite"
    elif what == "reset" and piece.weapons:
        piece.weapons[0].loaded = piece.weapons[0].loading
    elif what == "reset" and not (piece.works or piece.fougasses):
        piece.traps[0].armed = True
    else:
        raise BadInput(f"`{what}` does nothing to the {piece.title} as it is. Choose something else.", "what")
    told = toll.told(f"The {piece.title} at {order.stage.label(piece.cells[0])} {AFFECTED[what]}")
    return Told(told.gm, told.players * piece.shown)


EDITS = (
    *(
        action(name, title, about, run, options=options, any_turn=True, group=BY_HAND)
        for name, title, about, run, options in (
            ("damage", "Damage", "From anything that Caltrop does not play.", _damage, Harm),
            ("heal", "Heal", "HP, or temporary HP.", _heal, Healing),
            ("status", "Status", "Add one, or end it.", _status, Afflicting),
            ("condition", "Condition", "With no dice.", _condition, Conditions),
            ("spend", "Spend an action", "On anything that Caltrop does not play.", _spend, Spending),
            ("set", "Set figures", "Movement, actions, mana and wound dice.", _set, Setting),
            ("note", "Note", "Anything else to track.", _note, Noting),
        )
    ),
    action(
        "affect",
        "Affect a hazard",
        "Damage it, set it off, light it or reset it.",
        _meddle,
        options=Meddling,
        actor=False,
        target="hazard",
        group=BY_HAND,
    ),
)
