"""Crossing a field work, and smashing one."""

from typing import Any, NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body
from caltrop.games.drase.catalogue import WORKS
from caltrop.games.drase.effects import effect_of
from caltrop.games.drase.refusals import Refusal, reason
from caltrop.games.drase.rules import rounds, works
from caltrop.games.drase.rules.harm import Effect, is_down
from caltrop.games.drase.rules.works import Work
from caltrop.games.drase.rulings import Ruled, ruled
from caltrop.games.drase.situations import people
from caltrop.games.drase.situations.people import Victim, told
from caltrop.games.drase.terms import DamageWord, counted
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import Options, option
from caltrop.kit.situation import Situation, Told


def _work_option(default: str) -> Any:
    return option(default, "Field work", "A bundled work or one of your own.", names=WORKS.names)


class CrossingOptions(Victim):
    work: str = _work_option("caltrops")
    tiles: int = option(1, "Tiles across", "How deep the work is, along the path.", 1, 50)
    mounted: bool = option(False, "Mounted", "Riding, or on four legs.")
    heavy_armor: bool = option(False, "Heavy armor", "It is slower, and proof against caltrops on foot.")
    careful: bool = option(False, "Half speed", "Pick a way through caltrops, on foot.")
    unaware: bool = option(False, "Unaware", "It does not know of the work, so cannot take care.")
    dash: bool = option(False, "Dashing", "It dashes each round.", group="Movement")
    speed: int | None = option(None, "Speed", "Tiles a round. Blank takes the creature's.", 1, 100, group="Movement")
    jump: int | None = option(
        None, "Jump", "The widest ditch that the mount clears, in tiles.", 0, 100, group="Movement"
    )


@record
class Crossing:
    body: Body
    work: Work
    far_side: Work
    tiles: int
    careful: bool
    known: bool
    dash: bool
    ruled: Ruled


class Crossed(NamedTuple):
    crossed: bool
    incapacitated: bool
    damage: int
    movement: int
    rounds: int


def _crossing(asked: CrossingOptions, rulings: Rulings) -> Crossing:
    body = people.changed(asked.body(), own_speed=asked.speed, jump=asked.jump)
    body.mounted |= asked.mounted
    body.heavy_armor |= asked.heavy_armor
    work, far_side = WORKS.find(asked.work).make(), works.bare_ground()
    return Crossing(body, work, far_side, asked.tiles, asked.careful, not asked.unaware, asked.dash, ruled(rulings))


def _next_round(dice: Dice, crossing: Crossing) -> int:
    body, ruled = crossing.body, crossing.ruled
    damage = rounds.end_turn(dice, body, ruled)
    rounds.start_round(dice, body, ruled)
    if crossing.dash and rounds.dash_refusal(body) == Refusal.NONE:
        rounds.dash(dice, body, ruled)
    return damage + rounds.start_move(dice, body, ruled)


def cross(dice: Dice, crossing: Crossing) -> Crossed:
    """From the near side, through every tile of the work, and one step onto the far side."""
    body, ruled = crossing.body, crossing.ruled
    if works.barrier_refusal(body, crossing.work, crossing.tiles) != Refusal.NONE:
        return Crossed(False, False, 0, 0, 0)
    if works.jumps(body, crossing.work, crossing.tiles):
        dice.note(f"{body.name} jumps the {crossing.work.name}", crossing.work.rule)
    careful = works.takes_care(dice, body, crossing.work, crossing.known, crossing.careful)
    damage, movement, taken, height = 0, 0, 0, 0
    for tile in range(crossing.tiles + 1):
        work = crossing.work if tile < crossing.tiles else crossing.far_side
        climb = works.level(body, work) - height
        cost = works.step_cost(body, work, careful, False, climb, ruled)
        if works.step_refusal(body, work, crossing.tiles, cost) == Refusal.NO_MOVEMENT:
            taken += 1
            damage += _next_round(dice, crossing)
        if works.step_refusal(body, work, crossing.tiles, cost) != Refusal.NONE:
            return Crossed(False, is_down(body), damage, movement, taken)
        damage += works.take_step(dice, body, work, careful, False, climb, ruled)
        movement += int(cost)
        height += climb
    return Crossed(True, False, damage, movement, taken)


