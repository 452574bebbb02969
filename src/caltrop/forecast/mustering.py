"""Sets up a raid, and words it."""

import functools
from collections.abc import Callable, Hashable, Sequence
from typing import Any

from caltrop.errors import BadInput
from caltrop.forecast.contract import Orders
from caltrop.forecast.raid import Raid, Way
from caltrop.forecast.tally import new_tally
from caltrop.grid.cells import cell_count
from caltrop.grid.labels import label
from caltrop.grid.routes import BARRED, UNREACHED, new_routes, survey
from caltrop.odds import words
from caltrop.odds.figures import Odds
from caltrop.table.board import NOBODY, Land, Token, knows, tell_side
from caltrop.table.stage import Stage


def muster(
    stage: Stage, orders: Orders, is_out: Callable[[Any], bool], moves_like: Callable[[Any], Hashable], others: int = 0
) -> Any:
    """The fields of a `Raid`. Tokens share routes if they `moves_like` each other. `others` is for `new_tally`."""
    board = stage.board
    if not orders.goal:
        raise BadInput("This scene has no goal. Give the cells that the attackers make for, such as L3:L6.", "goal")
    if orders.side == NOBODY:
        raise BadInput(f"This scene names no attackers. Give one of {', '.join(stage.setting.sides)}.", "attackers")
    side = [token for token in stage.tokens() if token.side == orders.side]
    mounts = {token.mount for token in stage.tokens() if token.side == orders.side}
    attackers = [token for token in side if token.number not in mounts and not is_out(token)]
    if not attackers:
        name = stage.setting.sides[orders.side]
        raise BadInput(f"Nobody on the side {name} is on the map and able to move. Place some attackers.", "attackers")
    followed = [board.tokens[n] for token in attackers for n in (token.number, token.mount) if n != NOBODY]
    kinds, kind = dict[Hashable, int](), [NOBODY] * len(board.tokens)
    for token in followed:
        kind[token.number], token.hidden = kinds.setdefault(moves_like(token), len(kinds)), False
    told = [any(knows(token, hazard) for token in side) for hazard in board.hazards]
    for hazard in board.hazards:
        if told[hazard.number] and not hazard.obvious:
            tell_side(board, orders.side, hazard)
    return {
        "board": board,
        "side": orders.side,
        "careful": orders.careful,
        "limit": orders.rounds,
        "goal": list(orders.goal),
        "attackers": [token.number for token in attackers],
        "ways": [Way(new_routes(board.land.grid, board.land.height)) for _ in kinds],
        "kind": kind,
        "steed": [token.mount for token in board.tokens],
        "barred": [False] * len(board.tokens),
        "told": told,
        "worse_at": [0] * cell_count(board.land.grid),
        "tally": new_tally(stage, (token.number for token in followed), others),
    }


@functools.lru_cache(maxsize=8)
def _reach(land: Land, goal: tuple[int, ...], closed: tuple[int, ...]) -> list[bool]:
    routes = new_routes(land.grid)
    for cell in closed:
        routes.cost[cell] = BARRED
    survey(land.grid, routes, goal)
    return [far != UNREACHED for far in routes.far]


def check_route(stage: Stage, raid: Raid, water: Callable[[Any], Sequence[int]] = lambda token: ()) -> None:
    """Refuses if the map itself keeps every attacker from the goal. `water` gives cells that a token cannot cross."""
    tokens, land, goal = stage.board.tokens, stage.board.land, tuple(raid.goal)
    movers = [tokens[n if raid.steed[n] == NOBODY else raid.steed[n]] for n in raid.attackers]
    if any(_reach(land, goal, tuple(water(mover)))[mover.cell] for mover in movers):
        return
    if all(land.grid.solid[cell] for cell in goal):
        cause = "it is solid. Choose open cells"
    elif any(_reach(land, goal, ())[mover.cell] for mover in movers):
        cause = "deep water bars it, and the forecast does not swim. Give them a ford"
    else:
        cause = "walls, rock or closed doors bar it. Open a door, or move the goal"
    raise BadInput(f"No attacker has a route to the goal at {stage.written(goal)}: {cause}.", "goal")


def summary(odds: Odds, raid: Raid) -> str:
    arrive, fall, barred = (odds.amounts[name].mean for name in ("arrived", "fell", "barred"))
    count, late = len(raid.attackers), odds.chances["out_of_time"].p
    text = f"On average ~{words.number(arrive)} of {count} attackers arrive, and ~{words.number(fall)} fall (sampled)."
    if barred >= 0.05:
        text += f" ~{words.number(barred)} find every way barred."
    if late:
        text += f" ~{words.percent(late)} of runs were stopped at round {raid.limit}."
    return text


def tactic_words(raid: Raid, careful: str, reckless: str) -> str:
    said = f"careful: {careful}" if raid.careful else f"reckless: {reckless}"
    return f"The tactics are ours, and no rule of the game. Attackers are {said}. A run stops at round {raid.limit}."


def move_words(raid: Raid, attacker: Token, start: int, mishap: str) -> str:
    """The headline of one attacker's turn."""
    where = label(raid.board.land.grid.columns, attacker.cell)
    went = f"stays at {where}" if attacker.cell == start else f"goes to {where}"
    if raid.tally.arrived[attacker.number]:
        went = f"arrives at {where}"
    elif raid.barred[attacker.number]:
        went += ", with no way through"
    return f"Round {raid.round}: {attacker.name} {went}{mishap and f': {mishap}'}."
