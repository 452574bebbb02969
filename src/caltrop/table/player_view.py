"""The one way out to the players. Whatever `player_view` does not name, they do not get."""

from typing import Any, TypedDict

from caltrop.table import drawing, log
from caltrop.table.board import NOBODY, PLAYERS
from caltrop.table.contract import Viewer
from caltrop.table.playing import Outcome
from caltrop.table.stage import Stage


class PlayerView(TypedDict):
    """It has no revision, which would count secret commands. Send it only when it differs from the last one sent."""

    name: str
    game: str
    scale: str
    map: drawing.MapView
    tokens: list[drawing.TokenView]
    hazards: list[drawing.HazardView]
    areas: list[drawing.AreaView]
    hints: list[drawing.HintView]
    round: int  # 0 out of combat.
    side: str  # Whose turn it is, or blank.
    banner: list[str]
    log: list[log.HeardEntry]  # The latest, oldest first.
    so_far: list[log.HeardLine]  # Of a command that is waiting.
    ask: drawing.AskView | None


def player_view(stage: Stage, paused: Outcome | None = None, asked: bool = False) -> PlayerView:
    """`paused` is a command as far as it had got when the players were last asked, and `asked` that they still are."""
    stage = paused.stage if paused else stage
    tokens = sorted((token for token in stage.tokens() if not token.hidden), key=lambda token: token.seen)
    hazards = sorted((h for h in stage.hazards() if h.shown), key=lambda hazard: (min(hazard.cells), hazard.kind))
    return PlayerView(
        name=stage.setting.name,
        game=stage.game.name,
        scale=stage.game.scale,
        map=drawing.map_view(stage.layout),
        tokens=[drawing.token_view(stage, token, token.seen, _viewer(token)) for token in tokens],
        hazards=drawing.hazard_views(stage, ((hazard, id, _viewer(hazard)) for id, hazard in enumerate(hazards))),
        areas=drawing.area_views(stage, Viewer.ONLOOKER),
        hints=drawing.hint_views(stage),
        round=stage.board.round,
        side="" if stage.board.side == NOBODY else stage.setting.sides[stage.board.side],
        banner=list(stage.game.banner(stage.board, Viewer.ONLOOKER)),
        log=stage.recent,
        so_far=log.heard_lines(paused.happened["lines"]) if paused else [],
        ask=drawing.ask_view(stage, paused.question) if asked and paused and paused.question else None,
    )


def _viewer(piece: Any) -> Viewer:
    return Viewer.OWNER if piece.side == PLAYERS else Viewer.ONLOOKER
