"""A small Drase map, played in memory with scripted dice."""

import pytest

from caltrop.errors import BadInput
from caltrop.table.commands import Move, read_command
from caltrop.table.contract import Viewer
from caltrop.table.player_view import player_view
from caltrop.table.playing import Attempt, attempt, planned
from caltrop.table.scene import Scene
from caltrop.table.staging import stage_of


def token(name, at, side="players", hidden=False, rides=None, **options):
    return {"name": name, "at": at, "side": side, "hidden": hidden, "rides": rides, "options": options}


def piece(kind, at, side=None, **options):
    return {"kind": kind, "at": at, "side": side, "options": options}


class Yard:
    """`dice` holds a reply for each roll and decision, and must be just what the command asks for."""

    def __init__(self, tokens, hazards=(), combat=True, **more):
        given = {"game": "drase", "name": "Yard", "columns": 20, "rows": 7, "tokens": tokens, "hazards": hazards}
        self.stage = stage_of(Scene.model_validate(given | more))
        if combat:
            self.act("start-combat")

    def __getitem__(self, name):
        return next(fighter for fighter in self.stage.tokens() if fighter.name == name)

    def at(self, cell):
        return self.stage.board.hazards[self.stage.board.hazards_at[self.stage.cell(cell)][0]]

    def where(self, name):
        return self.stage.label(self[name].cell)

    def do(self, command, dice=()):
        replies, given = [str(reply) for reply in dice], {}
        while True:
            outcome = attempt(self.stage, 1, Attempt(command=read_command(command), given=given, by_hand=True))
            if not outcome.question:
                break
            assert replies, f"No reply for {outcome.question.request}"
            given[outcome.question.key] = [replies.pop(0)]
        assert not replies
        self.stage, self.happened = outcome.stage, outcome.happened
        return outcome.happened["headline"]

    def drag(self, name, to, options):
        cells = [self.stage.cell(cell) for cell in to.split()]
        return {"do": "move", "token": self[name].number, "waypoints": cells, "options": options}

    def move(self, name, to, dice=(), **options):
        return self.do(self.drag(name, to, options), dice)

    def preview(self, name, to, **options):
        return self.stage.game.preview(self.stage.board, *planned(self.stage, Move(**self.drag(name, to, options))))

    def act(self, action, name=None, dice=(), *, other=None, on=None, cells="", **options):
        command = {"do": "act", "action": action, "cells": self.stage.cells(cells), "options": options}
        targets = {"token": name and self[name], "other": other and self[other], "hazard": on and self.at(on)}
        return self.do(command | {part: target.number for part, target in targets.items() if target}, dice)

    def next_round(self, dice=()):
        self.act("end-turn")
        return self.act("end-turn", dice=dice)

    def refused(self, rule):
        return pytest.raises(BadInput, match=rule)

    def lines(self, name, viewer=Viewer.GM):
        return self.stage.game.token_look(self.stage.board, self[name], viewer).lines

    def players(self):
        return player_view(self.stage)


DODGE, KEEP = "#0", "#1"
CAREFUL, FULL = "#0", "#1"
