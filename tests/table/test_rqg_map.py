import pytest

import caltrop
from caltrop import games
from caltrop.dice.referee import Referee, script
from caltrop.errors import BadInput
from caltrop.grid.routes import new_routes, survey
from caltrop.table import scenes
from caltrop.table.rqg.dragging import MoveOptions
from caltrop.table.rqg.game import TABLE
from caltrop.table.staging import stage_of
from tests.table.lane import RURIK, act, by_hand, field, move, rules, scene, start, status

HUMAN = {"name": "Ann", "at": "A1", "choices": "auto", "options": {"who": "human"}}
NO_FOOTFALL, UNSEEN = 4, 90


def test_rq17_the_supplements_example_stops_rurik_where_he_falls():
    table = start([field("C1:D1", count=7)])
    faces = [UNSEEN, 1, 3, 5, 5, 10, "3 3", "3 3", 80, 1, 8]  # Then one attack from the fall, which meets no caltrop.
    told = by_hand(table, move(table, "F1", speed=2), *faces)
    assert told == "Rurik moves 2 m to C1: right leg impaled, 6 through: falls prone."
    assert status(table)[:3] == ["8 of 14 HP", "Prone", "Right leg -1 of 5: useless"]
    assert [hazard["cells"] for hazard in table.player_view()["hazards"]] == [[2, 3]]


@pytest.mark.parametrize("who", ["rurik", "horse"])
def test_the_same_faces_tell_the_same_story_on_the_map_and_off_it(who):
    token = {"at": "A1", "options": {"who": who, "scan": 0}}
    fresh, falls = stage_of(scene([field("B1:D1", count=7)], [token]).scene), set()
    for seed in range(60):
        board, dice = fresh.copy().board, Referee(seed)
        TABLE.move(dice, board, board.tokens[0], [1, 2, 3], MoveOptions(press_on=True))
        victim = board.tokens[0].victim
        outcome = caltrop.roll_for("rqg", "caltrops", who=who, count=7, cells=3, dice=script(dice.trace)).outcome
        assert (victim.attacked, victim.fell, victim.body.lost) == (
            outcome["attacked"],
            outcome["fell"],
            outcome["damage"],
        )
        falls.add(victim.fell)
    assert falls == {True, False}


def test_rq9_an_unseen_crossing_tells_players_nothing_and_rq6_gives_one_scan_a_field():
    table = start([field("C1:D1")])
    by_hand(table, move(table, "E1 B1"), UNSEEN, *[NO_FOOTFALL] * 4)
    assert rules(table) == ["RQ6"] + ["RQ11"] * 4
    view = table.player_view()
    assert (view["hazards"], view["log"]) == ([], [{"headline": "Rurik moves 7 m to B1.", "lines": []}])


def test_rq6_whoever_spots_a_field_stops_before_it_or_goes_on():
    table = start([field("C1")])
    assert by_hand(table, move(table, "E1"), 20, "stop").startswith("Rurik moves 1 m to B1, and stops")
    table.undo(table.revision)
    assert by_hand(table, move(table, "E1"), 20, "go on", NO_FOOTFALL) == "Rurik moves 4 m to E1."


def test_rq7_stakes_get_their_roll_only_once_someone_looks():
    table = start([field("C1", "stakes")])
    by_hand(table, move(table, "D1"), NO_FOOTFALL)
    assert by_hand(table, act("look"), 20) == "Rurik looks over the ground, and spots stakes."


def test_a_foe_keeps_what_it_spots_to_itself_until_it_tells_its_side():
    foe = {"at": "A1", "side": "foes", "options": {"watch": "alert"}}
    table = start([field("C1")], [foe, foe, RURIK])
    table.do(table.revision, move(table, "E1"))
    assert table.gm_view()["hazards"][0]["known_to"] == [0]
    table.do(table.revision, {"do": "share", "token": 0})
    assert table.gm_view()["hazards"][0]["known_to"] == [0, 1]
    view = table.player_view()
    assert (view["hazards"], view["log"]) == ([], [{"headline": "Human moves 1 m to B1.", "lines": []}])


