"""Starting and ending combat, turns, and time out of combat."""

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.drase.rules.rounds import ask_stack_damage
from caltrop.games.drase.rules.water import breath
from caltrop.games.drase.rulings import LEFT_OUT, NOT_ASKED
from caltrop.games.drase.terms import ROUNDS_A_MINUTE, Status, counted, word
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.table.board import ASIDE, NOBODY
from caltrop.table.drase.orders import DraseOrder, Toll, action, present
from caltrop.table.drase.records import DraseBoard, turn_to_table
from caltrop.table.drase.rounds import begin_round, next_turn, pass_round


class Starting(Options):
    surprised: str = option("", "Surprised side", "A side that loses the first round. Blank is none.")


class Passing(Options):
    rounds: int = option(ROUNDS_A_MINUTE, "Rounds", "Six make a minute.", 1, 60 * ROUNDS_A_MINUTE)


def _settle_rulings(dice: Dice, board: DraseBoard, order: DraseOrder) -> None:
    """DH5: asks the GM, once in a game, for a status's damage that is unset and about to matter."""
    for status in Status.BURNING, Status.POISONED:
        field = f"{status.name.lower()}_damage"
        name = field.replace("_", "-")
        if getattr(board.rulings, field) != NOT_ASKED:
            continue
        bodies = [fighter.body for fighter in present(board) if board.side in (NOBODY, fighter.side)]
        due = any(body.statuses[status] > (body.gained[status] if board.round else 0) for body in bodies)
        figure = LEFT_OUT
        if due and name not in board.left_out:
            turn_to_table(dice, board, ASIDE)
            figure = ask_stack_damage(dice, word(status), name)
            if figure == LEFT_OUT:
                board.left_out += (name,)
            else:
                setting = order.stage.setting
                order.stage.setting = setting.model_copy(update={"rulings": {**setting.rulings, name: str(figure)}})
        setattr(board.rulings, field, figure)


def _carry_breath(board: DraseBoard, into_combat: bool) -> None:
    """DW4: breath is counted anew, but whoever had run out stays so, and nobody else has."""
    for body in (fighter.body for fighter in present(board) if fighter.body.rounds_under):
        without = body.rounds_under - breath(body, not into_combat, board.rulings)
        lasts = breath(body, into_combat, board.rulings)
        body.rounds_under = lasts + without if without >= 0 else min(body.rounds_under, lasts)


def _whose_turn(board: DraseBoard, order: DraseOrder) -> str:
    return f"Round {board.round}, {order.stage.setting.sides[board.side]} to act"


def _start(dice: Dice, board: DraseBoard, order: DraseOrder) -> str:
    if board.round:
        raise BadInput("Combat has already started. End the turn, or end combat.")
    side = order.stage.side(order.options.surprised) if order.options.surprised else NOBODY
    for fighter in present(board):
        fighter.body.surprised = fighter.body.surprised or fighter.side == side
    _carry_breath(board, True)
    begin_round(dice, board)
    return f"Combat starts. {_whose_turn(board, order)}."


def _end_turn(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    if not board.round:
        raise BadInput("There are no turns out of combat (DB2). Start combat, or let time pass.")
    toll = Toll(board)
    _settle_rulings(dice, board, order)
    next_turn(dice, board, len(order.stage.setting.sides))
    return toll.told(_whose_turn(board, order))


def _end_combat(dice: Dice, board: DraseBoard, order: DraseOrder) -> str:
    if not board.round:
        raise BadInput("There is no combat to end.")
    _carry_breath(board, False)
    board.round, board.side = 0, NOBODY
    return "Combat ends."


def _pass_time(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    if board.round:
        raise BadInput("In combat, time passes by turns (DB2). End the turn, or end combat.")
    toll = Toll(board)
    _settle_rulings(dice, board, order)
    for _ in range(order.options.rounds):
        pass_round(dice, board)
    for fighter in present(board):
        fighter.body.in_pit = False
    return toll.told(f"Time passes, {counted(order.options.rounds, 'round')}")


TURNS = (
    action(
        "end-turn",
        "End turn",
        "Statuses bite and wear off, and the side finds the traps that it stands beside.",
        _end_turn,
        actor=False,
        in_combat=True,
    ),
    action(
        "start-combat",
        "Start combat",
        "The players' side acts first.",
        _start,
        options=Starting,
        actor=False,
        in_combat=False,
    ),
    action(
        "end-combat",
        "End combat",
        "Movement and actions are no longer counted.",
        _end_combat,
        actor=False,
        in_combat=True,
    ),
    action(
        "pass-time",
        "Let time pass",
        "Out of combat: breath runs out, and statuses and surfaces wear off.",
        _pass_time,
        options=Passing,
        actor=False,
        in_combat=False,
    ),
)
