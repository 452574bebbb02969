import pytest

from caltrop.games.drase.catalogue import WEAPONS, WORKS
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import weapons, works
from tests.drase.kit import faces, figures, outcome, person, rulings

BOLT = {"Sundering", "Variable (Cut)"}
ARCANE = {"Ranged (100 / 300)", "Cooperative Loading (2)", "Mana-Weapon (1)", "Cover Piercer", "Magic-Scaling", *BOLT}
CART, PORTABLE = "goes on a cart", "portable"
TABLE = {
    "spell-mast-land": (5000, "0", 100, {"Size (2 × 2 × 4)", "Spell Mast (100, 2)", CART}),
    "spell-mast-naval-small": (15000, "0", 500, {"Size (3 × 3 × 6)", "Spell Mast (200, 4)"}),
    "spell-mast-naval-medium": (30000, "0", 1500, {"Size (3 × 3 × 8)", "Spell Mast (300, 8)"}),
    "spell-mast-naval-large": (50000, "0", 3000, {"Size (3 × 3 × 10)", "Spell Mast (400, 16)"}),
    "mortar": (4000, "0", 15, {"Ranged (30 / 60)", "Loading (1)", "Pot Mortar", PORTABLE}),
    "bombard": (10000, "0", 150, {"Ranged (60 / 120)", "Loading (1)", "Pot Mortar", "Size (2 × 2)"}),
    "giant-crossbow": (2000, "3d10", 12, {"Ranged (60 / 240)", "Loading (2)", "needs a crew of 2", CART, *BOLT}),
    "naval-arcane-crossbow": (5000, "3d10", 30, ARCANE),
    "naval-arcane-crossbow-firestarter": (15000, "3d10", 50, {*ARCANE, "Firestarter"}),
    "naval-arcane-crossbow-spellslinger": (25000, "3d10", 60, {*ARCANE, "Spellslinger"}),
    "scorpio": (5000, "3d10", 12, {"Ranged (60 / 240)", "Loading (1)", CART, PORTABLE, *BOLT}),
    "firefly-ballista": (15000, "5d10", 100, {"Ranged (120 / 360)", "Cooperative Loading (4)", CART, *BOLT}),
    "bucket-ballista": (15000, "2d10", 100, {"Ranged (30 / 120)", "Cooperative Loading (4)", "Variable (Cut)"}),
}


def armoury(caltrop, ask=""):
    return {row["weapon"]: row for row in caltrop.json(f"armoury {ask}")["rows"]}


def test_dc1_dc7_every_row_of_the_table(caltrop):
    rows = armoury(caltrop)
    assert {key: (r["cost"], r["damage"], r["weight"], set(r["properties"])) for key, r in rows.items()} == TABLE
    bolts = {key: (r["type"], r["against"], r["area"]) for key, r in rows.items() if r["damage"] != "0"}
    assert bolts.pop("bucket-ballista") == ("pierce", "ac", 3)
    assert set(bolts.values()) == {("pierce", "endurance", 1)}


def test_dc1_a_weapon_goes_by_its_printed_name():
    assert WEAPONS.find("Spell Mast (Naval - Small)").weight == 500


def test_dc2_dh1_known_value_for_a_scorpio(caltrop):
    for ask in "--attack 4 --modifier 2", "--firer adventurer":
        found = figures(caltrop, f"shot --weapon scorpio --defense 12 {ask}")
        assert (found["hit"], found["damage"]) == (0.65, pytest.approx(0.65 * 18.5))


def test_dc2_against_end_or_ac(caltrop):
    """A soldier has Endurance Save 11 and AC 14."""
    assert figures(caltrop, "shot --attack 0")["hit"] == 0.5
    assert figures(caltrop, "shot --attack 0 --weapon bucket-ballista")["hit"] == 0.35


def test_dc2_an_arcane_crossbow_doubles_the_magic_modifier(caltrop):
    assert outcome(caltrop, "shot --weapon naval-arcane-crossbow --modifier 3 --dice 20,1,2,3")["damage"] == 12


def test_dc2_a_bucket_attacks_everyone_in_its_area(caltrop):
    result = outcome(caltrop, "shot --weapon bucket-ballista --targets 3 --dice 20,1,2,1,20,3,4")
    assert [victim["hp"] for victim in result["victims"]] == [17, 20, 13]


def test_dc2_dh2_long_range_and_its_end(caltrop):
    hit = {tiles: figures(caltrop, f"shot --attack 0 --distance {tiles}")["hit"] for tiles in (60, 61, 240)}
    assert hit == {60: 0.5, 61: 0.325, 240: 0.325}
    assert "(DC2). The Scorpio reaches 240 tiles, not 241" in caltrop.refusal("roll drase shot --distance 241")


