"""What a refereed run leaves behind, and what it can ask of the table."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Throw:
    """A roll that a rule calls for."""

    count: int
    sides: int
    why: str
    rule: str = ""
    secret: bool = False
    who: int = 0

    @property
    def dice(self) -> str:
        return f"{self.count}d{self.sides}"


@dataclass(frozen=True)
class Decision:
    """A choice that a rule calls for."""

    options: tuple[str, ...]
    default: int
    why: str
    rule: str = ""
    who: int = 0


@dataclass(frozen=True)
class Roll:
    throw: Throw
    faces: tuple[int, ...]  # Empty when only the total was typed.
    total: int
    typed: bool = False


@dataclass(frozen=True)
class Decided:
    decision: Decision
    chosen: int
    typed: bool = False


@dataclass(frozen=True)
class Note:
    text: str
    rule: str = ""
    secret: bool = False
    who: int = 0


Request = Throw | Decision
Entry = Roll | Decided | Note
