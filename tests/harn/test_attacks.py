"""Attacks and wounds, with scripted dice."""

import json

import pytest
from pydantic import ValidationError

from caltrop.games.harn import muster, wording
from caltrop.games.harn.attacks import melee, strike_swarm, swarm_attacks, volley
from caltrop.games.harn.creature import Creature, Injury, bundled, encumbrance_of, endurance_of
from caltrop.games.harn.modifiers import as_people, crowding, initiative, share, skill_test, wound_penalty
from caltrop.games.harn.records import Advantage, Aim, Blow, Clash, Defence, Level, Mishap, Morale
from caltrop.games.harn.wounds import risk, strike
from tests.harn.cast import emls, notes, offered, person, rolls, rules, scripted, swarm

DODGE, BLOCK, COUNTER = Defence.DODGE, Defence.BLOCK, Defence.COUNTERSTRIKE
MISS = (99, 99)
SKULL, HAND, THORAX, THIGH = 1, 41, 50, 82


def blow_of(impact):
    """With a 1 on its die."""
    return Blow(1, 6, impact - 1, 0, Aim.MID)


def attack_emls(attacker, members, defender=None, rulings=None, **options):
    with scripted(*MISS) as dice:
        swarm_attacks(dice, attacker, defender or person(), members, rules(**rulings or {}), defence=DODGE, **options)
    return emls(dice)


def defence_eml(target, opponents=1, defence=DODGE, **rulings):
    with scripted(*MISS) as dice:
        strike_swarm(dice, person(), target, opponents, 1, rules(**rulings), defence=defence)
    return emls(dice)[1]


@pytest.mark.parametrize(
    ("roll", "eml", "level"),
    [(50, 50, "CS"), (49, 50, "MS"), (51, 50, "MF"), (55, 50, "CF"), (5, -40, "CS"), (6, -40, "MF"), (96, 200, "MF")],
)
def test_hb1_levels(roll, eml, level):
    with scripted(roll) as dice:
        assert Level(skill_test(dice, eml, "test", "HB1")).name == level


def test_hb1_the_eml_is_held_once_after_every_modifier():
    assert attack_emls(swarm(), 8, modifier=-20)[0] == 90  # 75 + 35 is 110.


def test_hs2_members_are_shared_evenly_and_the_first_take_the_rest():
    assert [[share(members, 4, n) for n in range(4)] for members in (20, 10, 2)] == [
        [5] * 4,
        [3, 3, 2, 2],
        [1, 1, 0, 0],
    ]


def test_hs3_hs4_five_of_twenty_rats_attack_at_plus_20_and_strike_at_most_five_times():
    victim = person(armor=9)
    with scripted(94, 100, 9, *[THORAX, 3, 3] * 5) as dice:
        swarm_attacks(dice, swarm(count=20), victim, 5, rules(), defence=DODGE)
    assert emls(dice) == [95, 65]
    assert [die for die, _ in rolls(dice)][2:] == ["1d10", *["1d100", "2d3"] * 5]
    assert victim.struck == 5


def test_hs3_rulings_on_the_bonus():
    assert attack_emls(swarm(), 3)[0] == 85
    assert attack_emls(swarm(), 3, rulings={"swarm-bonus": "each"})[0] == 90
    assert attack_emls(swarm(count=1), 1, rulings={"swarm-bonus": "each"})[0] == 75
    assert attack_emls(swarm(), 3, rulings={"member-bonus": 2})[0] == 79


def test_hs4_hb5_strikes_land_on_the_fallen_who_roll_no_shock():
    victim = person(endurance=3)
    with scripted(1, 99, 2, THORAX, 1, 6, THORAX, 1) as dice:
        swarm_attacks(dice, swarm(), victim, 2, rules(), defence=DODGE)
    assert (victim.levels, victim.standing, victim.prone, victim.dead) == (2, 0, True, 0)


