"""RuneQuest's fields, costed by RQ1 to RQ4."""

import heapq
from collections import Counter
from collections.abc import Sequence

from caltrop.errors import BadInput
from caltrop.forecast.contract import Orders
from caltrop.forecast.layout.yard import Bill, Stuff, Yard, distinct
from caltrop.forecast.trials import Work
from caltrop.games.rqg.creature import BASE_CONCEAL, MOST_SKILL
from caltrop.games.rqg.field import FULL_COVER, seconds_to_lay
from caltrop.kit.options import Options, option, parse
from caltrop.table.rqg.pieces import can_take
from caltrop.table.scene import Budget
from caltrop.table.stage import Stage

COUNTS = (FULL_COVER, FULL_COVER // 2)  # A plan may sow thinly, to cover more ground.
OF_THIS_FIELD = ("count", "conceal", "conceal-roll", "obvious")


class Builders(Options):
    conceal: int | None = option(None, "Conceal", "The skill of whoever hides the fields.", 0, MOST_SKILL)


class RqgYard(Yard):
    on_foot, mounted = "human", "horse"

    def __init__(self, stage: Stage, budget: Budget | None) -> None:
        super().__init__(stage, budget, ("caltrops", "stakes"), ())
        try:
            self._builders = parse(Builders, self.budget.builders)
        except BadInput as error:
            raise BadInput(f"The budget's builders: {error}") from None

    def is_built(self, work: Work) -> bool:
        return True

    def bill(self, works: Sequence[Work]) -> Bill:
        jobs, materials = list[int](), Counter[str]()
        for work in works:
            stakes, hiding = work.kind != "caltrops", bool(work.options.get("conceal"))
            jobs += [seconds_to_lay(stakes, hiding, self.stage.board.rulings)] * len(work.cells)
            count = int(str(work.options.get("count", FULL_COVER)))
            materials["stakes" if stakes else "caltrops"] += count * len(work.cells)
        if jobs and not self.budget.people:
            return Bill(materials=materials, missing=["the budget has no people to lay them"])
        extras = {
            "wire": any(work.kind == "trip-wire" for work in works),
            "poison": any(work.options.get("poison") for work in works),
        }
        notes = [f"The rules give no cost for the {name}." for name, used in extras.items() if used]
        return Bill(_finish(jobs, self.budget.people) / 60, materials, notes=notes)

    def stuffs(self, orders: Orders, present: Sequence[Work]) -> list[Stuff]:
        skills = [token.conceal for token in self.stage.tokens() if token.side != orders.side]
        skills += [int(str(work.options["conceal"])) for work in present if work.options.get("conceal")]
        conceal = max(skills, default=BASE_CONCEAL) if self._builders.conceal is None else self._builders.conceal
        points: list[tuple[str, dict[str, object]]] = [("caltrops", {}), ("stakes", {})]
        points += [(w.kind, {k: v for k, v in w.options.items() if k not in OF_THIS_FIELD}) for w in present]
        return distinct(
            [
                Stuff(kind, {**options, **thinly, **hiding}, bool(hiding) or kind != "caltrops")
                for kind, options in points
                for hiding in ({"conceal": conceal} if conceal else {}, {})
                for thinly in ({} if count == FULL_COVER else {"count": count} for count in COUNTS)
            ]
        )

    def suits(self, stuff: Stuff, cell: int) -> bool:
        return can_take(self.stage.board.land, cell, stuff.kind != "caltrops")


def _finish(jobs: list[int], people: int) -> int:
    """Each takes whole cells, as in `caltrop build`. The longest go first, each to whoever is free soonest."""
    busy = [0] * min(people, len(jobs))
    for seconds in sorted(jobs, reverse=True):
        heapq.heapreplace(busy, busy[0] + seconds)
    return max(busy, default=0)
