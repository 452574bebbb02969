"""Plain, compiled and replayed runs are the same runs."""

import pytest

from benchmarks.scenes import generated
from caltrop.dice.counts import Counts
from caltrop.forecast.question import Question, with_and_without
from caltrop.forecast.replay import replay
from caltrop.forecast.sampling import Forecaster, compare, forecast
from caltrop.forecast.trials import Trials, Work
from caltrop.table import scenes
from caltrop.table.staging import stage_of
from caltrop.table.table import Table
from tests.forecast.scenery import sampled, stage

SCENES = ["cavalry-ford", "trollkin-cave", "hold-the-pass", "flooded-crypt", "rqg", "drase"]


def asked(name, **asking):
    scene = generated(name, 7, 8, 20, 60) if name in ("rqg", "drase") else scenes.find(name).scene
    return Question.of(stage_of(scene), asking)


@pytest.mark.parametrize("tactic", ["careful", "reckless"])
@pytest.mark.parametrize("name", SCENES)
def test_a_replay_matches_its_compiled_run_and_plain_totals_match_compiled(name, tactic):
    question = asked(name, tactic=tactic)
    forecaster = Forecaster(question, 3)
    assert forecaster.forecast(12, compiled=False).counts == forecaster.forecast(12, compiled=True, cores=2).counts
    found = forecaster.forecast(300, compiled=True)
    [worker], counts = forecaster.sampler.workers(1), Counts.of(len(found.fields))
    worker.run(3, found.run("worst") - 1, found.run("worst"))
    worker.report(counts)
    compiled = {name: next(iter(values)) for name, values in zip(found.fields, counts.values, strict=True)}
    told = replay(question, 3, found.run("worst"))
    assert told.outcome.items() <= compiled.items()
    assert told.outcome["arrived"] == min(found.odds.amounts["arrived"].distribution)


@pytest.mark.parametrize("name", SCENES)
@pytest.mark.parametrize("tactic", ["careful", "reckless"])
def test_the_parts_add_up_to_the_headline(name, tactic):
    question = asked(name, tactic=tactic)
    if question.original.game.name == "drase":
        question = Question.of(question.original, {"tactic": tactic}, {"burning-damage": "3", "poisoned-damage": "2"})
    found = Forecaster(question, 1).forecast(500, compiled=True)
    amounts, counted = found.odds.amounts, [one for one in found.creatures if one.token in found.state.attackers]
    assert sum(one.arrives.p for one in counted) == pytest.approx(amounts["arrived"].mean)
    assert sum(one.damage.mean for one in found.creatures) == pytest.approx(amounts["damage"].mean)
    assert sum(cell.mean for cell in found.heat["fell"].values()) == pytest.approx(amounts["fell"].mean)
    assert sum(share.figures["damage"].mean for share in found.hazards) == pytest.approx(amounts["damage"].mean)


def test_a_replay_goes_onto_a_table_step_by_step():
    question = asked("trollkin-cave", tactic="reckless")
    told, table = replay(question, 1, 1), Table.of_stage(question.stage())
    for step, after in zip(told.steps, told.stages(), strict=True):
        table.adopt(after, step.headline, step.trace)
    there = [token for token in table.stage.tokens() if token.cell in question.orders.goal]
    assert len(there) == told.outcome["arrived"] > 0
    assert table.log()[1]["headline"].startswith("Round 1: Rurik")
    assert told.stage_after(0).json() == told.stages()[0].json()


def test_with_and_without_use_the_same_dice():
    two_lanes = stage(
        "rqg",
        [{"at": at, "options": {"who": "rurik"}} for at in ("A1", "A3")],
        [("caltrops", "C1:E1", {}), ("stakes", "C3:E3", {})],
        rows=3,
        ground={"solid": "A2:H2"},
    )
    cases = compare(with_and_without(Question.of(two_lanes, {"tactic": "reckless"}), "caltrops"), 1, 200)
    (first, second), (unhurt, same) = (case.forecast.creatures for case in cases)
    assert (first.damage.mean > 0, unhurt.damage.mean) == (True, 0)
    assert second == same
    assert same.damage.mean > 0


@pytest.mark.parametrize(("game", "who", "kind"), [("rqg", "rurik", "stakes"), ("drase", "soldier", "pitfall")])
def test_a_trial_of_a_layout_is_the_forecast_of_that_scene(game, who, kind):
    trials = Trials(Question.of(stage(game, [{"who": who}] * 2, [("caltrops", "B1", {})])))
    laid = sampled(stage(game, [{"who": who}] * 2, [("caltrops", "B1", {}), (kind, "D1:E1", {})]), 200, compiled=True)
    other = trials.odds([Work("caltrops", [2, 3, 4, 5], {}, 1)], 1, 200)
    assert trials.odds([Work(kind, [3, 4], {}, 1)], 1, 200).amounts == laid.odds.amounts != other.amounts


def test_figures_arrive_as_they_grow_and_leave_the_stage_alone():
    question, seen = asked("trollkin-cave"), []
    before = question.original.json()
    found = forecast(question, 1, 200, seen.append)
    assert 0 < seen[0].odds.chances["all_arrive"].sampled.runs < seen[-1].runs == found.runs == 200
    assert question.original.json() == before
