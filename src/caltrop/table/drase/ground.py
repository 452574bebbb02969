"""Heights, water, sight and cover on the map. These are rules: the forecast calls them compiled."""

from caltrop.dice import Dice
from caltrop.games.drase import terms
from caltrop.games.drase.body import Body
from caltrop.games.drase.rules.fougasses import in_blast, within
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.water import enter_water
from caltrop.games.drase.rules.works import Cover, gives_cover, level
from caltrop.grid.cells import NOWHERE, along, distance, touching
from caltrop.grid.sight import sees
from caltrop.table.board import NOBODY, Water
from caltrop.table.drase.records import DraseBoard, Facing, Fighter, Piece


def height_of(board: DraseBoard, cell: int) -> int:
    """DF5, DF6: the ground, with its highest mound and its deepest ditch."""
    up = down = 0
    for number in board.hazards_at[cell]:
        for work in board.hazards[number].works:
            if work.standing and not board.hazards[number].gone:
                up, down = max(up, work.height), min(down, work.height)
    return board.land.height[cell] + up + down


def footing(board: DraseBoard, body: Body, cell: int) -> int:
    """The height at which this creature crosses a tile."""
    up = down = 0
    for number in board.hazards_at[cell]:
        for work in board.hazards[number].works:
            if not board.hazards[number].gone:
                up, down = max(up, level(body, work)), min(down, level(body, work))
    return board.land.height[cell] + up + down


def is_aloft(board: DraseBoard, fighter: Fighter) -> bool:
    body = fighter.body if fighter.mount == NOBODY else board.tokens[fighter.mount].body
    return body.flies and not is_down(body)


def eye_level(board: DraseBoard, fighter: Fighter) -> int:
    """A flier counts as one step above the ground."""
    return height_of(board, fighter.cell) + int(is_aloft(board, fighter))


def is_beside(board: DraseBoard, cell: int, piece: Piece) -> bool:
    """On it or next to it, with no wall between."""
    near = False
    for own in piece.cells:
        near = near or touching(board.land.grid, cell, own)
    return near


def depth(board: DraseBoard, fighter: Fighter) -> terms.Water:
    water = board.land.water[fighter.cell]
    if water < Water.WAIST or (water != Water.FLOODED and is_aloft(board, fighter)):
        return terms.Water.DRY
    return terms.Water.WAIST_DEEP if water == Water.WAIST else terms.Water.IMMERSED


def has_air(board: DraseBoard, fighter: Fighter) -> bool:
    """DW6: deep water has air above it, for one who is up and does not stay under."""
    if depth(board, fighter) != terms.Water.IMMERSED:
        return True
    return board.land.water[fighter.cell] == Water.DEEP and not fighter.submerged and not is_down(fighter.body)


def wade(dice: Dice, board: DraseBoard, fighter: Fighter) -> None:
    """DW1, DW6: the water of the tile that it is now in."""
    if board.land.water[fighter.cell] < Water.WAIST and fighter.body.water == terms.Water.DRY:
        return
    if has_air(board, fighter):
        fighter.swum = 0.0
        arrives = fighter.body.water != terms.Water.IMMERSED or fighter.body.rounds_under > 0
        if arrives and depth(board, fighter) == terms.Water.IMMERSED:
            dice.house("deep-water")
            enter_water(dice, fighter.body, terms.Water.WAIST_DEEP)
    enter_water(dice, fighter.body, depth(board, fighter))


def in_square(board: DraseBoard, middle: int, side: int, cell: int) -> bool:
    """Whether a burst of `side` by `side` tiles reaches a tile. Walls stop it."""
    grid = board.land.grid
    across, down = cell % grid.columns - middle % grid.columns, cell // grid.columns - middle // grid.columns
    return within(across, side) and within(down, side) and sees(grid, middle, cell)


def in_area(board: DraseBoard, piece: Piece, cell: int) -> bool:
    """DT10: whether a fougasse's blast, and so its surface, reaches a tile. Walls stop it."""
    grid, barrel = board.land.grid, piece.cells[0]
    ahead, aside = cell % grid.columns - barrel % grid.columns, cell // grid.columns - barrel // grid.columns
    if piece.facing == Facing.SOUTH or piece.facing == Facing.NORTH:
        ahead, aside = aside, ahead
    if piece.facing >= Facing.WEST:
        ahead = -ahead
    return in_blast(piece.fougasses[0], ahead, aside) and sees(grid, barrel, cell)


def in_smoke(board: DraseBoard, cell: int) -> bool:
    """DH5"""
    if board.smoky:
        for piece in board.hazards:
            for fougasse in piece.fougasses:
                if fougasse.blocks_sight and fougasse.rounds_left > 0 and not piece.gone:  # noqa: SIM102
                    if in_area(board, piece, cell):
                        return True
    return False


def has_loopholes(board: DraseBoard, cell: int) -> bool:
    """DF7"""
    for number in board.hazards_at[cell]:
        for work in board.hazards[number].works:
            if work.standing and work.cover == Cover.BESIDE and not board.hazards[number].gone:
                return True
    return False


def has_line(board: DraseBoard, start: int, end: int, eye: int) -> bool:
    """Walls and smoke block a line, and so does ground higher than both `eye` and its end (DF6).

    Those next to an improved mound shoot, and are shot at, through it (DF7). Neighbours see each other in smoke.
    """
    grid = board.land.grid
    length, top = distance(grid, start, end), max(eye, height_of(board, end))
    if length > 1 and (in_smoke(board, start) or in_smoke(board, end)):
        return False
    for steps in range(1, length):
        cell = along(grid, start, end, steps)
        if cell == NOWHERE or in_smoke(board, cell):
            return False
        if height_of(board, cell) > top and not ((steps == 1 or steps == length - 1) and has_loopholes(board, cell)):
            return False
    return sees(grid, start, end)


def in_cover(board: DraseBoard, start: int, target: Fighter, ranged: bool) -> bool:
    """DF5, DF7: whether the target has 3/4 cover from an attack made at `start`."""
    grid, cell = board.land.grid, target.cell
    if is_aloft(board, target):
        return False
    for number in board.hazards_at[cell]:
        for work in board.hazards[number].works:
            inside = not (target.body.mounted or target.mount != NOBODY or board.hazards[number].gone)
            if gives_cover(work, inside, height_of(board, start) < board.land.height[start], False, ranged):
                return True
    if distance(grid, start, cell) > 1:
        for number in board.hazards_at[along(grid, start, cell, distance(grid, start, cell) - 1)]:
            for work in board.hazards[number].works:
                if gives_cover(work, False, False, not board.hazards[number].gone, ranged):
                    return True
    return False
