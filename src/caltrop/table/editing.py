"""Commands that change the map and its pieces with no rules and no dice. Players see the result, and no log line."""

from collections.abc import Sequence
from typing import Any, TypeVar

from caltrop import games
from caltrop.errors import BadInput
from caltrop.kit.situation import Told
from caltrop.table import commands as c
from caltrop.table.board import NOBODY, PLAYERS, Ground, Knowledge, Water, knows, tell_side
from caltrop.table.scene import Door
from caltrop.table.stage import Stage
from caltrop.table.staging import check_sides, mount

Item = TypeVar("Item")
MOST_LISTED = 60


def edit(stage: Stage, command: c.MapEdit | c.PieceEdit) -> Told:
    return Told(EDITS[type(command)](stage, command), "")


def _where(stage: Stage, cells: Sequence[int]) -> str:
    written = stage.written(cells)
    return written if 0 < len(written) <= MOST_LISTED else f"{len(set(cells))} cells"


def _title(stage: Stage, hazard: Any) -> str:
    return f"{stage.game.hazard_kind(hazard.kind).title} at {_where(stage, hazard.cells)}"


def _paint(stage: Stage, command: c.Paint) -> str:
    cells, layout = set(stage.on_map(command.cells)), stage.layout

    def painted(layer: Sequence[Any], value: Any) -> list[Any]:
        return [value if cell in cells else old for cell, old in enumerate(layer)]

    changes: dict[str, Any] = {}
    if command.ground:
        changes["ground"] = "".join(painted(layout.ground, f"{Ground[command.ground.upper()]:d}"))
    if command.water:
        changes["water"] = "".join(painted(layout.water, f"{Water[command.water.upper()]:d}"))
    if command.height is not None:
        changes["height"] = tuple(painted(layout.height, command.height))
    if not changes:
        raise BadInput("There is nothing to paint. Give ground, water or height.")
    stage.relay(**changes)
    for token in stage.tokens():
        if stage.board.land.grid.solid[token.cell]:
            raise BadInput(f"{token.name} stands at {stage.label(token.cell)}. Move it before you fill that cell.")
    for hazard in stage.hazards():
        if not cells.isdisjoint(hazard.cells):
            try:
                stage.check(hazard, hazard.cells)
            except BadInput as error:
                raise BadInput(f"Erase the {_title(stage, hazard)} before you paint that. {error}") from None
    what = ", ".join(f"{name} {getattr(command, name)}" for name in changes)
    return f"Painted {_where(stage, command.cells)}: {what}."


def _counted(walls: int, doors: int) -> str:
    parts = [f"{count} {word}{'s' * (count != 1)}" for count, word in ((walls, "wall"), (doors, "door")) if count]
    if not parts:
        raise BadInput("That names no wall and no door. Give at least one.")
    return " and ".join(parts)


def _add_walls(stage: Stage, command: c.AddWalls) -> str:
    walls = (*stage.layout.walls, *command.walls)
    doors = (*stage.layout.doors, *(Door(at=segment) for segment in command.doors))
    stage.relay(walls=walls, doors=doors)
    return f"Added {_counted(len(command.walls), len(command.doors))}."


def _without(items: Sequence[Item], places: Sequence[int], kind: str) -> tuple[Item, ...]:
    unwanted = set(places)
    if missing := unwanted.difference(range(len(items))):
        raise BadInput(f"There is no {kind} {min(missing)} on the map. Pick one that is there.")
    return tuple(item for place, item in enumerate(items) if place not in unwanted)


def _remove_walls(stage: Stage, command: c.RemoveWalls) -> str:
    layout = stage.layout
    stage.relay(
        walls=_without(layout.walls, command.walls, "wall"), doors=_without(layout.doors, command.doors, "door")
    )
    return f"Removed {_counted(len(set(command.walls)), len(set(command.doors)))}."


