import pytest

from caltrop.odds.words import number
from caltrop.table import scenes
from caltrop.table.table import Table

CAVE = "forecast trollkin-cave --runs 30 --seed 1"
LANE = """\
game: rqg
name: Lane
columns: 8
rows: 1
sides: [Us, Them]
tokens: [{at: A1, name: "*Rurik*", options: {who: rurik}}]
"""


def test_json_answers_as_odds_does_with_an_interval_on_every_figure(caltrop):
    found = caltrop.json(CAVE)
    figures = [*found["chances"].values(), *found["amounts"].values(), *found["heat"]["went"].values()]
    figures += [found["creatures"][0]["damage"], found["hazards"][0]["felled"]]
    assert all(not f["exact"] and f["low"] <= f.get("p", f.get("mean")) <= f["high"] for f in figures)
    assert (found["seed"], found["chances"]["all_arrive"]["runs"]) == (1, 30)
    assert found == caltrop.json(CAVE)


def test_the_terminal_has_maps_and_the_chat_has_no_secrets(caltrop):
    text, chat = caltrop.text(CAVE), caltrop.text(CAVE, "--markdown")
    assert all(part in text for part in ("Where they fall", "Left out:", "Seed 1.", "K6:L9"))
    assert "Attackers who arrive" in chat
    assert not any(part in chat for part in ("Seed", "K6"))


def test_a_named_replay_is_the_run_that_the_forecast_names(caltrop):
    found, told = caltrop.json(CAVE), caltrop.json(CAVE, "--replay", "Worst")
    assert told["run"] == found["replays"]["worst"]
    assert told["outcome"]["arrived"] == min(map(int, found["amounts"]["arrived"]["distribution"]))
    assert "RQ11" in caltrop.text(CAVE, "--replay", told["run"])


def test_vary_takes_a_tactic_a_ruling_or_a_hazards_option(caltrop):
    cases = caltrop.json(CAVE, "--without", "stakes+trip-wire", "--vary", "count=0,10", "--tactic", "reckless")["cases"]
    assert [case["values"] for case in cases] == [{"count": 0}, {"count": 10}]
    assert cases[0]["amounts"]["damage"]["mean"] == 0 < cases[1]["amounts"]["damage"]["mean"]
    text = caltrop.text(CAVE, "--vary", "tactic=careful,reckless", "--vary", "trigger=d3")
    assert "tactic reckless, trigger d3" in text
    assert caltrop.json(CAVE, "--ruling", "trigger=d3")["rulings"] == {"trigger": "d3"}
    assert caltrop.json(CAVE, "--with-and-without", "all")["cases"][1]["amounts"]["arrived"]["mean"] == 4


def test_a_comparison_gives_each_change_with_its_interval(caltrop):
    asked = f"{CAVE} --tactic reckless --with-and-without all"
    laid, bare = caltrop.json(asked)["cases"]
    change = bare["difference"]["amounts"]["damage"]
    assert laid["difference"] is None
    assert change["low"] < change["mean"] == pytest.approx(-laid["amounts"]["damage"]["mean"])
    assert change["mean"] < change["high"] < 0
    assert bare["difference"]["chances"].keys() == bare["chances"].keys()
    for form in "", "--markdown":
        assert f"~ −{number(-change['mean'])} (−{number(-change['low'])} to −" in caltrop.text(f"{asked} {form}")
    assert caltrop.text("forecast rat-cellar --runs 1 --vary rounds=1..5").count(" points (") == 4


def test_a_saved_game_is_forecast_from_where_it_stands(caltrop):
    table = Table.start(scenes.find("trollkin-cave"), "Friday")
    stage = table.stage.copy()
    stage.board.tokens[0].cell = stage.cell("T7")  # Past every field.
    table.adopt(stage, "Rurik is inside.")
    rurik = caltrop.json("forecast friday --saved --runs 10")["creatures"][0]
    assert (rurik["arrives"]["p"], rurik["damage"]["mean"]) == (1, 0)
    assert "saved game" in caltrop.refusal("forecast saturday --saved")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("", "no goal"),
        ("forecast: {goal: H1}", "no attackers"),
        ("forecast: {goal: H1, attackers: Them}", "Nobody on the side Them"),
        ("forecast: {goal: H1, attackers: Us}\ndoors: [{at: [3, -1, 3, 2]}]", "closed doors"),
        ("forecast: {goal: H1, attackers: Us}\nwater: {deep: D1}", "deep water"),
        ("forecast: {goal: H1, attackers: Us}\nground: {solid: H1}", "it is solid"),
    ],
)
def test_a_scene_that_cannot_be_forecast_is_refused_with_the_cause(caltrop, tmp_path, more, cause):
    (tmp_path / "lane.yaml").write_text(LANE + more)
    assert cause in caltrop.refusal("forecast", tmp_path / "lane.yaml")


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        ("--tactic sly", "careful, reckless"),
        ("--without moat", "moat"),
        ("--without A1", "no hazard at"),
        ("--rounds 0", "rounds cannot be"),
        ("--goal Z99", "off the map"),
        ("--replay last", "typical, worst, best"),
        ("--vary colour=red", "colour"),
        ("--vary count=many", "count cannot be"),
        ("--replay 1 --vary count=1", "only one of"),
    ],
)
def test_bad_options_are_refused_in_one_line(caltrop, flags, cause):
    assert cause in caltrop.refusal(f"{CAVE} {flags}")
