"""Drase's traps and works, costed as `caltrop build drase` costs them."""

import dataclasses
import functools
import math
from collections import Counter
from collections.abc import Sequence

from caltrop.errors import BadInput
from caltrop.forecast.contract import Orders
from caltrop.forecast.layout.yard import Bill, Stuff, Yard, distinct
from caltrop.forecast.trials import Work
from caltrop.games.drase.building.builder import BuildOptions, crew_of, site_of
from caltrop.games.drase.building.labour import buildables
from caltrop.games.drase.building.plan import Order, plan
from caltrop.games.drase.catalogue import FOUGASSES
from caltrop.games.drase.entries import Buildable, FougasseEntry, TrapEntry, WorkEntry
from caltrop.grid.cells import distance
from caltrop.kit.options import parse
from caltrop.names import slug
from caltrop.table.board import Ground, Land, Water
from caltrop.table.drase.shelves import building_shelves, tool_for
from caltrop.table.scene import Budget
from caltrop.table.stage import Stage

SHOVELS = {"shovels": "shovels", "extra large shovels": "large-shovels"}
SPIKES = "wooden spikes of 2 kg"
SPOIL_REACH = 5  # DF6


class DraseYard(Yard):
    on_foot, mounted = "soldier", "rider"

    def __init__(self, stage: Stage, budget: Budget | None) -> None:
        self._shelves = building_shelves(stage)
        self._entries = buildables(self._shelves.values())
        self._entries |= {slug(entry.name): self._entries[key] for key, entry in FOUGASSES.bundled.items()}
        self._own_key = functools.cache(lambda kind, name: self._shelves[kind].key(name))
        materials = dict.fromkeys(name for entry in self._entries.values() for name in entry.build.materials)
        super().__init__(stage, budget, materials, SHOVELS)
        given = {SHOVELS[name]: int(count) for name, count in self.tools.items()}
        if self.budget.people > 1:
            given["people"] = self.budget.people
        try:
            asked = parse(BuildOptions, {**given, **self.budget.builders})
            self._crew = crew_of(asked)
        except BadInput as error:
            raise BadInput(f"The budget's builders: {error}") from None
        self._site = dataclasses.replace(site_of(asked), tree_length=None)  # The map shows each tree's length.
        self._costed = functools.lru_cache(maxsize=20_000)(self._cost)

    def _key(self, thing: Work | Stuff) -> str:
        return self._own_key(thing.kind, thing.options["entry"]) if thing.kind in self._shelves else thing.kind

    def is_built(self, work: Work) -> bool:
        return self._key(work) in self._entries

    def bill(self, works: Sequence[Work]) -> Bill:
        if works and not self.budget.people:
            return Bill(missing=["the budget has no people to build them"])
        counts, cells = Counter[tuple[str, float]](), dict[str, list[int]]()
        for work in works:
            entry = self._entries[key := self._key(work)]
            if isinstance(entry, TrapEntry) and entry.dug:
                size = _size(entry, work)
                counts[key, size] += math.ceil(len(work.cells) / math.ceil(size) ** 2)
            elif isinstance(entry, WorkEntry) and entry.length != (1, 1):
                counts[key, 1] += math.ceil(len(work.cells) / entry.length[1]) * entry.length[0]
            else:
                cells.setdefault(key, []).extend(work.cells)
        for key in list(cells):  # DF7: an improved mound on the map includes the mound beneath.
            if (on := slug(self._entries[key].build.on or "")) in self._entries:
                cells[on] = list(dict.fromkeys([*cells.get(on, ()), *cells[key]]))
        orders = [Order(key, count, size) for (key, size), count in sorted(counts.items())]
        return self._costed((*orders, *self._with_spoil(cells)))

    def _with_spoil(self, cells: dict[str, list[int]]) -> list[Order]:
        """DF6: as many mounds as can be are paired, each with a tile of ditch in reach."""
        grid, orders = self.stage.board.land.grid, []
        ditches = [cell for key in cells if self._entries[key].build.spoil == "gives" for cell in cells[key]]
        taken: dict[int, int] = {}

        def pair(mound: int, tried: set[int]) -> bool:
            near = [ditch for ditch in ditches if distance(grid, mound, ditch) <= SPOIL_REACH]
            for ditch in sorted(near, key=taken.__contains__):
                if ditch not in tried:
                    tried.add(ditch)
                    if ditch not in taken or pair(taken[ditch], tried):
                        taken[ditch] = mound
                        return True
            return False

        for key, own in sorted(cells.items()):
            free = sum(pair(cell, set()) for cell in own) if self._entries[key].build.spoil == "takes" else 0
            orders += [Order(key, free), Order(key, len(own) - free, near_spoil=False)]
        return [order for order in orders if order.tiles]

    def _cost(self, orders: tuple[Order, ...]) -> Bill:
        made = plan(orders, self._crew, self._site, self.stage.setting.rulings, self._entries)
        notes = [f"The rules give no time for the {name}." for name in dict.fromkeys(made.untimed)]
        needs = dict.fromkeys(need for job in made.jobs for need in job.recipe.needs)
        notes += [f"Left to you: {'; '.join(needs)}."] * bool(needs)
        return Bill(made.minutes, made.materials, made.silver, list(dict.fromkeys(made.missing)), notes, made.house)

    def stuffs(self, orders: Orders, present: Sequence[Work]) -> list[Stuff]:
        sizes = {token.body.size for token in self.stage.tokens() if token.side == orders.side}
        found: list[tuple[str, dict[str, object]]] = []
        for shelf in self._shelves.values():
            for entry in shelf.all().values():
                kind, named = tool_for(self._shelves, entry)
                found += [(kind, {**named, **options}) for options in self._versions(entry, sizes, orders)]
        found += [(work.kind, dict(work.options)) for work in present]
        return distinct([self._stuff(kind, options) for kind, options in found])

    def _versions(self, entry: Buildable, sizes: set[float], orders: Orders) -> list[dict[str, object]]:
        if isinstance(entry, FougasseEntry):
            return [{"concealed": True, **({"facing": self._facing(orders)} if entry.in_front else {})}]
        if isinstance(entry, TrapEntry) and entry.dug:
            spikes: dict[str, object] = {"spikes": True} if entry.spike_damage and self.stores.get(SPIKES) else {}
            return [{**spikes}, *({**spikes, "size": size} for size in sorted(sizes) if size > entry.size)]
        return [{"concealed": True}, {}] if entry is self._entries["caltrops"] else [{}]

    def _facing(self, orders: Orders) -> str:
        """From the defenders' side of the map towards the attackers."""
        stage, columns = self.stage, self.stage.layout.columns
        starts = [token.cell for token in stage.tokens() if token.side == orders.side]
        row, column = divmod(starts[len(starts) // 2], columns)
        goal_row, goal_column = divmod(orders.goal[len(orders.goal) // 2], columns)
        if abs(column - goal_column) >= abs(row - goal_row):
            return "east" if column > goal_column else "west"
        return "south" if row > goal_row else "north"

    def _stuff(self, kind: str, options: dict[str, object]) -> Stuff:
        stuff = Stuff(kind, options, bool(options.get("concealed")))
        entry = self._entries[self._key(stuff)]
        if isinstance(entry, TrapEntry):
            side = math.ceil(_size(entry, stuff)) if entry.dug else 0
            return stuff._replace(hidden=bool(options.get("concealed", True)), side=side)
        return stuff._replace(row=entry.length[1]) if isinstance(entry, WorkEntry) and entry.length[1] > 1 else stuff

    def suits(self, stuff: Stuff, cell: int) -> bool:
        entry = self._entries[self._key(stuff)]
        land: Land = self.stage.board.land
        if entry.build.ground == "soft" or (isinstance(entry, TrapEntry) and entry.dug):
            return land.ground[cell] != Ground.STONE and land.water[cell] == Water.DRY
        return land.water[cell] <= Water.FAST


def _size(entry: TrapEntry, thing: Work | Stuff) -> float:
    return float(str(thing.options.get("size") or entry.size))
