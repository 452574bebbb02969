import itertools
from random import Random

import pytest

from caltrop.grid import build
from caltrop.grid.cells import NOWHERE, is_diagonal, neighbour
from caltrop.grid.routes import BARRED, UNREACHED, extend, new_routes, path, reprice, rewind, survey


def price(grid, routes, cell, other):
    levels = abs(routes.height[cell] - routes.height[other])
    if routes.cost[other] == BARRED or (levels and routes.climb == BARRED):
        return UNREACHED
    return routes.cost[other] + levels * routes.climb + routes.diagonal * is_diagonal(grid, cell, other)


@pytest.mark.parametrize("seed", range(12))
def test_a_survey_agrees_with_trying_every_step_until_nothing_improves(seed):
    random, count = Random(seed), 63
    grid = build.grid(seed % 2 == 0, 9, 7, [tuple(random.uniform(0, 8) for _ in range(4))], random.sample(range(63), 5))
    routes = new_routes(grid, random.choices([0, 0, 0, 1], k=count), random.choice([0, 4, BARRED]), seed % 3)
    routes.cost = random.choices([1, 2, 2, 6, 900, BARRED], k=count)
    goals = random.sample(range(count), 2)
    far = [0 if cell in goals else UNREACHED for cell in range(count)]
    for _ in range(count):
        for cell in range(count):
            for other in {neighbour(grid, cell, way) for way in range(grid.ways)} - {NOWHERE}:
                far[cell] = min(far[cell], far[other] + price(grid, routes, cell, other))
    survey(grid, routes, [0], until=20)  # What an earlier survey leaves must not matter.
    survey(grid, routes, goals)
    assert routes.far == far
    for cell, onward in enumerate(routes.onward):
        if 0 < far[cell] < UNREACHED:
            assert far[cell] == far[onward] + price(grid, routes, cell, onward)
        else:
            assert onward == NOWHERE


def test_a_path_is_straight_however_dear_and_goes_round_only_what_bars_it():
    grid = build.grid(False, 5, 3)
    routes = new_routes(grid)
    routes.cost[7] = 100
    assert path(grid, routes, 5, 9) == [6, 7, 8, 9]
    routes.cost[7] = routes.cost[2] = BARRED
    assert path(grid, routes, 5, 9)[1::2] == [12, 9]
    routes.cost[12] = BARRED
    assert path(grid, routes, 5, 9) is None


@pytest.mark.parametrize("seed", range(24))
def test_a_survey_taken_up_after_new_prices_is_the_same_as_a_fresh_one(seed):
    random, count, prices = Random(seed), 120, [2] * 6 + [1, 6, 50, 1500, BARRED]
    grid = build.grid(seed % 2 == 0, 12, 10, [], random.sample(range(count), 8))
    kept = new_routes(grid, random.choices([0] * 7 + [1], k=count), random.choice([0, 4, BARRED]), seed % 3)
    goals = random.sample(range(count), 3)
    for _ in range(25):
        for cell in random.sample(range(count), random.randrange(4)):
            reprice(kept, cell, random.choice(prices), kept.height[cell] ^ (random.random() < 0.05))
        rewind(grid, kept, goals)
        extend(grid, kept, asked := random.randrange(count))
        fresh = new_routes(grid, kept.height, kept.climb, kept.diagonal)
        fresh.cost = kept.cost
        survey(grid, fresh, goals)
        near = [cell for cell in range(count) if fresh.far[cell] <= fresh.far[asked]]
        assert [(kept.far[c], kept.onward[c]) for c in near] == [(fresh.far[c], fresh.onward[c]) for c in near]


def test_a_new_price_is_surveyed_only_from_its_cell_to_the_one_that_asks():
    grid = build.grid(False, 20, 1)
    survey(grid, routes := new_routes(grid), [0])
    reprice(routes, 10, 6, 0)
    rewind(grid, routes, [0])
    assert routes.settled == 10
    extend(grid, routes, 12)
    assert routes.far[9:14] == [18, 20, 26, 28, UNREACHED]


@pytest.mark.parametrize("columns", [1, 2, 3, 7])
def test_a_step_is_diagonal_if_it_takes_one_of_the_last_four_ways(columns):
    grid = build.grid(False, columns, 3)
    for cell, way in itertools.product(range(3 * columns), range(8)):
        if (other := neighbour(grid, cell, way)) != NOWHERE:
            assert is_diagonal(grid, cell, other) == (way >= 4)
