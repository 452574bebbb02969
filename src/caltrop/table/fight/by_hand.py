"""Commands with which the GM sets things right. None of them rolls."""

import re
from typing import Literal

from pydantic import Field

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.harn import muster
from caltrop.games.harn.creature import LIBRARY, MOST_MEMBERS, MOST_PENALTY, TemperName, Text
from caltrop.games.harn.records import Defence, Fighter, Morale, Temper
from caltrop.games.harn.wounds import tally
from caltrop.names import quoted
from caltrop.table.fight.battle import Battle
from caltrop.table.fight.commands import Command, DefenceName

MOST_TYPED, MOST_WORDING = 20_000, 100
Status = Literal["up", "unconscious", "shock", "dead"]
MoraleName = Literal["normal", "heartened", "cautious", "berserk", "desperate", "broken"]


def status_of(person: Fighter) -> Status:
    return "dead" if person.dead else "shock" if person.in_shock else "up" if person.standing else "unconscious"


def wounded_of(swarm: Fighter) -> list[str]:
    """Each wounded member's injury levels, after an S if one of its wounds is serious and else an M."""
    if swarm.standing <= 1:
        return [f"{'MS'[swarm.levels > 1]}{swarm.levels}"] * bool(swarm.standing and swarm.levels)
    burdens = list(enumerate(swarm.members))[1:]
    return [f"{'MS'[burden % 2]}{burden // 2}" for burden, members in burdens for _ in range(members)]


def _name(name: str) -> str:
    return " ".join(name.split())


class _Edit(Command):
    """Whatever is left as None stays as it is."""

    who: int
    name: Text | None = None
    fatigue: int | None = Field(None, ge=0, le=MOST_PENALTY)
    habit: DefenceName | Literal["best"] | None = None
    prone: bool | None = None
    dropped: bool | None = None
    real_dice: bool | None = None

    def _edit(self, battle: Battle, swarm: bool) -> Fighter:
        one = battle.fighter(self.who)
        if battle.is_swarm(self.who) != swarm:
            raise BadInput(f"{one.name} is not a {'swarm' if swarm else 'person'}. Reload the page.")
        seat, given = battle.seats[self.who], self.model_dump(exclude_none=True)
        for owner, names in ((one, ("fatigue", "prone", "dropped")), (seat, ("real_dice", "apart", "cornered"))):
            for name in given.keys() & names:
                setattr(owner, name, given[name])
        if _name(self.name or "") not in ("", one.name):
            one.name = seat.name = battle.unused_name(_name(self.name or ""))
        if self.habit:
            one.habit = Defence[self.habit.upper()]
        return one


class EditPerson(_Edit):
    do: Literal["person"] = "person"
    status: Status | None = None
    wounds: str | None = Field(None, max_length=MOST_TYPED)  # One to a line.
    venom: int | None = Field(None, ge=0, le=5)
    venom_minutes: int | None = Field(None, ge=1, le=100_000)
    apart: bool | None = None

    def run(self, dice: Dice, battle: Battle) -> str:
        one, seat = self._edit(battle, swarm=False), battle.seats[self.who]
        if self.wounds is not None:
            lines = re.split(r"[\n;]|,(?=\s*[MSGKmsgk]\s*[0-9])", self.wounds)
            seat.wounds = [_wound(line) for line in lines if line.strip()]
            one.levels = sum(int(wound[1]) for wound in seat.wounds)
        if self.status:
            one.standing, one.dead = int(self.status == "up"), int(self.status == "dead")
            one.in_shock, one.prone = self.status == "shock", one.prone or self.status != "up"
        one.venom = one.venom if self.venom is None else self.venom
        one.venom_interval = self.venom_minutes or one.venom_interval
        if one.venom and not one.venom_interval:
            raise BadInput("Venom needs the minutes between its tests. Give them too.", "venom_minutes")
        return f"The GM changes {one.name}"


def _wound(line: str) -> str:
    if not (found := re.fullmatch(r"([MSGK]) ?([1-5])(?![0-9])(.*)", _name(line), re.IGNORECASE)):
        raise BadInput(f"{quoted(line.strip())} is no injury. Start with its code, as in S2 left thigh.", "wounds")
    if re.search(r"(?<![^\W\d])[MSGK][1-5]\b", found[3], re.IGNORECASE):
        raise BadInput(f"{quoted(line.strip())} has two codes. Put each injury on a line of its own.", "wounds")
    if len(found[3]) > MOST_WORDING:
        raise BadInput(f"{quoted(line.strip())} is too long. Give at most {MOST_WORDING} characters.", "wounds")
    return f"{found[1].upper()}{found[2]}{found[3]}"


class EditSwarm(_Edit):
    do: Literal["swarm"] = "swarm"
    standing: int | None = Field(None, ge=0, le=MOST_MEMBERS)
    count: int | None = Field(None, ge=1, le=MOST_MEMBERS)  # At full strength.
    wounded: str | None = Field(None, max_length=MOST_TYPED)  # As `wounded_of` gives them.
    morale: MoraleName | None = None
    temper: TemperName | None = None
    cornered: bool | None = None

    def run(self, dice: Dice, battle: Battle) -> str:
        swarm = self._edit(battle, swarm=True)
        standing = swarm.standing if self.standing is None else self.standing
        codes = wounded_of(swarm) if self.wounded is None else re.findall(r"[^\s,;]+", self.wounded)
        swarm.count = max(self.count or swarm.count, standing)
        if (standing, codes) != (swarm.standing, wounded_of(swarm)):
            self._recount(battle, swarm, standing, codes if standing else [])
        swarm.dead = min(swarm.dead, swarm.count - standing)
        if standing > 1:
            swarm.prone = swarm.dropped = False
        if self.morale:
            swarm.morale = Morale[self.morale.upper()]
        if self.temper:
            swarm.temper = Temper[self.temper.upper()]
        return f"The GM changes {swarm.name}{': cornered' * bool(self.cornered)}"

    def _recount(self, battle: Battle, swarm: Fighter, standing: int, codes: list[str]) -> None:
        if len(codes) > standing:
            raise BadInput(f"{len(codes)} are wounded but only {standing} stand. List fewer wounded.", "wounded")
        swarm.members = [0] * len(muster.fighter(battle.creatures[swarm.who], 2).members)
        swarm.standing = swarm.levels = swarm.serious = 0
        tally(swarm, 0, standing - len(codes))
        most = len(swarm.members) // 2 - 1
        for code in codes:
            found = re.fullmatch(r"([MSGK]?)([0-9]{1,3})", code.upper())
            if not (found and 1 <= int(found[2]) <= most):
                wanted = f"Give each one's injury levels, from 1 to {most}, as in M1, S2."
                raise BadInput(f"{quoted(code)} is no wounded member. {wanted}", "wounded")
            levels = int(found[2])
            tally(swarm, 2 * levels + (found[1] != "M" and levels > 1), 1)


class Join(Command):
    """Someone from the library joins the party."""

    do: Literal["join"] = "join"
    creature: Text
    name: Text | None = None
    real_dice: bool = False

    def run(self, dice: Dice, battle: Battle) -> str:
        who = battle.add(LIBRARY.find(self.creature), "party", 1, _name(self.name or ""), self.real_dice)
        return f"{battle.seats[who].name} joins the fight"
