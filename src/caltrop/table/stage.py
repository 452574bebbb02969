"""The whole state of a game on a map, how it is saved, and how pieces come onto it."""

import dataclasses
import functools
import json
import typing
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import Field, ValidationError

from caltrop import games
from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.grid import labels
from caltrop.grid.cells import NOWHERE, cell_count
from caltrop.kit.options import Options, parse
from caltrop.names import find, quoted, slug
from caltrop.table import packing
from caltrop.table.board import NOBODY, PLAYERS, Knowledge, knows
from caltrop.table.contract import AnyGame, Entries
from caltrop.table.layout import Layout, land_of
from caltrop.table.registry import table_game
from caltrop.table.scene import MOST_HAZARD_CELLS, MOST_HAZARDS, MOST_TOKENS, Aim, Part

MOST_EVER = 4000  # Removed pieces keep their numbers, and dice know 4,096 creatures.
DERIVED = ("land", "rulings", "hazards_at")


class Setting(Part):
    game: str
    name: str
    about: str
    sides: tuple[str, ...]
    rulings: dict[str, str]  # Every one, as it stood when the game began or was last set.
    forecast: Aim
    creatures: dict[str, dict[str, Any]] = Field(default={})  # Those that the scene brought with it.
    entries: Entries = Field(default={})  # Likewise.
    laid: Entries = Field(default={})  # Each as it last went onto the map, for when its file is not to hand.


def _game_of(setting: Setting) -> AnyGame:
    game = table_game(setting.game)
    if not (setting.entries or setting.laid):
        return game
    return dataclasses.replace(game, hazards=game.hazards_with(setting.entries, setting.laid))


def merged(many: Iterable[Entries]) -> Entries:
    found = Entries()
    for entries in many:
        for section, named in entries.items():
            found.setdefault(section, {}).update(named)
    return found


