"""Drase, in the running app.

Each situation is asked its defaults and every example over HTTP, and its slowest answer is reported.
"""

import httpx2

from benchmarks.measure import timed, whole_process, within
from caltrop.games.drase import armoury
from caltrop.games.drase.game import GAME
from caltrop.web.forms import address
from tests.serving import serving

INSTANT, PROCESS = 0.1, 0.4


def _slowest(client, work, path, examples):
    def ask(given):
        answer = client.get(address(f"/games/drase/{path}", given)).raise_for_status().text
        assert '{"error"' not in answer, answer
        assert "~ marks a sampled" not in answer, f"{work} is not exact for {given}"

    seconds = {title: timed(lambda g=given: ask(g))[1] for title, given in {"Defaults": {}, **examples}.items()}
    slowest = max(seconds, key=seconds.get)
    return within(work, seconds[slowest], INSTANT, slowest)


def rows():
    with serving() as app, httpx2.Client(base_url=app.url, timeout=60, trust_env=False) as client:
        for situation in GAME.situations:
            yield _slowest(client, f"`{situation.name}`: exact odds", f"{situation.name}/odds", situation.examples)
        yield _slowest(client, "Build", "build/estimate", GAME.builder.examples)
        yield _slowest(client, "Armoury", "armoury/weapons", armoury.EXAMPLES)
    yield within("`caltrop roll drase shot`, whole process", whole_process("roll", "drase", "shot"), PROCESS)
