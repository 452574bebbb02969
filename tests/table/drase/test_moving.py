"""A soldier has 20 HP, 6 tiles of speed, Level Bonus 1 and no Finesse. A rider has 12 tiles, size 2 and jumps 1."""

import pytest

from caltrop.grid.routes import BARRED, PLAIN, new_routes
from caltrop.table.board import knows
from caltrop.table.drase.routing import price_routes, uneven
from tests.table.drase.yard import CAREFUL, DODGE, FULL, KEEP, Yard, piece, token

ANN, RIDER = token("Ann", "A1"), token("Rider", "A1", who="rider")


def test_DB2_movement_runs_out_and_comes_back_and_sides_take_turns():
    yard = Yard([ANN, token("Foe", "A5", "foes")])
    assert "Too little movement" in yard.move("Ann", "J1")
    assert yard.where("Ann") == "G1"
    with yard.refused("DB2"):
        yard.move("Ann", "H1")
    with yard.refused("own side's turn"):
        yard.move("Foe", "B5")
    assert yard.next_round() == "Round 2, players to act."
    yard.move("Ann", "T1", how="dash")
    assert (yard.where("Ann"), yard["Ann"].body.half_actions) == ("S1", 0)


def test_DB2_the_surprised_lose_round_one():
    yard = Yard([ANN], combat=False)
    yard.act("start-combat", surprised="players")
    with yard.refused("DB2"):
        yard.move("Ann", "B1")
    yard.next_round()
    assert yard.move("Ann", "B1") == "Ann moves 1 tile to B1."


def test_DT5_DT8_a_pit_stops_the_move_and_takes_next_rounds_movement():
    yard = Yard([ANN], [piece("pitfall", "C1", spikes=True)])
    assert yard.preview("Ann", "E1").risks == ["1 × pitfall, unseen: caught 65% of the time if it steps there"]
    assert not yard.players()["hazards"]
    assert yard.move("Ann", "E1", [DODGE, 13]) == "Ann moves 2 tiles to C1, and falls into a pit: Ann takes 5 damage."
    assert [hazard["kind"] for hazard in yard.players()["hazards"]] == ["pitfall"]
    yard.next_round()
    with yard.refused("DB2"):
        yard.move("Ann", "D1")
    yard.next_round()
    yard.move("Ann", "D1")


def test_DT5_a_dodge_spends_the_reaction():
    yard = Yard([ANN], [piece("beartrap", "B1 C1")])
    yard.move("Ann", "C1", [DODGE, 14], press_on=True)
    assert yard.happened["headline"] == "Ann moves 2 tiles to C1, and is caught in a trap."


def test_DT4_DT9_a_dash_cannot_dodge_and_each_move_in_the_trap_hurts():
    yard = Yard([ANN], [piece("beartrap", "B1")])
    yard.move("Ann", "E1", how="dash")
    yard.next_round()
    yard.move("Ann", "T1")
    assert (yard.where("Ann"), yard["Ann"].body.hp) == ("E1", 15)
    yard.act("break-free", "Ann")
    assert not yard["Ann"].body.held


def test_DT2_a_reaction_move_springs_nothing_and_keeps_the_turns_movement():
    yard = Yard([token("Foe", "A1", "foes")], [piece("beartrap", "B1")])
    yard.move("Foe", "C1", how="reaction")
    assert (yard.where("Foe"), yard["Foe"].body.movement, yard.at("B1").traps[0].armed) == ("C1", 6, True)
    with yard.refused("one reaction"):
        yard.move("Foe", "D1", how="reaction")


@pytest.mark.parametrize("who", [token("Ann", "A1", flies=True), token("Ann", "A1", size=2)])
def test_DT8_fliers_and_the_large_pass_over_a_trap_without_a_sign(who):
    yard = Yard([who], [piece("pitfall", "B1")])
    yard.move("Ann", "D1")
    assert (yard.where("Ann"), yard.players()["hazards"], yard.happened["lines"]) == ("D1", [], [])


def test_DT3_ending_a_turn_beside_a_trap_reveals_it_to_that_creature_alone():
    yard = Yard([token("Foe", "A1", "foes"), token("Far", "A6", "foes")], [piece("beartrap", "B2")])
    yard.next_round()
    assert [yard[name].knows for name in ("Foe", "Far")] == [[2], [0]]
    assert "beartrap" not in str(yard.players())


def test_DT1_out_of_combat_spotting_comes_before_springing_and_is_rolled_once():
    yard = Yard([ANN, token("Bo", "A1")], [piece("pitfall", "C1")], combat=False)
    assert "spotted" in yard.move("Ann", "E1", [14])
    assert yard.where("Ann") == "B1"
    assert yard.act("search", "Bo", [13]) == "Bo searches, and finds nothing new."
    yard.move("Bo", "E1", [KEEP])
    assert yard["Bo"].body.in_pit


@pytest.mark.parametrize(
    ("who", "dice", "hp", "left"),
    [
        (ANN, [CAREFUL], 20, 1),
        (ANN, [FULL], 16, 3),
        (token("Ann", "A1", who="veteran"), [], 60, 3),
        (token("Ann", "A1", who="rider", heavy_armor=True), [], 16, 9),
    ],
)
def test_DF1_two_tiles_of_caltrops(who, dice, hp, left):
    yard = Yard([who], [piece("caltrops", "B1:C1")])
    yard.move("Ann", "D1", dice)
    assert (yard["Ann"].body.hp, yard["Ann"].body.movement) == (hp, left)


