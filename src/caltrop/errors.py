"""The ways Caltrop says no."""


class BadInput(ValueError):
    """Something the user gave cannot be used. The message names the value and the fix."""

    def __init__(self, message: str, option: str = "") -> None:
        super().__init__(message)
        self.option = option  # Lets a form point at the field.


class RuleError(TypeError):
    """A rule is written in a way that the odds engine cannot follow."""


class Unsolvable(RuleError):
    """Exact odds are out of reach, and the rule must be sampled."""
