"""Time on the map. These are rules: the forecast calls them compiled."""

from caltrop.dice import Dice
from caltrop.games.rqg.body import RANKS_A_ROUND, SECONDS_A_ROUND, Health, is_bleeding, lose_hp, minutes_to_live, worsen
from caltrop.table.board import ASIDE
from caltrop.table.rqg.moving import afresh, poison_fells
from caltrop.table.rqg.records import RqgBoard, Walker, credit_later

ROUNDS_A_MINUTE = 60 // SECONDS_A_ROUND


def rounds_to_live(walker: Walker) -> int:
    """RB6: 0 if it has no mortal wound that is untreated."""
    least = 0
    for part in walker.victim.body.vitals:
        minutes = minutes_to_live(part)
        if minutes > 0 and (least == 0 or minutes < least):
            least = minutes
    return 0 if least == 0 or walker.tended else max(1, least * ROUNDS_A_MINUTE - walker.dying)


def decline(dice: Dice, board: RqgBoard, walker: Walker) -> None:
    """RB6: a round of a mortal wound."""
    body, left = walker.victim.body, rounds_to_live(walker)
    walker.dying = walker.dying + 1 if left > 0 else 0
    if left == 0:
        return
    dice.turn_to(walker.number, ASIDE)
    bleeding = False
    for part in body.vitals:
        bleeding = bleeding or is_bleeding(part)
    if bleeding:
        lose_hp(body, 1)
        credit_later(board, walker.hurt_by, 1, False)
        dice.note(f"Loses 1 HP: total {body.hp - body.lost} of {body.hp}", "RB6")
    if left == 1:
        worsen(body, Health.DEAD)
    if body.health == Health.DEAD:
        dice.note("Dies", "RB6")


def end_round(dice: Dice, board: RqgBoard) -> None:
    """RB6, RB7: wounds bleed, poison that is due acts, and everyone has their movement again."""
    board.clock += 1
    for walker in board.tokens:
        walker.stopped, walker.moved = walker.stopped or walker.moved == 0, 0
    for walker in board.tokens:
        body = walker.victim.body
        if walker.gone or body.health == Health.DEAD:
            continue
        if body.health >= Health.HELPLESS:
            decline(dice, board, walker)
        if len(body.doses) > 0:
            afresh(walker)
            poison_fells(dice, board, walker, board.clock * RANKS_A_ROUND)
