"""A RuneQuest crossing. All that befalls the attackers is the table's rules: this only chooses their steps."""

from caltrop.dice import Dice, record
from caltrop.forecast import mustering
from caltrop.forecast.contract import STEP, ForecastGame, Orders
from caltrop.forecast.raid import (
    AMOUNTS,
    CHANCES,
    Outcome,
    Raid,
    Way,
    arrive,
    is_marching,
    is_over,
    mover_of,
    outcome,
    take_stock,
)
from caltrop.forecast.ways import ease, find_ways, is_goal, is_news, needs_survey, onward, spread, step_aside
from caltrop.games.rqg.body import RANKS_A_ROUND, is_down, metres_a_round
from caltrop.games.rqg.crossing import SLOW_WALK, Action, Gait, is_unaffected
from caltrop.games.rqg.field import can_clear
from caltrop.games.rqg.situations.telling import condition
from caltrop.grid.cells import NOWHERE
from caltrop.grid.labels import label
from caltrop.grid.routes import BARRED, PLAIN, reprice
from caltrop.table.board import NOBODY, Water, knows, place_in
from caltrop.table.rqg.moving import Step, advance, afresh, clear_cell, metres_left, set_off, tread
from caltrop.table.rqg.records import CLEARED, KEEPS_TO_PATH, RqgBoard, Walker, drop_dose_slots, give_dose_slots
from caltrop.table.rqg.rounds import end_round
from caltrop.table.stage import Stage

USUAL_SPEED = 3  # Metres per strike rank.
CAREFUL_DETOUR, RECKLESS_DETOUR = 24, 3  # Metres that they go round to miss one cell of a known field.


@record
class Crossing(Raid):
    board: RqgBoard
    uneven: list[int]  # Cells with a field, or with water that only fliers cross.
    at_risk: list[bool]  # By token: fields can hurt it.
    lost_before: list[int]


def reroute(raid: Crossing, walker: Walker) -> None:
    way = raid.ways[raid.kind[walker.number]]
    if not needs_survey(raid, way, walker.cell):
        return
    routes, detour = way.routes, PLAIN * (CAREFUL_DETOUR if raid.careful else RECKLESS_DETOUR)
    for cell in raid.uneven:
        cost = PLAIN
        for number in raid.board.hazards_at[cell]:
            if raid.told[number] and raid.at_risk[walker.number] and raid.board.hazards[number].field.count > 0:
                cost += 0 if is_cleared(raid.board, number, cell) else detour
        too_deep = raid.board.land.water[cell] >= Water.DEEP and not walker.flies
        reprice(routes, cell, BARRED if too_deep else cost, routes.height[cell])
    find_ways(raid, way)


def plan(raid: Crossing) -> None:
    for number in raid.attackers:
        if is_marching(raid, number):
            reroute(raid, mover_of(raid.board, raid.board.tokens[number]))


def hear(raid: Crossing, attacker: Walker, cell: int) -> None:
    """RQ9: whoever spots a field or is attacked by it warns the rest."""
    for number in raid.board.hazards_at[cell]:
        if not raid.told[number] and knows(attacker, raid.board.hazards[number]):
            spread(raid, raid.board.hazards[number], True)


def next_cell(raid: Crossing, way: Way, walker: Walker) -> int:
    """NOWHERE if it halts. The reckless run on into what they cannot swerve from."""
    cell = onward(raid, way, walker.cell)
    if cell == NOWHERE or not (is_news(raid, way, cell) and raid.at_risk[walker.number]):
        return cell
    if raid.careful and way.surveyed != raid.round:
        reroute(raid, walker)
        return onward(raid, way, walker.cell)
    aside = step_aside(raid, way, walker.cell)
    return cell if aside == NOWHERE and not raid.careful else aside


def is_wary(raid: Crossing, attacker: Walker, walker: Walker, cell: int) -> bool:
    """Whether it slows down for a cell."""
    if not (raid.careful and raid.at_risk[walker.number]):
        return False
    wary = False
    for number in raid.board.hazards_at[cell]:
        on_path = attacker.knows[number] == KEEPS_TO_PATH and is_cleared(raid.board, number, cell)
        wary = wary or (raid.told[number] and not on_path)
    return wary


def is_cleared(board: RqgBoard, number: int, cell: int) -> bool:
    return board.hazards[number].marks[place_in(board.hazards[number], cell)] == CLEARED


def stops_to_clear(dice: Dice, raid: Crossing, walker: Walker, cell: int) -> bool:
    """RQ22: one who has moved this round waits for the next."""
    stops, whole_round = False, walker.moved == 0
    for number in raid.board.hazards_at[cell]:
        if can_clear(walker.victim.body, raid.told[number]) and not is_cleared(raid.board, number, cell):
            stops = True
            if whole_round:
                clear_cell(dice, walker, raid.board.hazards[number], cell)
                dice.note(f"Clears a path at {label(raid.board.land.grid.columns, cell)}", "RQ22")
                raid.tally.delay[raid.tally.group[number]] += 1
                ease(raid)
    return stops


