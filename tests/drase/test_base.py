import json
import re
from pathlib import Path

import pytest

from caltrop.games.drase import terms
from caltrop.games.drase.body import body_of, conditions
from caltrop.games.drase.catalogue import TRAPS, WEAPONS, WORKS, make_fougasse
from caltrop.games.drase.creature import LIBRARY
from caltrop.games.drase.game import GAME
from caltrop.games.drase.refusals import WORDS, Refusal
from caltrop.games.drase.rules import fougasses, harm, rolls, rounds, traps, water, weapons, works
from caltrop.games.drase.saving import restore, saved
from caltrop.games.drase.terms import Damage, Status, Water
from tests.drase.kit import faces, person, rulings
from tests.engines import plain_state


def test_db1_modifiers_saves_and_level_bonus():
    assert [terms.modifier(score) for score in (7, 9, 10, 11, 14, 20, 30)] == [-2, -1, 0, 0, 2, 5, 5]
    assert [terms.level_bonus(level) for level in range(5)] == [1, 1, 2, 2, 3]
    assert rolls.defense(person(endurance=14), True) == 12


@pytest.mark.parametrize(
    ("name", "benchmark"),
    [
        ("bandit", (18, 12, 3, 6)),
        ("soldier", (20, 14, 3, 9)),
        ("adventurer", (47, 15, 4, 10)),
        ("veteran", (60, 17, 5, 10)),
    ],
)
def test_db1_bundled_creatures_meet_the_benchmarks(name, benchmark):
    body = body_of(LIBRARY.find(name))
    assert (body.hp, body.ac, body.attack, body.damage) == benchmark


def test_db2_the_surprised_lose_one_round():
    body = person()
    body.surprised = True
    had = []
    for _ in range(2):
        rounds.start_round(faces(), body, rulings())
        had.append((body.movement, body.half_actions, body.reaction))
    assert had == [(0, 0, False), (6, 2, True)]


def test_db2_a_defense_bonus_is_rolled_once_a_round(caltrop):
    body = person(ac=14, defense_bonus=-2)
    rounds.start_round(faces(2, 5), body, rulings())
    assert (rolls.defense(body, False), rolls.defense(body, True)) == (9, 5)
    rolled = caltrop.json("roll drase volley --crew 2 --rounds 3 --defense-bonus 1")
    assert (rolled["outcome"]["shots"], sum("defense" in roll["why"] for roll in rolled["rolls"])) == (6, 3)


def test_db3_a_timed_effect_keeps_the_round_it_began_in():
    body, left = person(), []
    harm.inflict(faces(), body, Status.BLINDED, 3, "")
    harm.inflict(faces(), body, Status.BLINDED, 2, "")
    for _ in range(4):
        rounds.end_turn(faces(), body, rulings())
        left.append(body.statuses[Status.BLINDED])
        rounds.start_round(faces(), body, rulings())
    assert left == [3, 2, 1, 0]


def test_db3_temporary_hp_wound_dice_and_incapacity():
    body = person()
    harm.gain_temporary_hp(body, 5)
    harm.gain_temporary_hp(body, 3)
    seen = []
    for damage in (15, 1, 9):
        harm.hurt(faces(), body, damage, Damage.CUT, "", rulings())
        rounds.end_round(faces(), body, rulings())
        seen.append((body.hp, conditions(body)))
    assert seen == [(10, []), (9, ["owes 1 wound die"]), (0, ["Incapacitated", "owes 1 wound die"])]
    assert rounds.action_refusal(body, 1) == Refusal.INCAPACITATED


def test_db4_armor_mounts_and_mana():
    people = [person(heavy_armor=True, **more) for more in ({"power": 15}, {"power": 16}, {"mounted": True})]
    assert [body.movement for body in people] == [4, 6, 12]
    assert (person(magic=3).mana, [terms.spell_cost(level) for level in (0, 1, 3)]) == (18, [1, 4, 12])


def test_a_result_names_only_the_house_values_that_it_leaned_on(caltrop):
    assert caltrop.json("odds drase drowning")["house"] == []
    assert caltrop.json("roll drase trap --difficulty 15 --dice 2")["house"] == []
    assert caltrop.json("roll drase trap --dice 2 --ruling difficulty=12")["house"] == ["a trap's difficulty is 12"]
    assert "3/4 cover is 2 malus" in caltrop.json("odds drase shot --cover")["house"]


def test_chat_text_keeps_a_targets_hp_to_the_gm(caltrop):
    assert "14 HP left" in caltrop.text("roll drase shot --dice 20,1,2,3")
    assert "HP" not in caltrop.text("roll drase shot --dice 20,1,2,3 --markdown")


def test_what_play_changes_survives_json():
    def fresh():
        made = TRAPS.find("beartrap").make(), WORKS.find("cheval-de-frise").make(), WEAPONS.find("bombard").make(pots=2)
        return person(hp=90, damage=4), *made, make_fougasse("poison"), rulings()

    body, trap, work, weapon, barrel, ruled = played = fresh()
    dice = faces(1, "#2")
    traps.step_on(dice, body, trap, False, ruled)
    fougasses.set_off(dice, barrel)
    fougasses.blast(dice, body, barrel, ruled)
    water.enter_water(dice, body, Water.IMMERSED)
    rounds.start_round(dice, body, ruled)
    rounds.end_turn(dice, body, ruled)
    works.smash(dice, body, work, ruled)
    weapons.load(dice, weapon, body)
    rounds.end_round(dice, body, ruled)
    for record, copy in zip(played, fresh(), strict=True):
        assert plain_state(copy) != plain_state(record)
        restore(copy, json.loads(json.dumps(saved(record))))
        assert repr(copy) == repr(record)


def test_every_refusal_has_words_and_a_rule():
    assert set(WORDS) == set(Refusal) - {Refusal.NONE}
    assert {rule for rule, _ in WORDS.values()} <= set(GAME.ledger.rules)


def test_every_house_name_in_the_rules_has_words():
    used = {
        name
        for path in GAME.folder.rglob("*.py")
        for name in re.findall(r'house(?:\.add)?\("(.+?)"', path.read_text("utf-8"))
    }
    assert used <= set(GAME.ledger.house)
    assert all(GAME.ledger.leaned_on(used, GAME.ledger.in_force()))


def test_every_rule_is_named_by_a_test():
    names = re.findall(
        r"def test_(\w+)", "".join(path.read_text("utf-8") for path in Path(__file__).parent.glob("*.py"))
    )
    assert set(GAME.ledger.rules) - {word.upper() for name in names for word in name.split("_")} == set()


def test_db3_hp_below_zero(caltrop):
    assert "Soldier: at -10 HP, Incapacitated" in caltrop.text("roll drase shot --dice 20,10,10,10")