@pytest.mark.parametrize(("options", "gait"), [({"flies": True}, None), ({}, "crawling"), ({"siz": 4}, None)])
def test_rq10_some_cross_with_no_rolls(options, gait):
    table = start([field("B1:C1", "trip-wire", known=True)], [{"at": "A1", "options": options}])
    assert by_hand(table, move(table, "D1", gait=gait)).endswith("3 m to D1.")


def test_in_one_cell_all_are_spotted_then_wire_acts_then_the_oldest():
    table = start([field("B1", count=3), field("B1", "trip-wire"), field("B1", count=6)], [HUMAN])
    by_hand(table, move(table, "B1"), UNSEEN, UNSEEN, 30, NO_FOOTFALL, 1, 10, 1, 10)
    assert rules(table) == ["RQ6", "RQ6", "RQ23", "RQ11", "RQ11", "RQ12", "RQ11", "RQ12"]
    covers = [line["text"] for line in table.log(1)[0]["lines"] if line["rule"] == "RQ12"]
    assert covers == ["Coverage, on 3 or less", "Coverage, on 6 or less"]


def test_rq23_rq20_a_wire_trips_the_hasty_who_may_dodge_only_if_they_knew():
    for known, faces in [(False, [90, 1, 1, 99]), (True, [90, 1, "dodge", 1, 99])]:
        table = start([field("B1", "trip-wire", known)], [HUMAN])
        assert by_hand(table, move(table, "D1"), *faces) == "Ann moves 1 m to B1: attacked but missed: falls prone."


def test_rq18_leaving_standing_and_throwing_each_cost_a_check():
    table = start([field("A1", known=True)], [HUMAN])
    by_hand(table, act("condition", condition="prone"))
    with pytest.raises(BadInput, match="Crawl, or stand up"):
        table.do(table.revision, move(table, "B1", gait="walking"))
    by_hand(table, act("stand-up"), 2)  # At 1 m per SR, only a 1 is a footfall.
    by_hand(table, act("throw"), 2)
    by_hand(table, act("throw", waive=True))
    assert by_hand(table, move(table, "B1"), NO_FOOTFALL) == "Ann moves 1 m to B1."


def test_rb8_a_round_limits_a_move_and_running_on_is_not_leaving():
    table = start([field("Y1", known=True)], [HUMAN])
    by_hand(table, act("next-round", None))
    assert table.preview(move(table, "AD1"))["reach"] == 24
    assert by_hand(table, move(table, "AD1"), NO_FOOTFALL) == "Ann moves 24 m to Y1."
    with pytest.raises(BadInput, match="no movement left"):
        table.do(table.revision, move(table, "AD1"))
    by_hand(table, act("next-round", None))
    assert by_hand(table, move(table, "AD1")) == "Ann moves 5 m to AD1."


def test_rq24_a_rider_spots_for_the_pair_and_is_thrown():
    table = start([field("C1")], [HUMAN | {"rides": "Horse"}, {"at": "A1", "options": {"who": "horse"}}])
    horse = [1, 9, 1, 1, 1, 50, 4, 4, "1 1", 1, 99, 1, 99]  # 8 less 1 lames a leg of 6, and the fall's two miss.
    by_hand(table, move(table, "E1"), UNSEEN, *horse, 3, 20, 1, 1, 99)
    assert [(t["cell"], t["down"], t["rides"]) for t in table.gm_view()["tokens"]] == [(2, True, None)] * 2
    assert (status(table, 0)[0], status(table, 1)[0]) == ("9 of 12 HP", "10 of 17 HP")


def test_rq21_poison_acts_after_three_rounds_and_drops_its_victim_on_the_stakes():
    table = start([field("B1", "stakes", poison=12, paralysing=True)], [HUMAN])
    by_hand(table, act("next-round", None))
    by_hand(table, move(table, "B1"), 1, 9, 1, 50, 1, 1)
    assert status(table)[-1] == "1 × POT 12 poison acts in 3 rounds"
    assert "poison" not in str(table.player_view())
    by_hand(table, act("next-round", None))
    by_hand(table, act("next-round", None))
    by_hand(table, act("next-round", None), 55, 1, 1, 99)
    assert rules(table) == ["RB7", "RQ19", "RQ19", "RQ14"]
    assert status(table)[1] == "Prone, paralysed"