@dataclass
class Stage:
    game: AnyGame
    setting: Setting
    layout: Layout
    board: Any  # The game's own `Board`.
    heard: int = 0  # Commands that players have heard of. With `unheard`, it picks the next command's dice.
    unheard: dict[str, int] = field(default_factory=dict)  # Since the last that they heard of, by kind and actor.
    recent: list[Any] = field(default_factory=list)  # The end of the players' log.
    remarks: list[Callable[[Dice], None]] = field(default_factory=list)  # What `tidy` adds to a command's log.

    @classmethod
    def of(cls, setting: Setting, layout: Layout, saved: Mapping[str, Any] | None = None) -> "Stage":
        game = _game_of(setting)
        kept = {name: packing.unpack(_kept(game.name)[name], packed) for name, packed in (saved or {}).items()}
        board = game.board(
            land=land_of(layout),
            rulings=game.rulings(setting.rulings),
            hazards_at=[],
            **{"tokens": [], "hazards": [], **kept},
        )
        stage = cls(game, setting, layout, board)
        stage._index()
        if not saved:
            game.begin(board)
        return stage

    @classmethod
    def from_json(cls, state: Mapping[str, Any]) -> "Stage":
        layout = Layout.model_validate({**state["layout"], "walls": state["walls"]})
        stage = cls.of(Setting.model_validate(state["setting"]), layout, _board_of(state))
        stage.heard, stage.unheard, stage.recent = int(state["heard"]), dict(state["unheard"]), list(state["recent"])
        return stage

    def json(self) -> dict[str, Any]:
        """In parts, because the journal stores only those that changed."""
        layout = self.layout.model_dump(mode="json")
        return {
            "setting": self.setting.model_dump(mode="json"),
            "walls": layout.pop("walls"),
            "layout": layout,
            "heard": self.heard,
            "unheard": self.unheard,
            "recent": self.recent,
            **{f"board.{name}": value for name, value in self._saved_board().items()},
        }

    def copy(self, state: Mapping[str, Any] | None = None) -> "Stage":
        """Quicker with `state`, if this stage's JSON is at hand."""
        made = Stage.of(self.setting, self.layout, _board_of(state) if state else self._saved_board())
        made.heard, made.unheard, made.recent = self.heard, dict(self.unheard), list(self.recent)
        return made

    def _saved_board(self) -> dict[str, Any]:
        return {name: packing.pack(kind, getattr(self.board, name)) for name, kind in _kept(self.game.name).items()}

    def label(self, cell: int) -> str:
        return labels.label(self.layout.columns, cell)

    def cell(self, text: str) -> int:
        return labels.read_cell(self.layout.columns, self.layout.rows, text)

    def cells(self, text: str) -> list[int]:
        """Such as the goal: `stage.cells(stage.setting.forecast.goal)`."""
        return labels.read_cells(self.layout.columns, self.layout.rows, text)

    def written(self, cells: Iterable[int]) -> str:
        return labels.write_cells(self.layout.columns, cells)

    def side(self, name: str) -> int:
        return find(name, {side: number for number, side in enumerate(self.setting.sides)}, "side")

    def token(self, number: int | None) -> Any:
        return _piece(self.board.tokens, number, "token")

    def hazard(self, number: int | None) -> Any:
        return _piece(self.board.hazards, number, "hazard")

    def tokens(self) -> list[Any]:
        return [token for token in self.board.tokens if not token.gone]

    def hazards(self) -> list[Any]:
        return [hazard for hazard in self.board.hazards if not hazard.gone]

    def on_map(self, cells: Iterable[int]) -> list[int]:
        count, cells = cell_count(self.board.land.grid), list(cells)
        for cell in cells:
            if not 0 <= cell < count:
                raise BadInput(f"Cell {cell} is off the map. Give 0 to {count - 1}.")
        return cells

    def open_cells(self, cells: Iterable[int]) -> list[int]:
        cells = list(dict.fromkeys(self.on_map(cells)))
        for cell in cells:
            if self.board.land.grid.solid[cell]:
                raise BadInput(f"{self.label(cell)} is solid, so nothing can go there. Choose an open cell.")
        return cells

    def brought(self, who: str) -> dict[str, Any]:
        """The scene's own creature of this name, if it has one."""
        model, given = games.game(self.game.name).library.model, self.setting.creatures
        try:
            return {name: model.model_validate(given[name]) for name in given if slug(name) == slug(who)}
        except ValidationError as error:
            fault = error.errors()[0]
            where = ".".join(map(str, fault["loc"]))
            raise BadInput(
                f"The creature {quoted(who)} is wrong at {quoted(where)}: {fault['msg']}. Mend it."
            ) from None

    def add_token(
        self, options: Mapping[str, object], cell: int, side: int = PLAYERS, name: str = "", hidden: bool = False
    ) -> Any:
        _check_room(self.board.tokens, MOST_TOKENS, "tokens")
        parsed = parse(self.game.token_options, options)
        with games.game(self.game.name).library.bringing(self.brought(parsed.model_dump().get("who", ""))):
            token = self.game.make_token(self.board, parsed)
        token.number, token.name = len(self.board.tokens), name or token.name
        token.cell, token.side, token.hidden = self.open_cells([cell])[0], side, hidden
        token.asked, token.options = side == PLAYERS, _as_given(parsed)
        token.knows = [Knowledge.UNAWARE] * len(self.board.hazards)
        key = f"{token.name}@{cell}@{self.heard}@{hidden}#"
        token.key = f"{key}{sum(other.key.startswith(key) for other in self.board.tokens)}"
        self.board.tokens.append(token)
        self.game.placed(self.board, token)
        return token

    def add_hazard(
        self, kind: str, cells: Iterable[int], options: Mapping[str, object], side: int = NOBODY
    ) -> list[Any]:
        """One hazard, or one for each cell if the kind says so."""
        tool, cells = self.game.hazard_kind(kind), self.open_cells(cells)
        if not cells:
            raise BadInput(f"{tool.title} must go somewhere. Give at least one cell.")
        self._check_cover(len(cells))
        parsed, made = parse(tool.options, options), []
        if (laid := merged([self.setting.laid, tool.entries(parsed)])) != self.setting.laid:
            self.setting = self.setting.model_copy(update={"laid": laid})
            self.game = _game_of(self.setting)
            tool = self.game.hazard_kind(kind)
        for own in [[cell] for cell in cells] if tool.each_cell else [cells]:
            _check_room(self.board.hazards, MOST_HAZARDS, "hazards")
            hazard = tool.make(self.board, parsed, own)
            hazard.number, hazard.kind, hazard.side = len(self.board.hazards), tool.name, side
            hazard.options, hazard.cells = _as_given(parsed), hazard.cells or own
            hazard.marks = hazard.marks or [0] * len(hazard.cells)
            self.board.hazards.append(hazard)
            made.append(hazard)
            for cell in hazard.cells:
                self.board.hazards_at[cell] += (hazard.number,)
        for token in self.board.tokens:
            token.knows += [Knowledge.UNAWARE] * len(made)
        return made

    def entries(self) -> Entries:
        """Those that the scene brought, and all that the hazards on the map take from data files."""
        used = dict.fromkeys((hazard.kind, hazard.options) for hazard in self.hazards())
        tools = ((self.game.hazard_kind(kind), json.loads(options)) for kind, options in used)
        return merged([self.setting.entries, *(tool.entries(parse(tool.options, given)) for tool, given in tools)])

    def reshape(self, hazard: Any, cells: Sequence[int]) -> None:
        """Moves, grows or shrinks a hazard. Cells that stay keep their marks. With none left, it is gone."""
        marks = dict(zip(hazard.cells, hazard.marks, strict=True))
        cells = self.open_cells(cells)
        if not marks.keys() >= set(cells):
            self._check_cover(len(cells) - len(marks))
            self.check(hazard, cells)
        hazard.cells, hazard.marks, hazard.gone = cells, [marks.get(cell, 0) for cell in cells], not cells
        self._index()

    def reoption(self, piece: Any, changes: Mapping[str, object]) -> None:
        """Notes a change that play made to a token or hazard, so that a scene saved from here has it."""
        options = {**json.loads(piece.options), **changes}
        piece.options = json.dumps({name: value for name, value in options.items() if value is not None})

    def check(self, hazard: Any, cells: Sequence[int]) -> None:
        """Raises BadInput if a hazard like this one could not be laid there."""
        tool = self.game.hazard_kind(hazard.kind)
        tool.make(self.board, parse(tool.options, json.loads(hazard.options)), self.open_cells(cells))

    def relay(self, **changes: Any) -> None:
        self.layout = self.layout.model_copy(update=changes)
        self.board.land = land_of(self.layout)

    def settle(self) -> None:
        """Brings all that follows from a command up to date, what players may see included."""
        self.game.tidy(self)
        board = self.board
        in_view = [token for token in self.tokens() if not token.hidden]
        for token in self.tokens():
            if token.mount != NOBODY and board.tokens[token.mount].gone:
                token.mount = NOBODY
            if token.mount != NOBODY:
                token.cell = board.tokens[token.mount].cell
        for token in in_view:
            if not token.seen:
                token.name = _unique(token.name, (other.name for other in in_view if other.seen))
                token.seen = 1 + max(other.seen for other in board.tokens)
        theirs = [token for token in in_view if token.side == PLAYERS]
        for hazard in self.hazards():
            if not hazard.shown:
                hazard.shown = hazard.obvious or hazard.side == PLAYERS or any(knows(t, hazard) for t in theirs)
            if hazard.hint and hazard.hint_at == NOWHERE:
                hazard.hint_at = hazard.cells[0]
        self._index()

    def _check_cover(self, more: int) -> None:
        if more + sum(len(hazard.cells) for hazard in self.hazards()) > MOST_HAZARD_CELLS:
            raise BadInput(f"Hazards can cover {MOST_HAZARD_CELLS:,} cells in all. Remove some first.")

    def _index(self) -> None:
        at: list[tuple[int, ...]] = [()] * cell_count(self.board.land.grid)
        for hazard in self.hazards():
            for cell in hazard.cells:
                at[cell] += (hazard.number,)
        self.board.hazards_at = at


