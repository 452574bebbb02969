"""A creature as a form: a field for each plain figure, and YAML for its lists."""

import types
import typing
from collections.abc import Mapping
from typing import Any, NamedTuple

from caltrop.files import typed_yaml, yaml_nodes
from caltrop.files.nodes import Lines, Node
from caltrop.files.typed import convert
from caltrop.formats.found import label
from caltrop.formats.roster.columns import LAYOUTS
from caltrop.kit.situation import Game
from caltrop.names import slug
from caltrop.web.forms import shown

MORE = "more"


class Figure(NamedTuple):
    name: str
    label: str
    about: str
    choices: tuple[str, ...]
    is_text: bool


def _plain_kind(kind: Any) -> Any:
    if typing.get_origin(kind) in (typing.Union, types.UnionType, typing.Annotated):
        return _plain_kind(typing.get_args(kind)[0])
    return kind if kind in (str, int, float, bool) or typing.get_origin(kind) is typing.Literal else None


def fields(game: Game) -> list[Figure]:
    about = LAYOUTS[game.name].columns
    return [
        Figure(
            name,
            label(name),
            field.description or about.get(slug(name), ""),
            ("yes", "no") if kind is bool else typing.get_args(kind),
            kind is str,
        )
        for name, field in game.library.model.model_fields.items()
        if (kind := _plain_kind(field.annotation)) and name != "example"
    ]


def filled(game: Game, creature: Any) -> dict[str, str]:
    typed = {field.name: shown(getattr(creature, field.name)) for field in fields(game)}
    lists = creature.model_dump(mode="json", exclude=set(typed), exclude_defaults=True)
    return typed | {MORE: typed_yaml.dump(lists) if lists else ""}


def creature(game: Game, typed: Mapping[str, str]) -> Any:
    """A fault in a plain field has no line to name."""
    lines = Lines("The form")
    more = yaml_nodes.parse(typed.get(MORE, ""), lines)
    if not isinstance(more.value, dict | None):
        raise lines.on_line(more.line, "this is not keys and values. Write it as in `talents: [Faith]`.")
    plain = {field.name: Node(typed.get(field.name, "").strip() or None, 0) for field in fields(game)}
    for key, node in (more.value or {}).items():
        if key in plain:
            raise lines.on_line(node.line, f"{key} has a field of its own above. Delete this line.")
    return convert(Node(plain | (more.value or {}), 0), game.library.model, lines)
