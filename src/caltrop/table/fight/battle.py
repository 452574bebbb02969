"""All that there is to know about a fight in progress, and its form in a saved game."""

import copy
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from caltrop.errors import BadInput
from caltrop.games.harn import muster, wording
from caltrop.games.harn.creature import MOST_MEMBERS, Creature, Text
from caltrop.games.harn.modifiers import share
from caltrop.games.harn.records import Fighter
from caltrop.table.journal_file import reading

MOST_FIGHTERS = 40
MOST_FEET = 10_000
WOUNDS_AT_ONCE = 64  # More than one attack can give.
SEVERITIES = " MSSGG"  # By injury level, for an injury that came with no letter.
Side = Literal["party", "swarm"]
Count = Annotated[int, Field(ge=0, le=10 * MOST_MEMBERS)]


class Model(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Seat(Model):
    """What the table keeps about a person or a swarm, beside the rules' own `Fighter`."""

    name: Text
    side: Side
    real_dice: bool = False
    apart: bool = False  # Out of reach, in a fight with no map.
    cornered: bool = False  # A swarm that cannot flee.
    missile: Count | None = None  # The arm that it is shooting with.
    wounds: list[Annotated[str, Field(pattern=r"^[MSGK][1-5]")]] = []  # A person's, as "S2 to the left thigh".


class Bout(Model):
    """One action that is owed."""

    actor: Count
    target: Count | None = None
    members: Count = 0  # Of the swarm, on the person.


class Turn(Model):
    actor: Count | None = None  # None until someone acts, so that Initiative is read as late as it can be.
    tested: bool = False  # The swarm's morale has been tested or waived.
    bouts: list[Bout] | None = None  # What is left of the turn, once it has begun.
    advantage: Bout | None = None
    spent: bool = False  # It has had its tactical advantage.


class Clock(Model):
    round: Count = 1
    acted: list[Count] = []
    turn: Turn = Field(default_factory=lambda: Turn())


class _Saved(Model):
    creatures: list[Creature] = Field(max_length=MOST_FIGHTERS)
    seats: list[Seat]
    fighters: list[dict[str, bool | Count | list[Count]]]
    clock: Clock
    rulings: dict[str, str]
    feet: int = Field(ge=1, le=MOST_FEET)


class Contact:
    """Who can get at whom. This one has no map, and a map overrides it. Fighters are given by their `who`."""

    def touching(self, battle: "Battle", who: int) -> list[int]:
        """Its standing opponents within reach, in the order in which a swarm is shared out."""
        seats = battle.seats
        return [foe for foe in battle.foes(who) if not (seats[who].apart or seats[foe].apart)]

    def in_sight(self, battle: "Battle", who: int) -> list[int]:
        """Those that it can shoot at."""
        return battle.foes(who)

    def feet(self, battle: "Battle", who: int, target: int) -> int:
        return battle.feet

    def members_on(self, battle: "Battle", swarm: int, person: int) -> int:
        """HS2"""
        return shared_out(battle.fighters[swarm], self.touching(battle, swarm)).get(person, 0)

    def others_on(self, battle: "Battle", person: int, attacker: int) -> int:
        """HS5: how many people the rest of those on a person count as."""
        return 0


def shared_out(swarm: Fighter, opponents: list[int]) -> dict[int, int]:
    return {who: share(swarm.standing, len(opponents), position) for position, who in enumerate(opponents)}


@dataclass
class Battle:
    """The three lists run side by side, and a fighter's `who` is its place in them."""

    rulings: dict[str, str]
    contact: Contact = field(default_factory=Contact)
    creatures: list[Creature] = field(default_factory=list)
    seats: list[Seat] = field(default_factory=list)
    fighters: list[Fighter] = field(default_factory=list)
    clock: Clock = field(default_factory=Clock)
    feet: int = 50  # The range of every shot, in a fight with no map.

    def add(self, creature: Creature, side: Side, count: int = 1, name: str = "", real_dice: bool = False) -> int:
        if len(self.seats) >= MOST_FIGHTERS:
            raise BadInput(f"A fight holds at most {MOST_FIGHTERS} people and swarms. Leave someone out.")
        seat = Seat(name=self.unused_name(name or creature.name), side=side, real_dice=real_dice)
        if side == "party":
            seat.wounds = [f"{SEVERITIES[i.level]}{i.level} {i.location}".strip() for i in creature.injuries]
        self._seat(creature, seat, count)
        return len(self.seats) - 1

    def _seat(self, creature: Creature, seat: Seat, count: int) -> Fighter:
        room = WOUNDS_AT_ONCE if seat.side == "party" else 0
        self.fighters.append(muster.fighter(creature, count, len(self.seats), seat.name, room))
        self.creatures.append(creature)
        self.seats.append(seat)
        return self.fighters[-1]

    def unused_name(self, name: str) -> str:
        taken = {seat.name for seat in self.seats}
        names = [name, *(f"{name[:76]} {number}" for number in range(2, MOST_FIGHTERS + 2))]
        return next(free for free in names if free not in taken)

    def side(self, side: Side) -> list[Fighter]:
        return [one for one in self.fighters if self.seats[one.who].side == side]

    def is_swarm(self, who: int) -> bool:
        return self.seats[who].side == "swarm"

    def foes(self, who: int) -> list[int]:
        return [one.who for one in self.side("party" if self.is_swarm(who) else "swarm") if one.standing]

    def fighter(self, who: int) -> Fighter:
        if not 0 <= who < len(self.fighters):
            raise BadInput(f"There is no fighter {who} in this fight. Reload the page.")
        return self.fighters[who]

    def note_wounds(self) -> None:
        """Moves new wounds from the rules' lists to the seats, where the GM can rewrite them."""
        for seat, one in zip(self.seats, self.fighters, strict=True):
            seat.wounds += wording.wounds_of(one)
            one.listed = 0

    def copy(self) -> "Battle":
        unchanging = [self.contact, *self.creatures, *(one.body for one in self.fighters)]
        return copy.deepcopy(self, {id(part): part for part in unchanging})

    def saved(self) -> dict[str, Any]:
        """The named parts of a journal's state. It holds the creatures, so the library can change without harm."""
        return {
            "creatures": [creature.model_dump(mode="json") for creature in self.creatures],
            "seats": [seat.model_dump() for seat in self.seats],
            "fighters": [{k: v for k, v in muster.saved(one).items() if k != "wounds"} for one in self.fighters],
            "clock": self.clock.model_dump(),
            "rulings": self.rulings,
            "feet": self.feet,
        }

    @classmethod
    def load(cls, state: Mapping[str, Any], contact: Contact | None = None) -> "Battle":
        """Parts of the state that are not a fight's are left alone."""
        with reading():
            saved = _Saved.model_validate(state)
            battle = cls(saved.rulings, contact or Contact(), clock=saved.clock, feet=saved.feet)
            for creature, seat, data in zip(saved.creatures, saved.seats, saved.fighters, strict=True):
                one = battle._seat(creature, seat, 1)
                fresh = muster.saved(one)
                if any(isinstance(value, list) != isinstance(fresh[name], list) for name, value in data.items()):
                    raise TypeError
                muster.restore(one, data)
            battle._check()
        return battle

    def _check(self) -> None:
        """An imported game may hold anything."""
        muster.rules(self.rulings)
        turn = self.clock.turn
        bouts = [*(turn.bouts or []), *([turn.advantage] if turn.advantage else [])]
        named = [*self.clock.acted, turn.actor, *(who for bout in bouts for who in (bout.actor, bout.target))]
        sound = self.side("party") and self.side("swarm") and max(who or 0 for who in named) < len(self.seats)
        for seat, one in zip(self.seats, self.fighters, strict=True):
            sound = sound and max(one.weapon, seat.missile or 0) < len(one.body.arms)
            sound = sound and (one.standing <= 1 or sum(one.members) == one.standing) and not one.listed
        if not sound:
            raise ValueError
