"""Morale, recovery, and the loop that plays a whole fight."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.dice.referee import Referee
from caltrop.games.harn import morale, wording
from caltrop.games.harn.fight import fight_to_the_end, persons_turn, play_round, swarms_turn
from caltrop.games.harn.game import GAME
from caltrop.games.harn.records import Morale
from caltrop.games.harn.recovery import can_wake, try_to_wake, venom_interval
from caltrop.odds.question import Question
from tests.harn.cast import emls, notes, person, scripted, swarm

MISS = ("?", 99, 99)
CHECKED = ("?", 99, 5)  # MF against a CS dodge: the defender's advantage.


def fight(**options):
    return Question.of(GAME, "fight", {"defense": "dodge", **options}).state()


def attacks(dice):
    return [line.partition(",")[0] for line in notes(dice).splitlines() if " against " in line and "ML" in line]


@pytest.mark.parametrize(
    ("faces", "state"),
    [
        *[([60], "HEARTENED"), ([59], "NORMAL"), ([61], "CAUTIOUS"), ([65, 25], "BERSERK"), ([65, 26], "DESPERATE")],
        *[([65, 50], "DESPERATE"), ([65, 51], "BROKEN"), ([65, 75], "BROKEN"), ([65, 76], "CAUTIOUS")],
    ],
)
def test_hb8_every_result(faces, state):
    with scripted(*faces) as dice:
        morale.morale_test(dice, rats := swarm())
    assert rats.morale.name == state
    assert morale.will_attack(rats) == (state not in ("CAUTIOUS", "BROKEN"))


def test_hb8_desperate_lasts_until_a_test_is_passed_and_the_bonus_for_one_turn():
    rats, states = swarm(), []
    with scripted(65, 30, 99, 100, 5) as dice:
        for _ in range(4):
            morale.morale_test(dice, rats)
            states.append(rats.morale.name)
    morale.end_turn(rats)
    assert [*states, rats.morale.name] == ["DESPERATE"] * 3 + ["HEARTENED", "NORMAL"]


@pytest.mark.parametrize(("temper", "first"), [("natural", 8), ("vicious", 4), ("fearless", None)])
def test_hs11_the_first_test(temper, first):
    mob, due = swarm(count=9, temper=temper), []
    for mob.standing in range(9, -1, -1):
        due += [mob.standing] * morale.first_test_due(mob)
    assert max(due, default=None) == first


def test_hs11_later_tests_and_waiving_one():
    rats = swarm()
    rats.standing = 9
    morale.waive_test(rats)
    assert not morale.first_test_due(rats)
    assert not morale.retest_due(rats)
    rats.standing = 8
    with scripted(99, 65, 1) as dice:  # After the loss; then because it is cautious; then no more, being berserk.
        for _ in range(3):
            morale.start_turn(dice, rats)
    assert (rats.morale, dice.leaned_on) == (Morale.BERSERK, {"morale-again"})


@pytest.mark.parametrize(
    ("faces", "state"), [(["=14"], ["unconscious"]), (["=13", "=14"], ["in Shock"]), (["=13", "=13"], ["prone"])]
)
def test_hb5_waking(faces, state):
    sleeper = person()
    sleeper.levels, sleeper.standing, sleeper.prone = 3, 0, True
    with scripted(*faces) as dice:
        try_to_wake(dice, sleeper)
    assert (wording.condition(sleeper), can_wake(sleeper)) == (state, state == ["unconscious"])


@pytest.mark.parametrize(
    ("rate", "face", "state"),
    [
        (3, 35, ["venom H5"]),
        (3, 39, ["venom H4"]),
        (3, 41, ["venom H2"]),
        (3, 40, ["venom H1"]),
        (5, 5, []),
        (1, 100, ["dead"]),
    ],
)
def test_hb9_an_interval(rate, face, state):
    victim = person()
    victim.venom = rate
    with scripted(face) as dice:
        venom_interval(dice, victim)
    assert wording.condition(victim) == state


def test_hb7_hs2_turns_go_by_initiative_and_the_swarm_spreads_out():
    state = fight(count=7, party=1, allies="villager, knight")  # Initiative 70, 40 and 85 - 15, against 60.
    with scripted(*MISS * 6) as dice:
        play_round(dice, state)
    assert attacks(dice) == [
        *("Adventurer against Rats", "Knight against Rats", "Rats (3 of 7) against Adventurer"),
        *("Rats (2 of 7) against Villager", "Rats (2 of 7) against Knight", "Villager against Rats"),
    ]


def test_hb7_a_turn_has_one_tactical_advantage():
    with scripted(*CHECKED * 3) as dice:
        swarms_turn(dice, fight(count=4, party=2))
    assert attacks(dice) == [
        *("Rats (2 of 4) against Adventurer 1", "Adventurer 1 against Rats", "Rats (2 of 4) against Adventurer 2")
    ]


def test_hb6_standing_up_and_picking_up_each_take_a_turn():
    state = fight(party=1)
    state.party[0].prone = state.party[0].dropped = True
    for left in ["weapon dropped"], []:
        with scripted() as dice:
            persons_turn(dice, state, 0)
        assert wording.condition(state.party[0]) == left


def test_hs11_a_swarm_that_breaks_has_lost():
    with scripted("?", 1, 99, 50, 10, "=24", 100, 60) as dice:
        ending = fight_to_the_end(dice, fight())
    assert (ending.party_wins, ending.swarm_flees, ending.rounds, ending.members_down) == (True, True, 1, 1)


def test_hs13_the_long_way_each_member_rolls_for_itself():
    state = fight(count=8, party=1, long_way=True)
    with scripted(*MISS * 8, 3, *MISS) as dice:
        swarms_turn(dice, state)
        persons_turn(dice, state, 0)
    assert emls(dice) == [75, 55] * 8 + [80, 90]  # HS5 holds, and neither HS3 nor HS7.
    assert attacks(dice)[-1] == "Adventurer against Rats 3"


@given(
    st.integers(0, 10**6), st.sampled_from(["rats", "gargun", "stampede", "vipers"]), st.integers(1, 9), st.booleans()
)
def test_every_fight_keeps_its_books(seed, name, count, long_way):
    state = fight(swarm=name, count=count, party=2, long_way=long_way, defense=["best", "counterstrike"][seed % 2])
    ending, mob = fight_to_the_end(Referee(seed), state), state.swarm
    assert not (ending.party_wins and ending.swarm_wins)
    assert 0 <= mob.standing <= count
    if long_way:
        assert [member.standing for member in state.singly] == [1] * mob.standing + [0] * ending.members_down
    elif mob.standing > 1:
        assert (sum(mob.members), min(mob.members)) == (mob.standing, 0)
        assert mob.levels == sum(levels * n for levels, n in wording.wounded_members(mob).items())


def test_a_swarm_of_ten_thousand_holds_no_more_state_than_one_of_ten():
    assert len(fight(count=10_000).swarm.members) == len(fight(count=10).swarm.members)


def test_the_usual_runs_hold_a_chance_to_about_two_points(caltrop):
    for chance in caltrop.json("odds harn fight --count 2 --party 1 --rounds 1 --seed 1")["chances"].values():
        assert chance["runs"] == 2000
        assert chance["high"] - chance["low"] < 0.045
