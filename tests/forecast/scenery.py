"""Small scenes. The attackers start at A1, and the goal is the last column."""

from caltrop.forecast.question import Question
from caltrop.forecast.replay import replay
from caltrop.forecast.sampling import Forecaster
from caltrop.grid.labels import column_name
from caltrop.table.scene import Scene
from caltrop.table.staging import stage_of


def stage(game, attackers, hazards=(), defenders=(), columns=8, rows=1, **more):
    last = column_name(columns - 1)
    tokens = [{"at": "A1", "options": each} if "options" not in each else each for each in attackers]
    scene = {
        "game": game,
        "name": "Lane",
        "columns": columns,
        "rows": rows,
        "sides": ["Attackers", "Defenders"],
        "tokens": [*tokens, *({**token, "side": "Defenders"} for token in defenders)],
        "hazards": [{"kind": kind, "at": at, "side": "Defenders", "options": options} for kind, at, options in hazards],
        "forecast": {"attackers": "Attackers", "goal": f"{last}1:{last}{rows}"},
    }
    return stage_of(Scene(**scene | more))


def sampled(scene, runs=20, compiled=False, **asking):
    return Forecaster(Question.of(scene, asking), 1).forecast(runs, compiled=compiled)


def story(scene, run=1, **asking):
    return replay(Question.of(scene, asking), 1, run)


def lines(told):
    return [step.headline for step in told.steps]


def trodden(found):
    return {found.stage.label(cell): mean.mean for cell, mean in found.heat["went"].items()}
