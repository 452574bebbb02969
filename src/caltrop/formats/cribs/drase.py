"""Drase's crib."""

from collections.abc import Sequence
from typing import Any

from caltrop import games
from caltrop.dice.referee import Referee
from caltrop.formats.cribs.parts import HOUSE, NONE, Section, d20_needed, short
from caltrop.formats.found import label
from caltrop.games.drase import catalogue
from caltrop.games.drase.body import NO_SPEED, body_of
from caltrop.games.drase.creature import Creature
from caltrop.games.drase.entries import Entry, Recipe
from caltrop.games.drase.rules import dropped, rolls, rounds, traps, water
from caltrop.games.drase.rulings import Ruled, ruled
from caltrop.games.drase.terms import ROUNDS_A_MINUTE
from caltrop.kit.ledger import UNSET, Rulings

HOUSE_TRAITS = ("variable-cut", "cover-piercer")


def sections(party: Sequence[Creature], rulings: Rulings) -> list[Section]:
    rules = ruled(rulings)
    head = ["Name", "HP", "AC", "END Save", "Power", "Level Bonus", "Speed", "Breath in combat", "Out of it"]
    head += [f"Detects on{HOUSE}", f"Avoids on{HOUSE}", "Pit spikes"]
    return [
        Section("The party", table=[head, *(_member(one, rules) for one in party)], wide=True),
        *_procedure(rules),
        _house(rulings),
        Section("Fougasses: 15 HP, AC 10, set off by any magical hit", table=_fougasses(), wide=True),
        Section("Field works", table=_works(), wide=True),
        Section("Crew weapons", table=_weapons(), wide=True),
    ]


def _member(creature: Creature, rules: Ruled) -> list[object]:
    body, pit = body_of(creature), catalogue.TRAPS.find("pitfall")
    dashing = body_of(creature)
    dashing.dashing = True
    spiked = traps.step_on(Referee(0), dashing, pit.make(size=body.size, spikes=True), False, rules)
    breaths = [f"{water.breath(body, True, rules)} rd", f"{water.breath(body, False, rules) / ROUNDS_A_MINUTE:g} min"]
    return [
        short(body.name),
        body.hp,
        body.ac,
        rolls.defense(body, against_endurance=True),
        f"{body.power:+}",
        f"{body.level_bonus:+}",
        f"{rounds.speed(body, rules):g}{HOUSE * (body.own_speed == NO_SPEED)}",
        *([NONE, NONE] if body.breathes_water else breaths),
        d20_needed(lambda dice: traps.detect(dice, body, pit.make(), 0, False, rules)),
        d20_needed(lambda dice: traps.dodges(dice, body_of(creature), pit.make(), rules)),
        spiked.damage,
    ]


def _procedure(rules: Ruled) -> list[Section]:
    drowning = "2d6 for each round without breath so far" if rules.rising_drowning else "2d6"
    rock = "; ".join(f"{fall}+, {dropped.rock_dice(fall)}d10 to {dropped.rock_victims(fall)}" for fall in (1, 2, 4))
    wet = [
        (
            "DW1",
            "Water stops Burning. Waist-deep cancels fire vulnerability, or else gives resistance. Immersed: both.",
        ),
        ("DW3", "Immersed: no long range, half range unless thrown. Non-swimmers: 1 melee malus."),
        ("DW5", f"Out of breath: {drowning} at each round's end. One tile of air restores it all."),
        ("DS1", f"Rock, an attack, by tiles of fall: {rock}."),
        ("DS2", "Cauldron: 2d10 Fire. Quicklime: 1d10 Acid, Blinded 3 rounds. Both unavoidable."),
    ]
    a_move = catalogue.TRAPS.find("beartrap").move_damage
    trapped = [
        ("DT1", "Detect, out of combat: d20. Ending a turn beside a trap reveals it."),
        ("DT5", "Avoid: d20, for the reaction. Never on a dash. Reaction moves spring nothing."),
        ("DT8", "Pitfall: no movement next round. Traps take nothing larger than themselves."),
        ("DT9", f"Beartrap: Slowed, and {a_move} a move; size ½ is Rooted. A full action removes it."),
    ]
    return [Section("Water and dropped weapons", wet), Section("Traps", trapped)]