def _set_door(stage: Stage, command: c.SetDoor) -> str:
    doors = list(_without(stage.layout.doors, [command.door], "door"))
    doors.insert(command.door, Door(at=stage.layout.doors[command.door].at, open=command.open))
    stage.relay(doors=tuple(doors))
    return "Opened a door." if command.open else "Closed a door."


def _set_picture(stage: Stage, command: c.SetPicture) -> str:
    stage.relay(picture=command.picture)
    return "Set the picture." if command.picture else "Removed the picture."


def _set_scene(stage: Stage, command: c.SetScene) -> str:
    setting, aim = stage.setting, stage.setting.forecast
    sides = tuple(command.sides or setting.sides)
    if len(sides) < len(setting.sides):
        raise BadInput(f"Sides can be renamed or added, but not removed. Give at least {len(setting.sides)} names.")
    check_sides(sides)
    attackers = sides[stage.side(aim.attackers)] if aim.attackers else None
    rulings = games.game(setting.game).ledger.in_force(setting.rulings, command.rulings)
    named = command.model_dump(include={"name", "about"}, exclude_none=True)
    stage.setting = setting.model_copy(update={**named, "sides": sides, "rulings": rulings})
    aimed = {
        "attackers": sides[stage.side(command.attackers)] if command.attackers else attackers,
        "goal": aim.goal if command.goal is None else stage.written(stage.on_map(command.goal)),
        "build_in": aim.build_in if command.build_in is None else stage.written(stage.on_map(command.build_in)),
        "rounds": command.rounds or aim.rounds,
        "budget": command.budget or aim.budget,
    }
    stage.setting = stage.setting.model_copy(update={"forecast": aim.model_copy(update=aimed)})
    stage.board.rulings = stage.game.rulings(rulings)
    changed = command.model_dump(exclude_defaults=True)
    return f"Changed the scene: {', '.join(changed).replace('_', ' ') or 'nothing'}."


def _add_token(stage: Stage, command: c.AddToken) -> str:
    side = stage.side(command.side) if command.side else PLAYERS
    token = stage.add_token(command.options, command.cell, side, command.name or "", command.hidden)
    token.real_dice = command.real_dice
    stage.settle()
    return f"Placed {token.name} at {stage.label(token.cell)}{', hidden' * token.hidden}."


def _change_token(stage: Stage, command: c.ChangeToken) -> str:
    token, said = stage.token(command.token), []
    called = token.name
    if command.name:
        token.name = command.name
        said.append(f"now called {token.name}")
    if command.side:
        token.side = stage.side(command.side)
        said.append(f"on the side of {stage.setting.sides[token.side]}")
    for name, words in FLAGS.items():
        if (value := getattr(command, name)) is not None:
            setattr(token, name, value)
            said.append(words[value])
    if command.rides == NOBODY:
        token.mount = NOBODY
        said.append("on foot")
    elif command.rides is not None:
        mount(stage, token, stage.token(command.rides))
        said.append(f"riding {stage.token(command.rides).name}")
    if command.cell is not None:
        moved = token if token.mount == NOBODY else stage.token(token.mount)
        [moved.cell] = stage.open_cells([command.cell])
        stage.game.placed(stage.board, moved)
        said.append(f"put at {stage.label(moved.cell)}")
    return f"{called}: {', '.join(said) or 'no change'}."


def _remove_token(stage: Stage, command: c.RemoveToken) -> str:
    token = stage.token(command.token)
    token.gone = True
    stage.game.placed(stage.board, token)
    return f"Removed {token.name}."


def _add_hazard(stage: Stage, command: c.AddHazard) -> str:
    side = stage.side(command.side) if command.side else NOBODY
    stage.add_hazard(command.kind, command.cells, command.options, side)[0].hint = command.hint
    return f"Placed {stage.game.hazard_kind(command.kind).title} at {_where(stage, command.cells)}."


