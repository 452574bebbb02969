"""What each tile costs a side, from what it knows. These are rules: the forecast calls them compiled."""

from collections.abc import Sequence

from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.rounds import speed
from caltrop.games.drase.rules.traps import would_spring
from caltrop.games.drase.rules.works import barrier_refusal, harms, step_cost
from caltrop.grid.cells import STRAIGHT_WAYS
from caltrop.grid.routes import BARRED, PLAIN, Routes, reprice
from caltrop.table.board import Water
from caltrop.table.drase.ground import footing
from caltrop.table.drase.moving import ditch_ahead, is_jumped
from caltrop.table.drase.records import DraseBoard, Piece

JUMP = 2 * PLAIN  # Added to a ditch for a mount, so that routes go across it and not along it.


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


def uneven(board: DraseBoard) -> list[int]:
    """The tiles whose price may differ from bare ground's. This one is no rule."""
    return [cell for cell, water in enumerate(board.land.water) if water == Water.FLOODED or board.hazards_at[cell]]


def price_routes(
    board: DraseBoard,
    body: Body,
    known: Sequence[bool],
    routes: Routes,
    tiles: Sequence[int],
    careful: bool,
    dread: int,
    smashes: bool,
) -> None:
    """DT6: prices the `uneven` tiles for creatures like `body`, on the pieces that their side knows of.

    `dread` is the tiles that they would go round to miss a known trap: a quarter of it for a tile that hurts, and an
    eighth for a flooded one. With `smashes`, a barrier that can be broken costs the time that takes, and is not barred.
    """
    routes.climb = 0 if body.flies else PLAIN * board.rulings.climb
    routes.diagonal = int(PLAIN * (board.rulings.diagonal - 1))
    for cell in tiles:
        cost, height = PLAIN, board.land.height[cell]
        if board.land.water[cell] == Water.FLOODED and not body.breathes_water:
            cost += dread * PLAIN // 8
        for number in board.hazards_at[cell]:
            if known[number] and not board.hazards[number].gone and cost != BARRED:
                extra = toll(board, body, board.hazards[number], cell, careful, dread, smashes)
                cost, height = BARRED if extra == BARRED else cost + extra, footing(board, body, cell)
        reprice(routes, cell, cost, height)
