"""Plans, against a straight line and random layouts.

Alone, it takes options: `python -m benchmarks.bench_plan --seconds 5 --scenes 4 --first 100`.
"""

import argparse
import itertools
import random
import statistics
import time

from benchmarks.measure import Row, within
from benchmarks.scenes import generated
from caltrop.forecast.plan.judge import Judge
from caltrop.forecast.plan.planning import Planning, plan, site_of
from caltrop.forecast.plan.site import Piece
from caltrop.forecast.question import Question
from caltrop.table.staging import stage_of

FIRST_SEED = 9000  # The search was tuned on seeds under 1,000.
ATTACKERS, SIDE = 8, 16
RANDOM_LAYOUTS, GLANCE, CLOSE, FINAL = 200, 30, 300, 3000
DICE = 77


def scene_numbered(seed):
    """RuneQuest and Drase in turn, with no works yet and a budget of any size from a half to six times the usual."""
    game, chance = ("rqg", "drase")[seed % 2], random.Random(seed)
    scene = generated(game, seed, ATTACKERS, SIDE, hazard_cells=0, weapons=2)
    budget, times = scene.forecast.budget, chance.choice([0.5, 1, 2, 4, 6])
    materials = {name: round(amount * times) for name, amount in budget.materials.items()}
    budget = budget.model_copy(update={"materials": materials, "hours": budget.hours * times})
    aim = scene.forecast.model_copy(update={"budget": budget, "rounds": chance.choice([4, 6, 10, 30])})
    return scene.model_copy(update={"forecast": aim})


def straight_lines(site):
    """Down the column with the fewest open cells, led by each stuff in turn."""
    columns = {}
    for cell in sorted(site.open):
        columns.setdefault(cell % site.grid.columns, []).append(cell)
    line = min(columns.values(), key=len)
    return [
        site.afford(Piece(cell, stuff) for stuff in (first, *site.usable) for cell in line) for first in site.usable
    ]


def random_layouts(site, chance):
    """Each spends the whole budget."""
    pieces = [Piece(cell, stuff) for cell in sorted(site.open) for stuff in site.usable]
    return (site.afford(chance.sample(pieces, len(pieces))) for _ in range(RANDOM_LAYOUTS))


def baseline(site, judge, seed):
    """None as soon as a layout lets under a fifth through, since such a scene is too easy to count."""
    layouts = itertools.chain(straight_lines(site), random_layouts(site, random.Random(seed)))
    glanced = {}
    for layout in layouts:
        glanced[layout] = judge.trial(layout, 1, GLANCE).through
        if glanced[layout] < 0.2 * ATTACKERS:
            return None
    best = min(sorted(glanced, key=glanced.get)[:10], key=lambda layout: judge.trial(layout, 2, CLOSE).through)
    return judge.forecast(best, DICE, FINAL).odds.amounts["arrived"]


def rows(seconds=30, scenes=7, first=FIRST_SEED):
    """Plans for the first `scenes` on which the baseline lets 30 to 70% through."""
    ratios, worse, longest = [], 0, 0.0
    for seed in itertools.takewhile(lambda _: len(ratios) < scenes, range(first, first + 10 * scenes)):
        question = Question.of(stage_of(scene := scene_numbered(seed)))
        site, bare = site_of(question)
        judge = Judge(bare, site, False)
        while not judge.speed_up(seconds_left=60):
            time.sleep(0.5)
        if not (usual := baseline(site, judge, seed)) or not 0.3 <= usual.mean / ATTACKERS <= 0.7:
            continue
        began = time.monotonic()
        plans = plan(question, Planning(seconds=seconds), seed)
        longest = max(longest, time.monotonic() - began)
        planned = judge.trials.odds(plans.layouts[0].works, DICE, FINAL).amounts["arrived"]
        ratios.append(planned.mean / usual.mean)
        worse += planned.mean > usual.mean
        figure = f"{planned.mean:.2f} of {ATTACKERS} through, against {usual.mean:.2f} ({plans.tried:,} layouts tried)"
        yield Row(f"Generated {scene.game} scene {seed}", figure)
    median = statistics.median(ratios)
    yield Row(f"Scenes where a {seconds:g} s plan is worse", f"{worse} of {len(ratios)}", "0", not worse)
    yield Row("Attackers through, as a share of the baseline's, median", f"{median:.2f}", "0.5", median <= 0.5)
    yield within("The longest of those plans", longest, seconds * 1.05)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--seconds", type=float, default=30, help="For each plan.")
    parser.add_argument("--scenes", type=int, default=7)
    parser.add_argument("--first", type=int, default=FIRST_SEED, help="The first scene's seed.")
    for row in rows(**vars(parser.parse_args())):
        print(*row[:3], "missed" * (row.met is False), sep=" | ", flush=True)
