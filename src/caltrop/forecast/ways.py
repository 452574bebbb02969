"""What a side knows of the ground, and its routes over it. These are rules.

Surveying is dear, so a `Way` is surveyed again only when news touches someone's path, at most once a round, and only
between the news and those who ask. Until then its attackers step aside from what they have just heard of.
"""

from caltrop.forecast.raid import NEVER, Raid, Way
from caltrop.grid.cells import NOWHERE, neighbour
from caltrop.grid.routes import BARRED, extend, rewind
from caltrop.table.board import Hazard, tell_side


def spread(raid: Raid, hazard: Hazard, dangerous: bool) -> None:
    """One attacker has learned of a hazard, and tells the rest."""
    raid.told[hazard.number] = True
    tell_side(raid.board, raid.side, hazard)
    if dangerous:
        raid.news += 1
        for cell in hazard.cells:
            raid.worse_at[cell] = raid.news


def ease(raid: Raid) -> None:
    """A path has been cleared, or a barrier broken."""
    raid.news += 1
    raid.eased = raid.news


def is_news(raid: Raid, way: Way, cell: int) -> bool:
    """Whether the cell is worse than these routes take it to be."""
    return raid.worse_at[cell] > way.heard


def onward(raid: Raid, way: Way, cell: int) -> int:
    """The next cell of the route, or NOWHERE. After this, `way.routes` holds good from here to the goal."""
    if way.routes.far[cell] > way.routes.sure:
        extend(raid.board.land.grid, way.routes, cell)
    return way.routes.onward[cell]


def needs_survey(raid: Raid, way: Way, cell: int) -> bool:
    """For someone at `cell`."""
    if way.heard == raid.news or way.surveyed == raid.round:
        return False
    if way.heard < raid.eased:
        return True
    cell = onward(raid, way, cell)
    while cell != NOWHERE and not is_news(raid, way, cell):
        cell = way.routes.onward[cell]
    return cell != NOWHERE


def find_ways(raid: Raid, way: Way) -> None:
    """After the game has priced `way.routes`."""
    rewind(raid.board.land.grid, way.routes, raid.goal)
    if way.heard == NEVER:  # In full, because every run starts from these.
        extend(raid.board.land.grid, way.routes, NOWHERE)
    way.heard, way.surveyed = raid.news, raid.round


def is_goal(way: Way, cell: int) -> bool:
    return way.routes.far[cell] == 0


def leads_on(raid: Raid, way: Way, cell: int, other: int) -> bool:
    """Whether a neighbour is nearer the goal, and known to be no worse than the next cell of the route."""
    routes = way.routes
    if other == NOWHERE or routes.far[other] >= routes.far[cell] or is_news(raid, way, other):
        return False
    return BARRED < routes.cost[other] <= routes.cost[routes.onward[cell]]


def step_aside(raid: Raid, way: Way, cell: int) -> int:
    """The best neighbour that `leads_on`, or NOWHERE."""
    grid, far, best = raid.board.land.grid, way.routes.far, NOWHERE
    for direction in range(grid.ways):
        other = neighbour(grid, cell, direction)
        if leads_on(raid, way, cell, other) and (best == NOWHERE or far[other] < far[best]):
            best = other
    return best