def test_hs4_hb5_shock_once_is_one_roll_on_the_total():
    victim = person()
    with scripted(1, 99, 3, *[THORAX, 1] * 3, 6, 6, 2) as dice:
        swarm_attacks(dice, swarm(), victim, 3, rules(shock="once"), defence=DODGE)
    assert (victim.standing, dice.leaned_on) == (0, {"shock-once"})
    with scripted(1, 99, THORAX, 1) as dice:  # No wound, so no roll.
        swarm_attacks(dice, swarm(), person(armor=5, injuries=[Injury(level=3)]), 1, rules(shock="once"), defence=DODGE)


def test_hs5_hb7_outnumbering_lowers_every_defence_and_no_attack():
    assert [as_people(swarm(), n) for n in (1, 7, 8, 12)] == [1, 1, 2, 3]
    assert [as_people(swarm("stampede", count), 1) for count in (5, 1)] == [2, 1]
    for defence, eml in (DODGE, 45), (BLOCK, 45), (COUNTER, 50):
        with scripted(*MISS) as dice:
            swarm_attacks(dice, swarm(count=12), person(), 12, rules(), defence=defence)
        assert emls(dice)[1] == eml
    with scripted(*MISS) as dice:
        strike_swarm(dice, person(), swarm(count=12), 1, 12, rules(), defence=DODGE)
    assert emls(dice)[0] == 70


def test_hs6_hs7_the_swarms_defence():
    assert crowding(swarm(count=10)) == -45
    assert defence_eml(swarm(count=10)) == 45
    assert [defence_eml(swarm(count=8), opponents) for opponents in (1, 3, 4, 6)] == [55, 55, 45, 35]
    assert defence_eml(swarm("gargun", 3), defence=BLOCK) == 55 + 15 - 10


def test_hs7_a_swarms_counterstrike_has_no_bonus_and_rolls_the_number_of_strikes():
    attacker = person(armor=9)
    with scripted(99, 1, 7, *[THORAX, 1] * 3) as dice:  # MF against MS is D*1.
        strike_swarm(dice, attacker, swarm(count=6), 2, 3, rules(), defence=COUNTER)
    assert (emls(dice)[1], attacker.struck) == (75 - 25 - 10, 3)
    assert "swarm-counterstrike" in dice.leaned_on


def test_hs8_hs9_a_wound_slows_the_swarm_until_that_member_drops():
    rats = swarm(count=4)
    with scripted(THORAX, 1, 3, 4) as dice:
        strike(dice, 1, rats, blow_of(6), rules())
    assert (wording.wounded_members(rats), defence_eml(rats), attack_emls(rats, 1)[0]) == ({2: 1}, 65, 65)
    with scripted(THORAX, 1, 2, 6) as dice:  # Another rat: its shock roll is one die.
        strike(dice, 1, rats, blow_of(2), rules())
    assert (wording.wounded_members(rats), wound_penalty(rats, rules())) == ({1: 1, 2: 1}, -15)
    assert (wound_penalty(rats, rules(swarm_wounds="flat")), initiative(rats)) == (-10, 60)
    with scripted(THORAX, 1, 2, 3, 3, 2) as dice:  # The first again.
        strike(dice, 1, rats, blow_of(2), rules())
    assert (rats.standing, wording.wounded_members(rats), defence_eml(rats)) == (3, {1: 1}, 75)
    assert wound_penalty(rats, rules(swarm_wounds="flat")) == 0


def test_hs9_the_head_count_falls_through_two_and_one_to_none():
    rats, counts = swarm(count=3), []
    for _ in range(3):
        with scripted(THORAX, 1, 6, 6) as dice:
            strike(dice, 1, rats, blow_of(6), rules())
        counts.append(rats.standing)
    assert counts == [2, 1, 0]


def test_hs9_the_last_member_keeps_its_own_wounds():
    rats = swarm(count=2)
    with scripted(THORAX, 1, 1, 1, THORAX, 1, 2, 6, 6, THORAX, 1, 1, 1, 1) as dice:
        for impact in 6, 6, 2:
            strike(dice, 1, rats, blow_of(impact), rules())
    assert (rats.standing, rats.levels, initiative(rats)) == (1, 3, 45)


