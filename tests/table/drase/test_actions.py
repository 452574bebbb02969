"""A soldier has 20 HP, AC 14, Endurance Save 11 and +3 to hit. A mage has 24 mana and +4 with spells."""

import pytest

from caltrop.errors import BadInput
from caltrop.table.contract import Viewer
from caltrop.table.playing import Attempt, attempt
from caltrop.table.staging import scene_of, stage_of
from tests.table.drase.yard import Yard, piece, token

ANN, BO, MAGE = token("Ann", "A4"), token("Bo", "A3"), token("Mage", "A4", who="mage")
FOE = token("Foe", "J4", "foes")


def test_DC3_a_ballista_takes_four_half_actions_from_two_loaders():
    yard = Yard([ANN, BO, token("Cy", "A5"), FOE], [piece("firefly-ballista", "B4")])
    for name in "Ann", "Bo", "Ann":
        yard.act("load", name)
    with yard.refused("two loaders"):
        yard.act("load", "Cy")
    with yard.refused("not loaded"):
        yard.act("fire", "Cy", other="Foe")
    yard.act("load", "Bo")
    said = yard.act("fire", "Cy", [8, "=20"], other="Foe")
    assert said == "Cy fires the Firefly Ballista at Foe: Foe takes 22 damage and is Incapacitated."


def test_DC1_a_giant_crossbow_needs_two():
    yard = Yard([ANN, FOE], [piece("giant-crossbow", "B4", loaded=True)])
    with yard.refused("DC1"):
        yard.act("fire", "Ann", other="Foe")


@pytest.mark.parametrize("work", [piece("ditch", "J4"), piece("improved-mound", "I4")])
def test_DF5_DF7_cover_is_two_malus(work):
    yard = Yard([ANN, FOE], [piece("scorpio", "B4", loaded=True), work])
    assert "nobody is hurt" in yard.act("fire", "Ann", [10, 1, 3], other="Foe")
    assert "3/4 cover is 2 malus" in yard.happened["house"]


@pytest.mark.parametrize(
    "more", [{"hazards": [piece("mound", "I4")]}, {"walls": [[5, 0, 5, 7]]}, {"height": {1: "E4"}}]
)
def test_DF6_a_mound_a_wall_or_a_rise_blocks_the_line(more):
    yard = Yard([ANN, FOE], **more | {"hazards": [piece("scorpio", "B4", loaded=True), *more.get("hazards", [])]})
    with yard.refused("line of fire"):
        yard.act("fire", "Ann", other="Foe")


def test_DC2_a_bucket_ballista_attacks_a_square_and_betrays_nobody_hidden():
    foes = [FOE, token("Near", "K5", "foes"), token("Far", "L4", "foes"), token("Lurker", "J3", "foes", hidden=True)]
    yard = Yard([ANN, *foes], [piece("bucket-ballista", "B4", loaded=True)])
    yard.act("fire-at-tile", "Ann", [11, "=4", 10, 20, "=6"], cells="J4")
    assert [yard[foe["name"]].body.hp for foe in foes] == [14, 20, 20, 12]
    assert "Lurker" not in str(yard.players())


def test_DC4_a_pot_overshoots_and_is_used_up():
    yard = Yard([ANN, FOE], [piece("mortar", "B4", loaded=True, pots=1, quicklime=1)])
    yard.act("fire-at-tile", "Ann", [3, 7], cells="G4")
    assert yard.lines("Foe")[:2] == ["13 of 20 HP", "Blinded for 3 rounds"]
    yard.act("load", "Ann")
    with yard.refused("DC4"):
        yard.act("fire-at-tile", "Ann", cells="G4")


def test_DC5_a_firestarter_lights_an_abatis():
    yard = Yard([MAGE], [piece("naval-arcane-crossbow-firestarter", "B4", loaded=True), piece("abatis", "J3:J5")])
    yard.act("fire-at-tile", "Mage", cells="J4")
    assert (yard.at("J4").works[0].alight, yard["Mage"].body.mana) == (True, 23)


def test_DC6_a_spell_rides_on_the_bolt():
    yard = Yard([MAGE, FOE], [piece("naval-arcane-crossbow-spellslinger", "B4", loaded=True)])
    yard.act("fire", "Mage", [7, "=3", 5], other="Foe", spell_damage="1d6")
    assert (yard["Foe"].body.hp, yard["Mage"].body.mana) == (20 - (3 + 2 * 2) - 5, 24 - 1 - 4)


