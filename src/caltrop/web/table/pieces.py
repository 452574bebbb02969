"""Draws tokens, hazards, areas and hints from either view. Each is one SVG element."""

import math
import zlib
from collections.abc import Mapping, Sequence
from typing import Any

from caltrop.table.drawing import AreaView, HintView, MapView
from caltrop.web.table.shapes import INK, PAPER, SECRET, centre, outline, safe, text

Piece = Mapping[str, Any]  # A token or hazard of either view. The GM's have more keys.
OURS = "#23629c"
# Picked by the side's name: its place in a list would count the sides that players have not met.
THEIRS = ("#a8322a", "#a3500f", "#8c2f5c", "#6d3b22", "#84231f", "#5d5a14")
RADIUS, MOST_NAME = 40, 14


def side_colour(token: Piece) -> str:
    return OURS if token["ours"] else THEIRS[zlib.crc32(token["side"].encode(errors="replace")) % len(THEIRS)]


def initials(name: str) -> str:
    first, *rest = name.split() or ["?"]
    if not rest:
        return first[:2]
    return first[0] + (rest[-1][:3] if rest[-1].isdigit() else rest[-1][0].upper())


def _health_colour(share: float) -> str:
    return "#58b447" if share > 0.66 else "#eab32c" if share > 0.33 else "#e5412f"


def _tip(piece: Piece) -> str:
    return f"<title>{safe(chr(10).join([piece['name'], *piece['lines']]))}</title>"


def _badge(x: float, y: float, words: str) -> str:
    if not words:
        return ""
    width = 16 + 14 * len(words)
    box = f'x="{x - width / 2:.0f}" y="{y - 15:.0f}" width="{width}" height="30" rx="15"'
    return f'<rect {box} fill="{INK}" stroke="{PAPER}" stroke-width="2"/>{text(x, y, words, 22, PAPER)}'


def _pointer(land: MapView, cell: int, toward: int | None, colour: str) -> str:
    """About the origin."""
    if toward is None or toward == cell:
        return ""
    (x, y), (u, v) = centre(land, cell), centre(land, toward)
    turn = f'transform="rotate({math.degrees(math.atan2(v - y, u - x)):.0f})"'
    return f'<path d="M44-16L68 0 44 16Z" fill="{colour}" stroke="{PAPER}" stroke-width="3" {turn}/>'


def _marks(land: MapView, piece: Piece, down: int = 0) -> str:
    marks = ((centre(land, cell), words) for cell, words in piece["marks"])
    return "".join(text(x, y + down, words, 26, INK, PAPER) for (x, y), words in marks)


def tokens(land: MapView, views: Sequence[Piece]) -> list[str]:
    """Tokens that share a cell shrink and spread, so that each can be picked up."""
    crowds: dict[int, list[int]] = {}
    for token in views:
        if not token["riding"]:
            crowds.setdefault(token["cell"], []).append(token["id"])
    drawn = []
    for token in sorted(views, key=lambda token: token["riding"]):
        crowd = crowds.get(token["cell"], [])
        if token["riding"]:
            drawn.append(_token(land, token, 22, -24, 0.66))
        elif len(crowd) > 1:
            angle = math.tau * (crowd.index(token["id"]) / len(crowd) + 0.625)
            drawn.append(_token(land, token, 25 * math.cos(angle), 25 * math.sin(angle), 0.64))
        else:
            drawn.append(_token(land, token, 0, 0, 1))
    return drawn


def _token(land: MapView, token: Piece, across: float, down: float, scale: float) -> str:
    (x, y), colour, hidden = centre(land, token["cell"]), side_colour(token), token.get("hidden", False)
    rim = (
        f'stroke="{SECRET}" stroke-width="8" stroke-dasharray="8 13"'
        if hidden
        else f'stroke="{PAPER}" stroke-width="5"'
    )
    face = "#6f675f" if token["down"] else colour
    parts = [
        _tip(token),
        '<circle class="halo" r="52" fill="none"/>',
        '<circle r="50" fill="#ffd75e" fill-opacity=".55" stroke="#e8a800" stroke-width="6"/>' * token["turn"],
        _pointer(land, token["cell"], token["facing"], colour),
        f'<circle cy="4" r="{RADIUS + 3}" fill-opacity=".3"/>' * (not hidden),
        f'<circle r="{RADIUS}" fill="{face}" fill-opacity="{0.55 if hidden else 1}" {rim}/>',
        f'<path d="M-26 26L26-26" stroke="{colour}" stroke-width="14"/>' * token["down"],
        text(0, 0, initials(token["name"]), 34, PAPER),
    ]
    if token["health"] is not None and token["health"] < 1:
        left = f'stroke="{_health_colour(token["health"])}" stroke-dasharray="{max(0, token["health"]):.2f} 2"'
        ring = f'<circle r="{RADIUS}" fill="none" stroke-width="8"'
        parts.append(f'{ring} stroke="{INK}"/>{ring} pathLength="1" transform="rotate(-90)" {left}/>')
    place = f"translate({x + across:.0f} {y + down:.0f}) scale({scale})"
    body = "".join(parts) + _badge(30, -34, token["badge"])
    return f'<g id="token-{token["id"]}" class="token" data-token="{token["id"]}" transform="{place}">{body}</g>'


