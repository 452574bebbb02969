from collections import Counter

import pytest

from caltrop.dice.answers import reply
from caltrop.dice.referee import Needs, Referee, always, unless_secret
from caltrop.dice.stream import GOLDEN, word
from caltrop.dice.trace import Decision, Throw
from caltrop.errors import BadInput


def test_the_generator_is_splitmix64():
    assert [word(0, n) for n in (1, 2)] == [0xE220A8397B1DCDAF, 0x6E789E6AA1B965F4]  # Its published first outputs.
    assert word(GOLDEN, 1) == word(0, 2)


def test_faces_are_even_across_runs_and_within_one():
    dice = Referee(1)
    within = Counter(dice.roll(1, 6, "") for _ in range(6000))
    across = Counter(Referee(1, run=run).roll(1, 6, "") for run in range(6000))
    for counts in within, across:
        assert sum((counts[face] - 1000) ** 2 / 1000 for face in range(1, 7)) < 20.5  # Chi-squared, 1 in 1,000.


def test_secret_rolls_other_creatures_and_real_dice_do_not_shift_the_open_ones():
    plain, busy = Referee(3), Referee(3, [1])
    expected = [plain.roll(1, 1000, "") for _ in range(3)]
    assert busy.roll(1, 1000, "") == 1
    busy.roll(5, 6, "", secret=True)
    busy.turn_to(4)
    busy.roll(2, 6, "")
    busy.turn_to(0)
    assert [busy.roll(1, 1000, "") for _ in range(2)] == expected[1:]


@pytest.mark.parametrize(
    ("text", "count", "sides", "answers"),
    [("0", 1, 10, ["10"]), ("00", 1, 100, ["100"]), ("07", 1, 100, ["7"]), ("3, 4", 2, 4, ["3", "4"]),
     ("3+4", 2, 4, ["3", "4"]), ("7", 2, 4, ["=7"]), ("0 0", 2, 10, ["10", "10"]), (" ", 2, 4, ["?"])],
)  # fmt: skip
def test_typed_replies(text, count, sides, answers):
    assert reply(text, Throw(count, sides, "x")) == answers


@pytest.mark.parametrize(
    ("text", "count"), [("7", 1), ("0", 1), ("-1", 1), ("two", 1), ("9", 2), ("1", 2), ("1 2 3", 2), ("²", 1)]
)
def test_impossible_replies_are_named(text, count):
    with pytest.raises(BadInput, match=text):
        reply(text, Throw(count, 4, "x"))


def play(dice):
    secret = dice.roll(1, 6, "secret", secret=True)
    return (
        secret,
        dice.roll(1, 1, "no need to ask"),
        dice.choose(("block", "dodge"), 0, "defence"),
        dice.roll(2, 6, "open"),
    )


def test_a_run_is_repeated_with_one_more_answer_each_time():
    answers, replies, asked = [], iter(["Dodge", "11"]), []
    while True:
        try:
            result = play(Referee(5, answers, unless_secret))
            break
        except Needs as needs:
            asked.append(needs.request)
            answers = needs.answers + reply(next(replies), needs.request)
    assert [type(request) for request in asked] == [Decision, Throw]
    assert result == (play(Referee(5))[0], 1, 1, 11)


def test_bare_faces_skip_decisions():
    assert play(Referee(5, [4, 1, 6, 5], always)) == (4, 1, 0, 11)
