"""What a creature can do about traps and works."""

from typing import Literal, get_args

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.drase.building.labour import Tool, Worker, buildables, can_build, is_timed, minutes_each
from caltrop.games.drase.building.wording import duration
from caltrop.games.drase.entries import Recipe, WorkEntry
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import traps
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.rounds import action_refusal, spend_attack
from caltrop.games.drase.terms import FULL_ACTION, Damage
from caltrop.grid.cells import NOWHERE, distance, neighbour, touching
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.names import find
from caltrop.table.board import PLAYERS, Knowledge
from caltrop.table.drase import works
from caltrop.table.drase.ground import eye_level, has_line
from caltrop.table.drase.moving import detects
from caltrop.table.drase.orders import DraseOrder, action, check_beside, check_known
from caltrop.table.drase.pieces import HAZARDS, Compass
from caltrop.table.drase.records import DraseBoard, Fighter
from caltrop.table.drase.refusals import MapRefusal, refuse
from caltrop.table.drase.shelves import building_shelves, tool_for

GROUP = "Traps and works"
Way = Literal["east", "south", "west", "north", "south-east", "south-west", "north-west", "north-east"]
WAYS: tuple[str, ...] = get_args(Way)


class Searching(Options):
    within: int = option(3, "Within", "How many tiles it looks over.", 1, 30)
    bonus: int = option(0, "Bonus", "Any other bonus to the roll.", -20, 20)
    again: bool = option(False, "Roll again", "It also rolls for what it has already missed.")


class Labouring(Options):
    tool: Tool = option("hands", "Tool", "What it digs with.")


class Building(Labouring):
    what: str = option("caltrops", "What", "A trap, fougasse or work.", names=lambda: list(buildables()))
    concealed: bool | None = option(None, "Concealed", "Blank conceals a trap, and nothing else.")
    facing: Compass = option("east", "Facing", "The way that a fougasse throws oil.")


class Shifting(Options):
    way: Way = option("east", "Way", "It goes one tile.")


