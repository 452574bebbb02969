"""Dice for the table: rolled or typed, with a trace of everything."""

from collections import deque
from collections.abc import Callable, Iterable, Sequence

from caltrop.dice import answers as typed
from caltrop.dice.stream import Rolled
from caltrop.dice.trace import Decided, Decision, Entry, Note, Request, Roll, Throw

Asks = Callable[[Request], bool]


def never(request: Request) -> bool:
    return False


def always(request: Request) -> bool:
    return True


def unless_secret(request: Request) -> bool:
    return not (isinstance(request, Throw) and request.secret)


class Needs(Exception):
    """The answers ran out. Run the rule again, on fresh state, with `answers` and a reply to `request`."""

    def __init__(self, request: Request, answers: list[str], trace: list[Entry]) -> None:
        super().__init__(request.why)
        self.request, self.answers, self.trace = request, answers, trace


class Referee(Rolled):
    """Uses `answers` first. After them it stops for whatever `asks` picks, and rolls the rest."""

    def __init__(self, seed: int, answers: Iterable[int | str] = (), asks: Asks = never, run: int = 0) -> None:
        super().__init__(seed, run)
        self.trace: list[Entry] = []
        self.unused = deque(map(str, answers))
        self.answers: list[str] = []  # With the same seed, these repeat the run so far.
        self._asks, self._who = asks, 0

    def roll(self, count: int, sides: int, why: str, rule: str = "", secret: bool = False) -> int:
        if count <= 0:
            return self.draw(count, sides, secret)
        throw = Throw(count, sides, why, rule, bool(secret), self._who)
        # Drawn even when typed, so that a real die does not shift the rolled ones after it.
        faces = [self.draw(1, sides, throw.secret) for _ in range(count)]
        if sides > 1:
            self._stop_for(throw)
        if self.unused and self.unused[0].startswith(typed.TOTAL):
            roll = Roll(throw, (), typed.total(self._take(), throw), typed=True)
        else:
            given = 0
            while given < count and (answer := self._take()) != typed.AUTO:
                faces[given] = typed.face(answer, throw)
                given += 1
            roll = Roll(throw, tuple(faces), sum(faces), typed=given > 0)
        self.trace.append(roll)
        return roll.total

    def choose(self, options: Sequence[str], default: int, why: str, rule: str = "") -> int:
        decision = Decision(tuple(options), int(default), why, rule, self._who)
        self._stop_for(decision)
        # A bare list of faces skips the decisions, which then take their defaults.
        answered = not self.unused or self.unused[0].startswith((typed.OPTION, typed.AUTO))
        answer = self._take() if answered else typed.AUTO
        chosen = decision.default if answer == typed.AUTO else typed.option(answer, decision)
        self.trace.append(Decided(decision, chosen, typed=answer != typed.AUTO))
        return chosen

    def note(self, text: str, rule: str = "", secret: bool = False) -> None:
        self.trace.append(Note(text, rule, bool(secret), self._who))

    def turn_to(self, who: int, purpose: int = 0) -> None:
        super().turn_to(who, purpose)
        self._who = who

    def _stop_for(self, request: Request) -> None:
        if not self.unused and self._asks(request):
            raise Needs(request, self.answers, self.trace)

    def _take(self) -> str:
        self.answers.append(self.unused.popleft() if self.unused else typed.AUTO)
        return self.answers[-1]


def script(trace: Iterable[Entry]) -> list[str]:
    """Answers that repeat a trace under any seed."""
    answers: list[str] = []
    for entry in trace:
        if isinstance(entry, Roll):
            answers += map(str, entry.faces) if entry.faces else [f"{typed.TOTAL}{entry.total}"]
        elif isinstance(entry, Decided):
            answers.append(f"{typed.OPTION}{entry.chosen}")
    return answers
