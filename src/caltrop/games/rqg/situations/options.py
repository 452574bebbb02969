"""Options that several situations share, and the records that they make."""

from enum import IntEnum
from typing import Literal, TypeVar

from caltrop.errors import BadInput
from caltrop.games.rqg.body import Body, body_of, is_down
from caltrop.games.rqg.creature import LEG_ARMOR, LIBRARY, MOST_ARMOR, MOST_HP, MOST_SIZ, MOST_SKILL, Creature, Plan
from caltrop.games.rqg.field import FULL_COVER, Field
from caltrop.games.rqg.rulings import Ruled
from caltrop.kit.options import Options, option

E = TypeVar("E", bound=IntEnum)
MOST_CELLS, MOST_COUNT, MOST_SPEED = 200, 1000, 30
WatchName = Literal["unaware", "alert", "looking"]
WATCH = "The alert see caltrops in the open. Stakes show only to someone who is looking for them."
ARMORS = ", ".join(f"{name} {points}" for name, points in LEG_ARMOR.items())


def member(kind: type[E], name: str) -> E:
    return kind[name.upper().replace("-", "_")]


class Who(Options):
    who: str = option("", "Who", "A creature by name. Blank is a typical human.", names=LIBRARY.names, creature=True)
    siz: int | None = option(None, "SIZ", "Its size, if not the creature's own.", 1, MOST_SIZ)
    armor: int | None = option(None, "Armor", f"Worn and natural, on every location: {ARMORS}.", 0, MOST_ARMOR)
    magic: int | None = option(None, "Protection", "Points of magical protection.", 0, MOST_ARMOR)
    hp: int | None = option(None, "Hit points", "Total hit points. Blank works them out.", 3, MOST_HP, group="Body")
    body: Plan | None = option(None, "Body plan", "Its hit table.", group="Body")
    con: int | None = option(None, "CON", "For hit points, and against poison.", 1, 200, group="Body")
    dex: int | None = option(None, "DEX", "For Dodge, and against a trip wire.", 1, 200, group="Body")
    dodge: int | None = option(None, "Dodge", "Used only in a fall. Blank is DEX x 2.", 0, MOST_SKILL, group="Body")
    enc: int | None = option(None, "ENC", "Each point carried comes off Dodge.", 0, 200, group="Body")

    def creature(self) -> Creature:
        base = LIBRARY.find(self.who) if self.who else Creature(name="The victim")
        figures = {name: value for name in Who.model_fields if (value := getattr(self, name)) is not None}
        del figures["who"]
        if self.body not in (None, base.body):
            figures["locations"] = ()
        elif self.armor is not None:
            figures["locations"] = tuple(at.model_copy(update={"armor": 0}) for at in base.locations)
        return base.model_copy(update=figures)

    def blanks(self) -> dict[str, object]:
        creature = self.creature()
        armors = {creature.armor + at.armor for at in creature.hit_table}
        own = creature.model_dump(include={"siz", "magic", "body", "con", "dex", "enc"})
        armor = armors.pop() if len(armors) == 1 else None
        return {**own, "hp": creature.total_hp, "dodge": creature.dodge_skill, "armor": armor}


class Spikes(Options):
    count: int = option(FULL_COVER, "In each cell", "How many caltrops or stakes. Ten cover a cell.", 0, MOST_COUNT)
    stakes: bool = option(False, "Stakes", "They are stakes, not caltrops.", group="Stakes and poison")
    poison: int = option(0, "Poison POT", "Each wound gives a dose. 0 is none.", 0, 100, group="Stakes and poison")
    paralysing: bool = option(False, "Paralysing", "The poison fells and costs no HP.", group="Stakes and poison")
    onset: int = option(3, "Onset", "Rounds until a dose acts. 0 is at once.", 0, 100, group="Stakes and poison")

    def field(self) -> Field:
        if self.paralysing and not self.poison:
            raise BadInput("A paralysing poison needs a strength. Give poison a POT, such as 12.", "poison")
        return Field(self.count, self.stakes, poison=self.poison, paralysing=self.paralysing, onset=self.onset)


class Hiding(Options):
    conceal: int = option(
        0, "Conceal", "The skill of whoever hid them. 0 if nobody did.", 0, MOST_SKILL, group="Spotting"
    )
    conceal_roll: int | None = option(
        None, "Conceal roll", "The d100, if it is already rolled.", 1, 100, group="Spotting"
    )

    def hide(self, field: Field) -> Field:
        if self.conceal_roll and not self.conceal:
            raise BadInput(f"A Conceal roll of {self.conceal_roll} needs its skill. Give conceal too.", "conceal")
        field.conceal, field.conceal_roll = self.conceal, self.conceal_roll or 0
        return field


def standing(creature: Creature, ruled: Ruled, dose_slots: int) -> Body:
    body = body_of(creature, ruled, dose_slots)
    if is_down(body):
        raise BadInput(f"{body.name} is already down from wounds. Heal them in the library, or give more hp.", "who")
    return body
