"""Drase's traps, fougasses, works and crew weapons, as tools for the editor."""

import functools
import math
from collections.abc import Callable, Sequence
from typing import Any, Literal

from caltrop.errors import BadInput
from caltrop.games.drase.catalogue import FOUGASSES, MOST_KINDS, TRAPS, WEAPONS, WORKS, Shelf
from caltrop.games.drase.effects import effect_of
from caltrop.games.drase.entries import FougasseEntry, TrapEntry, WeaponEntry, WorkEntry
from caltrop.games.drase.rules.dropped import LEAST_QUICKLIME
from caltrop.games.drase.rules.traps import Trap
from caltrop.games.drase.terms import DamageWord
from caltrop.grid.cells import block
from caltrop.grid.labels import label
from caltrop.kit.options import Options, option
from caltrop.names import slug
from caltrop.table.board import Ground
from caltrop.table.contract import Entries, HazardKind, NoOptions
from caltrop.table.drase.records import DraseBoard, Facing, Piece
from caltrop.table.drase.shelves import SHELVES, GameShelf

Compass = Literal["east", "south", "west", "north"]
Make = Callable[[Shelf[Any], str, DraseBoard, Any, Sequence[int]], Piece]
Kind = HazardKind[DraseBoard, Piece]


class Findable(Options):
    difficulty: int | None = option(None, "Difficulty", "To detect or dodge it. Blank is the ruling's.", 0, 60)
    detectable: bool = option(True, "Can be detected", "Out of combat, a secret roll can find it.")


class TrapOptions(Findable):
    concealed: bool = option(True, "Concealed", "With nothing to hide it, everyone sees it.")
    size: float | None = option(None, "Size", "It springs under this size or less. Blank is its usual.", 0.1, 20)
    spikes: bool = option(False, "Spikes", "In a pit, they add damage by the victim's size.")


class Hideable(Findable):
    concealed: bool = option(False, "Concealed", "Only those who laid it or have found it know of it.")


class FougasseOptions(Hideable):
    facing: Compass = option("east", "Facing", "The way that oil is thrown.")


class WeaponOptions(Options):
    loaded: bool = option(False, "Loaded", "It is ready to fire.")


class MortarOptions(WeaponOptions):
    pots: int = option(6, "Pots", "Each shot uses one.", 0, 1000, group="Pots")
    quicklime: float = option(9, "Quicklime", "Kilograms in each pot.", LEAST_QUICKLIME, 1000, group="Pots")
    pot_damage: str = option("", "Other damage", "Such as 2d6, in place of quicklime. Unavoidable.", group="Pots")
    pot_type: DamageWord = option("fire", "Its type", "Of that other damage.", group="Pots")
    pot_area: int = option(1, "Its area", "The side of the square that it covers.", 1, 25, group="Pots")


def _entry_option(shelf: Shelf[Any]) -> Any:
    return option("", "Which", f"The name of a {shelf.noun} in your data files.", names=shelf.names)


class OwnTrap(TrapOptions):
    entry: str = _entry_option(TRAPS)


class OwnFougasse(FougasseOptions):
    entry: str = _entry_option(FOUGASSES)


class OwnWork(Hideable):
    entry: str = _entry_option(WORKS)


class OwnWeapon(MortarOptions):
    entry: str = _entry_option(WEAPONS)


def footprint(board: DraseBoard, title: str, cells: Sequence[int], wide: int, deep: int) -> list[int]:
    """DC7: from the top left of the cells given."""
    grid = board.land.grid
    left, top = min(cell % grid.columns for cell in cells), min(cells) // grid.columns
    whole = block(grid, left, top, wide, deep)
    if not set(whole).issuperset(cells):
        raise BadInput(f"One {title} takes {wide} × {deep} tiles (DC7). Place one at a time, by its top left tile.")
    if len(whole) < wide * deep or any(grid.solid[cell] for cell in whole):
        where = label(grid.columns, whole[0])
        raise BadInput(f"The {title} needs {wide} × {deep} open tiles from {where} (DC7). Choose a roomier place.")
    return whole


