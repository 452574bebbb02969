"""The parts of a view, as plain JSON. The GM's view has all that the players' has, so one routine can draw both.

Cells are numbers, `row * columns + column`. Points are in cell widths: `grid.cells.centre` places a cell.
"""

import functools
import json
from collections.abc import Iterable
from typing import Any, TypedDict

from caltrop.dice.trace import Decision
from caltrop.grid.build import extent
from caltrop.odds import words
from caltrop.table.board import NOBODY, PLAYERS
from caltrop.table.contract import Viewer
from caltrop.table.layout import Layout, land_of
from caltrop.table.playing import Question
from caltrop.table.stage import Stage
from caltrop.table.table_dice import digest


class MapView(TypedDict):
    key: str  # Changes whenever anything else here does, so a page can keep what it has drawn.
    hexes: bool
    columns: int
    rows: int
    width: float
    height: float
    ground: dict[str, list[int]]  # Cells, by `scene.GroundName`. Firm, dry and level cells are left out.
    water: dict[str, list[int]]
    levels: dict[str, list[int]]  # By height, such as "-1".
    walls: list[list[float]]  # [x1, y1, x2, y2]
    doors: list[dict[str, Any]]  # {"at": [x1, y1, x2, y2], "open": bool}
    picture: dict[str, Any] | None  # {"file", "left", "top", "width", "height"}. `Table.picture(file)` has it.


class PieceView(TypedDict):
    id: int  # The GM's are the ones that commands take. The players' are numbered apart, and name nothing.
    name: str
    cells: list[int]
    lines: list[str]  # The rest is from the game's `Look`.
    badge: str
    down: bool
    health: float | None
    marks: list[tuple[int, str]]
    facing: int | None


class TokenView(PieceView):
    cell: int
    side: str
    ours: bool  # On the players' side.
    riding: bool
    turn: bool


class HazardView(PieceView):
    kind: str
    symbol: str
    colour: str


class AreaView(TypedDict):
    title: str
    cells: list[int]
    colour: str


class HintView(TypedDict):
    cell: int
    text: str


class AskView(TypedDict):
    """A real die or a decision that the table waits for. Answer with the faces, their total, or an option's name."""

    id: str  # For `Table.answer_as_player`.
    who: str
    prompt: str
    why: str
    rule: str
    count: int  # 0 for a decision.
    sides: int
    options: list[str]
    default: int


@functools.lru_cache(maxsize=16)
def map_view(layout: Layout) -> MapView:
    """Shared between views: do not change it."""
    land, (width, height) = land_of(layout), extent(layout.hexes, layout.columns, layout.rows)
    picture = layout.picture and {"width": width, "height": height, **layout.picture.model_dump(exclude_none=True)}
    view = MapView(
        key="",
        hexes=layout.hexes,
        columns=layout.columns,
        rows=layout.rows,
        width=width,
        height=height,
        ground=_patches(kind.name.lower() if kind else "" for kind in land.ground),
        water=_patches(kind.name.lower() if kind else "" for kind in land.water),
        levels=_patches(str(level or "") for level in land.height),
        walls=[list(wall) for wall in layout.walls],
        doors=[door.model_dump(mode="json") for door in layout.doors],
        picture=picture or None,
    )
    view["key"] = digest(json.dumps(view))
    return view


def _patches(names: Iterable[str]) -> dict[str, list[int]]:
    found: dict[str, list[int]] = {}
    for cell, name in enumerate(names):
        if name:
            found.setdefault(name, []).append(cell)
    return found


def _piece_view(id: int, name: str, cells: Iterable[int], look: Any) -> PieceView:
    return PieceView(
        id=id,
        name=name,
        cells=sorted(cells),
        lines=list(look.lines),
        badge=look.badge,
        down=bool(look.down),
        health=look.health,
        marks=sorted(look.marks.items()),
        facing=look.facing,
    )


def token_view(stage: Stage, token: Any, id: int, viewer: Viewer) -> TokenView:
    look, mount = stage.game.token_look(stage.board, token, viewer), token.mount
    return TokenView(
        **_piece_view(id, token.name, look.cells or [token.cell], look),
        cell=token.cell,
        side=stage.setting.sides[token.side],
        ours=token.side == PLAYERS,
        riding=mount != NOBODY and (viewer is Viewer.GM or not stage.board.tokens[mount].hidden),
        turn=stage.board.turn == token.number,
    )


def hazard_views(stage: Stage, hazards: Iterable[tuple[Any, int, Viewer]]) -> list[HazardView]:
    kinds = {kind.name: kind for kind in stage.game.hazards}
    return [
        HazardView(
            **_piece_view(id, kind.title, hazard.cells, stage.game.hazard_look(stage.board, hazard, viewer)),
            kind=kind.name,
            symbol=kind.symbol,
            colour=kind.colour,
        )
        for hazard, id, viewer in hazards
        for kind in [kinds[hazard.kind]]
    ]


def area_views(stage: Stage, viewer: Viewer) -> list[AreaView]:
    areas = stage.game.areas(stage.board, viewer)
    return [AreaView(title=area.title, cells=sorted(area.cells), colour=area.colour) for area in areas]


def hint_views(stage: Stage) -> list[HintView]:
    hints = sorted({(hazard.hint_at, hazard.hint) for hazard in stage.hazards() if hazard.hint})
    return [HintView(cell=cell, text=text) for cell, text in hints]


def ask_view(stage: Stage, question: Question) -> AskView:
    request = question.request
    count, sides = (0, 0) if isinstance(request, Decision) else (request.count, request.sides)
    return AskView(
        id=digest(f"{stage.heard}|{question.key}"),
        who=question.who,
        prompt=request.why if isinstance(request, Decision) else words.prompt(request),
        why=request.why,
        rule=request.rule,
        count=count,
        sides=sides,
        options=list(request.options) if isinstance(request, Decision) else [],
        default=request.default if isinstance(request, Decision) else 0,
    )
