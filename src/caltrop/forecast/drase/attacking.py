"""An attacker's turn. All that befalls it is the table's rules: these rules only choose its steps."""

from caltrop.dice import Dice
from caltrop.forecast.drase.records import Assault
from caltrop.forecast.raid import Way, arrive, is_marching, mover_of
from caltrop.forecast.ways import ease, find_ways, is_goal, is_news, leads_on, needs_survey, onward, spread
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.rounds import dash, dash_refusal, is_rooted
from caltrop.games.drase.rules.traps import release, release_refusal, would_spring
from caltrop.games.drase.rules.works import harms
from caltrop.grid.cells import NOWHERE, neighbour, way_to
from caltrop.grid.routes import PLAIN
from caltrop.table.board import NOBODY, knows
from caltrop.table.drase.moving import Step, enter_tile, is_jumped, set_off, step_refusal
from caltrop.table.drase.records import Fighter, Pace
from caltrop.table.drase.routing import price_routes
from caltrop.table.drase.works import barrier_at, clear, clear_refusal, smash, smash_refusal

CAREFUL_DETOUR, RECKLESS_DETOUR = 24, 8  # Tiles that they go round to miss a known trap.


def reroute(raid: Assault, mover: Fighter) -> None:
    """DT6"""
    way = raid.ways[raid.kind[mover.number]]
    if not needs_survey(raid, way, mover.cell):
        return
    detour = CAREFUL_DETOUR if raid.careful else RECKLESS_DETOUR
    price_routes(raid.board, mover.body, raid.told, way.routes, raid.uneven, raid.careful, detour, True)
    find_ways(raid, way)


def plan(raid: Assault) -> None:
    for number in raid.attackers:
        if is_marching(raid, number):
            reroute(raid, mover_of(raid.board, raid.board.tokens[number]))


def hear(raid: Assault, attacker: Fighter, cell: int) -> None:
    """Whoever finds something warns the rest."""
    for number in raid.board.hazards_at[cell]:
        piece = raid.board.hazards[number]
        if not raid.told[number] and knows(attacker, piece):
            spread(raid, piece, len(piece.works) > 0 or (len(piece.traps) > 0 and piece.traps[0].armed))


def hear_all_round(raid: Assault) -> None:
    """DT3: after the end of the attackers' turn."""
    grid = raid.board.land.grid
    for number in raid.tally.followed:
        attacker = raid.board.tokens[number]
        for direction in range(grid.ways + 1):
            cell = attacker.cell if direction == grid.ways else neighbour(grid, attacker.cell, direction)
            if cell != NOWHERE and len(raid.board.hazards_at[cell]) > 0:
                hear(raid, attacker, cell)


def gapes(raid: Assault, mover: Fighter, cell: int) -> bool:
    """Whether a known trap there would spring under it."""
    for number in raid.board.hazards_at[cell]:
        for trap in raid.board.hazards[number].traps:
            if raid.told[number] and would_spring(mover.body, trap, False):
                return True
    return False


def has_room(raid: Assault, way: Way, mover: Fighter, cell: int) -> bool:
    """Whether the route from `cell` on has a free tile within its movement. It may pass through its comrades."""
    left = mover.body.movement - 1
    while raid.taken[cell] == raid.round and left >= 1 and way.routes.onward[cell] != NOWHERE:
        cell = way.routes.onward[cell]
        left -= way.routes.cost[cell] / PLAIN
    return raid.taken[cell] != raid.round and left >= 0


def free_tile(raid: Assault, way: Way, mover: Fighter) -> int:
    """The best other step that it can take, or NOWHERE."""
    grid, far, best = raid.board.land.grid, way.routes.far, NOWHERE
    for direction in range(grid.ways):
        other = neighbour(grid, mover.cell, direction)
        if leads_on(raid, way, mover.cell, other) and raid.taken[other] != raid.round:  # noqa: SIM102
            if (best == NOWHERE or far[other] < far[best]) and not gapes(raid, mover, other):
                best = other
    return best


def next_tile(raid: Assault, way: Way, mover: Fighter) -> int:
    """NOWHERE if it halts."""
    cell = onward(raid, way, mover.cell)
    if cell != NOWHERE and is_news(raid, way, cell):
        if raid.careful:
            reroute(raid, mover)
            cell = onward(raid, way, mover.cell)
        if cell != NOWHERE and is_news(raid, way, cell):
            aside = free_tile(raid, way, mover)
            return aside if aside != NOWHERE or raid.careful or gapes(raid, mover, cell) else cell
    if cell != NOWHERE and raid.taken[cell] == raid.round and not has_room(raid, way, mover, cell):
        return free_tile(raid, way, mover)
    return cell


