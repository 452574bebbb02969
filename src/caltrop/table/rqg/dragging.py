"""A token dragged across a RuneQuest map: what the GM is warned of, and what comes of it."""

import dataclasses
import functools
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Literal

from caltrop.dice import Dice
from caltrop.dice.exact import solve
from caltrop.errors import BadInput
from caltrop.games.rqg.body import Health, is_down
from caltrop.games.rqg.crossing import SLOW_WALK, Gait, is_unaffected, treads_on_one
from caltrop.games.rqg.field import is_hidden
from caltrop.games.rqg.rulings import Ruled
from caltrop.games.rqg.situations.crossings import SPEED
from caltrop.games.rqg.situations.options import MOST_SPEED, member
from caltrop.games.rqg.situations.telling import condition, hits
from caltrop.grid.labels import label
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.odds.words import percent
from caltrop.table.board import ASIDE, NOBODY, PLAYERS, knows, place_in, rider_of
from caltrop.table.contract import Preview
from caltrop.table.rqg.moving import Step, advance, afresh, gets_a_chance, lookout_of, metres_left, set_off
from caltrop.table.rqg.records import (
    CLEARED,
    KEEPS_TO_PATH,
    RqgBoard,
    Spikes,
    Walker,
    called,
    drop_dose_slots,
    give_dose_slots,
)


class MoveOptions(Options):
    speed: int = option(3, "Speed", SPEED, 1, MOST_SPEED)
    gait: Literal["walking", "crawling", "flying"] | None = option(
        None, "Gait", "Only walking is at risk. Blank walks, unless the token flies or is prone."
    )
    press_on: bool = option(False, "Press on", "It does not stop for a field that it spots or treads in.")


def _gait(walker: Walker, options: MoveOptions) -> Gait:
    if options.gait:
        return member(Gait, options.gait)
    return Gait.CRAWLING if walker.prone else Gait.FLYING if walker.flies else Gait.WALKING


def _hindrance(board: RqgBoard, walker: Walker, gait: Gait) -> str:
    if walker.victim.body.health >= Health.HELPLESS:
        return f"{walker.name} is down and cannot move. Heal it, or put it elsewhere by hand."
    if gait == Gait.WALKING and (walker.prone or is_down(walker.victim.body)):
        return f"{walker.name} is prone. Crawl, or stand up first."
    if board.round and not metres_left(walker):
        return f"{walker.name} has no movement left this round. Start the next round."
    return ""


@contextmanager
def at_risk(board: RqgBoard, walker: Walker) -> Iterator[list[Walker]]:
    """The walker and any rider, with room for poison."""
    rider = rider_of(board, walker)
    pair = [walker] if rider == NOBODY else [walker, board.tokens[rider]]
    for each in pair:
        afresh(each)
        each.victim.body.name = each.name
        give_dose_slots(board, each)
    yield pair
    for each in pair:
        drop_dose_slots(each)


def _stops(dice: Dice, lookout: Walker, options: MoveOptions, startled: bool) -> bool:
    """RQ6, RQ9: whoever spots a field or is attacked by it may stop."""
    dice.turn_to(lookout.number, ASIDE)
    return not options.press_on and dice.choose(("stop", "go on"), int(not startled), "Stop or go on?", "RQ9") == 0


def move(dice: Dice, board: RqgBoard, walker: Walker, path: Sequence[int], options: MoveOptions) -> Told:
    gait = _gait(walker, options)
    if hindrance := _hindrance(board, walker, gait):
        raise BadInput(hindrance)
    if not board.round:
        walker.moved = 0
    began, reach = walker.moved, metres_left(walker) if board.round else len(path)
    with at_risk(board, walker) as pair:
        step, lookout = set_off(dice, board, walker, options.speed, gait), lookout_of(board, walker)
        for cell in path[:reach]:
            if step == Step.FELL or (step == Step.ATTACKED and _stops(dice, lookout, options, lookout.surprised)):
                break
            step = advance(dice, board, walker, cell)
            if step == Step.SPOTTED:
                if _stops(dice, lookout, options, True):
                    break
                step = advance(dice, board, walker, cell)
    metres, where = walker.moved - began, label(board.land.grid.columns, walker.cell)
    walker.stopped = step == Step.FELL or not board.round or metres_left(walker) > 0
    walker.prone = walker.prone or gait == Gait.CRAWLING
    verb = {Gait.WALKING: "moves", Gait.CRAWLING: "crawls", Gait.FLYING: "flies"}[gait]
    went = f"{walker.name} {verb} {metres} m to {where}" if metres else f"{walker.name} stays at {where}"
    return told(went, pair, ", and stops at what it has spotted" * (step == Step.SPOTTED))


