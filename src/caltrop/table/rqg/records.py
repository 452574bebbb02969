"""What a RuneQuest map holds."""

from caltrop.dice import record
from caltrop.games.rqg.body import Dose
from caltrop.games.rqg.crossing import Victim
from caltrop.games.rqg.field import Field, Watch
from caltrop.games.rqg.rulings import Ruled
from caltrop.table.board import Board, Hazard, Token

# Past `Knowledge.KNOWN`, in `Token.knows`.
JUST_LEARNED = 3  # During this move, which is too late to dodge (RQ20).
KEEPS_TO_PATH, LOST_THE_PATH = 4, 5  # RQ22
CLEARED = 1  # In `Hazard.marks`.
SPARE_DOSES = 8


@record
class Walker(Token):
    victim: Victim  # Its `riders` stay empty: a rider is a token of its own.
    mov: int
    search: int
    conceal: int
    watch: Watch = Watch.UNAWARE
    flies: bool = False
    prone: bool = False
    stopped: bool = True  # False if its last move ended only because the round did.
    surprised: bool = False  # It has JUST_LEARNED of something.
    moved: int = 0  # Metres, this round.
    dying: int = 0  # Rounds with a mortal wound.
    tended: bool = False
    note: str = ""


@record
class Spikes(Hazard):
    field: Field
    damage: int = 0  # All that it has done, poison aside.
    felled: int = 0


@record
class RqgBoard(Board[Walker, Spikes]):
    rulings: Ruled
    tokens: list[Walker]
    hazards: list[Spikes]
    clock: int = 0  # Rounds gone by, in or out of combat.


def called(spikes: Spikes) -> str:
    return spikes.kind.replace("-", " ")


def give_dose_slots(board: RqgBoard, walker: Walker) -> None:
    """A rule cannot grow a list, so call this first. Each dose takes a wound, and so its HP bound their number."""
    if any(spikes.field.poison for spikes in board.hazards):
        body = walker.victim.body
        body.doses += [Dose() for _ in range(body.hp + SPARE_DOSES)]


def drop_dose_slots(walker: Walker) -> None:
    walker.victim.body.doses = [dose for dose in walker.victim.body.doses if dose.count]