def test_dh1_naturals_and_damage_never_below_nothing(caltrop):
    assert figures(caltrop, "shot --attack 40")["hit"] == 1
    assert figures(caltrop, "shot --attack 40 --ruling criticals=naturals")["hit"] == 0.95
    assert outcome(caltrop, "shot --attack 9 --modifier -5 --dice 20,1,1,1")["damage"] == 0


@pytest.mark.parametrize(
    ("weapon", "by_crew"),
    [
        ("scorpio", [1, 2, 2, 2]),
        ("naval-arcane-crossbow", [2 / 3, 4 / 3, 2, 2]),
        ("firefly-ballista", [2 / 5, 4 / 5, 1, 1]),
    ],
)
def test_dc3_shots_a_round(caltrop, weapon, by_crew):
    for crew, rate in enumerate(by_crew, 1):
        assert armoury(caltrop, f"--crew {crew}")[weapon]["shots_a_round"] == pytest.approx(rate)
        assert outcome(caltrop, f"volley --weapon {weapon} --crew {crew} --rounds 15")["shots"] == round(15 * rate)


def test_dc1_one_person_cannot_work_a_giant_crossbow(caltrop):
    said = caltrop.refusal("roll drase volley --weapon giant-crossbow --crew 1")
    assert "(DC1). Give the Giant Crossbow a crew of 2 or more, not 1" in said
    alone = armoury(caltrop, "--crew 1")["giant-crossbow"]
    assert alone["damage_a_round"] is None
    assert "DC1" in alone["remark"]
    for crew in 2, 3, 4:
        assert armoury(caltrop, f"--crew {crew}")["giant-crossbow"]["shots_a_round"] == 1
        assert outcome(caltrop, f"volley --weapon giant-crossbow --crew {crew} --rounds 15")["shots"] == 15


def test_dc3_who_may_load(caltrop):
    crew = [person(who) for who in range(3)]
    crossbow, ballista = WEAPONS.find("giant-crossbow").make(), WEAPONS.find("firefly-ballista").make()
    weapons.load(faces(), crossbow, crew[0])
    assert weapons.load_refusal(crossbow, crew[1]) == Refusal.ONE_LOADER
    weapons.load(faces(), ballista, crew[0])
    weapons.load(faces(), ballista, crew[1])
    refusals = [weapons.load_refusal(ballista, loader) for loader in (*crew, person(4, humanoid=False))]
    assert refusals == [Refusal.NO_ACTION, Refusal.NONE, Refusal.TWO_LOADERS, Refusal.NOT_HUMANOID]
    assert weapons.shot_refusal(ballista, crew[2], 5, False, rulings()) == Refusal.UNLOADED
    assert "DC3" in caltrop.refusal("roll drase shot --no-loaded")


def test_dc4_a_pot_lands_1d4_beyond_the_aim(caltrop):
    landing = caltrop.json("odds drase mortar --aim 20")["amounts"]["landing"]["distribution"]
    assert landing == pytest.approx({"21": 0.25, "22": 0.25, "23": 0.25, "24": 0.25})
    assert figures(caltrop, "mortar --aim 20 --distance 20 --kg 1")["hit"] == 0
    assert figures(caltrop, "mortar --aim 20 --distance 20 --kg 9")["hit"] == 0.25
    assert figures(caltrop, "mortar --damage 7 --area 5 --victims 2")["damage"] == 14
    assert "DC4" in caltrop.refusal("roll drase mortar --pots 0")
    assert "reaches 60 tiles, not 61" in caltrop.refusal("roll drase mortar --distance 61")
    mortar = WEAPONS.find("mortar").make(loaded=True, pots=2)
    assert (weapons.lob(faces(3), mortar, person(), rulings()), mortar.pots, mortar.loaded) == (3, 1, 0)


def test_dc5_a_firestarter_lights_what_can_burn(caltrop):
    assert "DC5" in caltrop.text("roll drase shot --weapon naval-arcane-crossbow-firestarter")
    assert "DC5" not in caltrop.text("roll drase shot --weapon naval-arcane-crossbow")
    struck = [WORKS.find(name).make() for name in ("abatis", "implanted-spikes", "ditch")]
    for work in struck:
        works.ignite(faces(), work)
    assert [work.alight for work in struck] == [True, True, False]


def test_dc6_a_spell_rides_on_the_bolts_roll(caltrop):
    ask = "shot --weapon naval-arcane-crossbow-spellslinger --spell-damage 2d6 --spell-cost 4"
    assert outcome(caltrop, f"{ask} --mana 5 --dice 20,1,1,1,4,5")["damage"] == 3 + 9
    assert outcome(caltrop, f"{ask} --dice 1")["damage"] == 0
    assert "needs 5 mana, not 4" in caltrop.refusal(f"roll drase {ask} --mana 4")
    assert "DC6" in caltrop.refusal("roll drase shot --spell-damage 2d6")


