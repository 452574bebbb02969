"""The rest of HârnMaster, which the GM applies by hand."""

from typing import Literal

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.harn import muster
from caltrop.games.harn.creature import MOST_MEMBERS, MOST_PENALTY, TemperName
from caltrop.games.harn.options import DefenceName
from caltrop.games.harn.records import Mishap, Severity
from caltrop.games.harn.wounds import Wound, shock, wound_creature, wound_member
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.names import quoted, slug
from caltrop.table.board import ASIDE, PLAYERS
from caltrop.table.contract import BY_HAND
from caltrop.table.fight.battle import Battle
from caltrop.table.fight.by_hand import EditPerson, EditSwarm, MoraleName, Status, wounded_of
from caltrop.table.fight.commands import Command
from caltrop.table.fight.perform import checked
from caltrop.table.harn import spread
from caltrop.table.harn.actions import is_up
from caltrop.table.harn.contact import battle_of, carry_out
from caltrop.table.harn.records import HarnAction, HarnBoard, HarnOrder, Unit, is_swarm
from caltrop.table.harn.upkeep import set_members

InjuryName = Literal["m1", "s2", "s3", "g4", "g5", "k4", "k5"]
YesOrNo = Literal["yes", "no"]
STAYS = "Blank leaves it as it is."


class Harm(Options):
    injury: InjuryName = option("m1", "Injury", "Its severity and level. In a swarm it falls on one member.")
    location: str = option("", "Location", "Such as left thigh. It is only a label.")


class Healing(Options):
    injury: str = option("", "Injury", "Part of its name, such as S2 or thigh, or all. Blank is the worst.")


class Conditions(Options):
    status: Status | None = option(None, "State", STAYS)
    prone: YesOrNo | None = option(None, "Prone", STAYS)
    dropped: YesOrNo | None = option(None, "Weapon dropped", STAYS)
    habit: DefenceName | None = option(None, "Usual defence", STAYS)
    fatigue: int | None = option(None, "Fatigue", STAYS, 0, MOST_PENALTY)
    venom: int | None = option(None, "Venom", "Its healing rate. 0 ends it.", 0, 5)
    venom_minutes: int | None = option(None, "Venom minutes", "Between its tests.", 1, 100_000)


class Members(Options):
    standing: int | None = option(None, "Standing", STAYS, 0, MOST_MEMBERS)
    wounded: str | None = option(None, "Wounded", "Each one's injury levels, as in M1, S2.")
    morale: MoraleName | None = option(None, "Morale", STAYS)
    temper: TemperName | None = option(None, "Temper", STAYS)
    cornered: YesOrNo | None = option(None, "Cornered", "The fight goes on even if it breaks.")
    habit: DefenceName | None = option(None, "Usual defence", STAYS)


class Injure(Command):
    """HB5, HS8: a wound from elsewhere, with its shock roll."""

    who: int
    injury: InjuryName
    location: str

    def run(self, dice: Dice, battle: Battle) -> str:
        one, rules, code = battle.fighters[self.who], muster.rules(battle.rulings), self.injury.upper()
        wound = Wound(int(code[1]), Severity[code[0]], Mishap.NONE)
        (wound_member if one.standing > 1 else wound_creature)(dice, one, wound, rules)
        if one.shaken:
            shock(dice, one)
        if not battle.is_swarm(self.who):
            kept = code if one.dead else code.replace("K", "G")
            battle.seats[self.who].wounds.append(" ".join([kept, *self.location.replace(";", ",")[:80].split()]))
        return f"{one.name} is wounded"


def _told(dice: Dice, board: HarnBoard, unit: Unit, command: Command) -> Told:
    """Players read of it only if the token is theirs."""
    dice.turn_to(unit.number, ASIDE)
    said = carry_out(dice, battle_of(board), command)
    return Told(said, said if unit.side == PLAYERS else "")


def _damage(dice: Dice, board: HarnBoard, order: HarnOrder) -> Told:
    return _told(dice, board, order.token, Injure(who=order.token.number, **order.options.model_dump()))


def _injuries(unit: Unit) -> list[str]:
    return wounded_of(unit.fighter) if is_swarm(unit) else list(unit.seat.wounds)


