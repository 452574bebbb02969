"""A game master's referee and odds engine for battlefield hazards. docs/python.md describes these names."""

from typing import TYPE_CHECKING, Any

from caltrop.dice import Dice, record
from caltrop.errors import BadInput, RuleError, Unsolvable

__all__ = [
    "BadInput",
    "Dice",
    "RuleError",
    "Unsolvable",
    "distribution",
    "exact",
    "odds_for",
    "record",
    "referee",
    "roll_for",
    "sample",
]

if TYPE_CHECKING:
    from caltrop.api import distribution, exact, odds_for, referee, roll_for, sample
else:

    def __getattr__(name: str) -> Any:
        """Loads the odds engine on first use, which `caltrop roll` never makes."""
        if name not in __all__:
            raise AttributeError(f"module 'caltrop' has no attribute {name!r}")
        import caltrop.api

        return getattr(caltrop.api, name)