def test_DF1_unknown_caltrops_are_met_at_full_speed_and_heavy_armor_never_notices():
    yard = Yard([ANN, token("Vet", "A1", who="veteran")], [piece("caltrops", "B1:C1", concealed=True)])
    yard.move("Vet", "D1")
    assert "altrops" not in str(yard.players()["log"]) + str(yard.players()["hazards"])
    assert yard.move("Ann", "D1", pace="careful") == "Ann moves 1 tile to B1: Ann takes 2 damage."


@pytest.mark.parametrize(
    ("kinds", "cost"),
    [
        (["cheval-de-frise"], 3 + 1),
        (["implanted-spikes"], 1 + 1),
        (["ditch"], 3 + 3),
        (["mound", "improved-mound"], 3 + 3),
        (["caltrops", "cheval-de-frise"], 6 + 1),
    ],
)
def test_DF2_to_DF7_cost_on_foot(kinds, cost):
    yard = Yard([token("Ann", "A1", speed=10)], [piece(kind, "B1") for kind in kinds])
    assert yard.preview("Ann", "C1").cost == f"{cost} tiles of 10"
    yard.move("Ann", "C1", pace="careful")
    assert yard["Ann"].body.movement == 10 - cost


def test_DF2_a_mount_is_stopped_until_it_smashes_through():
    yard = Yard([RIDER], [piece("cheval-de-frise", "C1")])
    assert yard.preview("Rider", "E1").reach == 1
    assert "(DF0)" in yard.move("Rider", "E1")
    yard.act("smash", "Rider", on="C1")
    yard.act("smash", "Rider", on="C1")
    assert yard.at("C1").works[0].hp == 20 - 2 * 9
    with yard.refused("DB2"):
        yard.act("smash", "Rider", on="C1")
    yard.next_round()
    assert yard.act("smash", "Rider", on="C1") == "Rider smashes the cheval de frise."
    yard.move("Rider", "E1")
    assert yard.where("Rider") == "E1"


def test_DF5_a_mount_jumps_a_narrow_ditch_and_never_stops_over_it():
    yard = Yard([RIDER], [piece("ditch", "B1 E1:F1")])
    with yard.refused("land beyond"):
        yard.move("Rider", "B1")
    assert "wider than its jump" in yard.move("Rider", "H1")
    assert (yard.where("Rider"), yard["Rider"].body.movement) == ("D1", 9)


def test_DB4_a_rider_goes_with_the_mount_until_it_falls():
    yard = Yard([token("Wolf", "A1", who="wolf", hp=2), token("Ann", "A1", rides="Wolf")], [piece("caltrops", "C1")])
    yard.move("Ann", "F1")
    assert (yard.where("Ann"), yard["Ann"].mount, yard["Ann"].body.hp) == ("C1", -1, 20)


def test_DF0_whatever_is_ridden_is_a_mount():
    yard = Yard([token("Ogre", "A1"), token("Ann", "A1", rides="Ogre")], [piece("implanted-spikes", "B1")])
    with yard.refused("DF0"):
        yard.move("Ann", "C1")
    yard.do({"do": "change-token", "token": yard["Ann"].number, "rides": -1})
    assert yard.move("Ogre", "C1") == "Ogre moves 2 tiles to C1."


def test_DW5_DW6_breath_by_the_tile():
    yard = Yard([ANN], water={"flooded": "B1:T1", "deep": "E1"})
    yard.move("Ann", "C1")
    yard.next_round()
    yard.move("Ann", "G1")
    assert "Breath for 1 round" in yard.lines("Ann")
    yard.next_round()
    assert yard.next_round(["=7"]) == "Round 4, players to act: Ann takes 7 damage."


def test_DW4_out_of_combat_a_swim_uses_breath():
    yard = Yard([token("Ann", "A1", who="bandit", speed=2)], combat=False, water={"flooded": "B1:T1"})
    yard.move("Ann", "I1", ["=5"])  # Four rounds, on 30 seconds of breath.
    assert yard["Ann"].body.hp == 13


def test_DW4_starting_or_ending_combat_neither_drowns_nor_saves():
    yard = Yard([token("Ann", "B1")], combat=False, water={"flooded": "B1"}, rulings={"drowning": "rising"})
    yard.act("pass-time", rounds=5)
    yard.act("start-combat")
    yard.next_round(["=2"])
    yard.act("end-combat")
    yard.act("pass-time", dice=["=4"], rounds=1)
    assert yard["Ann"].body.hp == 14


def test_DT6_routes_are_priced_on_what_the_side_knows():
    hazards = [piece("beartrap", "B1"), piece("beartrap", "C1", "players"), piece("cheval-de-frise", "D1")]
    board = Yard([ANN, RIDER], hazards).stage.board
    costs = []
    for fighter in board.tokens:
        routes = new_routes(board.land.grid)
        price_routes(
            board,
            fighter.body,
            [knows(fighter, each) for each in board.hazards],
            routes,
            uneven(board),
            True,
            10,
            False,
        )
        costs.append(routes.cost[1:4])
    assert costs == [[PLAIN, 11 * PLAIN, 3 * PLAIN], [PLAIN, PLAIN, BARRED]]


def test_DT1_nobody_stops_short_of_a_beartrap_that_has_already_shut():
    yard = Yard([token("Ann", "A4"), token("Bo", "A4")], [piece("beartrap", "C4")], combat=False)
    yard.move("Ann", "E4", [1, DODGE, 20])
    assert yard.move("Bo", "E4") == "Bo moves 4 tiles to E4."
