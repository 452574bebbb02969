import pytest

import caltrop
from benchmarks.models import rqg as models

TROLL = models.Beast(19, 13, 1, 0, 2, 5, 1, ((8, 5), (6, 4), (6, None)))
WOLF = models.Beast(10, 11, 2, 0, 4, 3, 2, ((10, 3), (10, None)))
STURDY_BEETLE = models.Beast(12, 13, 2, 0, 6, 4, 3, ((8, 4), (12, None)))  # It faints before three legs give way.


@pytest.mark.parametrize(
    ("beast", "options", "speed", "count", "cells"),
    [
        (models.RURIK, {"who": "rurik"}, 2, 7, 10),
        (TROLL, {"who": "dark troll"}, 3, 4, 3),
        (WOLF, {"who": "wolf", "rulings": {"legs-to-fall": 2}}, 3, 10, 4),
        (models.HORSE, {"who": "horse"}, 3, 10, 5),
        (models.BEETLE, {"siz": 18, "hp": 12, "armor": 3, "body": "beetle"}, 3, 10, 3),
        (STURDY_BEETLE, {"siz": 12, "hp": 13, "armor": 2, "body": "beetle"}, 3, 10, 4),
    ],
)
def test_exact_odds_match(beast, options, speed, count, cells):
    odds = caltrop.odds_for("rqg", "caltrops", speed=speed, count=count, cells=cells, **options)
    damage = models.damage(beast, speed, count, cells)
    assert odds.seed is None
    assert odds.chances["fell"].p == pytest.approx(models.fell(beast, speed, count, cells), abs=1e-12)
    assert odds.amounts["damage"].distribution == pytest.approx(damage, abs=1e-12)
    assert odds.chances["dead"].p == pytest.approx(sum(p for lost, p in damage.items() if lost >= beast.hp), abs=1e-12)


def test_rb6_a_large_beetle_is_solved_in_full():
    odds = caltrop.odds_for("rqg", "caltrops", body="beetle", siz=30, hp=25, armor=6, cells=5)
    assert odds.seed is None