def test_DC7_DC8_a_mast_sees_over_a_mound_and_chained_mages_pay_first():
    pupil = token("Pupil", "D5", magic=1)
    yard = Yard([MAGE, pupil, FOE], [piece("spell-mast-land", "B4"), piece("mound", "F4")])
    assert yard.stage.written(yard.at("B4").cells) == "B4:C5"
    with yard.refused("line of fire"):
        yard.act("cast", "Mage", cells="J4")
    yard.act("chain", "Pupil")
    yard.act("cast-through-mast", "Mage", [10], cells="J4", level=2, damage="9", range=2)
    assert (yard["Pupil"].body.mana, yard["Mage"].body.mana, yard["Foe"].body.hp) == (0, 22, 11)
    yard.move("Pupil", "E5")
    assert yard["Pupil"].chained_to == -1


def test_DT10_oil_goes_forward_and_its_surface_and_burning_are_timed():
    tokens = [MAGE, FOE, token("Behind", "E4", "foes"), token("Wet", "H5", "foes")]
    yard = Yard(tokens, [piece("oil-fougasse", "F4")], water={"waist": "H5"})
    assert yard.act("spark", "Mage", [5], on="F4") == "Mage misses the oil fougasse."
    assert (
        yard.act("spark", "Mage", [6], on="F4")
        == "Mage sets off the oil fougasse: Foe takes 10 damage, Wet takes 5 damage."
    )
    [area] = yard.players()["areas"]
    assert (area["title"], yard.stage.written(area["cells"])) == ("Burning (Strong): 3 rounds left", "G3:K5")
    assert yard.lines("Foe", Viewer.ONLOOKER) == ["2 Burning"]
    yard.next_round()
    yard.next_round(["#1"])  # The GM is asked once, and says 2 a stack.
    yard.next_round()
    assert (yard["Foe"].body.hp, yard.stage.setting.rulings["burning-damage"]) == (10 - 4 - 2, "2")
    assert yard.players()["banner"] == ["F4, Burning (Strong): 1 round left"]
    yard.next_round()
    assert not yard.players()["areas"]


def test_DH5_an_unset_damage_is_asked_of_the_gm_alone_and_only_once():
    yard = Yard([ANN], combat=False)
    yard.act("status", "Ann", status="poisoned", amount=3)
    passing = Attempt(command={"do": "act", "action": "pass-time"})
    assert not attempt(yard.stage, 1, passing).question.for_players
    yard.act("pass-time", dice=["#10"], rounds=1)
    assert "--ruling poisoned-damage=N --keep" in str(yard.happened["lines"])
    assert "ruling" not in str(yard.players())
    yard.act("pass-time", rounds=1)
    assert yard.lines("Ann")[:2] == ["20 of 20 HP", "1 Poisoned"]


def test_DT10_an_area_spell_sets_off_hidden_fougasses_and_one_kind_does_not_stack():
    barrels = [piece("poison-fougasse", "I3 I5", concealed=True), piece("holy-fougasse", "I4")]
    yard = Yard([MAGE, token("Foe", "K4", "foes", hp=50)], barrels)
    yard.act("cast", "Mage", cells="I4", area=3)
    assert (yard["Foe"].body.hp, len(yard.players()["areas"])) == (30, 3)


def test_DT10_smoke_blocks_a_shot_and_a_smashed_fougasse_does_nothing():
    hazards = [piece("smoke-fougasse", "F4"), piece("poison-fougasse", "B3"), piece("scorpio", "B4", loaded=True)]
    yard = Yard([ANN, BO, FOE], hazards)
    yard.act("affect", on="F4", what="magical-hit")
    with yard.refused("smoke"):
        yard.act("fire", "Ann", other="Foe")
    yard.act("smash", "Bo", [7], on="B3")
    assert yard.act("smash", "Bo", [7], on="B3") == "Bo smashes the poison fougasse."
    assert yard["Bo"].body.hp == 20


def test_DS1_DS2_things_fall_from_above_only():
    foes = [token(f"Foe {n}", "B4", "foes") for n in range(4)]
    yard = Yard([ANN, *foes], height={2: "A4"})
    with yard.refused("DS1"):
        yard.act("drop", "Ann", cells="C4")
    yard.act("drop", "Ann", [11, "=2", 11, "=3", 11, "=4"], cells="B4")
    yard.act("drop", "Ann", ["=10"] * 4, cells="B4", what="cauldron")
    assert [yard[foe["name"]].body.hp for foe in foes] == [8, 7, 6, 10]


