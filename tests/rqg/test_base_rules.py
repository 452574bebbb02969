from fractions import Fraction

import pytest

from caltrop.dice.referee import Referee
from caltrop.games.rqg import body as bodies
from caltrop.games.rqg.body import Health, body_of, heal, is_down, state_of, wound
from caltrop.games.rqg.checks import Level, beats, dodge_chance, grade, opposed_ratings
from caltrop.games.rqg.creature import LEG_ARMOR, LIBRARY, Creature, hit_table, location_hp, total_hp
from caltrop.games.rqg.game import GAME
from caltrop.games.rqg.rulings import ruled
from caltrop.games.rqg.spikes import spike

RULED = ruled(GAME.ledger.in_force())


def hurt(*blows, rulings=None, **figures):
    rules = ruled(GAME.ledger.in_force(rulings or {}))
    body = body_of(Creature(name="x", **{"hp": 15, **figures}), rules)
    parts = {part.name: part for part in body.parts}
    for name, points in blows:
        wound(Referee(0), body, parts[name], points, rules)
    return body, parts


@pytest.mark.parametrize(
    ("chance", "roll", "level"),
    [(6, 2, "success"), (9, 1, "critical"), (3, 5, "success"), (500, 96, "failure"), (500, 100, "fumble"),
     (67, 3, "critical"), (67, 4, "special"), (67, 13, "special"), (67, 14, "success"), (67, 67, "success"),
     (67, 68, "failure"), (67, 98, "failure"), (67, 99, "fumble"), (50, 3, "critical"), (10, 96, "fumble")],
)  # fmt: skip
def test_rb1_levels(caltrop, chance, roll, level):
    assert caltrop.json(f"roll rqg check --skill {chance} --dice {roll}")["outcome"]["level"] == level


def test_rb1_bands_are_a_twentieth_and_a_fifth_to_the_nearest():
    for chance in range(5, 96):
        levels = [grade(roll, chance) for roll in range(1, 101)]
        assert levels.count(Level.CRITICAL) == max(1, int(Fraction(chance, 20) + Fraction(1, 2)))
        assert sum(level >= Level.SPECIAL for level in levels) == max(1, int(Fraction(chance, 5) + Fraction(1, 2)))
        assert levels.count(Level.FUMBLE) == max(1, int(Fraction(100 - chance, 20) + Fraction(1, 2)))


def test_rb1_a_skill_of_0_cannot_be_tried(caltrop):
    answer = caltrop.json("roll rqg check --skill 0 --dice 1")
    assert (answer["rolls"], answer["outcome"]["success"]) == ([], False)


def test_rb2_the_better_level_wins_and_equal_levels_tie():
    assert beats(Level.SPECIAL, Level.SUCCESS)
    assert not beats(Level.SUCCESS, Level.SUCCESS)


def test_rb3_the_highest_excess_comes_off_both():
    assert [opposed_ratings(*pair) for pair in [(120, 75), (150, 130), (90, 40)]] == [(100, 55), (100, 80), (90, 40)]


def test_rb4_dodge_penalties():
    assert [dodge_chance(50, 0, 67, earlier) for earlier in range(4)] == [50, 30, 10, 5]
    assert dodge_chance(50, 4, 103, 0) == 43


@pytest.mark.parametrize(
    ("faces", "through"),
    [
        ([50, 40], 0),  # A success dodges a success,
        ([10, 40, 4, 4, 4, 4], 16 - 5),  # but not a special.
        ([1, 1], 0),
        ([1, 8, 3, 3, 3, 3], 12 - 5),  # A critical against a special dodge is a rolled impale, with armor,
        ([1, 40, 3, 3, 3, 3], 12),  # and against a plain one, without.
        ([1, 90], 16),
    ],
)
def test_rb4_a_dodge_against_each_level(faces, through):
    dice = Referee(0, faces)
    assert spike(dice, siz=14, armor=4, magic=1, dodge=50, ruled=RULED).through == through
    assert dice.answers == list(map(str, faces))


def test_rb5_hit_points():
    assert [total_hp(11, siz, 11) for siz in (4, 5, 12, 13, 16, 17)] == [9, 10, 11, 12, 12, 13]
    assert [total_hp(11, 12, power) for power in (4, 5, 16, 17, 20, 21)] == [10, 11, 11, 12, 12, 13]
    assert total_hp(1, 1, 1) == 3
    assert [location_hp(*pair) for pair in [(14, 0), (15, 1), (16, -1), (3, 0), (3, -3)]] == [5, 6, 5, 2, 1]


