"""`caltrop plan`"""

import contextlib
import signal
import threading
import time
from collections.abc import Callable, Iterator, Sequence

from caltrop.cli import show
from caltrop.cli.check import add_scene, read_scene
from caltrop.cli.parsing import Parser, given
from caltrop.forecast.plan.planning import Planning, Plans, Suggestion, plan
from caltrop.forecast.question import Asking, Question
from caltrop.kit.options import options_of, parse
from caltrop.names import slug
from caltrop.odds import words
from caltrop.odds.markdown import escape
from caltrop.odds.question import seed_from
from caltrop.table import scenes
from caltrop.table.staging import scene_of


def run(arguments: list[str]) -> None:
    began = time.monotonic()
    parser = Parser("plan", "Suggest three layouts within a scene's budget. Ctrl-C gives the best so far.")
    add_scene(parser)
    parser.add_seed()
    parser.add_argument("--save", action="store_true", help="Keep the layouts among your scenes, under new names.")
    parser.add_options(Planning)
    parser.add_options(Asking)
    found = parser.read(arguments)
    options, own = given(found), options_of(Planning)
    asked = parse(Planning, {name: value for name, value in options.items() if name in own})
    file, stage = read_scene(found)
    question = Question.of(stage, {name: value for name, value in options.items() if name not in own})
    with show.progress() as progress, _interruptible() as stopped:
        plans = plan(question, asked, seed_from(found.seed), progress, stopped, began)
    saved = _save(plans.layouts, file) if found.save else []
    notes = [*plans.notes, *words.footnotes(*(layout.odds for layout in plans.layouts))]
    notes.append(f"~ marks a sampled figure. Ranges are 95% intervals. Seed {plans.seed}.")
    closing = [f"Saved as {', '.join(saved)}."] if saved else ["Add --save to keep them as scenes."]
    if found.json:
        show.as_json({**plans.json(), "saved": saved})
    elif found.markdown:
        parts = [[f"**{escape(title)}**", *(f"- {escape(line)}" for line in lines)] for title, lines in _parts(plans)]
        show.sections([f"**{escape(plans.summary)}**"], *parts, [*map(escape, notes)])
    else:
        parts = [[show.bold(title), *(f"  {line}" for line in lines)] for title, lines in _parts(plans)]
        show.sections([show.bold(plans.summary)], *parts, [*map(show.quiet, notes)], closing)


@contextlib.contextmanager
def _interruptible() -> Iterator[Callable[[], bool]]:
    """The first Ctrl-C only asks the search to stop. A second ends the command."""
    stop = threading.Event()

    def interrupted(*_: object) -> None:
        stop.set()
        signal.signal(signal.SIGINT, before)

    before = signal.signal(signal.SIGINT, interrupted)
    try:
        yield stop.is_set
    finally:
        signal.signal(signal.SIGINT, before)


def _parts(plans: Plans) -> Iterator[tuple[str, list[str]]]:
    for number, layout in enumerate(plans.layouts, 1):
        figure, places = layout.odds.amounts[plans.figure], dict[str, list[int]]()
        for work in layout.works:
            options = ", ".join(f"{name} {words.value(value)}" for name, value in work.options.items())
            places.setdefault(f"{work.kind}{options and f' ({options})'}", []).extend(work.cells)
        lines = [f"{what}: {layout.stage.written(cells)}" for what, cells in places.items()]
        yield f"{number}. {figure.label}: {words.brief(figure)} ({words.method(figure)})", [*lines, layout.cost]


def _save(layouts: Sequence[Suggestion], file: scenes.SceneFile) -> list[str]:
    """Numbered past any earlier plans, which may since have been edited."""
    taken, saved, number = {listed.name for listed in scenes.listed()}, [], 0
    for layout in layouts:
        while slug((stage := layout.numbered(number := number + 1)).setting.name) in taken:
            pass
        saved.append(scenes.save(scenes.SceneFile(scene_of(stage), file.picture)))
    return saved
