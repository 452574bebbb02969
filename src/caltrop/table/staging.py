"""From a scene file to the state of a game, and back."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from caltrop import games
from caltrop.errors import BadInput
from caltrop.files.nodes import Lines
from caltrop.grid.labels import read_cells
from caltrop.names import advice, find, quoted, slug
from caltrop.table.board import NOBODY, PLAYERS, Ground, Knowledge, Water, learn, rider_of
from caltrop.table.layout import Layout
from caltrop.table.registry import table_game
from caltrop.table.scene import Aim, Scene, SceneHazard, SceneToken
from caltrop.table.stage import Setting, Stage


def stage_of(scene: Scene, rulings: Mapping[str, object] | None = None, lines: Lines | None = None) -> Stage:
    """`rulings` are the GM's, and the scene's own go over them. With `lines`, a fault names its line."""

    @contextmanager
    def at(*place: str | int) -> Iterator[None]:
        try:
            yield
        except BadInput as error:
            inner = ("options", error.option) if error.option else ()
            raise (lines.fault((*place, *inner), str(error)) if lines else error) from None

    def layer(name: str, values: Mapping[Any, int] | None = None) -> list[int]:
        painted = [0] * (scene.columns * scene.rows)
        for key, text in getattr(scene, name).items():
            with at(name, key):
                for cell in read_cells(scene.columns, scene.rows, text):
                    painted[cell] = values[key.upper()] if values else key
        return painted

    with at("game"):
        game = table_game(scene.game)
    with at("rulings"):
        in_force = games.game(game.name).ledger.in_force(rulings or {}, scene.rulings)
    with at("sides"):
        check_sides(scene.sides)
    sections = {section: section for section in game.own_entries()} if scene.entries else {}
    entries = {}
    for section, given in scene.entries.items():
        with at("entries", section):
            if not sections:
                raise BadInput(f"{games.game(game.name).title} has no data files. Delete `entries`.")
            entries[find(section, sections, "section of entries")] = {slug(name): given[name] for name in given}
    setting = Setting(
        game=game.name,
        name=scene.name,
        about=scene.about,
        sides=tuple(scene.sides),
        rulings=in_force,
        forecast=scene.forecast,
        creatures=scene.creatures,
        entries=entries,
    )
    layout = Layout(
        hexes=game.hexes,
        columns=scene.columns,
        rows=scene.rows,
        ground="".join(f"{kind:d}" for kind in layer("ground", Ground.__members__)),
        water="".join(f"{kind:d}" for kind in layer("water", Water.__members__)),
        height=tuple(layer("height")),
        walls=tuple(scene.walls),
        doors=tuple(scene.doors),
        picture=scene.picture,
    )
    with at("walls"):
        stage = Stage.of(setting, layout)
    for name in scene.creatures:
        with at("creatures", name):
            stage.brought(name)
    placed = []
    for number, token in enumerate(scene.tokens):
        with at("tokens", number):
            placed.append(_place(stage, token))
    stage.settle()
    for number, token in enumerate(scene.tokens):
        if token.rides:
            with at("tokens", number, "rides"):
                nearest_last = sorted(placed, key=lambda other: other.cell == placed[number].cell)
                mount(stage, placed[number], find(token.rides, {t.name: t for t in nearest_last}, "token"))
    named = _by_name(stage)
    for number, hazard in enumerate(scene.hazards):
        with at("hazards", number):
            _lay(stage, hazard, named)
    with at("forecast"):
        check_aim(stage, scene.forecast)
    stage.settle()
    return stage


def check_sides(sides: Iterable[str]) -> None:
    seen = set()
    for side in sides:
        if slug(side) in seen:
            raise BadInput(f"There are two sides called {quoted(side)}. Rename one.")
        seen.add(slug(side))


def check_aim(stage: Stage, aim: Aim) -> None:
    stage.cells(aim.goal)
    stage.cells(aim.build_in)
    if aim.attackers:
        stage.side(aim.attackers)


def mount(stage: Stage, rider: Any, steed: Any) -> None:
    carries = rider_of(stage.board, steed) not in (NOBODY, rider.number)
    if steed is rider or carries or steed.mount != NOBODY or rider_of(stage.board, rider) != NOBODY:
        raise BadInput(f"{rider.name} cannot ride {steed.name}. A mount carries one rider, and rides nothing itself.")
    rider.mount, rider.cell, steed.last_rider = steed.number, steed.cell, rider.number


def _place(stage: Stage, given: SceneToken) -> Any:
    side = stage.side(given.side) if given.side else PLAYERS
    token = stage.add_token(given.options, stage.cell(given.at), side, given.name or "", given.hidden)
    token.real_dice = given.dice == "real"
    if given.choices:
        token.asked = given.choices == "asked"
    return token


def _lay(stage: Stage, given: SceneHazard, named: Mapping[str, list[Any]]) -> None:
    side = stage.side(given.side) if given.side else NOBODY
    laid = stage.add_hazard(given.kind, stage.cells(given.at), given.options, side)
    laid[0].hint = given.hint
    if given.hint_at:
        laid[0].hint_at = stage.cell(given.hint_at)
    for name in given.known_to:
        if slug(name) not in named:
            raise BadInput(f"There is no side or token called {quoted(name)}. {advice(name, named)}")
    tokens = {token for name in set(map(slug, given.known_to)) for token in named[name]}
    for hazard in laid:
        hazard.shown = given.shown
        for token in tokens:
            learn(token, hazard)


def _by_name(stage: Stage) -> dict[str, list[Any]]:
    """Tokens, by their own names and their sides'."""
    named: dict[str, list[Any]] = {slug(side): [] for side in stage.setting.sides}
    for token in stage.tokens():
        for called in token.name, stage.setting.sides[token.side]:
            named.setdefault(slug(called), []).append(token)
    return named


