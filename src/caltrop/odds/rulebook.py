"""A game's ledger in words."""

import dataclasses
import itertools
from typing import Any

from caltrop.kit.ledger import Entry, Ruling, Rulings
from caltrop.kit.situation import Game


def remarks(rule: Entry) -> list[tuple[str, str]]:
    """What a reader must not take for the game's own word."""
    labelled = ("Our reading", rule.reading), ("House", rule.house), ("Unconfirmed", rule.unconfirmed)
    return [(label, text) for label, text in labelled if text]


def choices(ruling: Ruling) -> list[str]:
    numbers = [f"any whole number from {ruling.limits[0]} to {ruling.limits[1]}"] if ruling.limits else []
    return [f"{value}: {meaning}" for value, meaning in ruling.values.items()] + numbers


def json(game: Game, rulings: Rulings) -> dict[str, Any]:
    return {
        "game": game.name,
        "credit": game.ledger.credit,
        "rules": [dataclasses.asdict(rule) for rule in game.ledger.rules.values()],
        "rulings": [{**dataclasses.asdict(r), "value": rulings[r.name]} for r in game.ledger.rulings.values()],
    }


def markdown(game: Game, rulings: Rulings) -> str:
    lines = [f"# {game.title}", "", game.ledger.credit]
    for section, rules in itertools.groupby(game.ledger.rules.values(), lambda rule: rule.section):
        lines += ["", f"## {section}", ""]
        for rule in rules:
            notes = "".join(f" *{label}:* {text}" for label, text in remarks(rule))
            lines.append(f"- **{rule.id} {rule.title}.** {rule.text}{notes}")
    lines += ["", "## Rulings", ""]
    for ruling in game.ledger.rulings.values():
        lines.append(
            f"- **`{ruling.name}={rulings[ruling.name]}`** ({ruling.rule}{', house' * ruling.house}). {ruling.why}"
        )
        lines += [f"  - {choice}" for choice in choices(ruling)]
    return "\n".join(lines)
