"""The commands, against known values and an independent model."""

from fractions import Fraction

import pytest

import caltrop as api
from benchmarks.models import harn as model
from caltrop.games.harn.attacks import number_of_strikes
from caltrop.games.harn.game import GAME
from caltrop.games.harn.modifiers import attack_bonus, skill_test
from caltrop.games.harn.records import Level
from caltrop.odds.question import Question
from caltrop.odds.reckon import odds
from tests.harn.cast import rules, swarm

KNOWN = "--size medium --ml 50 --impact 4 --count 3 --dodge 70 --armor 3 --endurance 13"


def flags(case):
    return " ".join(f"--{name} {value}" for name, value in case._asdict().items())


def test_the_known_three_medium_creatures(caltrop):
    found = caltrop.json(f"odds harn bites {KNOWN}")
    figures = [found["chances"][name]["p"] for name in ("hit", "down")]
    figures += [found["amounts"][name]["mean"] for name in ("strikes", "injury_levels")]
    assert figures == pytest.approx([0.348, 0.1919614744, 0.87, 1.4759666667], abs=1e-9)


@pytest.mark.parametrize(
    ("way", "case"),
    [
        (model.shortcut, model.Case("tiny", 12, 30, 3, 80, 1, 13)),
        (model.shortcut, model.Case("very-small", 10_000, 75, 1, 65, 0, 10)),
        (model.shortcut, model.Case("small", 5, 40, 9, 50, 2, 18)),
        (model.shortcut, model.Case("large", 2, 45, 6, 70, 3, 14)),
        (model.shortcut, model.Case("very-large", 1, 45, 8, 70, 5, 16)),
        (model.long_way, model.Case("medium", 3, 50, 4, 70, 3, 13, 11)),
        (model.long_way, model.Case("very-small", 8, 75, 1, 60, 2, 9)),
    ],
)
def test_hs13_bites_agree_with_icepool(caltrop, way, case):
    down, dead, strikes, levels = way(case)
    found = caltrop.json(f"odds harn bites {flags(case)}{' --long-way' * (way is model.long_way)}")
    assert all(figure["exact"] for figure in [*found["chances"].values(), *found["amounts"].values()])
    assert [found["chances"][name]["p"] for name in ("down", "dead")] == pytest.approx([down, dead], abs=1e-12)
    for name, die in ("strikes", strikes), ("injury_levels", levels):
        expected = {str(value): float(die.probability(value)) for value in die.outcomes()}
        assert found["amounts"][name]["distribution"] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("ruling", ["shock=once", "limb-rolls=any", "swarm-bonus=each", "strikes-die=30"])
def test_the_shortcut_is_exact_under_every_ruling(caltrop, ruling):
    assert caltrop.json(f"odds harn bites --size tiny --impact 12 --count 40 --ruling {ruling}")["seed"] is None


@pytest.mark.parametrize("shock", ["each-wound", "once"])
def test_hs13_a_counterstrike_on_one_member_does_not_weaken_the_next(shock):
    given = {"swarm": "vipers", "count": 2, "defense": "counterstrike", "long-way": True}
    question = Question.of(GAME, "bites", given, {"shock": shock})
    found, unhinted = odds(question, 1), api.exact(question.situation.rule, question.state())
    assert found.chances["hit"].p == pytest.approx(unhinted.chances["hit"].p)
    assert found.amounts["injury_levels"].mean == pytest.approx(unhinted.amounts["injury_levels"].mean)


def undefended(dice, mob, ml, in_force):
    if skill_test(dice, ml + attack_bonus(mob, mob.count, in_force), "attack", "HS3") < Level.MS:
        return 0
    return number_of_strikes(dice, mob.body, mob.count, in_force)


@pytest.mark.parametrize(("count", "ml", "bites"), [(12, 75, 0.95 * 5.5), (5, 60, 0.8 * 4)])
def test_hs13_bites_before_any_defence(count, ml, bites):
    assert api.exact(undefended, swarm(count=count), ml, rules()).amounts["result"].mean == pytest.approx(bites)


