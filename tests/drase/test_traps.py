import io

import pytest

from caltrop.games.drase.body import conditions
from caltrop.games.drase.catalogue import TRAPS, make_fougasse
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import fougasses, rounds, traps, works
from tests.drase.kit import faces, figures, outcome, person, rulings


@pytest.mark.parametrize(
    ("ask", "detected"),
    [
        ("--intelligence 2 --level 2", 0.5),
        ("--intelligence 2 --career 4 --level 2", 0.6),
        ("--intelligence 2 --career 1 --level 2 --bonus 1", 0.55),
        ("--intelligence -2 --level 1", 0.25),
        ("--intelligence 2 --level 2 --ruling ties=beat", 0.45),
        ("--intelligence 2 --level 2 --ruling difficulty=20", 0.25),
        ("--intelligence 2 --level 2 --searchers 2", 0.75),
        ("--no-concealed --difficulty 60", 1),
        ("--no-detectable --difficulty 0", 0),
    ],
)
def test_dt1_detection(caltrop, ask, detected):
    assert figures(caltrop, f"detect {ask}")["detected"] == detected


def test_dt1_dt6_a_failed_secret_roll_gives_players_only_the_hint(caltrop):
    assert caltrop.text("roll drase detect --dice 1 --markdown") == "**Nothing is found.**\n"
    assert caltrop.text("roll drase detect --dice 1 --markdown --hint", "Loose leaves.") == "**Loose leaves.**\n"
    assert "`1d20` 1" in caltrop.text("roll drase detect --dice 1 --markdown --no-secret")


def test_dt2_movement_as_a_reaction_springs_nothing(caltrop):
    assert figures(caltrop, "trap --reacting")["sprung"] == 0


def test_dt3_a_turn_ended_beside_a_trap_reveals_it_and_it_still_springs():
    body, trap = person(), TRAPS.find("pitfall").make(concealed=False)
    assert [traps.notice(faces(), body, trap, tiles) for tiles in (1, 2)] == [True, False]
    assert traps.step_on(faces(1), body, trap, False, rulings()).caught


def test_dt4_a_dash_cannot_avoid_it(caltrop):
    rolled = caltrop.json("roll drase trap --dash --finesse 5 --difficulty 0")
    assert (rolled["outcome"]["caught"], rolled["rolls"]) == (True, [])


def test_dt5_avoiding_takes_the_reaction(caltrop):
    assert figures(caltrop, "trap --finesse 3 --level 4 --difficulty 12")["caught"] == 0.25
    body, trap = person(), TRAPS.find("pitfall").make()
    assert traps.step_on(faces(14), body, trap, False, rulings()) == (True, False, 0)
    assert traps.step_on(faces(20), body, trap, False, rulings()).caught


def test_dt5_a_creature_may_keep_its_reaction():
    body = person()
    assert traps.step_on(faces("#1", 20), body, TRAPS.find("pitfall").make(), False, rulings()).caught
    assert body.reaction


@pytest.mark.parametrize(("size", "damage"), [(0.5, 2), (1, 5), (3, 15), (3.5, 0)])
def test_dt8_spikes_go_by_the_victims_size(caltrop, size, damage):
    result = outcome(caltrop, f"trap --dash --spikes --trap-size 3 --size {size}")
    assert (result["caught"], result["damage"]) == (damage > 0, damage)


def test_dt8_a_pit_takes_one_rounds_movement():
    body = person()
    assert traps.step_on(faces(1), body, TRAPS.find("pitfall").make(), False, rulings()).damage == 0
    rounds.start_round(faces(), body, rulings())
    assert (body.movement, rounds.dash_refusal(body)) == (0, Refusal.NO_MOVEMENT)
    rounds.start_round(faces(), body, rulings())
    assert body.movement == 6


@pytest.mark.parametrize(("size", "speed", "a_move", "refusal"), [(0.5, 0, 0, Refusal.ROOTED), (1, 3, 5, Refusal.NONE)])
def test_dt9_a_beartrap_holds_until_a_full_action_removes_it(size, speed, a_move, refusal):
    body, trap, ruled = person(size=size), TRAPS.find("beartrap").make(), rulings()
    assert traps.step_on(faces(1), body, trap, False, ruled) == (True, True, 0)
    assert not traps.would_spring(person(), trap, False)
    rounds.start_round(faces(), body, ruled)
    assert (body.movement, rounds.start_move(faces(), body, ruled)) == (speed, a_move)
    assert works.step_refusal(body, works.bare_ground(), 1, 1) == refusal
    body.half_actions = 1
    assert traps.release_refusal(body) == Refusal.NO_ACTION
    body.half_actions = 2
    traps.release(faces(), body)
    assert (body.half_actions, rounds.speed(body, ruled), rounds.start_move(faces(), body, ruled)) == (0, 6, 0)


