import itertools
import math

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.errors import BadInput
from caltrop.grid import build, labels
from caltrop.grid.cells import NOWHERE, along, cell_under, centre, distance, in_front, line, neighbour, touching, within
from caltrop.grid.sight import area, sees

SHAPES = pytest.mark.parametrize("hexes", [True, False])


@SHAPES
def test_neighbours_are_the_cells_whose_centres_are_nearest(hexes):
    grid = build.grid(hexes, 5, 4)
    for cell in range(20):
        near = {o for o in range(20) if 0 < math.dist(centre(grid, cell), centre(grid, o)) < (1.01 if hexes else 1.5)}
        assert {neighbour(grid, cell, way) for way in range(grid.ways)} - {NOWHERE} == near
        assert cell_under(grid, *centre(grid, cell)) == cell


@SHAPES
@pytest.mark.parametrize(("columns", "rows"), [(7, 6), (1, 6), (2, 5)])
def test_a_line_is_a_shortest_walk_that_stays_on_the_map(hexes, columns, rows):
    grid = build.grid(hexes, columns, rows)
    for start in range(columns * rows):
        steps, edge = {start: 0}, [start]
        for cell in edge:
            for other in {neighbour(grid, cell, way) for way in range(grid.ways)} - {NOWHERE} - set(steps):
                steps[other] = steps[cell] + 1
                edge.append(other)
        for end, count in steps.items():
            cells = [start, *line(grid, start, end)]
            assert (distance(grid, start, end), len(cells) - 1, cells[-1]) == (count, count, end)
            assert NOWHERE not in cells
            assert all(touching(grid, *pair) for pair in itertools.pairwise(cells))


def test_a_line_goes_on_past_its_end():
    assert [along(build.grid(False, 5, 5), 0, 6, steps) for steps in (2, 4, 5)] == [12, 24, NOWHERE]


def test_areas():
    hexes, squares = build.grid(True, 11, 11), build.grid(False, 11, 11)
    assert [len(within(hexes, 60, radius)) for radius in range(4)] == [1, 7, 19, 37]
    assert (len(within(squares, 60, 2)), len(within(squares, 0, 2))) == (25, 9)
    ahead = [cell for cell in range(121) if in_front(squares, 56, 57, cell, 3, 5)]
    assert labels.write_cells(11, ahead) == "C5:G7"


def test_a_wall_off_the_grid_lines_blocks_steps_and_sight_but_not_past_its_end():
    grid = build.grid(False, 4, 4, walls=[(2.3, 0, 2.3, 1.9)])
    assert [touching(grid, 1, 2), touching(grid, 5, 6), touching(grid, 9, 10)] == [False, False, True]
    assert [touching(grid, 5, 10), touching(grid, 9, 6)] == [True, False]
    assert [sees(grid, 0, 3), sees(grid, 8, 11)] == [False, True]
    assert area(grid, 1, 1) == [0, 1, 4, 5]


def test_nobody_slips_through_a_joint_or_past_the_corner_of_rock():
    assert not touching(build.grid(False, 2, 2, walls=[(0, 1, 1, 1), (1, 1, 1, 0)]), 0, 3)
    rock = build.grid(False, 3, 3, solid=[1])
    assert [touching(rock, 0, 1), touching(rock, 0, 4), touching(rock, 3, 7)] == [False, False, True]
    assert not sees(rock, 0, 2)


@given(st.booleans(), st.tuples(*[st.floats(-2, 10).map(lambda x: round(x, 2) + 0.0013)] * 4))
def test_a_step_is_open_exactly_when_its_cells_see_each_other(hexes, wall):
    bare, grid = build.grid(hexes, 8, 8), build.grid(hexes, 8, 8, [wall])
    for step, other in enumerate(bare.steps):
        if other != NOWHERE:
            assert (grid.steps[step] == other) == sees(grid, step // grid.ways, other)


@given(st.sets(st.integers(0, 30 * 4 - 1)))
def test_cells_are_read_as_they_are_written(cells):
    assert set(labels.read_cells(30, 4, labels.write_cells(30, cells))) == cells


def test_labels():
    assert labels.read_cells(30, 4, "a1, AD4;B2 : A1") == [0, 119, 1, 30, 31]
    for text, message in [("AE1", "runs from A1 to AD4"), ("A0", "off the map"), ("4C", "such as C4"), ("A1:", "C4")]:
        with pytest.raises(BadInput, match=message):
            labels.read_cells(30, 4, text)
