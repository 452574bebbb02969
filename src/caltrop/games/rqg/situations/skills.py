"""A plain skill roll, and a chance to spot the field."""

from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.rqg.checks import Level, check
from caltrop.games.rqg.creature import BASE_SCAN, LIBRARY, MOST_SKILL
from caltrop.games.rqg.field import Field, Watch, is_hidden, spots
from caltrop.games.rqg.situations.options import WATCH, Hiding, WatchName, member
from caltrop.games.rqg.situations.passage import lie_in_wait
from caltrop.games.rqg.situations.telling import spikes
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Situation, Told


class Skill(Options):
    skill: int = option(50, "Skill", "The chance in percent, after modifiers.", 0, MOST_SKILL)


class Checked(NamedTuple):
    success: bool
    special: bool
    critical: bool
    fumble: bool
    level: Level


def roll_skill(dice: Dice, skill: int) -> Checked:
    level = check(dice, skill, "Skill", "RB1")
    return Checked(
        level >= Level.SUCCESS, level >= Level.SPECIAL, level == Level.CRITICAL, level == Level.FUMBLE, level
    )


CHECK = Situation(
    name="check",
    title="Skill roll",
    about="One d100 roll, graded from critical to fumble.",
    options=Skill,
    setup=lambda options, rulings: options.skill,
    rule=roll_skill,
    chances={"success": "Succeeds", "special": "Special or better", "critical": "Critical", "fumble": "Fumble"},
    tell=lambda skill, checked: f"{checked.level.name.capitalize()}." if skill else "A skill of 0% cannot be tried.",
    details=lambda skill, checked: {"level": checked.level.name.lower()},
    examples={"A skill of 67%": {"skill": 67}},
)


class Spotting(Hiding):
    who: str = option("", "Who", "A creature by name, for its Scan.", names=LIBRARY.names, creature=True)
    scan: int | None = option(None, "Scan", f"The skill. Blank is the creature's own, or {BASE_SCAN}.", 0, MOST_SKILL)
    watch: WatchName = option("unaware", "Watch", WATCH)
    stakes: bool = option(False, "Stakes", "They are stakes, not caltrops.")

    def own_scan(self) -> int:
        return LIBRARY.find(self.who).scan if self.who else BASE_SCAN

    def blanks(self) -> dict[str, object]:
        return {"scan": self.own_scan()}


@record
class Approach:
    scan: int
    watch: Watch
    field: Field


class Spotted(NamedTuple):
    spotted: bool
    hidden: bool


def look(dice: Dice, approach: Approach) -> Spotted:
    lie_in_wait(dice, approach.field)
    return Spotted(spots(dice, approach.scan, approach.watch, approach.field), is_hidden(approach.field))


def _approach(options: Spotting, rulings: Rulings) -> Approach:
    own = options.own_scan()
    scan = own if options.scan is None else options.scan
    return Approach(scan, member(Watch, options.watch), options.hide(Field(stakes=options.stakes)))


def _tell(approach: Approach, result: Spotted) -> str | Told:
    what = spikes(approach.field)
    return f"The {what} are spotted in time." if result.spotted else Told(f"The {what} go unseen.", "Nothing happens.")


SPOT = Situation(
    name="spot",
    title="Spot them",
    about="A creature comes to the edge of the field, and has one chance to notice it.",
    options=Spotting,
    setup=_approach,
    rule=look,
    chances={"spotted": "Spots them", "hidden": "They are hidden"},
    tell=_tell,
    examples={"Scan 60 against Conceal 55": {"scan": 60, "conceal": 55}},
)
