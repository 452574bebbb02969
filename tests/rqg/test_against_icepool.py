import pytest

import caltrop
from benchmarks.models import rqg as models

TROLL = models.Beast(19, 13, 1, 0, 2, 5, 1, ((8, 5), (6, 4), (6, None)))
WOLF = models.Beast(10, 11, 2, 0, 4, 3, 2, ((10, 3), (10, None)))


@pytest.mark.parametrize(
    ("beast", "options", "speed", "count", "cells"),
    [
        (models.RURIK, {"who": "rurik"}, 2, 7, 10),
        (TROLL, {"who": "dark troll"}, 3, 4, 3),
        (WOLF, {"who": "wolf", "rulings": {"legs-to-fall": 2}}, 3, 10, 4),
        (models.HORSE, {"who": "horse"}, 3, 10, 5),
        (models.BEETLE, {"siz": 18, "hp": 12, "armor": 3, "body": "beetle"}, 3, 10, 3),
    ],
)
def test_exact_odds_match(beast, options, speed, count, cells):
    odds = caltrop.odds_for("rqg", "caltrops", speed=speed, count=count, cells=cells, **options)
    damage = models.damage(beast, speed, count, cells)
    assert odds.seed is None
    assert odds.chances["fell"].p == pytest.approx(models.fell(beast, speed, count, cells), abs=1e-12)
    assert odds.amounts["damage"].distribution == pytest.approx(damage, abs=1e-12)
    assert odds.chances["dead"].p == pytest.approx(sum(p for lost, p in damage.items() if lost >= beast.hp), abs=1e-12)
