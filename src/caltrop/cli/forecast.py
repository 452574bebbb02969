"""`caltrop forecast`"""

import argparse
import sys
import time
from collections.abc import Callable, Sequence
from typing import Generic, TypeVar

from caltrop import games
from caltrop.cli import forecast_show, show
from caltrop.cli.parsing import Parser, given, pairs
from caltrop.errors import BadInput
from caltrop.forecast.question import Asking, Question, Variant, variants, with_and_without
from caltrop.forecast.replay import replay
from caltrop.forecast.results import RUN_NAMES, Forecast, run_number
from caltrop.forecast.sampling import RUNS, Compared, compare, forecast
from caltrop.kit.kept_rulings import kept
from caltrop.names import find, slug
from caltrop.odds.question import runs_from, seed_from
from caltrop.table import scenes
from caltrop.table.stage import Stage
from caltrop.table.staging import stage_of

FIRST_RUNS, FIRST_SECONDS = 300, 2.0  # First figures are shown after whichever of these comes first.
T = TypeVar("T")


def stage_named(name: str, saved: bool) -> Stage:
    """A scene under the rulings that the GM keeps, or a saved game as it stands."""
    if not saved:
        scene = scenes.named_or_file(name).scene
        return stage_of(scene, kept(games.game(scene.game)))
    from caltrop.table.journal_shelf import saved_games
    from caltrop.table.table import Table

    on_maps = [(game.about.title, game.id) for game in saved_games() if game.about and game.about.kind == "scene"]
    if not on_maps:
        raise BadInput("You have no saved game on a map. Drop --saved to forecast a scene.")
    ids = dict(reversed(on_maps))  # Of two with one title, the latest played.
    return Table(name if name in (id for _, id in on_maps) else find(name, ids, "saved game")).stage


def _parser() -> Parser:
    parser = Parser("forecast SCENE", "Runs a scene many times: who arrives, who falls, and what each hazard does.")
    parser.add_argument("scene", nargs="?", metavar="SCENE", help="A scene's name or file. Leave it out for a list.")
    parser.add_argument("--saved", action="store_true", help="SCENE is a saved game's title or ID: start from there.")
    parser.add_options(Asking)
    parser.add_argument("--with-and-without", metavar="HAZARDS", help="Compare, on the same dice. As for --without.")
    parser.add_vary()
    parser.add_argument("--replay", metavar="RUN", help="Print one run in full: typical, worst, best or its number.")
    parser.add_argument("--runs", metavar="N", help=f"How many runs. Default: {RUNS:,}.")
    parser.add_rulings(["any that `caltrop rules` lists"])
    parser.add_seed()
    parser.add_formats()
    return parser


class _Waiting(Generic[T]):
    """Shows first figures while the rest are worked out, and keeps the latest in case the GM presses Ctrl-C."""

    def __init__(self, progress: Callable[[str, float], None], first_look: Callable[[T], str]) -> None:
        self._progress, self._first_look, self._began, self._shown = progress, first_look, time.monotonic(), False
        self.latest: T | None = None

    def note(self, answer: T, runs: int, wanted: int) -> None:
        self.latest, waited = answer, time.monotonic() - self._began
        slow = waited * (wanted - runs) > runs  # Over a second is left.
        if slow and not self._shown and (waited > FIRST_SECONDS or (runs >= FIRST_RUNS and waited > show.PATIENCE)):
            self._shown, wipe = True, "\r\x1b[K" * sys.stderr.isatty()
            refining = f"Refining to {wanted:,} runs. Ctrl-C gives the figures so far."
            print(f"{wipe}{self._first_look(answer)}\n{refining}", file=sys.stderr, flush=True)
        self._progress(f"{runs:,} runs", runs / wanted)


def _one(question: Question, seed: int, runs: int) -> Forecast:
    with show.progress() as progress:
        waiting = _Waiting(progress, forecast_show.first_look)
        try:
            return forecast(question, seed, runs, lambda so_far: waiting.note(so_far, so_far.runs, runs))
        except KeyboardInterrupt:
            if waiting.latest is None:
                raise
            return waiting.latest


def _several(cases: list[Variant], seed: int, runs: int) -> Sequence[Compared]:
    with show.progress() as progress:
        waiting = _Waiting(progress, forecast_show.first_looks)

        def watch(so_far: list[Compared]) -> None:
            done = sum(case.forecast.runs for case in so_far)
            if len(so_far) == len(cases):
                waiting.note(so_far, done, runs * len(cases))
            else:
                progress(f"Case {len(so_far)} of {len(cases)}", done / (runs * len(cases)))

        try:
            return compare(cases, seed, runs, watch)
        except KeyboardInterrupt:
            if waiting.latest is None:
                raise
            return waiting.latest


def _answer(question: Question, found: argparse.Namespace) -> None:
    seed, runs = seed_from(found.seed), runs_from(found.runs) or RUNS
    if found.replay is not None:
        named = slug(found.replay) in RUN_NAMES
        number = _one(question, seed, runs).run(found.replay) if named else run_number(found.replay)
        forecast_show.replay(replay(question, seed, number), found)
    elif found.vary:
        forecast_show.cases(_several(variants(question, found.vary), seed, runs), found)
    elif found.with_and_without is not None:
        forecast_show.cases(_several(with_and_without(question, found.with_and_without), seed, runs), found)
    else:
        forecast_show.forecast(_one(question, seed, runs), found)


def run(arguments: list[str]) -> None:
    parser = _parser()
    found = parser.read(arguments)
    if bool(found.vary) + (found.replay is not None) + (found.with_and_without is not None) > 1:
        parser.error("give only one of --vary, --with-and-without and --replay")
    if found.scene is not None:
        _answer(Question.of(stage_named(found.scene, found.saved), given(found), pairs(found.ruling)), found)
    elif arguments:
        parser.error("name a scene, as in `caltrop forecast cavalry-ford`")
    else:
        rows = [(each.name, each.scene.game if each.scene else "unreadable") for each in scenes.listed()]
        show.sections(["usage: caltrop forecast SCENE [options]"], show.table(rows), ["Add --help for the options."])
