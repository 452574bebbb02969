"""HârnMaster on a map. Expected figures are from the ledger, by hand."""

from contextlib import suppress

import pytest

from caltrop.errors import BadInput
from caltrop.table import scenes
from caltrop.table.scene import Scene
from caltrop.table.table import Table


def person(name, at, who="adventurer", **more):
    return {"name": name, "at": at, "choices": "auto", "options": {"who": who}, **more}


def swarm(at, who="rats", hidden=False, **options):
    return {"at": at, "side": "foes", "hidden": hidden, "options": {"who": who, "temper": "fearless", **options}}


def start(*tokens, **more):
    scene = Scene(**{"game": "harn", "name": "Yard", "columns": 14, "rows": 9, "tokens": list(tokens), **more})
    return Table.start(scenes.SceneFile(scene), seed=1)


def act(table, action, token=None, other=None, cells="", **options):
    command = {"action": action, "token": token, "other": other, "cells": table.stage.cells(cells), "options": options}
    table.do(table.revision, {"do": "act", **command})


def move(table, token, to):
    table.do(table.revision, {"do": "move", "token": token, "waypoints": table.stage.cells(to)})


def seen(table, number):
    return next(token for token in table.gm_view()["tokens"] if token["id"] == number)


def trace(table):
    return "\n".join(line["text"] for line in table.log()[-1]["lines"])


def refused(table, rule, doing, *arguments, **options):
    before = table.stage.json()
    with pytest.raises(BadInput, match=rule):
        doing(table, *arguments, **options)
    assert table.stage.json() == before


@pytest.mark.parametrize(
    ("size", "hexes"), [("tiny", 2), ("very-small", 3), ("small", 5), ("medium", 9), ("large", 18), ("very-large", 36)]
)
def test_nine_members_fill_hexes_by_their_size(size, hexes):
    assert len(seen(start(swarm("G5", count=9, size=size)), 0)["cells"]) == hexes


def test_a_swarm_is_reshaped_only_as_one_body():
    table = start(swarm("G5", count=12), person("Ann", "A5"))
    act(table, "reshape", 0, cells="C5 E5 G5 I5")
    assert seen(table, 0)["cells"] == table.stage.cells("C5 E5 G5 I5")
    for cells in ("C5 E5 H5", "C5 D5", "A5 B5 C5", "A1:M1"):
        refused(table, "HS1", act, "reshape", 0, cells=cells)


def test_a_swarm_shrinks_from_behind():
    table = start(swarm("E5", count=12, hexes="C5 D5 E5"), person("Ann", "B5"))
    act(table, "head-count", 0, standing=4)
    assert (seen(table, 0)["cells"], seen(table, 0)["badge"]) == (table.stage.cells("C5"), "4")


def test_a_closing_door_divides_a_swarm_and_it_can_join_again():
    door = {"at": [4, 0, 4, 2], "open": True}
    table = start(swarm("C1", count=12, hexes="C1:E1"), rows=1, doors=[door])
    act(table, "head-count", 0, wounded="M1 M1 S2")
    table.do(table.revision, {"do": "set-door", "door": 0, "open": False})
    assert [(token["name"], token["badge"]) for token in table.player_view()["tokens"]] == [
        ("Rats", "8"),
        ("Rats 2", "4"),
    ]
    assert sum(token.fighter.levels for token in table.stage.tokens()) == 4
    assert trace(table) == "Rats: 4 cut off, now Rats 2"
    assert table.log()[-1]["house"] == ["members who are cut off become a swarm of their own"]
    refused(table, "HS1", act, "rejoin", 1, 0)
    table.do(table.revision, {"do": "set-door", "door": 0, "open": True})
    act(table, "rejoin", 1, 0)
    assert [(token.fighter.standing, token.fighter.levels) for token in table.stage.tokens()] == [(12, 4)]


def test_twenty_rats_dragged_onto_four_people_are_five_on_each():
    people = [person(name, at) for name, at in zip("ABCD", ("D4", "D5", "D6", "C5"), strict=True)]
    table = start(swarm("K5", count=20), *people, person("Far", "A1"))
    assert table.preview({"token": 0, "waypoints": table.stage.cells("D5")})["reach"] == 6
    move(table, 0, "D5")
    assert "5 on A, 5 on B, 5 on C, 5 on D." in table.log()[-1]["headline"]
    refused(table, "HS2", act, "attack", 0, 5)
    act(table, "attack", 0, 2)
    assert "ML 75, +20 numbers" in trace(table)


def test_one_person_holds_a_passage():
    table = start(swarm("K1", count=12), person("Ann", "D1"), person("Bo", "B1"), rows=1)
    move(table, 0, "A1")
    assert table.log()[-1]["headline"].endswith("E1: 12 on Ann.")


