"""What the situations share: who is on the receiving end, and the words for what became of them."""

from collections import Counter
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from caltrop.dice.rule import Rule
from caltrop.games.drase import terms
from caltrop.games.drase.body import Body, body_of, conditions
from caltrop.games.drase.creature import LIBRARY, Creature
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.terms import Damage, Water
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Exact, Told

Depth = Literal["dry", "waist-deep", "immersed"]
TARGET = "More about the target"
ATTACK_RULINGS = ("ties", "criticals", "bonus-die")
DAMAGE_RULINGS = ("resistance", "vulnerability")
STACK_RULINGS = ("burning-damage", "poisoned-damage", "stack-loss")
DAMAGE = {"damage": "Damage"}
ANYONE_DOWN = {"incapacitated": "Anyone Incapacitated"}
GROUP_AMOUNTS = {"damage": "Damage in all", "down": "Number Incapacitated"}
THOROUGH = 60_000_000  # A budget for the exact odds of a large group or a long volley.


class Toll(NamedTuple):
    """What befell one creature."""

    hit: bool
    damage: int
    down: bool


class GroupToll(NamedTuple):
    hit: bool
    incapacitated: bool
    damage: int
    down: int


def group_odds(toll_of: Rule) -> list[Exact]:
    """Once a victim's `Toll` is known, nothing else about it matters.

    The damage is solved apart from the counts, since together they have many times more totals. That works only
    where the first rule adds up the tolls in its own variables, so each situation has its own loop.
    """
    matters = {toll_of: lambda state: 0}
    return [Exact(("damage",), matters, THOROUGH), Exact((), matters, THOROUGH)]


def water_of(depth: Depth) -> Water:
    return Water[depth.upper().replace("-", "_")]


def modifier_option(label: str, about: str = "", group: str = "") -> Any:
    return option(None, label, about or f"The {label}. Blank takes the creature's.", -10, 10, group=group)


def level_option() -> Any:
    return option(None, "Level", "It sets the Level Bonus. Blank takes the creature's.", 0, 40)


def attack_option() -> Any:
    return option(None, "Attack", "The whole flat bonus to hit. Blank is the modifier and Level Bonus.", -20, 60)


def bonus_option(group: str = "") -> Any:
    return option(0, "Bonus dice", "Any other bonus on the attack, in dice. A malus is negative.", -10, 10, group=group)


def type_option(default: str, group: str = "") -> Any:
    return option(default, "Damage type", "The kind of damage.", group=group)


def changed(body: Body, level: int | None = None, **figures: float | None) -> Body:
    """A creature, under the figures that were typed in place of its own."""
    if level is not None:
        body.level_bonus = terms.level_bonus(level)
    for name, figure in figures.items():
        if figure is not None:
            setattr(body, name, figure)
    return body


def someone(name: str, who: str = "", number: int = 0) -> Body:
    """The creature called `who`, or else a plain person with no modifiers."""
    return body_of(LIBRARY.find(who) if who else Creature(name=name), number)


def aim_for(body: Body, attack: int | None, modifier: int) -> None:
    """Makes up the difference between a typed attack bonus and the creature's own."""
    body.aim = 0 if attack is None else attack - modifier - body.level_bonus


class Someone(Options):
    who: str = option("soldier", "Who", "A creature from your library.", names=LIBRARY.names, creature=True)

    def body(self) -> Body:
        return body_of(LIBRARY.find(self.who))

    def blanks(self) -> dict[str, object]:
        creature, body = LIBRARY.find(self.who), self.body()
        own = creature.model_dump(include={"hp", "level", "size", "speed", "jump", "defense_bonus"})
        return own | {name: getattr(body, name) for name in ("finesse", "endurance", "intelligence")}


class Mortal(Someone):
    hp: int | None = option(None, "HP", "Hit points now. Blank takes the creature's.", 1, 10_000)
    temporary_hp: int = option(0, "Temporary HP", "These are lost first.", 0, 1000, group=TARGET)

    def body(self) -> Body:
        """A creature on more HP than its own has that many at most."""
        body = changed(super().body(), hp=self.hp, temporary_hp=self.temporary_hp)
        body.most_hp = max(body.most_hp, body.hp)
        return body


class Victim(Mortal):
    resistant: bool = option(False, "Resistant", "The target resists this damage.", group=TARGET)
    vulnerable: bool = option(False, "Vulnerable", "The target is vulnerable to this damage.", group=TARGET)
    target_water: Depth = option("dry", "Target's water", "How deep the target is in water.", group=TARGET)

    def body(self) -> Body:
        body = super().body()
        body.resistant = (True,) * len(Damage) if self.resistant else body.resistant
        body.vulnerable = (True,) * len(Damage) if self.vulnerable else body.vulnerable
        body.water = water_of(self.target_water)
        return body

    def group(self, count: int) -> list[Body]:
        bodies = [self.body() for _ in range(count)]
        for number, body in enumerate(bodies if count > 1 else (), 1):
            body.name = f"{body.name} {number}"
        return bodies


class Target(Victim):
    who: str = option("soldier", "Target", "A creature from your library.", names=LIBRARY.names, creature=True)
    defense: int | None = option(None, "Defense", "The target's AC or Save. Blank takes the creature's.", 0, 60)
    defense_bonus: int | None = option(
        None, "Defense dice", "The target's defense bonus, in dice. A malus is negative.", -10, 10, group=TARGET
    )

    def body(self) -> Body:
        body = changed(super().body(), defense_bonus=self.defense_bonus)
        if self.defense is not None:
            body.ac, body.endurance = self.defense, self.defense - terms.save(0)
        return body

    def blanks(self) -> dict[str, object]:
        return {**super().blanks(), "defense": self.body().ac}


def _fate(body: Body, for_gm: bool) -> str:
    at_risk = 2 * body.hp < body.most_hp and not body.wound_dice and not is_down(body)
    private = [f"{body.hp} HP left" if body.hp > 0 else f"at {body.hp} HP", *["a wound die due"] * at_risk]
    return ", ".join(private * for_gm + conditions(body))


def told(opening: str, bodies: Sequence[Body] = (), closing: str = "") -> Told:
    """One line that ends with how the victims are. Only the GM hears their HP."""

    def line(for_gm: bool) -> str:
        fates = [_fate(body, for_gm) for body in bodies]
        if len(fates) > 1 and len(set(fates)) == 1:
            said = [f"Each: {fates[0]}"] if fates[0] else []
        elif len(fates) > 3:
            ailing = Counter(condition for body in bodies for condition in conditions(body))
            said = [f"{count} of {len(bodies)}: {condition}" for condition, count in ailing.items()]
        else:
            said = [f"{body.name}: {fate}" for body, fate in zip(bodies, fates, strict=True) if fate]
        return " ".join(f"{part}." for part in [opening, *said, closing] if part)

    return Told(line(True), line(False))


def victims_json(bodies: Sequence[Body]) -> dict[str, Any]:
    return {"victims": [{"name": body.name, "hp": body.hp, "conditions": conditions(body)} for body in bodies]}
