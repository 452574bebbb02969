"""Turns, attacks and rolls. Each button checks the map, and then gives the tracker's own command."""

from collections.abc import Callable
from typing import Literal

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.harn import muster, wording
from caltrop.games.harn.attacks import range_band
from caltrop.games.harn.morale import will_attack
from caltrop.games.harn.options import AimName, modifier_option
from caltrop.kit.options import Options, option
from caltrop.table.fight.battle import Clock
from caltrop.table.fight.commands import (
    Attack,
    Command,
    DefenceName,
    GiveTurn,
    MoraleTest,
    Pass,
    Ready,
    Recover,
    Roll,
    arm_in_use,
    obvious,
)
from caltrop.table.fight.turns import bouts_left, ending, next_step
from caltrop.table.harn.contact import MapBattle, battle_of, carry_out, feet_between
from caltrop.table.harn.pieces import weapon_names
from caltrop.table.harn.records import HarnAction, HarnBoard, HarnOrder, Unit, enemies, in_play, is_swarm
from caltrop.table.harn.upkeep import tidy


class Attacking(Options):
    weapon: str = option(
        "", "Weapon", "Such as dagger or broadsword-point. Blank is its usual one.", names=weapon_names
    )
    aim: AimName = option("mid", "Aim", "High or low is -10.")
    defence: DefenceName | None = option(None, "Defence", "Blank leaves it to the defender.")
    modifier: int = modifier_option("Attack modifier", "For this roll only.")
    defence_modifier: int = modifier_option("Defence modifier", "For this roll only.")


class Testing(Options):
    waive: bool = option(False, "Waive it", "It counts as tested, and its morale stays as it is.")
    modifier: int = modifier_option("Modifier", "For this roll only.")


class Rolling(Options):
    what: Literal["wake", "venom", "fumble", "stumble"] = option("stumble", "Roll", "Venom lets one interval pass.")
    modifier: int = modifier_option("Modifier", "Above 0 helps.")


def _begin(board: HarnBoard) -> None:
    board.round, board.clock = 1, Clock()
    for unit in board.tokens:
        unit.moved = 0


