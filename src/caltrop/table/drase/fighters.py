"""Drase's tokens: their options, and how they look."""

from caltrop.dice.referee import Referee
from caltrop.games.drase.body import body_of, conditions
from caltrop.games.drase.creature import LIBRARY
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.rounds import speed
from caltrop.games.drase.rules.water import breath
from caltrop.games.drase.terms import Water, counted, word
from caltrop.kit.options import Options, option
from caltrop.table.board import NOBODY
from caltrop.table.contract import Look, Viewer
from caltrop.table.drase.ground import depth, has_air, wade
from caltrop.table.drase.records import DraseBoard, Fighter

OWN = "Blank is the creature's own."
STOCK = {"rocks", "cauldrons", "quicklime"}
TO_DROP = "How many it has ready. A forecast drops only these."


class TokenOptions(Options):
    who: str = option("soldier", "Who", "A creature from your library.", names=LIBRARY.names, creature=True)
    hp: int | None = option(None, "HP", OWN, 1, 10_000, group="Body")
    ac: int | None = option(None, "AC", OWN, 0, 60, group="Body")
    size: float | None = option(
        None, "Size", f"A trap springs under its own size or less. {OWN}", 0.1, 20, group="Body"
    )
    speed: int | None = option(None, "Speed", f"In tiles. {OWN}", 0, 100, group="Body")
    jump: int | None = option(None, "Jump", f"The widest ditch that a mount clears. {OWN}", 0, 100, group="Body")
    mounted: bool | None = option(None, "Mounted", f"Or on four legs. {OWN}", group="Body")
    heavy_armor: bool | None = option(None, "Heavy armor", OWN, group="Body")
    flies: bool | None = option(None, "Flies", f"It passes over traps and works. {OWN}", group="Body")
    swims: bool | None = option(None, "Swims", OWN, group="Body")
    breathes_water: bool | None = option(None, "Breathes water", OWN, group="Body")
    magic: int | None = option(None, "Magic", f"Six mana a point. {OWN}", 0, 40, group="Body")
    rocks: int = option(0, "Rocks", TO_DROP, 0, 1000, group="To drop")
    cauldrons: int = option(0, "Cauldrons", TO_DROP, 0, 1000, group="To drop")
    quicklime: int = option(0, "Bags of quicklime", TO_DROP, 0, 1000, group="To drop")


def make_fighter(board: DraseBoard, options: TokenOptions) -> Fighter:
    changes = options.model_dump(exclude={"who", *STOCK}, exclude_none=True)
    creature = LIBRARY.find(options.who).model_copy(update=changes)
    body = body_of(creature, len(board.tokens))
    body.movement = speed(body, board.rulings) if board.round else 0.0
    stock = options.model_dump(include=STOCK)
    return Fighter(body, creature.uses_tools, creature.talents, creature.mounted, name=creature.name, **stock)


def placed(board: DraseBoard, fighter: Fighter) -> None:
    fighter.leap = 0
    wade(Referee(0), board, fighter)


def fighter_look(board: DraseBoard, fighter: Fighter, viewer: Viewer) -> Look:
    body, water = fighter.body, depth(board, fighter)
    plain = [
        *(state for state in conditions(body) if viewer is not Viewer.ONLOOKER or "wound" not in state),
        *["flying"] * body.flies,
        *[word(water).lower()] * (water != Water.DRY),
        *["dashing"] * body.dashing,
        *["chained to a mast"] * (fighter.chained_to != NOBODY),
    ]
    if viewer is Viewer.ONLOOKER:
        return Look(lines=_sentence(plain), down=is_down(body))
    stock = {"rock": fighter.rocks, "cauldron": fighter.cauldrons, "quicklime bag": fighter.quicklime}
    lines = [
        f"{body.hp} of {body.most_hp} HP{f' and {body.temporary_hp} temporary' * (body.temporary_hp > 0)}",
        *_sentence(plain + ["surprised"] * body.surprised),
        *_breath(board, fighter),
        *_sentence(_left(fighter) if board.round and not is_down(body) else []),
        f"AC {body.ac + body.defense_swing}{f', {body.mana} mana' * (body.mana > 0)}",
        *_sentence([counted(count, name) for name, count in stock.items() if count]),
        *[fighter.note] * bool(fighter.note),
    ]
    return Look(lines=lines, down=is_down(body), health=min(max(body.hp / body.most_hp, 0.0), 1.0))


def _sentence(parts: list[str]) -> list[str]:
    text = ", ".join(parts)
    return [text[0].upper() + text[1:]] if text else []


def _left(fighter: Fighter) -> list[str]:
    body = fighter.body
    moves = [counted(body.movement, "tile")] * (fighter.mount == NOBODY)
    return [*moves, counted(body.half_actions, "half action"), "a reaction" if body.reaction else "no reaction"]


def _breath(board: DraseBoard, fighter: Fighter) -> list[str]:
    body = fighter.body
    if has_air(board, fighter) or body.breathes_water:
        return []
    left = breath(body, board.round > 0, board.rulings) - body.rounds_under
    return [f"Breath for {counted(left, 'round')}" if left > 0 else "Out of breath: drowns at the round's end"]