def jump_line(raid: Assault, way: Way, mover: Fighter, cell: int) -> int:
    """DF5: where the route's line over a ditch is too long, one that is not."""
    board, grid = raid.board, raid.board.land.grid
    if step_refusal(board, mover, cell) == Refusal.TOO_WIDE:
        for direction in range(grid.ways):
            other = neighbour(grid, mover.cell, direction)
            if leads_on(raid, way, mover.cell, other) and step_refusal(board, mover, other) != Refusal.TOO_WIDE:
                return other
    return cell


def open_up(dice: Dice, raid: Assault, attacker: Fighter, mover: Fighter, cell: int) -> None:
    """DF1 to DF3: it smashes what bars its mount. The careful on foot clear what would hurt them."""
    board, barrier = raid.board, barrier_at(raid.board, mover, cell)
    while barrier != NOBODY and smash_refusal(board, attacker, board.hazards[barrier]) == Refusal.NONE:
        smash(dice, board, attacker, board.hazards[barrier])
        if board.hazards[barrier].gone:
            ease(raid)
            barrier = barrier_at(board, mover, cell)
    if barrier != NOBODY:
        board.hazards[barrier].deeds.delay += mover.body.movement
    if raid.careful and attacker.uses_tools and not mover.body.mounted:
        for number in board.hazards_at[cell]:
            piece = board.hazards[number]
            if raid.told[number] and len(piece.works) > 0 and harms(mover.body, piece.works[0], False):  # noqa: SIM102
                if not piece.gone and clear_refusal(board, attacker, piece) == Refusal.NONE:
                    clear(dice, board, attacker, piece)


def get_ready(dice: Dice, raid: Assault, mover: Fighter, cell: int) -> None:
    """DT9, DH4: the reckless dash, unless they need their actions, and drag a trap that lets them."""
    body = mover.body
    dice.turn_to(mover.number)
    if (raid.careful or is_rooted(body)) and release_refusal(body) == Refusal.NONE:
        release(dice, body)
    if raid.careful or body.in_pit or barrier_at(raid.board, mover, cell) != NOBODY:
        return
    if dash_refusal(body) == Refusal.NONE:
        dash(dice, body, raid.board.rulings)


def march(dice: Dice, raid: Assault, attacker: Fighter, mover: Fighter, way: Way) -> None:
    """DF5: a jump keeps its line, unless a wall, rock or the map's edge is in it."""
    board, body, ahead, began = raid.board, mover.body, NOWHERE, False
    while (body.movement > 0 or mover.leap > 0) and not is_down(body):
        cell = next_tile(raid, way, mover) if ahead == NOWHERE else ahead
        if cell == NOWHERE:
            return
        if len(board.hazards_at[cell]) > 0 and mover.leap == 0:
            if is_jumped(board, body, cell):
                cell = jump_line(raid, way, mover, cell)
            open_up(dice, raid, attacker, mover, cell)
        if not began:
            if step_refusal(board, mover, cell) != Refusal.NONE:
                return
            set_off(dice, board, mover, Pace.CAREFUL if raid.careful else Pace.FULL, False)
        start, began = mover.cell, True
        dice.turn_to(mover.number)
        if enter_tile(dice, board, mover, cell) == Step.BARRED:
            return
        raid.tally.went[cell] += 1
        ahead = neighbour(board.land.grid, cell, way_to(board.land.grid, start, cell)) if mover.leap > 0 else NOWHERE
        if len(board.hazards_at[cell]) > 0:
            hear(raid, mover, cell)


def take_turn(dice: Dice, raid: Assault, attacker: Fighter) -> None:
    mover = mover_of(raid.board, attacker)
    way = raid.ways[raid.kind[mover.number]]
    if is_down(mover.body):
        return
    if onward(raid, way, mover.cell) != NOWHERE:
        get_ready(dice, raid, mover, way.routes.onward[mover.cell])
        march(dice, raid, attacker, mover, way)
    if is_down(mover.body):
        return
    there = is_goal(way, mover.cell)
    raid.barred[attacker.number] = not there and onward(raid, way, mover.cell) == NOWHERE
    if there:
        arrive(raid, attacker)
        arrive(raid, mover)
    else:
        raid.taken[mover.cell] = raid.round