def test_rq22_a_cleared_path_through_a_hidden_field_needs_one_scan_of_each_follower():
    hidden = field("B1:C1", known=True, conceal=60, conceal_roll=30)
    table = start([hidden], [HUMAN, HUMAN, HUMAN])
    by_hand(table, act("clear", cells=[1]))
    by_hand(table, move(table, "B1"))
    by_hand(table, act("clear", cells=[2]))
    by_hand(table, move(table, "D1", token=1), 20)
    by_hand(table, move(table, "D1", token=2), 80, NO_FOOTFALL, NO_FOOTFALL)
    assert table.player_view()["hazards"][0]["marks"] == [(1, "path"), (2, "path")]


def test_rq1_to_rq5_laying_hiding_and_lifting():
    table = start([], [{"name": "Ann", "at": "A1", "options": {"conceal": 50}}], ground={"stone": "B1", "soft": "E1"})
    with pytest.raises(BadInput, match=r"E1 \(RQ2\)"):
        table.do(table.revision, act("lay", cells=[4]))
    told = by_hand(table, act("lay", cells=[1, 2, 3], hide=True), 40)
    assert told == "Ann lays caltrops over 3 m², in 2 minutes 24 seconds: hidden."
    assert table.scene_file().scene.hazards[0].options == {"conceal": 50, "conceal-roll": 40}
    told = by_hand(table, act("lift", cells=[1, 2, 3]), 20, 80)
    assert told == "Ann recovers 20 in 15 minutes, and leaves 1 of 3 cells as they were."
    assert table.gm_view()["hazards"][0]["cells"] == [3]


def test_rb6_by_hand_a_head_wound_kills_in_five_minutes_unless_healed():
    table = start([], [HUMAN])
    by_hand(table, act("damage", points=4, location="head"))
    by_hand(table, act("pass-time", None, minutes=4))
    assert status(table)[1] == "Prone, unconscious, dies in 5 rounds untreated"
    by_hand(table, act("pass-time", None, minutes=1))
    assert status(table)[1] == "Prone, dead"
    table.undo(table.revision)
    by_hand(table, act("heal", points=1))
    by_hand(table, act("pass-time", None, minutes=9))
    assert status(table)[:3] == ["9 of 12 HP", "Prone", "Head 1 of 4"]


def test_the_preview_gives_the_path_its_cost_and_its_risk():
    table = start([field("C1:D1", count=7)])
    preview = table.preview(move(table, "E1", speed=2))
    assert (preview["path"], preview["risky"], preview["cost"]) == ([1, 2, 3, 4], [2, 3], "4 m, 2 SR")
    assert preview["risks"][0] == "Attacked: 58% if it presses on"  # 1 - 0.65 x 0.65


def test_the_bundled_scenes_use_every_hazard_and_have_a_goal_and_a_budget():
    found = [scenes.find(name).scene for name in ("trollkin-cave", "cavalry-ford")]
    assert {hazard.kind for each in found for hazard in each.hazards} == {"caltrops", "stakes", "trip-wire"}
    for stage in map(stage_of, found):
        board, routes = stage.board, new_routes(stage.board.land.grid)
        survey(board.land.grid, routes, stage.cells(stage.setting.forecast.goal))
        assert stage.setting.forecast.budget
        assert all(routes.onward[token.cell] >= 0 for token in board.tokens[:4])


@pytest.mark.parametrize(("rule", "words"), [("RQ5", "Search fails"), ("RQ11", "overlap"), ("RQ18", "running on")])
def test_the_ledger_owns_to_the_readings_that_only_a_map_needs(rule, words):
    assert words in games.game("rqg").ledger.rules[rule].reading
