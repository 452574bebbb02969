"""From letting go of a token to its being drawn on both screens, in a real browser against `caltrop serve`."""

import os
import re
import shutil
import statistics
import subprocess
import tempfile
from unittest import mock

from playwright.sync_api import sync_playwright

from benchmarks.bench_table import SIDE, TOKENS, crowded
from benchmarks.measure import CALTROP, duration, within
from caltrop.errors import BadInput
from tests.browser.tabletop import hold, sit, watch

MOVES, CELLS = 30, 8
# A timer set in an animation frame fires once that frame has been painted.
STOPWATCH = """() => {
  const now = () => performance.timeOrigin + performance.now();
  addEventListener("pointerup", () => (window.released = now()), true);
  window.expectMove = () => void (window.shown = new Promise((resolve) => {
    const painted = () => requestAnimationFrame(() => setTimeout(() => resolve(now())));
    document.addEventListener("screen", painted, { once: true });
  }));
}"""


def moves(table):
    for token in table.stage.tokens():
        end = token.cell + CELLS * (1 if token.cell % SIDE < SIDE // 2 else -1)
        try:
            table.preview({"token": token.number, "waypoints": [end]})
        except BadInput:
            continue
        yield table.stage.label(token.cell), table.stage.label(end)


def timings(table, url):
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        gm = sit(browser.new_page(viewport={"width": 1366, "height": 850}), table, url)
        link = gm.locator("#players-link").get_attribute("href")
        pages = [gm, watch(browser.new_page(viewport={"width": 1920, "height": 1080}), link)]
        for page in pages:
            page.evaluate(STOPWATCH)
        for start, end in list(moves(table))[:MOVES]:
            hold(gm, start, end)
            gm.wait_for_timeout(300)  # The GM reads the risk.
            for page in pages:
                page.evaluate("expectMove()")
            gm.mouse.up()
            yield (max(page.evaluate("shown") for page in pages) - gm.evaluate("released")) / 1000


def rows():
    with tempfile.TemporaryDirectory() as home, mock.patch.dict(os.environ, CALTROP_HOME=home):
        table = crowded()
        with subprocess.Popen([CALTROP, "serve", "--no-browser", "--port", "0"], stdout=subprocess.PIPE) as server:
            try:
                url = re.search(r"http://[\d.:]+", server.stdout.readline().decode())[0]
                seconds = sorted(timings(table, url))
            finally:
                server.kill()
    work = f"A move shown on both screens, {SIDE} x {SIDE} with {TOKENS} tokens"
    yield within(work, statistics.median(seconds), 0.1, f"9 in 10 within {duration(seconds[len(seconds) * 9 // 10])}")
