import pytest

from caltrop.games.drase.rules import harm, rounds, water
from caltrop.games.drase.terms import Damage, Water
from tests.drase.kit import faces, figures, outcome, person, rulings


@pytest.mark.parametrize(
    ("depth", "nature", "taken"),
    [
        (Water.DRY, {}, 11),
        (Water.DRY, {"vulnerable": ["fire"]}, 22),
        (Water.WAIST_DEEP, {}, 5),
        (Water.WAIST_DEEP, {"vulnerable": ["fire"]}, 11),
        (Water.WAIST_DEEP, {"resistant": ["fire"]}, 5),
        (Water.IMMERSED, {}, 5),
        (Water.IMMERSED, {"vulnerable": ["fire"]}, 5),
    ],
)
def test_dw1_dw2_dh3_fire_in_water(depth, nature, taken):
    body = person(**nature)
    water.enter_water(faces(), body, depth)
    assert harm.hurt(faces(), body, 11, Damage.FIRE, "", rulings()) == taken
    assert harm.hurt(faces(), body, 11, Damage.ACID, "", rulings()) == 11


@pytest.mark.parametrize(("depth", "burning"), [("dry", True), ("waist-deep", False), ("immersed", False)])
@pytest.mark.parametrize("source", ["--alight 2", "--burning 2"])
def test_dw1_water_puts_out_burning_and_keeps_it_off(caltrop, depth, burning, source):
    assert outcome(caltrop, f"water --by unavoidable {source} --target-water {depth}")["burning"] is burning


def test_dw2_only_an_immersed_non_swimmer_has_the_melee_malus(caltrop):
    ask = "water --attack 3 --defense 14"
    assert figures(caltrop, ask)["hit"] == (10 - 3.5) / 20
    assert figures(caltrop, ask, "--swims")["hit"] == 0.5
    assert figures(caltrop, ask, "--water", "waist-deep")["hit"] == 0.5
    assert figures(caltrop, ask, "--by", "thrown")["hit"] == 0.5
    assert figures(caltrop, ask, "--bonus", "1")["hit"] == 0.5


@pytest.mark.parametrize(
    ("ask", "farthest"),
    [
        ("water --by thrown --range 9 --long 30", 9),
        ("water --by ranged --range 9 --long 30", 4),
        ("shot --immersed", 30),
    ],
)
def test_dw3_range_under_water(caltrop, ask, farthest):
    assert figures(caltrop, ask, "--distance", farthest)["hit"] > 0
    assert "DW3" in caltrop.refusal(f"roll drase {ask} --distance {farthest + 1}")


@pytest.mark.parametrize(
    ("ask", "rounds_of_breath"),
    [
        ("--endurance 2", 2),
        ("--endurance -1", 0),
        ("--endurance 2 --career 3", 2),
        ("--endurance 1 --ruling breath-minimum=always", 3),
        ("--endurance 2 --career 1 --out-of-combat", 18),
        ("--endurance -1 --out-of-combat", 3),
    ],
)
def test_dw4_breath(caltrop, ask, rounds_of_breath):
    assert outcome(caltrop, f"drowning {ask}")["breath"] == rounds_of_breath


@pytest.mark.parametrize(("ruling", "dice"), [("flat", 6), ("rising", 12)])
@pytest.mark.parametrize("hp", [1, 100])
def test_dw5_known_values_whatever_the_hp(caltrop, ruling, dice, hp):
    ask = f"drowning --endurance 2 --rounds 5 --hp {hp} --ruling drowning={ruling}"
    assert figures(caltrop, ask)["damage"] == 3.5 * dice
    assert sum(len(roll["faces"]) for roll in caltrop.json(f"roll drase {ask}")["rolls"]) == dice


def test_dw6_one_tile_of_air_restores_breath():
    body, dice = person(endurance=12), faces(3, 4)
    water.enter_water(dice, body, Water.IMMERSED)
    assert [rounds.end_round(dice, body, rulings()) for _ in range(2)] == [0, 7]
    water.enter_water(dice, body, Water.WAIST_DEEP)
    water.enter_water(dice, body, Water.IMMERSED)
    assert rounds.end_round(dice, body, rulings()) == 0


def test_dw4_a_water_breather_never_drowns():
    body = person(breathes_water=True)
    body.water = Water.IMMERSED
    assert [rounds.end_round(faces(), body, rulings()) for _ in range(3)] == [0, 0, 0]


@pytest.mark.parametrize("hp", [20, 150])
def test_dw5_twenty_rounds_of_rising_drowning_are_exact(caltrop, hp):
    answer = caltrop.json(f"odds drase drowning --endurance 2 --rounds 20 --hp {hp} --ruling drowning=rising")
    assert answer["chances"]["incapacitated"] == {"p": 1, "exact": True}
    assert answer["amounts"]["damage"]["exact"]
    assert answer["amounts"]["damage"]["mean"] == pytest.approx(7 * sum(range(19)))