@functools.cache
def _kept(game: str) -> dict[str, Any]:
    """The type of each field of the board that is saved."""
    board = table_game(game).board
    hints = typing.get_type_hints(board)
    return {f.name: hints[f.name] for f in dataclasses.fields(board) if f.name not in DERIVED}


def _board_of(state: Mapping[str, Any]) -> dict[str, Any]:
    return {name.removeprefix("board."): value for name, value in state.items() if name.startswith("board.")}


def _piece(pieces: Sequence[Any], number: int | None, kind: str) -> Any:
    if number is None:
        raise BadInput(f"That needs a {kind}. Pick one on the map.")
    if not 0 <= number < len(pieces) or pieces[number].gone:
        raise BadInput(f"There is no {kind} {number} on the map. Pick one that is there.")
    return pieces[number]


def _check_room(pieces: Sequence[Any], most: int, kinds: str) -> None:
    if len(pieces) >= MOST_EVER:
        raise BadInput(f"This game has had {MOST_EVER:,} {kinds}. Save it as a scene, and start a new game from that.")
    if len(pieces) >= most and sum(not piece.gone for piece in pieces) >= most:
        raise BadInput(f"A map holds at most {most:,} {kinds}. Remove some first.")


def _as_given(options: Options) -> str:
    given = options.model_dump(mode="json", exclude_defaults=True)
    return json.dumps({slug(name): value for name, value in given.items()})


def _unique(name: str, others: Iterable[str]) -> str:
    """Numbered among tokens in view only, since a gap would betray a hidden one."""
    taken, count, found = set(others), 1, name
    while found in taken:
        count += 1
        found = f"{name[:75]} {count}"
    return found
