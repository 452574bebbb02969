"""A token dragged across a Drase map: what the GM is warned of, and what comes of it."""

import copy
import dataclasses
import itertools
from collections import Counter
from collections.abc import Sequence
from typing import Literal

from caltrop.dice import Dice
from caltrop.dice.exact import solve
from caltrop.dice.referee import Referee
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import rounds
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.traps import dodges, would_spring
from caltrop.games.drase.rules.works import care_helps, harms
from caltrop.games.drase.terms import counted
from caltrop.grid.labels import label
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.odds.words import percent
from caltrop.table.board import NOBODY, PLAYERS, acting_rider, knows
from caltrop.table.contract import Preview
from caltrop.table.drase.looks import damage_words
from caltrop.table.drase.moving import Step, advance, is_careful, is_jumped, set_off, step_cost, step_refusal
from caltrop.table.drase.orders import Toll, in_play
from caltrop.table.drase.records import DraseBoard, Fighter, Pace, Piece
from caltrop.table.drase.refusals import MapRefusal, reason, refuse
from caltrop.table.drase.rounds import turn_refusal

UNCOUNTED = 10.0**6  # Tiles of movement, out of combat.


class MoveOptions(Options):
    how: Literal["move", "dash", "reaction"] = option(
        "move", "How", "A dash goes farther, and cannot dodge a trap. A reaction springs none."
    )
    pace: Literal["careful", "full"] | None = option(
        None, "Over caltrops", "Careful is half speed and no damage. Blank decides when it meets some."
    )
    press_on: bool = option(False, "Press on", "It does not stop for what it spots, springs or treads on.")


def _pace(options: MoveOptions) -> Pace:
    return Pace[options.pace.upper()] if options.pace else Pace.UNDECIDED


def _get_ready(dice: Dice, board: DraseBoard, fighter: Fighter, options: MoveOptions) -> int:
    """DB2, DH4: spends the dash or the reaction. Gives a refusal."""
    body = fighter.body
    if is_down(body):
        return Refusal.INCAPACITATED
    if not board.round:
        body.movement, body.in_pit, body.dashing = UNCOUNTED, False, options.how == "dash"
    elif options.how == "reaction":
        if not body.reaction:
            return MapRefusal.NO_REACTION
        dice.house("reaction-move")
        stuck = body.in_pit or (body.movement <= 0 and not body.moved)
        body.reaction, body.moved, body.movement = False, False, 0.0 if stuck else rounds.speed(body, board.rulings)
    elif refusal := turn_refusal(board, fighter):
        return refusal
    elif options.how == "dash" and not body.dashing:
        if refusal := Refusal.NO_MOVEMENT if body.in_pit else rounds.dash_refusal(body):
            return refusal
        rounds.dash(dice, body, board.rulings)
    return Refusal.NONE


def _refusal(board: DraseBoard, fighter: Fighter, ahead: Sequence[int]) -> int:
    """DF5: a path that turns or ends over a ditch is no jump."""
    body = fighter.body
    if not is_jumped(board, body, ahead[0]):
        return Refusal.NONE
    width = len(list(itertools.takewhile(lambda cell: is_jumped(board, body, cell), ahead)))
    if fighter.leap + width > body.jump:
        return Refusal.TOO_WIDE
    if width == len(ahead):
        return MapRefusal.NO_LANDING
    scout = dataclasses.replace(fighter, body=copy.copy(body), pace=Pace.FULL)
    for cell in ahead[: width + 1]:
        if refusal := step_refusal(board, scout, cell):
            return MapRefusal.NO_LANDING if refusal == Refusal.NO_MOVEMENT else refusal
        _pace_out(board, scout, cell)
    return Refusal.NONE


def _pace_out(board: DraseBoard, scout: Fighter, cell: int) -> float:
    """A step in thought only. Gives its cost."""
    cost = step_cost(board, scout, cell)
    scout.body.movement, scout.body.moved = max(scout.body.movement - cost, 0.0), True
    scout.cell, scout.leap = cell, scout.leap + 1 if is_jumped(board, scout.body, cell) else 0
    return cost


