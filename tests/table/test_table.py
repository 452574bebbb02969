import pytest

from caltrop.dice.trace import Note
from caltrop.errors import BadInput
from caltrop.table.journal import Stale
from caltrop.table.table import Table
from tests.table.lane import RURIK, act, by_hand, field, move, start, status

REAL = RURIK | {"dice": "real"}
KNOWN = field("B1:J1", known=True)


def dice(table):
    return [line["shows"] for line in table.log(1)[0]["lines"] if line["dice"]]


def test_real_dice_wait_survive_a_reopening_and_are_marked():
    table = start([field("B1", known=True)], [REAL])
    table.do(table.revision, move(table, "C1"))
    table = Table(table.id)
    ask = table.player_view()["ask"]
    assert (ask["who"], ask["count"], ask["sides"]) == ("Rurik", 1, 4)
    assert (table.player_view()["tokens"][0]["cell"], table.stage.board.tokens[0].cell) == (1, 0)
    with pytest.raises(BadInput, match="waiting"):
        table.do(table.revision, move(table, "C1"))
    with pytest.raises(BadInput, match="Give 1 to 4"):
        table.answer_as_player(ask["id"], "5")
    table.answer_as_player(ask["id"], "4")
    with pytest.raises(BadInput, match="answered already"):
        table.answer_as_player(ask["id"], "1")
    assert table.markdown(for_players=True).endswith("- Rurik: Footfall, on 3 or less: `1d4` 4 (real dice)\n")


def test_a_secret_roll_never_prompts_a_player():
    table = start([field("B1", "stakes", count=0)], [REAL])
    before = table.player_view()
    table.do(table.revision, move(table, "C1"), by_hand=True)
    assert table.player_view() == before
    with pytest.raises(BadInput):
        table.answer_as_player(table.gm_view()["ask"]["id"], "1")
    table.undo(table.revision)
    table.do(table.revision, move(table, "C1"))
    assert table.gm_view()["ask"] is None
    assert dice(table)


def test_the_gm_can_leave_the_rest_to_caltrop():
    table = start([KNOWN], [REAL])
    table.do(table.revision, move(table, "K1"))
    table.answer(table.revision, "4", rest=True)
    assert [line["mark"] for line in table.log(1)[0]["lines"] if line["dice"]][:2] == ["real", ""]


def test_the_same_move_rolls_the_same_dice_unless_the_gm_asks_for_new_ones():
    table = start([KNOWN], [RURIK | {"choices": "auto"}])  # New dice could otherwise stop to ask about a dodge.
    command = move(table, "K1", press_on=True)
    table.do(table.revision, command)
    first = dice(table)
    table.undo(table.revision)
    table.do(table.revision, command)
    assert dice(table) == first
    table.reroll(table.revision)
    assert dice(table) != first
    assert [entry["undone"] for entry in table.log()] == [False, True, True, False]
    assert (table.markdown(False).count("~~**Rurik moves"), table.markdown(True).count("Rurik moves")) == (2, 1)


def test_a_secret_command_rolls_fresh_dice_each_time():
    table = start([field("B1") | {"side": "foes"}], [RURIK | {"side": "foes", "hidden": True}])
    rolled = set()
    for _ in range(4):
        table.do(table.revision, act("hide", hazard=0))
        rolled.update(dice(table))
    assert len(rolled) > 1
    assert table.player_view()["log"] == []


def test_any_roll_can_be_set_by_hand_and_the_others_stand():
    table = start([field("B1", known=True)], [{"name": "Ann", "at": "A1"}])
    by_hand(table, move(table, "B1"), 1, 9, 1, 50, 1, 1)
    assert status(table)[0] == "10 of 12 HP"
    [point] = [line for line in table.log(1)[0]["lines"] if line["text"] == "Damage from the point"]
    table.overrule(table.revision, point["key"], "2")
    assert (status(table)[0], dice(table)) == ("9 of 12 HP", ["1", "9", "1", "50", "2", "1"])
    assert "`1d4` 2 (set by hand)" in table.markdown(for_players=False)
    with pytest.raises(BadInput, match="Give 1 to 4"):
        table.overrule(table.revision, point["key"], "7")
    table.undo(table.revision)
    assert status(table)[0] == "12 of 12 HP"


