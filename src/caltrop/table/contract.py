"""What a game gives the table. The pages draw and offer only what is declared here.

A game is a package `caltrop.table.NAME` whose `game.py` has a `TABLE`, listed in `registry.NAMES`.

Commands run on a copy of the board, so a function may raise BadInput at any point and nothing changes. One that needs
a real die or a decision is run again from the start, so it must depend on nothing but its arguments.

Secrets. Players get each line of the trace unless it is `secret`, or its token (the last `dice.turn_to`) is hidden,
or it is an ASIDE, a decision or a `private` rule of a token that is not theirs.
They get a headline unless it is `Told(gm, "")`, or the acting or target token is hidden.
Nothing else that they get, such as a halt, a cost or a status, may depend on a hidden token
or on a hazard that is not `shown`. `tests/table/test_secrets.py` checks this for every registered game.
Before like secret rolls for several hazards, `turn_to` the token again and name the hazard's place in a secret note.
"""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING, Any, Generic, Literal, TypeVar

from caltrop.dice import Dice
from caltrop.grid.routes import Routes, new_routes
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import Options
from caltrop.kit.situation import Told
from caltrop.names import find
from caltrop.table.board import Board, H, T

if TYPE_CHECKING:
    from caltrop.table.stage import Stage

B = TypeVar("B", bound=Board[Any, Any])
Headline = str | Told  # One line for the log.
Entries = dict[str, dict[str, dict[str, Any]]]  # From a GM's data files, by section and name.


class NoOptions(Options):
    pass


class Viewer(Enum):
    GM = "gm"
    OWNER = "owner"  # Players, looking at a token or hazard of their own side.
    ONLOOKER = "onlooker"  # Players, looking at any other: give only what anyone could see.


@dataclass(frozen=True, kw_only=True)
class Look:
    """How a token or hazard is drawn and described to one `Viewer`."""

    lines: Sequence[str] = ()  # Its status, most important first.
    badge: str = ""  # A few characters on the piece, such as a swarm's head count.
    down: bool = False  # Fallen, sprung or broken.
    health: float | None = None  # From 0 to 1, for a bar.
    cells: Sequence[int] = ()  # A token's whole footprint, if that is more than its cell.
    marks: Mapping[int, str] = field(default_factory=dict)  # A word or a number on some of its cells.
    facing: int | None = None  # A cell that it points at.


@dataclass(frozen=True)
class Area:
    """Cells to tint, such as a burning surface or smoke."""

    title: str
    cells: Sequence[int]
    colour: str  # As #rrggbb.


@dataclass(frozen=True, kw_only=True)
class Preview:
    """What the GM reads while dragging. Players never get it."""

    cost: str  # Such as "7 m of 24".
    risks: Sequence[str] = ()
    risky: Sequence[int] = ()  # Cells of the path to flag.
    reach: int | None = None  # How many cells of the path it can go, if not all.


@dataclass(frozen=True, kw_only=True)
class HazardKind(Generic[B, H]):
    """A tool in the editor, and a `kind` in a scene file."""

    name: str  # A slug.
    title: str
    about: str
    symbol: str  # One or two characters, drawn on each cell.
    colour: str  # As #rrggbb.
    options: type[Options] = NoOptions
    # From the board, options and cells. It changes nothing, and raises BadInput if the hazard cannot go there.
    make: Callable[[B, Any, Sequence[int]], H]
    entries: Callable[[Any], Entries] = lambda options: {}  # Those that `make` reads, unless they are bundled.
    each_cell: bool = False  # Every cell painted is a hazard by itself. Otherwise they are one, known as a whole.
    group: str = ""


@dataclass(frozen=True, kw_only=True)
class Order(Generic[T, H]):
    """One use of an action. Read only the parts that the action declares: the others are None or empty."""

    token: T  # Who acts.
    other: T  # For the target "token".
    hazard: H  # For the target "hazard".
    cells: Sequence[int]  # For "cell" (one) and "cells". With a token or hazard, the cell clicked if the page gave it.
    options: Any
    stage: "Stage"  # For `add_hazard`, `add_token`, `reshape`, `label` and `setting.rulings`.


