"""Caltrop's own creature files: YAML or JSON, with one creature or a list of `creatures`."""

from typing import Any

from caltrop import games
from caltrop.errors import BadInput
from caltrop.files import typed_yaml
from caltrop.files.nodes import Lines, Node
from caltrop.files.typed import convert
from caltrop.formats.found import MOST_CREATURES, Found, Hints, left_out
from caltrop.kit.stored import FORMAT
from caltrop.names import quoted, spelled

REPORTED = ("assumed", "figures")  # `caltrop import --json` adds these to each creature.


def written(game: str, creature: Any) -> str:
    figures = creature.model_dump(mode="json", exclude_defaults=True)
    return typed_yaml.dump({"format": FORMAT, "game": game, **figures})


def read(top: Node, source: str, hints: Hints) -> tuple[Found, ...]:
    lines, entries, game = Lines(source), [top], ""
    if isinstance(top.value, list):
        entries = top.value
    elif isinstance(top.value, dict):
        keys = dict(top.value)
        if (version := _take(keys, "format", lines)) and version.value != str(FORMAT):
            raise lines.on_line(
                version.line, f"this Caltrop reads format {FORMAT} only. Upgrade it, or mend this line."
            )
        entries = [top._replace(value=keys)]
        if inner := _take(keys, "creatures", lines) or _take(keys, "creature", lines):
            entries, game = inner.value if isinstance(inner.value, list) else [inner], _game(keys, lines)
            if odd := [key for key in keys if key not in ("notes", "saved")]:
                raise lines.on_line(keys[odd[0]].line, f"{quoted(odd[0])} belongs to no creature. Check its indent.")
    if len(entries) > MOST_CREATURES:
        raise BadInput(f"{source} has over {MOST_CREATURES} creatures. Split it.")
    return tuple(_creature(entry, game, hints, Lines(source)) for entry in entries)


def _take(keys: dict[str, Node], name: str, lines: Lines) -> Node | None:
    taken = [keys.pop(key) for key in list(keys) if spelled(key) == name]
    if taken[1:]:
        raise lines.on_line(taken[1].line, f"{name} is given twice. Keep one of them.")
    return taken[0] if taken else None


def _game(keys: dict[str, Node], lines: Lines) -> str:
    if not (node := _take(keys, "game", lines)):
        return ""
    try:
        return games.game(node.value if isinstance(node.value, str) else "").name
    except BadInput as error:
        raise lines.on_line(node.line, str(error)) from None


def _creature(entry: Node, game: str, hints: Hints, lines: Lines) -> Found:
    if not isinstance(entry.value, dict):
        raise lines.on_line(entry.line, "this is not a creature. Give keys and values, as in `name: Rurik`.")
    keys = {key: node for key, node in entry.value.items() if key not in REPORTED}
    if not (game := _game(keys, lines) or game or hints.game):
        raise BadInput(f"{lines.source} names no game. Add `game: rqg`, harn or drase, or choose one.", "game")
    model = games.game(game).library.model
    creature = convert(entry._replace(value=keys), model, lines)
    return Found(game, creature, left_out(game, creature))
