"""A long game on a large map: 10,000 moves among 100 tokens."""

import os
import random
import tempfile
import time
from unittest import mock

from benchmarks.measure import Row, duration, timed, within
from caltrop.table.journal import Journal

COMMANDS = 10_000


def rows():
    rng = random.Random(1)
    cells = [{"ground": rng.choice(["grass", "mud", "stone"]), "height": rng.randrange(3)} for _ in range(3600)]
    tokens = [{"at": 0, **{f"figure {n}": rng.randrange(100) for n in range(55)}} for _ in range(100)]
    state = {"cells": cells, "tokens": tokens}
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, CALTROP_HOME=home):
        journal = Journal.create("Long game", "scene", "rqg", state)
        now, began = journal.now(), time.perf_counter()
        for _ in range(COMMANDS):
            rng.choice(tokens)["at"] = rng.randrange(3600)
            now = journal.record(now, {"do": "move"}, state, ["A token moves."])
        yield Row("Journal: save one move of a 200 KB game", duration((time.perf_counter() - began) / COMMANDS))
        _, seconds = timed(lambda: (Journal(journal.id).now(), journal.log(200)))
        yield within("Journal: open 10,000 commands", seconds, 1, f"{journal.path.stat().st_size / 2**20:.0f} MB")
