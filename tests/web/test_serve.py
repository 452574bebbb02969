"""`caltrop serve`, and how the running app shares itself out."""

import asyncio
import itertools
import re
import signal
import subprocess
import sys
import threading
import time

import httpx2
import pytest
from starlette.exceptions import HTTPException

from caltrop.odds.reckon import odds
from caltrop.web import server, work
from tests.serving import serving

ENDLESS = "/dice/odds?expression=1000d1000"


def test_serve_prints_its_link_answers_and_stops_cleanly(tmp_path):
    command = [sys.executable, "-m", "caltrop", "--no-browser", "--port", "0"]
    with subprocess.Popen(command, cwd=tmp_path, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as app:
        try:
            link = re.search(r"http://127\.0\.0\.1:\d+/", app.stdout.readline())[0]
            assert "Rurik at the cave mouth" in httpx2.get(link, timeout=30, trust_env=False).text
        finally:
            app.send_signal(signal.SIGINT)
        assert app.communicate()[1] == ""


def test_a_taken_port_is_refused_by_number(caltrop):
    with server.listen(server.LOOPBACK, 0) as taken:
        port = taken.getsockname()[1]
        assert f"Port {port} cannot be used" in caltrop.refusal("serve --no-browser --port", port)
    assert "port cannot be '70000'" in caltrop.refusal("serve --port 70000")


def test_without_a_port_a_free_one_is_found(monkeypatch):
    with server.listen(server.LOOPBACK, 0) as taken:
        monkeypatch.setattr(server, "USUAL_PORT", taken.getsockname()[1])
        with server.listen(server.LOOPBACK, None) as other:
            assert other.getsockname()[1] != server.USUAL_PORT


def test_sharing_prints_two_different_links_and_a_qr_code(caltrop, monkeypatch):
    monkeypatch.setattr(server, "EVERY_NETWORK", server.LOOPBACK)
    monkeypatch.setattr(server, "network_addresses", lambda: ["192.168.1.5"])
    monkeypatch.setattr("uvicorn.Server.run", lambda self, sockets: None)
    said = caltrop.text("serve --share --no-browser --port 0")
    players, gm = (re.search(rf"http://192\.168\.1\.5:\d+/{place}/([\w-]{{22}})", said)[1] for place in ("play", "gm"))
    assert players != gm
    assert "█" in said


def until(condition):
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.01)


def endless(progress):
    while True:
        progress("Counting", 0.25)
        time.sleep(0.001)


def working():
    return any(thread.name == "caltrop-job" for thread in threading.enumerate())


def test_long_work_shows_progress_lets_others_by_and_stops_when_nobody_waits(monkeypatch):
    monkeypatch.setattr("caltrop.web.dice.dice_odds", lambda expression, seed, runs, progress: endless(progress))
    with serving() as served, httpx2.Client(base_url=served.url, trust_env=False, timeout=20) as client:
        with client.stream("GET", ENDLESS) as slow:
            lines = slow.iter_lines()
            assert '{"doing": "Counting", "done": 0.25}' in lines
            assert client.post("/api/odds/rqg/check").json()["chances"]["success"]["exact"]
            assert working()
        until(lambda: not working())
        with pytest.raises(httpx2.ReadTimeout):
            client.get("/dice/odds.csv", timeout=0.3)
        until(lambda: not working())


def test_slow_odds_start_with_an_estimate_that_says_it_is_sampled(monkeypatch):
    def slow_unless_few(question, seed, runs, progress):
        return odds(question, seed, runs, progress) if runs else endless(progress)

    monkeypatch.setattr("caltrop.web.situations.odds", slow_unless_few)
    monkeypatch.setattr(work, "ROUGH_AFTER", 0.5)
    with serving() as served, httpx2.stream("GET", f"{served.url}/games/rqg/check/odds", trust_env=False) as slow:
        assert any("sampled" in line and "200 runs" in line for line in itertools.islice(slow.iter_lines(), 50))


def test_too_many_long_jobs_are_refused(monkeypatch):
    monkeypatch.setattr(work, "LONG", 0)

    async def crowd():
        jobs = [work.Job(endless) for _ in range(work.MOST_LONG + 1)]
        try:
            while not (ended := [job for job in jobs if await job.finished(0.01)]):
                pass
            assert len(ended) == 1
            ended[0].result()
        finally:
            for job in jobs:
                job.drop()
                await job.finished(20)

    with pytest.raises(HTTPException, match="429"):
        asyncio.run(asyncio.wait_for(crowd(), 20))