def told(start: str, pair: Sequence[Walker], private: str = "") -> Told:
    """One line for a move or an action. Of the GM's creatures, players hear only of wounds and falls."""
    walker = pair[0]
    gm = f"{start}{private}{_mishap(walker, True)}."
    players = gm if walker.side == PLAYERS else f"{start}{_mishap(walker, False)}."
    for rider in pair[1:] if walker.victim.fell else ():
        gm += f" {rider.name} is thrown{_mishap(rider, True)}."
        players += "" if rider.hidden else f" {rider.name} is thrown{_mishap(rider, rider.side == PLAYERS)}."
    return Told(gm, "" if walker.hidden else players)


def _mishap(walker: Walker, in_full: bool) -> str:
    victim = walker.victim
    if not in_full:
        seen = ["wounded"] * victim.wounded + ["falls prone"] * victim.fell
        return f": {', '.join(seen)}" if seen else ""
    struck = hits(victim.body) or "attacked but missed" * victim.attacked
    fate = ", ".join(["falls prone", *condition(victim.body)]) if victim.fell else "stays up" * bool(struck)
    return "".join(f": {part}" for part in (struck, fate) if part)


def preview(board: RqgBoard, walker: Walker, path: Sequence[int], options: MoveOptions) -> Preview:
    gait, left = _gait(walker, options), metres_left(walker)
    cost = f"{len(path)} m{f' of {left} left' * bool(board.round)}, {-(-len(path) // options.speed)} SR"
    if hindrance := _hindrance(board, walker, gait):
        return Preview(cost=cost, risks=[hindrance], reach=0)
    reach = left if board.round and left < len(path) else None
    if is_unaffected(dataclasses.replace(walker.victim, gait=gait, on_path=False)):
        return Preview(cost=cost, reach=reach)
    lookout = lookout_of(board, walker)
    checks = [
        (cell, board.hazards[number])
        for cell in [*[walker.cell] * walker.stopped, *path[:reach]]
        for number in board.hazards_at[cell]
        if not _sure_path(lookout, board.hazards[number], cell)
    ]
    fields = Counter(spikes for _, spikes in checks)
    risks = [_risk(lookout, spikes, count, options.speed) for spikes, count in fields.items()]
    if checks:
        leaving = len(board.hazards_at[walker.cell]) * walker.stopped
        safe, ruled = 1.0, dataclasses.astuple(board.rulings)
        for _, spikes in checks[: leaving + 1] if board.rulings.one_check else checks:
            safe *= 1 - _chance_of_attack(options.speed, walker.victim.body.siz, spikes.field.count, ruled)
        besides = ", besides any fall over the wire" * any(spikes.field.wire for spikes in fields)
        risks.insert(0, f"Attacked: {percent(1 - safe)} if it presses on{besides}")
    return Preview(cost=cost, risks=risks, risky=list(dict.fromkeys(cell for cell, _ in checks)), reach=reach)


def _sure_path(lookout: Walker, spikes: Spikes, cell: int) -> bool:
    plain = not (is_hidden(spikes.field) or (spikes.field.conceal and not spikes.field.conceal_roll))
    return spikes.marks[place_in(spikes, cell)] == CLEARED and (plain or lookout.knows[spikes.number] == KEEPS_TO_PATH)


def _risk(lookout: Walker, spikes: Spikes, checks: int, speed: int) -> str:
    aware = "known" if knows(lookout, spikes) else "may be spotted" if gets_a_chance(lookout, spikes) else "unseen"
    more = ["poisoned"] * bool(spikes.field.poison) + ["DEX x 5 or fall"] * (spikes.field.wire and speed > SLOW_WALK)
    return f"{called(spikes).capitalize()}: {', '.join([f'{checks} m', aware, *more])}"


@functools.lru_cache(maxsize=1024)
def _chance_of_attack(speed: int, siz: int, count: int, ruled: tuple[int, ...]) -> float:
    return solve(treads_on_one, (speed, siz, count, False, Ruled(*ruled))).results.get(True, 0.0)  # type: ignore[arg-type]