def test_hb2_hb3_the_worked_example():
    victim = person(armor=5, weapons=[("broadsword", 56)])
    with scripted(55, 68, 58, "=6", 1, 1) as dice:
        melee(dice, person(), victim, Clash(defence=BLOCK), rules())
    assert (emls(dice), rolls(dice)[3][0]) == ([70, 66], "2d6")
    assert wording.wounds_of(victim) == ["S2 to the thorax"]


def test_hb2_the_defender_chooses_among_what_is_open_to_it_with_its_own_dice():
    victim = person(weapons=[("dagger", 30), ("kite-shield", 50)])
    with scripted("#2", *MISS) as dice:
        swarm_attacks(dice, swarm(), victim, 1, rules())
    assert (offered(dice).options, offered(dice).default) == (("dodge", "block", "counterstrike", "ignore"), 1)
    assert (emls(dice)[1], offered(dice).who) == (35, 1)
    assert [entry.throw.who for entry in dice.trace if hasattr(entry, "throw")] == [0, 1]
    with scripted("#1", *MISS) as dice:
        strike_swarm(dice, victim, swarm(count=2), 1, 2, rules())
    assert (offered(dice).options, emls(dice)[1]) == (("dodge", "counterstrike", "ignore"), 70)


def test_hb2_hb6_the_unconscious_ignore_and_the_prone_are_plus_20():
    victim = person(armor=9)
    victim.standing, victim.prone = 0, True
    with scripted(99, THORAX, 1) as dice:
        swarm_attacks(dice, swarm(), victim, 1, rules())
    assert emls(dice) == [95]
    rat = swarm(count=1)
    rat.prone = True
    assert attack_emls(rat, 1) == [75, 85]


def test_hb3_aiming_and_one_off_modifiers():
    assert attack_emls(swarm(), 1, aim=Aim.LOW, modifier=3, defence_modifier=-7) == [68, 58]


def test_hb4_penalties():
    assert (endurance_of(12, 13, 13), endurance_of(12, 12, 13), encumbrance_of(47.9, 16)) == (13, 12, 2)
    tired = person(fatigue=1, encumbrance=2, injuries=[Injury(level=2)])
    assert (attack_emls(swarm(), 1, tired)[1], initiative(tired)) == (40, 45)
    with scripted(THORAX, 1, 1, 1, 1, 1) as dice:  # Shock counts fatigue, and not the load.
        strike(dice, 0, tired, blow_of(1), rules())


@pytest.mark.parametrize(("faces", "state", "code"), [(["=14"], ["dead"], "K4"), (["=13", "=13"], [], "G4")])
def test_hb5_a_killing_wound(faces, state, code):
    victim = person()
    with scripted(SKULL, 1, *faces) as dice:
        strike(dice, 0, victim, blow_of(13), rules())
    assert (wording.condition(victim), wording.wounds_of(victim)) == (state, [f"{code} to the skull"])


@pytest.mark.parametrize(("roll", "prone"), [("=9", False), ("=10", True)])
def test_hb6_agility_11_with_a_penalty_of_2_stumbles_over_9(roll, prone):
    with scripted(roll) as dice:
        risk(dice, victim := person(agility=11, encumbrance=2), Mishap.STUMBLE)
    assert victim.prone == prone


def test_hb6_who_drops_what():
    people = person(), swarm(count=1, agility=10), swarm("gargun", 5)
    with scripted("=14", "=14", "=14") as dice:
        for fighter in people:
            risk(dice, fighter, Mishap.FUMBLE)
    assert [(f.dropped, f.prone, f.exposed) for f in people] == [(1, 0, 1), (0, 1, 1), (0, 0, 1)]