@pytest.mark.parametrize(
    ("plan", "faces", "offsets", "legs"),
    [
        ("humanoid", [4, 4, 3, 1, 3, 3, 2], [0, 0, 0, 1, -1, -1, 0], 2),
        ("quadruped", [2, 2, 3, 3, 3, 3, 4], [0, 0, 1, 1, 0, 0, 0], 4),
        ("centaur", [2] * 10, [-1, -1, 1, 1, -1, -1, 1, -1, -1, 1], 4),
        ("bird", [4, 4, 2, 3, 2, 2, 3], [0, 0, 0, 1, -1, -1, 0], 2),
        ("beetle", [1, 1, 1, 1, 4, 4, 2, 2, 4], [-1, -1, -1, -1, 3, 3, -1, -1, 0], 6),
        ("serpent", [6, 8, 6], [0, 1, 0], 0),
    ],
)
def test_hit_tables(plan, faces, offsets, legs):
    body = body_of(Creature(name="x", body=plan), RULED)
    assert [body.by_d20.count(part) for part in body.parts] == faces
    assert [at.offset for at in hit_table(plan)] == offsets
    assert len(body.legs) == legs


@pytest.mark.parametrize(
    ("name", "siz", "hp", "armor", "mov", "locations"),
    [
        ("human", 13, 12, 0, 8, None), ("Dark Troll", 19, 13, 1, 9, None), ("trollkin", 9, 11, 1, 6, None),
        ("horse", 26, 17, 1, 12, (6, 8, 7)), ("bison", 35, 17, 3, 12, (6, 8, 7)),
        ("brown-bear", 26, 17, 3, 8, (6, 9, 7)), ("wolf", 10, 11, 2, 12, (3, 5, 4)), ("dog", 6, 10, 0, 10, (3, 5, 4)),
        ("shadowcat", 4, 12, 0, 10, (3, 5, 4)), ("rurik", 14, 14, 6, 8, None),
    ],
)  # fmt: skip
def test_bundled_creatures(name, siz, hp, armor, mov, locations):
    body = body_of(creature := LIBRARY.find(name), RULED)
    assert (body.siz, body.hp, {part.armor for part in body.parts}, creature.mov) == (siz, hp, {armor}, mov)
    if locations:
        leg, quarters, head = locations
        assert [part.hp for part in body.parts] == [leg, leg, quarters, quarters, leg, leg, head]


@pytest.mark.parametrize(
    ("blows", "lost", "health"),
    [
        ([("right leg", 4)], 4, Health.UP),
        ([("right leg", 2), ("right leg", 3)], 5, Health.LAMED),
        ([("right arm", 7)], 7, Health.UP),
        ([("right arm", 30)], 8, Health.HELPLESS),
        ([("right arm", 4), ("right arm", 4), ("right arm", 4)], 12, Health.UP),
        ([("abdomen", 5)], 5, Health.HELPLESS),
        ([("chest", 5)], 5, Health.UP),
        ([("head", 5)], 5, Health.UNCONSCIOUS),
        ([("chest", 6), ("chest", 6)], 12, Health.UNCONSCIOUS),
        ([("chest", 5), ("head", 4), ("abdomen", 4)], 13, Health.UNCONSCIOUS),
        ([("right leg", 10), ("left leg", 5)], 15, Health.DEAD),
    ],
)
def test_rb6_wounds(blows, lost, health):
    body, _ = hurt(*blows)
    assert (body.lost, body.health) == (lost, health)


def test_rb6_what_a_location_records_and_what_it_means():
    _, parts = hurt(("right arm", 12), ("left arm", 8), ("right leg", 6), ("right leg", 6), ("head", 5), ("chest", 12))
    assert (parts["right arm"].damage, parts["right leg"].damage) == (8, 10)
    assert [state_of(parts[name]) for name in ("right arm", "left arm", "right leg", "head", "chest")] == [
        "maimed, shock", "useless, shock", "useless", "fatal in 5 minutes untreated", "losing 1 HP a round",
    ]  # fmt: skip


def test_rb6_three_times_a_vital_part_kills_before_the_total_does():
    frail = [{"name": "head", "top": 20, "kind": "head", "offset": -8}]
    assert hurt(("head", 6), hp=30, locations=frail)[0].health == Health.DEAD


def test_rb6_legs_to_fall():
    one, two = ("right hind leg", 10), ("left hind leg", 10)
    assert is_down(hurt(one, hp=30, body="quadruped")[0])
    assert not is_down(hurt(one, hp=30, body="quadruped", rulings={"legs-to-fall": 2})[0])
    assert is_down(hurt(one, two, hp=30, body="quadruped", rulings={"legs-to-fall": 2})[0])
    legs = [("right hind leg", 1), ("left hind leg", 1), ("right foreleg", 1)]
    assert [is_down(hurt(*legs[:n], hp=6, body="beetle")[0]) for n in (2, 3)] == [False, True]


def test_rb6_healing_restores_what_the_wound_disabled():
    body, parts = hurt(("right leg", 10))
    heal(body, parts["right leg"], 1, RULED)
    assert body.health == Health.LAMED
    heal(body, parts["right leg"], 5, RULED)
    assert (body.health, body.lost) == (Health.UP, 4)


def test_rb8_movement_and_base_skills():
    plain = Creature(name="x", dex=14)
    assert (bodies.metres_a_round(8), plain.scan, plain.search, plain.conceal, plain.dodge_skill) == (24, 25, 25, 5, 28)
    assert list(LEG_ARMOR.values()) == [1, 2, 3, 6]
