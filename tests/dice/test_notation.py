import contextlib

import icepool
import pytest
from hypothesis import given
from hypothesis import strategies as st
from icepool import d

from caltrop.dice.notation import parse
from caltrop.errors import BadInput
from caltrop.odds.plain_dice import dice_odds, roll_dice


@pytest.mark.parametrize(
    ("expression", "model"),
    [
        ("1D4+1d(14/3)", d(4) + d(4)),
        ("d%", d(100)),
        ("2d6k1", d(6).highest(2, 1)),
        ("4d6KH3", d(6).highest(4, 3)),
        ("2d20kl", d(20).lowest(2, 1)),
        ("2d6k5", 2 @ d(6)),
        ("(1d3)d(1d4)", icepool.map(lambda n, sides: n @ d(sides), d(3), d(4))),
        ("-1d4 * 2 + 3 × (1d6 − 1) / 2", -d(4) * 2 + 3 * (d(6) - 1) // 2),
        ("0d6 + 10 - 2 - 3", icepool.Die([5])),
        ("60d20", 60 @ d(20)),
    ],
)
def test_odds_match_icepool(expression, model):
    total = dice_odds(expression, 1).amounts["total"]
    assert not total.sampled
    assert total.distribution == pytest.approx({n: float(model.probability(n)) for n in model.outcomes()}, abs=1e-12)


def test_dice_too_many_to_solve_are_sampled_and_say_so():
    total = dice_odds("300d1000", 1).amounts["total"]
    assert total.sampled.low < 300 * 500.5 < total.sampled.high


def test_scripted_faces(caltrop):
    answer = caltrop.json("dice 4d6k3+1 --dice 1,6,2,5")
    assert (answer["outcome"]["total"], len(answer["rolls"])) == (14, 4)


@pytest.mark.parametrize(
    ("expression", "named"),
    [("1d", "'1d' ends too soon"), ("999999d999999", "at most 1,000"), ("1d0", "d0"), ("1/0", "divide by 0"),
     ("2d6+fire", "unexpected 'f'"), ("(1d4-3)d6", "fewer than no"), ("9" * 5000, "too long"), ("1d(2/3)", "d0"),
     ("1+" * 60 + "1", "too many parts"), ("99999999*99999999", "too much"), ("(((1", "ends too soon")],
)  # fmt: skip
def test_refusals(caltrop, expression, named):
    assert named in caltrop.refusal("dice", expression)


@given(
    st.lists(st.sampled_from([*"d%k+-*/() ", "kl", "0", "1", "2", "6", "20", "2d6", "d4", "٣"]), max_size=9).map(
        "".join
    )
)
def test_any_text_rolls_within_its_bounds_or_is_refused(text):
    with contextlib.suppress(BadInput):
        term = parse(text)
        assert term.low <= roll_dice(text, 1).outcome["total"] <= term.high
