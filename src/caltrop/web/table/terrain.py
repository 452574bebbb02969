"""Draws the land. Colours are attributes and not styles, so the same drawing serves a page and a download."""

import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from caltrop.grid.cells import HEX_RADIUS, ROW_PITCH
from caltrop.grid.labels import column_name
from caltrop.table.drawing import MapView
from caltrop.web.table.shapes import INK, PAPER, UNIT, centre, outline, safe, segments, text


class Paint(NamedTuple):
    title: str
    colour: str
    ink: str = ""
    texture: str = ""  # Path data, stroked in `ink` on a tile of `TILE`.


TILE = 170
OVER_PICTURE = 0.42  # The opacity of paint, so that the picture shows through.
DOTS = "M20 30h1M75 18h1M130 44h1M48 84h1M104 98h1M152 122h1M24 140h1M84 150h1"
TUFTS = "M30 50l-7-13m7 13v-17m0 17l8-13M120 90l-7-13m7 13v-17m0 17l8-13M62 150l-6-11m6 11l6-13"
TREES = "M22 66l20-44 20 44zm20 0v12M106 140l22-50 22 50zm22 0v12"
WAVES = "M14 44q12-12 24 0t24 0M96 128q12-12 24 0t24 0"
RAPIDS = "M20 26l16 14-16 14m20-28l16 14-16 14M104 110l16 14-16 14m20-28l16 14-16 14"
BUBBLES = "M34 44a8 8 0 1 0 1 0M120 110a11 11 0 1 0 1 0M60 132a4 4 0 1 0 1 0"
HATCH = "M12 52l40-40M26 62l36-36M104 24l42 42M96 40l32 32M22 108l42 42M40 104l30 30M104 152l44-44M122 156l32-32"
GROUND = {
    "firm": Paint("Firm", "#dccaa2", "#c6b184", "M30 40h8M118 70h1M70 128h10M146 150h1"),
    "stone": Paint("Stone", "#c2bdb2", "#aca69a", "M24 40l16 6 8 14M112 118l18-8 14 4M120 36h1M50 136h1"),
    "sand": Paint("Sand", "#efe0ab", "#cdb672", DOTS),
    "grass": Paint("Grass", "#adc07e", "#88a05a", TUFTS),
    "soft": Paint("Soft", "#a68a66", "#886c4b", "M18 40h34M34 52h26M100 116h40M92 128h24"),
    "forest": Paint("Forest", "#709662", "#4d7345", TREES),
    "solid": Paint("Solid", "#463e37", "#564d44", HATCH),
}
WATER = {
    "dry": Paint("Dry", GROUND["firm"].colour),
    "shallow": Paint("Shallow", "#a3d0d8", "#d9f0f2", WAVES),
    "fast": Paint("Fast", "#8cc5da", "#f0fafc", RAPIDS),
    "waist": Paint("Waist", "#72b0cd", "#b2daea", WAVES),
    "deep": Paint("Deep", "#4784b2", "#7fb2d6", WAVES),
    "flooded": Paint("Flooded", "#2b5482", "#5580ae", BUBBLES),
}


def ground(land: MapView, picture_url: str) -> list[str]:
    whole, picture = outline(land, range(land["columns"] * land["rows"])), land["picture"]
    drawn = [_patterns(land), f'<path d="{whole}" fill="url(#paint-firm)"/>']
    if picture:
        x, y, width, height = (UNIT * picture[key] for key in ("left", "top", "width", "height"))
        place = f'x="{x:.1f}" y="{y:.1f}" width="{width:.1f}" height="{height:.1f}"'
        drawn.append(f'<image href="{safe(picture_url)}" {place} preserveAspectRatio="none"/>')
    opacity = OVER_PICTURE if picture else 1
    drawn.append(f'<g opacity="{opacity}">{"".join(_paints(land))}</g>')
    drawn += [_level(land, int(level), cells) for level, cells in sorted(land["levels"].items())]
    drawn.append(f'<path d="{whole}" fill="url(#grid)"/>')
    drawn.append(f'<path d="{whole}" fill="none" stroke="#6b5d4d" stroke-width="5"/>')
    if "solid" in land["ground"]:
        rock = outline(land, land["ground"]["solid"])
        drawn.append(
            f'<g opacity="{opacity}">'
            f'<path d="{rock}" fill="none" stroke="#000" stroke-opacity=".13" stroke-width="34"/>'
            f'<path d="{rock}" fill="url(#paint-solid)" stroke="#241e19" stroke-width="7"/></g>'
        )
    return [*drawn, f'<path class="dusk" d="{whole}" fill="none"/>', _margins(land)]


