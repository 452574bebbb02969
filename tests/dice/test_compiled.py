"""What Numba would silently get wrong must work, or be refused."""

import heapq
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

import pytest

import caltrop
from caltrop import RuleError, record
from caltrop.dice.sample import Sampler
from caltrop.dice.totals import Totals, add_all, new_totals
from tests.engines import assert_compiled_matches_refereed

TABLE = tuple((row, row * row) for row in range(12))


class Mood(IntEnum):
    CALM = 0
    CROSS = 1


@record
class Goblin:
    name: str
    hp: int
    luck: float
    mood: Mood = Mood.CALM


@record
class Warren:
    goblins: list[Goblin]
    chief: Goblin
    scores: list[int]
    reach: int = 1


class Out(NamedTuple):
    cross: bool
    big: int
    negative: int = -5000


def warren(size=3, reach=1):
    goblins = [Goblin(f"g{i}", 10 + i, 0.25) for i in range(size)]
    return Warren(goblins, goblins[0], [0] * size, reach)


def hurt(dice, goblin, *, sides=6, why="a blow"):
    goblin.hp -= dice.roll(1, sides, f"{why} on {goblin.name}", secret=goblin.mood is Mood.CROSS)
    goblin.luck /= 3


def brawl(dice, w):
    w.goblins[0], w.goblins[-1] = w.goblins[-1], w.goblins[0]
    queue = [(0, 0)]
    for i, goblin in enumerate(w.goblins):
        dice.turn_to(i, purpose=1)
        goblin.mood = Mood(dice.roll(1, 2, "mood") - 1)
        hurt(dice, goblin, why="a kick")
        heapq.heappush(queue, (-goblin.hp, i))
        w.scores[i] += TABLE[dice.roll(2, 6, "") - 1][1]
        if goblin is w.chief:
            dice.house("chiefs")
            hurt(dice, w.chief, sides=len(w.goblins))
    w.chief = w.goblins[heapq.heappop(queue)[1]]
    w.scores[w.reach] = sum(goblin.hp for goblin in w.goblins)
    return Out(big=w.scores[0] * 1000, cross=w.chief.mood is Mood.CROSS)


@pytest.mark.parametrize("size", [2, 3, 40])
def test_lists_floats_enums_and_shared_records_behave_as_in_python(size):
    assert_compiled_matches_refereed(brawl, lambda: (warren(size),))


def test_counts_are_the_same_on_any_engine_even_for_values_far_from_zero():
    sampler = Sampler(brawl, (warren(),), 9)
    plain = sampler.sample(3000, compiled=False)
    assert plain == sampler.sample(3000, compiled=True, cores=1) == sampler.sample(3000, compiled=True, cores=2)
    assert plain == sampler.sample(3000)
    assert (plain.values[2], plain.leaned_on) == ({-5000: 3000}, {"chiefs"})


def test_an_index_past_the_end_is_an_error():
    sampler = Sampler(brawl, (w := warren(),), 1)
    w.reach = 3
    with pytest.raises(IndexError):
        sampler.sample(5, compiled=True)


def halve(dice, goblin):
    goblin.hp = dice.roll(1, 6, "") / 2
    return goblin.hp > 1


def test_a_float_in_an_int_field_is_not_rounded():
    with pytest.raises(RuleError, match="Goblin.hp is declared int64 but is given float64"):  # noqa: RUF043
        caltrop.sample(halve, Goblin("g", 1, 0.0), runs=10, compiled=True)
    sampled = caltrop.sample(halve, Goblin("g", 1, 0.0), runs=3000, seed=1)
    assert sampled.chances["result"].p == pytest.approx(4 / 6, abs=0.04)


NAMES = {"a": 1}


def in_a_comprehension(dice):
    return sum(dice.roll(1, 6, "") for _ in range(3))


def in_wording(dice):
    dice.note(f"{dice.roll(1, 6, '')}")


def makes_a_record(dice):
    return Goblin("g", 1, 1.0).hp


def reads_a_dict(dice):
    return NAMES["a"]


def grows_a_field(dice, w):
    w.scores.append(1)


def compares_text(dice, w):
    return w.chief.name == "g0"


@pytest.mark.parametrize(
    "rule", [in_a_comprehension, in_wording, makes_a_record, reads_a_dict, grows_a_field, compares_text]
)
def test_refusals_give_the_file_and_line(rule):
    with pytest.raises(
        RuleError, match=f"test_compiled.py, line {rule.__code__.co_firstlineno + 1}, in {rule.__name__}"
    ):
        caltrop.exact(rule, *[warren()] * (rule.__code__.co_argcount - 1))


def test_records_are_plain_data():
    @dataclass
    class Plain:
        hp: int

    with pytest.raises(RuleError, match="Decorate Plain with @record"):
        caltrop.exact(halve, Plain(1))
    with pytest.raises(RuleError, match="Write the property as a function"):
        record(type("Clever", (), {"down": property(bool)}))


@record
class Ledger:
    faces: list[int]
    totals: Totals


def keep_count(dice, ledger: Ledger) -> int:
    face = dice.roll(1, 4, "face")
    ledger.faces[face - 1] += 3
    add_all(ledger.totals, 1, ledger.faces)
    return face


def test_totals_add_up_over_runs_and_workers_and_nothing_else_lasts():
    sampler = Sampler(keep_count, (Ledger([0] * 4, new_totals(5)),), 1)
    plain = sampler.sample(3000, compiled=False)
    times = [0, *(plain.values[0][face] for face in (1, 2, 3, 4))]
    assert (plain.sums, plain.squares) == ([3 * n for n in times], [9 * n for n in times])
    assert sampler.sample(3000, compiled=True, cores=2) == plain
    assert sampler.sample_other((Ledger([0] * 4, new_totals(5)),), 1, 3000) == plain
