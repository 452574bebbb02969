"""The running app, over HTTP.

Each situation is asked each of its examples, and its slowest is reported. The app keeps no answers, so a repeat is
only warm in its templates and its parsed or compiled rules.
"""

import contextlib
import os
import re
import statistics
import subprocess
import sys
import time

import httpx2

from benchmarks.measure import CALTROP, Row, duration, timed, within
from caltrop import games
from caltrop.web.forms import address

ROLL, ODDS, MEMORY = 0.05, 0.3, 500
SLOW = "/games/rqg/caltrops/compare?who=horse&cells=5&vary=armor=0..19&vary=count=1..10"


def _get(client, path):
    answer = client.get(path).raise_for_status()
    assert '{"error"' not in answer.text, answer.text
    return answer


def _roll(client, path, example):
    """As the Roll button does it: a redirect to a new seed, and the page."""
    client.get(address(path, example, {"ask": "no"}), headers={"Caltrop-Swap": "yes"}).raise_for_status()


def _typical(job, repeats=5):
    return statistics.median(timed(job, 1)[1] for _ in range(repeats))


def _situation(client, game, situation):
    path, examples = f"/games/{game.name}/{situation.name}", situation.examples or {"defaults": {}}
    _, cold = timed(lambda: _get(client, address(f"{path}/odds", next(iter(examples.values())))), 1)
    odds = {
        title: timed(lambda given=given: _get(client, address(f"{path}/odds", given)), 2)[1]
        for title, given in examples.items()
    }
    roll = max(_typical(lambda given=given: _roll(client, path, given)) for given in examples.values())
    slowest = max(odds, key=odds.get)
    yield within(f"`{game.name} {situation.name}`: roll", roll, ROLL)
    yield within(f"`{game.name} {situation.name}`: odds", odds[slowest], ODDS, f"{slowest}; first use {duration(cold)}")


def _rurik(client, when):
    given = {"who": "rurik", "speed": 2, "count": 7}
    for kind, target in (("roll", ROLL), ("odds", ODDS)):
        path = f"/api/{kind}/rqg/caltrops"
        seconds = _typical(lambda path=path: client.post(path, json={"options": given}).raise_for_status(), 9)
        yield within(f"API {kind} for Rurik{when}", seconds, target)
    yield within(f"Roll button for Rurik{when}", _typical(lambda: _roll(client, "/games/rqg/caltrops", given), 9), ROLL)
    whole = _typical(lambda: _get(client, address("/games/rqg/caltrops", given)), 9)
    yield within(f"Whole page for Rurik{when}", whole, ODDS)


def _rows(client, began):
    _get(client, "/")
    yield Row("From `caltrop` to the home page", duration(time.perf_counter() - began))
    for game in games.every_game():
        for situation in game.situations:
            yield from _situation(client, game, situation)
    yield from _rurik(client, "")
    with contextlib.ExitStack() as slow:
        for when, more in ((", beside a slow request", 1), (", beside four slow requests", 3)):
            for _ in range(more):
                slow.enter_context(client.stream("GET", SLOW))
            time.sleep(1)
            yield from _rurik(client, when)


def rows():
    began = time.perf_counter()
    app = subprocess.Popen([CALTROP, "serve", "--no-browser", "--port", "0"], stdout=subprocess.PIPE, text=True)
    try:
        url = re.search(r"http://\S+", app.stdout.readline())[0]
        with httpx2.Client(base_url=url, timeout=120, follow_redirects=True, trust_env=False) as client:
            yield from _rows(client, began)
    finally:
        app.terminate()
    # The figure is the largest of the app and the compilers that it waited for.
    peak = os.wait4(app.pid, 0)[2].ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    yield Row("Peak memory of any one process", f"{peak:.0f} MB", f"{MEMORY} MB", peak <= MEMORY)