def _start(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
    if board.round:
        raise BadInput("The fight has begun already. Take the next action, or end it.")
    if ending(battle_of(board)):
        raise BadInput("A fight needs people and a foe standing in view. Place them, or reveal a hidden swarm.")
    _begin(board)
    return "The fight begins."


def _end(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
    if not board.round:
        raise BadInput("There is no fight to end.")
    board.round, board.clock = 0, Clock()
    return "The fight ends."


def _next(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
    if not board.round:
        raise BadInput("Nobody has a turn yet (HB7). Start the fight first.")
    battle = battle_of(board)
    step = next_step(battle)
    command = obvious(step)
    dice.turn_to(step.bout.actor)
    return carry_out(dice, battle, command)


def _round(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
    number, said = board.round, list[str]()
    while not said or (board.round == number and next_step(battle_of(board)).kind != "over"):
        said.append(_next(dice, board, order))
        tidy(order.stage)
    return " ".join(said)


def _check_turn(battle: MapBattle, unit: Unit) -> None:
    step = next_step(battle)
    if step.kind != "over" and step.bout.actor != unit.number:
        owed = battle.contact.board.tokens[step.bout.actor].name
        raise BadInput(f"{owed} is next, and not {unit.name} (HB7). Play that first, or use Give the turn.")


def _check_reach(battle: MapBattle, unit: Unit, foe: Unit, shot: bool) -> None:
    board = battle.contact.board
    if foe.hidden:
        raise BadInput(f"{foe.name} is hidden. Reveal it first.")
    if foe not in enemies(board, unit):
        raise BadInput(f"{unit.name} cannot attack {foe.name} (HS2). Pick a standing foe. Swarms fight only people.")
    if not will_attack(unit.fighter):
        raise BadInput(f"{unit.name} is {wording.MORALE[unit.fighter.morale]} (HB8). Pass, or change its morale.")
    if shot:
        feet, arm = feet_between(board, unit, foe), arm_in_use(battle, unit.number)
        if feet is None:
            raise BadInput(f"{unit.name} has no line of sight to {foe.name} (HB10). Move, or pick another target.")
        if range_band(arm, feet) < 0:
            raise BadInput(
                f"{foe.name} is {feet} feet off, and a {arm.name} reaches {arm.ranges[-1]} (HB10). Close in."
            )
    elif foe.number not in battle.contact.touching(battle, unit.number):
        raise BadInput(f"{unit.name} does not touch {foe.name} (HS2). Move into the next hex first.")
    elif unit.fighter.dropped:
        raise BadInput(f"{unit.name} has dropped that weapon (HB6). Recover it, or name another.")


def _attack(shot: bool) -> Callable[[Dice, HarnBoard, HarnOrder], str]:
    def run(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
        unit, foe, options = order.token, order.other, order.options
        surprise = unit.hidden or not board.round
        said = f"{unit.name} comes out of hiding. " * unit.hidden + "The fight begins. " * (not board.round)
        unit.hidden = False
        if not board.round:
            _begin(board)
        battle = battle_of(board)
        held = unit.seat.missile if shot and not options.weapon else None
        weapon = muster.arm_called(unit.fighter, options.weapon, shot) if held is None else held
        Ready(who=unit.number, weapon=weapon, feet=None).run(dice, battle)
        _check_reach(battle, unit, foe, shot)
        if surprise:
            GiveTurn(who=unit.number).run(dice, battle)
            dice.note(f"{unit.name} acts first, by the GM's call", "HB7")
        _check_turn(battle, unit)
        if unit.fighter.standing == 1 and is_swarm(unit):
            battle.contact.picked = foe.number
        owed = [bout.target for bout in bouts_left(battle, unit.number)]
        if is_swarm(unit) and not battle.clock.turn.advantage and foe.number not in owed:
            raise BadInput(f"{unit.name} has no members left to attack {foe.name} this turn (HS2). Pick another.")
        return said + carry_out(dice, battle, Attack(target=foe.number, **options.model_dump(exclude={"weapon"})))

    return run


def _in_turn(command: Command) -> Callable[[Dice, HarnBoard, HarnOrder], str]:
    def run(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
        _check_turn(battle := battle_of(board), order.token)
        return carry_out(dice, battle, command)

    return run


def _recover(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
    if board.round and in_play(order.token) and not ending(battle_of(board)):
        return _in_turn(Recover())(dice, board, order)
    order.token.fighter.prone = order.token.fighter.dropped = False
    return f"{order.token.name} is up and armed."


def _morale(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
    return carry_out(dice, battle_of(board), MoraleTest(who=order.token.number, **order.options.model_dump()))


def _roll(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
    return carry_out(dice, battle_of(board), Roll(who=order.token.number, **order.options.model_dump()))


def _give_turn(dice: Dice, board: HarnBoard, order: HarnOrder) -> str:
    return carry_out(dice, battle_of(board), GiveTurn(who=order.token.number))


def is_up(board: HarnBoard, unit: Unit) -> bool:
    return unit.fighter.standing > 0


def _takes_turns(board: HarnBoard, unit: Unit) -> bool:
    return bool(board.round) and in_play(unit) and is_up(board, unit)


ACTIONS = (
    HarnAction(
        name="start-fight",
        title="Start the fight",
        about="Turns go by Initiative.",
        run=_start,
        actor=False,
        in_combat=False,
    ),
    HarnAction(
        name="next",
        title="Next action",
        about="Whatever the banner says is due.",
        run=_next,
        actor=False,
        in_combat=True,
    ),
    HarnAction(
        name="round",
        title="Play the round",
        about="Every action left. Nobody moves.",
        run=_round,
        actor=False,
        in_combat=True,
    ),
    HarnAction(name="end-fight", title="End the fight", about="Wounds stay.", run=_end, actor=False, in_combat=True),
    HarnAction(
        name="attack",
        title="Attack",
        about="A foe in the next hex. From hiding, or before the fight, it takes the turn at once.",
        run=_attack(shot=False),
        options=Attacking,
        target="token",
        offered=is_up,
    ),
    HarnAction(
        name="shoot",
        title="Shoot",
        about="A foe in sight, at the range on the map. A swarm shares its volley among all that it can hit.",
        run=_attack(shot=True),
        options=Attacking,
        target="token",
        offered=lambda board, unit: is_up(board, unit) and any(arm.ranges for arm in unit.fighter.body.arms),
    ),
    HarnAction(
        name="recover",
        title="Recover",
        about="Stand up, or pick up the weapon. It takes the turn.",
        run=_recover,
        offered=lambda board, unit: is_up(board, unit) and (unit.fighter.prone or unit.fighter.dropped),
    ),
    HarnAction(
        name="pass",
        title="Pass",
        about="Make no attack.",
        run=_in_turn(Pass()),
        offered=lambda board, unit: board.turn == unit.number,
    ),
    HarnAction(
        name="give-turn",
        title="Give the turn",
        about="Whoever was part of the way through a turn loses the rest.",
        run=_give_turn,
        offered=lambda board, unit: _takes_turns(board, unit) and board.turn != unit.number,
    ),
    HarnAction(
        name="morale",
        title="Morale",
        about="Roll or waive the test that is due, or force one.",
        run=_morale,
        options=Testing,
        offered=lambda board, unit: is_swarm(unit) and in_play(unit) and is_up(board, unit),
    ),
    HarnAction(
        name="roll",
        title="Roll",
        about="To wake, against venom, or not to fumble or stumble.",
        run=_roll,
        options=Rolling,
        offered=lambda board, unit: unit.fighter.count == 1 or unit.fighter.standing == 1,
    ),
)