@pytest.mark.parametrize(
    ("name", "damage", "ailments", "surface", "tiles"),
    [
        ("oil", 10, ["2 Burning"], "Burning (Strong) for 3 rounds", 15),
        ("poison", 10, ["2 Poisoned"], "Poisoned (Strong) for 3 rounds", 25),
        ("smoke", 0, [], "Heavy Obscuration for 5 rounds", 25),
        ("holy", 10, ["1 Illuminated"], "Hallowed (Strong) for 3 rounds", 25),
        ("foul-gas", 10, ["1 Rot"], "Cursed (Strong) for 3 rounds", 25),
    ],
)
def test_dt10_each_fougasse(caltrop, name, damage, ailments, surface, tiles):
    result = outcome(caltrop, f"fougasse --fougasse {name} --victims 1 --rounds 0")
    assert (result["damage"], result["victims"][0]["conditions"], result["leaves"]) == (damage, ailments, [surface])
    area = [(a, b) for a in range(-9, 9) for b in range(-9, 9) if fougasses.in_blast(make_fougasse(name), a, b)]
    assert (len(area), min(area), max(area)) == (tiles, *([(1, -1), (5, 1)] if name == "oil" else [(-2, -2), (2, 2)]))


def test_dt10_only_a_magical_hit_sets_it_off(caltrop):
    assert figures(caltrop, "fougasse --trigger spell --attack 2")["exploded"] == 0.65
    assert figures(caltrop, "fougasse --trigger weapon --damage 99")["damage"] == 0
    barrel = make_fougasse("oil")
    fougasses.damage_fougasse(faces(), barrel, 14)
    assert fougasses.fougasse_refusal(barrel) == Refusal.NONE
    fougasses.damage_fougasse(faces(), barrel, 1)
    assert (fougasses.fougasse_refusal(barrel), barrel.rounds_left) == (Refusal.SPENT, 0)


def test_dt10_blasts_of_one_kind_do_not_stack():
    body = person(hp=60)
    taken = [fougasses.blast(faces(), body, make_fougasse(name), rulings()) for name in ("oil", "oil", "poison")]
    assert (taken, conditions(body)) == ([10, 0, 10], ["2 Burning", "2 Poisoned"])
    rounds.start_round(faces(), body, rulings())
    assert fougasses.blast(faces(), body, make_fougasse("oil"), rulings()) == 10


def test_dt10_db3_a_surface_keeps_its_first_round():
    barrel, left = make_fougasse("oil"), []
    fougasses.set_off(faces(), barrel)
    for _ in range(5):
        fougasses.fade(faces(), barrel)
        left.append(barrel.rounds_left)
    assert left == [3, 2, 1, 0, 0]


def test_dh5_unset_damage_is_left_out_of_the_odds_and_said(caltrop):
    assert figures(caltrop, "fougasse --victims 1")["damage"] == 10
    assert "burning-damage is unset" in caltrop.text("odds drase fougasse")
    caltrop.text("rules drase --ruling burning-damage=3 --keep")
    assert figures(caltrop, "fougasse --victims 1")["damage"] == 10 + 6 + 3
    assert "is unset" not in caltrop.text("odds drase fougasse")


def test_dh5_the_referee_asks_once_and_says_how_to_keep_it(caltrop):
    rolled = caltrop.json("roll drase fougasse --fougasse poison --victims 3 --dice #3")
    assert (len(rolled["decisions"]), rolled["outcome"]["damage"]) == (1, 3 * (10 + 8 + 4))
    assert sum("poisoned-damage=4 --keep" in note["text"] for note in rolled["notes"]) == 1


def test_dh5_the_question_at_the_terminal(caltrop, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("3\n"))
    _, out, err = caltrop.run("roll drase fougasse --victims 1 --ask")
    assert "stack of Burning: 1, 2, 3," in err
    assert "19 damage in all" in out


@pytest.mark.parametrize("size", ["0.5", "1/2", "½"])
def test_dt9_a_size_of_a_half_as_the_supplement_prints_it(caltrop, size):
    assert "Rooted" in caltrop.text(f"roll drase trap --trap beartrap --dash --size {size}")