def move(dice: Dice, board: DraseBoard, fighter: Fighter, path: Sequence[int], options: MoveOptions) -> Told:
    body, reacting, harm = fighter.body, options.how == "reaction", Toll(board)
    own_turn, was_held = (body.movement, body.moved), body.held
    with in_play(dice, board, fighter):
        refuse(_get_ready(dice, board, fighter, options), fighter.name, "dash" if options.how == "dash" else "move")
        fighter.pace = Pace.FULL
        first = f"enter {label(board.land.grid.columns, path[0])}"
        refuse(_refusal(board, fighter, path) or step_refusal(board, fighter, path[0]), fighter.name, first)
        set_off(dice, board, fighter, _pace(options), reacting)
        tiles, step, refusal = _walk(dice, board, fighter, path, options.press_on)
        if reacting:
            body.movement, body.moved = own_turn
    verb = "flies" if body.flies else {"move": "moves", "dash": "dashes", "reaction": "reacts, moving"}[options.how]
    where = label(board.land.grid.columns, fighter.cell)
    went = f"{fighter.name} {verb} {counted(tiles, 'tile')} to {where}" if tiles else f"{fighter.name} stays at {where}"
    caught = ", and falls into a pit" if body.in_pit else ", and is caught in a trap" * (body.held and not was_held)
    told = harm.told(went + caught)
    why = f" {reason(refusal)}" if refusal else " It stops at what it has spotted." * (step == Step.SPOTTED)
    return Told(told.gm + why, told.players + why * (fighter.side == PLAYERS))


def _walk(
    dice: Dice, board: DraseBoard, fighter: Fighter, path: Sequence[int], press_on: bool
) -> tuple[int, Step, int]:
    """Gives the tiles gone, the last step, and any refusal."""
    tiles, step = 0, Step.CLEAR
    while tiles < len(path) and not is_down(fighter.body) and (step == Step.CLEAR or press_on or fighter.leap):
        if refusal := _refusal(board, fighter, path[tiles:]):
            return tiles, step, refusal
        last, step = step, advance(dice, board, fighter, path[tiles])
        if step == Step.BARRED:
            return tiles, last, step_refusal(board, fighter, path[tiles])
        tiles += step != Step.SPOTTED
    return tiles, step, Refusal.NONE


def preview(board: DraseBoard, fighter: Fighter, path: Sequence[int], options: MoveOptions) -> Preview:
    scout = dataclasses.replace(fighter, body=copy.deepcopy(fighter.body), pace=_pace(options))
    scout.body.mounted = fighter.always_mounted or acting_rider(board, fighter) != NOBODY
    scout.reacting = options.how == "reaction"
    refusal = _get_ready(Referee(0), board, scout, options)
    left, cost, reach, met = scout.body.movement, 0.0, 0 if refusal else None, Counter[Piece]()
    risky = []
    for place, cell in enumerate(path):
        if reach is None and (refusal := _refusal(board, scout, path[place:]) or step_refusal(board, scout, cell)):
            reach = place
        cost += _pace_out(board, scout, cell)
        pieces = [board.hazards[number] for number in board.hazards_at[cell]]
        if reach is None and (threats := [piece for piece in pieces if _threatens(scout, piece)]):
            met.update(threats)
            risky.append(cell)
    risks = Counter[str]()
    for piece, tiles in met.items():
        risks[_risk(board, scout, piece)] += tiles if piece.works else 1
    dragged = [f"The trap that holds it costs {scout.body.held_damage} damage"] * (scout.body.held_damage > 0)
    return Preview(
        cost=counted(cost, "tile") + f" of {left:g}" * bool(board.round),
        risks=[*([reason(refusal)] if refusal else []), *dragged, *(f"{n} × {r}" for r, n in risks.items())],
        risky=list(dict.fromkeys(risky)),
        reach=reach,
    )


def _threatens(scout: Fighter, piece: Piece) -> bool:
    springs = not scout.leap and any(would_spring(scout.body, trap, scout.reacting) for trap in piece.traps)
    return springs or any(harms(scout.body, work, False) for work in piece.works)


def _risk(board: DraseBoard, scout: Fighter, piece: Piece) -> str:
    body, what = scout.body, f"{piece.title}, {'known' if knows(scout, piece) else 'unseen'}"
    for work in piece.works:
        careful = care_helps(body, work) and is_careful(scout, piece)
        return f"{what}: {'half speed, or ' * careful}{damage_words(work.effect)} a tile"
    dodged = solve(dodges, copy.deepcopy((body, piece.traps[0], board.rulings))).results.get(True, 0.0)
    return f"{what}: caught {percent(1 - dodged)} of the time if it steps there"
