"""Plans. They use the forecast's compiled rules, and are stopped by a count of layouts, not by the clock."""

import contextlib
import itertools
import os
import random
import signal
from types import SimpleNamespace

import pytest

from benchmarks.scenes import generated
from caltrop.cli import show
from caltrop.errors import BadInput
from caltrop.forecast.layout.check import check
from caltrop.forecast.plan import cuts, planning, search
from caltrop.forecast.plan.planning import Planning, plan, site_of
from caltrop.forecast.question import Question
from caltrop.forecast.trials import Trials, Work
from caltrop.grid.cells import touching
from caltrop.table import scenes
from caltrop.table.staging import scene_of, stage_of
from tests.forecast.scenery import sampled, stage


@pytest.fixture(autouse=True)
def _few_runs(monkeypatch):
    monkeypatch.setattr(planning, "MOST_RUNS", 100)
    monkeypatch.setattr(search, "MOST_RUNS", 30)


def planned(scene, tries=10_000, **asked):
    sampled(scene, 1, compiled=True)
    count = itertools.count()
    return plan(Question.of(scene), Planning(seconds=3600, **asked), 1, stopped=lambda: next(count) >= tries)


def lane(game, attackers, budget, hazards=(), **aim):
    """Two cells wide, but for a neck at E1."""
    forecast = {"attackers": "Attackers", "goal": "H1:H2", "build_in": "D1:F2", "budget": budget, **aim}
    return stage(game, attackers, hazards, rows=2, ground={"solid": "E2"}, forecast=forecast)


def through(scene, works):
    return Trials(Question.of(scene)).odds(works, 99, 1500).amounts["arrived"].mean


