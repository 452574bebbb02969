import re
from pathlib import Path

import pytest

from caltrop import games

COUNTS = {
    "rqg": {"RQ": 24, "RB": 8},
    "harn": {"HS": 13, "HB": 10},
    "drase": {"DW": 6, "DT": 11, "DF": 8, "DC": 9, "DS": 3, "DB": 4},
}


def words_in(folder):
    paths = [*folder.rglob("*.py"), *folder.rglob("*.yaml")]
    return set(re.findall(r"[A-Z]{2}\d+", " ".join(path.read_text(encoding="utf-8") for path in paths).upper()))


@pytest.mark.parametrize("name", games.NAMES)
def test_every_rule_is_in_the_ledger_the_code_and_a_test(name):
    game = games.game(name)
    assert {f"{prefix}{n + 1}" for prefix, count in COUNTS[name].items() for n in range(count)} <= set(
        game.ledger.rules
    )
    assert set(game.ledger.rules) - words_in(game.folder) == set()
    assert set(game.ledger.rules) - words_in(Path(__file__).parent / name) == set()