def _house(rulings: Rulings) -> Section:
    def said(*names: str) -> str:
        text = "; ".join(games.game("drase").ledger.leaned_on(names, rulings))
        return f"{text[0].upper()}{text[1:]}.{HOUSE}"

    stacks = [f"{name}-damage" for name in ("burning", "poisoned") if rulings[f"{name}-damage"] != UNSET]
    lines = [
        ("DH1", said("attack", "attack-action", "difficulty", "ties")),
        ("DH2", said("bonus-die", "cover", "long-range")),
        ("DH3", said("resistance", "vulnerability", "stack-loss", *stacks)),
        ("DH4", said("dash", "diagonals", "climb", "slowed")),
    ]
    return Section("House rules", lines)


def _in_force(shelf: catalogue.Shelf[Any]) -> list[Any]:
    """The bundled entries, with the GM's changes to them. More would not fit."""
    return [entry for name, entry in shelf.all().items() if name in shelf.bundled]


def _effect(entry: Entry) -> list[str]:
    harm = [f"{entry.damage}\xa0{entry.type.title()}"] * (entry.damage != "0")
    return [*harm, *(f"{amount} {status.title()}" for status, amount in entry.inflicts.items())]


def _fougasses() -> list[list[str]]:
    return [["Kind", "Area", "Unavoidable", "Leaves"]] + [
        [
            label(entry.name),
            f"{entry.wide} × {entry.long}{' in front' * entry.in_front}",
            ", ".join(_effect(entry)) or NONE,
            f"{entry.leaves}, {entry.rounds} rounds" if entry.leaves else NONE,
        ]
        for entry in _in_force(catalogue.FOUGASSES)
    ]


def _time(recipe: Recipe) -> str:
    def spent(minutes: float) -> str:
        return f"{minutes / 60:g} h" if minutes >= 60 else f"{minutes:g} min"

    if recipe.minutes is None:
        return ("the GM's call", "a half action", "a full action")[recipe.half_actions]
    shovel = f", shovel {spent(recipe.shovel_minutes)}" if recipe.shovel_minutes else ""
    return f"{spent(recipe.minutes)}{' ÷ Power mod' * recipe.divided_by_power}{shovel}"


def _works() -> list[list[object]]:
    table: list[list[object]] = [["Work", "Effect", "HP", "Build", "Remove"]]
    for work in _in_force(catalogue.WORKS):
        spared = ["at half speed"] * work.care_avoids + ["in heavy armor"] * work.armor_avoids
        effects = {
            f"but not on foot {' or '.join(spared)}": spared,
            f"stops mounts{' that cannot jump it' * work.jumpable}": work.stops_mounted,
            f"difficult ({work.difficult})": work.difficult > 1,
            f"height {work.height:+}": work.height,
            f"¾ cover {work.cover}": work.cover != "none",
            "vulnerable to fire": work.fire_vulnerable,
        }
        said = ", ".join(
            [*(f"{harm} a tile" for harm in _effect(work)), *(text for text, applies in effects.items() if applies)]
        )
        table.append([label(work.name), said, work.hp or NONE, _time(work.build), _time(work.remove)])
    return table


def _weapons() -> list[list[object]]:
    table: list[list[object]] = [["Weapon", "Damage", "Against", "Range", "Load", "Also"]]
    for weapon in _in_force(catalogue.WEAPONS):
        also = [*["cooperative"] * weapon.cooperative, *[f"{weapon.mana} mana{HOUSE}"] * bool(weapon.mana)]
        also += [trait.replace("-", " ") + HOUSE * (trait in HOUSE_TRAITS) for trait in weapon.traits]
        also += ["lands 1d4 tiles beyond the aim"] * ("pot-mortar" in weapon.traits)
        against = ("END" if weapon.against == "endurance" else "AC") + f", {weapon.area} × {weapon.area}" * (
            weapon.area > 1
        )
        shot = [", ".join(_effect(weapon)), against] if _effect(weapon) else ["a pot", NONE]
        if weapon.mast:
            figures = [NONE, NONE, weapon.mast.range, NONE, f"casts spells; {weapon.mast.chains} chains"]
        else:
            figures = [*shot, "/".join(map(str, weapon.range)), weapon.loading, ", ".join(also)]
        table.append([weapon.name[:1].upper() + weapon.name[1:], *figures])
    return table