def scene_of(stage: Stage) -> Scene:
    """Everything where it stands now, but unhurt and unsprung."""
    setting, layout, land = stage.setting, stage.layout, stage.board.land

    def patches(values: Iterable[Any]) -> dict[Any, str]:
        cells = defaultdict(list)
        for cell, value in enumerate(values):
            if value:
                cells[value].append(cell)
        return {key.name.lower() if hasattr(key, "name") else key: stage.written(cells[key]) for key in sorted(cells)}

    return Scene(
        game=setting.game,
        name=setting.name,
        about=setting.about,
        columns=layout.columns,
        rows=layout.rows,
        picture=layout.picture,
        ground=patches(land.ground),
        water=patches(land.water),
        height=patches(land.height),
        walls=list(layout.walls),
        doors=list(layout.doors),
        sides=list(setting.sides),
        rulings=dict(games.game(setting.game).ledger.changed(setting.rulings)),
        hazards=[_written_hazard(stage, hazard) for hazard in stage.hazards()],
        tokens=[_written_token(stage, token) for token in stage.tokens()],
        forecast=setting.forecast,
        creatures=setting.creatures,
        entries=stage.entries(),
    )


def _written_token(stage: Stage, token: Any) -> SceneToken:
    return SceneToken(
        name=token.name,
        at=stage.label(token.cell),
        side=stage.setting.sides[token.side],
        hidden=token.hidden,
        dice="real" if token.real_dice else "rolled",
        choices=None if token.asked == (token.side == PLAYERS) else "asked" if token.asked else "auto",
        rides=None if token.mount == NOBODY else stage.board.tokens[token.mount].name,
        options=json.loads(token.options),
    )


def _written_hazard(stage: Stage, hazard: Any) -> SceneHazard:
    return SceneHazard(
        kind=hazard.kind,
        at=stage.written(hazard.cells),
        side=None if hazard.side == NOBODY else stage.setting.sides[hazard.side],
        known_to=[token.name for token in stage.tokens() if token.knows[hazard.number] >= Knowledge.KNOWN],
        shown=hazard.shown and not hazard.obvious and hazard.side != PLAYERS,
        hint=hazard.hint,
        hint_at=stage.label(hazard.hint_at) if hazard.hint else None,
        options=json.loads(hazard.options),
    )
