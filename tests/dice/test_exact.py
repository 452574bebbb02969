"""The solver against the obvious method: run the rule as written, once for every sequence of faces."""

import copy
import importlib.util
import itertools
import random
import runpy
from collections import Counter
from typing import NamedTuple

import pytest

import caltrop
from caltrop import Unsolvable, record
from caltrop.dice.exact import OfResult, Problem, solve, totals
from caltrop.dice.referee import Needs, Referee, always


def brute_force(rule, *arguments):
    results, waiting = Counter(), [([], 1.0)]
    while waiting:
        answers, p = waiting.pop()
        try:
            results[rule(Referee(0, answers, always), *copy.deepcopy(arguments))] += p
        except Needs as needs:
            throw = needs.request
            ways = Counter([0])
            for _ in range(throw.count):
                ways = sum((Counter({t + f + 1: n for t, n in ways.items()}) for f in range(throw.sides)), Counter())
            waiting += [([*needs.answers, f"={t}"], p * n / throw.sides**throw.count) for t, n in ways.items()]
    return dict(results)


@record
class Box:
    n: int
    cells: list[int]


@record
class Shelf:
    boxes: list[Box]
    chosen: Box


def shelf():
    boxes = [Box(1, [0, 0]), Box(5, [1, 2])]
    return Shelf(boxes, boxes[0])


def bump(dice, box):
    box.n += dice.roll(1, 2, "")
    return box.n


def order_of_operands(dice, s):
    s.chosen.n += bump(dice, s.chosen)
    return s.chosen.n * 100 + bump(dice, s.boxes[0]) * 10 + s.chosen.n


def short_circuits(dice, s):
    first = dice.roll(1, 2, "") == 1 and bump(dice, s.chosen) > 2
    return first or (bump(dice, s.chosen) if dice.roll(1, 3, "") > 1 else -1), s.chosen.n


def repointing(dice, s):
    s.boxes[0], s.boxes[1] = s.boxes[1], s.boxes[0]
    s.chosen = s.boxes[dice.roll(1, 2, "") - 1]
    s.chosen.cells[dice.roll(1, 2, "") - 1] += bump(dice, s.boxes[1])
    return sum(s.boxes[0].cells), s.boxes[1].cells[0], s.chosen.n


def add_to(cells, points):
    cells[0] += points


def through_an_alias(dice, s):
    for i in range(2):
        points = dice.roll(1, 3, "")
        add_to(s.boxes[i].cells, points)
    return s.boxes[0].cells[0] * s.boxes[1].cells[0]


def recursion(dice, s, depth=3):
    return 0 if depth == 0 or dice.roll(1, 3, "") == 1 else bump(dice, s.chosen) + recursion(dice, s, depth=depth - 1)


def returns_from_plain_loops(dice, s):
    for _ in range(2):
        wanted = dice.roll(1, 4, "")
        for box in s.boxes:
            for cell in box.cells:
                if cell == 0:
                    break
                if cell == wanted:
                    return box.n + cell
            box.n += 1
    return -s.chosen.n


@pytest.mark.parametrize(
    "rule", [order_of_operands, short_circuits, repointing, through_an_alias, recursion, returns_from_plain_loops]
)
def test_awkward_rules(rule):
    assert caltrop.distribution(rule, shelf()) == pytest.approx(brute_force(rule, shelf()))


def random_block(pick, depth, in_loop):
    def value():
        return pick.choice(
            ["a", "b", "s.chosen.n", "s.boxes[1].n", "2", "dice.roll(1, 2, '')", "bump(dice, s.boxes[a % 2])"]
        )

    lines = []
    for _ in range(pick.randint(1, 2)):
        kind = pick.choice(["set", "set", "leave", *(["if", "for"] if depth else [])])
        if kind == "set":
            target = pick.choice(["a", "b", "s.chosen.n", "s.chosen.cells[0]"])
            lines.append(f"{target} {pick.choice(['=', '+='])} {value()} + {value()}")
        elif kind == "leave":
            lines += [
                f"if {value()} % 2:",
                f"    {pick.choice(['break', 'continue'] if in_loop else ['return a, b, 0'])}",
            ]
        else:
            lines.append(
                f"if {value()} > {value()} {pick.choice(['and', 'or'])} {value()} % 2:"
                if kind == "if"
                else "for b in range(2):"
            )
            lines += ["    " + line for line in random_block(pick, depth - 1, in_loop or kind == "for")]
    return lines