def test_two_tabs_cannot_overwrite_each_other():
    first = start()
    second, revision = Table(first.id), first.revision
    first.do(revision, move(first, "C1"))
    with pytest.raises(Stale):
        second.do(revision, move(second, "D1"))
    assert second.gm_view()["tokens"][0]["cell"] == 2


def test_names_and_ids_on_the_player_screen_leave_no_gap_for_the_hidden():
    table = start([], [])
    for hidden in True, False, True, False:
        table.do(table.revision, {"do": "add-token", "cell": 3, "side": "foes", "hidden": hidden})
    table.do(table.revision, {"do": "change-token", "token": 2, "hidden": False})
    assert [(t["id"], t["name"]) for t in table.player_view()["tokens"]] == [
        (1, "Human"),
        (2, "Human 2"),
        (3, "Human 3"),
    ]


def test_a_hint_shows_without_its_hazard_and_the_gm_can_show_and_hide_it():
    table = start([field("C1:D1") | {"hint": "Loose soil", "hint_at": "B1"}])
    assert (table.player_view()["hints"], table.player_view()["hazards"]) == ([{"cell": 1, "text": "Loose soil"}], [])
    table.do(table.revision, {"do": "know", "hazard": 0, "token": 0})
    assert len(table.player_view()["hazards"]) == 1
    table.do(table.revision, {"do": "change-hazard", "hazard": 0, "shown": False})
    assert table.player_view()["hazards"] == []


def test_a_closed_door_bars_the_way():
    table = start()
    table.do(table.revision, {"do": "add-walls", "doors": [[2.2, 0, 2.2, 2]]})
    with pytest.raises(BadInput, match="no way to E1"):
        table.do(table.revision, move(table, "E1"))
    table.do(table.revision, {"do": "set-door", "door": 0, "open": True})
    assert by_hand(table, move(table, "E1")) == "Rurik moves 4 m to E1."


def test_the_scene_and_its_rulings_can_be_changed_in_play():
    table = start([field("B1", known=True)], forecast={"attackers": "foes"})
    change = {"do": "set-scene", "sides": ["Us", "Them"], "goal": [38, 39], "rulings": {"trigger": "d3"}}
    table.do(table.revision, change)
    saved = table.scene_file().scene
    assert (saved.forecast.attackers, saved.forecast.goal, saved.rulings) == ("Them", "AM1:AN1", {"trigger": "d3"})
    table.do(table.revision, move(table, "B1"), by_hand=True)
    assert table.gm_view()["ask"]["sides"] == 3


def test_a_step_played_elsewhere_is_adopted_and_can_be_undone():
    table = start()
    stage = table.stage.copy()
    stage.board.tokens[0].cell = 7
    table.adopt(stage, "Round 1", [Note("Runs")])
    assert (table.gm_view()["tokens"][0]["cell"], table.log(1)[0]["lines"][0]["who"]) == (7, "Rurik")
    table.undo(table.revision)
    assert table.gm_view()["tokens"][0]["cell"] == 0


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ({"do": "dance"}, "'do' cannot be"),
        ({"do": "move", "token": 0}, "needs 'waypoints'"),
        ({"do": "move", "token": -1, "waypoints": [1]}, "no token -1"),
        ({"do": "move", "token": 0, "waypoints": [40]}, "off the map"),
        ({"do": "move", "token": 0, "waypoints": [39, 0] * 20}, "Move in parts"),
        ({"do": "move", "token": 0, "waypoints": [2], "options": {"speed": 0}}, "from 1 to 30"),
        ({"do": "act", "action": "stand-up", "token": 0}, "cannot do that now"),
        ({"do": "act", "action": "clear", "token": 0}, "needs one cell"),
        ({"do": "paint", "cells": [0], "ground": "solid"}, "Rurik stands at A1"),
        ({"do": "paint", "cells": [1], "water": "fast"}, "Erase the Caltrops"),
        ({"do": "add-hazard", "kind": "caltrop", "cells": [3]}, "Did you mean caltrops"),
        ({"do": "change-token", "token": 0, "rides": 0}, "cannot ride"),
        ({"do": "set-door", "door": 0, "open": True}, "no door 0"),
        ({"do": "set-picture", "picture": {"file": "none"}}, "no picture"),
    ],
)
def test_a_bad_command_is_refused_and_changes_nothing(command, message):
    table = start([KNOWN])
    before = table.gm_view()
    with pytest.raises(BadInput, match=message):
        table.do(table.revision, command)
    assert table.gm_view() == before
