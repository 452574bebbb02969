"""What a creature can do about a field, and the passing of time."""

from typing import Literal

from caltrop.dice import Dice
from caltrop.errors import BadInput
from caltrop.games.rqg import crossing, field
from caltrop.games.rqg.body import Health, is_down
from caltrop.games.rqg.checks import succeeds
from caltrop.games.rqg.crossing import Gait
from caltrop.games.rqg.field import FIVE_MINUTES, Watch, can_clear, is_hidden, seconds_to_lay
from caltrop.games.rqg.situations.work import duration
from caltrop.grid.cells import distance, touching
from caltrop.grid.sight import sees
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Told
from caltrop.table.board import NOBODY, PLAYERS, Ground, Water, knows, place_in
from caltrop.table.contract import Action, Order
from caltrop.table.rqg.dragging import at_risk, told
from caltrop.table.rqg.moving import Step, clear_cell, face, notices, topple, tread
from caltrop.table.rqg.pieces import Points
from caltrop.table.rqg.records import CLEARED, RqgBoard, Spikes, Walker, called, drop_dose_slots, give_dose_slots
from caltrop.table.rqg.rounds import ROUNDS_A_MINUTE, end_round

RqgOrder = Order[Walker, Spikes]
RqgAction = Action[RqgBoard, Walker, Spikes]


def _able(board: RqgBoard, walker: Walker) -> bool:
    return walker.victim.body.health < Health.HELPLESS


def _handy(board: RqgBoard, walker: Walker) -> bool:
    return _able(board, walker) and walker.victim.body.intelligent


def _about_field(walker: Walker, spikes: Spikes, text: str) -> Told:
    return Told(text, text if walker.side == PLAYERS or spikes.shown else "")


class Looking(Options):
    within: int = option(10, "Within", "How many metres it looks over.", 1, 150)


