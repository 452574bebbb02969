"""The interval of a change between two cases on the same dice."""

import math
import statistics

import pytest

import caltrop
from caltrop.forecast.differences import LOTS, differences
from caltrop.forecast.question import Question, variants, with_and_without
from caltrop.forecast.replay import replay
from caltrop.forecast.results import Mean
from caltrop.forecast.sampling import Forecaster, compare
from caltrop.odds.figures import Amount
from tests.forecast.scenery import stage

RURIK = {"who": "rurik", "dodge": 0}


def lane(count):
    scene = stage("rqg", [RURIK], [("caltrops", "C1:F1", {"count": count})])
    return Question.of(scene, {"tactic": "reckless", "rounds": 1})


def test_it_is_as_wide_as_pairing_run_by_run_gives():
    cases, runs = variants(lane(7), ["count=6,7"]), 400
    base, case = compare(cases, 1, runs)
    found = differences(case.forecast, base.forecast)["damage"]
    one, other = ([replay(question, 1, run + 1).outcome["damage"] for run in range(runs)] for _, question in cases)
    gaps = [b - a for a, b in zip(one, other, strict=True)]
    paired, apart = statistics.variance(gaps), statistics.variance(one) + statistics.variance(other)
    assert found.mean == pytest.approx(statistics.mean(gaps))
    assert found.high - found.mean == pytest.approx(1.96 * math.sqrt(paired / runs), rel=0.12)
    assert paired < 0.5 * apart


@pytest.mark.parametrize("more_runs", [300, 1500])  # A stopped comparison leaves one case with more.
def test_19_in_20_intervals_hold_the_exact_change(more_runs):
    few, many = (caltrop.odds_for("rqg", "caltrops", **RURIK, count=count, cells=4) for count in (5, 7))
    exact = {
        "damage": many.amounts["damage"].mean - few.amounts["damage"].mean,
        "anyone_falls": many.chances["fell"].p - few.chances["fell"].p,
    }
    questions, held = (lane(5), lane(7)), dict.fromkeys(exact, 0)
    for seed in range(60):
        base, case = (
            Forecaster(question, seed, LOTS).forecast(runs, compiled=True, cores=1)
            for question, runs in zip(questions, (more_runs, 300), strict=True)
        )
        found = differences(case, base)
        for name in exact:
            held[name] += found[name].low <= exact[name] <= found[name].high
    assert min(held.values()) >= 53  # A right interval falls short of this once in 100.


def test_a_hazard_that_nobody_meets_changes_nothing_whatever_the_luck():
    scene = stage("rqg", [RURIK], [("caltrops", "C1:F1", {}), ("stakes", "C3", {})], rows=3, ground={"solid": "A2:H2"})
    base, case = compare(with_and_without(Question.of(scene, {"tactic": "reckless"}), "stakes"), 1, 100)
    found, alone = differences(case.forecast, base.forecast)["damage"], base.forecast.odds.amounts["damage"].sampled
    assert found.mean == 0 < found.high == -found.low < 5 / 100 < (alone.high - alone.low) / 10


def test_the_interval_of_a_few_runs_is_students():
    """Runs of 11 to 15 have a variance of 2.5, and tables give t as 2.776 for 4 degrees of freedom."""
    runs, high = range(11, 16), pytest.approx(13 + 2.776 * math.sqrt(2.5 / 5), abs=0.01)
    assert Amount.of("", dict.fromkeys(runs, 1), 5).sampled.high == high
    assert Mean.of(sum(runs), sum(run * run for run in runs), 5).high == high
