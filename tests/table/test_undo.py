"""Random play on every bundled scene: undo, redo and reopening restore everything."""

import json
from random import Random

import pytest

from caltrop.table import scenes
from caltrop.table.stage import Stage
from caltrop.table.staging import stage_of
from caltrop.table.table import Table
from tests.engines import plain_state
from tests.table import random_play as play

STEPS = 40
CHANGING = ("revision", "can_undo", "can_redo", "log")


def moment(table):
    """The records themselves, and not their JSON, so that a field which saving drops is noticed."""
    board = table.stage.board
    view = {name: part for name, part in table.gm_view().items() if name not in CHANGING}
    return plain_state([board.tokens, board.hazards]), json.dumps(table.stage.json()), view, table.player_view()


@pytest.mark.parametrize("seed", [1])
@pytest.mark.parametrize("name", play.BUNDLED)
def test_undo_redo_and_reopening_restore_everything(name, seed):
    random, table = Random(f"{name} {seed}"), Table.start(scenes.find(name), seed=seed)
    moments, commands = [moment(table)], []
    for _ in range(STEPS):
        command, replies = play.command(random, table.stage), []
        if not play.accepted(table.do, table, command):
            assert moment(table) == moments[-1]
            continue
        while ask := table.gm_view()["ask"]:
            if not replies:
                assert moment(Table(table.id)) == moment(table)
            replies.append(play.reply(random, ask))
            table.answer(table.revision, replies[-1])
        moments.append(moment(table))
        commands.append((command, replies))
    assert len(moments) > STEPS // 4
    for expected in reversed(moments[:-1]):
        table.undo(table.revision)
        assert moment(table) == expected
    assert all(entry["undone"] for entry in table.log()[1:])

    half = len(commands) // 2
    for expected in moments[1 : half + 1]:
        table.redo(table.revision)
        assert moment(table) == expected
    table = Table(table.id)
    for (command, replies), expected in zip(commands[half:], moments[half + 1 :], strict=True):
        table.do(table.revision, command)  # The same command rolls the same dice.
        for reply in replies:
            table.answer(table.revision, reply)
        assert moment(table) == expected
    assert Stage.from_json(json.loads(moments[-1][1])).json() == table.stage.json()
    saved = scenes.read(scenes.export(table.scene_file())[1], "saved").scene
    assert [token.at for token in saved.tokens] == [table.stage.label(token.cell) for token in table.stage.tokens()]
    assert stage_of(saved).layout == table.stage.layout