def _look(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    """RQ6 to RQ8: its one chance at each field in sight."""
    walker, grid = order.token, board.land.grid
    watch, walker.watch, found = walker.watch, Watch.LOOKING, []
    for spikes in order.stage.hazards():
        near = (cell for cell in spikes.cells if distance(grid, walker.cell, cell) <= order.options.within)
        if any(sees(grid, walker.cell, cell) for cell in near) and notices(dice, board, walker, spikes):
            found.append(called(spikes))
    walker.watch = watch
    looks = f"{walker.name} looks over the ground"
    text = f"{looks}, and spots {' and '.join(dict.fromkeys(found)) or 'nothing new'}."
    return Told(text, text if walker.side == PLAYERS else f"{looks}.")


class Waiving(Options):
    waive: bool = option(False, "Waive the check", "The GM lets it go unchecked, even among caltrops.")


def _shift(dice: Dice, board: RqgBoard, order: RqgOrder, action: crossing.Action, text: str) -> Told:
    """RQ18"""
    walker = order.token
    with at_risk(board, walker) as pair:
        walker.victim.gait = Gait.FLYING if walker.flies else Gait.WALKING
        stays_prone, walker.prone = walker.prone and action != crossing.Action.STAND_UP, False
        checked = not order.options.waive and walker.mount == NOBODY
        fell = checked and tread(dice, board, walker, False, action) == Step.FELL
        walker.prone = fell or stays_prone
    return told(f"{walker.name} {text}", pair)


def _fall(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    with at_risk(board, order.token) as pair:
        topple(dice, board, order.token)
    return told(f"{order.token.name} goes down", pair)


class Laying(Points):
    kind: Literal["caltrops", "stakes", "trip-wire"] = option("caltrops", "What", "Caltrops need firm ground.")
    hide: bool = option(False, "Hide them", "It takes four times as long, and a Conceal roll.")


def _lay(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    """RQ1 to RQ4"""
    walker, options = order.token, order.options
    given = options.model_dump(include=set(Points.model_fields))
    [spikes] = order.stage.add_hazard(options.kind, order.cells, given, walker.side)
    if options.hide:
        _conceal(dice, order, spikes)
    seconds = len(order.cells) * seconds_to_lay(spikes.field.stakes, options.hide, board.rulings)
    text = f"{walker.name} lays {called(spikes)} over {len(order.cells)} m², in {duration(seconds)}"
    return Told(f"{text}{_how_hidden(spikes) * options.hide}.", f"{text}." * (walker.side == PLAYERS))


def _conceal(dice: Dice, order: RqgOrder, spikes: Spikes) -> None:
    """RQ4"""
    face(dice, order.token, spikes)
    spikes.field.conceal, spikes.field.conceal_roll = order.token.conceal, 0
    field.hide(dice, spikes.field)
    order.stage.reoption(spikes, {"conceal": spikes.field.conceal, "conceal-roll": spikes.field.conceal_roll or None})


def _how_hidden(spikes: Spikes) -> str:
    return ": hidden" if is_hidden(spikes.field) else ": not hidden"


def _hide(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    walker, spikes = order.token, order.hazard
    if not knows(walker, spikes):
        raise BadInput(f"{walker.name} does not know of those {called(spikes)}. Tell it of them first.")
    _conceal(dice, order, spikes)
    a_cell = seconds_to_lay(spikes.field.stakes, True, board.rulings)
    text = f"{walker.name} lays the {called(spikes)} again with care, in {duration(len(spikes.cells) * a_cell)}"
    return Told(f"{text}{_how_hidden(spikes)}.", _about_field(walker, spikes, f"{text}.").players)


def _known_at(board: RqgBoard, order: RqgOrder, cell: int) -> list[Spikes]:
    return [board.hazards[number] for number in board.hazards_at[cell] if knows(order.token, board.hazards[number])]


def _clear(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    """RQ22"""
    walker, [cell] = order.token, order.cells
    where = order.stage.label(cell)
    fields = [spikes for spikes in _known_at(board, order, cell) if spikes.marks[place_in(spikes, cell)] != CLEARED]
    if not can_clear(walker.victim.body, bool(fields)):
        raise BadInput(f"{walker.name} knows of nothing to clear at {where}. Pick a cell of a field that it knows.")
    if not touching(board.land.grid, walker.cell, cell):
        raise BadInput(f"{walker.name} cannot reach {where}. Move it next to that cell.")
    if board.round and walker.moved:
        raise BadInput(f"Clearing takes {walker.name}'s whole round (RQ22). Start the next round first.")
    for spikes in fields:
        clear_cell(dice, walker, spikes, cell)
    plainest = max(fields, key=lambda spikes: spikes.shown)
    return _about_field(walker, plainest, f"{walker.name} spends a round clearing a path at {where}.")


def _lift(dice: Dice, board: RqgBoard, order: RqgOrder) -> Told:
    """RQ5: a cell where the Search fails keeps them all."""
    walker, land = order.token, board.land
    work = [(cell, spikes) for cell in order.cells for spikes in _known_at(board, order, cell)]
    if not work:
        raise BadInput(f"{walker.name} knows of nothing to lift there. Pick cells of a field that it knows.")
    recovered = missed = 0
    for cell, spikes in work:
        face(dice, walker, spikes)
        obvious = land.ground[cell] == Ground.STONE and land.water[cell] == Water.DRY
        if obvious or succeeds(dice, walker.search, f"Search of {order.stage.label(cell)}", "RQ5"):
            recovered += field.lift(dice, spikes.field.count, walker.search, True, spikes.damage > 0)
            order.stage.reshape(spikes, [other for other in spikes.cells if other != cell])
        else:
            missed += 1
    text = f"{walker.name} recovers {recovered} in {duration(len(work) * FIVE_MINUTES)}"
    text += f", and leaves {missed} of {len(work)} cells as they were." if missed else "."
    return _about_field(walker, min((spikes for _, spikes in work), key=lambda spikes: spikes.shown), text)


def _pass_rounds(dice: Dice, board: RqgBoard, rounds: int) -> None:
    poisoned = [walker for walker in board.tokens if walker.victim.body.doses]
    falling = poisoned + [w for w in board.tokens if w.mount != NOBODY and board.tokens[w.mount] in poisoned]
    for walker in falling:
        walker.victim.body.name = walker.name
        give_dose_slots(board, walker)
    for _ in range(rounds):
        end_round(dice, board)
    for walker in falling:
        drop_dose_slots(walker)


def _next_round(dice: Dice, board: RqgBoard, order: RqgOrder) -> str:
    if board.round:
        _pass_rounds(dice, board, 1)
    for walker in board.tokens:
        walker.moved = 0
    board.round += 1
    return f"Round {board.round} begins."


class Passing(Options):
    minutes: int = option(1, "Minutes", "Poison acts and wounds bleed meanwhile.", 0, 60)


def _pass_time(dice: Dice, board: RqgBoard, order: RqgOrder) -> str:
    minutes, board.round = order.options.minutes, 0
    _pass_rounds(dice, board, minutes * ROUNDS_A_MINUTE)
    for walker in board.tokens:
        walker.stopped = True
    return f"Time passes: {duration(60 * minutes)}." if minutes else "Rounds are no longer counted."


ACTIONS = (
    RqgAction(
        name="next-round",
        title="Next round",
        about="Starts counting rounds, or ends this one: poison acts, wounds bleed, and movement comes back.",
        run=_next_round,
        actor=False,
    ),
    RqgAction(
        name="pass-time",
        title="Let time pass",
        about="Stops counting rounds, so that movement is free again.",
        run=_pass_time,
        options=Passing,
        actor=False,
    ),
    RqgAction(
        name="look",
        title="Look for hazards",
        about="A secret Scan for each field in sight that it has not yet had its roll for.",
        run=_look,
        options=Looking,
        offered=_able,
    ),
    RqgAction(
        name="stand-up",
        title="Stand up",
        about="In a field it costs a check.",
        run=lambda dice, board, order: _shift(dice, board, order, crossing.Action.STAND_UP, "gets up"),
        options=Waiving,
        offered=lambda board, walker: walker.prone and not is_down(walker.victim.body),
    ),
    RqgAction(
        name="throw",
        title="Throw",
        about="In a field it costs a check. Shooting and casting cost none.",
        run=lambda dice, board, order: _shift(dice, board, order, crossing.Action.THROW, "throws"),
        options=Waiving,
        offered=lambda board, walker: not (walker.prone or is_down(walker.victim.body)),
    ),
    RqgAction(
        name="fall",
        title="Fall prone",
        about="It is tripped, shoved or knocked down, onto whatever lies there.",
        run=_fall,
        offered=lambda board, walker: not walker.prone,
    ),
    RqgAction(
        name="clear",
        title="Clear a path",
        about="A whole round clears one cell beside it, of a field that it knows.",
        run=_clear,
        target="cell",
        offered=_handy,
        group="Field work",
    ),
    RqgAction(
        name="lay",
        title="Lay a field",
        about="Its side will know of it. The log gives the time taken.",
        run=_lay,
        options=Laying,
        target="cells",
        offered=_handy,
        group="Field work",
    ),
    RqgAction(
        name="hide",
        title="Hide a field",
        about="A secret Conceal roll, kept for any Scan.",
        run=_hide,
        target="hazard",
        offered=_handy,
        group="Field work",
    ),
    RqgAction(
        name="lift",
        title="Lift",
        about="Five minutes a cell, and a Search roll unless it is bare stone.",
        run=_lift,
        target="cells",
        offered=_handy,
        group="Field work",
    ),
)