def _guise(title: str, options: Hideable) -> tuple[Trap, ...]:
    if not options.concealed:
        return ()
    trap = TrapEntry(name=title).make(difficulty=options.difficulty)
    trap.armed = False
    return (trap,)


def _trap(shelf: Shelf[TrapEntry], name: str, board: DraseBoard, options: TrapOptions, cells: Sequence[int]) -> Piece:
    entry = shelf.find(name)
    if options.spikes and not entry.spike_damage:
        raise BadInput(f"A {entry.name} takes no spikes ({entry.rule}). Leave them out.", "spikes")
    trap = entry.make(options.size, options.difficulty, options.spikes, options.concealed)
    side = math.ceil(trap.size)
    whole = footprint(board, entry.name, cells, side, side) if entry.dug and len(cells) == 1 else list(cells)
    return Piece(entry.name, (trap,), detectable=options.detectable, obvious=not options.concealed, cells=whole)


def _fougasse(
    shelf: Shelf[FougasseEntry], name: str, board: DraseBoard, options: FougasseOptions, cells: Sequence[int]
) -> Piece:
    entry, kinds = shelf.find(name), list(dict.fromkeys(other.kind for other in shelf.all().values()))
    if kinds.index(entry.kind) >= MOST_KINDS:
        raise BadInput(f"A game holds at most {MOST_KINDS} kinds of fougasse. Give some one `kind`.")
    fougasse = entry.make(kinds.index(entry.kind))
    return Piece(
        fougasse.name,
        _guise(fougasse.name, options),
        fougasses=(fougasse,),
        detectable=options.detectable,
        facing=Facing[options.facing.upper()],
        obvious=not options.concealed,
    )


def _work(shelf: Shelf[WorkEntry], name: str, board: DraseBoard, options: Options, cells: Sequence[int]) -> Piece:
    entry, hiding = shelf.find(name), options if isinstance(options, Hideable) else Hideable()
    work, (least, most) = entry.make(), entry.length
    if hiding.concealed and (work.stops_mounted or work.difficult > 1 or work.height or work.cover):
        raise BadInput(f"Nothing can conceal the {entry.name} (DT1). Leave `concealed` off.", "concealed")
    if name == "abatis" and len(cells) > most:  # One tile can be what erasing has left.
        raise BadInput(f"A tree is {least} to {most} tiles long, not {len(cells)} (DF4). Place one tree at a time.")
    for cell in cells:
        if entry.build.ground == "soft" and board.land.ground[cell] == Ground.STONE:
            where = label(board.land.grid.columns, cell)
            raise BadInput(
                f"A {entry.name} cannot be dug in the stone at {where} ({entry.rule}). Choose softer ground."
            )
    return Piece(
        entry.name,
        _guise(entry.name, hiding),
        works=(work,),
        detectable=hiding.detectable,
        movable=work.movable,
        obvious=not hiding.concealed,
    )


def _weapon(shelf: Shelf[WeaponEntry], name: str, board: DraseBoard, options: Options, cells: Sequence[int]) -> Piece:
    entry = shelf.find(name)
    pots = options if isinstance(options, MortarOptions) else MortarOptions(pots=0)
    held = pots.pot_damage and effect_of("the pot", "DC4", pots.pot_damage, pots.pot_type, option="pot-damage")
    return Piece(
        entry.name,
        weapons=(entry.make(isinstance(options, WeaponOptions) and options.loaded, pots.pots),),
        movable=entry.portable or entry.cart,
        tall=sum(entry.size[2:]),
        pot=(held,) if held else (),
        pot_side=pots.pot_area,
        pot_kilograms=float(pots.quicklime),
        obvious=True,
        cells=footprint(board, entry.name, cells, entry.size[0], entry.size[1]),
    )


