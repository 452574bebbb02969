"""One page for each game, under the GM's rulings and with the party's own numbers."""

from collections.abc import Callable, Sequence
from typing import Any

from caltrop.errors import BadInput
from caltrop.formats.cribs import drase, harn, rqg
from caltrop.formats.cribs.parts import HOUSE, Crib, Section
from caltrop.kit.ledger import Rulings
from caltrop.kit.situation import Game

MOST_PARTY = 8  # As many as leave it one page.
SECTIONS: dict[str, Callable[[Any, Rulings], list[Section]]] = {
    "rqg": rqg.sections,
    "harn": harn.sections,
    "drase": drase.sections,
}
EXAMPLES = {
    "rqg": ("rurik", "human", "horse"),
    "harn": ("adventurer", "knight", "rats"),
    "drase": ("adventurer", "veteran"),
}


def usual_party(game: Game) -> list[str]:
    """The user's own creatures, or some bundled ones until there are any."""
    return list(game.library.own())[:MOST_PARTY] or list(EXAMPLES[game.name])


def crib(game: Game, rulings: Rulings, party: Sequence[Any]) -> Crib:
    if len(party) > MOST_PARTY:
        raise BadInput(f"A crib cannot hold {len(party)} creatures. Choose up to {MOST_PARTY}.", "who")
    changed = ", ".join(f"{name}={value}" for name, value in game.ledger.changed(rulings).items())
    notes = [
        f"{HOUSE} House rule: Caltrop's or yours, not the game's.",
        f"Your rulings: {changed}." if changed else "Every ruling is at its default.",
        game.ledger.credit,
    ]
    sections = SECTIONS[game.name](party, rulings)
    return Crib(game.title, [section for section in sections if section.lines or section.table[1:]], notes)
