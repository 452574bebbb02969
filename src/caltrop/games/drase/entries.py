"""Traps, fougasses, works and weapons as a data file gives them. Each can `make` its record for play."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field

from caltrop.games.drase.effects import effect_of, tidy_damage
from caltrop.games.drase.rules.fougasses import Fougasse
from caltrop.games.drase.rules.harm import Effect
from caltrop.games.drase.rules.traps import NO_DIFFICULTY, Trap
from caltrop.games.drase.rules.weapons import Weapon
from caltrop.games.drase.rules.works import Cover, Work
from caltrop.games.drase.terms import DamageName, StatusName

Name = Annotated[str, Field(min_length=1, max_length=80, pattern=r"^[^\x00-\x1f\x7f]*$")]
Text = Annotated[str, Field(max_length=500), AfterValidator(lambda text: " ".join(text.split()))]
Minutes = Annotated[float, Field(ge=0, le=100_000)]
Amount = Annotated[float, Field(ge=0, le=1_000_000)]
Count = Annotated[int, Field(ge=0, le=1000)]
Side = Annotated[int, Field(ge=1, le=25)]
Range = Annotated[int, Field(ge=1, le=5000)]
Trait = Literal[
    "sundering", "variable-cut", "cover-piercer", "magic-scaling", "firestarter", "spellslinger", "pot-mortar"
]


class Part(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False)


class Recipe(Part):
    """One person's labour and the materials, for one tile or piece. With no time at all, the GM sets it."""

    minutes: Minutes | None = None
    half_actions: Annotated[int, Field(ge=0, le=2)] = 0
    divided_by_power: bool = False  # The time by hand.
    shovel_minutes: Minutes | None = None
    large_shovel_minutes: Minutes | None = None
    large_shovel_power: Annotated[int, Field(ge=-5, le=5)] = -5
    materials: dict[Name, Amount] = Field(default={}, max_length=20)
    silver: Amount = 0
    talents: tuple[Name, ...] = Field(default=(), max_length=20)
    ground: Literal["any", "soft", "forest"] = "any"
    needs: tuple[Text, ...] = Field(default=(), max_length=20)
    spoil: Literal["none", "gives", "takes"] = "none"
    on: Name | None = None  # The work that it is built upon.


class Entry(Part):
    name: Name = ""
    like: Name | None = None
    about: Text = ""
    rule: Annotated[str, Field(pattern=r"^D[TFC][0-9]{1,2}$")] = "DF8"
    damage: Annotated[str, Field(max_length=40), AfterValidator(tidy_damage)] = "0"
    type: DamageName = "untyped"
    inflicts: dict[StatusName, Annotated[int, Field(ge=0, le=100)]] = {}

    def effect(self) -> Effect:
        return effect_of(self.name, self.rule, self.damage, self.type, dict(self.inflicts.items()))

    def fault(self) -> tuple[str, str] | None:
        """The key and the cause, if its keys do not agree."""
        return None


class Buildable(Entry):
    unit: Name = "tile"
    build: Recipe = Field(default_factory=Recipe)
    remove: Recipe = Field(default_factory=Recipe)


class TrapEntry(Buildable):
    rule: Annotated[str, Field(pattern=r"^DT[0-9]{1,2}$")] = "DT5"
    size: Annotated[float, Field(ge=0.1, le=20)] = 1
    difficulty: Annotated[int, Field(ge=0, le=60)] | None = None
    spike_damage: Count = 0
    takes_movement: bool = False
    holds: bool = False
    move_damage: Count = 0
    reusable: bool = False
    dug: bool = False  # A larger one takes more tiles.
    hint: Text = ""

    def make(
        self,
        size: float | None = None,
        difficulty: int | None = None,
        spikes: bool = False,
        concealed: bool = True,
        hint: str = "",
    ) -> Trap:
        difficulty = self.difficulty if difficulty is None else difficulty
        return Trap(
            name=self.name,
            rule=self.rule,
            size=float(self.size if size is None else size),
            own_difficulty=NO_DIFFICULTY if difficulty is None else difficulty,
            effect=self.effect(),
            spike_damage=self.spike_damage if spikes else 0,
            takes_movement=self.takes_movement,
            holds=self.holds,
            move_damage=self.move_damage,
            reusable=self.reusable,
            hint=hint or self.hint,
            concealed=concealed,
        )


