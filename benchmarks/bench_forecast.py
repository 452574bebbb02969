"""Forecasts of bundled scenes and of generated ones."""

import functools
import os
import re
import subprocess
import tempfile
import time
import tracemalloc

from benchmarks.measure import CALTROP, Row, at_least, duration, timed, within
from benchmarks.scenes import generated
from caltrop.forecast.question import Question
from caltrop.forecast.sampling import Forecaster
from caltrop.forecast.trials import Trials, Work
from caltrop.table import scenes
from caltrop.table.staging import stage_of

BUNDLED = ("cavalry-ford", "trollkin-cave", "hold-the-pass", "flooded-crypt")
GAMES, SEEDS = ("rqg", "drase"), range(101, 106)


def forecaster(scene, tactic="careful"):
    made = Forecaster(Question.of(stage_of(scene), {"tactic": tactic}), 1)
    made.sampler.build.kernel()
    return made


def seconds(made, runs, repeats=2, **engine):
    return timed(functools.partial(made.forecast, runs, **engine), repeats)[1]


def speed(title, listed):
    """The slowest of the scenes, under either tactic, and all of them together against plain Python."""
    made = [forecaster(scene, tactic) for scene in listed for tactic in ("careful", "reckless")]
    yield within(f"10,000 runs, two cores: {title}", max(seconds(m, 10_000, compiled=True, cores=2) for m in made), 2)
    plain = [seconds(each, 20, compiled=False) / 20 for each in made]
    compiled = [seconds(each, 4000, compiled=True, cores=1) / 4000 for each in made]
    ratios = sorted(slow / quick for slow, quick in zip(plain, compiled, strict=True))
    spread = f"{ratios[0]:.0f}x to {ratios[-1]:.0f}x"
    yield at_least(f"Compiled against plain, one core: {title}", sum(plain) / sum(compiled), 50, spread)


def growth(game):
    def cost(seed, tactic, attackers):
        return seconds(forecaster(generated(game, seed, attackers), tactic), 1000, compiled=True, cores=1)

    cases = [(seed, tactic) for seed in SEEDS[:3] for tactic in ("careful", "reckless")]
    worst = max(cost(*case, 200) / cost(*case, 20) for case in cases)
    yield Row(f"200 attackers against 20, at worst: {game}", f"{worst:.1f}x the time", "15x", worst <= 15)


def memory():
    made, peaks = forecaster(generated("drase", SEEDS[0])), []
    for runs in 10_000, 100_000:
        tracemalloc.start()
        made.forecast(runs, compiled=True)
        peaks.append(tracemalloc.get_traced_memory()[1] / 2**20)
        tracemalloc.stop()
    figure = f"{peaks[0]:.1f} MB and {peaks[1]:.1f} MB"
    yield Row("Memory for 10,000 and 100,000 runs", figure, "flat", peaks[1] < 1.25 * peaks[0])


def first_forecast(name):
    """With nothing compiled. Gives the runs behind the first figures, their time, and the time to the last."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        began, pipes = time.perf_counter(), {"stdout": subprocess.DEVNULL, "stderr": subprocess.PIPE}
        command, env = [CALTROP, "forecast", name], {**os.environ, "CALTROP_HOME": home}
        with subprocess.Popen(command, env=env, text=True, **pipes) as process:
            runs, first = re.search(r"from ([0-9,]+) runs", process.stderr.readline())[1], time.perf_counter() - began
            process.communicate()
    return int(runs.replace(",", "")), first, time.perf_counter() - began


def cold():
    for name in BUNDLED:
        runs, first, last = first_forecast(name)
        row = within(f"First figures after installing: {name}", first, 3, f"{runs} runs")
        yield row._replace(target="3 s, 200 runs", met=row.met and runs >= 200)
        yield Row(f"Then compiled, and refined to 10,000 runs: {name}", duration(last))


def layouts(game):
    trials = Trials(Question.of(stage_of(generated(game, SEEDS[0], hazard_cells=0))))
    works = [Work("caltrops", [cell], {}, 1) for cell in range(900) if not trials.lay([]).board.land.grid.solid[cell]]
    swap = timed(lambda: trials.odds(works[400:430], 1, 1), 10)[1]
    yield Row(f"Swapping in a layout of 30 works: {game}", duration(swap))


def rows():
    yield from cold()
    yield from speed("the bundled scenes", [scenes.find(name).scene for name in BUNDLED])
    for game in GAMES:
        yield from speed(f"generated {game} scenes", [generated(game, seed) for seed in SEEDS])
        yield from growth(game)
        yield from layouts(game)
    yield from memory()
