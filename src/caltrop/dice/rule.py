"""A rule is a plain function whose first argument is `dice`. Its state lives in records."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Protocol, TypeVar, dataclass_transform

from caltrop.errors import RuleError

T = TypeVar("T")
Rule = Callable[..., Any]


class Dice(Protocol):
    """`rule` is a ledger ID. Only a refereed run reads text, so f-strings cost the odds nothing."""

    def roll(self, count: int, sides: int, why: str, rule: str = "", secret: bool = False) -> int:
        """The total of `count` dice."""

    def note(self, text: str, rule: str = "", secret: bool = False) -> None:
        """Says what happened, in the trace."""

    def choose(self, options: Sequence[str], default: int, why: str, rule: str = "") -> int:
        """A decision, as an index. Someone at the table may be asked; the odds take `default`."""

    def house(self, name: str) -> None:
        """Marks the result as leaning on a rule or number of ours. `name` is a string literal."""

    def turn_to(self, who: int, purpose: int = 0) -> None:
        """The next rolls are this creature's, and do not shift anyone else's."""


@dataclass_transform(eq_default=False, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """A dataclass that rules may read and change. Records are equal only to themselves."""
    for name, member in vars(cls).items():
        if isinstance(member, property):
            raise RuleError(f"{cls.__name__}.{name}: a record holds data only. Write the property as a function.")
    return dataclass(eq=False, slots=True)(cls)
