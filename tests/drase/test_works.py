import pytest

from caltrop.games.drase.catalogue import WORKS
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import works
from caltrop.games.drase.terms import Damage
from tests.drase.kit import faces, figures, outcome, person, rulings


@pytest.mark.parametrize(
    ("ask", "damage", "movement"),
    [
        ("", 6, 4),
        ("--careful", 0, 7),
        ("--careful --unaware", 6, 4),
        ("--heavy-armor --careful", 0, 4),
        ("--mounted --careful --heavy-armor", 6, 4),
    ],
)
def test_df1_three_tiles_of_caltrops(caltrop, ask, damage, movement):
    result = outcome(caltrop, f"crossing --tiles 3 {ask}")
    assert (result["damage"], result["movement"]) == (damage, movement)


def test_df1_caltrops_stop_whoever_they_fell(caltrop):
    result = outcome(caltrop, "crossing --tiles 5 --hp 3")
    assert (result["crossed"], result["incapacitated"], result["damage"]) == (False, True, 4)


def test_df1_gathering_a_tile_is_a_full_action():
    body, work = person(), WORKS.find("caltrops").make()
    assert works.clear_refusal(body, WORKS.find("abatis").make()) == Refusal.TOO_SLOW_TO_CLEAR
    works.clear(faces(), body, work)
    assert (body.half_actions, works.harms(body, work, False)) == (0, False)


@pytest.mark.parametrize(
    ("work", "on_foot", "mounted"),
    [
        ("cheval-de-frise", 3 + 1, False),
        ("implanted-spikes", 1 + 1, False),
        ("abatis", 3 + 1, False),
        ("ditch", 3 + 3, False),
        ("mound", 3 + 3, True),
        ("improved-mound", 3 + 3, True),
    ],
)
def test_df0_df2_df3_df4_df5_df6_crossing_one_tile(caltrop, work, on_foot, mounted):
    assert outcome(caltrop, f"crossing --work {work}")["movement"] == on_foot
    assert outcome(caltrop, f"crossing --work {work} --mounted")["crossed"] is mounted
    assert outcome(caltrop, f"crossing --work {work} --who wolf --jump 0")["crossed"] is mounted


def test_df5_a_mount_must_jump_the_whole_width(caltrop):
    jumped = outcome(caltrop, "crossing --work ditch --mounted --jump 2 --tiles 2")
    assert (jumped["crossed"], jumped["movement"]) == (True, 3)
    assert "DF5" in caltrop.text("roll drase crossing --work ditch --mounted --jump 2 --tiles 3")


def test_df5_df7_cover():
    ditch, mound, improved = (WORKS.find(name).make() for name in ("ditch", "mound", "improved mound"))

    def covers(work, inside=False, attacker_inside=False, behind=False, ranged=True):
        return works.gives_cover(work, inside, attacker_inside, behind, ranged)

    assert covers(ditch, inside=True)
    assert covers(improved, behind=True)
    assert not covers(ditch, inside=True, attacker_inside=True)
    assert not covers(ditch, inside=True, ranged=False)
    assert not covers(improved, inside=True)
    assert not covers(mound, behind=True)


@pytest.mark.parametrize(
    ("ask", "destroyed", "blows"),
    [
        ("--work cheval-de-frise --damage 5", 1, 4),
        ("--work cheval-de-frise --damage 5 --type fire", 1, 2),
        ("--work implanted-spikes --damage 4", 1, 2),
        ("--work implanted-spikes --damage 3 --type fire", 1, 1),
        ("--work abatis --damage 999", 0, 1),
    ],
)
def test_df2_df3_df4_smashing(caltrop, ask, destroyed, blows):
    assert figures(caltrop, f"smash {ask}") == {"destroyed": destroyed, "blows": blows}


def test_df2_a_smashed_barrier_lets_a_mount_through():
    rider, work = person(mounted=True, damage=10), WORKS.find("cheval de frise").make()
    works.smash(faces(), rider, work, rulings())
    assert works.barrier_refusal(rider, work, 1) == Refusal.STOPS_MOUNTED
    works.damage_work(faces(), work, 5, Damage.FIRE, rulings())
    assert works.barrier_refusal(rider, work, 1) == Refusal.NONE


@pytest.mark.parametrize(
    ("ask", "rounds"),
    [("", 2), ("--dash", 1), ("--speed 2", 4), ("--ruling speed=10", 1), ("--ruling difficult-terrain=extra", 3)],
)
def test_dh4_rounds_to_cross_three_tiles_of_abatis(caltrop, ask, rounds):
    assert outcome(caltrop, f"crossing --work abatis --tiles 3 {ask}")["rounds"] == rounds


def test_dh4_diagonals_climbs_and_fliers():
    abatis, ruled = WORKS.find("abatis").make(), rulings(diagonals="1.5", climb=3)
    assert works.step_cost(person(), abatis, False, True, -2, ruled) == 4.5 + 6
    assert works.step_cost(person(flies=True), abatis, False, False, 1, ruled) == 1
