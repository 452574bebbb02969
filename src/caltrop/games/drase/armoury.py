"""The crew weapons side by side, by the rules that referee them."""

from dataclasses import dataclass
from typing import Any

from caltrop.dice.exact import solve
from caltrop.dice.referee import Referee
from caltrop.games.drase.catalogue import WEAPONS
from caltrop.games.drase.entries import WeaponEntry
from caltrop.games.drase.refusals import Refusal, reason
from caltrop.games.drase.rules import weapons
from caltrop.games.drase.rulings import Ruled, ledger, ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.shooting import FIRER, PLENTY, SHOT, GunneryOptions, ShotOptions, shot_of
from caltrop.games.drase.situations.volley import crew_of
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option
from caltrop.kit.situation import Estimate

ABOUT = "The crew weapons side by side, with damage a round for a crew, a target and a distance."
EXAMPLES = {
    "One soldier alone": {"crew": 1, "firer": "soldier"},
    "Three, at a far ditch": {"crew": 3, "attack": 4, "modifier": 2, "distance": 110, "cover": True},
    "A packed charge": {"crew": 3, "attack": 4, "modifier": 2, "distance": 25, "targets": 6},
}


class ArmouryOptions(GunneryOptions):
    mana: int | None = option(
        None, "Mana", "The firer's. With none, arcane crossbows cannot shoot.", 0, 10_000, group=FIRER
    )
    crew: int = option(2, "Crew", "Everyone at a weapon, with the firer.", 1, 12)
    targets: int = option(1, "Creatures in an area", "How many an area weapon catches.", 1, 50, group=people.TARGET)

    def blanks(self) -> dict[str, object]:
        return {**super().blanks(), "defense": None}  # Some weapons attack AC, and some a Save.


@dataclass(frozen=True)
class Row:
    key: str
    entry: WeaponEntry
    remark: str = ""  # Why there is no damage to show.
    shots: float | None = None  # A round, once the crew are in their stride.
    hit: float | None = None
    damage: float | None = None  # A round.

    @property
    def figures(self) -> list[str]:
        """Damage a round, the chance to hit, and shots a round."""
        shown = (self.damage, ".1f"), (self.hit, ".1%"), (self.shots, ".3g")
        return ["" if figure is None else format(figure, form) for figure, form in shown]

    def json(self) -> dict[str, Any]:
        figures = {"shots_a_round": self.shots, "hit": self.hit, "damage_a_round": self.damage, "remark": self.remark}
        facts = self.entry.model_dump(mode="json", exclude={"like", "rule"})
        return {"weapon": self.key, **facts, "properties": properties(self.entry), **figures}


@dataclass(frozen=True)
class Armoury:
    summary: str
    rows: list[Row]  # The most damage first.
    caveats: list[str]
    house: list[str]
    rulings: dict[str, str]

    def for_chat(self) -> Estimate:
        form = "{}: {} a round ({} to hit, {} shots a round)"
        lines = [(form.format(row.entry.name, *row.figures), "DC2") for row in self.rows if row.damage is not None]
        return Estimate(self.summary, lines, {}, self.house)

    def json(self) -> dict[str, Any]:
        return {**vars(self), "rows": [row.json() for row in self.rows]}


def damage_words(entry: WeaponEntry) -> str:
    if entry.damage == "0":
        return "by the pot" if entry.range else "none"
    against = " and ".join(
        ["END"] * (entry.against == "endurance") + [f"{entry.area} × {entry.area}"] * (entry.area > 1)
    )
    dice = entry.damage + " + 2 × Mod" * ("magic-scaling" in entry.traits)
    return f"{dice} {entry.type.capitalize()}" + f" vs {against}" * bool(against)


def properties(entry: WeaponEntry) -> list[str]:
    """DC1, DC7."""
    found = []
    if entry.range:
        found += [
            f"Ranged ({entry.range[0]} / {entry.range[1]})",
            "Cooperative " * entry.cooperative + f"Loading ({entry.loading})",
        ]
    if entry.mast:
        found.append(f"Spell Mast ({entry.mast.range}, {entry.mast.chains})")
    names = {"variable-cut": "Variable (Cut)", "magic-scaling": "Magic-Scaling"}
    return [
        *found,
        *[f"Size ({' × '.join(map(str, entry.size))})"] * (max(entry.size) > 1),
        *[f"Mana-Weapon ({entry.mana})"] * (entry.mana > 0),
        *(names.get(trait, trait.replace("-", " ").title()) for trait in entry.traits),
        *[f"needs a crew of {entry.least_crew}"] * (entry.least_crew > 1),
        *["portable"] * entry.portable,
        *["goes on a cart"] * entry.cart,
    ]


def rate_of_fire(entry: WeaponEntry, size: int, in_force: Ruled) -> float:
    """DC3: shots a round. The crew drill until a round starts as an earlier one did."""
    dice, weapon = Referee(0), entry.make(pots=PLENTY)
    crew = crew_of(people.changed(people.someone("The firer"), mana=PLENTY), size)
    seen: dict[int, tuple[int, int]] = {}
    shots = 0
    while weapon.loaded not in seen:
        seen[weapon.loaded] = len(seen), shots
        weapons.muster(dice, weapon, crew, in_force)
        while weapons.ready(dice, weapon, crew, 0, in_force):
            weapons.loose(dice, weapon, crew[0], in_force)
            shots += 1
    rounds_before, shots_before = seen[weapon.loaded]
    return (shots - shots_before) / (len(seen) - rounds_before)


def _row(key: str, entry: WeaponEntry, asked: ArmouryOptions, rulings: Rulings, leaned_on: set[str]) -> Row:
    if entry.mast:
        return Row(key, entry, "It carries spells (DC8).")
    weapon = entry.make(loaded=True, pots=1)
    shots = rate_of_fire(entry, asked.crew, ruled(rulings))
    refusal = weapons.shot_refusal(weapon, asked.gunner(weapon), asked.distance, False, ruled(rulings))
    refusal = weapons.crew_refusal(weapon, asked.crew) or refusal
    if refusal != Refusal.NONE:
        return Row(key, entry, reason(refusal))
    if weapon.pot_mortar:
        return Row(key, entry, "Its damage depends on the pot (DC4).", shots)
    one_shot = ShotOptions(**asked.model_dump(exclude={"crew", "targets"}), weapon=key)
    solved = solve(SHOT.rule, (shot_of(one_shot, rulings),))
    leaned_on |= solved.leaned_on
    hit = sum(p for toll, p in solved.results.items() if toll.hit)
    damage = sum(p * toll.damage for toll, p in solved.results.items())
    return Row(key, entry, "", shots, hit, shots * damage * (asked.targets if entry.area > 1 else 1))


def armoury(asked: ArmouryOptions, rulings: Rulings) -> Armoury:
    leaned_on: set[str] = set()
    rows = [_row(key, entry, asked, rulings, leaned_on) for key, entry in WEAPONS.all().items()]
    rows.sort(key=lambda row: (-round(row.damage or 0, 9), row.damage is None, bool(row.entry.mast)))
    best, where = rows[0], f"with a crew of {asked.crew} at {asked.distance} tiles"
    summary = f"No bolt can be shot {where}."
    if best.damage is not None:
        summary = f"The {best.entry.name} does the most {where}: {best.damage:.1f} damage a round."
    caveats = ["Figures are exact averages over many rounds, while mana lasts. Prices are a guide: none is for sale."]
    changed = {name: value for name, value in ledger().changed(rulings).items() if name in SHOT.rulings}
    return Armoury(summary, rows, caveats, ledger().leaned_on(leaned_on, rulings), changed)