class FougasseEntry(Buildable):
    rule: Annotated[str, Field(pattern=r"^DT[0-9]{1,2}$")] = "DT10"
    unit: Name = "barrel"
    kind: Name | None = None  # Blasts of one kind do not stack. The catalogue fills it in.
    size: Annotated[float, Field(ge=0.1, le=20)] = 0.5
    hp: Annotated[int, Field(ge=1, le=1000)] = 15
    ac: Annotated[int, Field(ge=0, le=60)] = 10
    wide: Side = 5
    long: Side = 5
    in_front: bool = False
    leaves: Text = ""
    rounds: Annotated[int, Field(ge=0, le=100)] = 0
    blocks_sight: bool = False

    def fault(self) -> tuple[str, str] | None:
        if bool(self.leaves) != bool(self.rounds):
            return "leaves" if self.leaves else "rounds", "a surface needs both `leaves` and `rounds`. Give both."
        return None

    def make(self, kind_number: int) -> Fougasse:
        """`catalogue.make_fougasse` knows the number."""
        return Fougasse(
            name=self.name,
            kind_bit=1 << kind_number,
            ac=self.ac,
            wide=self.wide,
            long=self.long,
            in_front=self.in_front,
            effect=self.effect(),
            surface=self.leaves,
            surface_rounds=self.rounds,
            blocks_sight=self.blocks_sight,
            hp=self.hp,
        )


class WorkEntry(Buildable):
    care_avoids: bool = False
    armor_avoids: bool = False
    stops_mounted: bool = False
    jumpable: bool = False
    difficult: Annotated[int, Field(ge=1, le=20)] = 1
    height: Annotated[int, Field(ge=-10, le=10)] = 0
    cover: Literal["none", "inside", "beside"] = "none"
    hp: Count = 0
    burns: bool = False
    fire_vulnerable: bool = False
    movable: bool = False
    length: tuple[Side, Side] = (1, 1)  # The least and most tiles of one piece.

    def fault(self) -> tuple[str, str] | None:
        return ("length", "the least length comes first. Swap them.") if self.length[0] > self.length[1] else None

    def make(self) -> Work:
        return Work(
            name=self.name,
            rule=self.rule,
            effect=self.effect(),
            harmful=self.damage != "0" or any(self.inflicts.values()),
            care_avoids=self.care_avoids,
            armor_avoids=self.armor_avoids,
            stops_mounted=self.stops_mounted,
            jumpable=self.jumpable,
            difficult=self.difficult,
            height=self.height,
            cover=Cover[self.cover.upper()],
            most_hp=self.hp,
            burns=self.burns or self.fire_vulnerable,
            fire_vulnerable=self.fire_vulnerable,
            movable=self.movable,
            clear_actions=self.remove.half_actions,
            hp=self.hp,
        )


class Mast(Part):
    range: Range = 100
    chains: Annotated[int, Field(ge=0, le=64)] = 0


class WeaponEntry(Entry):
    rule: Annotated[str, Field(pattern=r"^DC[0-9]$")] = "DC2"
    cost: Annotated[int, Field(ge=0, le=10_000_000)] = 0
    weight: Amount = 0
    against: Literal["ac", "endurance"] = "ac"
    area: Side = 1
    range: tuple[Range, Range] | None = None
    loading: Annotated[int, Field(ge=1, le=40)] = 1
    cooperative: bool = False
    mana: Count = 0
    traits: tuple[Trait, ...] = Field(default=(), max_length=20)
    size: tuple[Side, ...] = Field(default=(1, 1), min_length=2, max_length=3)
    mast: Mast | None = None
    portable: bool = False
    cart: bool = False
    least_crew: Annotated[int, Field(ge=1, le=20)] = 1

    def fault(self) -> tuple[str, str] | None:
        if bool(self.range) == bool(self.mast):
            return "range", "a weapon has either a `range`, as in [60, 240], or a `mast`. Give one of them."
        if self.range and self.range[0] > self.range[1]:
            return "range", "the normal range comes first, and then the long. Swap them."
        if self.range and (self.damage == "0") != ("pot-mortar" in self.traits):
            return "damage", "a weapon has either `damage`, as in 3d10, or the trait pot-mortar. Give one of them."
        return None

    def make(self, loaded: bool = False, pots: int = 0) -> Weapon:
        normal, long = self.range or (0, 0)
        loading = self.loading if self.range else 0
        return Weapon(
            name=self.name,
            effect=self.effect(),
            against_endurance=self.against == "endurance",
            area=self.area,
            normal_range=normal,
            long_range=long,
            loading=loading,
            cooperative=self.cooperative,
            least_crew=self.least_crew,
            mana_cost=self.mana,
            magic_scaling="magic-scaling" in self.traits,
            variable="variable-cut" in self.traits,
            sundering="sundering" in self.traits,
            cover_piercer="cover-piercer" in self.traits,
            firestarter="firestarter" in self.traits,
            spellslinger="spellslinger" in self.traits,
            pot_mortar="pot-mortar" in self.traits,
            mast_range=self.mast.range if self.mast else 0,
            chains=self.mast.chains if self.mast else 0,
            loaded=loading if loaded else 0,
            pots=pots,
        )


class DataFile(Part):
    """A GM's own file."""

    format: Annotated[int, Field(ge=1, le=1)] = 1
    traps: dict[Name, TrapEntry] = Field(default={}, max_length=200)
    fougasses: dict[Name, FougasseEntry] = Field(default={}, max_length=200)
    works: dict[Name, WorkEntry] = Field(default={}, max_length=200)
    weapons: dict[Name, WeaponEntry] = Field(default={}, max_length=200)
