"""The dice of one command on a map.

Each roll is named by its token, cell, reason and count so far, and its faces follow from that name. So no roll shifts
another: not a secret one, not a hidden creature's, and not one that the GM sets by hand. A secret roll is also named by
the first secret note since `turn_to`, which tells apart the like rolls for two hazards.
"""

import hashlib
from collections import Counter, deque
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from caltrop.dice.referee import Referee
from caltrop.dice.stream import word
from caltrop.dice.trace import Decision, Request
from caltrop.table.board import ASIDE, NOBODY

KEY_BYTES = 8


class Context(NamedTuple):
    """Of one entry in the trace."""

    who: int
    aside: bool
    key: str = ""  # Names a roll or a decision.


def digest(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=KEY_BYTES).hexdigest()


class TableDice(Referee):
    def __init__(
        self, seed: str, tokens: Sequence[Any], given: Mapping[str, Sequence[str]], by_hand: bool, asking: bool
    ) -> None:
        """`given` holds typed answers by key. `by_hand` stops for everything, and with no `asking` nothing stops."""
        super().__init__(0, asks=self._wanted)
        self._text, self._tokens, self._given, self._by_hand, self._asking = seed, tokens, given, by_hand, asking
        self._counts, self._position = Counter[str](), 0
        self._who, self._heading = NOBODY, ""
        self.context = Context(NOBODY, False)  # Of the latest entry, or of the request that stopped the command.
        self.contexts: list[Context] = []

    def turn_to(self, who: int, purpose: int = 0) -> None:
        self._who, self.context = who, Context(who if 0 <= who < len(self._tokens) else NOBODY, purpose == ASIDE)
        self._heading = ""

    def roll(self, count: int, sides: int, why: str, rule: str = "", secret: bool = False) -> int:
        self._name(f"{count}d{sides}|{why}" + f"|secret|{self._heading}" * bool(secret))
        total = super().roll(count, sides, why, rule, secret)
        self.contexts += [self.context] * (count > 0)
        return total

    def choose(self, options: Sequence[str], default: int, why: str, rule: str = "") -> int:
        self._name(f"{why}|{'|'.join(options)}")
        chosen = super().choose(options, default, why, rule)
        self.contexts.append(self.context)
        return chosen

    def note(self, text: str, rule: str = "", secret: bool = False) -> None:
        super().note(text, rule, secret)
        self._heading = self._heading or text * bool(secret)
        self.contexts.append(self.context._replace(key=""))

    def draw(self, count: int, sides: int, secret: bool) -> int:
        faces = range(self._position, self._position + count)
        self._position += count
        return sum(1 + ((word(self._key, position) >> 32) * sides >> 32) for position in faces)

    def _name(self, what: str) -> None:
        token = None if self.context.who == NOBODY else self._tokens[self.context.who]
        name = f"{token.key}|{token.cell}|{what}" if token else what
        self._counts[name] += 1
        self.context = self.context._replace(key=digest(f"{name}|{self._counts[name]}"))
        self._key, self._position = int(digest(f"{self._text}|{self.context.key}"), 16), 0
        self.unused = deque(self._given.get(self.context.key, ()))

    def _wanted(self, request: Request) -> bool:
        if not self._asking or self._by_hand:
            return self._asking
        if self.context.who == NOBODY:
            return isinstance(request, Decision)
        token = self._tokens[self.context.who]
        return bool(token.asked if isinstance(request, Decision) else token.real_dice and not request.secret)