MARKS = {  # A symbol and a colour. Fougasses and weapons that are not here share one.
    "pitfall": ("◯", "#4a3728"),
    "beartrap": ("⊗", "#8a1f1f"),
    "oil": ("Oi", "#d9630f"),
    "poison": ("Po", "#4c8a1f"),
    "smoke": ("Sm", "#6b7280"),
    "holy": ("Ho", "#b08a00"),
    "foul-gas": ("Fg", "#6b4fa0"),
    "caltrops": ("✱", "#b3402a"),
    "cheval-de-frise": ("✕", "#7a5a1e"),
    "implanted-spikes": ("▲", "#9a6b2f"),
    "abatis": ("♣", "#2f6b3a"),
    "ditch": ("▽", "#5b4636"),
    "mound": ("∩", "#a07c4a"),
    "improved-mound": ("Π", "#8a6a3a"),
}
ENGINE, MAST, OWN = ("➶", "#27496d"), ("✦", "#5b3fa8"), "#a0306b"
WHOLE = ("pitfall", "abatis")  # All the tiles painted at once make one.


def _bundled(shelf: GameShelf[Any], key: str, make: Make, options: type[Options], group: str) -> Kind:
    entry = shelf.bundled[key]
    symbol, colour = MARKS.get(key, MAST if getattr(entry, "mast", None) else ENGINE)
    return Kind(
        name=slug(entry.name) if shelf.model is FougasseEntry else key,
        title=entry.name[0].upper() + entry.name[1:],
        about=entry.about,
        symbol=symbol,
        colour=colour,
        options=options,
        make=functools.partial(make, shelf, key),
        entries=lambda options: shelf.entries(key),
        each_cell=shelf.model is not WeaponEntry and key not in WHOLE,
        group=group,
    )


def _own(shelf: GameShelf[Any], noun: str, make: Make, options: type[Options], symbol: str) -> Kind:
    """One tool for all of a shelf, so that a saved game opens whatever becomes of the GM's files."""

    def named(given: Any) -> str:
        if not given.entry:
            raise BadInput(f"Give `entry`, the name of a {shelf.noun} in your data files.", "entry")
        return str(given.entry)

    return Kind(
        name=f"own-{noun}",
        title=f"Custom {noun}",
        about=f"Any {shelf.noun} from the GM's own data files.",
        symbol=symbol,
        colour=OWN,
        options=options,
        make=lambda board, given, cells: make(shelf, named(given), board, given, cells),
        entries=lambda given: shelf.entries(named(given)),
        each_cell=shelf.model in (FougasseEntry, WorkEntry),
        group="Your own",
    )


def _weapon_options(key: str) -> type[Options]:
    entry = WEAPONS.bundled[key]
    return NoOptions if entry.mast else MortarOptions if "pot-mortar" in entry.traits else WeaponOptions


def hazards_with(brought: Entries, laid: Entries) -> Sequence[Kind]:
    traps, works, fougasses, weapons = (GameShelf(shelf, brought, laid) for shelf in SHELVES)
    return (
        *(_bundled(traps, key, _trap, TrapOptions, "Traps") for key in traps.bundled),
        *(_bundled(works, key, _work, Hideable if key == "caltrops" else NoOptions, "Works") for key in works.bundled),
        *(_bundled(fougasses, key, _fougasse, FougasseOptions, "Fougasses") for key in fougasses.bundled),
        *(_bundled(weapons, key, _weapon, _weapon_options(key), "Crew weapons") for key in weapons.bundled),
        _own(traps, "trap", _trap, OwnTrap, "◇"),
        _own(works, "work", _work, OwnWork, "▣"),
        _own(fougasses, "fougasse", _fougasse, OwnFougasse, "◉"),
        _own(weapons, "weapon", _weapon, OwnWeapon, "➶"),
    )


HAZARDS = hazards_with({}, {})
