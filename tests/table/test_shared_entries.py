"""A Drase scene or saved game that leans on a GM's data file, on a machine without that file."""

import pytest

from caltrop.errors import BadInput
from caltrop.forecast.layout.check import check
from caltrop.forecast.question import Question, variants
from caltrop.table import journal_shelf, scenes
from caltrop.table.staging import stage_of
from caltrop.table.table import Table

DATA = """\
works:
  caltrops: {damage: 7}
  thorn hedge: {damage: 3, difficult: 2, build: {minutes: 15}}
  unused: {damage: 9}
traps:
  dart: {name: Dart Plate, damage: 2d6, difficulty: 17}
fougasses:
  great oil: {like: oil, long: 8}
  sleep: {damage: 1}
weapons:
  Heavy Scorpio: {like: scorpio, damage: 4d10}
"""
SCENE = b"""\
game: drase
name: Hedge
columns: 9
rows: 3
tokens: [{at: A1}]
hazards:
  - {kind: caltrops, at: B1}
  - {kind: own-work, at: C1, options: {entry: Thorn Hedge}}
  - {kind: own-trap, at: D1, options: {entry: Dart Plate}}
  - {kind: own-fougasse, at: E1, options: {entry: great oil}}
  - {kind: own-fougasse, at: F1, options: {entry: sleep}}
  - {kind: own-weapon, at: G1, options: {entry: heavy scorpio}}
forecast: {attackers: players, goal: I1, build_in: C1}
"""
FIGURES = (7, 3, 17, 8, 4)


@pytest.fixture
def mine(home):
    path = home / "drase" / "mine.yaml"
    path.parent.mkdir(parents=True)
    path.write_text(DATA)
    return path


def figures(stage):
    caltrops, hedge, dart, oil, _, scorpio = stage.hazards()[:6]
    flat = (piece.works[0].effect.flat for piece in (caltrops, hedge))
    return *flat, dart.traps[0].own_difficulty, oil.fougasses[0].long, scorpio.weapons[0].effect.count


@pytest.mark.parametrize("theirs", ["format: 1", "works: {caltrops: {damage: 1}, thorn hedge: {damage: 1}}"])
def test_an_exported_scene_plays_the_same_whatever_the_files_there(mine, theirs):
    content = scenes.export(scenes.read(SCENE, "hedge.yaml"))[1]
    assert b"unused" not in content
    mine.write_text(theirs)
    table = Table.start(scenes.find(scenes.save(scenes.read(content, "hedge.yaml"))))
    assert figures(table.stage) == FIGURES
    assert scenes.export(table.scene_file())[1].partition(b"entries:")[2] == content.partition(b"entries:")[2]


def test_an_exported_game_can_be_edited_varied_and_saved_without_the_file(mine):
    content = journal_shelf.export(Table.start(scenes.read(SCENE, "hedge.yaml")).journal)
    mine.write_text("fougasses: {other: {damage: 2}}")
    table = Table(journal_shelf.bring_in(content).id)
    table.do(table.revision, {"do": "change-hazard", "hazard": 1, "cells": [11]})
    for entry in "other", "sleep":
        table.do(
            table.revision, {"do": "add-hazard", "kind": "own-fougasse", "cells": [20], "options": {"entry": entry}}
        )
    oil, sleep, other, more_sleep = (one.kind_bit for piece in table.stage.hazards() for one in piece.fougasses)
    assert sleep == more_sleep
    assert len({oil, sleep, other}) == 3
    assert figures(variants(Question.of(table.stage), ["detectable=yes,no"])[1][1].stage()) == FIGURES
    assert figures(stage_of(scenes.find(scenes.save(table.scene_file())).scene)) == FIGURES


def test_a_gms_own_scene_and_game_follow_a_change_to_the_file(mine):
    table = Table.start(scenes.read(SCENE, "hedge.yaml"))
    scenes.save(table.scene_file())
    mine.write_text(DATA.replace("damage: 7", "damage: 12"))
    assert figures(stage_of(scenes.find("hedge").scene))[0] == 12
    table.do(table.revision, {"do": "add-hazard", "kind": "caltrops", "cells": [20]})
    assert table.stage.hazards()[-1].works[0].effect.flat == 12


def test_a_work_that_a_scene_brought_is_never_left_out_of_its_bill(mine):
    stage = stage_of(scenes.read(scenes.export(scenes.read(SCENE, "hedge.yaml"))[1], "hedge.yaml").scene)
    assert check(stage).json()["minutes"] == 15
    mine.unlink()
    assert check(stage).json()["minutes"] == 15


def test_a_work_that_a_scene_brought_can_be_built_at_the_table(mine):
    content = scenes.export(scenes.read(SCENE, "hedge.yaml"))[1]
    mine.unlink()
    table = Table.start(scenes.read(content, "hedge.yaml"))
    order = {"do": "act", "action": "build", "token": 0, "cells": [9], "options": {"what": "thorn hedge"}}
    table.do(table.revision, order)
    assert table.stage.hazards()[-1].works[0].effect.flat == 3


@pytest.mark.parametrize(
    ("entries", "cause"),
    [
        ("work: {}", "Did you mean works"),
        ("works: {caltrops: {damage: 2}}", "'caltrops' must be whole"),
        ("works: {caltrops: {name: A, hp: lots}}", "'caltrops': hp cannot be 'lots'"),
    ],
)
def test_a_fault_in_a_scenes_entry_is_named(entries, cause):
    with pytest.raises(BadInput, match=cause):
        scenes.read(SCENE + f"entries: {{{entries}}}".encode(), "hedge.yaml")