def march(dice: Dice, raid: Crossing, attacker: Walker, walker: Walker) -> None:
    """RB8: as far as its MOV and the round's strike ranks allow."""
    board, way, began = raid.board, raid.ways[raid.kind[walker.number]], False
    pace = max(USUAL_SPEED, -(-metres_a_round(walker.mov) // RANKS_A_ROUND))
    time = pace * RANKS_A_ROUND - walker.moved  # In metres at that pace.
    while time > 0 and metres_left(walker) > 0 and not walker.prone:
        cell = next_cell(raid, way, walker)
        if cell == NOWHERE:
            break
        wary = is_wary(raid, attacker, walker, cell)
        if wary and attacker is walker and stops_to_clear(dice, raid, walker, cell):
            break
        walker.victim.speed = SLOW_WALK if wary else pace
        if not began:
            began = True
            step = set_off(dice, board, walker, walker.victim.speed, walker.victim.gait)
            hear(raid, attacker, walker.cell)
            if step == Step.FELL:
                break
        if advance(dice, board, walker, cell) != Step.SPOTTED:
            time -= pace if wary else 1
            raid.tally.went[cell] += 1
        if len(board.hazards_at[cell]) > 0:
            hear(raid, attacker, cell)
    walker.stopped = walker.prone or (time > 0 and metres_left(walker) > 0)


def take_turn(dice: Dice, raid: Crossing, attacker: Walker) -> None:
    """Getting up takes the round."""
    board, walker = raid.board, mover_of(raid.board, attacker)
    way = raid.ways[raid.kind[walker.number]]
    afresh(attacker)
    afresh(walker)
    if walker.prone and not is_down(walker.victim.body):
        dice.turn_to(walker.number)
        dice.note("Gets up", "RQ18")
        walker.prone = False
        tread(dice, board, walker, False, Action.STAND_UP)
        hear(raid, attacker, walker.cell)
    else:
        march(dice, raid, attacker, walker)
    attacker.cell = walker.cell
    there = is_goal(way, walker.cell)
    stuck = walker.mov == 0 or is_down(walker.victim.body) or onward(raid, way, walker.cell) == NOWHERE
    raid.barred[attacker.number] = stuck and not there and walker is mover_of(board, attacker)
    if there and not walker.prone:
        arrive(raid, attacker)
        arrive(raid, walker)


def count_losses(raid: Crossing) -> None:
    for number in raid.tally.followed:
        victim = raid.board.tokens[number].victim
        hurt = victim.body.lost - raid.lost_before[number]
        take_stock(raid, raid.board.tokens[number], victim.fell, is_down(victim.body), hurt)


def cross(dice: Dice, raid: Crossing) -> Outcome:
    board, tally = raid.board, raid.tally
    plan(raid)
    while raid.round < raid.limit and not is_over(raid):
        board.round += int(raid.round > 0 or board.round == 0)
        raid.round += 1
        plan(raid)
        for number in raid.attackers:
            if is_marching(raid, number):
                attacker = board.tokens[number]
                start, mount = attacker.cell, attacker.mount
                take_turn(dice, raid, attacker)
                dice.note(mustering.move_words(raid, attacker, start, _mishap(board, attacker, mount)), STEP)
        count_losses(raid)
        end_round(dice, board)
        count_losses(raid)
        dice.note("", STEP)
    for spikes in board.hazards:
        if not spikes.gone:
            tally.damage[tally.group[spikes.number]] += spikes.damage + spikes.aftermath
            tally.felled[tally.group[spikes.number]] += spikes.felled
    return outcome(dice, raid)


def _mishap(board: RqgBoard, attacker: Walker, mount: int) -> str:
    victim = attacker.victim
    if victim.fell:
        how = "falls" if mount == NOBODY else f"thrown as {board.tokens[mount].name} falls"
        return ", ".join([how, *condition(victim.body)])
    if mount != NOBODY and board.tokens[mount].victim.wounded:
        return f"{board.tokens[mount].name} is wounded"
    return "wounded" * victim.wounded


def setup(stage: Stage, orders: Orders) -> Crossing:
    board = stage.board
    for walker in board.tokens:
        afresh(walker)
        walker.moved *= board.round > 0
        walker.victim.gait, walker.victim.on_path = Gait.FLYING if walker.flies else Gait.WALKING, False
        walker.victim.body.name = walker.name
        drop_dose_slots(walker)
        if walker.side == orders.side or walker.victim.body.doses or walker.mount != NOBODY:
            give_dose_slots(board, walker)
    for spikes in board.hazards:
        spikes.damage = spikes.aftermath = spikes.felled = 0
    deep = [cell for cell, water in enumerate(board.land.water) if water >= Water.DEEP]
    raid = Crossing(
        uneven=sorted({*deep, *(cell for spikes in stage.hazards() for cell in spikes.cells)}),
        at_risk=[not is_unaffected(walker.victim) for walker in board.tokens],
        lost_before=[walker.victim.body.lost for walker in board.tokens],
        **mustering.muster(
            stage, orders, lambda w: is_down(w.victim.body), lambda w: (w.flies, is_unaffected(w.victim))
        ),
    )
    mustering.check_route(stage, raid, lambda walker: () if walker.flies else deep)
    return raid


def caveats(raid: Crossing) -> list[str]:
    careful = "they go far round a known field, or else clear it on foot and walk it on horseback"
    return [
        mustering.tactic_words(raid, careful, "they swerve a little round a known field, and never slow down"),
        "Left out: fighting, missiles, spells, first aid, morale, cunning, swimming, opening doors, the lamed who "
        "crawl on, and poison that acts after arrival.",
    ]


FORECAST = ForecastGame[Crossing](
    rule=cross,
    setup=setup,
    prepare=plan,
    chances=CHANCES,
    amounts=AMOUNTS,
    loss="loss",
    summary=mustering.summary,
    caveats=caveats,
    units={"felled": "Felled", "damage": "Damage", "delay": "Rounds spent clearing"},
)
