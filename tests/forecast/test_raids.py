"""What attackers and defenders do, on scenes small enough to work out by hand."""

import pytest

import caltrop
from caltrop.forecast.question import Question
from tests.forecast.scenery import lines, sampled, stage, story, trodden

SOLDIER, RIDER, HUMAN = {"who": "soldier"}, {"who": "rider"}, {"who": "human"}
SURE_PIT = {"difficulty": 60}  # Nobody dodges it.


def near(figure, expected):
    """Within twice the 95% interval, which a right forecast misses once in 10,000 seeds."""
    value = figure.p if hasattr(figure, "p") else figure.mean
    return abs(value - expected) <= figure.sampled.high - figure.sampled.low


@pytest.mark.parametrize(("who", "cells"), [({"who": "rurik"}, "C1:F1"), ({"who": "horse"}, "C1:F1")])
def test_one_lane_agrees_with_the_exact_odds_of_the_crossing(who, cells):
    exact = caltrop.odds_for("rqg", "caltrops", **who, dodge=0, count=7, cells=4)
    lane = stage("rqg", [{**who, "dodge": 0}], [("caltrops", cells, {"count": 7})])
    found = sampled(lane, 100_000, compiled=True, tactic="reckless", rounds=1)
    assert near(found.odds.chances["anyone_falls"], exact.chances["fell"].p)
    assert near(found.odds.chances["all_arrive"], 1 - exact.chances["fell"].p)
    hurt = found.hazards[0].figures["damage"]
    assert abs(hurt.mean - exact.amounts["damage"].mean) <= hurt.high - hurt.low


def test_one_drase_lane_agrees_with_the_exact_odds_of_the_trap():
    body = (lane := stage("drase", [SOLDIER], [("pitfall", "D1", {"spikes": True})])).board.tokens[0].body
    level = 2 * (body.level_bonus - 1) or 1
    exact = caltrop.odds_for("drase", "trap", trap="pitfall", spikes=True, finesse=body.finesse, level=level)
    found = sampled(lane, 100_000, compiled=True)
    assert 0.2 < exact.chances["caught"].p < 0.9
    assert near(found.odds.amounts["damage"], exact.amounts["damage"].mean)


@pytest.mark.parametrize(
    ("game", "who", "kind", "options"), [("rqg", HUMAN, "stakes", {}), ("drase", SOLDIER, "pitfall", SURE_PIT)]
)
def test_moving_an_undiscovered_trap_does_not_change_the_first_route(game, who, kind, options):
    def first_route(hazards):
        question = Question.of(stage(game, [{"at": "A3", "options": who}], hazards, rows=5))
        question.game.prepare(raid := question.game.setup(question.stage(), question.orders))
        return raid.ways[0].routes.onward

    bare, known = first_route([]), {"obvious": True} if game == "rqg" else {"concealed": False}
    for at in "C3", "D2", "E3", "F4":
        assert first_route([(kind, at, options)]) == bare
    assert first_route([(kind, "C3", options | known)]) != bare


@pytest.mark.parametrize("tactic", ["careful", "reckless"])
def test_a_comrades_fall_sends_the_rest_round_the_pit(tactic):
    column = [{"at": "A2", "options": SOLDIER}] * 4
    found = sampled(stage("drase", column, [("pitfall", "D2", SURE_PIT)], rows=3), tactic=tactic)
    assert found.hazards[0].figures["caught"].mean == 1
    assert found.odds.amounts["arrived"].mean == 4


def test_the_careful_go_round_a_known_field_and_the_reckless_through_it():
    field = stage("rqg", [HUMAN], [("caltrops", "D1:D9", {"obvious": True})], rows=10, forecast=_aim("H1"))
    assert trodden(sampled(field))["D10"] == 1
    assert "D10" not in trodden(sampled(field, tactic="reckless"))


def _aim(goal):
    return {"attackers": "Attackers", "goal": goal}


def test_rq22_the_careful_clear_a_cell_a_round_where_there_is_no_way_round():
    found = sampled(stage("rqg", [HUMAN], [("caltrops", "B1:C1", {"obvious": True})]))
    # Clear B1; step into it; clear C1; walk on.
    assert (found.creatures[0].arrival.mean, found.odds.amounts["damage"].mean) == (4, 0)
    assert found.hazards[0].figures["delay"].mean == 2


