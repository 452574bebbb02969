"""What the GM can tell a fight to do. Each command changes a `Battle`, and says in a few words what it was."""

from typing import Annotated, Literal

from pydantic import Field

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.harn import muster, wording
from caltrop.games.harn.attacks import allows, melee, strike_swarm, swarm_attacks, volley
from caltrop.games.harn.creature import ASPECTS
from caltrop.games.harn.fight import recovers
from caltrop.games.harn.modifiers import as_people, outnumbering
from caltrop.games.harn.morale import after_losses, first_test_due, morale_test, start_turn, waive_test, will_attack
from caltrop.games.harn.records import Advantage, Aim, Arm, Clash, Defence, Fighter, Mishap
from caltrop.games.harn.recovery import can_wake, try_to_wake, venom_interval
from caltrop.games.harn.wounds import risk
from caltrop.table.fight.battle import MOST_FEET, Battle, Bout, Model, Turn
from caltrop.table.fight.turns import Step, bout_with, bouts_left, next_step, reach, still_to_act, use_up

MOST_MODIFIER = 1000
Modifier = Annotated[int, Field(ge=-MOST_MODIFIER, le=MOST_MODIFIER)]
DefenceName = Literal["dodge", "block", "counterstrike", "ignore"]


class Command(Model):
    def run(self, dice: Dice, battle: Battle) -> str:
        raise NotImplementedError


def obvious(step: Step) -> Command:
    """What Enter does."""
    if step.kind == "over":
        raise BadInput("The fight is over. Undo, or change someone by hand, to go on.")
    who = step.bout.actor
    return {"attack": Attack(), "recover": Recover(), "pass": Pass(), "morale": MoraleTest(who=who)}[step.kind]


def arm_in_use(battle: Battle, who: int) -> Arm:
    one, missile = battle.fighters[who], battle.seats[who].missile
    return one.body.arms[one.weapon if missile is None else missile]


def arm_name(one: Fighter, arm: Arm) -> str:
    several = sum(other.name == arm.name for other in one.body.arms) > 1
    return f"{arm.name} ({ASPECTS[arm.aspect]})" if several else arm.name


def _action(dice: Dice, battle: Battle) -> Step:
    step, turn = next_step(battle), battle.clock.turn
    if step.kind == "morale":
        raise BadInput("A morale test comes first. Roll it or waive it.")
    obvious(step)
    if battle.is_swarm(step.bout.actor) and not (step.advantage or turn.tested or turn.bouts is not None):
        start_turn(dice, battle.fighters[step.bout.actor])
    return step


class Attack(Command):
    """The action that is owed, with the weapon that is ready. With no `defence`, the dice are asked to choose one."""

    do: Literal["attack"] = "attack"
    target: int | None = None
    defence: DefenceName | None = None
    aim: Literal["high", "mid", "low"] = "mid"
    modifier: Modifier = 0
    defence_modifier: Modifier = 0

    def run(self, dice: Dice, battle: Battle) -> str:
        step = _action(dice, battle)
        bout = self._bout(battle, step)
        actor, target = battle.fighters[bout.actor], battle.fighters[bout.target or 0]
        if self.defence and not allows(target, Defence[self.defence.upper()], arm_in_use(battle, actor.who).kind):
            raise BadInput(f"{target.name} cannot {self.defence} this attack. Choose another defence.", "defence")
        use_up(battle, step, target.who)
        members = max(1, min(bout.members, actor.standing))
        said = f"{actor.name}{f' ({members:,})' * (actor.standing > 1)} against {target.name}"
        if battle.seats[actor.who].missile is not None:
            said += f", {arm_in_use(battle, actor.who).name}"
        gained = self._roll(dice, battle, actor, target, members if battle.is_swarm(actor.who) else bout.members)
        turn = battle.clock.turn
        if gained != Advantage.NOBODY and turn.spent:
            dice.note("This turn has had its tactical advantage, so there is no other", "HB7")
        elif gained != Advantage.NOBODY:
            holder, foe = (actor, target) if gained == Advantage.ATTACKER else (target, actor)
            turn.advantage, turn.spent = Bout(actor=holder.who, target=foe.who, members=bout.members), True
        return said

    def _bout(self, battle: Battle, step: Step) -> Bout:
        who, target = step.bout.actor, step.bout.target if self.target is None else self.target
        actor = battle.fighters[who]
        if not will_attack(actor) or (actor.dropped and battle.seats[who].missile is None):
            raise BadInput(f"{actor.name} cannot attack just now. Take another action, or change them by hand.")
        if step.advantage:
            open_to = [step.bout]
        elif battle.is_swarm(who):
            open_to = bouts_left(battle, who)
        else:
            open_to = [bout_with(battle, who, foe) for foe in reach(battle, who)]
        for bout in open_to:
            if bout.target == target and target in reach(battle, who):
                return bout
        raise BadInput(f"{actor.name} cannot reach that opponent in this action. Pick another, or pass.", "target")

    def _roll(self, dice: Dice, battle: Battle, actor: Fighter, target: Fighter, members: int) -> int:
        rules, missile = muster.rules(battle.rulings), battle.seats[actor.who].missile
        how = (self.modifier, self.defence_modifier, Aim[self.aim.upper()], Defence[(self.defence or "ask").upper()])
        if missile is not None:
            feet, shooters = battle.contact.feet(battle, actor.who, target.who), min(max(1, members), actor.standing)
            volley(dice, actor, target, shooters, missile, feet, rules, *how)
            return Advantage.NOBODY
        if not battle.is_swarm(target.who):
            members = max(1, members)
            if others := battle.contact.others_on(battle, target.who, actor.who):
                outnumbered = outnumbering(as_people(actor, members) + others)
                return melee(dice, actor, target, Clash(members, 1, outnumbered, *how), rules)
            return swarm_attacks(dice, actor, target, members, rules, *how)
        opponents = len(battle.contact.touching(battle, target.who))
        return strike_swarm(dice, actor, target, opponents, members, rules, *how)


