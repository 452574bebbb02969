"""HS13: the shortcut against the long way, and the search."""

import itertools

import pytest

from caltrop.games.harn.fitting import Means, Variants
from caltrop.games.harn.game import GAME
from caltrop.kit.kept_rulings import kept
from caltrop.odds.harn_shortcut import error, sizes_up_to
from caltrop.odds.question import Question
from caltrop.odds.reckon import odds


def means(options, *rulings):
    found = odds(Question.of(GAME, "bites", options, *rulings), 1)
    return found.amounts["strikes"].mean, found.amounts["injury_levels"].mean, found.chances["down"].p


@pytest.mark.parametrize(
    ("options", "rulings"),
    [({"ml": 40}, {}), ({"swarm": "gargun", "defense": "counterstrike"}, {"shock": "once", "swarm-bonus": "each"})],
)
def test_hs13_the_search_sees_what_the_rulings_would_give(options, rulings):
    variants = Variants(Question.of(GAME, "bites", {**options, "count": 5}, rulings).state(), lambda: None)
    for count, (die, bonus) in itertools.product((2, 5), [(3, 0), (20, 9)]):
        ruled = means({**options, "count": count}, rulings, {"strikes-die": die, "member-bonus": bonus})
        assert variants.means(count, die, bonus) == pytest.approx(ruled, abs=1e-12)


def test_the_error_is_a_mean_share_of_the_long_way():
    assert error([Means(1, 3, 0.5), Means(4, 3, 0.5)], [Means(2, 2, 0.5)] * 2) == pytest.approx((3 / 4 + 2 / 4) / 3)
    assert error([Means(1, 1, 0.001)], [Means(1, 1, 0)]) == pytest.approx(0.1 / 3)


def test_the_sizes_run_from_one_to_the_largest():
    assert (sizes_up_to(2), sizes_up_to(8)) == ([1, 2], [1, 2, 3, 4, 5, 6, 7, 8])
    assert (len(sizes_up_to(100)), sizes_up_to(100)[-1]) == (8, 100)


def test_hs13_the_closest_pair_can_be_adopted_and_is_marked_house(caltrop):
    asked = "shortcut --count 4 --ml 40"
    found = caltrop.json(f"{asked} --adopt")
    first, last = found["sizes"][0], found["sizes"][-1]
    assert first["shortcut"]["injury_levels"]["mean"] == pytest.approx(first["long_way"]["injury_levels"]["mean"])
    assert last["shortcut"]["dice_rolled"]["mean"] < last["long_way"]["dice_rolled"]["mean"]
    assert (last["long_way"]["down"]["exact"], last["long_way"]["dice_rolled"]["exact"]) == (True, False)
    assert found["best"]["error"] < found["now"]["error"]
    assert found["rulings"].items() <= kept(GAME).items()
    ruled = caltrop.json("odds harn bites --count 4 --ml 40")
    assert ruled["amounts"]["strikes"] == last["tuned"]["strikes"]
    assert ruled["house"]
    assert "No other die and bonus come closer" in caltrop.text(asked)


def test_the_terminal_chart_and_the_chat_message(caltrop):
    assert "█" in caltrop.text("shortcut --count 2")
    assert caltrop.text("shortcut --count 2 --markdown").startswith("**Rats, 2 on Adventurer")
    assert "2 to 100" in caltrop.refusal("shortcut --count 101")
