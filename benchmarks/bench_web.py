"""The running app, over HTTP."""

import contextlib
import re
import statistics
import subprocess
import time

import httpx2

from benchmarks.measure import CALTROP, Row, duration, megabytes, timed, within
from caltrop.web.forms import address

ROLL, ODDS, MEMORY = 0.05, 0.3, 500
SLOW = "/games/rqg/caltrops/compare?who=horse&cells=5&vary=armor=0..19&vary=count=1..10"


def get(client, path):
    answer = client.get(path).raise_for_status()
    assert '{"error"' not in answer.text, answer.text
    return answer


def press_roll(client, path, example):
    """As the Roll button does it: a redirect to a new seed, and the page."""
    client.get(address(path, example, {"ask": "no"}), headers={"Caltrop-Swap": "yes"}).raise_for_status()


def typical(job, repeats=5):
    return statistics.median(timed(job, 1)[1] for _ in range(repeats))


def _rurik(client, when):
    given = {"who": "rurik", "speed": 2, "count": 7}
    for kind, target in (("roll", ROLL), ("odds", ODDS)):
        path = f"/api/{kind}/rqg/caltrops"
        seconds = typical(lambda path=path: client.post(path, json={"options": given}).raise_for_status(), 9)
        yield within(f"API {kind} for Rurik{when}", seconds, target)
    yield within(
        f"Roll button for Rurik{when}", typical(lambda: press_roll(client, "/games/rqg/caltrops", given), 9), ROLL
    )
    whole = typical(lambda: get(client, address("/games/rqg/caltrops", given)), 9)
    yield within(f"Whole page for Rurik{when}", whole, ODDS)


def _rows(client, began):
    get(client, "/")
    yield Row("From `caltrop` to the home page", duration(time.perf_counter() - began))
    yield from _rurik(client, "")
    with contextlib.ExitStack() as slow:
        for when, more in ((", beside a slow request", 1), (", beside four slow requests", 3)):
            for _ in range(more):
                slow.enter_context(client.stream("GET", SLOW))
            time.sleep(1)
            yield from _rurik(client, when)


@contextlib.contextmanager
def running(peaks):
    """A client of a new `caltrop serve`. The app's peak memory, or its largest compiler's, is added to `peaks`."""
    app = subprocess.Popen([CALTROP, "serve", "--no-browser", "--port", "0"], stdout=subprocess.PIPE, text=True)
    try:
        url = re.search(r"http://\S+", app.stdout.readline())[0]
        with httpx2.Client(base_url=url, timeout=120, follow_redirects=True, trust_env=False) as client:
            yield client
    finally:
        app.terminate()
        peaks.append(megabytes(app))


def rows():
    began, peaks = time.perf_counter(), []
    with running(peaks) as client:
        yield from _rows(client, began)
    yield Row("Peak memory", f"{peaks[0]:.0f} MB", f"{MEMORY} MB", peaks[0] <= MEMORY)
