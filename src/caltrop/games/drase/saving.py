"""The part of a record that play changes, as plain data for a saved game."""

import copy
from collections.abc import Mapping
from dataclasses import field, fields
from typing import Any


def changes(start: Any) -> Any:
    """Declares a field that rules assign, with its value at the start of play."""
    return field(default_factory=lambda: copy.copy(start), metadata={"changes": True})


def saved(record: Any) -> dict[str, Any]:
    return {f.name: copy.copy(getattr(record, f.name)) for f in fields(record) if f.metadata.get("changes")}


def restore(record: Any, data: Mapping[str, Any]) -> None:
    """Puts what `saved` gave into a record that was made afresh."""
    for name, value in data.items():
        setattr(record, name, type(getattr(record, name))(value))
