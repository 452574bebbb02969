"""A list of works and a crew, made into a plan.

plan([Order("ditch", 4), Order("mound", 2)], [Worker(power=2)] * 6, Site(shovels=2), rulings).minutes
"""

import math
from collections import Counter, defaultdict
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from caltrop.errors import BadInput
from caltrop.games.drase.building.labour import Tool, Worker, buildables, can_build, is_timed, minutes_each
from caltrop.games.drase.building.sharing import Way, share
from caltrop.games.drase.entries import Buildable, Recipe, TrapEntry, WorkEntry
from caltrop.kit.ledger import Rulings
from caltrop.names import find, slug

Ground = Literal["suitable", "soft", "forest", "rock"]
GROUND_WORDS = {"soft": "soft ground", "forest": "heavy forest"}
SUITS = {"suitable": ("soft", "forest"), "soft": ("soft",), "forest": ("soft", "forest"), "rock": ()}
SLIVER = 1e-7


class Order(NamedTuple):
    name: str
    tiles: int = 1  # Tiles of a work, or a number of traps.
    size: float = 1  # Of a pit.
    remove: bool = False
    near_spoil: bool = True  # A mound within 5 tiles of a ditch in the list.


@dataclass(frozen=True)
class Site:
    ground: Ground = "suitable"
    tool: Tool = "hands"  # What everyone works with, unless a shared tool is better.
    shovels: int = 0
    large_shovels: int = 0
    haul: float = 0  # DF6: the GM's minutes for carrying a tile of spoil.
    tree_length: int | None = None  # Blank is the shortest.
    untimed: float | None = None  # The GM's minutes for a piece that the rules give no time for.


@dataclass(frozen=True)
class Job:
    entry: Buildable
    recipe: Recipe
    pieces: float
    unit: str
    remove: bool = False
    from_spoil: bool = False

    @property
    def trap(self) -> bool:
        return not isinstance(self.entry, WorkEntry)


class Task(NamedTuple):
    job: Job
    tool: Tool
    minutes: float
    pieces: float


@dataclass
class Plan:
    jobs: list[Job]
    minutes: float = 0.0  # Until all is done, leaving out `missing` and `untimed`.
    tasks: list[list[Task]] = field(default_factory=list)  # For each of the crew.
    materials: dict[str, float] = field(default_factory=dict)
    silver: float = 0.0
    needs: list[str] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)  # Why nobody in the crew can do a job.
    untimed: list[str] = field(default_factory=list)
    house: set[str] = field(default_factory=set)  # Names in the ledger.


def plan(
    orders: Sequence[Order],
    crew: Sequence[Worker],
    site: Site,
    rulings: Rulings,
    known: Mapping[str, Buildable] | None = None,
) -> Plan:
    """Refuses a work on the wrong ground."""
    made, known = Plan([]), known or buildables()
    wanted = [(order, _job(order, find(order.name, known, "work or trap"), site, rulings, made)) for order in orders]
    spoil = sum(job.pieces for _, job in wanted if job.recipe.spoil == "gives")
    for order, job in wanted:
        free = min(job.pieces, spoil) if job.recipe.spoil == "takes" and order.near_spoil else 0
        spoil -= free
        hauled = Recipe(minutes=site.haul, ground=job.recipe.ground)
        parts = replace(job, pieces=free, recipe=hauled, from_spoil=True), replace(job, pieces=job.pieces - free)
        made.jobs += [part for part in parts if part.pieces]
    for job in made.jobs:
        _provide(job, crew, site, made)
    _share_out(crew, site, made)
    return made


