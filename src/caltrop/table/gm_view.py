"""All that the GM's page shows. It has each key of the players' view, with more in it."""

from typing import Any, TypedDict

from caltrop.table import drawing, log
from caltrop.table.board import NOBODY, Knowledge
from caltrop.table.contract import Viewer
from caltrop.table.journal import Entry, Position
from caltrop.table.playing import Outcome
from caltrop.table.stage import Stage


class GmToken(drawing.TokenView):
    hidden: bool
    real_dice: bool
    asked: bool
    rides: int | None
    actions: list[str]  # The names of those that it is offered now.


class GmHazard(drawing.HazardView):
    shown: bool  # Players see it.
    obvious: bool  # Everyone knows of it.
    side: str  # Who laid it and so knows of it, or blank.
    known_to: list[int]  # The tokens that have learned of it.
    hint: str


class GmEntry(log.Happened):
    number: int
    undone: bool  # Strike it out.
    last: bool  # `Table.overrule` and `Table.reroll` work on this one.


class GmView(TypedDict):
    id: str
    title: str  # Of the saved game. `name` is the scene's, which players see.
    revision: int
    can_undo: bool
    can_redo: bool
    name: str
    about: str
    game: str
    scale: str
    sides: list[str]
    rulings: dict[str, str]
    forecast: dict[str, Any]  # `scene.Aim`, with `goal` and `build_in` as lists of cells.
    map: drawing.MapView
    tokens: list[GmToken]
    hazards: list[GmHazard]
    areas: list[drawing.AreaView]
    hints: list[drawing.HintView]
    actions: list[str]  # The names of those for the whole table that suit it now.
    round: int
    side: str
    banner: list[str]
    log: list[GmEntry]  # The latest, oldest first.
    so_far: list[log.Line]
    ask: drawing.AskView | None
    players_asked: bool  # Their screen has the question too. Either may answer.


def gm_entry(entry: Entry, at: Position) -> GmEntry:
    happened: log.Happened = entry.lines[0]
    last = entry.number == at.last.number and bool(entry.command) and not at.pending
    return GmEntry(**happened, number=entry.number, undone=entry.undone, last=last)


def gm_view(id: str, at: Position, stage: Stage, paused: Outcome | None, entries: list[GmEntry]) -> GmView:
    stage, question = (paused.stage, paused.question) if paused else (stage, None)
    setting, board, aim = stage.setting, stage.board, stage.setting.forecast
    return GmView(
        id=id,
        title=at.title,
        revision=at.revision,
        can_undo=at.can_undo,
        can_redo=at.can_redo,
        name=setting.name,
        about=setting.about,
        game=stage.game.name,
        scale=stage.game.scale,
        sides=list(setting.sides),
        rulings=setting.rulings,
        forecast={**aim.model_dump(), "goal": stage.cells(aim.goal), "build_in": stage.cells(aim.build_in)},
        map=drawing.map_view(stage.layout),
        tokens=[_token(stage, token) for token in stage.tokens()],
        hazards=_hazards(stage),
        areas=drawing.area_views(stage, Viewer.GM),
        hints=drawing.hint_views(stage),
        actions=[a.name for a in stage.game.actions if not a.actor and a.in_combat in (None, board.round > 0)],
        round=board.round,
        side="" if board.side == NOBODY else setting.sides[board.side],
        banner=list(stage.game.banner(board, Viewer.GM)),
        log=entries,
        so_far=paused.happened["lines"] if paused else [],
        ask=drawing.ask_view(stage, question) if question else None,
        players_asked=bool(question and question.for_players),
    )


def _token(stage: Stage, token: Any) -> GmToken:
    return GmToken(
        **drawing.token_view(stage, token, token.number, Viewer.GM),
        hidden=token.hidden,
        real_dice=token.real_dice,
        asked=token.asked,
        rides=None if token.mount == NOBODY else token.mount,
        actions=[action.name for action in stage.game.actions if action.actor and action.offered(stage.board, token)],
    )


def _hazards(stage: Stage) -> list[GmHazard]:
    hazards, known = stage.hazards(), Knowledge.KNOWN
    aware = [token for token in stage.tokens() if max(token.knows, default=0) >= known]
    views = drawing.hazard_views(stage, ((hazard, hazard.number, Viewer.GM) for hazard in hazards))
    return [
        GmHazard(
            **view,
            shown=hazard.shown,
            obvious=hazard.obvious,
            side="" if hazard.side == NOBODY else stage.setting.sides[hazard.side],
            known_to=[token.number for token in aware if token.knows[hazard.number] >= known],
            hint=hazard.hint,
        )
        for hazard, view in zip(hazards, views, strict=True)
    ]