def test_of_every_layout_of_ten_caltrops_it_finds_the_best(monkeypatch):
    monkeypatch.setattr(planning, "MOST_RUNS", 2000)
    monkeypatch.setattr(search, "MOST_RUNS", 100)
    budget = {"materials": {"caltrops": 10}, "builders": {"conceal": 90}}
    scene = lane("rqg", [{"who": "horse"}] * 3, budget, rounds=1)
    cells, hiding = scene.cells("D1:F1 D2 F2"), [{}, {"conceal": 90}]
    every = [[Work("caltrops", [cell], hidden, 1)] for cell in cells for hidden in hiding]
    for one, other in itertools.combinations(cells, 2):
        for first, second in itertools.product([{"count": 5, **hidden} for hidden in hiding], repeat=2):
            if first == second and touching(scene.board.land.grid, one, other):
                every.append([Work("caltrops", [one, other], first, 1)])
            else:
                every.append([Work("caltrops", [one], first, 1), Work("caltrops", [other], second, 1)])
    found, scores = planned(scene), sorted(through(scene, works) for works in every)
    assert "It tried all 60 layouts." in found.notes  # 20 of one cell, and 10 pairs in 4 ways.
    assert through(scene, found.layouts[0].works) <= scores[0] + 0.05 < scores[len(scores) // 2]


def test_df4_one_tree_goes_across_the_neck_and_stops_every_rider():
    best = planned(lane("drase", [{"who": "rider"}] * 2, {"materials": {"trees": 1}})).layouts[0]
    assert best.odds.amounts["arrived"].mean == 0
    assert [work.kind for work in best.works] == ["abatis"]


def test_df2_to_delay_foot_it_chooses_the_cheval_de_frise_over_spikes():
    budget = {"hours": 1 / 3, "materials": {"wood": 40, "spikes": 5}}
    found = planned(lane("drase", [{"who": "soldier", "speed": 2}], budget), aim="delay")
    assert [work.kind for work in found.layouts[0].works] == ["cheval-de-frise"]
    assert found.layouts[0].odds.amounts["delay"].mean > found.present.amounts["delay"].mean


@pytest.mark.parametrize("game", ["rqg", "drase"])
def test_three_different_layouts_within_the_budget_scored_on_the_seed_and_not_searched_on_it(game, monkeypatch):
    scene, seeds, forecast = stage_of(generated(game, 3, 4, 12, 10)), [], Trials.forecast
    monkeypatch.setattr(Trials, "forecast", lambda *given: seeds.append(given[2]) or forecast(*given))
    before, found = scene.json(), planned(scene, tries=50)
    assert seeds.index(1) == len(seeds) - 4  # The three, and the scene as it stands.
    assert scene.json() == before
    placed = [{(work.kind, cell) for work in layout.works for cell in work.cells} for layout in found.layouts]
    assert len(placed) == 3
    assert all(2 * len(a & b) <= 0.6 * (len(a) + len(b)) for a, b in itertools.combinations(placed, 2))
    for layout, pieces in zip(found.layouts, placed, strict=True):
        reopened = stage_of(scene_of(layout.stage))
        assert check(reopened).json()["fits"]
        assert {cell for _, cell in pieces} <= set(scene.cells(scene.setting.forecast.build_in))
        arrived = layout.odds.amounts["arrived"]
        assert sampled(reopened, arrived.sampled.runs, compiled=True).odds.amounts["arrived"] == arrived


def test_keeping_the_works_spends_only_what_is_left():
    scene = lane("drase", [{"who": "rider"}], {"materials": {"spikes": 10}}, [("implanted-spikes", "D2", {})])
    for layout in planned(scene, keep=True).layouts:
        assert [len(work.cells) for work in layout.works] == [1]
        assert len(layout.stage.hazards()) == 2


def test_the_narrowest_cut_matches_trying_every_set_of_cells():
    chance = random.Random(4)
    for _ in range(12):
        rock = " ".join(chance.sample([f"{column}{row}" for column in "CDEF" for row in (2, 3, 4)], 4))
        aim = {"attackers": "Attackers", "goal": "H1:H4", "build_in": "C1:F4", "budget": {"materials": {"stakes": 10}}}
        site, _ = site_of(Question.of(stage("rqg", [{"who": "human"}], rows=4, ground={"solid": rock}, forecast=aim)))

        def parts(cells, site=site):
            return set(site.goal).isdisjoint(cuts.steps_from(site, site.starts, cells))

        cut = cuts.narrowest(site, site.open)
        assert parts(cut)
        assert not any(map(parts, itertools.combinations(site.open, len(cut) - 1)))


def test_ctrl_c_before_the_rules_are_compiled_gives_the_best_so_far_and_save_overwrites_nothing(caltrop, monkeypatch):
    monkeypatch.setattr(Trials, "compiled", False)
    monkeypatch.setattr(planning, "MOST_RUNS", 3)
    scenes.save(scenes.SceneFile(generated("rqg", 3, 2, 12, 0)))
    for numbers in "123", "456":
        reports = itertools.count()

        def report(doing, done, reports=reports):
            if next(reports) == 8:
                os.kill(os.getpid(), signal.SIGINT)

        monkeypatch.setattr(show, "progress", lambda report=report: contextlib.nullcontext(report))
        found = caltrop.json("plan generated-3 --seconds 3600 --seed 1 --save")
        assert found["notes"][0].startswith("Stopped early.")
        assert found["saved"] == [f"generated-3-plan-{number}" for number in numbers]
    best = found["layouts"][0]
    assert best["chances"]["all_arrive"]["exact"] is False
    assert [work["at"] for work in best["works"]] == [h.at for h in scenes.find(found["saved"][0]).scene.hazards]


@pytest.mark.parametrize(
    ("aim", "options", "cause"),
    [
        ({"goal": ""}, "", "has no goal"),
        ({"goal": "E2"}, "", "No attacker has a route"),
        ({"budget": None}, "", "has no budget"),
        ({"budget": {"materials": {"caltrops": 4}}}, "", "buys nothing. For one cell of caltrops, caltrops: 5 needed"),
        ({"budget": {"hours": 0, "materials": {"caltrops": 50}}}, "", "time: 12 s needed"),
        ({"build_in": "E2"}, "", "no free cell"),
        ({}, "--keep", "already over budget: stakes: 10 needed, 0 to hand"),
        ({}, "--seconds 0", "seconds cannot be '0'"),
        ({}, "--aim win", "one of stop, delay"),
    ],
)
def test_bad_input_names_the_cause(caltrop, aim, options, cause):
    aim = {"budget": {"materials": {"caltrops": 10}}, **aim}
    scenes.save(scenes.SceneFile(scene_of(lane("rqg", [{"who": "human"}], hazards=[("stakes", "D1", {})], **aim))))
    assert cause in caltrop.refusal(f"plan lane {options}")


def test_it_still_answers_when_the_only_firm_ground_is_out_of_the_attackers_reach():
    aim = {"attackers": "Attackers", "goal": "H1", "budget": {"materials": {"caltrops": 50}}}
    ground = {"grass": "A1:H1", "solid": "A2:H2"}
    found = planned(stage("rqg", [{"who": "human"}], rows=5, ground=ground, forecast=aim), tries=3)
    assert found.layouts[0].odds.amounts["arrived"].mean == 1


def test_a_limit_too_short_for_the_scenes_size_is_refused_before_any_run(monkeypatch):
    aim = {"attackers": "Attackers", "goal": "H1", "budget": {"materials": {"caltrops": 50}}}
    question = Question.of(stage("rqg", [{"who": "human"}] * 20, columns=50, rows=30, forecast=aim))
    monkeypatch.delattr(Trials, "__init__")
    with pytest.raises(BadInput, match="1,500 cells and 20 attackers needs 4 seconds"):
        plan(question, Planning(seconds=3.9), 1)


@pytest.mark.parametrize(("compiled", "a_run"), [(False, 2.5), (False, 0.5), (True, 0.05)])
def test_the_limit_holds_when_runs_are_slow(compiled, a_run, monkeypatch):
    """On a clock that only runs move."""
    scene, spent, forecast = stage_of(generated("rqg", 3, 2, 12, 0)), [], Trials.forecast
    sampled(scene, 1, compiled=True)
    monkeypatch.setattr(Trials, "compiled", compiled)
    monkeypatch.setattr(search, "CORES", 1)
    monkeypatch.setattr(Trials, "forecast", lambda *given: spent.append(given[3] * a_run) or forecast(*given))
    for module in "planning", "judge":
        monkeypatch.setattr(f"caltrop.forecast.plan.{module}.time", SimpleNamespace(monotonic=lambda: sum(spent)))
    assert plan(Question.of(scene), Planning(seconds=30), 1).layouts
    assert 15 < sum(spent) <= 30


def test_it_suggests_fewer_if_runs_slow_down_for_the_scoring(monkeypatch):
    spent, forecast = [], Trials.forecast
    monkeypatch.setattr(Trials, "compiled", False)
    monkeypatch.setattr(
        Trials, "forecast", lambda *given: spent.append(given[3] * (2.5 if given[2] == 1 else 1)) or forecast(*given)
    )
    for module in "planning", "judge":
        monkeypatch.setattr(f"caltrop.forecast.plan.{module}.time", SimpleNamespace(monotonic=lambda: sum(spent)))
    found = plan(Question.of(stage_of(generated("rqg", 3, 2, 12, 0))), Planning(seconds=30), 1)
    assert sum(spent) <= 30 + planning.GRACE
    assert f"It found only {len(found.layouts)} to suggest." in found.notes