def test_real_dice_go_in_the_ledgers_order(caltrop):
    found = caltrop.json(f"roll harn bites {KNOWN} --dice 60,51,2,58,1,2,3,81,6,1,3,3,3,5,5,5")
    assert " ".join(die["dice"] for die in found["rolls"]) == "1d100 1d100 1d6 1d100 2d6 1d6 1d100 2d6 3d6 3d6"
    assert found["summary"] == "Adventurer takes 2 strikes: 3 injury levels, prone. The swarm: 1 tactical advantage."
    assert (found["outcome"]["down"], found["outcome"]["strikes"], found["unused"]) == (False, 2, [])


@pytest.mark.parametrize(("face", "level"), [(90, "CS"), (89, "MS"), (91, "MF"), (100, "CF")])
def test_hb1_check(caltrop, face, level):
    found = caltrop.json(f"roll harn check --eml 110 --modifier -20 --dice {face}")["outcome"]
    assert (found["level"], found["success"]) == (level, "S" in level)


def test_hb8_morale_odds(caltrop):
    found = {name: chance["p"] for name, chance in caltrop.json("odds harn morale")["chances"].items()}
    assert found == pytest.approx({"holds": 0.6, "cautious": 0.34, "berserk": 0.02, "desperate": 0.02, "broken": 0.02})


def test_hb9_venom_odds_match_a_markov_chain(caltrop):
    dies = {-1: 1, 0: 1, **dict.fromkeys(range(1, 8), 0)}
    for _ in range(400):
        for rate in range(1, 6):
            p = Fraction(rate, 10)
            dies[rate] = (
                float(p * (dies[rate + 2] + 4 * dies[rate + 1]) + (1 - p) * (dies[rate - 2] + 4 * dies[rate - 1])) / 5
            )
    assert caltrop.json("odds harn venom --endurance 10")["chances"]["dies"]["p"] == pytest.approx(dies[3], abs=1e-9)
    assert "dies after 120 minutes" in caltrop.text("roll harn venom --dice 100,99")


def test_hs7_a_blows_odds(caltrop):
    # Attack 80 against dodge 90 - 45: an MS hits a failure, and a CS all but a CS.
    found = caltrop.json("odds harn blow --count 10")["chances"]["hit"]
    assert found["p"] == pytest.approx(0.64 * 0.55 + 0.16 * 0.91)
    said = caltrop.json("roll harn blow --count 10 --dice 1,99,40,1,6,6")["summary"]
    assert said == "S2 to the thorax: one is down. 9 left, defending at -40. Morale is due."


def test_hb10_a_volleys_odds(caltrop):
    # Attack 50 + 10 - 20 against half of dodge 60.
    found = caltrop.json("odds harn volley --count 3 --feet 150 --dodge 60 --defense dodge")
    assert found["amounts"]["strikes"]["mean"] == pytest.approx((0.32 * 0.7 + 0.08 * 0.94) * 2.5)


def test_a_fight_states_its_tactics_and_what_is_ours(caltrop):
    found = caltrop.json("odds harn fight --swarm gargun --count 10000 --party 1 --defense counterstrike --runs 20")
    assert found["chances"]["party_wins"]["p"] == 0
    assert found["amounts"]["rounds"]["mean"] < 5
    said = " ".join(found["caveats"])
    assert all(words in said for words in ("people counterstrike", "Gargun: medium", "Adventurer: an example"))


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("bites --count 100001", "1 to 100,000"),
        ("fight --count 501 --long-way", "at most 500"),
        ("bites --swarm rets", "Did you mean rats?"),
        ("volley --swarm rats", "no missile weapon"),
        ("volley --feet 801", "reaches 800 feet (HB10)"),
        ("blow --weapon dager", "Did you mean dagger?"),
        ("blow --defense block", "nothing to block with"),
        ("venom --swarm rats", "has no venom"),
        ("fight --party 20 --allies knight", "at most 20"),
    ],
)
def test_refusals(caltrop, command, words):
    assert words in caltrop.refusal(f"roll harn {command}")