def test_a_careful_rider_walks_the_horse_through_at_a_metre_a_strike_rank():
    pair = [{"name": "Bay", "at": "A1", "options": {"who": "horse"}}, {"at": "A1", "rides": "Bay", "options": HUMAN}]
    lane = stage("rqg", pair, [("caltrops", "C1:D1", {"obvious": True})])
    exact = caltrop.odds_for("rqg", "caltrops", who="horse", speed=1, cells=2)
    found = sampled(lane, 100_000, compiled=True, rounds=1)
    assert near(found.odds.chances["anyone_falls"], exact.chances["fell"].p)
    assert set(found.odds.amounts["arrived"].distribution) == {0, 1}  # The pair is one attacker.


def test_df2_a_rider_smashes_a_barrier_that_it_cannot_go_round():
    lane = stage("drase", [RIDER], [("cheval-de-frise", "C1", {})])
    told = story(lane)
    assert told.outcome["arrived"] == 1
    assert told.outcome["rounds"] > 1
    assert sampled(lane).hazards[0].figures["delay"].mean > 0
    assert (len(told.stage_after(0).hazards()), len(told.stages()[-1].hazards())) == (1, 0)


def test_df5_a_ditch_too_wide_bars_a_rider_and_a_narrow_one_is_jumped():
    wide = sampled(stage("drase", [{**RIDER, "jump": 1}], [("ditch", "C1:D3", {})], rows=3))
    assert (wide.odds.amounts["barred"].mean, wide.odds.chances["out_of_time"].p) == (1, 0)
    assert "barred" in wide.summary
    narrow = sampled(stage("drase", [{**RIDER, "jump": 1}], [("ditch", "C1:C3", {})], rows=3))
    assert narrow.odds.chances["all_arrive"].p == 1


def test_df5_a_jump_turns_aside_from_rock_behind_the_ditch():
    bend = stage("drase", [RIDER], [("ditch", "C1", {})], rows=3, ground={"solid": "D1:D2 A2:B3"}, forecast=_aim("C3"))
    assert trodden(sampled(bend)) == {"B1": 1, "C1": 1, "C2": 1, "C3": 1}


def test_a_run_that_cannot_end_stops_at_the_limit_and_is_counted():
    found = sampled(stage("drase", [{**SOLDIER, "speed": 1}]), rounds=3)
    assert (found.odds.chances["out_of_time"].p, found.odds.amounts["rounds"].mean) == (1, 3)
    assert trodden(found) == {"B1": 1, "C1": 1, "D1": 1}
    assert "stopped at round 3" in found.summary


def test_drase_attackers_end_their_moves_on_tiles_of_their_own():
    told = story(stage("drase", [SOLDIER] * 3, columns=20), rounds=1)
    assert [token.cell for token in told.stages()[-1].tokens()] == [6, 5, 4]


def test_defenders_load_and_fire():
    crew = [{"name": "Marta", "at": "T2", "options": SOLDIER}]
    lane = stage("drase", [{**SOLDIER, "hp": 500}], [("scorpio", "S2", {})], crew, columns=20, rows=3)
    said = lines(story(lane))
    assert said.index("Round 1: Marta loads the Scorpio.") < next(i for i, line in enumerate(said) if "fires" in line)
    assert sampled(lane).hazards[0].figures["damage"].mean == sampled(lane).odds.amounts["damage"].mean > 0


def test_a_replay_calls_a_loader_by_its_own_name():
    crew = [{"name": "Marta", "at": "T2", "options": SOLDIER}]
    told = story(stage("drase", [SOLDIER], [("scorpio", "S2", {})], crew, columns=20, rows=3))
    loading = next(step for step in told.steps if "Marta loads" in step.headline)
    assert loading.json()["lines"][-1]["text"].startswith("Marta loads the Scorpio")


def test_ds2_a_defender_above_pours_its_one_cauldron():
    above = [{"at": "C2", "options": {**SOLDIER, "cauldrons": 1}}]
    wall = stage("drase", [{**SOLDIER, "speed": 1, "hp": 500}], [], above, rows=2, height={9: "A2:H2"})
    assert near(sampled(wall, 20_000, compiled=True).odds.amounts["damage"], 11)  # 2d10


def test_dt10_a_fougasse_is_set_off_only_when_it_would_catch_no_defender():
    def caught(mage_at):
        mage = [{"at": mage_at, "options": {"who": "mage"}}]
        hazards = [("poison-fougasse", "G2", {})]
        return sampled(stage("drase", [SOLDIER], hazards, mage, columns=20, rows=3)).hazards[0].figures["caught"].mean

    assert caught("S3") > 0.3
    assert caught("G3") == 0
