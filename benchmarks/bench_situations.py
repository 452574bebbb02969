"""Every situation through every interface, in milliseconds.

The small input is a situation's first example. The large one is drawn from it at random: each option that makes more
work is multiplied by 3 to 5, and each other number is nudged.
"""

import contextlib
import random

import caltrop
from benchmarks.bench_web import MEMORY, ODDS, ROLL, get, press_roll, running, typical
from benchmarks.measure import first_use, timed
from caltrop import games
from caltrop.kit.options import options_of
from caltrop.odds.question import Question
from caltrop.web.forms import address

COLUMNS = (
    "Situation", "Roll: terminal", "Python", "HTTP", "page", "Odds: terminal, cold", "Python", "HTTP", "page",
    "Large odds: page, cold", "warm",
)  # fmt: skip
MORE_WORK = ("cells", "count", "members", "party", "rounds", "tiles", "targets", "victims")


def large(game, situation, small):
    pick = random.Random(f"{game.name} {situation.name}")
    for refusals in range(50):
        given = dict(small)
        for name, option in options_of(situation.options).items():
            usual = given.get(name, option.default)
            if option.kind == "whole" and usual and (not refusals or pick.random() < 0.7):
                drawn = int(usual) * pick.randint(3, 5) if name in MORE_WORK else int(usual) + pick.randint(-1, 1)
                given[name] = min(max(drawn, option.least), option.most)
        with contextlib.suppress(caltrop.BadInput):
            Question.of(game, situation.name, given).state()
            return given
    raise AssertionError(f"No large input suits {situation.name}")


def flags(given):
    for name, value in given.items():
        yield f"--{'no-' * (value is False)}{name}" if isinstance(value, bool) else f"--{name}={value}"


def shown(seconds, target=None):
    text = f"{seconds * 1000:,.{1 if seconds < 0.01 else 0}f}"
    return f"**{text}**" if target and seconds > target else text


def row(client, game, situation):
    names, small = (game.name, situation.name), next(iter(situation.examples.values()))
    page, big = "/games/{}/{}".format(*names), large(game, situation, small)

    def post(kind):
        client.post("/api/{}/{}/{}".format(kind, *names), json={"options": small}).raise_for_status()

    def odds_page(given):
        return timed(lambda: get(client, address(f"{page}/odds", given)), 1)[1]

    rolls = [
        shown(min(first_use(["roll", *names, *flags(small)])[0] for _ in range(2))),
        shown(typical(lambda: caltrop.roll_for(*names, **small))),
        shown(typical(lambda: post("roll")), ROLL),
        shown(typical(lambda: press_roll(client, page, small)), ROLL),
    ]
    cold = first_use(["odds", *names, *flags(small)])[0]
    big_cold, big_warm = odds_page(big), odds_page(big)
    odds = [
        shown(cold),
        shown(timed(lambda: caltrop.odds_for(*names, **small), 2)[1]),
        shown(timed(lambda: post("odds"), 2)[1], ODDS),
        shown(min(odds_page(small), odds_page(small)), ODDS),
    ]
    return f"`{' '.join(names)}`", *rolls, *odds, shown(big_cold), shown(big_warm, ODDS)


def rows():
    peaks = []
    with running(peaks) as client:
        for game in games.every_game():
            for situation in game.situations:
                yield row(client, game, situation)
    yield "The app's peak, in MB", *[""] * (len(COLUMNS) - 2), shown(peaks[0] / 1000, MEMORY / 1000)
