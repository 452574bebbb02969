"""A view's map as layers of SVG elements, and as one picture."""

import base64
from collections.abc import Mapping
from typing import Any
from urllib.parse import quote

from caltrop.table.drawing import MapView
from caltrop.web.table import pieces, terrain
from caltrop.web.table.shapes import UNIT

View = Mapping[str, Any]  # A `GmView` or a `PlayerView`.
Parts = dict[str, list[str]]  # Elements, by the id of the one that holds them on the page.
MARGIN = 70  # Room for the letters and numbers.
LOOK = {
    "font-family": "Segoe UI, Roboto, Helvetica, Liberation Sans, DejaVu Sans, sans-serif",
    "font-weight": "700",
    "text-anchor": "middle",
    "stroke-linejoin": "round",
    "stroke-linecap": "round",
}
MOST_LANDS = 8
_lands: dict[tuple[str, str], Parts] = {}


def layers(view: View, pictures_at: str) -> Parts:
    """Bottom first. `pictures_at` is the address that the picture's name is added to."""
    land = view["map"]
    key = (land["key"], pictures_at)
    if not (drawn := _lands.get(key)):
        if len(_lands) >= MOST_LANDS:
            _lands.clear()
        drawn = _lands[key] = _land(land, pictures_at + quote(land["picture"]["file"]) if land["picture"] else "")
    return {**drawn, **_pieces(view)}


def _land(land: MapView, picture_url: str) -> Parts:
    return {"ground": terrain.ground(land, picture_url), "walls": terrain.walls(land)}


def _pieces(view: View) -> Parts:
    land, aim = view["map"], view.get("forecast", {})
    zones = (("build_in", "Build", "#25607c"), ("goal", "Goal", "#2f7a1f"))
    return {
        "zones": [pieces.zone(land, aim[key], title, colour, key) for key, title, colour in zones if aim.get(key)],
        "areas": [pieces.area(land, area) for area in view["areas"]],
        "hazards": [pieces.hazard(land, hazard) for hazard in view["hazards"]],
        "footprints": pieces.footprints(land, view["tokens"]),
        "hints": [pieces.hint(land, hint) for hint in view["hints"]],
        "tokens": pieces.tokens(land, view["tokens"]),
        "names": pieces.names(land, view["tokens"]),
    }


def whole_svg(view: View, picture: tuple[bytes, str] | None, pixels: int) -> str:
    """A file that stands alone, `pixels` along its longer side."""
    land = view["map"]
    inline = f"data:{picture[1]};base64,{base64.b64encode(picture[0]).decode()}" if picture else ""
    width, height = (round(UNIT * land[side]) + 2 * MARGIN for side in ("width", "height"))
    scale, box = pixels / max(width, height), f"{-MARGIN} {-MARGIN} {width} {height}"
    look = " ".join(f'{name}="{value}"' for name, value in LOOK.items())
    drawn = {**_land(land, inline), **_pieces(view), "zones": []}
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width * scale:.0f}" height="{height * scale:.0f}"'
        f' viewBox="{box}" {look}><rect x="{-MARGIN}" y="{-MARGIN}" width="{width}" height="{height}" fill="#f4ecdc"/>'
        f"{''.join(element for layer in drawn.values() for element in layer)}</svg>"
    )
