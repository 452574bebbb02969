"""Names as people type them: any case, any accents, spaces or hyphens."""

import difflib
import functools
import re
import unicodedata
from collections.abc import Iterable, Mapping
from typing import TypeVar

from caltrop.errors import BadInput

T = TypeVar("T")
MOST_LISTED = 20
MOST_QUOTED = 60
SPELLINGS = {"armour": "armor", "defence": "defense"}


@functools.lru_cache(maxsize=4096)
def slug(name: str) -> str:
    letters = "".join(c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    return re.sub(r"[\s_-]+", "-", letters.casefold()).strip("-")


def spelled(name: str) -> str:
    """The name of an option, a key or a column, however it was typed."""
    return "-".join(SPELLINGS.get(word, word) for word in slug(name).split("-"))


def quoted(value: object) -> str:
    """A user's value, made safe and short enough for a one-line message."""
    text = str(value)
    return repr(text if len(text) <= MOST_QUOTED else text[:MOST_QUOTED] + "…")


def advice(name: str, known: Iterable[str]) -> str:
    names = list(known)
    if nearest := difflib.get_close_matches(slug(name[:MOST_QUOTED]), names, n=1):
        return f"Did you mean {nearest[0]}?"
    return f"Choose from {', '.join(names[:MOST_LISTED])}{', …' * (len(names) > MOST_LISTED)}."


def find(name: str, among: Mapping[str, T], kind: str) -> T:
    """The entry called `name`, or a refusal that suggests the nearest."""
    wanted = slug(name)
    for key, value in among.items():
        if slug(key) == wanted:
            return value
    raise BadInput(f"There is no {kind} called {quoted(name)}. {advice(name, among) if among else ''}".strip())