@pytest.mark.parametrize(
    ("ruling", "faces", "impact", "state"),
    [
        ("serious", [HAND, 1, 1], 1, []),
        ("serious", [HAND, 1, "=2", "=12"], 5, ["weapon dropped"]),
        ("serious", [THIGH, 1, "=4"], 13, ["prone"]),
        ("any", [THIGH, 1, 1, "=13"], 1, ["prone"]),
        ("any", [THIGH, 1, "=4", "=9"], 13, []),
    ],
)
def test_hb6_limb_rolls(ruling, faces, impact, state):
    with scripted(*faces) as dice:
        strike(dice, 0, victim := person(), blow_of(impact), rules(limb_rolls=ruling))
    assert wording.condition(victim) == state


@pytest.mark.parametrize(
    ("faces", "gained"),
    [(("=18", "=3"), Advantage.DEFENDER), (("=3", "=18"), Advantage.ATTACKER), (("=18", "=18"), Advantage.NOBODY)],
)
def test_hb7_simultaneous_advantages_cancel(faces, gained):
    with scripted(100, 100, *faces) as dice:
        assert melee(dice, person(), person(), Clash(defence=DODGE), rules()) == gained


def test_hb8_morale_changes_attack_and_defence():
    rats = swarm(count=2)
    rats.morale = Morale.BERSERK
    assert (attack_emls(rats, 1)[0], defence_eml(rats), defence_eml(rats, defence=COUNTER)) == (95, 85, 90)
    rats.morale = Morale.HEARTENED
    assert attack_emls(rats, 1)[0] == 85
    rats.morale = Morale.CAUTIOUS
    with scripted("?", *MISS) as dice:
        strike_swarm(dice, person(), rats, 1, 2, rules())
    assert offered(dice).options == ("dodge", "ignore")


@pytest.mark.parametrize(("armor", "venom"), [(0, 3), (9, 0)])
def test_hb9_a_wound_delivers_venom(armor, venom):
    with scripted(1, 99, THORAX, 1, *[1] * bool(venom)) as dice:
        swarm_attacks(dice, swarm("vipers"), victim := person(armor=armor), 1, rules(), defence=DODGE)
    assert victim.venom == venom


@pytest.mark.parametrize(("feet", "eml", "impact"), [(100, 95, 6), (101, 75, 5), (400, 55, 4), (800, 15, 3)])
def test_hb10_range(feet, eml, impact):
    gargun = swarm("gargun")
    with scripted(1, 99, 1, THORAX, 1) as dice:
        bow = muster.arm_called(gargun, missile=True)
        volley(dice, gargun, person(armor=20), 10, bow, feet, rules(), defence=DODGE)
    assert emls(dice) == [eml, 32]
    assert f"1 + {impact} point" in notes(dice)


@pytest.mark.parametrize(
    ("shooter", "shield", "defence", "eml"),
    [("gargun", 0, BLOCK, 5), ("gargun", 1, BLOCK, 45), ("farmers", 0, BLOCK, 37), ("farmers", 0, DODGE, 65)],
)
def test_hb10_defences(shooter, shield, defence, eml):
    mob, target = swarm(shooter), person(weapons=[("broadsword", 55), ("buckler", 30)][: 1 + shield])
    with scripted(f"#{defence.value}", *MISS) as dice:
        volley(dice, mob, target, 5, muster.arm_called(mob, missile=True), 10, rules())
    assert (emls(dice)[1], offered(dice).options) == (eml, ("dodge", "block", "ignore"))


def test_a_fighters_changing_part_survives_json():
    rats = swarm()
    with scripted(THORAX, 1, 1, 1) as dice:
        strike(dice, 1, rats, blow_of(6), rules())
    rats.morale = Morale.DESPERATE
    again = muster.restore(swarm(), json.loads(json.dumps(muster.saved(rats))))
    assert (again.morale.name, wording.wounded_members(again)) == ("DESPERATE", {2: 1})
    assert wording.wounds_of(again) == ["S2 to the thorax"]


def test_a_creature_with_no_locations_is_refused():
    with pytest.raises(ValidationError, match="needs strike locations"):
        Creature.model_validate({**bundled()["rats"].model_dump(), "locations": []})
