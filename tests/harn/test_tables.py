"""Every cell of the printed tables, typed again here in the rulebook's own form."""

import itertools

import pytest

from caltrop.dice.referee import Referee
from caltrop.games.harn import muster, wording
from caltrop.games.harn.attacks import impact_die, melee, number_of_strikes, volley
from caltrop.games.harn.creature import Location, bundled, weapon_from_table
from caltrop.games.harn.modifiers import hexes_filled
from caltrop.games.harn.records import Advantage, Blow, Clash, Defence, Mishap, Severity
from caltrop.games.harn.tables import layered, row_for
from caltrop.games.harn.wounds import injure, locate
from tests.harn.cast import notes, person, rolls, rules, scripted, swarm

FACES = {"CF": 100, "MF": 99, "MS": 1, "CS": 5}
DODGE = "BS AS DTA DTA / DS - - DTA / A*2 A*1 - - / A*3 A*2 A*1 -"
MELEE = {
    Defence.DODGE: DODGE,
    Defence.BLOCK: "BF AF DTA DTA / DF - DTA DTA / A*2 A*1 - DTA / A*3 A*2 A*1 -",
    Defence.COUNTERSTRIKE: "BF AF D*2 D*3 / DF - D*1 D*2 / A*3 A*2 B*1 D*1 / A*4 A*3 A*1 B*2",
    Defence.IGNORE: "DTA / A*1 / A*3 / A*4",
}
SHOT_AT = "wild wild wild wild / - - - - / A*2 A*1 - - / A*3 A*2 A*1 -"
MISSILE = {Defence.DODGE: SHOT_AT, Defence.BLOCK: SHOT_AT, Defence.IGNORE: "wild / - / A*2 / A*3"}
LOCATIONS = """\
skull      01-15  01-05  -      M1 S2 S3 K4 K5  none    no
face       16-30  06-10  -      M1 S2 S3 G4 K5  none    no
neck       31-45  11-15  -      M1 S2 S3 K4 K5  none    yes
shoulder   46-57  16-27  -      M1 S2 S3 G4 K4  fumble  no
upper-arm  58-69  28-33  -      M1 M1 S2 S3 G4  fumble  yes
elbow      70-73  34-35  -      M1 S2 S3 G4 G5  fumble  yes
forearm    74-81  36-39  01-06  M1 M1 S2 S3 G4  fumble  yes
hand       82-85  40-43  07-12  M1 S2 S3 G4 G5  fumble  yes
thorax     86-95  44-60  13-19  M1 S2 S3 G4 K5  none    no
abdomen    96-100 61-70  20-29  M1 S2 S3 K4 K5  none    no
groin      -      71-74  30-35  M1 S2 S3 G4 G5  none    yes
hip        -      75-80  36-49  M1 S2 S3 G4 K4  stumble no
thigh      -      81-88  50-70  M1 S2 S3 G4 K4  stumble yes
knee       -      89-90  71-78  M1 S2 S3 G4 G5  stumble yes
calf       -      91-96  79-92  M1 M1 S2 S3 G4  stumble yes
foot       -      97-100 93-100 M1 S2 S3 G4 G5  stumble yes
tail       -      -      -      M1 M1 S2 S3 G4  stumble yes
wing       -      -      -      M1 S2 S3 G4 G5  fumble  yes"""
ROWS = [line.split() for line in LOCATIONS.splitlines()]


def cells(tables):
    for defence, table in tables.items():
        for attack, row in zip(FACES, table.split(" / "), strict=True):
            for guard, code in zip(FACES, row.split(), strict=False):
                yield defence, [FACES[attack], FACES[guard]][: 1 + (defence != Defence.IGNORE)], code


def what_happened(dice):
    """Who rolled what after the contest: person 1 attacks, and 2 defends."""
    throws = [entry.throw for entry in dice.trace if hasattr(entry, "throw")]
    return [
        (t.who, t.count if t.why == "impact" else t.why[0].upper()) for t in throws if t.why[:4] in "impa fumb stum"
    ]


def expected(code):
    sides = {"A": [1], "D": [2], "B": [1, 2]}[code[0]] if code not in ("-", "wild", "DTA") else []
    return [(who, int(code[2]) if "*" in code else code[1]) for who in sides]


@pytest.mark.parametrize(("defence", "faces", "code"), list(cells(MELEE)))
def test_hb2_every_melee_cell(defence, faces, code):
    attacker, defender = (person(armor=99, agility=30, dexterity=30) for _ in range(2))
    defender.who = 2
    gained = melee(dice := Referee(0, faces), attacker, defender, Clash(defence=defence), rules())
    assert what_happened(dice) == expected(code)
    assert gained == (Advantage.DEFENDER if code == "DTA" else Advantage.NOBODY)
    assert ("weapon damage" in notes(dice)) == (defence == Defence.BLOCK and code == "-")


@pytest.mark.parametrize(("defence", "faces", "code"), list(cells(MISSILE)))
def test_hb10_every_missile_cell(defence, faces, code):
    archer, target = person(weapons=[("shortbow", 50)]), person(armor=99)
    volley(dice := Referee(0, faces), archer, target, 1, 0, 50, rules(), defence=defence)
    assert what_happened(dice) == expected(code)
    assert ("wild" in notes(dice)) == (code == "wild")


@pytest.mark.parametrize("aim", range(3))
def test_hb3_every_face_of_the_location_die(aim):
    body, struck = person().body, []
    for row in ROWS:
        first, last = map(int, row[1 + aim].split("-")) if row[1 + aim] != "-" else (1, 0)
        for face in range(first, last + 1):
            side = ("right ", "left ")[face % 2] * (row[9] != "none")
            with scripted(face) as dice:
                struck.append(wording.place(body, locate(dice, body, aim, True)))
            assert struck[-1] == side + row[0].replace("-", " ")
    assert len(struck) == 100


