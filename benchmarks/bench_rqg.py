"""RuneQuest and the dice core"""

import functools
import math
import subprocess
import tempfile
from pathlib import Path

from benchmarks.measure import Row, at_least, duration, timed, whole_process, within
from benchmarks.models import rqg as models
from caltrop import games
from caltrop.dice.exact import solve, totals
from caltrop.dice.program import program_of
from caltrop.dice.sample import Sampler
from caltrop.dice.stream import Rolled
from caltrop.odds.question import Question
from caltrop.odds.reckon import marginal

BEETLE = {"siz": 18, "hp": 12, "armor": 3, "body": "beetle"}
CROSSINGS = {
    "Rurik over 1 cell": (models.RURIK, {"who": "rurik"}, 2, 7, 1),
    "Rurik over 10 cells": (models.RURIK, {"who": "rurik"}, 2, 7, 10),
    "a horse over 5 cells": (models.HORSE, {"who": "horse"}, 3, 10, 5),
    "a beetle over 3 cells": (models.BEETLE, BEETLE, 3, 10, 3),
}
RURIK = ("rqg", "caltrops", "--who", "rurik", "--speed", "2", "--count", "7")


def question(options, speed, count, cells):
    return Question.of(games.game("rqg"), "caltrops", {**options, "speed": speed, "count": count, "cells": cells})


def exact(asked, state, figure):
    totals.cache_clear()
    attempt = asked.situation.exact[0 if figure == "damage" else 1]
    return marginal(solve(asked.situation.rule, (state,), attempt.matters, figures=(figure,)).results, figure)


def against_icepool(title, figure, model, targets):
    ours = theirs = 0
    for name, (beast, options, *field) in CROSSINGS.items():
        asked, small = question(options, *field), beast is models.RURIK
        weights, our_time = timed(functools.partial(exact, asked, asked.state(), figure), 50 if small else 3)
        expected, their_time = timed(functools.partial(model, beast, *field), 50 if small else 1)
        for value, p in (expected if figure == "damage" else {True: expected}).items():
            assert math.isclose(weights[value], p, abs_tol=1e-12)
        ours, theirs = ours + our_time, theirs + their_time
        row = at_least(f"{title}: {name}", their_time / our_time, 2, duration(our_time))
        yield row if targets else Row(row.work, row.figure)
    row = at_least(f"{title}: the four together", theirs / ours, 5)
    yield row if targets else Row(row.work, row.figure)


def d20_rate(asked):
    """`python dev.py bench` installs `d20` without the old `lark` that it asks for."""
    import d20

    class D20(Rolled):
        def draw(self, count, sides, secret):
            return d20.roll(f"{count}d{sides}").total

    program, dice = program_of(asked.situation.rule), D20(0)
    states = [asked.state() for _ in range(3000)]
    return len(states) / timed(lambda: [program.plain[program.entry](dice, state) for state in states], 1)[1]


def c_rate():
    with tempfile.TemporaryDirectory() as folder:
        source, runs = Path(__file__).with_name("models") / "rurik.c", 10_000_000
        subprocess.run(["cc", "-O3", "-march=native", "-o", f"{folder}/rurik", source], check=True)
        fell, seconds = timed(lambda: float(subprocess.check_output([f"{folder}/rurik", str(runs)])))
    assert math.isclose(fell, models.fell(models.RURIK, 2, 7, 10), abs_tol=0.001)
    return runs / seconds


def sampling():
    asked = question({"who": "rurik"}, 2, 7, 10)
    sampler, many = Sampler(asked.situation.rule, (asked.state(),), 1), 10_000_000
    first = timed(lambda: sampler.sample(1, compiled=True), 1)[1]
    plain = 20_000 / timed(lambda: sampler.sample(20_000, compiled=False))[1]
    (one, one_time), (two, two_time) = (
        timed(functools.partial(sampler.sample, many, compiled=True, cores=n)) for n in (1, 2)
    )
    assert one == two
    rate = many / one_time
    yield at_least("Compiled against plain Python, Rurik over 10 cells", rate / plain, 100, f"{rate:,.0f} runs/s")
    yield at_least("Compiled against the same rules rolling with `d20`", rate / d20_rate(asked), 1000)
    yield Row("Compiled against hand-written C for that one crossing", f"{rate / c_rate():.0%} of its speed")
    yield at_least("Two cores against one, with identical figures", one_time / two_time, 1.7)
    yield Row("First compile of the crossing, in the background", duration(first))


def rows():
    together = functools.partial(models.fell, leg_by_leg=False)
    yield from against_icepool("Exact fall, against tuned Icepool", "fell", together, targets=True)
    yield from against_icepool("The same, against Icepool leg by leg", "fell", models.fell, targets=False)
    yield from against_icepool("Exact HP lost, against Icepool leg by leg", "damage", models.damage, targets=False)
    yield from sampling()
    yield within("`caltrop roll` for Rurik, first use", whole_process("roll", *RURIK), 0.4)
    yield within("`caltrop odds` for Rurik, first use", whole_process("odds", *RURIK), 1)
    horse = whole_process("odds", "rqg", "caltrops", "--who", "horse", "--cells", "5")
    yield within("`caltrop odds` for a horse over 5 cells, first use", horse, 2)
