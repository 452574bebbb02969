"""Seeded scenes that nothing was tuned to. Attackers start in the west, and the goal is on the east edge."""

import random

from caltrop.grid.labels import label
from caltrop.table.scene import Scene

WHO = {
    "rqg": ["human"] * 3 + ["rurik", "trollkin", "horse"],
    "drase": ["soldier"] * 3 + ["bandit", "veteran", "rider"],
}
HAZARDS = {  # A kind, its options, and the longest row of it.
    "rqg": [
        ("caltrops", {"count": 7, "conceal": 55}, 10),
        ("caltrops", {}, 10),
        ("stakes", {}, 8),
        ("stakes", {"poison": 8}, 6),
        ("trip-wire", {"count": 4}, 8),
    ],
    "drase": [
        ("caltrops", {"concealed": True}, 6),
        ("caltrops", {}, 6),
        ("cheval-de-frise", {}, 6),
        ("implanted-spikes", {}, 6),
        ("ditch", {}, 8),
        ("abatis", {}, 4),
        ("pitfall", {"spikes": True}, 2),
        ("beartrap", {}, 3),
    ],
}
BUDGETS = {
    "rqg": lambda rng: {"people": rng.randint(2, 6), "hours": 1, "materials": {"caltrops": 150, "stakes": 100}},
    "drase": lambda rng: {
        "people": rng.randint(3, 7),
        "hours": rng.randint(2, 6),
        "silver": 200,
        "tools": {"shovel": 4},
        "materials": {"caltrops": 80, "kg of wood": 80, "wooden spikes of 2 kg": 40, "steel beartraps": 4},
    },
}


def generated(game, seed, attackers=20, side=30, hazard_cells=120, weapons=2):
    """A square map with outcrops of rock. `weapons` are Drase's, each with a crew of two."""
    rng, middle = random.Random(seed), range(side // 4, side - side // 4)

    def at(column, row):
        return label(side, row * side + column)

    def rows_of(longest):
        column, top = rng.choice(middle), rng.randrange(side)
        return [at(column, row) for row in range(top, min(side, top + rng.randint(1 + longest // 2, longest)))]

    road = rng.randrange(side)  # Never rock, so there is always a route.
    solid = {cell for _ in range(side // 3) for cell in rows_of(side // 4)} - {at(c, road) for c in range(side)}
    hazards, used = [], set(solid)
    while (left := hazard_cells + len(solid) - len(used)) > 0:
        kind, options, longest = rng.choice(HAZARDS[game])
        if used.isdisjoint(cells := rows_of(longest)[:left]):
            used.update(cells)
            hazards.append({"kind": kind, "at": " ".join(cells), "side": "Defenders", "options": options})
    tokens = [
        {"at": at(rng.randrange(side // 4), rng.randrange(side)), "options": {"who": rng.choice(WHO[game])}}
        for _ in range(attackers)
    ]
    for number in range(weapons if game == "drase" else 0):
        column, row = side - 4, (number + 1) * side // (weapons + 1)
        kind = ("scorpio", "bucket-ballista")[number % 2]
        hazards.append({"kind": kind, "at": at(column, row), "side": "Defenders", "options": {"loaded": True}})
        tokens += [{"at": at(column + i, row - 1), "side": "Defenders", "options": {"who": "soldier"}} for i in (0, 1)]
    aim = {
        "attackers": "Attackers",
        "goal": f"{at(side - 1, side // 3)}:{at(side - 1, side - 1 - side // 3)}",
        "build_in": f"{at(middle[0], 0)}:{at(middle[-1], side - 1)}",
        "budget": BUDGETS[game](rng),
    }
    return Scene(
        game=game,
        name=f"Generated {seed}",
        columns=side,
        rows=side,
        ground={"solid": " ".join(sorted(solid))},
        sides=["Attackers", "Defenders"],
        hazards=hazards,
        tokens=tokens,
        forecast=aim,
    )
