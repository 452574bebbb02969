"""What has been read of one block so far."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from caltrop.errors import BadInput
from caltrop.names import quoted, slug


def scan(pattern: re.Pattern[str], text: str) -> tuple[list[re.Match[str]], str]:
    """The entries that the text starts with, and what follows them."""
    found, at = [], 0
    while match := pattern.match(text, at):
        found.append(match)
        at = match.end()
    return found, text[at:].strip()


@dataclass
class Sheet:
    where: str = ""  # For refusals.
    title: str = ""
    assumed: list[str] = field(default_factory=list)
    facts: dict[str, str] = field(default_factory=dict)
    fields: dict[str, Any] = field(default_factory=dict)  # Of the creature.
    counts: set[int] = field(default_factory=set)  # What the bracketed modifiers imply.
    footnotes: list[str] = field(default_factory=list)

    def refuse(self, fault: str, option: str = "") -> BadInput:
        return BadInput(f"{self.where}: {fault}", option)

    def respelled(self, word: str, known: Iterable[str], cutoff: float = 0.8) -> str:
        """The known name that `word` is a slip for, or else its slug."""
        nearest = difflib.get_close_matches(slug(word), list(known), 1, cutoff)
        if nearest and nearest[0] != slug(word):
            self.assumed.append(f"{quoted(word)} is read as {nearest[0].replace('-', ' ')}.")
        return nearest[0] if nearest else slug(word)

    def entries(self, pattern: re.Pattern[str], text: str, section: str, example: str) -> list[re.Match[str]]:
        found, rest = scan(pattern, " ".join(text.split()))
        if rest:
            raise self.refuse(f"{quoted(rest)} under {section} cannot be read. Write it like {example}.")
        return found

    def by_name(self, pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
        found: dict[str, int] = {}
        for name, value in pairs:
            if found.setdefault(name, value) != value:
                raise self.refuse(f"{name} is both {found[name]} and {value}. Keep one.")
        return found