class Recover(Command):
    """Stands up, or picks up a dropped weapon."""

    do: Literal["recover"] = "recover"

    def run(self, dice: Dice, battle: Battle) -> str:
        step = _action(dice, battle)
        one = battle.fighters[step.bout.actor]
        said = f"{one.name} {'stands up' if one.prone else 'picks up the weapon'}"
        use_up(battle, step)
        if not recovers(dice, one):
            raise BadInput(f"{one.name} is up and armed already. Take another action.")
        return said


class Pass(Command):
    do: Literal["pass"] = "pass"

    def run(self, dice: Dice, battle: Battle) -> str:
        step = _action(dice, battle)
        use_up(battle, step)
        return f"{battle.fighters[step.bout.actor].name}: no attack"


class MoraleTest(Command):
    """The test that is due, or else one that the GM forces."""

    do: Literal["morale"] = "morale"
    who: int
    modifier: Modifier = 0
    waive: bool = False

    def run(self, dice: Dice, battle: Battle) -> str:
        swarm, first = battle.fighter(self.who), first_test_due(battle.fighter(self.who))
        if not (battle.is_swarm(self.who) and swarm.standing):
            raise BadInput(f"{swarm.name} has no morale to test. Pick a swarm that is still standing.")
        due = next_step(battle) == Step("morale", Bout(actor=self.who))
        if due and not first:
            battle.clock.turn.actor = self.who
        if still_to_act(battle)[:1] == [self.who] and not first:
            battle.clock.turn.tested = True
        if self.waive:
            waive_test(swarm)
            return f"{swarm.name}: the GM waives the morale test"
        (after_losses if first else start_turn if due else morale_test)(dice, swarm, self.modifier)
        return f"{swarm.name}, morale test{'' if due else ' by the GM’s call'}: {wording.MORALE[swarm.morale]}"


class Roll(Command):
    """A roll outside the turns: to wake, against venom, or one that the GM calls for."""

    do: Literal["roll"] = "roll"
    who: int
    what: Literal["wake", "venom", "fumble", "stumble"]
    modifier: Modifier = 0

    def run(self, dice: Dice, battle: Battle) -> str:
        one = battle.fighter(self.who)
        if self.what == "wake" and can_wake(one):
            try_to_wake(dice, one, self.modifier)
            return f"{one.name}, roll to wake: {'wakes' if one.standing or one.in_shock else 'still unconscious'}"
        if self.what == "venom" and one.venom and not one.dead:
            venom_interval(dice, one, self.modifier)
            return f"{one.name}, {one.venom_interval:,} minutes of venom{': recovers' * (not one.venom + one.dead)}"
        if self.what in ("fumble", "stumble") and one.standing == 1:
            risk(dice, one, Mishap[self.what.upper()], self.modifier)
            one.exposed = False  # No opponent forced it, so nobody gains by it.
            return f"{one.name}, {self.what} roll"
        raise BadInput(f"{one.name} has no {self.what} roll to make just now.")


class Ready(Command):
    """Changes weapon, at no cost: the GM can charge for it with a pass. A missile makes its attacks shots."""

    do: Literal["ready"] = "ready"
    who: int
    weapon: int
    feet: int | None = Field(None, ge=1, le=MOST_FEET)

    def run(self, dice: Dice, battle: Battle) -> str:
        one, seat = battle.fighter(self.who), battle.seats[self.who]
        if not 0 <= self.weapon < len(one.body.arms):
            raise BadInput(f"{one.name} has no weapon {self.weapon}. Pick one from the list.", "weapon")
        arm, battle.feet = one.body.arms[self.weapon], self.feet or battle.feet
        if arm.ranges:
            seat.missile = self.weapon
            return f"{one.name}: {arm.name} ready{f', at {self.feet:,} feet' if self.feet else ''}"
        one.dropped = one.dropped and arm.name == one.body.arms[one.weapon].name
        seat.missile, one.weapon = None, self.weapon
        return f"{one.name}: {arm_name(one, arm)} ready"


class GiveTurn(Command):
    """Whoever was part of the way through a turn loses the rest of it."""

    do: Literal["turn"] = "turn"
    who: int

    def run(self, dice: Dice, battle: Battle) -> str:
        one, clock = battle.fighter(self.who), battle.clock
        if not one.standing:
            raise BadInput(f"{one.name} is down, and cannot take a turn.")
        if clock.turn.actor is not None and clock.turn.bouts is not None:
            clock.acted.append(clock.turn.actor)
        clock.acted, clock.turn = [who for who in clock.acted if who != self.who], Turn(actor=self.who)
        return f"The GM gives the turn to {one.name}"
