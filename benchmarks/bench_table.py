"""The table: a 60 x 60 map with 100 tokens."""

import json
import statistics
import time
from random import Random

from benchmarks.measure import timed, within
from caltrop.grid.labels import label
from caltrop.table.scene import Scene
from caltrop.table.scenes import SceneFile
from caltrop.table.table import Table

SIDE, TOKENS, FIELDS, WALLS, COMMANDS = 60, 100, 40, 200, 10_000
FLYING = {"gait": "flying"}


def crowded(tokens=TOKENS):
    random = Random(1)

    def somewhere():
        return random.randrange(SIDE * (SIDE - 3))

    corners = [(random.uniform(0, SIDE), random.uniform(0, 50)) for _ in range(WALLS)]
    scene = Scene(
        game="rqg",
        name="Crowded",
        columns=SIDE,
        rows=SIDE,
        walls=[(x, y, x + 0.9, y + 0.3) for x, y in corners],
        hazards=[
            {"kind": "caltrops", "at": f"{label(SIDE, cell)}:{label(SIDE, cell + 2 * SIDE)}"}
            for cell in (somewhere() for _ in range(FIELDS))
        ],
        tokens=[
            {"at": label(SIDE, somewhere()), "side": ("players", "foes")[number % 2], "choices": "auto"}
            for number in range(tokens)
        ],
    )
    return Table.start(SceneFile(scene), seed=1)


def show(table):
    return json.dumps(table.gm_view()), json.dumps(table.player_view())


def moves(table, count):
    """The time for each move of about ten cells to be played, saved and made into both screens' JSON."""
    random, seconds = Random(2), []
    while len(seconds) < count:
        token = random.choice(table.stage.tokens())
        to = (token.cell + random.choice((-10, 10)) * SIDE + random.randint(-3, 3)) % SIDE**2
        if token.prone or abs(to - token.cell) > 11 * SIDE:
            continue
        began = time.perf_counter()
        table.do(table.revision, {"do": "move", "token": token.number, "waypoints": [to]})
        show(table)
        seconds.append(time.perf_counter() - began)
    return seconds


def long_game():
    """Played with two tokens, to save minutes. The rest join at the end."""
    table = crowded(tokens=2)
    for number in range(COMMANDS - TOKENS + 2):
        cell = table.stage.board.tokens[number % 2].cell
        table.do(table.revision, {"do": "move", "token": number % 2, "waypoints": [cell ^ 1], "options": FLYING})
    for cell in range(TOKENS - 2):
        table.do(table.revision, {"do": "add-token", "cell": cell})
    return table.id


def rows():
    table = crowded()
    seconds = sorted(moves(table, 100))
    slowest = f"19 in 20 within {seconds[95] * 1000:.0f} ms"
    yield within("A move played, saved, and both views built", statistics.median(seconds), 0.04, slowest)
    id = long_game()
    _, opening = timed(lambda: show(Table(id)))
    yield within(f"A game of {COMMANDS:,} commands opened, with both views", opening, 1)
