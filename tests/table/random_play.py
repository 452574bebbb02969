"""Random commands for any game, made only from what it declares and what the GM's view shows."""

import json

from caltrop.errors import BadInput
from caltrop.grid.cells import cell_count, within
from caltrop.kit.options import options_of
from caltrop.table import registry, scenes

BUNDLED = sorted(path.stem for path in scenes.BUNDLED.glob("*.yaml"))


def options(random, model):
    given = {}
    for name, option in options_of(model).items():
        if random.random() < 0.6:
            continue
        if option.kind == "flag":
            given[name] = random.random() < 0.5
        elif option.kind == "choice":
            given[name] = random.choice(option.choices)
        elif option.kind == "whole":
            least = int(option.least or 0)
            given[name] = random.randint(least, min(int(option.most or 9), max(least, 0) + 9))
        elif option.names:
            given[name] = random.choice(list(option.names()))
    return given


def near(random, stage, cell, radius):
    grid = stage.board.land.grid
    return random.choice([other for other in within(grid, cell, radius) if not grid.solid[other]])


def anywhere(random, stage):
    grid = stage.board.land.grid
    return random.choice([cell for cell in range(cell_count(grid)) if not grid.solid[cell]])


def new_token(random, stage, **more):
    like = json.loads(random.choice(stage.board.tokens).options)
    return {"do": "add-token", "cell": anywhere(random, stage), "options": like, **more}


def new_hazard(random, stage, cell):
    kind = random.choice(stage.game.hazards)
    given = options(random, kind.options) if random.random() < 0.4 else {}
    return {"do": "add-hazard", "kind": kind.name, "cells": [cell], "options": given}


def move(random, stage, token):
    cells = [cell for hazard in stage.hazards() for cell in hazard.cells]
    first = random.choice(cells) if cells and random.random() < 0.4 else near(random, stage, token.cell, 6)
    given = options(random, stage.game.move_options) if random.random() < 0.3 else {}
    return {"do": "move", "token": token.number, "waypoints": [first, near(random, stage, first, 2)], "options": given}


def act(random, stage, token):
    action = random.choice([a for a in stage.game.actions if not a.actor or a.offered(stage.board, token)])
    command = {"do": "act", "action": action.name, "options": options(random, action.options)}
    if action.actor:
        command["token"] = token.number
    if action.target == "token":
        command["other"] = random.choice(stage.tokens()).number
    elif action.target == "hazard" and stage.hazards():
        command["hazard"] = random.choice(stage.hazards()).number
    elif action.target in ("cell", "cells"):
        command["cells"] = [near(random, stage, token.cell, random.choice([1, 1, 5]))]
    return command


def edit(random, stage, token):
    cell, side = near(random, stage, token.cell, 4), random.choice(stage.setting.sides)
    x, y = random.uniform(0, stage.layout.columns), random.uniform(0, stage.layout.rows)
    choices = [
        {"do": "paint", "cells": [cell], "ground": random.choice(["solid", "soft", "stone"])},
        {"do": "paint", "cells": [cell], "water": random.choice(["waist", "deep"]), "height": random.randint(-1, 1)},
        {"do": "add-walls", random.choice(["walls", "doors"]): [[x, y, x + 1.3, y + 0.4]]},
        {"do": "set-door", "door": 0, "open": random.random() < 0.5},
        new_token(random, stage, side=side, hidden=random.random() < 0.3),
        {"do": "change-token", "token": token.number, "cell": cell},
        {"do": "change-token", "token": token.number, "hidden": not token.hidden},
        {"do": "change-token", "token": token.number, "real_dice": not token.real_dice},
        {"do": "share", "token": token.number},
    ]
    if len(stage.tokens()) > 3:
        choices.append({"do": "remove-token", "token": token.number})
    if stage.game.hazards:
        choices += [new_hazard(random, stage, cell)] * 2
    if stage.hazards():
        hazard = random.choice(stage.hazards())
        choices += [
            {"do": "know", "hazard": hazard.number, "side": side},
            {"do": "change-hazard", "hazard": hazard.number, "shown": not hazard.shown},
            {"do": "erase", "cells": hazard.cells[:1]},
        ]
    return random.choice(choices)


def command(random, stage):
    [make] = random.choices([move, act, edit], [4, 4, 2])
    return make(random, stage, random.choice(stage.tokens()))


def reply(random, ask):
    if ask["options"]:
        return str(random.randint(1, len(ask["options"])))
    return " ".join(str(random.randint(1, ask["sides"])) for _ in range(ask["count"]))


def accepted(change, table, *arguments, **named):
    try:
        change(table.revision, *arguments, **named)
    except BadInput:
        return False
    return True


def games_with_scenes():
    return {scenes.find(name).scene.game for name in BUNDLED}, set(registry.NAMES)
