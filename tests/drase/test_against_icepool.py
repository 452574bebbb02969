"""Whole distributions, against models written from the rules and not from the code."""

import pytest
from icepool import Die, d4, d6, d10, d20


def assert_same(answer, name, die):
    assert answer["amounts"][name]["exact"]
    expected = {str(value): float(die.probability(value)) for value in die.outcomes() if die.probability(value)}
    assert answer["amounts"][name]["distribution"] == pytest.approx(expected, abs=1e-12)


def on_a_hit(hit, damage):
    return hit.if_else(damage, 0)


def test_rising_drowning(caltrop):
    answer = caltrop.json("odds drase drowning --endurance 1 --rounds 5 --hp 65 --ruling drowning=rising")
    assert_same(answer, "damage", 20 @ d6)
    assert answer["chances"]["incapacitated"]["p"] == pytest.approx(float((20 @ d6).probability(">=", 65)), abs=1e-12)


def test_a_long_shot_into_cover_at_a_resistant_target(caltrop):
    answer = caltrop.json(
        "odds drase shot --weapon firefly-ballista --attack 6 --modifier 3 --defense 12 --distance 200 --cover",
        "--resistant",
    )
    assert_same(answer, "damage", on_a_hit(d20 + 6 - d6.highest(3) >= 12, (5 @ d10 + 3) // 2))


def test_a_volley_shares_each_rounds_defense_die(caltrop):
    answer = caltrop.json(
        "odds drase volley --attack 4 --modifier 2 --defense 12 --defense-bonus 1 --rounds 2 --hp 30 --temporary-hp 5"
    )
    total = 2 @ d6.map(lambda swing: 2 @ on_a_hit(d20 + 4 >= 12 + swing, 3 @ d10 + 2))
    assert_same(answer, "damage", total)
    assert answer["chances"]["incapacitated"]["p"] == pytest.approx(float(total.probability(">=", 35)), abs=1e-12)


def test_a_rock_down_a_ladder(caltrop):
    answer = caltrop.json("odds drase rock --fall 2 --victims 5 --attack 3 --defense 14")
    hits = (5 @ (d20 + 3 >= 14)).map(lambda count: min(count, 3))
    assert_same(answer, "hits", hits)
    assert_same(answer, "damage", hits @ (2 @ d10))


def test_a_cauldron_on_four(caltrop):
    assert_same(caltrop.json("odds drase cauldron --victims 4 --hp 12"), "down", 4 @ (2 @ d10 >= 12))


def test_a_pot_of_quicklime(caltrop):
    answer = caltrop.json("odds drase mortar --aim 20 --distance 24 --kg 9 --victims 2")
    assert_same(answer, "damage", on_a_hit(d4 >= 3, 2 @ d10))
    assert_same(answer, "landing", Die([21, 22, 23, 24]))
