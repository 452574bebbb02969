"""A creature in play."""

from collections.abc import Iterable

from caltrop.dice import record
from caltrop.games.drase import terms
from caltrop.games.drase.creature import Creature
from caltrop.games.drase.saving import changes
from caltrop.games.drase.terms import FULL_ACTION, STATUSES, Damage, Status, Water

NO_SPEED = -1


@record
class Body:
    """Attributes are modifiers here. `start_round` gives it its movement."""

    name: str
    who: int  # Tells one loader from another.
    size: float
    most_hp: int
    ac: int
    power: int
    finesse: int
    endurance: int
    intelligence: int
    magic_modifier: int
    level_bonus: int
    attack: int
    damage: int
    own_speed: int
    jump: int
    trap_career: int
    breath_career: int
    mounted: bool
    heavy_armor: bool
    swims: bool
    breathes_water: bool
    flies: bool
    humanoid: bool
    resistant: tuple[bool, ...]  # By `Damage`.
    vulnerable: tuple[bool, ...]
    aim: int = 0  # Any other bonus to hit with a siege weapon or a spell.
    aim_dice: int = changes(0)  # Bonus dice on those attacks. A malus is negative.
    hp: int = changes(0)
    temporary_hp: int = changes(0)
    mana: int = changes(0)
    wound_dice: int = changes(0)  # Owed, for the GM to roll.
    defense_bonus: int = changes(0)  # In dice.
    defense_swing: int = changes(0)  # What those dice gave this round.
    movement: float = changes(0.0)  # Tiles left this round.
    moved: bool = changes(False)
    dashing: bool = changes(False)
    half_actions: int = changes(FULL_ACTION)
    reaction: bool = changes(True)
    surprised: bool = changes(False)
    statuses: list[int] = changes([0] * STATUSES)  # Stacks or rounds, by `Status`.
    gained: list[int] = changes([0] * STATUSES)  # Those of them that came this round.
    in_pit: bool = changes(False)  # It loses next round's movement.
    held: bool = changes(False)  # By a beartrap.
    held_damage: int = changes(0)
    blasts: int = changes(0)  # A bit for each kind of fougasse that has caught it this round.
    water: Water = changes(Water.DRY)
    rounds_under: int = changes(0)


def _by_damage(names: Iterable[str]) -> tuple[bool, ...]:
    return tuple(kind.name.lower() in names for kind in Damage)


def body_of(creature: Creature, who: int = 0, name: str = "") -> Body:
    power, level_bonus = terms.modifier(creature.power), terms.level_bonus(creature.level)
    return Body(
        name=name or creature.name,
        who=who,
        size=float(creature.size),
        most_hp=creature.hp,
        ac=creature.ac,
        power=power,
        finesse=terms.modifier(creature.finesse),
        endurance=terms.modifier(creature.endurance),
        intelligence=terms.modifier(creature.intelligence),
        magic_modifier=creature.magic_modifier,
        level_bonus=level_bonus,
        attack=power + level_bonus if creature.attack is None else creature.attack,
        damage=creature.damage,
        own_speed=NO_SPEED if creature.speed is None else creature.speed,
        jump=creature.jump,
        trap_career=creature.trap_career,
        breath_career=creature.breath_career,
        mounted=creature.mounted,
        heavy_armor=creature.heavy_armor,
        swims=creature.swims,
        breathes_water=creature.breathes_water,
        flies=creature.flies,
        humanoid=creature.humanoid,
        resistant=_by_damage(creature.resistant),
        vulnerable=_by_damage(creature.vulnerable),
        hp=creature.hp,
        mana=terms.mana_pool(creature.magic),
        defense_bonus=creature.defense_bonus,
    )


def status_words(status: int, amount: int) -> str:
    name = terms.word(Status(status))
    return f"{name} for {terms.counted(amount, 'round')}" if status >= Status.BLINDED else f"{amount} {name}"


def conditions(body: Body) -> list[str]:
    """All that ails a creature, in words."""
    return [
        *["Incapacitated"] * (body.hp <= 0),
        *(status_words(status, amount) for status, amount in enumerate(body.statuses) if amount),
        *["no movement next round"] * body.in_pit,
        *[f"{'Slowed' if body.size > 0.5 else 'Rooted'} until the trap is removed"] * body.held,
        *[f"owes {body.wound_dice} wound {'die' if body.wound_dice == 1 else 'dice'}"] * (body.wound_dice > 0),
    ]
