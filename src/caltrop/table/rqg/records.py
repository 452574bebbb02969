"""What a RuneQuest map holds."""

from dataclasses import field

from caltrop.dice import record
from caltrop.games.rqg.body import Dose
from caltrop.games.rqg.crossing import Victim
from caltrop.games.rqg.field import Field, Watch
from caltrop.games.rqg.rulings import Ruled
from caltrop.table.board import NOBODY, Board, Hazard, Token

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
    hurt_by: int = NOBODY  # The last field to wound or fell it, which answers for its bleeding and its rider's fall.
    dosed_by: list[int] = field(default_factory=list)  # The field behind each of its body's `doses`.
    note: str = ""


@record
class Spikes(Hazard):
    field: Field
    damage: int = 0  # All that its points have done.
    aftermath: int = 0  # HP lost through it later: to poison, to bleeding, and by thrown riders.
    felled: int = 0


@record
class RqgBoard(Board[Walker, Spikes]):
    rulings: Ruled
    tokens: list[Walker]
    hazards: list[Spikes]
    clock: int = 0  # Rounds gone by, in or out of combat.


def called(spikes: Spikes) -> str:
    return spikes.kind.replace("-", " ")


def credit_later(board: RqgBoard, number: int, damage: int, felled: bool) -> None:
    """For harm that follows from what the field of this number did, if any."""
    if number != NOBODY:
        board.hazards[number].aftermath += damage
        board.hazards[number].felled += int(felled)


def give_dose_slots(board: RqgBoard, walker: Walker) -> None:
    """A rule cannot grow a list, so call this first. Each dose takes a wound, and so its HP bound their number."""
    body = walker.victim.body
    del walker.dosed_by[len(body.doses) :]
    if any(spikes.field.poison for spikes in board.hazards):
        body.doses += [Dose() for _ in range(body.hp + SPARE_DOSES)]
    walker.dosed_by += [NOBODY] * (len(body.doses) - len(walker.dosed_by))


def drop_dose_slots(walker: Walker) -> None:
    body = walker.victim.body
    walker.dosed_by = [number for number, dose in zip(walker.dosed_by, body.doses, strict=False) if dose.count]
    body.doses = [dose for dose in body.doses if dose.count]