def _tell_crossing(crossing: Crossing, result: Crossed) -> Told | str:
    body, work = crossing.body, crossing.work
    if barrier := works.barrier_refusal(body, work, crossing.tiles):
        return f"{body.name} is stopped by the {work.name}. {reason(barrier)}"
    cost = f"{counted(result.movement, 'tile')} of movement over {counted(result.rounds, 'round')}"
    opening = f"{'Across' if result.crossed else 'Stopped in'} the {work.name}: {cost}, {result.damage or 'no'} damage"
    return told(opening, [body] if result.damage or not result.crossed else ())


CROSSING = Situation(
    name="crossing",
    title="Crossing a field work",
    about="Caltrops, stakes, a ditch or any other work, on foot or mounted, up to the first tile beyond it.",
    options=CrossingOptions,
    setup=_crossing,
    rule=cross,
    chances={"crossed": "Gets across", "incapacitated": "Incapacitated"},
    amounts={**people.DAMAGE, "movement": "Tiles of movement", "rounds": "Rounds"},
    tell=_tell_crossing,
    details=lambda crossing, result: people.victims_json([crossing.body]),
    rulings=(
        *("speed", "dash", "climb", "difficult-terrain", "slowed", "bonus-die"),
        *people.DAMAGE_RULINGS,
        *people.STACK_RULINGS,
    ),
    examples={
        "A rider through four tiles of caltrops": {"who": "rider", "tiles": 4},
        "On foot through an abatis": {"work": "abatis", "tiles": 3},
        "Down a ditch and up again": {"work": "ditch", "tiles": 2},
        "A charge at stakes": {"work": "implanted-spikes", "mounted": True},
    },
)


class SmashOptions(Options):
    work: str = _work_option("cheval-de-frise")
    damage: str = option("1d8+2", "Damage", "Of each blow: dice or a number, with the modifier.")
    type: DamageWord = people.type_option("cut")
    blows: int = option(4, "Blows", "The most that are struck.", 1, 40)


@record
class Smashing:
    work: Work
    blow: Effect
    blows: int
    ruled: Ruled


class Smashed(NamedTuple):
    destroyed: bool
    blows: int


def _smashing(asked: SmashOptions, rulings: Rulings) -> Smashing:
    work = WORKS.find(asked.work).make()
    blow = effect_of("blow", work.rule, asked.damage, asked.type, option="damage")
    return Smashing(work, blow, asked.blows if work.most_hp else 1, ruled(rulings))


def batter(dice: Dice, smashing: Smashing) -> Smashed:
    blow, struck = smashing.blow, 0
    dice.house("smashing")
    while smashing.work.standing and struck < smashing.blows:
        struck += 1
        rolled = dice.roll(blow.count, blow.sides, f"blow {struck}", blow.rule)
        works.damage_work(dice, smashing.work, max(rolled + blow.flat, 0), blow.kind, smashing.ruled)
    return Smashed(not smashing.work.standing, struck)


def _tell_smashing(smashing: Smashing, result: Smashed) -> str:
    work = smashing.work
    if not work.most_hp:
        return f"Attacks do nothing to the {work.name}."
    state = "is destroyed" if result.destroyed else f"has {work.hp} HP left"
    return f"After {counted(result.blows, 'blow')}, the tile of {work.name} {state}."


SMASH = Situation(
    name="smash",
    title="Smashing a field work",
    about="Blows or fire against one tile of a barrier.",
    options=SmashOptions,
    setup=_smashing,
    rule=batter,
    chances={"destroyed": "Destroyed"},
    amounts={"blows": "Blows struck"},
    tell=_tell_smashing,
    rulings=("vulnerability",),
    examples={
        "Fire on a cheval de frise": {"damage": "2d6", "type": "fire", "blows": 2},
        "One swing at the stakes": {"work": "implanted-spikes", "blows": 1},
    },
)