def _search(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    """DT1"""
    seeker, options, found = order.token, order.options, []
    if board.round:
        raise BadInput("There is no time to search in combat. Ending a turn beside a trap reveals it (DT3).")
    for piece in sorted(order.stage.hazards(), key=lambda piece: piece.cells):
        near = (cell for cell in piece.cells if distance(board.land.grid, seeker.cell, cell) <= options.within)
        if piece.traps and any(has_line(board, seeker.cell, cell, eye_level(board, seeker)) for cell in near):
            if options.again and seeker.knows[piece.number] == Knowledge.MISSED:
                seeker.knows[piece.number] = Knowledge.UNAWARE
            if detects(dice, board, seeker, piece, options.bonus):
                found.append(f"the {piece.title} at {order.stage.label(piece.cells[0])}")
    text = f"{seeker.name} searches, and finds {', '.join(found) or 'nothing new'}."
    return Told(text, text if seeker.side == PLAYERS else f"{seeker.name} searches.")


def _break_free(dice: Dice, board: DraseBoard, order: DraseOrder) -> str:
    """DT9"""
    refuse(traps.release_refusal(order.token.body), order.token.name, "remove the trap")
    traps.release(dice, order.token.body)
    return f"{order.token.name} is free of the trap."


def _smash(dice: Dice, board: DraseBoard, order: DraseOrder) -> str:
    """DF2-DF4, DT10"""
    fighter, piece, body = order.token, order.hazard, order.token.body
    check_beside(board, fighter, piece)
    if piece.fougasses:
        spent = Refusal.NONE if works.is_live(piece) else Refusal.SPENT
        refuse(spent or action_refusal(body, board.rulings.attack_actions), fighter.name, f"smash the {piece.title}")
        spend_attack(dice, body, board.rulings)
        if works.hits_barrel(dice, board, fighter, piece, body.attack, 0):
            works.damage_piece(dice, board, piece, body.damage, Damage.UNTYPED)
    else:
        refuse(works.smash_refusal(board, fighter, piece), fighter.name, f"smash the {piece.title}")
        works.smash(dice, board, fighter, piece)
    broken = piece.gone or any(fougasse.spent for fougasse in piece.fougasses)
    return f"{fighter.name} {'smashes' if broken else 'strikes at'} the {piece.title}."


def _time(fighter: Fighter, recipe: Recipe, tool: Tool, trap: bool, count: int) -> str:
    if not is_timed(recipe):
        return "in a time that the GM sets"
    return f"in {duration(count * minutes_each(_worker(fighter), recipe, tool, trap))}"


def _worker(fighter: Fighter) -> Worker:
    return Worker(fighter.name, fighter.body.size, fighter.body.power, fighter.talents, fighter.uses_tools)


def _remove(dice: Dice, board: DraseBoard, order: DraseOrder) -> str:
    """DF1-DF7. In combat, only what takes a turn or less."""
    fighter, piece = order.token, order.hazard
    check_beside(board, fighter, piece)
    if board.round or (piece.works and piece.works[0].clear_actions):
        refuse(works.clear_refusal(board, fighter, piece), fighter.name, f"remove the {piece.title}")
        works.clear(dice, board, fighter, piece)
        return f"{fighter.name} clears the {piece.title} at {order.stage.label(piece.cells[0])}."
    entries = {entry.name: entry for entry in buildables(building_shelves(order.stage).values()).values()}
    recipe = entries[piece.title].remove if piece.title in entries else Recipe()
    works.handle(fighter, piece)
    piece.gone = True
    return f"{fighter.name} removes the {piece.title}, {_time(fighter, recipe, order.options.tool, False, 1)}."


def _build(dice: Dice, board: DraseBoard, order: DraseOrder) -> Told:
    """DT7, DT11, DF1-DF7. Its side knows of what it builds."""
    fighter, options, cells = order.token, order.options, order.cells
    shelves = building_shelves(order.stage)
    entry = find(options.what, buildables(shelves.values()), "trap or work")
    recipe, trap = entry.build, not isinstance(entry, WorkEntry)
    if not can_build(_worker(fighter), recipe, trap):
        needs = ", ".join([*recipe.talents, "the use of tools"])
        raise BadInput(f"{fighter.name} cannot build the {entry.name}, which needs {needs} (DT7, DT11).", "what")
    if board.round:
        if not recipe.half_actions:
            raise BadInput(
                f"Building the {entry.name} takes more than a turn ({entry.rule}). End combat first.", "what"
            )
        far = any(not touching(board.land.grid, fighter.cell, cell) for cell in cells)
        cost = recipe.half_actions * len(cells)
        refuse(MapRefusal.OUT_OF_REACH if far else action_refusal(fighter.body, cost), fighter.name, "lay those")
        fighter.body.half_actions -= cost
    if isinstance(entry, WorkEntry) and len(cells) < entry.length[0]:
        raise BadInput(f"One {entry.unit} is {entry.length[0]} tiles or more ({entry.rule}). Pick more tiles.")
    for cell in cells if recipe.on else ():
        if not any(board.hazards[number].title == recipe.on for number in board.hazards_at[cell]):
            raise BadInput(f"There is no {recipe.on} at {order.stage.label(cell)} ({entry.rule}). Build that first.")
    kind, given = tool_for(shelves, entry)
    takes = next(tool.options.model_fields for tool in HAZARDS if tool.name == kind)
    if options.concealed and "concealed" not in takes:
        raise BadInput(f"Nothing can conceal the {entry.name} (DT1). Leave `concealed` blank.", "concealed")
    given |= {
        name: value for name, value in options.model_dump(include={"concealed", "facing"}).items() if name in takes
    }
    made = order.stage.add_hazard(kind, cells, given, fighter.side)
    count = len(cells) if entry.unit == "tile" else len(made)
    when = "" if board.round else f", {_time(fighter, recipe, options.tool, trap, count)}"
    text = f"{fighter.name} sets up the {entry.name} at {order.stage.written(cells)}{when}."
    return Told(text, text if fighter.side == PLAYERS or made[0].obvious else "")


def _shift(dice: Dice, board: DraseBoard, order: DraseOrder) -> str:
    """DF2, DC1"""
    fighter, piece = order.token, order.hazard
    check_known(fighter, piece)
    if not piece.movable:
        raise BadInput(f"The {piece.title} cannot be moved (DF2, DC1). Remove it, or move it by hand.")
    check_beside(board, fighter, piece)
    refuse(action_refusal(fighter.body, FULL_ACTION), fighter.name, f"shift the {piece.title}")
    cells = [neighbour(board.land.grid, cell, WAYS.index(order.options.way)) for cell in piece.cells]
    if NOWHERE in cells:
        raise BadInput(f"There is no room to the {order.options.way} of the {piece.title}. Choose another way.", "way")
    dice.house("shifting")
    fighter.body.half_actions -= FULL_ACTION
    works.handle(fighter, piece)
    order.stage.reshape(piece, cells)
    return f"{fighter.name} shifts the {piece.title} to {order.stage.label(cells[0])}."


FIELD_WORK = (
    action(
        "search",
        "Search for traps",
        "Out of combat: a secret roll for each concealed thing in sight.",
        _search,
        options=Searching,
        offered=lambda board, fighter: not board.round and not is_down(fighter.body),
        group=GROUP,
    ),
    action(
        "break-free",
        "Remove the beartrap",
        "A full action.",
        _break_free,
        offered=lambda board, fighter: fighter.body.held and not is_down(fighter.body),
        group=GROUP,
    ),
    action("smash", "Smash", "A blow at a work or a fougasse beside it.", _smash, target="hazard", group=GROUP),
    action(
        "remove",
        "Clear or remove",
        "Caltrops take a full action. Anything slower waits until combat ends.",
        _remove,
        options=Labouring,
        target="hazard",
        group=GROUP,
    ),
    action(
        "build",
        "Scatter or build",
        "Caltrops take a half action a tile. Anything slower waits until combat ends.",
        _build,
        options=Building,
        target="cells",
        group=GROUP,
    ),
    action(
        "shift",
        "Shift",
        "A full action moves a cheval de frise, or a portable or cart-mounted weapon.",
        _shift,
        options=Shifting,
        target="hazard",
        group=GROUP,
    ),
)