def _change_hazard(stage: Stage, command: c.ChangeHazard) -> str:
    hazard = stage.hazard(command.hazard)
    title = _title(stage, hazard)
    if command.hint is not None:
        hazard.hint = command.hint
    if command.hint_at is not None:
        [hazard.hint_at] = stage.on_map([command.hint_at])
    if command.shown is False:
        if hazard.obvious:
            raise BadInput(f"Anyone can see the {title}. Remove it, and place a concealed one.")
        _forget(hazard, [token for token in stage.board.tokens if token.side == PLAYERS], PLAYERS)
    if command.shown is not None:
        hazard.shown = command.shown
    if command.cells is not None:
        if stage.game.hazard_kind(hazard.kind).each_cell and len(command.cells) > len(hazard.cells):
            raise BadInput(f"The {title} cannot grow. Place another beside it.")
        stage.reshape(hazard, command.cells)
    how = {True: "shown to the players", False: "hidden from the players", None: "changed"}[command.shown]
    return f"{title}: {how}."


def _remove_hazard(stage: Stage, command: c.RemoveHazard) -> str:
    hazard = stage.hazard(command.hazard)
    hazard.gone = True
    return f"Removed {_title(stage, hazard)}."


def _erase(stage: Stage, command: c.Erase) -> str:
    cells = set(stage.on_map(command.cells))
    touched = [hazard for hazard in stage.hazards() if not cells.isdisjoint(hazard.cells)]
    if not touched:
        raise BadInput("There is no hazard there to erase.")
    for hazard in touched:
        whole = stage.game.hazard_kind(hazard.kind).each_cell
        stage.reshape(hazard, [] if whole else [cell for cell in hazard.cells if cell not in cells])
    return f"Erased the hazards at {_where(stage, command.cells)}."


def _forget(hazard: Any, tokens: Sequence[Any], side: int) -> None:
    for token in tokens:
        token.knows[hazard.number] = Knowledge.UNAWARE
    if hazard.side == side:
        hazard.side = NOBODY


def _know(stage: Stage, command: c.Know) -> str:
    hazard, tokens, side, who = stage.hazard(command.hazard), stage.tokens(), NOBODY, "Everyone"
    if command.token is not None:
        tokens = [stage.token(command.token)]
        who = tokens[0].name
    elif command.side:
        side = stage.side(command.side)
        tokens, who = [token for token in tokens if token.side == side], stage.setting.sides[side]
    if command.known:
        for token in tokens:
            token.knows[hazard.number] = Knowledge.KNOWN
    else:
        _forget(hazard, tokens, side if command.token is not None or command.side else hazard.side)
        if any(knows(token, hazard) for token in tokens):
            raise BadInput(f"{who} cannot forget the {_title(stage, hazard)}: it is in plain sight, or their side's.")
    return f"{who}: {'told of' if command.known else 'no longer aware of'} the {_title(stage, hazard)}."


def _share(stage: Stage, command: c.Share) -> str:
    token = stage.token(command.token)
    for hazard in stage.hazards():
        if knows(token, hazard):
            tell_side(stage.board, token.side, hazard)
    return f"{token.name} tells {stage.setting.sides[token.side]} of every hazard that it knows."


FLAGS = {
    "hidden": ("in view", "hidden"),
    "real_dice": ("rolled dice", "real dice"),
    "asked": ("decisions made for it", "decisions asked"),
}
EDITS: dict[type, Any] = {
    c.Paint: _paint,
    c.AddWalls: _add_walls,
    c.RemoveWalls: _remove_walls,
    c.SetDoor: _set_door,
    c.SetPicture: _set_picture,
    c.SetScene: _set_scene,
    c.AddToken: _add_token,
    c.ChangeToken: _change_token,
    c.RemoveToken: _remove_token,
    c.AddHazard: _add_hazard,
    c.ChangeHazard: _change_hazard,
    c.RemoveHazard: _remove_hazard,
    c.Erase: _erase,
    c.Know: _know,
    c.Share: _share,
}