def test_generated_rules(tmp_path):
    pick = random.Random(7)
    bodies = ["\n    ".join(random_block(pick, 2, False)) for _ in range(120)]
    bodies = [body for body in bodies if body.count("dice") * 2 ** body.count("for") <= 10]
    source = "".join(
        f"def r{i}(dice, s):\n    a, b = 0, 1\n    {body}\n    return a, s.chosen.n, s.chosen.cells[0]\n"
        for i, body in enumerate(bodies)
    )
    (path := tmp_path / "generated.py").write_text(source)
    spec = importlib.util.spec_from_file_location("generated", path)
    spec.loader.exec_module(module := importlib.util.module_from_spec(spec))
    module.bump = bump
    assert len(bodies) > 60
    for i, body in enumerate(bodies):
        rule = getattr(module, f"r{i}")
        assert caltrop.distribution(rule, shelf()) == pytest.approx(brute_force(rule, shelf())), body


def test_a_rule_whose_file_has_shifted_is_not_mistaken_for_its_neighbour(tmp_path):
    one, two = "def one(dice):\n    return 1\n", "def two(dice):\n    return 2\n"
    (path := tmp_path / "shifted.py").write_text(one)
    rule = runpy.run_path(str(path))["one"]
    path.write_text(two + one)
    with pytest.raises(caltrop.RuleError, match="has changed"):
        caltrop.distribution(rule)


def test_solving_leaves_the_records_as_they_were():
    caltrop.distribution(repointing, s := shelf())
    assert repr(s) == repr(shelf())


def exploding(dice):
    total = face = dice.roll(1, 6, "")
    while face == 6:
        face = dice.roll(1, 6, "")
        total += face
    return total


def test_a_loop_with_no_end_is_right_to_1e_12():
    assert caltrop.exact(exploding).amounts["result"].mean == pytest.approx(4.2, abs=1e-12)


class Tallies(NamedTuple):
    sixes: int
    total: int


def many_dice(dice, count):
    sixes = total = 0
    for _ in range(count):
        face = dice.roll(1, 6, "")
        sixes += face == 6
        total += face
    return Tallies(sixes, total)


def test_figures_that_are_not_wanted_cost_nothing():
    with pytest.raises(Unsolvable, match="too many states"):
        solve(many_dice, (40,), budget=100_000)
    results = solve(many_dice, (40,), budget=100_000, figures=("sixes",)).results
    assert results[Tallies(0, 0)] == pytest.approx((5 / 6) ** 40)


def hoards(dice):
    faces = [0]
    faces.append(dice.roll(1, 6, ""))
    faces.append(dice.roll(1, 6, ""))
    return max(faces)


def changes_its_own_loop(dice, box):
    for cell in box.cells:
        box.cells[1] += cell + dice.roll(1, 2, "")
    return box.cells[1]


def test_what_cannot_be_solved_says_so_and_can_be_sampled():
    for rule, arguments in (hoards, ()), (changes_its_own_loop, (Box(0, [1, 1]),)):
        with pytest.raises(Unsolvable, match="list"):
            caltrop.exact(rule, *arguments)
    assert caltrop.sample(hoards, runs=5000, seed=1).amounts["result"].mean == pytest.approx(161 / 36, abs=0.1)


BONUS = 1


def with_a_bonus(dice):
    return dice.roll(1, 2, "") + BONUS


def calls_another(dice):
    return with_a_bonus(dice)


def test_the_odds_follow_a_global_or_a_rule_that_is_replaced(monkeypatch):
    assert caltrop.distribution(calls_another) == {2: 0.5, 3: 0.5}
    monkeypatch.setitem(globals(), "BONUS", 10)
    assert caltrop.distribution(calls_another) == {11: 0.5, 12: 0.5}
    assert set(caltrop.sample(calls_another, runs=50, seed=1).amounts["result"].distribution) == {11, 12}

    def never_rolls(dice):
        return 7

    monkeypatch.setitem(globals(), "with_a_bonus", never_rolls)
    assert caltrop.distribution(calls_another) == {7: 1.0}


def counts_digits(dice):
    face = dice.roll(1, 20, "")
    text = f"{face}"
    return len(text)


def answers_in_words(dice):
    hits = dice.roll(1, 3, "")
    return f"{hits} hits"


@pytest.mark.parametrize("rule", [counts_digits, answers_in_words])
def test_a_result_that_hangs_on_an_f_string_is_refused(rule):
    with pytest.raises(caltrop.RuleError, match="numbers"):
        caltrop.distribution(rule)


def adds_through_a_name(dice, box):
    if dice.roll(1, 2, "") == 1:
        cells = box.cells
        cells += [1]
    return len(box.cells)


