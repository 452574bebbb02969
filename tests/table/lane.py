"""A RuneQuest lane, small enough to work out by hand."""

from caltrop.table import scenes
from caltrop.table.scene import Scene
from caltrop.table.table import Table

RURIK = {"name": "Rurik", "at": "A1", "options": {"who": "rurik"}}


def scene(hazards=(), tokens=(RURIK,), **more):
    given = {"game": "rqg", "name": "Lane", "columns": 40, "rows": 1, "hazards": hazards, "tokens": tokens}
    return scenes.SceneFile(Scene.model_validate(given | more))


def field(at, kind="caltrops", known=False, **options):
    return {"kind": kind, "at": at, "known_to": ["players"] * known, "options": options}


def start(*arguments, **more):
    return Table.start(scene(*arguments, **more), seed=5)


def move(table, to, token=0, **options):
    waypoints = [table.stage.cell(cell) for cell in to.split()]
    return {"do": "move", "token": token, "waypoints": waypoints, "options": options}


def act(action, token=0, cells=(), hazard=None, **options):
    return {"do": "act", "action": action, "token": token, "cells": cells, "hazard": hazard, "options": options}


def by_hand(table, command, *replies):
    """Plays a command with these faces and choices, which must be just what it asks for. Gives the headline."""
    table.do(table.revision, command, by_hand=True)
    for reply in replies:
        table.answer(table.revision, str(reply))
    assert table.gm_view()["ask"] is None
    return table.log(1)[0]["headline"]


def rules(table):
    """The ledger ID of each roll in the last command."""
    return [line["rule"] for line in table.log(1)[0]["lines"] if line["dice"]]


def status(table, token=0):
    return next(view for view in table.gm_view()["tokens"] if view["id"] == token)["lines"]