def test_dc8_the_chained_pay_first(caltrop):
    paid = [outcome(caltrop, f"mast --chained 2 --chained-mana 6 --spell-level {n}")["own_mana"] for n in (0, 3, 4)]
    assert paid == [0, 0, 4]


@pytest.mark.parametrize(
    ("allowed", "refused", "rule"),
    [
        ("--chained 4", "--chained 5", "DC8"),
        ("--distance 200", "--distance 201", "DC8"),
        ("--spell-range 1", "--spell-range 0", "DC8"),
        ("--mana 1 --cost 13", "--mana 0 --cost 13", "DB4"),
    ],
)
def test_dc8_a_masts_limits(caltrop, allowed, refused, rule):
    assert outcome(caltrop, f"mast --mast spell-mast-naval-small {allowed}")["hit"]
    assert rule in caltrop.refusal(f"roll drase mast --mast spell-mast-naval-small {refused}")


def test_dc9_mana_cover_and_cut(caltrop):
    arcane = "--weapon naval-arcane-crossbow --attack 0"
    assert "DC9" in caltrop.refusal(f"roll drase shot {arcane} --mana 0")
    assert outcome(caltrop, f"volley {arcane} --mana 3 --rounds 9")["shots"] == 3
    assert outcome(caltrop, f"volley {arcane} --mana 0 --rounds 9 --ruling mana-weapon=free")["shots"] == 12
    assert figures(caltrop, f"shot {arcane} --cover")["hit"] == 0.5
    assert figures(caltrop, f"shot {arcane} --cover --ruling cover-piercer=counts")["hit"] < 0.5
    said = caltrop.text("roll drase shot --cut --dice 20,1,1,1")
    assert "takes 3 Cut" in said
    assert "to apply: Sundering" in said


@pytest.mark.parametrize(("fall", "dice", "hits"), [(1, 1, 2), (2, 2, 3), (3, 2, 3), (4, 4, 4), (9, 4, 4)])
def test_ds1_a_rock(caltrop, fall, dice, hits):
    found = figures(caltrop, f"rock --fall {fall} --victims 6 --attack 30")
    assert (found["hits"], found["damage"]) == (hits, 5.5 * dice * hits)


def test_ds1_a_rock_goes_on_past_a_miss_and_has_a_weight(caltrop):
    result = outcome(caltrop, "rock --fall 1 --victims 4 --dice 1,20,3,20,4")
    assert [victim["hp"] for victim in result["victims"]] == [20, 17, 16, 20]
    for weight in 5, 20:
        assert outcome(caltrop, f"rock --weight {weight} --dice 20")["hit"]
    for weight in 0, 4.9, 21:
        said = caltrop.refusal(f"roll drase rock --weight {weight}")
        assert f"5 to 20 kg (DS1). Give a weight in that range, not {weight}." in said


def test_ds2_a_cauldron_is_unavoidable_fire(caltrop):
    assert figures(caltrop, "cauldron --victims 3")["damage"] == 33
    assert outcome(caltrop, "cauldron --victims 1 --target-water waist-deep --dice 4,5")["damage"] == 4


@pytest.mark.parametrize(("kg", "side"), [(0.45, 1), (3.9, 1), (4, 2), (48, 6), (49, 7), (500, 7)])
def test_ds3_quicklime(caltrop, kg, side):
    said = caltrop.text(f"roll drase quicklime --kg {kg} --victims 1 --dice 7")
    assert f"covers {side} × {side} tiles" in said
    assert "takes 7 Acid" in said
    assert "Blinded for 3 rounds" in said


@pytest.mark.parametrize("ask", ["quicklime --kg 0.4", "quicklime --kg 0", "mortar --kg 0.4"])
def test_ds3_needs_a_pound(caltrop, ask):
    assert "(DS3). Give 0.45 kg or more, not 0" in caltrop.refusal(f"roll drase {ask}")


def test_the_armoury_multiplies_rate_chance_and_damage(caltrop):
    rows = armoury(caltrop, "--crew 2 --attack 4 --modifier 2 --defense 12 --distance 30 --targets 5")
    assert rows["scorpio"]["damage_a_round"] == pytest.approx(2 * 0.65 * 18.5)
    assert rows["naval-arcane-crossbow"]["damage_a_round"] == pytest.approx(4 / 3 * 0.65 * 20.5)
    assert rows["bucket-ballista"]["damage_a_round"] == pytest.approx(4 / 5 * 0.65 * 13 * 5)
    assert "Firefly Ballista does the most" in caltrop.text("armoury --distance 301")
    assert "No bolt can be shot" in caltrop.text("armoury --distance 361 --markdown")


def test_dc9_too_little_mana_is_refused_as_a_house_rule(caltrop):
    assert "By a house rule" in caltrop.refusal("roll drase shot --weapon naval-arcane-crossbow --mana 0")
