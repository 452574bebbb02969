"""A long saved game: 10,000 commands, of which the last 100 each move one of 100 tokens on a 60 x 60 map."""

import os
import random
import tempfile
import time
from unittest import mock

from benchmarks.measure import Row, duration, timed, within
from caltrop.table.journal import Journal

COMMANDS, MOVES = 10_000, 100


def rows():
    rng = random.Random(1)
    cells = [{"ground": rng.choice(["grass", "mud", "stone"]), "height": rng.randrange(3)} for _ in range(3600)]
    tokens = [{"at": 0, **{f"figure {n}": rng.randrange(100) for n in range(55)}} for _ in range(100)]
    state = {"cells": cells, "tokens": tokens}
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, CALTROP_HOME=home):
        journal = Journal.create("Long game", "scene", "rqg", {})
        now = journal.now()
        for number in range(COMMANDS - MOVES - 1):  # Small states keep this quick. Opening reads none of them.
            now = journal.record(now, {"do": "wait"}, {"clock": number}, ["Time passes."])
        now = journal.record(now, {"do": "paint"}, state)
        size, began = journal.path.stat().st_size, time.perf_counter()
        for _ in range(MOVES):
            rng.choice(tokens)["at"] = rng.randrange(3600)
            now = journal.record(now, {"do": "move"}, state, ["A token moves."])
        seconds, grown = (time.perf_counter() - began) / MOVES, (journal.path.stat().st_size - size) / MOVES
        yield Row("Save one move of a 200 KB state", f"{duration(seconds)}, {grown:,.0f} bytes")
        _, seconds = timed(lambda: (Journal(journal.id).now(), journal.log(200)))
        yield within("Open a game of 10,000 commands", seconds, 1)
