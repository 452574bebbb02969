"""Several rounds of fire from one crew weapon."""

from collections.abc import Hashable
from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import refuse
from caltrop.games.drase.rules import weapons
from caltrop.games.drase.rules.rounds import roll_defense
from caltrop.games.drase.rules.weapons import Weapon
from caltrop.games.drase.rulings import Ruled, ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.people import told
from caltrop.games.drase.situations.shooting import RULINGS, FiringOptions, refuse_shot
from caltrop.games.drase.terms import counted
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Exact, Situation, Told


class VolleyOptions(FiringOptions):
    crew: int = option(2, "Crew", "Everyone at the weapon, with the firer.", 1, 12)
    rounds: int = option(3, "Rounds", "Rounds of loading and firing.", 1, 30)
    loaded: bool = option(False, "Starts loaded", "The first shot needs no loading.")


@record
class Volley:
    weapon: Weapon
    crew: tuple[Body, ...]  # The firer is first.
    target: Body
    distance: int
    cover: bool
    cut: bool
    rounds: int
    ruled: Ruled


class Fired(NamedTuple):
    incapacitated: bool
    damage: int
    shots: int


def crew_of(firer: Body, size: int) -> tuple[Body, ...]:
    return firer, *(people.someone(f"Loader {number}", number=number) for number in range(1, size))


def _volley(asked: VolleyOptions, rulings: Rulings) -> Volley:
    weapon, in_force = asked.engine(True), ruled(rulings)
    firer = asked.gunner(weapon)
    refuse_shot(weapons.shot_refusal(weapon, firer, asked.distance, asked.cut, in_force), weapon, firer, asked.distance)
    more = f"Give the {weapon.name} a crew of {weapon.least_crew} or more, not {asked.crew}."
    refuse(weapons.crew_refusal(weapon, asked.crew), more, "crew")
    if asked.crew == 1:
        refuse(weapons.load_refusal(asked.engine(False), firer), f"Give {firer.name} a larger crew.", "crew")
    weapon, crew = asked.engine(asked.loaded), crew_of(firer, asked.crew)
    return Volley(weapon, crew, asked.body(), asked.distance, asked.cover, asked.cut, asked.rounds, in_force)


def keep_firing(dice: Dice, volley: Volley) -> Fired:
    """The crew fire on after the target drops, so the damage is what they can deal."""
    weapon, firer, target, ruled = volley.weapon, volley.crew[0], volley.target, volley.ruled
    damage, shots, all_hp = 0, 0, target.hp + target.temporary_hp
    for number in range(volley.rounds):
        dice.note(f"Round {number + 1}", "DB2")
        weapons.muster(dice, weapon, volley.crew, ruled)
        roll_defense(dice, target, ruled)
        while weapons.ready(dice, weapon, volley.crew, volley.distance, ruled):
            blow = weapons.shoot(dice, weapon, firer, target, volley.distance, volley.cover, volley.cut, ruled)
            damage += blow.damage
            shots += 1
    return Fired(damage >= all_hp, damage, shots)


def _what_matters(volley: Volley) -> Hashable:
    """The target's HP do not, since the running total of damage tells them."""
    weapon, target = volley.weapon, volley.target
    crew = tuple((member.half_actions, member.mana, member.defense_swing) for member in volley.crew)
    return weapon.loaded, weapon.first_loader, weapon.second_loader, crew, target.defense_swing


def _tell(volley: Volley, result: Fired) -> Told:
    opening = f"{counted(result.shots, 'shot')} in {counted(volley.rounds, 'round')}, for {result.damage} damage"
    dry = volley.crew[0].mana < weapons.shot_mana(volley.weapon, volley.ruled)
    return told(opening, [volley.target], "The firer is out of mana" * dry)


def _caveats(volley: Volley) -> list[str]:
    weapon = volley.weapon
    area = f"This is for one creature. Each in the {weapon.area} × {weapon.area} area fares alike."
    return [area] * (weapon.area > 1)


VOLLEY = Situation(
    name="volley",
    title="Rounds of fire",
    about="A crew loads and fires at one target for some rounds, while the mana lasts.",
    options=VolleyOptions,
    setup=_volley,
    rule=keep_firing,
    chances={"incapacitated": "Target Incapacitated"},
    amounts={**people.DAMAGE, "shots": "Shots"},
    tell=_tell,
    details=lambda volley, result: people.victims_json([volley.target]),
    caveats=_caveats,
    rulings=RULINGS,
    examples={
        "Three at a ballista": {"weapon": "firefly-ballista", "crew": 3, "firer": "soldier", "who": "adventurer"},
        "An arcane crossbow on 3 mana": {"weapon": "naval-arcane-crossbow", "firer": "mage", "mana": 3, "rounds": 3},
    },
    exact=[Exact(matters={weapons.shoot: _what_matters}, budget=people.THOROUGH)],
)
