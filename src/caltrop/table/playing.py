"""Runs one command on a copy of the state. Nothing here touches the disk."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import Field

from caltrop import games
from caltrop.dice.referee import Needs
from caltrop.dice.trace import Request, Throw
from caltrop.errors import BadInput
from caltrop.grid.routes import path
from caltrop.kit.options import parse
from caltrop.kit.situation import Told
from caltrop.table import log
from caltrop.table.board import NOBODY, PLAYERS
from caltrop.table.commands import Act, Command, Move
from caltrop.table.contract import Headline, Order
from caltrop.table.editing import edit
from caltrop.table.scene import Part
from caltrop.table.stage import Stage
from caltrop.table.table_dice import TableDice

MOST_PATH = 1000
RECENT = 30  # Entries of the players' log that their screen holds.


class Attempt(Part):
    """A command with all that decides its dice. The journal keeps this."""

    command: Command
    given: dict[str, list[str]] = Field(default={})  # Typed answers, by the key of their roll or decision.
    overruled: tuple[str, ...] = ()
    salt: int = 0  # Not 0 if the GM asked for new dice.
    by_hand: bool = False
    asking: bool = True
    players_saw: dict[str, list[str]] | None = None  # `given`, when the players were last asked.


@dataclass(frozen=True)
class Question:
    request: Request
    key: str
    who: str
    for_players: bool


@dataclass(frozen=True)
class Outcome:
    stage: Stage  # If there is a `question`, as far as the command got.
    happened: log.Happened
    question: Question | None = None


def planned(stage: Stage, move: Move) -> tuple[Any, list[int], Any]:
    """The token that moves, its path and its options."""
    token, game = stage.token(move.token), stage.game
    token = token if token.mount == NOBODY else stage.token(token.mount)
    options = parse(game.move_options, move.options)
    routes, cells = game.routes(stage.board, token, options), [token.cell]
    for waypoint in stage.on_map(move.waypoints):
        leg = path(stage.board.land.grid, routes, cells[-1], waypoint)
        if leg is None:
            raise BadInput(f"{token.name} has no way to {stage.label(waypoint)}. Open a door, or put it there by hand.")
        cells += leg
        if len(cells) > MOST_PATH:
            raise BadInput(f"That path is over {MOST_PATH:,} cells long. Move in parts.")
    return token, cells[1:], options


def attempt(before: Stage, seed: int, trying: Attempt, state: Mapping[str, Any] | None = None) -> Outcome:
    stage, command = before.copy(state), trying.command
    action = stage.game.action(command.action) if isinstance(command, Act) else None
    named = [getattr(command, part, None) for part in ("token", "other")] if isinstance(command, Act | Move) else []
    involved = [stage.token(number) for number in named if number is not None]
    kind = "|".join([action.name if action else command.do, *(token.key for token in involved)])
    text = f"{seed}|{trying.salt}|{stage.heard}|{kind}|{stage.unheard.get(kind, 0)}"
    dice = TableDice(text, stage.board.tokens, trying.given, trying.by_hand, trying.asking)
    carrying = [stage.token(t.mount) for t in involved if t.mount != NOBODY and isinstance(command, Move)]
    secret, question = bool(action and action.secret), None
    try:
        headline = _run(dice, stage, command)
    except Needs as needs:
        headline, question = "", _question(stage, dice, needs.request, secret or trying.by_hand)
    stage.settle()
    for remark in stage.remarks:
        remark(dice)
    gm, players = headline if isinstance(headline, Told) else (headline, headline)
    happened = log.Happened(
        headline=gm,
        players_hear="" if secret or any(token.hidden for token in involved + carrying) else players,
        lines=log.lines_of(stage.board.tokens, dice.trace, dice.contexts, trying.overruled, secret, stage.game.private),
        house=games.game(stage.game.name).ledger.leaned_on(dice.leaned_on, stage.setting.rulings),
    )
    if not question and not announce(stage, happened) and any(line["dice"] for line in happened["lines"]):
        stage.unheard[kind] = stage.unheard.get(kind, 0) + 1
    return Outcome(stage, happened, question)


def announce(stage: Stage, happened: log.Happened) -> bool:
    """Adds whatever players hear of a finished command to their log."""
    if entry := log.heard(happened):
        stage.heard, stage.unheard, stage.recent = stage.heard + 1, {}, [*stage.recent, entry][-RECENT:]
    return bool(entry)


def _question(stage: Stage, dice: TableDice, request: Request, gm_only: bool) -> Question:
    token = None if dice.context.who == NOBODY else stage.board.tokens[dice.context.who]
    theirs = token is not None and token.side == PLAYERS and not token.hidden
    secret = gm_only or (isinstance(request, Throw) and request.secret)
    return Question(request, dice.context.key, token.name if token else "", theirs and not secret)


def _run(dice: TableDice, stage: Stage, command: Command) -> Headline:
    if isinstance(command, Move):
        token, cells, options = planned(stage, command)
        if not cells:
            raise BadInput(f"{token.name} is already at {stage.label(token.cell)}. Choose another cell.")
        dice.turn_to(token.number)
        return stage.game.move(dice, stage.board, token, cells, options)
    if isinstance(command, Act):
        return _act(dice, stage, command)
    return edit(stage, command)


def _act(dice: TableDice, stage: Stage, command: Act) -> Headline:
    action = stage.game.action(command.action)
    order = Order[Any, Any](
        token=stage.token(command.token) if action.actor else None,
        other=stage.token(command.other) if action.target == "token" else None,
        hazard=stage.hazard(command.hazard) if action.target == "hazard" else None,
        cells=list(dict.fromkeys(stage.on_map(command.cells))),
        options=parse(action.options, command.options),
        stage=stage,
    )
    if (action.target == "cells" and not order.cells) or (action.target == "cell" and len(order.cells) != 1):
        raise BadInput(f"{action.title} needs {'one cell' if action.target == 'cell' else 'cells'}. Pick on the map.")
    if action.actor:
        if not action.offered(stage.board, order.token):
            raise BadInput(f"{order.token.name} cannot do that now: {action.title}. Choose another action.")
        dice.turn_to(order.token.number)
    return action.run(dice, stage.board, order)