def names(land: MapView, views: Sequence[Piece]) -> list[str]:
    """One for each cell, a rider's for choice."""
    named = {centre(land, token["cell"]): token for token in sorted(views, key=lambda token: token["riding"])}
    return [
        f'<g id="name-{token["id"]}" transform="translate({x} {y})">'
        f"{text(0, 55, _cut(token['name']), 27, INK, PAPER)}</g>"
        for (x, y), token in named.items()
    ]


def _cut(name: str) -> str:
    return name if len(name) <= MOST_NAME else name[: MOST_NAME - 1] + "…"


def footprints(land: MapView, views: Sequence[Piece]) -> list[str]:
    return [
        f'<g><path d="{outline(land, token["cells"], rounded=True)}" fill="{side_colour(token)}" fill-opacity=".3"'
        f' stroke="{SECRET if token.get("hidden") else side_colour(token)}" stroke-width="5"/>{_marks(land, token)}</g>'
        for token in views
        if len(token["cells"]) > 1 or token["marks"]
    ]


def hazard(land: MapView, view: Piece) -> str:
    colour, secret, marked = view["colour"], not view.get("shown", True), dict(view["marks"])
    rim = f'stroke="{SECRET}" stroke-dasharray="12 13"' if secret else f'stroke="{colour}"'
    symbols = "".join(
        text(x, y - 14 * (cell in marked), view["symbol"], 30 if cell in marked else 46, colour, PAPER)
        for cell in view["cells"]
        for x, y in [centre(land, cell)]
    )
    x, y = centre(land, view["cells"][0])
    bar = ""
    if view["health"] is not None and view["health"] < 1:
        left = f'd="M-30 36h{60 * max(0, view["health"]):.0f}" stroke="{_health_colour(view["health"])}"'
        bar = f'<path d="M-30 36h60" stroke="{INK}" stroke-width="11"/><path {left} stroke-width="7"/>'
    return (
        f'<g class="hazard{" secret" * secret}">{_tip(view)}'
        f'<path d="{outline(land, view["cells"])}" fill="{colour}" fill-opacity="{0.14 if secret else 0.3}" {rim}'
        f' stroke-width="6"/><g opacity="{0.35 if view["down"] else 0.7 if secret else 1}">{symbols}</g>'
        f'{_marks(land, view, 18)}<g transform="translate({x} {y})">'
        f"{_pointer(land, view['cells'][0], view['facing'], colour)}{bar}{_badge(26, -32, view['badge'])}</g></g>"
    )


def area(land: MapView, view: AreaView) -> str:
    paint = f'fill="{view["colour"]}" fill-opacity=".38" stroke="{view["colour"]}" stroke-width="4"'
    return f'<path d="{outline(land, view["cells"], rounded=True)}" {paint}><title>{safe(view["title"])}</title></path>'


def zone(land: MapView, cells: Sequence[int], title: str, colour: str, kind: str) -> str:
    """The goal, or where defenders may build."""
    x, y = centre(land, min(cells))
    paint = f'fill="{colour}" fill-opacity=".1" stroke="{colour}" stroke-width="6" stroke-dasharray="1 13"'
    return f'<g class="{kind}"><path d="{outline(land, cells)}" {paint}/>{text(x, y, title, 26, colour, PAPER)}</g>'


def hint(land: MapView, view: HintView) -> str:
    x, y = centre(land, view["cell"])
    return (
        f'<g class="clue" transform="translate({x} {y})"><title>{safe(view["text"])}</title>'
        f'<circle r="22" fill="#ffe9a3" stroke="#8a6510" stroke-width="4"/>{text(0, 0, "?", 30, "#6b4c05")}</g>'
    )
