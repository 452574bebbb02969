"""Cells as SVG geometry. A cell is `UNIT` wide, since browsers draw tiny text badly however far it is zoomed."""

import re
from collections.abc import Iterable

from markupsafe import escape

from caltrop.grid.cells import HEX_RADIUS
from caltrop.table.drawing import MapView

UNIT = 100
INK, PAPER, SECRET = "#2b2118", "#fffcf5", "#7a4fc0"
# Corners lie on a lattice of whole numbers, so that neighbours' edges match exactly.
HEX_CORNERS = ((0, -2), (1, -1), (1, 1), (0, 2), (-1, 1), (-1, -1))
SQUARE_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
Point = tuple[float, float]


def _on_lattice(land: MapView, cell: int) -> tuple[int, int]:
    row, column = divmod(cell, land["columns"])
    return (2 * column + 1 + (row & 1), 3 * row + 2) if land["hexes"] else (2 * column + 1, 2 * row + 1)


def _placed(land: MapView, x: int, y: int) -> Point:
    return x * UNIT / 2, y * UNIT / 2 * (HEX_RADIUS if land["hexes"] else 1)


def centre(land: MapView, cell: int) -> tuple[int, int]:
    x, y = _placed(land, *_on_lattice(land, cell))
    return round(x), round(y)


def _loops(land: MapView, cells: Iterable[int]) -> list[list[Point]]:
    edges = set[tuple[tuple[int, int], tuple[int, int]]]()
    for cell in cells:
        x, y = _on_lattice(land, cell)
        corners = [(x + across, y + down) for across, down in (HEX_CORNERS if land["hexes"] else SQUARE_CORNERS)]
        edges.update(zip(corners, [*corners[1:], corners[0]], strict=True))
    onward: dict[tuple[int, int], list[tuple[int, int]]] = {}
    for start, end in sorted(edge for edge in edges if edge[::-1] not in edges):
        onward.setdefault(start, []).append(end)
    loops = []
    for corner in onward:
        loop = []
        while onward[corner]:
            loop.append(_placed(land, *corner))
            corner = onward[corner].pop()
        if loop:
            loops.append(loop)
    return loops


def outline(land: MapView, cells: Iterable[int], rounded: bool = False) -> str:
    """Path data for the border of some cells, holes included."""
    return "".join(_curved(loop) if rounded else _straight(loop) for loop in _loops(land, cells))


def _straight(loop: list[Point]) -> str:
    return f"M{' '.join(f'{x:.0f},{y:.0f}' for x, y in loop)}Z"


def _curved(loop: list[Point]) -> str:
    middles = [
        f"{(x + u) / 2:.0f},{(y + v) / 2:.0f}" for (x, y), (u, v) in zip(loop, [*loop[1:], loop[0]], strict=True)
    ]
    curves = (f"Q{x:.0f},{y:.0f} {middle}" for (x, y), middle in zip(loop, middles, strict=True))
    return f"M{middles[-1]}{''.join(curves)}Z"


def segments(lines: Iterable[Iterable[float]]) -> str:
    return "".join("M{:.0f},{:.0f} {:.0f},{:.0f}".format(*(UNIT * value for value in line)) for line in lines)


def safe(words: str) -> str:
    """Control characters would make a downloaded SVG unreadable."""
    return str(escape(re.sub(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]", " ", words)))


def text(x: float, y: float, words: str, size: int, fill: str = INK, halo: str = "") -> str:
    """Centred on the point."""
    edge = f' stroke="{halo}" stroke-width="{size / 4:g}" paint-order="stroke"' if halo else ""
    place = f'x="{x:.0f}" y="{y + 0.35 * size:.0f}"'
    return f'<text {place} font-size="{size}" fill="{fill}"{edge}>{safe(words)}</text>'
