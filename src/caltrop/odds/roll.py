"""Referees a situation once."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from caltrop.dice.referee import Asks, Referee, never
from caltrop.dice.trace import Decided, Entry, Note, Roll
from caltrop.kit.situation import Told
from caltrop.odds.question import Question


@dataclass(frozen=True, kw_only=True)
class Refereed:
    summary: str
    players_hear: str  # The summary with its secrets left out.
    seed: int
    outcome: Mapping[str, Any]
    trace: Sequence[Entry]
    unused: Sequence[str] = ()  # Typed faces that no roll called for.
    house: Sequence[str] = ()
    rulings: Mapping[str, str] = field(default_factory=dict)  # Those not at their defaults.
    caveats: Sequence[str] = ()
    secrets: Sequence[str] = ()  # Caveats for the GM alone.

    def json(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "seed": self.seed,
            "outcome": dict(self.outcome),
            "rolls": [_roll_json(entry) for entry in self.trace if isinstance(entry, Roll)],
            "decisions": [
                {"why": entry.decision.why, "chosen": entry.decision.options[entry.chosen], "rule": entry.decision.rule}
                for entry in self.trace
                if isinstance(entry, Decided)
            ],
            "notes": [{"text": n.text, "rule": n.rule, "secret": n.secret} for n in self.trace if isinstance(n, Note)],
            "unused": list(self.unused),
            "house": list(self.house),
            "rulings": dict(self.rulings),
            "caveats": list(self.caveats),
        }


def _roll_json(roll: Roll) -> dict[str, Any]:
    throw = roll.throw
    return {
        "why": throw.why,
        "dice": throw.dice,
        "faces": list(roll.faces),
        "total": roll.total,
        "secret": throw.secret,
        "rule": throw.rule,
        "typed": roll.typed,
    }


def roll(question: Question, seed: int, answers: Iterable[int | str] = (), asks: Asks = never) -> Refereed:
    """Raises `Needs` when the answers run out at something that `asks` picks."""
    situation, state = question.situation, question.state()
    caveats = situation.caveats(state)
    dice = Referee(seed, answers, asks)
    result = situation.rule(dice, state)
    told = situation.tell(state, result)
    gm, players = told if isinstance(told, Told) else (told, told)
    return Refereed(
        summary=gm,
        players_hear=players,
        seed=seed,
        outcome={
            **{name: bool(getattr(result, name)) for name in situation.chances},
            **{name: int(getattr(result, name)) for name in situation.amounts},
            **situation.details(state, result),
        },
        trace=dice.trace,
        unused=list(dice.unused),
        house=question.game.ledger.leaned_on(dice.leaned_on, question.rulings),
        rulings=question.changed_rulings(),
        caveats=caveats,
        secrets=situation.secrets,
    )
