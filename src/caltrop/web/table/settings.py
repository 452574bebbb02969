"""The forms of the Scene tab, as commands."""

import re
from collections.abc import Mapping
from typing import Any

from caltrop.errors import BadInput
from caltrop.names import quoted, slug

Fields = Mapping[str, str]
LISTS = {"tools": "shovel 2", "materials": "caltrops 120, stakes 60", "builders": "power 2"}  # With an example.


def scene(fields: Fields) -> dict[str, Any]:
    sides = [side.strip() for side in fields.get("sides", "").splitlines() if side.strip()]
    return {"do": "set-scene", "name": fields.get("name", "").strip(), "about": fields.get("about"), "sides": sides}


def aim(fields: Fields) -> dict[str, Any]:
    given = {name: value.strip() for name, value in fields.items() if value.strip()}
    budget: dict[str, Any] = {name: given[name] for name in ("people", "hours", "silver") if name in given}
    budget |= {name: _pairs(name, given[name]) for name in LISTS if name in given}
    return {
        "do": "set-scene",
        "attackers": given.get("attackers"),
        "rounds": given.get("rounds"),
        "budget": budget or None,
    }


def _pairs(name: str, typed: str) -> dict[str, str]:
    found = {}
    for part in filter(str.strip, re.split(r"[,;]", typed)):
        words = re.sub(r"[:=]", " ", part).split()
        if len(words) < 2 or slug(" ".join(words[:-1])) in found:
            raise BadInput(f"{name} cannot hold {quoted(part.strip())}. Name each once, like {LISTS[name]}.", name)
        found[slug(" ".join(words[:-1]))] = words[-1]
    return found


def written(pairs: Mapping[str, object]) -> str:
    return ", ".join(f"{name} {str(value).removesuffix('.0')}" for name, value in pairs.items())


def rulings(fields: Fields) -> dict[str, Any]:
    return {"do": "set-scene", "rulings": dict(fields)}


def picture(fields: Fields) -> dict[str, Any]:
    return {"do": "set-picture", "picture": {name: value for name, value in fields.items() if value.strip()}}


FORMS = {"scene": scene, "aim": aim, "rulings": rulings, "picture": picture}