def _job(order: Order, entry: Buildable, site: Site, rulings: Rulings, made: Plan) -> Job:
    recipe, pieces = entry.remove if order.remove else entry.build, float(order.tiles)
    if recipe.ground != "any" and recipe.ground not in SUITS[site.ground]:
        raise BadInput(
            f"The {entry.name} needs {GROUND_WORDS[recipe.ground]} ({entry.rule}), and the ground is {site.ground}. "
            "Choose other ground or another work.",
            "ground",
        )
    if not is_timed(recipe) and site.untimed is not None:
        recipe = recipe.model_copy(update={"minutes": site.untimed})
    if isinstance(entry, TrapEntry) and entry.dug and order.size > 1:
        made.house.add("pit-area")
        pieces *= order.size**2 if rulings["pit-area"] == "square" else order.size
    if isinstance(entry, WorkEntry) and entry.length != (1, 1):
        least, most = entry.length
        if not least <= (length := site.tree_length or least) <= most:
            raise BadInput(
                f"A {entry.unit} of {entry.name} cannot be {length} tiles long ({entry.rule}). Give {least} to {most}.",
                "tree-length",
            )
        pieces = math.ceil(pieces / length)
        made.needs.append(f"{entry.unit}s of {length} tiles")
    return Job(entry, recipe, pieces, entry.unit, order.remove)


def _provide(job: Job, crew: Sequence[Worker], site: Site, made: Plan) -> None:
    recipe, name = job.recipe, job.entry.name
    for material, amount in recipe.materials.items():
        made.materials[material] = made.materials.get(material, 0) + amount * job.pieces
    made.silver += recipe.silver * job.pieces
    needs = [*recipe.talents, *recipe.needs]
    if recipe.ground != "any" and site.ground == "suitable":
        needs.append(GROUND_WORDS[recipe.ground])
    if recipe.on:
        beneath = sum(j.pieces for j in made.jobs if slug(j.entry.name) == slug(recipe.on) and not j.remove)
        if (short := job.pieces - beneath) > 0:
            needs.append(f"{short:g} of {recipe.on} already there")
    made.needs = list(dict.fromkeys([*made.needs, *needs]))
    if not any(can_build(worker, recipe, job.trap) for worker in crew):
        skill = " and ".join(recipe.talents) or "the use of tools"
        made.missing.append(f"the {name} needs a builder with {skill} ({'DT11' if recipe.talents else 'DT7'})")
    if not is_timed(recipe):
        made.untimed.append(name)


def _share_out(crew: Sequence[Worker], site: Site, made: Plan) -> None:
    """Builders who are equally quick at everything are one kind to the solver."""
    shared: dict[Tool, int] = {"large-shovel": site.large_shovels, "shovel": site.shovels}
    shared = {tool: count for tool, count in shared.items() if count and tool != site.tool}
    kinds: dict[tuple[tuple[int, Tool, float], ...], list[int]] = defaultdict(list)
    for number, worker in enumerate(crew):
        kinds[_paces(worker, made.jobs, site.tool, list(shared))].append(number)
    ways, tools = list[Way](), list[Tool]()
    for kind, paces in enumerate(kinds):
        ways += [Way(job, (kind, tool), minutes) for job, tool, minutes in paces]
        tools += [tool for _, tool, _ in paces]
    stock: Counter[Hashable] = Counter(dict(enumerate(map(len, kinds.values()))))
    stock.update(shared)
    made.minutes, labour = share(ways, stock)
    made.tasks = [[] for _ in crew]
    # Tool by tool, so that a shovel stays in one pair of hands.
    for way, tool, minutes in sorted(zip(ways, tools, labour, strict=True), key=lambda way: way[1], reverse=True):
        job = made.jobs[way.job]
        for number in next(members for kind, members in enumerate(kinds.values()) if kind == way.uses[0]):
            spent = min(minutes, made.minutes - sum(task.minutes for task in made.tasks[number]))
            if spent > SLIVER * made.minutes:
                made.tasks[number].append(Task(job, tool, spent, job.pieces * spent / way.minutes))
                minutes -= spent
    if sum(map(bool, made.tasks)) > 1:
        made.house.add("pooling")


def _paces(worker: Worker, jobs: list[Job], own: Tool, shared: list[Tool]) -> tuple[tuple[int, Tool, float], ...]:
    """Each job and tool that a builder might use, with the minutes for the whole job."""
    paces = []
    for number, job in enumerate(jobs):
        times = {tool: job.pieces * minutes_each(worker, job.recipe, tool, job.trap) for tool in (own, *shared)}
        if can_build(worker, job.recipe, job.trap) and min(times.values()) > 0:
            paces += [(number, tool, time) for tool, time in times.items() if tool == own or time < times[own]]
    return tuple(paces)
