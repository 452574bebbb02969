"""A HârnMaster scene's forecast, against `harn fight` and against its own replays."""

import pytest

from caltrop.dice.referee import Referee
from caltrop.errors import BadInput
from caltrop.forecast.question import Question
from caltrop.forecast.replay import replay
from caltrop.forecast.sampling import Forecaster
from caltrop.games.harn import whole_fight
from caltrop.games.harn.fight import fight_to_the_end
from tests.table.harn.test_harn_map import act, person, start, swarm

PARTY = [person("Ann", "A1"), person("Bo", "A2")]


@pytest.mark.parametrize("seed", range(8))
def test_one_swarm_is_harn_fight_die_for_die(seed):
    stage = start(swarm("G5", count=20, temper="natural"), *PARTY).stage
    asked = whole_fight.FightOptions(count=20, party=2, rounds=30)
    ending = fight_to_the_end(Referee(seed), whole_fight.setup(asked, stage.setting.rulings))
    assert replay(Question.of(stage), seed, 1).outcome.items() >= ending._asdict().items()


def test_compiled_runs_against_two_swarms_replay():
    question = Question.of(start(*PARTY, swarm("G5"), swarm("K5", "vipers")).stage)
    found = Forecaster(question, 4).forecast(200, compiled=True)
    worst = replay(question, 4, found.run("worst"))
    assert worst.outcome["injury_levels"] == max(found.counts.values[found.fields.index("injury_levels")])
    last = worst.stage_after(len(worst.steps) - 1)
    assert sum(int(wound[1]) for unit in last.tokens() for wound in unit.seat.wounds) == worst.outcome["injury_levels"]


def test_it_starts_from_present_wounds_and_names_who_is_left_out():
    table = start(*PARTY, swarm("G5"), swarm("K5", "vipers", hidden=True))
    act(table, "damage", 0, injury="s2")
    question = Question.of(table.stage)
    assert "-10 injuries" in str([step.json() for step in replay(question, 1, 1).steps[:3]])
    assert "Not in the fight: Vipers (hidden)." in Forecaster(question, 1).forecast(2, compiled=False).odds.caveats


def test_a_swarm_behind_a_wall_is_no_fight():
    with pytest.raises(BadInput, match="open a door"):
        Question.of(start(*PARTY, swarm("K5"), walls=[[5.2, -1, 5.2, 10]]).stage)


def test_the_command_shows_no_arrivals_for_a_fight(caltrop):
    said = str(caltrop.run("forecast rat-cellar --runs 5"))
    assert "Falls" in said
    assert "Arrives" not in said
