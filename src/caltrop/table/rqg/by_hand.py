"""The rest of RuneQuest, which the GM applies by hand."""

from typing import Literal

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.rqg.body import Body, Health, Part, heal, hit_location, is_down, lose_hp, take_stock, wound
from caltrop.games.rqg.creature import MOST_HP
from caltrop.games.rqg.field import Watch
from caltrop.games.rqg.situations.options import WATCH, WatchName, member
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.names import find, slug
from caltrop.table.board import ASIDE, PLAYERS
from caltrop.table.contract import BY_HAND
from caltrop.table.rqg.actions import RqgAction, RqgOrder
from caltrop.table.rqg.dragging import at_risk, told
from caltrop.table.rqg.moving import topple
from caltrop.table.rqg.records import RqgBoard, Walker

LOCATIONS = ("right leg", "left leg", "abdomen", "chest", "right arm", "left arm", "head")


class Harm(Options):
    points: int = option(1, "Points", "After armor.", 1, MOST_HP)
    location: str = option(
        "", "Location", "By name, or `roll`. Blank is total hit points only.", names=lambda: ("roll", *LOCATIONS)
    )


class Healing(Options):
    points: int = option(1, "Points", "How many come back.", 1, MOST_HP)
    location: str = option(
        "", "Location", "By name. Blank is the worst wound, or else the total.", names=lambda: LOCATIONS
    )


class Conditions(Options):
    condition: Literal["prone", "paralysed", "flying", "tended", "poisoned", "dead"] = option(
        "prone", "Condition", "Tended stops bleeding and dying. Ending poisoned removes every waiting dose."
    )
    ends: bool = option(False, "It ends", "Take the condition away.")


class Watching(Options):
    watch: WatchName = option("alert", "Watch", WATCH)


class Noting(Options):
    note: str = option("", "Note", "Shown in its status, to players too if it is theirs. Blank removes it.")


def _part(body: Body, name: str) -> Part:
    return find(name, {slug(part.name): part for part in body.parts}, "hit location")


def _private(walker: Walker, text: str, seen: str = "") -> Told:
    return Told(text, text if walker.side == PLAYERS else seen)


def _damage(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    """RB6. One that it fells in a field falls on the points (RQ19)."""
    walker, body, points, where = order.token, order.token.victim.body, order.options.points, order.options.location
    with at_risk(board, walker) as pair:
        dice.turn_to(walker.number, ASIDE)
        if where:
            part = hit_location(dice, body, "Location", "RB6") if slug(where) == "roll" else _part(body, where)
            wound(dice, body, part, points, board.rulings)
            where = f" to the {part.name}"
        else:
            lose_hp(body, points)
        walker.tended = False
        if is_down(body) and not walker.prone:
            topple(dice, board, walker)
    return told(f"{walker.name} is hurt", pair, f", by {points}{where}")


def _heal(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    walker, body, options = order.token, order.token.victim.body, order.options
    if body.health == Health.DEAD:
        raise BadInput(f"{walker.name} is dead. End that condition first.")
    part = _part(body, options.location) if options.location else max(body.parts, key=lambda p: p.damage / p.hp)
    if part.damage or options.location:
        heal(body, part, options.points, board.rulings)
    else:
        body.lost = max(0, body.lost - options.points)
        take_stock(body, board.rulings)
    return _private(walker, f"{walker.name} is healed, and has {body.hp - body.lost} of {body.hp} HP.")


def _condition(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    """No dice: `Fall prone` is for a fall by the rules."""
    walker, body, name, holds = order.token, order.token.victim.body, order.options.condition, not order.options.ends
    if name == "poisoned":
        if holds:
            raise BadInput("Apply other poison as damage when it acts. Here poisoned can only end.", "condition")
        body.doses = []
    elif name == "dead":
        body.health = Health.DEAD if holds else Health.UP
        if not holds:
            _revive(board, walker)
    elif name == "paralysed":
        body.paralysed = holds
        if body.health != Health.DEAD:
            take_stock(body, board.rulings)
    else:
        setattr(walker, "flies" if name == "flying" else name, holds)
    walker.prone = walker.prone or is_down(body)
    return _private(walker, f"{walker.name} is {'' if holds else 'no longer '}{name}.")


def _revive(board: RqgBoard, walker: Walker) -> None:
    """To just short of death."""
    body = walker.victim.body
    body.lost, walker.dying = min(body.lost, body.hp - 1), 0
    for part in body.vitals:
        part.damage = min(part.damage, 3 * part.hp - 1)
    take_stock(body, board.rulings)


def _watch(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    order.token.watch = member(Watch, order.options.watch)
    return _private(order.token, f"{order.token.name} is now {order.options.watch}.")


def _note(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    order.token.note = order.options.note
    return Told(f"{order.token.name}: {order.options.note or 'note removed.'}", "")


EDITS = (
    RqgAction(name="watch", title="Set watch", about=WATCH, run=_watch, options=Watching),
    RqgAction(name="damage", title="Damage", about="From a blow or a spell.", run=_damage, options=Harm, group=BY_HAND),
    RqgAction(name="heal", title="Heal", about="First aid or magic.", run=_heal, options=Healing, group=BY_HAND),
    RqgAction(
        name="condition", title="Condition", about="With no dice.", run=_condition, options=Conditions, group=BY_HAND
    ),
    RqgAction(name="note", title="Note", about="Anything else to track.", run=_note, options=Noting, group=BY_HAND),
)