def _heal(dice: Dice, board: HarnBoard, order: HarnOrder) -> Told:
    unit, wanted, left = order.token, slug(order.options.injury), _injuries(order.token)
    if wanted == "all":
        left = []
    elif found := [injury for injury in left if wanted in slug(injury)]:
        left.remove(max(found, key=lambda injury: int(injury.split()[0][1:]) if is_swarm(unit) else int(injury[1])))
    else:
        raise BadInput(f"{unit.name} has no injury like {quoted(wanted)}. Name one from its status, or all.", "injury")
    if is_swarm(unit):
        return _told(dice, board, unit, checked(EditSwarm, {"who": unit.number, "wounded": " ".join(left)}))
    return _told(dice, board, unit, checked(EditPerson, {"who": unit.number, "wounds": "\n".join(left)}))


def _condition(dice: Dice, board: HarnBoard, order: HarnOrder) -> Told:
    return _told(dice, board, order.token, checked(EditPerson, {"who": order.token.number, **dict(order.options)}))


def _head_count(dice: Dice, board: HarnBoard, order: HarnOrder) -> Told:
    swarm, given, had = order.token, dict(order.options), order.token.fighter.standing
    if given["standing"] is not None and given["wounded"] is None:
        given["wounded"] = " ".join(wounded_of(swarm.fighter)[: given["standing"]])
    said = _told(dice, board, swarm, checked(EditSwarm, {"who": swarm.number, **given}))
    if swarm.fighter.standing > had:
        spread.check_room(board, swarm, cells := spread.grown(board, swarm, swarm.hexes))
        spread.stand(swarm, cells)
        order.stage.reoption(swarm, {"count": swarm.fighter.count})
    return said


def _reshape(dice: Dice, board: HarnBoard, order: HarnOrder) -> Told:
    spread.reshape(board, order.token, order.stage.open_cells(order.cells))
    return Told(f"{order.token.name} now stands in {order.stage.written(order.cells)}.", "")


def _rejoin(dice: Dice, board: HarnBoard, order: HarnOrder) -> Told:
    swarm, other, grid = order.token, order.other, board.land.grid
    alike = (other.sheet, other.side, other.hidden) == (swarm.sheet, swarm.side, swarm.hidden)
    if other is swarm or not (alike and is_swarm(other) and other.fighter.standing):
        raise BadInput(f"{swarm.name} cannot join {other.name} (HS1). Pick a swarm of its own kind and side.")
    cells = list(dict.fromkeys([*other.hexes, *swarm.hexes]))
    if len(spread.bodies(grid, cells)) > 1:
        raise BadInput(f"{swarm.name} is cut off from {other.name} (HS1). Bring it within two hexes first.")
    pair = (swarm.fighter, other.fighter)
    standing, count = sum(one.standing for one in pair), sum(one.count for one in pair)
    swarm.gone, other.cut_off = True, False
    set_members(order.stage, other, standing, count - standing, [code for one in pair for code in wounded_of(one)])
    spread.check_room(board, other, cells := spread.grown(board, other, cells))
    spread.stand(other, cells)
    said = f"{swarm.name} joins {other.name}, which makes {standing:,}."
    return Told(said, said)


def _swarm_is_up(board: HarnBoard, unit: Unit) -> bool:
    return is_swarm(unit) and is_up(board, unit)


EDITS = (
    HarnAction(
        name="reshape",
        title="Reshape",
        about="Pick every hex that it stands in, with at most one empty hex between.",
        run=_reshape,
        target="cells",
        offered=_swarm_is_up,
    ),
    HarnAction(
        name="rejoin",
        title="Join a swarm",
        about="Become one with a like swarm that is no more than two hexes off.",
        run=_rejoin,
        target="token",
        offered=_swarm_is_up,
    ),
    HarnAction(
        name="damage",
        title="Damage",
        about="From fire, a fall or a spell. The shock roll follows.",
        run=_damage,
        options=Harm,
        offered=lambda board, unit: is_up(board, unit) or not is_swarm(unit),
        group=BY_HAND,
    ),
    HarnAction(
        name="heal",
        title="Heal",
        about="Takes an injury away.",
        run=_heal,
        options=Healing,
        offered=lambda board, unit: bool(_injuries(unit)),
        group=BY_HAND,
    ),
    HarnAction(
        name="condition",
        title="Condition",
        about="With no dice.",
        run=_condition,
        options=Conditions,
        offered=lambda board, unit: not is_swarm(unit),
        group=BY_HAND,
    ),
    HarnAction(
        name="head-count",
        title="Head count and morale",
        about="With no dice.",
        run=_head_count,
        options=Members,
        offered=lambda board, unit: is_swarm(unit),
        group=BY_HAND,
    ),
)