def test_a_list_that_grows_through_another_name_is_put_back():
    box = Box(0, [1, 1])
    assert caltrop.distribution(adds_through_a_name, box) == {2: 0.5, 3: 0.5}
    assert set(caltrop.sample(adds_through_a_name, box, runs=50, seed=1).amounts["result"].distribution) == {2, 3}
    assert box.cells == [1, 1]


def fills_a_slice(dice, box):
    count = dice.roll(1, 2, "")
    box.cells[:] = [1] * count
    return dice.roll(1, 2, "") * len(box.cells)


def fills_through_a_name(dice, box):
    for _ in range(dice.roll(1, 2, "")):
        cells = box.cells
        cells.append(1)
    return dice.roll(1, 2, "") * len(box.cells)


@pytest.mark.parametrize("rule", [fills_a_slice, fills_through_a_name])
def test_a_list_that_starts_empty_is_followed(rule):
    assert caltrop.distribution(rule, box := Box(0, [])) == {1: 0.25, 2: 0.5, 4: 0.25}
    assert box.cells == []


def doubles_through_a_name(dice, box):
    if dice.roll(1, 2, "") == 1:
        cells = box.cells
        cells += box.cells[:1]
    return len(box.cells)


@pytest.mark.parametrize("engine", [caltrop.exact, caltrop.sample])
def test_a_list_that_changes_unseen_is_put_back_and_refused(engine):
    with pytest.raises(caltrop.RuleError, match="resize"):
        engine(doubles_through_a_name, box := Box(0, [1, 2]))
    assert box.cells == [1, 2]


def has_underscored_names(dice):
    _items = _held0 = 10
    for _ in range(2):
        _items += dice.roll(1, 2, "")
    return _items + _held0


def test_a_rules_own_names_do_not_clash_with_the_solvers():
    assert caltrop.distribution(has_underscored_names) == {22: 0.25, 23: 0.5, 24: 0.25}


def a_face(dice):
    return dice.roll(1, 4, "")


def doubled(dice):
    return 2 * a_face(dice)


def test_a_hint_for_one_solve_does_not_reach_the_next():
    def rule(dice):
        return doubled(dice)

    problem = Problem(rule, ())
    assert problem.solve({a_face: OfResult(lambda face: min(face, 2))}, 1000, None, ()).results == {2: 0.25, 4: 0.75}
    assert problem.solve({}, 1000, None, ()).results == dict.fromkeys((2, 4, 6, 8), 0.25)


def hit_and_damage(dice):
    return dice.roll(1, 2, "") == 2 and dice.roll(1, 6, "")


def test_a_figure_that_is_sometimes_false_is_still_an_amount():
    assert caltrop.exact(hit_and_damage).amounts["result"].mean == pytest.approx(3.5 / 2)


@pytest.mark.parametrize(("count", "sides"), [(0, 6), (1, 1), (4, 1), (1, 20), (5, 2), (4, 3), (3, 6), (2, 100)])
def test_totals_count_every_way_to_roll_them(count, sides):
    ways = Counter(map(sum, itertools.product(range(1, sides + 1), repeat=count)))
    assert dict(totals(count, sides)) == {total: n / sides**count for total, n in ways.items()}


def length_of(text):
    return len(text + "!")


def measures_its_wording(dice):
    face = dice.roll(1, 20, "")
    return length_of(f"{face}")


@pytest.mark.parametrize("engine", [caltrop.exact, caltrop.sample])
def test_wording_cannot_be_read_through_another_function(engine):
    with pytest.raises(caltrop.RuleError, match="for the trace only"):
        engine(measures_its_wording)


def along_a_wall(dice, box):
    len = dice.roll(1, 2, "")
    return len + bump(dice, box)


def test_a_variable_can_be_called_len():
    assert caltrop.distribution(along_a_wall, Box(0, [])) == {2: 0.25, 3: 0.5, 4: 0.25}


def explodes_by_recursion(dice, box):
    return bump(dice, box) if dice.roll(1, 6, "") < 6 else explodes_by_recursion(dice, box)


def one_die(dice, sides):
    return dice.roll(1, sides, "")


def test_endless_recursion_and_a_vast_die_are_refused_by_name():
    with pytest.raises(Unsolvable, match="calls itself"):
        caltrop.exact(explodes_by_recursion, box := Box(0, []))
    assert box.n == 0
    with pytest.raises(Unsolvable, match="1d1000001 has too many totals"):
        caltrop.exact(one_die, 1_000_001)
