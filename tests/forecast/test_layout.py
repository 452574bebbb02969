"""The layout check. Expected costs are worked by hand from the ledgers."""

import pytest

from caltrop.errors import BadInput
from caltrop.forecast.layout.check import check
from caltrop.games.rqg.body import Health
from caltrop.table import scenes
from caltrop.table.staging import scene_of
from tests.forecast.scenery import stage

WHO = {"rqg": "human", "drase": "soldier"}


def built(game, hazards, budget=None, aim=(), **more):
    forecast = {"attackers": "Attackers", "goal": "L1:L3", "budget": budget, **dict(aim)}
    return stage(game, [{"who": WHO[game]}], hazards, columns=12, rows=3, forecast=forecast, **more)


def checked(*arguments, **more):
    return check(built(*arguments, **more)).json()


def test_rq1_rq3_rq4_people_share_whole_cells():
    hazards = [("stakes", "D1", {"conceal": 50}), ("trip-wire", "E1:E3", {"count": 4}), ("caltrops", "F1:G3", {})]
    found = checked("rqg", hazards, {"people": 2, "hours": 1, "materials": {"Stakes": 22, "caltrop": 60}})
    # One hides stakes for 20 minutes. The other needs 3 x 5 minutes and 6 x 12 seconds.
    assert (found["minutes"], found["materials"], found["fits"]) == (20, {"stakes": 22, "caltrops": 60}, True)


def test_it_names_each_thing_that_is_over_and_nothing_else():
    hazards = [("stakes", "E1:E3", {}), ("caltrops", "F1", {})]
    found = checked("rqg", hazards, {"people": 1, "hours": 0.25, "materials": {"stakes": 29, "caltrops": 10}})
    assert found["over"] == ["time: just over 15 min needed, 15 min to hand", "stakes: 30 needed, 29 to hand"]
    assert found["fits"] is False


@pytest.mark.parametrize(
    ("hazards", "tools", "minutes"),
    [
        ([("ditch", "D1:D2", {})], {}, 2 * 24 * 60),
        ([("ditch", "D1:D2", {})], {"shovel": 1}, 2 * 6 * 60),
        ([("ditch", "D1", {}), ("mound", "I1", {})], {"shovels": 1}, 360),
        ([("ditch", "D1", {}), ("mound", "J1", {})], {"shovels": 1}, 720),
        ([("ditch", "D1", {}), ("mound", "E1:E2", {})], {"shovels": 1}, 720),
        ([("ditch", "B1 G1", {}), ("mound", "E1 A2", {}), ("mound", "K2", {})], {"shovels": 1}, 1080),
        ([("ditch", "D1", {}), ("improved-mound", "E1", {})], {"shovels": 1}, 370),
        ([("pitfall", "D1", {"size": 2})], {"shovel": 1}, 4 * 60),
        ([("abatis", "D1:I1", {}), ("abatis", "D2:E2", {})], {}, 2 * 3),
    ],
)
def test_df4_to_df7_and_dt8_times(hazards, tools, minutes):
    assert checked("drase", hazards, {"hours": 100, "tools": tools})["minutes"] == minutes


def test_dt11_a_fougasse_needs_its_brewer_materials_and_silver():
    hazards, stores = [("oil-fougasse", "D1", {})], {"oil": 10, "containers": 1}
    assert checked("drase", hazards, {"silver": 99, "materials": stores})["over"] == [
        "the oil fougasse needs a builder with Potion Brewing (DT11)",
        "silver: 100 needed, 99 to hand",
    ]
    assert checked("drase", hazards, {"silver": 100, "materials": stores, "builders": {"crew": "mage"}})["fits"]


@pytest.mark.parametrize("game", WHO)
def test_no_people_build_nothing(game):
    assert (
        "no people" in checked(game, [("caltrops", "D1", {})], {"people": 0, "materials": {"caltrops": 10}})["summary"]
    )


def test_a_misspelt_store_or_builder_is_named():
    notes = checked("drase", [], {"materials": {"caltorps": 10, "water": 1}, "tools": {"shovle": 1}})["notes"]
    assert [note.split("'")[1] for note in notes] == ["caltorps", "water", "shovle"]
    assert "Did you mean caltrops?" in notes[0]
    with pytest.raises(BadInput, match="builders: power cannot be '9'"):
        checked("drase", [], {"builders": {"power": 9}})


def test_weapons_and_works_outside_the_zone_cost_nothing():
    hazards = [("caltrops", "D1", {}), ("ditch", "H1", {}), ("scorpio", "E3", {})]
    found = checked("drase", hazards, {"materials": {"caltrops": 10}}, {"build_in": "C1:F3"})
    assert found["fits"]
    assert "Taken as already there: ditch (1 cell), scorpio (1 cell)." in found["notes"]


def test_df4_foot_climbs_an_abatis_and_horse_goes_round_or_not_at_all():
    shut = checked("drase", [("abatis", "F1:F3", {})])["ways"]
    assert "through abatis (1 cell)" in shut["foot"]["summary"]
    assert shut["horse"]["cells"] is None
    assert "F3" in checked("drase", [("abatis", "F1:F2", {})])["ways"]["horse"]["cells"]


def test_the_way_does_not_start_from_an_attacker_who_is_out_of_action():
    scene = stage("rqg", [{"who": "human"}, {"at": "F1", "options": {"who": "human"}}])
    assert check(scene).json()["ways"]["foot"]["cells"][0] == "F1"
    scene.token(1).victim.body.health = Health.DEAD
    assert check(scene).json()["ways"]["foot"]["cells"][0] == "A1"


def test_the_way_misses_hidden_fields_and_the_check_changes_nothing():
    scene = built("rqg", [("stakes", "F1:F2", {"conceal": 90})])
    before = scene.json()
    assert "F3" in check(scene).json()["ways"]["foot"]["cells"]
    assert scene.json() == before


@pytest.mark.parametrize(
    ("more", "cause"), [({"aim": {"goal": ""}}, "has no goal"), ({"ground": {"solid": "H1:H3"}}, "rock")]
)
def test_with_no_goal_or_route_it_says_so_and_still_gives_the_cost(more, cause):
    found = checked("rqg", [("stakes", "D1", {})], **more)
    assert cause in found["notes"][0]
    assert (found["minutes"], found["ways"], found["fits"]) == (5, {}, None)


@pytest.mark.parametrize("name", ["cavalry-ford", "trollkin-cave", "hold-the-pass"])
def test_bundled_scenes_are_within_their_budgets(caltrop, name):
    assert caltrop.text("check", name).startswith("Within budget")


def test_the_command_takes_a_ruling_and_refuses_a_game_without_works(caltrop):
    scenes.save(scenes.SceneFile(scene_of(built("rqg", [("stakes", "D1", {})], {"hours": 0.05}))))
    assert "Over budget: time: 5 min needed, 3 min to hand" in caltrop.text("check lane --markdown")
    assert caltrop.json("check lane --ruling stake-time=radius")["minutes"] == 1.25
    assert "no rules for building" in caltrop.refusal("check rat-cellar")
