"""The Forecast tab's routes."""

import json

import pytest

from caltrop.table import scenes
from caltrop.table.table import Table
from tests.forecast.scenery import stage

SCRIPT = {"Accept": "*/*"}


def answer(client, table, path, **query):
    response = client.get(f"/table/{table.id}/forecast/{path}", params=query, headers=SCRIPT)
    return json.loads(response.text.splitlines()[-1])


@pytest.mark.parametrize("name", ["trollkin-cave", "flooded-crypt", "rat-cellar"])
def test_each_game_forecasts_and_replays_and_the_game_is_unchanged(client, name):
    table = Table.start(scenes.find(name), seed=1)
    before = table.revision, table.stage.json()
    assert "From 3 runs with seed 5." in answer(client, table, "figures", runs=3, seed=5)["html"]
    last = answer(client, table, "replay", revision=table.revision, seed=5, run=2, step=10_000)
    assert last["step"] == last["steps"] > 0
    assert "How it ends" in last["html"]
    assert (table.revision, table.stage.json()) == before


def test_it_forecasts_the_present_state_and_refuses_to_replay_an_older_one(client):
    table = Table.start(scenes.find("trollkin-cave"), seed=1)
    old = table.revision
    table.do(old, {"do": "set-scene", "rounds": 7})
    html = answer(client, table, "figures", runs=2, vary="tactic=careful,reckless")["html"]
    assert "stops at round 7" in html
    assert '<th scope="row">reckless</th>' in html
    assert "change from careful" in html
    assert "has changed" in answer(client, table, "replay", revision=old, seed=5, run=1)["error"]


def test_a_cause_that_is_no_hazard_has_a_row_and_no_switch(client):
    table = Table.of_stage(stage("drase", [{"who": "soldier", "speed": 1}], water={"flooded": "B1:G1"}))
    html = answer(client, table, "figures", runs=2)["html"]
    assert '<th scope="row">Drowning' in html
    assert "data-hazard" not in html


def test_refusals_name_the_cause(client):
    table = Table.start(scenes.blank("rqg", "Bare", 5, 5))
    assert "has no goal" in answer(client, table, "figures")["error"]
    assert "runs cannot be 'lots'" in answer(client, table, "figures", runs="lots")["error"]
    assert "no longer has" in client.post(f"/table/{table.id}/forecast/plans/1/open/1").text