@pytest.mark.parametrize("row", ROWS, ids=lambda row: row[0])
def test_hb3_hb5_every_injury_limb_roll_and_amputation(row):
    [place] = swarm(locations=[Location(name="Part", row=row[0], high=1, mid=1, low=1)]).body.places
    for (band, code), offset, aspect in itertools.product(enumerate(row[4:9]), (1, 4), (1, 2)):
        with scripted(1) as dice:
            wound = injure(dice, place, Blow(1, 6, 4 * band + offset - 1, aspect, 1), True)
        assert (f"{Severity(wound.severity).name}{wound.level}", wound.limb) == (code, Mishap[row[9].upper()])
        assert ("amputated" in notes(dice)) == (row[10] == "yes" and band == 4 and aspect == 1)


@pytest.mark.parametrize(
    ("size", "hexes", "strikes", "own", "against"),
    [
        ("tiny", 1, 12, 2, 12),
        ("very-small", 2, 10, 3, 10),
        ("small", 4, 8, 4, 8),
        ("medium", 8, 6, 6, 6),
        ("large", 16, 4, 8, 6),
        ("very-large", 32, 3, 10, 6),
    ],
)
def test_hs1_hs4_hs10_every_size(size, hexes, strikes, own, against):
    eight, human = swarm(count=8, size=size, die=None), person().body
    with scripted(1) as dice:
        number_of_strikes(dice, eight.body, 8, rules())
        assert (impact_die(dice, eight.body, human), impact_die(dice, human, eight.body)) == (own, against)
        assert size == "medium" or impact_die(dice, eight.body, swarm().body) == own
    assert (hexes_filled(eight), rolls(dice)[0][0]) == (hexes, f"1d{strikes}")
    assert ("tiny-die" in dice.leaned_on) == (size == "tiny")


def test_hs10_a_printed_die_replaces_the_tables():
    assert swarm("vipers").body.die == 3


def test_hb3_every_armour_and_layers_add():
    printed = "cloth 1111, quilt 5324, leather 2433, kurbul 4543, ring 3643, mail 2851, scale 5945"
    for name, figures in map(str.split, printed.split(", ")):
        assert layered([name]) == tuple(map(int, figures))
    assert layered(["plate"]) == (6, 10, 6, 2)
    assert layered(["quilt", "mail"]) == (7, 11, 7, 5)


def test_hb2_hb10_every_weapon():
    printed = """broadsword 15 10 3 5 3, shortsword 10 5 2 4 4, mankar 10 5 2 5 -, dagger 5 5 1 2 5, club 15 5 4 - 3,
        mace 15 5 6 - -, handaxe 10 5 4 6 4, spear 20 10 4 - 7, staff 20 15 4 - -, buckler 5 15 1 - 2,
        round-shield 5 20 2 - 3, kite-shield 5 25 3 - 3"""
    for name, *figures in map(str.split, printed.split(",")):
        weapon = weapon_from_table(name, 50)
        impacts = [weapon.impact.get(aspect, "-") for aspect in ("blunt", "edge", "point")]
        assert list(map(str, [weapon.attack, weapon.defense, *impacts])) == figures
    assert weapon_from_table("shortbow", 50).ranges == ((100, 6), (200, 5), (400, 4), (800, 3))
    assert weapon_from_table("blowgun", 50).ranges == ((25, 0), (50, 0), (100, 0), (200, 0))


def test_hb3_an_animals_parts():
    assert [row_for(part, ["Quarter"]) for part in ("Head", "Quarter", "Fore Leg", "Left Hindleg", "Horn")] == [
        *("skull", "hip", "calf", "calf", None)
    ]
    assert row_for("Hind Leg", ["Head"]) == "thigh"


def test_hb3_weights_need_not_total_100():
    def tops(*weights):
        parts = [Location(name="Part", row="thorax", high=0, mid=w, low=w) for w in weights]
        return swarm(locations=parts).body.aims

    assert tops(250, 750) == ((25, 100),) * 3
    assert tops(10, 20)[1] == (10, 30)


def test_hs12_the_supplements_swarms():
    def figures(name):
        one = muster.fighter(creature := bundled()[name])
        arm, body = one.body.arms[one.weapon], one.body
        attack = arm.ml + arm.attack_bonus, arm.impacts[0]
        return creature.count, creature.size, body.endurance, body.agility, body.initiative, body.dodge, *attack

    assert figures("rats") == (12, "very-small", 7, 18, 60, 90, 75, 1)
    assert figures("vipers") == (8, "tiny", 7, 12, 45, 60, 55, 3)
    assert figures("gargun") == (12, "medium", 10, 11, 50, 55, 55, 5)
    assert swarm().body.aims[1] == (15, 20, 35, 55, 69, 87, 95, 100)
    assert swarm("vipers").body.aims[1] == (15, 35, 65, 85, 100)
    assert (bundled()["vipers"].venom.rate, bundled()["vipers"].venom.minutes) == (3, 60)
    assert [bundled()["black-rats"].skills[name] for name in ("Climbing", "Swimming")] == [56, 30]
    assert {place.name: place.armor for place in bundled()["gargun"].locations}["Thorax"] == (7, 8, 5, 7)
    assert {name for name, c in bundled().items() if not c.example} == {"rats", "black-rats", "vipers", "gargun"}