def _paints(land: MapView) -> Iterator[str]:
    def painted(name: str, paint: Paint, edge: str, width: int) -> str:
        return f'<path d="{edge}" fill="url(#paint-{name})" stroke="{paint.ink}" stroke-width="{width}"/>'

    for name, paint in GROUND.items():
        if name in land["ground"] and name != "solid":
            yield painted(name, paint, outline(land, land["ground"][name], land["hexes"] and name != "stone"), 3)
    depths = [name for name in WATER if name in land["water"]]
    for place, name in enumerate(depths):  # Each lies under all that are deeper, so a river has one shore.
        cells = [cell for deeper in depths[place:] for cell in land["water"][deeper]]
        yield painted(name, WATER[name], outline(land, cells, rounded=True), 2 if place else 6)


def _patterns(land: MapView) -> str:
    tiles = [
        f'<pattern id="paint-{name}" width="{TILE}" height="{TILE}" patternUnits="userSpaceOnUse">'
        f'<rect x="-9" y="-9" width="{2 * TILE}" height="{2 * TILE}" fill="{paint.colour}"/>'
        f'<path d="{paint.texture}" fill="none" stroke="{paint.ink}" stroke-width="4"/></pattern>'
        for name, paint in {**GROUND, **WATER}.items()
        if paint.texture
    ]
    height, lines = float(UNIT), f"M0 0H{UNIT}V{UNIT}H0Z"
    if land["hexes"]:
        height, half, step = 2 * UNIT * ROW_PITCH, UNIT / 2, UNIT * HEX_RADIUS / 2
        hexagon = f"M{half} 0l{half} {step}v{2 * step}l{-half} {step}l{-half} {-step}v{-2 * step}z"
        lines = f"{hexagon}M{half} {4 * step}v{2 * step}"
    grid = f'<path d="{lines}" fill="none" stroke="{INK}" stroke-opacity=".24" stroke-width="2.2"/>'
    tiles.append(f'<pattern id="grid" width="{UNIT}" height="{height}" patternUnits="userSpaceOnUse">{grid}</pattern>')
    return f"<defs>{''.join(tiles)}</defs>"


def _level(land: MapView, level: int, cells: list[int]) -> str:
    members = set(cells)
    firsts = [centre(land, cell) for cell in cells if members.isdisjoint((cell - 1, cell - land["columns"]))]
    shade = f'fill="{"#fff" if level > 0 else "#000"}" fill-opacity="{min(0.45, 0.1 + 0.07 * abs(level)):.2f}"'
    labels = "".join(text(x, y, f"{level:+}", 30, "#5c4526", PAPER) for x, y in firsts)
    return f'<g><path d="{outline(land, cells)}" {shade} stroke="#6f5430" stroke-width="5"/>{labels}</g>'


def _margins(land: MapView) -> str:
    columns = (text(centre(land, n)[0], -30, column_name(n), 30, "#8d7f6b") for n in range(land["columns"]))
    rows = (text(-36, centre(land, n * land["columns"])[1], str(n + 1), 30, "#8d7f6b") for n in range(land["rows"]))
    return f"<g>{''.join(columns)}{''.join(rows)}</g>"


def walls(land: MapView) -> list[str]:
    lines = segments(land["walls"])
    drawn = (
        f'<g fill="none"><path d="{lines}" stroke="{PAPER}" stroke-opacity=".5" stroke-width="19"/>'
        f'<path d="{lines}" stroke="#241e19" stroke-width="12"/></g>'
    )
    return [drawn, *map(_door, land["doors"])]


def _door(door: dict[str, Any]) -> str:
    x1, y1, x2, y2 = (UNIT * value for value in door["at"])
    length, angle = math.hypot(x2 - x1, y2 - y1), math.degrees(math.atan2(y2 - y1, x2 - x1))
    swing = ' transform="rotate(-65)"' if door["open"] else ""
    return (
        f'<g class="door{" open" * door["open"]}" transform="translate({x1:.0f} {y1:.0f}) rotate({angle:.0f})">'
        f'<path d="M0 0H{length:.0f}" stroke="#7a4a1c" stroke-width="4" stroke-dasharray="4 10"/>'
        f'<rect y="-10" width="{length:.0f}" height="20" rx="4"{swing}'
        ' fill="#c98a3c" stroke="#3d2610" stroke-width="4"/></g>'
    )
