"""What may be built where, and how much of it the budget will bear."""

import functools
import itertools
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from caltrop.errors import BadInput
from caltrop.forecast.contract import Orders
from caltrop.forecast.layout.yard import Stuff, Yard
from caltrop.forecast.trials import Work
from caltrop.grid.cells import NOWHERE, block, cell_count
from caltrop.table.board import NOBODY, PLAYERS
from caltrop.table.scene import MOST_HAZARDS

MOST_PIECES = 400


class Piece(NamedTuple):
    cell: int  # Its top left one.
    stuff: int  # In `Site.stuffs`.


Layout = frozenset[Piece]  # No two share a cell.


class Site:
    def __init__(self, yard: Yard, orders: Orders, stuffs: Sequence[Stuff], kept: Sequence[Work], taken: set[int]):
        """The budget must also bear the `kept` works. Hazards that stay have `taken` some cells."""
        stage = yard.stage
        self.yard, self.grid, self.kept, self.goal = yard, stage.board.land.grid, kept, orders.goal
        self.starts = list(dict.fromkeys(token.cell for token in stage.tokens() if token.side == orders.side))
        others = [token.side for token in stage.tokens() if token.side != orders.side]
        others += [side for side in range(PLAYERS, len(stage.setting.sides)) if side != orders.side]
        self.side = others[0] if others else NOBODY
        self.most = min(MOST_PIECES, MOST_HAZARDS - len(stage.hazards()))
        zone = stage.cells(stage.setting.forecast.build_in) or range(cell_count(self.grid))
        taken = taken | {token.cell for token in stage.tokens()} | set(orders.goal)
        self.open = {cell for cell in zone if not self.grid.solid[cell] and cell not in taken}
        self.stuffs = list(stuffs)
        self.cells_of = functools.cache(self._cells_of)
        self.likeness = functools.lru_cache(maxsize=4096)(self._likeness)
        self.usable = self._usable()

    def neighbours(self, cell: int) -> list[int]:
        ways = self.grid.ways
        return [other for other in self.grid.steps[cell * ways : (cell + 1) * ways] if other != NOWHERE]

    def _cells_of(self, piece: Piece) -> tuple[int, ...]:
        """Empty if it cannot go there."""
        stuff, (row, column) = self.stuffs[piece.stuff], divmod(piece.cell, self.grid.columns)
        side = max(stuff.side, 1)
        cells = tuple(block(self.grid, column, row, side, side))
        fits = len(cells) == side * side and all(c in self.open and self.yard.suits(stuff, c) for c in cells)
        return cells if fits else ()

    def _usable(self) -> list[int]:
        """The stuffs of which one piece can be afforded and placed."""
        if not self.open:
            raise BadInput("There is no free cell to build in. Paint a larger building zone.")
        usable, reasons = [], {}
        for number, stuff in enumerate(self.stuffs):
            piece = next(filter(self.cells_of, (Piece(cell, number) for cell in self.open)), None)
            if not (faults := self.faults([piece]) if piece else ["no ground in the building zone takes it"]):
                usable.append(number)
            reasons[stuff.kind] = faults  # The last of a kind is its cheapest.
        if not usable:
            nearest = sorted(reasons.items(), key=lambda reason: len(reason[1]))[:2]
            said = " ".join(f"For one cell of {kind}, {'; '.join(faults)}." for kind, faults in nearest)
            raise BadInput(f"The budget buys nothing{' more' * bool(self.kept)}. {said} Add to the budget.")
        return usable

    def works(self, pieces: Iterable[Piece]) -> list[Work]:
        cells: dict[int, list[int]] = {}
        for piece in sorted(pieces):
            cells.setdefault(piece.stuff, []).append(piece.cell)
        return [
            Work(self.stuffs[number].kind, own, self.stuffs[number].options, self.side)
            for number in sorted(cells)
            for own in self._grouped(number, cells[number])
        ]

    def _grouped(self, number: int, cells: list[int]) -> Iterator[list[int]]:
        stuff, left, columns = self.stuffs[number], set(cells), self.grid.columns
        for first in cells:
            if first not in left:
                continue
            group = [first]
            left.remove(first)
            if stuff.side:
                group = list(self.cells_of(Piece(first, number)))
            elif stuff.row:
                step = columns if first + columns in left else 1
                while len(group) < stuff.row and group[-1] + step in left.intersection(self.neighbours(group[-1])):
                    group.append(group[-1] + step)
                    left.remove(group[-1])
            else:
                for cell in group:
                    group += (near := [other for other in self.neighbours(cell) if other in left])
                    left.difference_update(near)
            yield sorted(group)

    def faults(self, pieces: Iterable[Piece]) -> list[str]:
        return self.yard.faults(self.yard.bill([*self.kept, *self.works(pieces)]))

    def afford(self, wishes: Iterable[Piece]) -> Layout:
        """As many of the wishes as there is room and budget for, the earliest first."""
        chosen, waiting = list[Piece](), list(wishes)
        while more := self._with_room(chosen, waiting):
            if not self.faults([*chosen, *more]):
                return Layout([*chosen, *more])
            fits, too_many = 0, len(more)
            while too_many - fits > 1:
                middle = (fits + too_many) // 2
                fits, too_many = (fits, middle) if self.faults([*chosen, *more[:middle]]) else (middle, too_many)
            chosen += more[:fits]
            waiting = [piece for piece in waiting if piece.stuff != more[fits].stuff]
        return Layout(chosen)

    def _with_room(self, chosen: Sequence[Piece], wishes: Iterable[Piece]) -> list[Piece]:
        used, found = {cell for piece in chosen for cell in self.cells_of(piece)}, list[Piece]()
        for piece in wishes:
            if len(chosen) + len(found) >= self.most:
                break
            if (cells := self.cells_of(piece)) and used.isdisjoint(cells):
                used.update(cells)
                found.append(piece)
        return found

    def every_layout(self, most: int) -> list[Layout] | None:
        """All that have any work in them, or None if there are more than `most`."""
        every = (Piece(cell, stuff) for cell in sorted(self.open) for stuff in self.usable)
        pieces = list(itertools.islice(filter(self.cells_of, every), most + 1))  # Each is a layout by itself.
        found: list[tuple[list[Piece], int]] = [([], 0)]
        for chosen, onward in found:
            for place in range(onward, len(pieces)):
                if self._with_room(chosen, [pieces[place]]) and not self.faults([*chosen, pieces[place]]):
                    found.append(([*chosen, pieces[place]], place + 1))
                    if len(found) > most + 1:
                        return None
        return [Layout(chosen) for chosen, _ in found[1:]]

    def _likeness(self, one: Layout, other: Layout) -> float:
        """The share of their pieces that have one of the same kind, in the other layout, in or beside their cell."""

        def matched(pieces: Layout, among: Layout) -> int:
            kinds = {cell: self.stuffs[stuff].kind for cell, stuff in among}
            return sum(
                any(kinds.get(near) == self.stuffs[stuff].kind for near in (cell, *self.neighbours(cell)))
                for cell, stuff in pieces
            )

        return (matched(one, other) + matched(other, one)) / (len(one) + len(other))
