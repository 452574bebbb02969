"""Blocks of our own, with the quirks that a paste has."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.errors import BadInput
from caltrop.games.harn import muster
from caltrop.games.harn.block_text import block
from caltrop.games.harn.creature import Location, bundled
from caltrop.games.harn.game import GAME
from caltrop.games.harn.stat_block import read_blocks

PROSE = "Here are some pests. Their attributes and skills follow: use them\nas you see fit.\n"
WEASELS = """\
Habitat: Hedges
Size: Very Small/d4
ATTRIBUTES
04 STR 12 EYE 06
END
09 STA 15 MOV
17 AGL 07 WIL
SKILLS
65 Initiative 70
Awareness
80 Dodge (-25) 60 Stealth (-25)
62 Bite/2p (+25)
* Marsh Weasels have 70 Swimming
ARMOUR
B2 E1 P1 F2 GAC 0
STRIKE LOCATIONS
01-20 Head 61-80 Quarter
(Hip)
21-30 Fore Leg 81-90 Hind Leg
31-60 Thorax 91-00 Tail
"""
SPIDERS = """\
Clutch
of Cellar Spi
ders (9 Spiders)
Diet: Flies
Size: Tiny
ATTRIBUTES
02 STR 03 END 14 AGL 08 MOV
SKILLS
50 Initative 70 Dodge (-40)
45 Bite/0p* (+40)
* Celar Spider Venom, H4, 30
minutes
ARMOR
B0 E0 P0 F0
STRIKE LOCATIONS
01-30 Head 31-00 Abdomin
"""
BANDITS = """\
Bandit Gang (5 Bandits)
Height: 70”
ATTRIBUTES
12 STR 11 STA 10 WIL 11 DEX 10 AGL 10 MOV
SKILLS
50 Initiative 50 Dodge (-20)
55 Unarmed (+20) 45 Shortbow (+20)
50 Club/4b (+20) 60 Handaxe/6e (+20)
40 Shield/2b (-20)
ARMOUR
Natural: B0 E0 P0 F0 GAC 1
STRIKE LOCATIONS & ARMOR
1d100 B E P F
01-10 Skull 2 4 3 3
11-30 Upper Arm 1 1 1 1
31-00 Thorax 3 5 4 4
EQUIPMENT
Shorbow, Handaxe, Club
Round Shield, Leather Vest,
Leather Cap
"""


def read(text, size="medium"):
    return [reading.creature for reading in read_blocks(text, "post.txt", size)]


def test_hs12_a_block_with_no_title():
    [(weasels, assumed)] = read_blocks(WEASELS, "post.txt")
    assert (weasels.name, weasels.count, weasels.size, weasels.die) == ("Weasels", 6, "very-small", 4)
    assert (weasels.endurance, weasels.dodge, weasels.skills) == (6, 80, {"Awareness": 70, "Stealth": 60})
    assert [(w.kind, w.ml, w.impact) for w in weasels.weapons] == [("natural", 62, {"point": 2})]
    assert [(p.row, p.mid) for p in weasels.locations] == [
        *[("skull", 20), ("calf", 10), ("thorax", 30), ("hip", 20), ("calf", 10), ("tail", 10)]
    ]
    assert {p.armor for p in weasels.locations} == {(2, 1, 1, 2)}
    assert all(words in " ".join(assumed) for words in ("no title", "There are 6", "kept as a note"))


def test_a_broken_title_a_footnote_and_misspellings():
    [(spiders, assumed)] = read_blocks(SPIDERS, "post.txt")
    assert (spiders.name, spiders.count, spiders.initiative) == ("Clutch of Cellar Spiders", 9, 50)
    assert (spiders.venom.rate, spiders.venom.minutes, spiders.weapons[0].venomous) == (4, 30, True)
    assert all(words in " ".join(assumed) for words in ("broken word", "'Initative'", "'Abdomin' is read as abdomen"))


def test_hs12_armour_by_location_and_printed_mastery_levels():
    [bandits] = read(BANDITS)
    weapons = {w.name: (w.kind, w.ml, w.attack, w.defense) for w in bandits.weapons}
    assert next(iter(weapons.items())) == ("Handaxe", ("held", 60, 0, 5))
    assert (weapons["Shield"], weapons["Shortbow"][0]) == (("shield", 40, 0, 20), "bow")
    assert (bandits.endurance, bandits.locations[2].armor) == (11, (3, 5, 4, 4))


def test_a_block_with_no_size_asks_for_it():
    with pytest.raises(BadInput, match="'Bandit Gang \\(5 Bandits\\)': it has no size") as refused:
        read(BANDITS, None)
    assert refused.value.option == "size"
    assert [creature.size for creature in read(SPIDERS + BANDITS, "Very Large")] == ["tiny", "very-large"]


def test_hs12_gargun_have_a_house_size():
    [(gargun, assumed)] = read_blocks(BANDITS.replace("Bandits", "Gargu-Hyeka"), "post.txt")
    assert gargun.size == "medium"
    assert "house ruling" in " ".join(assumed)


@given(st.lists(st.sampled_from([WEASELS, SPIDERS, BANDITS]), min_size=1, max_size=4))
def test_a_whole_post_reads_as_its_blocks_do(blocks):
    assert read(PROSE + "".join(blocks) + "Share this post") == [read(text)[0] for text in blocks]


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", " \n\n").replace(" ", "\u00a0"),
        lambda text: text.replace("-", "–").replace(" ", "\t"),
        lambda text: text.replace("SKILLS", "**Skills**").replace("Size:", "SIZE :"),
        lambda text: text.partition("ATTRIBUTES")[0] + text[text.index("ATTRIBUTES") :].replace(" ", "\n"),
        lambda text: text.partition("ATTRIBUTES")[0] + text[text.index("ATTRIBUTES") :].replace("\n", " "),
    ],
)
def test_how_it_was_copied_changes_nothing(change):
    assert read(change(WEASELS)) + read(change(SPIDERS)) == read(WEASELS + SPIDERS)


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("21-30", "24-30", "no strike location covers 21-23"),
        ("91-00", "91-99", "no strike location covers 100"),
        ("21-30", "18-30", "Head and Fore Leg overlap at 18-20"),
        ("21-30", "30-21", "Fore Leg is at 30-21"),
        ("Tail", "Antenna", "no 'Antenna'"),
        ("STRIKE LOCATIONS", "", "no STRIKE LOCATIONS"),
        ("B2 E1 P1", "B2 E1", "under ARMOUR cannot be read"),
        ("80 Dodge (-25) ", "", "no Dodge"),
        ("17 AGL", "17 AGL 18 AGL", "both 17 and 18"),
        ("17 AGL", "AGL", "under ATTRIBUTES cannot be read"),
        ("Bite/2p", "Bite", "'Bite' has no impact"),
        ("62 Bite", "6200 Bite", "ml cannot be '6200'"),
        ("Very Small", "Huge", "size cannot be 'Huge/d4'"),
        ("ATTRIBUTES", "", "no stat blocks"),
    ],
)
def test_faults_are_named(old, new, words):
    with pytest.raises(BadInput, match=words):
        read(WEASELS.replace(old, new))


@given(st.integers(0, 900), st.integers(0, 40), st.text("0-9/*(): \nA²", max_size=5))
def test_a_damaged_block_is_read_or_refused_in_one_line(at, cut, noise):
    text = SPIDERS + BANDITS
    try:
        said = " ".join(
            note for r in read_blocks(text[:at] + noise + text[at + cut :], "x", "small") for note in r.assumed
        )
    except BadInput as error:
        said = str(error)
    assert "\n" not in said


@pytest.mark.parametrize("name", bundled())
def test_a_printed_block_reads_back(name):
    def in_play(creature):
        return repr(muster.fighter(creature)), creature.model_dump(include={"name", "move", "skills", "attributes"})

    printed = block(bundled()[name], 1234, GAME.ledger.in_force())
    [again] = read(printed, None)
    assert (again.count, again.weapons) == (1234, bundled()[name].weapons)
    assert in_play(again) == in_play(bundled()[name])
    assert block(again, 1234, GAME.ledger.in_force()) == printed


def test_locations_that_the_table_lacks_read_back():
    parts = [
        Location(name="Great horn", row="skull", high=1, mid=1, low=1),
        Location(name="Tail", row="tail", high=2, mid=2, low=2),
    ]
    [again] = read(block(bundled()["rats"].model_copy(update={"locations": parts}), 2, GAME.ledger.in_force()))
    assert list(again.locations) == parts


def test_hs12_the_command_prints_the_modifiers_for_any_number(caltrop):
    text = caltrop.text("block rats --count 10")
    assert all(words in text for words in ("Rats (10)", "90 Dodge (-45)", "75 Bite/1p (+45)", "68 Stealth (-45)"))
    assert "Size: Large/d8" in caltrop.text("block black rats --size large")
    assert "(+" not in caltrop.json("block --swarm knight")["block"]


@pytest.mark.parametrize(
    ("block_text", "old", "new", "words"),
    [
        (WEASELS, "Bite/2p (+25)", "Bite", "'Bite' has no impact"),
        (WEASELS, "Tail", "Tail B5 E5 P5 F5", "'B5 E5 P5 F5' after Tail cannot be read"),
        (WEASELS, "Fore Leg", "Lower Jaw", "no 'Lower Jaw'"),
        (BANDITS, "Shortbow", "Longbow/8p", "no ranges for the Longbow"),
    ],
    ids=["no impact", "armour after a location", "two words", "no ranges"],
)
def test_what_would_be_misread_is_refused(block_text, old, new, words):
    with pytest.raises(BadInput, match=words):
        read(block_text.replace(old, new))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ("62 Bite/2p (+25)", "", "fights unarmed at ML 0"),
        ("17 AGL", "17 AGL 12 DXE", "No rule uses the attribute DXE"),
        ("2p (+25)\n* Marsh Weasels have 70 Swimming", "2p*", "no footnote, so there is no venom"),
        ("Tail", "Tail*\n* The tail is scaly", "'The tail is scaly' is kept as a note"),
    ],
)
def test_what_changes_no_figure_is_said(old, new, words):
    [(_, assumed)] = read_blocks(WEASELS.replace(old, new), "post.txt")
    assert words in " ".join(assumed)


def test_a_footnote_can_end_the_block():
    note = "* Celar Spider Venom, H4, 30\nminutes\n"
    assert read(SPIDERS.replace(note, "") + note + BANDITS) == read(SPIDERS + BANDITS)
    assert read(BANDITS + note)[0].venom.rate == 4


def test_front_and_rear_legs():
    [weasels] = read(WEASELS.replace("Fore", "Front").replace("Hind", "Rear").replace("Quarter", "Hip"))
    assert [place.row for place in weasels.locations if "Leg" in place.name] == ["calf", "thigh"]


def test_a_printed_impact_moves_every_range_and_any_shield_is_a_shield():
    [bandits] = read(BANDITS.replace("Shortbow", "Shortbow/8p").replace("40 Shield", "40 Tower Shield"))
    weapons = {weapon.name: weapon for weapon in bandits.weapons}
    assert weapons["Shortbow"].ranges == ((100, 8), (200, 7), (400, 6), (800, 5))
    assert weapons["Tower Shield"].kind == "shield"


def test_two_facts_on_a_line_and_a_number_before_the_title():
    assert read(WEASELS.replace("Hedges\n", "Hedges "), None) == read(WEASELS)
    [(weasels, assumed)] = read_blocks("20 Marsh Weasels\n" + WEASELS, "post.txt")
    assert (weasels.name, weasels.count) == ("Marsh Weasels", 20)
    assert "fit a swarm of 6" in " ".join(assumed)
