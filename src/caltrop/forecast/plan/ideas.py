"""Layouts worth trying. Each idea is a list of wishes, most wanted first, which the site cuts down to the budget.

None of this knows a game's rules: the forecast judges every idea.
"""

import itertools
import random
from collections.abc import Iterable, Iterator, Mapping, Sequence

from caltrop.forecast.plan import cuts
from caltrop.forecast.plan.site import Layout, Piece, Site
from caltrop.grid.cells import distance

Traffic = Mapping[int, float]  # Attackers that enter each cell in a run.
MOST_CUTS = 6
MOST_CELLS = 500  # In one list of wishes.


class Ideas:
    def __init__(self, site: Site, traffic: Traffic, chance: random.Random) -> None:
        """`traffic` is over bare ground."""
        self.site, self.chance, self._traffic = site, chance, traffic
        self._from_goal, self._from_start = cuts.rings(site, site.goal), cuts.rings(site, site.starts)
        self._ring_of = {cell: ring for ring in self._from_goal for cell in ring}
        self._narrow: dict[frozenset[int], list[list[int]]] = {}
        self._places = {
            stuff: frozenset(cell for cell in site.open if site.cells_of(Piece(cell, stuff))) for stuff in site.usable
        }

    def opening(self) -> Iterator[Layout]:
        """Everything at once, hidden things first, and then each stuff alone, to learn what works here."""
        site, busiest = self.site, self._busiest(self._traffic)
        every = sorted(site.usable, key=lambda stuff: not site.stuffs[stuff].hidden)
        for stuffs in every, *([stuff] for stuff in every):
            yield site.afford(_each(stuffs, self._across(self._cuts(stuffs[0]), self._traffic) or busiest))
            yield site.afford(_each(stuffs, busiest)) or site.afford(_each(stuffs, sorted(site.open)))

    def fresh(self, favourites: Sequence[int]) -> Layout:
        """Belts across the way, a strip along it, or a barrier with a gap that has something hidden in it."""
        chance, wishes = self.chance, list[Piece]()
        for _ in range(chance.randint(1, 4)):
            stuff = self._stuff(favourites)
            wishes += chance.choice([self._belts, self._belts, self._strip, self._funnel])(stuff)
        if chance.random() < 0.4:
            wishes = self._patchwork(wishes, favourites)
        return self.site.afford([*wishes, *self._filler(self._traffic, favourites)])

    def changed(self, layout: Layout, traffic: Traffic, other: Layout) -> Layout:
        """One change to a layout, in the light of where attackers go when it is built."""
        chance, favourites = self.chance, [piece.stuff for piece in sorted(layout | other)]
        pieces, roll = self._most_useful_first(layout, traffic), chance.random()
        stuff, count = self._stuff(favourites), chance.choice([1, 1, 1, 2, 2, 2, 3, 5, 8, 13])
        if roll < 0.45:
            busy = [cell for cell in self._busiest(traffic, chance.choice([1, 4])) if cell in self._places[stuff]]
            taken = {cell for piece in layout for cell in self.site.cells_of(piece)} if chance.random() < 0.7 else set()
            wishes = [*_each([stuff], [cell for cell in busy if cell not in taken][:count]), *pieces]
        elif roll < 0.52:
            wishes = [*_each([stuff], self._plug(traffic)[: 2 * count + 1]), *pieces]
        elif roll < 0.7:
            patch = self._patch(pieces, count)
            wishes = [*(p for p in pieces if p not in patch), *(Piece(p.cell, stuff) for p in pieces if p in patch)]
        elif roll < 0.89:
            borrowed = self._patch(sorted(other), 3 * count)
            wishes = [*sorted(borrowed), *pieces]
        elif roll < 0.96:
            wishes = [*chance.choice([self._belts, self._funnel])(stuff)[: 4 * count], *pieces]
        else:
            dropped = self._patch(pieces, count)
            wishes = [piece for piece in pieces if piece not in dropped]
        if chance.random() < 0.05:
            wishes = [*self._patchwork(wishes, favourites), *wishes]
        return self.site.afford([*wishes, *self._filler(traffic, favourites)])

    def _stuff(self, favourites: Sequence[int]) -> int:
        return self.chance.choice(favourites if favourites and self.chance.random() < 0.65 else self.site.usable)

    def _cuts(self, stuff: int) -> list[list[int]]:
        """The narrowest line that this stuff can close, then the next narrowest, and so on."""
        allowed = self._places[stuff]
        if allowed not in self._narrow:
            found, left = list[list[int]](), set(allowed)
            while len(found) < MOST_CUTS and (cut := cuts.narrowest(self.site, left)):
                found.append(cut)
                left.difference_update(cut)
            self._narrow[allowed] = found
        return self._narrow[allowed]

    def _busiest(self, traffic: Traffic, noise: float = 0) -> list[int]:
        trodden = sorted(cell for cell in traffic if cell in self.site.open) or sorted(self.site.open)
        weights = {cell: traffic.get(cell, 0) * (1 + noise * self.chance.random()) for cell in trodden}
        return sorted(trodden, key=weights.__getitem__, reverse=True)[:MOST_CELLS]

    def _around(self, middle: int, cells: Iterable[int]) -> list[int]:
        return sorted(cells, key=lambda cell: distance(self.site.grid, middle, cell))

    def _across(self, lines: Iterable[Sequence[int]], traffic: Traffic, width: int = MOST_CELLS) -> list[int]:
        """Each line in turn, outwards from its busiest cell."""
        ordered = (self._around(max(line, key=lambda cell: traffic.get(cell, 0)), line)[:width] for line in lines)
        return list(itertools.islice(itertools.chain.from_iterable(ordered), MOST_CELLS))

    def _lines(self, stuff: int) -> list[list[int]]:
        chance, lines = self.chance, self._cuts(stuff)
        if lines and chance.random() < 0.5:
            return lines[chance.choice([0, chance.randrange(len(lines))]) :: chance.choice([1, 1, 2])]
        rings = chance.choice([self._from_goal, self._from_start])
        crossed = [
            ring for ring in rings if any(c in self._traffic and c in self._places[stuff] for c in ring)
        ] or rings
        if not crossed:
            return [sorted(self._places[stuff])]
        return crossed[chance.randrange(len(crossed)) :: chance.choice([1, 1, 2, 3, -1, -2])]

    def _belts(self, stuff: int) -> list[Piece]:
        depth, width = self.chance.choice([1, 2, 3, 8, 20]), self.chance.choice([2, 3, 5, 8, MOST_CELLS, MOST_CELLS])
        return _each([stuff], self._across(self._lines(stuff)[:depth], self._traffic, width))

    def _strip(self, stuff: int) -> list[Piece]:
        busiest = self._busiest(self._traffic, 0.5)
        wide = busiest[: self.chance.randint(1, len(busiest))]
        return _each([stuff], self._around(self.chance.choice(wide), wide))

    def _funnel(self, stuff: int) -> list[Piece]:
        site, chance, line = self.site, self.chance, self._lines(stuff)[0]
        gap = chance.choice(line)
        hidden = [stuff for stuff in site.usable if site.stuffs[stuff].hidden] or site.usable
        barrier = _each([stuff], self._around(gap, line)[chance.randint(1, 2) :])
        near = [cell for cell in site.open if distance(site.grid, gap, cell) <= 2]
        return [*barrier, *_each(chance.sample(hidden, min(2, len(hidden))), self._around(gap, sorted(near)))]

    def _patchwork(self, wishes: Sequence[Piece], favourites: Sequence[int]) -> list[Piece]:
        """The same cells, with no like pieces touching, so that finding one gives away no other."""
        stuffs, placed = [self._stuff(favourites) for _ in range(self.chance.randint(2, 6))], dict[int, int]()
        for cell in dict.fromkeys(piece.cell for piece in wishes):
            near = {placed.get(other) for other in self.site.neighbours(cell)}
            if free := [stuff for stuff in stuffs if stuff not in near and cell in self._places[stuff]]:
                placed[cell] = free[0]
        return [Piece(cell, stuff) for cell, stuff in placed.items()]

    def _plug(self, traffic: Traffic) -> list[int]:
        """A line across the way, outwards from a busy cell."""
        busiest = self._busiest(traffic, 2)
        middle = self.chance.choice(busiest[:10])
        return self._around(middle, self._ring_of.get(middle, [middle]))

    def _filler(self, traffic: Traffic, favourites: Sequence[int]) -> list[Piece]:
        """Spends what is left where they walk. Sometimes it does not, since a hazard in sight can warn them off."""
        if self.chance.random() < 0.3:
            return []
        stuffs = dict.fromkeys(self._stuff(favourites) for _ in range(self.chance.randint(1, 3)))
        return _each(stuffs, self._busiest(traffic, 1)[: self.chance.choice([3, 10, 40])])

    def _most_useful_first(self, layout: Layout, traffic: Traffic) -> list[Piece]:
        """A hidden piece is as useful as it is trodden on. One in sight may be what turns them away."""
        site, blind = self.site, self.chance.random() < 0.2
        keep_barriers = self.chance.random() < 0.7

        def use(piece: Piece) -> float:
            if keep_barriers and not site.stuffs[piece.stuff].hidden:
                return 1e6 + self.chance.random()
            near = sum(traffic.get(cell, 0) for cell in site.neighbours(piece.cell))
            return self.chance.random() if blind else traffic.get(piece.cell, 0) + near / 20

        return sorted(sorted(layout), key=use, reverse=True)

    def _patch(self, pieces: Sequence[Piece], count: int) -> set[Piece]:
        """Some pieces of one stuff: those near one of them, or now and then all."""
        middle = self.chance.choice(pieces)
        like = self._around(middle.cell, (piece.cell for piece in pieces if piece.stuff == middle.stuff))
        return set(_each([middle.stuff], like if self.chance.random() < 0.3 else like[:count]))


def _each(stuffs: Iterable[int], cells: Sequence[int]) -> list[Piece]:
    """The first stuff in every cell, and where that runs out or cannot go, the next."""
    return [Piece(cell, stuff) for stuff in stuffs for cell in cells]
