"""An actor or one of its items, in either of Foundry's layouts."""

import functools
import math
import unicodedata
from collections.abc import Collection
from typing import Any

from pydantic import TypeAdapter, ValidationError

from caltrop.errors import BadInput
from caltrop.files import typed_json
from caltrop.names import MOST_LISTED, quoted

MOST_ITEMS = 2_000
MOST_NAME = 80
FAR = 1e6
FLAG = TypeAdapter(bool)
MEND = "Mend it in Foundry, and export it again."


def dig(data: object, path: str) -> Any:
    for key in path.split("."):
        data = data.get(key) if isinstance(data, dict) else None
    return data


def plain(value: object) -> str:
    """Text that can be shown on one line. Anything else is blank."""
    text = value if isinstance(value, str) else ""
    return " ".join(
        "".join(" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text[: 4 * MOST_NAME]).split()
    )[:MOST_NAME].strip()


class Document:
    def __init__(self, data: object, source: str) -> None:
        self.data, self.name, self.type = data, plain(dig(data, "name")), plain(dig(data, "type")).lower()
        self.source = f"{source}: {quoted(self.name)}"
        self.fields = dig(data, "system") or dig(data, "data")  # The second was used before Foundry 10.

    @functools.cached_property
    def items(self) -> "list[Document]":
        items = dig(self.data, "items")
        if isinstance(items, list) and len(items) > MOST_ITEMS:
            raise self.fault(f"has over {MOST_ITEMS:,} items")
        return [Document(item, self.source) for item in items] if isinstance(items, list) else []

    def of_type(self, kind: str) -> "list[Document]":
        return [item for item in self.items if item.type == kind.lower()]

    def fault(self, what: str) -> BadInput:
        return BadInput(f"{self.source} {what}. {MEND}")

    def get(self, path: str) -> Any:
        return dig(self.fields, path)

    def text(self, path: str) -> str:
        return plain(self.get(path))

    def word(self, path: str) -> str:
        """One of a fixed set, such as `equipped`."""
        return self.text(path).lower()

    def flag(self, path: str, blank: bool = False) -> bool:
        try:
            return FLAG.validate_python(str(self.get(path)).strip()) if self.has(path) else blank
        except ValidationError:
            raise self.fault(f"has {quoted(self.get(path))} for {path}, where true or false belongs") from None

    def each(self, path: str) -> list[Any]:
        found = self.get(path)
        return found if isinstance(found, list) else []

    def has(self, path: str) -> bool:
        return self.get(path) not in (None, "")

    def as_number(self, value: Any, path: str) -> float:
        """Foundry often keeps a number as text."""
        try:
            if abs(number := float(value)) <= FAR:
                return number
        except (TypeError, ValueError, OverflowError):
            pass
        raise self.fault(f"has {quoted(value)} for {path}, where a figure belongs")

    def number(self, path: str, blank: float = 0) -> float:
        return self.as_number(self.get(path), path) if self.has(path) else blank

    def whole(self, path: str, blank: int = 0) -> int:
        return math.floor(self.number(path, blank) + 0.5)

    def as_model(self, figures: dict[str, Any], model: type[typed_json.Model]) -> typed_json.Model:
        return typed_json.convert(figures, model, self.source, MEND)

    def unread(self, types: Collection[str]) -> list[str]:
        """Notes of what had no part in the figures. `types` are all the item types of its system."""
        odd = [
            f"{item.name or 'one with no name'} ({quoted(item.type)})" for item in self.items if item.type not in types
        ]
        listed = ", ".join(odd[:MOST_LISTED]) + ", …" * (len(odd) > MOST_LISTED)
        effects = dig(self.data, "effects") or any(dig(item.data, "effects") for item in self.items)
        notes = [f"Items of an unknown type are left out: {listed}."] * bool(odd)
        return notes + ["Active effects were not applied."] * bool(effects)
