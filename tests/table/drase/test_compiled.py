"""The map's rules compile, and then play the bundled assault just as they do at the table."""

from typing import NamedTuple

from caltrop.dice import Dice
from caltrop.games.drase.catalogue import FOUGASSES, TRAPS, WORKS
from caltrop.games.drase.rules.harm import is_down
from caltrop.grid.cells import NOWHERE
from caltrop.grid.routes import new_routes, survey
from caltrop.table import scenes
from caltrop.table.board import NOBODY, PLAYERS, knows
from caltrop.table.drase import siege, works
from caltrop.table.drase.ground import in_area
from caltrop.table.drase.moving import Step, advance, set_off
from caltrop.table.drase.records import Pace
from caltrop.table.drase.rounds import begin_round, next_turn
from caltrop.table.drase.routing import price_routes, uneven
from caltrop.table.staging import stage_of
from tests.engines import assert_compiled_matches_refereed


class Outcome(NamedTuple):
    down: int
    news: int


def defend(dice: Dice, board, defender, foe):
    for piece in board.hazards:
        if len(piece.weapons) > 0 and not siege.load_refusal(board, defender, piece):
            siege.load(dice, board, defender, piece)
        if len(piece.weapons) > 0 and not siege.fire_refusal(board, defender, piece, foe.cell, False):
            siege.fire(dice, board, defender, piece, foe.cell, foe.number, False)
        if works.is_live(piece) and in_area(board, piece, foe.cell) and not works.spark_refusal(board, defender, piece):
            works.spark(dice, board, defender, piece)
    fall = siege.fall_to(board, defender, foe.cell)
    if not siege.drop_refusal(board, defender, fall):
        siege.drop(dice, board, defender, siege.Load(board.round % 3), foe.cell, fall, 1.0)


def attack(dice: Dice, board, fighter, routes, tiles, goal):
    known = [knows(fighter, piece) for piece in board.hazards]
    price_routes(board, fighter.body, known, routes, tiles, True, 10, True)
    survey(board.land.grid, routes, goal)
    set_off(dice, board, fighter, Pace.CAREFUL, False)
    while routes.onward[fighter.cell] != NOWHERE:
        ahead = routes.onward[fighter.cell]
        if advance(dice, board, fighter, ahead) == Step.BARRED:
            barrier = works.barrier_at(board, fighter, ahead)
            if barrier != NOBODY and not works.smash_refusal(board, fighter, board.hazards[barrier]):
                works.smash(dice, board, fighter, board.hazards[barrier])
            for number in board.hazards_at[ahead]:
                if not works.clear_refusal(board, fighter, board.hazards[number]):
                    works.clear(dice, board, fighter, board.hazards[number])
            return


def assault(dice: Dice, board, routes, tiles, goal):
    begin_round(dice, board)
    while board.round < 6:
        for fighter in board.tokens:
            if fighter.side == board.side and fighter.side != PLAYERS and not is_down(fighter.body):
                attack(dice, board, fighter, routes, tiles, goal)
            elif fighter.side == board.side:
                for foe in board.tokens:
                    if foe.side != PLAYERS and not is_down(foe.body) and fighter.body.half_actions > 0:
                        defend(dice, board, fighter, foe)
        next_turn(dice, board, 2)
    return Outcome(sum([int(is_down(fighter.body)) for fighter in board.tokens]), board.news)


def the_pass():
    stage = stage_of(scenes.find("hold-the-pass").scene)
    routes = new_routes(stage.board.land.grid, stage.board.land.height)
    return stage.board, routes, uneven(stage.board), stage.cells(stage.setting.forecast.goal)


def test_the_compiled_assault_matches_the_refereed_one():
    assert_compiled_matches_refereed(assault, the_pass, runs=2)


def test_the_two_scenes_use_every_trap_work_and_fougasse():
    used = {hazard.kind for name in ("hold-the-pass", "flooded-crypt") for hazard in scenes.find(name).scene.hazards}
    assert used >= {*TRAPS.bundled, *WORKS.bundled, *(f"{name}-fougasse" for name in FOUGASSES.bundled)}
