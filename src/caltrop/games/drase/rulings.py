"""The rulings in force, as a record that rules can read."""

import functools
from pathlib import Path

from caltrop.dice import record
from caltrop.games.drase.saving import changes
from caltrop.kit.ledger import UNSET, Ledger, Rulings

NOT_ASKED, LEFT_OUT = -1, -2  # A stack's damage, while its ruling is unset.


@record
class Ruled:
    rising_drowning: bool
    always_least_breath: bool
    ties_succeed: bool
    difficulty: int
    speed: int
    dash: int
    diagonal: float
    climb: int
    cover: int
    long_range: int
    attack_actions: int
    naturals: bool
    bonus_die: int
    resistance: int
    vulnerability: int
    difficult_adds: bool
    slowed: int
    stack_loss: int
    quicklime: int
    mana_weapons: bool
    cover_piercers: bool
    burning_damage: int = changes(NOT_ASKED)
    poisoned_damage: int = changes(NOT_ASKED)


@functools.cache
def ledger() -> Ledger:
    return Ledger.read(Path(__file__).with_name("ledger.toml"))


def ruled(rulings: Rulings) -> Ruled:
    def stack_damage(name: str) -> int:
        return NOT_ASKED if rulings[name] == UNSET else int(rulings[name])

    return Ruled(
        rising_drowning=rulings["drowning"] == "rising",
        always_least_breath=rulings["breath-minimum"] == "always",
        ties_succeed=rulings["ties"] == "meet",
        difficulty=int(rulings["difficulty"]),
        speed=int(rulings["speed"]),
        dash=int(rulings["dash"]),
        diagonal=float(rulings["diagonals"]),
        climb=int(rulings["climb"]),
        cover=int(rulings["cover"]),
        long_range=int(rulings["long-range"]),
        attack_actions=1 if rulings["attack-action"] == "half" else 2,
        naturals=rulings["criticals"] == "naturals",
        bonus_die=int(rulings["bonus-die"]),
        resistance=int(rulings["resistance"]),
        vulnerability=int(rulings["vulnerability"]),
        difficult_adds=rulings["difficult-terrain"] == "extra",
        slowed=int(rulings["slowed"]),
        stack_loss=int(rulings["stack-loss"]),
        quicklime=int(rulings["quicklime"]),
        mana_weapons=rulings["mana-weapon"] == "charged",
        cover_piercers=rulings["cover-piercer"] == "ignores",
        burning_damage=stack_damage("burning-damage"),
        poisoned_damage=stack_damage("poisoned-damage"),
    )
