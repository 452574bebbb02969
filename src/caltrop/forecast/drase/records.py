"""What a Drase assault holds."""

from caltrop.dice import record
from caltrop.forecast.raid import Raid
from caltrop.table.drase.records import Deeds, DraseBoard


@record
class Post:
    """A crew weapon, and the defenders beside it, best firer first."""

    piece: int
    crew: list[int]


@record
class Assault(Raid):
    board: DraseBoard
    sides: int
    defenders: list[int]
    droppers: list[int]  # Those of them with anything to drop.
    posts: list[Post]
    barrels: list[int]  # Fougasses.
    uneven: list[int]  # Cells for `price_routes`.
    taken: list[int]  # By cell: the last round in which an attacker ended its move there.
    others: list[Deeds]  # Of each dropper, and then of drowning.
    hp_before: list[int]
    ranges: list[int]  # By token: room for `nearest_target` to work in.
