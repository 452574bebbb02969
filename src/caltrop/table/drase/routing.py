"""What each tile costs a side, from what it knows. These are rules: the forecast calls them compiled."""

from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.rounds import speed
from caltrop.games.drase.rules.traps import would_spring
from caltrop.games.drase.rules.works import barrier_refusal, harms, step_cost
from caltrop.grid.cells import STRAIGHT_WAYS
from caltrop.grid.routes import BARRED, PLAIN, Routes
from caltrop.table.board import knows
from caltrop.table.drase.ground import footing
from caltrop.table.drase.moving import ditch_ahead, is_jumped
from caltrop.table.drase.records import DraseBoard, Piece

JUMP = 2 * PLAIN  # Added to a ditch for a mount, so that routes go across it and not along it.


def side_knows(board: DraseBoard, side: int, piece: Piece) -> bool:
    """DT6: whether any creature of a side knows of it."""
    if piece.obvious or piece.side == side:
        return True
    for fighter in board.tokens:  # noqa: SIM110 (`any` would allocate.)
        if fighter.side == side and not fighter.gone and knows(fighter, piece):
            return True
    return False


def narrowest(board: DraseBoard, body: Body, cell: int) -> int:
    """DF5: a ditch's width at this tile, east to west or north to south."""
    half = STRAIGHT_WAYS // 2
    across = ditch_ahead(board, body, cell, 0) + ditch_ahead(board, body, cell, half)
    down = ditch_ahead(board, body, cell, 1) + ditch_ahead(board, body, cell, 1 + half)
    return min(across, down) - 1


def toll(board: DraseBoard, body: Body, piece: Piece, cell: int, careful: bool, dread: int, smashes: bool) -> int:
    """What one known piece adds to a tile's cost, or BARRED."""
    ruled, extra = board.rulings, 0
    for trap in piece.traps:
        if would_spring(body, trap, False):
            extra += dread * PLAIN
    for work in piece.works:
        jumped = work.jumpable and is_jumped(board, body, cell)
        if barrier_refusal(body, work, narrowest(board, body, cell) if jumped else 0) != Refusal.NONE:
            if not (smashes and work.most_hp > 0 and body.damage > 0):
                return BARRED
            blows = (work.hp + body.damage - 1) // body.damage
            return int(PLAIN * speed(body, ruled) * blows * ruled.attack_actions / 2)
        extra += int(PLAIN * (step_cost(body, work, careful, False, 0, ruled) - 1)) + JUMP * int(jumped)
        if harms(body, work, careful):
            extra += dread * PLAIN // 4
    return extra


def price_routes(
    board: DraseBoard, body: Body, side: int, routes: Routes, careful: bool, dread: int, smashes: bool
) -> None:
    """DT6: fills `routes`, ready for `survey`, for creatures like `body` on what `side` knows.

    `dread` is the tiles that they would go round to miss a known trap, and a quarter of it for a tile that hurts.
    With `smashes`, a barrier that can be broken costs the time that takes, and is not barred.
    """
    routes.climb = 0 if body.flies else PLAIN * board.rulings.climb
    routes.diagonal = int(PLAIN * (board.rulings.diagonal - 1))
    for cell in range(len(routes.cost)):
        routes.cost[cell] = PLAIN
        routes.height[cell] = board.land.height[cell]
    for piece in board.hazards:
        if piece.gone or not side_knows(board, side, piece):
            continue
        for cell in piece.cells:
            extra = toll(board, body, piece, cell, careful, dread, smashes)
            routes.cost[cell] = BARRED if extra == BARRED or routes.cost[cell] == BARRED else routes.cost[cell] + extra
            routes.height[cell] = footing(board, body, cell)
