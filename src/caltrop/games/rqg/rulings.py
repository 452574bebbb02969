"""The rulings in force, in the form that rules read."""

from caltrop.dice import record
from caltrop.kit.ledger import Rulings


@record
class Ruled:
    footfall_die: int
    footfall_under: bool
    one_check: bool
    flat_size_damage: bool
    one_attack_a_ten: bool
    stakes_by_radius: bool
    magic_stops_criticals: bool
    legs_to_fall: int


def ruled(rulings: Rulings) -> Ruled:
    return Ruled(
        footfall_die=3 if rulings["trigger"] == "d3" else 4,
        footfall_under=rulings["trigger"] == "d4-under",
        one_check=rulings["checks"] == "once",
        flat_size_damage=rulings["size-damage"] == "flat",
        one_attack_a_ten=rulings["fall-attacks"] == "one",
        stakes_by_radius=rulings["stake-time"] == "radius",
        magic_stops_criticals=rulings["critical-magic"] == "counts",
        legs_to_fall=int(rulings["legs-to-fall"]),
    )
