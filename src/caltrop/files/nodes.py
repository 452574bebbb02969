"""What a file says, as text, lists and mappings, each with its line."""

import json
from dataclasses import dataclass, field
from typing import NamedTuple

from caltrop.errors import BadInput

Place = tuple[str | int, ...]  # Field names, keys and list indexes, from the top of the file.


class Node(NamedTuple):
    value: "str | list[Node] | dict[str, Node] | None"
    line: int
    size: int = 1  # With every alias written out.
    depth: int = 0


def as_nodes(data: object) -> Node:
    """JSON's values, which have no lines."""
    if isinstance(data, dict):
        return Node({key: as_nodes(value) for key, value in data.items()}, 0)
    if isinstance(data, list | tuple):
        return Node([as_nodes(item) for item in data], 0)
    return Node(data if data is None or isinstance(data, str) else json.dumps(data), 0)


@dataclass
class Lines:
    """Where each value of a file is, for checks that come after loading."""

    source: str
    at: dict[Place, int] = field(default_factory=dict)
    unit: str = "line"

    def of(self, *place: str | int) -> int:
        """The line of a value, or of what holds it if the file left it out."""
        return next((self.at[place[:end]] for end in range(len(place), -1, -1) if place[:end] in self.at), 1)

    def on_line(self, line: int, message: str) -> BadInput:
        """Line 0 is for a file whose lines are not known."""
        return BadInput(f"{self.source}{f', {self.unit} {line}' if line else ''}: {message}")

    def fault(self, place: Place, message: str) -> BadInput:
        return self.on_line(self.of(*place), message)