def test_outnumbering_goes_both_ways_and_adds_up_across_swarms():
    people = [person(name, at) for name, at in zip("ABCD", ("D5", "G5", "E4", "E6"), strict=True)]
    table = start(swarm("E5", count=8, hexes="E5 F5"), *people)
    act(table, "attack", 1, 0)
    assert "-35 numbers, -10 outnumbered" in trace(table)
    table = start(swarm("E5", count=8, hexes="E5 F5"), swarm("C5", count=4), person("Ann", "D5"))
    act(table, "attack", 0, 2)
    assert "-20 outnumbered" in trace(table)


def test_a_shot_takes_its_range_and_sight_from_the_map():
    table = start(
        person("Wren", "A1", "hunter"), swarm("V1", count=2), swarm("A9", count=2), columns=30, walls=[[0, 4, 5, 4]]
    )
    refused(table, "line of sight.*HB10", act, "shoot", 0, 2)
    act(table, "shoot", 0, 1)  # 21 hexes are 105 feet.
    assert "-20 range" in trace(table)
    table = start(swarm("A1", "farmers", count=2, hexes="A1 A2"), person("Ann", "AB1"), columns=30)
    refused(table, "reaches 120 .HB10", act, "shoot", 0, 1)


def test_turns_go_by_initiative_and_movement_by_the_round():
    table = start(person("Ann", "A1"), person("Sir", "A3", "knight"), swarm("N9", count=2), columns=30)
    act(table, "start-fight")
    assert table.player_view()["banner"] == ["Now: Ann", "Then Sir, Rats"]  # 70, 85 - 15 and 60.
    move(table, 0, "Z1")
    assert seen(table, 0)["cell"] == 13
    refused(table, "Move", move, 0, "Z1")
    table.do(table.revision, {"do": "change-token", "token": 2, "cell": table.stage.cell("B3")})
    refused(table, "HB7", act, "attack", 1, 2)
    act(table, "round")
    assert (table.gm_view()["round"], table.stage.token(0).moved) == (2, 0)


def test_a_hidden_swarm_springs_out_and_a_player_defends_with_real_dice():
    table = start(swarm("B1", "vipers", hidden=True), person("Ann", "A1", choices="asked", dice="real"))
    assert "Vipers" not in str(table.player_view())
    act(table, "attack", 0, 1)
    ask = table.player_view()["ask"]
    assert ask["options"] == ["dodge", "block", "counterstrike", "ignore"]
    table.answer_as_player(ask["id"], "dodge")
    table.answer_as_player(table.player_view()["ask"]["id"], "5")
    assert "against CS" in trace(table)


def test_wounds_conditions_and_venom_by_hand():
    table = start(person("Ann", "A1"))
    act(table, "damage", 0, injury="s2", location="left thigh")
    assert (seen(table, 0)["badge"], seen(table, 0)["lines"][0]) == ("-10", "S2 left thigh")
    act(table, "heal", 0)
    act(table, "condition", 0, venom=3, venom_minutes=60, prone="yes")
    assert (seen(table, 0)["badge"], seen(table, 0)["lines"][0]) == ("", "Prone, venom H3")
    act(table, "roll", 0, what="venom")
    assert "EML 39" in trace(table)


def test_the_rat_cellar_plays_to_an_end():
    table = Table.start(scenes.find("rat-cellar"), seed=3)
    act(table, "start-fight")
    for _ in range(40):
        if "Now" not in (banner := table.gm_view()["banner"][0]):
            break
        up = next(token for token in table.stage.tokens() if token.fighter.standing)
        with suppress(BadInput):  # They are there already.
            move(table, 4, table.stage.label(up.cell))
        act(table, "round")
        if table.gm_view()["ask"]:
            table.answer(table.revision, "", rest=True)
    assert "party" in banner
    assert "Vipers" not in table.markdown(for_players=True)


def test_a_defender_is_asked_with_the_eml_of_each_defence():
    table = start(swarm("C1", count=2), person("Ann", "B1", choices="asked"))
    act(table, "attack", 0, 1)
    asked = table.player_view()["ask"]["prompt"]
    for defence in "dodge", "block", "counterstrike":
        table.answer(table.revision, defence, rest=True)
        eml = next(line["text"] for line in table.log()[-1]["lines"] if line["text"].startswith("defence, EML"))
        assert f"{defence} {eml.split()[-1]}" in asked
        table.undo(table.revision)
        act(table, "attack", 0, 1)


def test_movement_is_marked_as_our_own_rule():
    table = start(person("Ann", "A1"))
    move(table, 0, "C1")
    assert "goes its Move in hexes" in table.log()[-1]["house"][0]
