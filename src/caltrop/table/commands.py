"""All that a GM can do to a game on a map, as JSON objects told apart by `do`.

Cells are numbers, `row * columns + column`. `token`, `hazard` and `door` are IDs from the GM's view, and `options`
are values for the `Options` model that the game declares, as typed. Whatever is left out of a change stays as it is.
"""

# ruff: noqa: RUF012 (Pydantic copies each default.)
import functools
from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, TypeAdapter, ValidationError

from caltrop.errors import BadInput
from caltrop.grid import limits
from caltrop.names import quoted
from caltrop.table import scene
from caltrop.table.scene import Backdrop, Budget, Given, GroundName, Height, Hint, Name, Part, Segment, WaterName

MOST_WAYPOINTS = 500
CellList = Annotated[list[int], Field(max_length=limits.MOST_SIDE**2)]


class Move(Part):
    """By the rules, through each waypoint in turn. The last is where it means to end."""

    do: Literal["move"] = "move"
    token: int
    waypoints: list[int] = Field(min_length=1, max_length=MOST_WAYPOINTS)
    options: Given = {}


class Act(Part):
    """One of the game's actions. `other`, `hazard` or `cells` is its target."""

    do: Literal["act"] = "act"
    action: Name
    token: int | None = None
    other: int | None = None
    hazard: int | None = None
    cells: CellList = []
    options: Given = {}


class Know(Part):
    """Tells a token or a side of a hazard, or has them forget it. With neither, it is for everyone."""

    do: Literal["know"] = "know"
    hazard: int
    token: int | None = None
    side: Name | None = None
    known: bool = True


class Share(Part):
    """A token tells its side of every hazard that it knows."""

    do: Literal["share"] = "share"
    token: int


class Paint(Part):
    do: Literal["paint"] = "paint"
    cells: CellList
    ground: GroundName | None = None
    water: WaterName | None = None
    height: Height | None = None


class AddWalls(Part):
    """Each is [x1, y1, x2, y2] in cell widths, and need not follow the grid."""

    do: Literal["add-walls"] = "add-walls"
    walls: list[Segment] = Field(default=[], max_length=limits.MOST_WALLS)
    doors: list[Segment] = Field(default=[], max_length=limits.MOST_DOORS)


class RemoveWalls(Part):
    """By their places in the view's lists."""

    do: Literal["remove-walls"] = "remove-walls"
    walls: list[int] = Field(default=[], max_length=limits.MOST_WALLS)
    doors: list[int] = Field(default=[], max_length=limits.MOST_DOORS)


class SetDoor(Part):
    do: Literal["set-door"] = "set-door"
    door: int
    open: bool


class SetPicture(Part):
    """`picture.file` is a name from `Table.add_picture`. None takes the picture away."""

    do: Literal["set-picture"] = "set-picture"
    picture: Backdrop | None


class AddToken(Part):
    do: Literal["add-token"] = "add-token"
    cell: int
    name: Name | None = None
    side: Name | None = None
    hidden: bool = False
    real_dice: bool = False
    options: Given = {}


class ChangeToken(Part):
    """`cell` puts it there with no rules. `rides` is a token's ID, or -1 to dismount."""

    do: Literal["change-token"] = "change-token"
    token: int
    cell: int | None = None
    name: Name | None = None
    side: Name | None = None
    hidden: bool | None = None
    real_dice: bool | None = None
    asked: bool | None = None
    rides: int | None = None


class RemoveToken(Part):
    do: Literal["remove-token"] = "remove-token"
    token: int


class AddHazard(Part):
    """Puts it there with no rolls and no time spent. `side` laid it, and so knows of it."""

    do: Literal["add-hazard"] = "add-hazard"
    kind: Name
    cells: CellList
    side: Name | None = None
    hint: Hint = ""
    options: Given = {}


class ChangeHazard(Part):
    """`shown` puts it on the player screen, or takes it off and has the players' tokens forget it."""

    do: Literal["change-hazard"] = "change-hazard"
    hazard: int
    cells: CellList | None = None
    shown: bool | None = None
    hint: Hint | None = None
    hint_at: int | None = None


class RemoveHazard(Part):
    do: Literal["remove-hazard"] = "remove-hazard"
    hazard: int


class Erase(Part):
    """Takes every hazard out of these cells."""

    do: Literal["erase"] = "erase"
    cells: CellList


class SetScene(Part):
    """`sides` renames the sides in order, and can add more. The rest is for the forecast."""

    do: Literal["set-scene"] = "set-scene"
    name: Name | None = None
    about: scene.About | None = None
    sides: scene.Sides | None = None
    rulings: Given = {}
    attackers: Name | None = None
    goal: CellList | None = None
    build_in: CellList | None = None
    rounds: int | None = Field(default=None, ge=1, le=1000)
    budget: Budget | None = None


MapEdit = Paint | AddWalls | RemoveWalls | SetDoor | SetPicture | SetScene
PieceEdit = AddToken | ChangeToken | RemoveToken | AddHazard | ChangeHazard | RemoveHazard | Erase | Know | Share
Command = Annotated[Move | Act | MapEdit | PieceEdit, Field(discriminator="do")]


@functools.cache
def _adapter() -> TypeAdapter[Command]:
    return TypeAdapter(Command)


def read_command(given: Mapping[str, Any] | Command) -> Command:
    try:
        return _adapter().validate_python(given)
    except ValidationError as error:
        fault = error.errors()[0]
        name = next((part for part in fault["loc"][1:] if isinstance(part, str)), "do")
        if fault["type"] == "missing":
            raise BadInput(f"That command needs {quoted(name)}. Give it.", name) from None
        raise BadInput(f"{quoted(name)} cannot be {quoted(fault['input'])}. {fault['msg'][:300]}.", name) from None
