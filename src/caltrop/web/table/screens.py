"""What each screen shows, drawn from one view and nothing else."""

import functools
import json
from typing import Any, NamedTuple

from caltrop import games
from caltrop.grid.labels import label
from caltrop.table.gm_view import GmView, gm_view
from caltrop.table.log import speaker
from caltrop.table.player_view import PlayerView
from caltrop.table.stage import Stage
from caltrop.table.table import Table
from caltrop.web.pages import TEMPLATES
from caltrop.web.table import pieces, settings
from caltrop.web.table.layers import Parts, View, layers

GM_DATA = (
    "revision",
    "title",
    "can_undo",
    "can_redo",
    "sides",
    "forecast",
    "map",
    "tokens",
    "hazards",
    "hints",
    "actions",
)
TOKEN_ROW = ("id", "name", "side", "ours", "down", "turn", "health", "hidden", "lines")


class Screen(NamedTuple):
    parts: Parts
    data: dict[str, Any]  # For the page's scripts.


CURTAIN = Screen({}, {"size": None})


def _part(macro: str, *values: object) -> str:
    return _drawn(macro, json.dumps(values))


@functools.lru_cache(maxsize=2048)
def _drawn(macro: str, values: str) -> str:
    """Kept, since a command leaves most lines of the log and the roster as they were."""
    return str(getattr(_macros(), macro)(*json.loads(values))).strip()


@functools.cache
def _macros() -> Any:
    helpers = {"pieces": pieces, "settings": settings, "game_named": games.game, "speaker": speaker}
    return TEMPLATES.get_template("table/parts.html").make_module(helpers)


def _rows(view: View, macro: str) -> list[str]:
    tokens = sorted(view["tokens"], key=lambda token: (not token["ours"], token["side"]))
    return [_part(macro, {key: token.get(key) for key in TOKEN_ROW}) for token in tokens]


def _status(view: View) -> list[str]:
    return [_part("status", view["round"], view["side"], view["banner"])]


def _size(view: View) -> list[float]:
    return [view["map"]["width"], view["map"]["height"]]


def player_screen(view: PlayerView) -> Screen:
    columns = view["map"]["columns"]
    notes = [(label(columns, hint["cell"]), hint["text"]) for hint in view["hints"]]
    known = {(hazard["symbol"], hazard["colour"], hazard["name"]): None for hazard in view["hazards"]}
    known |= {("■", area["colour"], area["title"]): None for area in view["areas"]}
    parts = {
        **layers(view, "picture/"),
        "heading": [_part("heading", view["name"], view["scale"])],
        "status": _status(view),
        "roster": _rows(view, "player_row"),
        "legend": [_part("legend", *entry) for entry in known],
        "clues": [_part("clue", *note) for note in notes],
        "log": [_part("heard", entry) for entry in reversed(view["log"])],
        "ask": [_part("ask", view["ask"], view["so_far"], False, False)] if view["ask"] else [],
    }
    return Screen(parts, {"size": _size(view), "game": view["game"]})


def gm_screen(view: GmView) -> Screen:
    aim, picture = view["forecast"], view["map"]["picture"]
    parts = {
        **layers(view, _pictures_at(view["id"])),
        "status": _status(view),
        "roster": _rows(view, "gm_row"),
        "about": [_part("about", view["about"])] if view["about"] else [],
        "log": [_part("entry", entry, view["game"]) for entry in reversed(view["log"])],
        "ask": [_part("ask", view["ask"], view["so_far"], True, view["players_asked"])] if view["ask"] else [],
        "settings": [
            _part("scene_form", view["name"], view["about"], view["sides"]),
            _part("aim_form", view["sides"], aim["attackers"], aim["rounds"], aim["budget"]),
            _part("rulings_form", view["game"], view["rulings"]),
            *([_part("picture_form", picture)] if picture else []),
        ],
    }
    return Screen(parts, {"size": _size(view), **{key: value for key, value in view.items() if key in GM_DATA}})


def frame(table: Table, stage: Stage) -> Parts:
    """The GM's map of any state, such as a step of a replay, for `hold` in `screen.js`. It changes no game."""
    return layers(gm_view(table.id, table.journal.now(), stage, None, []), _pictures_at(table.id))


def _pictures_at(id: str) -> str:
    return f"/table/{id}/picture/"
