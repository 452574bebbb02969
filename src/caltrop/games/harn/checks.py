"""The situations that are plain tests: a skill, morale, and a course of venom."""

from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.errors import BadInput
from caltrop.games.harn import muster, wording
from caltrop.games.harn.creature import MOST_ATTRIBUTE, MOST_ML
from caltrop.games.harn.modifiers import held, skill_test
from caltrop.games.harn.morale import morale_test
from caltrop.games.harn.options import creature_called, modifier_option, swarm_option, who_option
from caltrop.games.harn.records import Fighter, Level, Morale
from caltrop.games.harn.recovery import venom_interval
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Situation
from caltrop.names import quoted

LEVELS = ("Critical failure", "Marginal failure", "Marginal success", "Critical success")


class CheckOptions(Options):
    eml: int = option(50, "EML", "The mastery level after its modifiers. It is held to 5-95.", -10_000, 10_000)
    modifier: int = modifier_option("Modifier", "Added before the EML is held.")


@record
class Check:
    eml: int


class Checked(NamedTuple):
    success: bool
    critical_success: bool
    critical_failure: bool


def check(dice: Dice, state: Check) -> Checked:
    """HB1"""
    level = skill_test(dice, state.eml, "skill", "HB1")
    return Checked(level >= Level.MS, level == Level.CS, level == Level.CF)


def _level(result: Checked) -> Level:
    return Level(2 + result.critical_success if result.success else 1 - result.critical_failure)


CHECK = Situation(
    name="check",
    title="A skill test",
    about="A d100 against an effective mastery level.",
    options=CheckOptions,
    setup=lambda asked, rulings: Check(asked.eml + asked.modifier),
    rule=check,
    chances={"success": "Success", "critical_success": "Critical success", "critical_failure": "Critical failure"},
    tell=lambda state, result: f"{LEVELS[_level(result)]} ({_level(result).name}) at EML {held(state.eml)}.",
    details=lambda state, result: {"level": _level(result).name},
    examples={"Dodge 70": {"eml": 70}, "ML 110 at -20": {"eml": 110, "modifier": -20}},
)


@record
class Ordeal:
    fighter: Fighter
    one_off: int


class MoraleOptions(Options):
    swarm: str = swarm_option("rats")
    initiative: int | None = option(None, "Initiative ML", "In place of the swarm's own.", 0, MOST_ML)
    modifier: int = modifier_option("Modifier", "Added to its Initiative.")

    def blanks(self) -> dict[str, object]:
        return {"initiative": creature_called(self.swarm, "swarm").initiative}


class Nerve(NamedTuple):
    holds: bool
    cautious: bool
    berserk: bool
    desperate: bool
    broken: bool


def set_up_morale(asked: MoraleOptions, rulings: Rulings) -> Ordeal:
    creature = creature_called(asked.swarm, "swarm")
    creature = creature.model_copy(update=asked.model_dump(include={"initiative"}, exclude_none=True))
    return Ordeal(muster.fighter(creature, creature.count), asked.modifier)


def morale(dice: Dice, state: Ordeal) -> Nerve:
    """HB8"""
    morale_test(dice, state.fighter, state.one_off)
    now = state.fighter.morale
    return Nerve(
        now <= Morale.HEARTENED,
        now == Morale.CAUTIOUS,
        now == Morale.BERSERK,
        now == Morale.DESPERATE,
        now == Morale.BROKEN,
    )


MORALE = Situation(
    name="morale",
    title="A morale test",
    about="Whether a swarm keeps its nerve. A natural one tests at its first loss, and a vicious one at half strength.",
    options=MoraleOptions,
    setup=set_up_morale,
    rule=morale,
    chances={
        "holds": "Morale holds",
        "cautious": "Cautious",
        "berserk": "Berserk",
        "desperate": "Desperate",
        "broken": "Broken",
    },
    tell=lambda state, result: f"{state.fighter.name}: {wording.MORALE[state.fighter.morale]}.",
    details=lambda state, result: {"morale": state.fighter.morale.name.lower()},
    examples={"Farmers who face a knight": {"swarm": "farmers", "modifier": -10}},
)


class VenomOptions(Options):
    who: str = who_option()
    swarm: str = swarm_option("vipers")
    endurance: int | None = option(None, "Endurance", "In place of the victim's own.", 1, MOST_ATTRIBUTE)
    rate: int | None = option(None, "Healing rate", "3 for H3. Blank is the swarm's.", 1, 5)
    minutes: int | None = option(None, "Interval", "Minutes between tests. Blank is the swarm's.", 1, 100_000)
    modifier: int = modifier_option("Modifier", "Added to every test, as for a physician's care.")

    def blanks(self) -> dict[str, object]:
        venom = creature_called(self.swarm, "swarm").venom
        return {"endurance": creature_called(self.who, "who").endurance, **(venom.model_dump() if venom else {})}


class Course(NamedTuple):
    dies: bool
    tests: int
    minutes: int


def set_up_venom(asked: VenomOptions, rulings: Rulings) -> Ordeal:
    biter, person = creature_called(asked.swarm, "swarm"), creature_called(asked.who, "who")
    victim = muster.fighter(person.model_copy(update={"endurance": asked.endurance or person.endurance}), who=1)
    victim.venom = asked.rate or (biter.venom.rate if biter.venom else 0)
    victim.venom_interval = asked.minutes or (biter.venom.minutes if biter.venom else 0)
    if not (victim.venom and victim.venom_interval):
        raise BadInput(f"{quoted(biter.name)} has no venom. Give a rate and minutes, or choose vipers.", "swarm")
    return Ordeal(victim, asked.modifier)


def venom(dice: Dice, state: Ordeal) -> Course:
    """HB9"""
    tests = 0
    while state.fighter.venom:
        venom_interval(dice, state.fighter, state.one_off)
        tests += 1
    return Course(state.fighter.dead > 0, tests, tests * state.fighter.venom_interval)


def tell_venom(state: Ordeal, result: Course) -> str:
    after = f"{wording.counted(result.minutes, 'minute')} ({wording.counted(result.tests, 'test')})"
    return f"{state.fighter.name} {'dies' if result.dies else 'recovers'} after {after}."


VENOM = Situation(
    name="venom",
    title="A course of venom",
    about="From the bite to recovery or death.",
    options=VenomOptions,
    setup=set_up_venom,
    rule=venom,
    chances={"dies": "Dies"},
    amounts={"tests": "Tests", "minutes": "Minutes"},
    tell=tell_venom,
    examples={"A villager": {"who": "villager"}, "With a physician's care": {"modifier": 20}},
)