def test_DW2_DW3_attacks_under_water():
    yard = Yard([ANN, FOE, token("Close", "B4", "foes")], water={"deep": "A4"})
    with yard.refused("DW3"):
        yard.act("attack", "Ann", other="Foe", range=16, long_range=60)
    assert yard.act("attack", "Ann", [11], other="Foe", range=16, thrown=True).endswith("Foe takes 9 damage.")
    assert yard.act("attack", "Ann", [11, 1], other="Close").endswith("a miss.")


def test_DF1_DF2_scattering_clearing_and_shifting_take_actions():
    yard = Yard([ANN, BO, token("Cy", "A5")], [piece("cheval-de-frise", "B5")])
    yard.act("build", "Ann", cells="B3:B4")
    with yard.refused("DB2"):
        yard.act("build", "Ann", cells="A3")
    yard.act("remove", "Bo", on="B3")
    with yard.refused("more than one turn"):
        yard.act("remove", "Cy", on="B5")
    yard.act("shift", "Cy", on="B5", way="south")
    assert [yard.stage.written(hazard.cells) for hazard in yard.stage.hazards()] == ["B6", "B4"]


def test_DF5_DT11_building_out_of_combat_gives_the_time_and_needs_the_talent():
    yard = Yard([ANN], combat=False)
    assert yard.act("build", "Ann", cells="B1:B2", what="ditch", tool="shovel").endswith("in 12 h.")
    with yard.refused("Potion Brewing"):
        yard.act("build", "Ann", cells="C1", what="oil-fougasse")
    with yard.refused("no mound"):
        yard.act("build", "Ann", cells="C1", what="improved-mound")


def test_DB3_by_hand_and_onlookers_get_no_figures():
    yard = Yard([FOE])
    yard.act("heal", "Foe", hp=4, temporary=True)
    yard.act("damage", "Foe", damage="15")
    yard.next_round()
    assert yard.lines("Foe")[:2] == ["9 of 20 HP", "Owes 1 wound die"]
    assert yard.lines("Foe", Viewer.ONLOOKER) == []
    assert "wound" not in str(yard.players())


def test_DB4_players_do_not_hear_how_much_mana_a_foe_has():
    yard = Yard([token("Witch", "A1", "foes", who="mage")], combat=False)
    yard.act("cast", "Witch", cells="C1", level=1)
    assert yard["Witch"].body.mana == 20
    assert yard.players()["log"] == [{"headline": "Witch casts at C1.", "lines": []}]


def test_DF8_the_gms_own_work_plays_and_outlives_its_file(home):
    path = home / "drase" / "mine.yaml"
    path.parent.mkdir(parents=True)
    path.write_text("works:\n  thorns: {damage: 3, difficult: 2}\n")
    yard = Yard([ANN], [piece("own-work", "B4", entry="thorns")])
    assert stage_of(scene_of(yard.stage)).hazards()[0].title == "thorns"
    path.unlink()
    yard.move("Ann", "C4")
    assert (yard["Ann"].body.hp, yard["Ann"].body.movement) == (17, 3)


@pytest.mark.parametrize(
    ("hazard", "cause"),
    [
        (piece("abatis", "A1:G1"), "2 to 6"),
        (piece("bombard", "T7"), "2 × 2 open tiles"),
        (piece("scorpio", "A1:B1"), "one at a time"),
        (piece("own-work", "A1", entry="ditch", concealed=True), "conceal"),
        (piece("beartrap", "A1", spikes=True), "no spikes"),
    ],
)
def test_a_piece_that_cannot_be_is_refused(hazard, cause):
    with pytest.raises(BadInput, match=cause):
        Yard([ANN], [hazard])


def test_DT10_range_and_bonus_dice_count_against_a_fougasse():
    hazards = [piece("scorpio", "B4", loaded=True), piece("smoke-fougasse", "EA4")]
    yard = Yard([ANN, MAGE], hazards, columns=150)
    yard.act("fire-at-tile", "Ann", [8, 4], cells="EA4")  # It would hit, but for the malus die of long range.
    assert "Long range" in str(yard.happened["lines"])
    assert not yard.at("EA4").fougasses[0].spent
    yard.act("cast", "Mage", [2, 4], cells="EA4", bonus=1)  # It would miss, but for the bonus die.
    assert yard.at("EA4").fougasses[0].rounds_left
