"""Casting through a spell mast."""

from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.drase import terms
from caltrop.games.drase.body import Body
from caltrop.games.drase.catalogue import WEAPONS
from caltrop.games.drase.creature import LIBRARY
from caltrop.games.drase.effects import effect_of
from caltrop.games.drase.refusals import Refusal, refuse
from caltrop.games.drase.rules.harm import attack_with, is_down, suffer
from caltrop.games.drase.rules.rounds import roll_defense
from caltrop.games.drase.rules.spells import Spell, cast, cast_refusal, pooled_mana
from caltrop.games.drase.rulings import Ruled, ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.people import Target, told
from caltrop.games.drase.terms import DamageWord
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Situation, Told

SPELL = "More about the spell"


def _masts() -> list[str]:
    return [name for name, entry in WEAPONS.all().items() if entry.mast]


class MastOptions(Target):
    mast: str = option("spell-mast-land", "Mast", "Which spell mast.", names=_masts)
    user: str = option("mage", "User", "The creature that casts.", names=LIBRARY.names, creature=True)
    mana: int | None = option(None, "User's mana", "Blank takes the creature's.", 0, 10_000)
    chained: int = option(2, "Chained mages", "Mages who lend their mana, besides the user.", 0, 100)
    chained_mana: int = option(6, "Mana of each", "What each chained mage has.", 0, 10_000)
    distance: int = option(80, "Distance", "Tiles to the target.", 0, 5000)
    spell_level: int = option(1, "Spell's level", "It costs 4 mana a level, or 1 at level 0.", 0, 30)
    damage: str = option("", "Spell's damage", "Dice or a number. Blank is a spell that makes no attack.")
    attack: int | None = people.attack_option()
    type: DamageWord = people.type_option("fire", SPELL)
    cost: int | None = option(None, "Spell's mana", "Blank goes by its level.", 0, 1000, group=SPELL)
    spell_range: int = option(10, "Spell's own range", "In tiles. A mast cannot carry range 0.", 0, 5000, group=SPELL)
    unavoidable: bool = option(False, "Unavoidable", "The spell needs no roll to hit.", group=SPELL)
    bonus: int = people.bonus_option(SPELL)

    def blanks(self) -> dict[str, object]:
        user = people.someone("", self.user)
        own = {"mana": user.mana, "attack": user.magic_modifier + user.level_bonus}
        return {**super().blanks(), **own, "cost": terms.spell_cost(self.spell_level)}


@record
class Casting:
    user: Body
    chained: list[Body]
    spell: Spell
    attacks: bool
    target: Body
    ruled: Ruled


class Cast(NamedTuple):
    hit: bool
    incapacitated: bool
    damage: int
    own_mana: int
    mana_left: int


def _casting(asked: MastOptions, rulings: Rulings) -> Casting:
    mast = WEAPONS.find(asked.mast).make()
    user = people.changed(people.someone("", asked.user), mana=asked.mana, aim_dice=asked.bonus)
    people.aim_for(user, asked.attack, user.magic_modifier)
    chained = [people.someone(f"Chained mage {n}", number=n) for n in range(1, asked.chained + 1)]
    for mage in chained:
        mage.mana = asked.chained_mana
    cost = terms.spell_cost(asked.spell_level) if asked.cost is None else asked.cost
    spell = Spell(
        cost, asked.spell_range, effect_of("the spell", "DC8", asked.damage or "0", asked.type, option="damage")
    )
    fixes = {
        Refusal.NOT_A_MAST: (f"Choose from {', '.join(_masts())}, not the {mast.name}.", "mast"),
        Refusal.TOO_MANY_CHAINS: (f"The {mast.name} takes {mast.chains}, not {asked.chained}.", "chained"),
        Refusal.TOUCH_SPELL: ("Choose a spell whose range is not 0.", "spell-range"),
        Refusal.BEYOND_MAST: (f"The {mast.name} reaches {mast.mast_range} tiles, not {asked.distance}.", "distance"),
        Refusal.NO_MANA_FOR_SPELL: (f"It costs {cost}, and they have {pooled_mana(user, chained)} in all.", "mana"),
    }
    refusal = cast_refusal(mast, user, chained, spell, asked.distance)
    refuse(refusal, *fixes.get(refusal, ()))
    return Casting(user, chained, spell, bool(asked.damage) and not asked.unavoidable, asked.body(), ruled(rulings))


def cast_through_mast(dice: Dice, casting: Casting) -> Cast:
    user, target, effect, before = casting.user, casting.target, casting.spell.effect, casting.user.mana
    cast(dice, user, casting.chained, casting.spell)
    if casting.attacks:
        roll_defense(dice, target, casting.ruled)
        attack = user.magic_modifier + user.level_bonus + user.aim
        hit, damage = attack_with(dice, effect, attack, user.aim_dice, target, False, casting.ruled)
    else:
        hit, damage = True, suffer(dice, target, effect, casting.ruled)
    return Cast(hit, is_down(target), damage, before - user.mana, pooled_mana(user, casting.chained))


def _tell(casting: Casting, result: Cast) -> Told:
    opening = "The spell " + (f"hits for {result.damage}" if result.damage else "lands" if result.hit else "misses")
    paid = f"The chained pay {casting.spell.cost - result.own_mana} mana, and the user {result.own_mana}"
    return told(opening, [casting.target] if result.damage else (), paid)


MAST = Situation(
    name="mast",
    title="Casting through a spell mast",
    about="A spell at a mast's range, paid for by the mages chained to it.",
    options=MastOptions,
    setup=_casting,
    rule=cast_through_mast,
    chances={"hit": "Lands", "incapacitated": "Incapacitated"},
    amounts={**people.DAMAGE, "own_mana": "User's mana spent", "mana_left": "Mana left in all"},
    tell=_tell,
    details=lambda casting, result: people.victims_json([casting.target]),
    rulings=(*people.ATTACK_RULINGS, *people.DAMAGE_RULINGS),
    examples={
        "A level 4 spell on two apprentices": {"spell-level": 4, "damage": "4d10"},
        "Ship to ship": {"mast": "spell-mast-naval-small", "chained": 4, "distance": 180, "damage": "2d10+2"},
    },
)