@dataclass(frozen=True, kw_only=True)
class Action(Generic[B, T, H]):
    """A button. Ending a turn or a round is an action with no actor, and a hand edit is one in the group BY_HAND."""

    name: str  # A slug.
    title: str
    about: str
    run: Callable[[Dice, B, Order[T, H]], Headline]  # The dice start turned to the actor.
    options: type[Options] = NoOptions
    actor: bool = True  # A token does it. Otherwise it is a button for the whole table.
    target: Literal["none", "token", "hazard", "cell", "cells"] = "none"
    offered: Callable[[B, T], bool] = lambda board, token: True  # To an actor. The table refuses it otherwise.
    in_combat: bool | None = None  # A button for the whole table shows only in combat, or only out of it.
    secret: bool = False  # Players get no line of it, and are asked nothing.
    group: str = ""


BY_HAND = "By hand"


@dataclass(frozen=True, kw_only=True)
class TableGame(Generic[B, T, H]):
    name: str  # As in `caltrop.games`, which has its title, ledger and library.
    hexes: bool
    scale: str  # Such as "1 m hexes".
    board: type[B]
    rulings: Callable[[Rulings], Any]  # Makes `board.rulings`, a record.
    token_options: type[Options]
    make_token: Callable[[B, Any], T]  # From options. Its `name` is used if the GM gives none.
    hazards: Sequence[HazardKind[B, H]] = ()
    actions: Sequence[Action[B, T, H]] = ()

    own_entries: Callable[[], Entries] = dict  # By every section that the game's data files can have.
    # In place of `hazards`, for a game that holds entries: those that its scene brought, and those laid since.
    hazards_with: Callable[[Entries, Entries], Sequence[HazardKind[B, H]]] = lambda brought, laid: ()

    move_options: type[Options] = NoOptions
    # Takes a token down a path of touching cells, which leaves out the one it is in. It may stop short. Dragging a
    # rider moves the mount. Write it as a loop over a one-cell rule, which the forecast can call compiled.
    move: Callable[[Dice, B, T, Sequence[int], Any], Headline]
    preview: Callable[[B, T, Sequence[int], Any], Preview]  # Changes nothing.
    # Costs for joining waypoints where the straight line is barred. Count only what players can see.
    routes: Callable[[B, T, Any], Routes] = lambda board, token, options: new_routes(board.land.grid)

    token_look: Callable[[B, T, Viewer], Look]
    hazard_look: Callable[[B, H, Viewer], Look] = lambda board, hazard, viewer: Look()
    areas: Callable[[B, Viewer], Sequence[Area]] = lambda board, viewer: ()
    banner: Callable[[B, Viewer], Sequence[str]] = lambda board, viewer: ()  # Beside the round: turn order, timers.

    private: Collection[str] = ()  # Rules whose lines give a creature's HP. Players hear them only of their own.

    begin: Callable[[B], None] = lambda board: None  # Sizes the game's own lists on a new, empty board.
    # After a token is placed, put elsewhere by hand, or removed (it is then `gone`). It may raise BadInput.
    placed: Callable[[B, T], None] = lambda board, token: None
    # After every command, for whatever follows from an edit, such as a door that shuts on a swarm. Harmless to repeat.
    tidy: Callable[["Stage"], None] = lambda stage: None

    def hazard_kind(self, name: str) -> HazardKind[B, H]:
        return find(name, {kind.name: kind for kind in self.hazards}, f"{self.name} hazard")

    def action(self, name: str) -> Action[B, T, H]:
        return find(name, {action.name: action for action in self.actions}, f"{self.name} action")


AnyGame = TableGame[Any, Any, Any]
