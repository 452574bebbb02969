"""A Drase assault: the sides take their turns as at the table."""

from caltrop.dice import Dice
from caltrop.forecast import mustering
from caltrop.forecast.contract import STEP, ForecastGame, Orders
from caltrop.forecast.drase.attacking import hear_all_round, plan, take_turn
from caltrop.forecast.drase.defending import defend
from caltrop.forecast.drase.records import Assault, Post
from caltrop.forecast.raid import AMOUNTS, CHANCES, Outcome, is_marching, is_over, outcome, take_stock
from caltrop.forecast.tally import Tally
from caltrop.games.drase.body import conditions
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.weapons import firer_modifier
from caltrop.games.drase.rulings import LEFT_OUT, NOT_ASKED
from caltrop.grid.labels import label
from caltrop.table.board import NOBODY
from caltrop.table.drase.records import Deeds, DraseBoard, Fighter, Piece
from caltrop.table.drase.rounds import begin_round, next_turn, saddle_up
from caltrop.table.drase.routing import uneven
from caltrop.table.drase.siege import is_crew
from caltrop.table.stage import Stage


def count_losses(raid: Assault) -> None:
    """A rider also falls when its mount does."""
    for number in raid.tally.followed:
        fighter = raid.board.tokens[number]
        down = is_down(fighter.body)
        fell = down or fighter.mount != raid.steed[number]
        take_stock(raid, fighter, fell, down, raid.hp_before[number] - fighter.body.hp)


def attack(dice: Dice, raid: Assault) -> None:
    plan(raid)
    for number in raid.attackers:
        if is_marching(raid, number):
            attacker = raid.board.tokens[number]
            start, hp = attacker.cell, attacker.body.hp
            take_turn(dice, raid, attacker)
            dice.note(mustering.move_words(raid, attacker, start, _mishap(attacker, hp)), STEP)


def _mishap(attacker: Fighter, hp: int) -> str:
    ails = [state for state in conditions(attacker.body) if "wound" not in state]
    return ", ".join([f"{hp - attacker.body.hp} damage"] * (attacker.body.hp < hp) + ails)


def add_deeds(tally: Tally, group: int, deeds: Deeds) -> None:
    tally.caught[group] += deeds.caught
    tally.damage[group] += deeds.damage
    tally.felled[group] += deeds.felled
    tally.delay[group] += int(deeds.delay + 0.5)


def assault(dice: Dice, raid: Assault) -> Outcome:
    board, tally = raid.board, raid.tally
    plan(raid)
    if board.round == 0:
        begin_round(dice, board)
    before = board.round - 1
    while board.round - before <= raid.limit and not is_over(raid):
        raid.round = board.round - before
        if board.side == raid.side:
            attack(dice, raid)
        else:
            defend(dice, raid)
        heard = board.news
        next_turn(dice, board, raid.sides)
        if board.news != heard:
            hear_all_round(raid)
        count_losses(raid)
        dice.note("", STEP)
    for piece in board.hazards:
        if tally.group[piece.number] != NOBODY:
            add_deeds(tally, tally.group[piece.number], piece.deeds)
    for place in range(len(raid.others)):
        add_deeds(tally, place, raid.others[place])
    return outcome(dice, raid)


def _moves_like(fighter: Fighter) -> tuple[object, ...]:
    body = fighter.body
    return body.flies, body.size, body.heavy_armor, body.breathes_water, body.mounted and (body.jump, body.damage > 0)


def _post(board: DraseBoard, piece: Piece, defenders: list[Fighter]) -> Post:
    crew = [fighter for fighter in defenders if is_crew(board, fighter, piece, fighter.side)]
    crew.sort(key=lambda fighter: -firer_modifier(piece.weapons[0], fighter.body) - fighter.body.level_bonus)
    return Post(piece.number, [fighter.number for fighter in crew])


def setup(stage: Stage, orders: Orders) -> Assault:
    board, pieces = stage.board, stage.hazards()
    for fighter in board.tokens:
        fighter.body.name = fighter.name
        fighter.dropped = Deeds()
    board.drowning = Deeds()
    saddle_up(board)
    for piece in board.hazards:
        piece.deeds = Deeds()
    for name in "burning_damage", "poisoned_damage":
        if getattr(board.rulings, name) == NOT_ASKED:
            setattr(board.rulings, name, LEFT_OUT)
    defenders = [fighter for fighter in stage.tokens() if fighter.side != orders.side]
    droppers = [fighter for fighter in defenders if fighter.cauldrons + fighter.quicklime + fighter.rocks]
    others = [*(fighter.dropped for fighter in droppers), board.drowning]
    raid = Assault(
        sides=len(stage.setting.sides),
        defenders=[fighter.number for fighter in defenders],
        droppers=[fighter.number for fighter in droppers],
        others=others,
        posts=[_post(board, piece, defenders) for piece in pieces if piece.weapons and piece.weapons[0].long_range],
        barrels=[piece.number for piece in pieces if piece.fougasses],
        uneven=uneven(board),
        taken=[0] * len(board.hazards_at),
        ranges=[0] * len(board.tokens),
        hp_before=[fighter.body.hp for fighter in board.tokens],
        **mustering.muster(stage, orders, lambda fighter: is_down(fighter.body), _moves_like, len(others)),
    )
    mustering.check_route(stage, raid)
    return raid


def other_causes(raid: Assault) -> list[tuple[str, str]]:
    columns, droppers = raid.board.land.grid.columns, (raid.board.tokens[number] for number in raid.droppers)
    return [*((f"Dropped by {one.name}", label(columns, one.cell)) for one in droppers), ("Drowning", "")]


def caveats(raid: Assault) -> list[str]:
    careful = "they never dash, go far round known traps, and clear caltrops or pick their way"
    unset = [
        f"{name}-damage"
        for name in ("burning", "poisoned")
        if getattr(raid.board.rulings, f"{name}_damage") == LEFT_OUT and (raid.barrels or raid.posts)
    ]
    return [
        mustering.tactic_words(raid, careful, "they dash, and go only a little way round known traps"),
        "Defenders keep their places, shoot at the nearest attacker, and set off a fougasse as soon as it would "
        "catch one.",
        "Left out: melee, hand weapons, spells, masts, healing, wound dice, morale, cunning, dismounting and opening "
        "doors.",
        *[f"Stacks do no damage until you set the ruling {' and '.join(unset)}."] * bool(unset),
    ]


FORECAST = ForecastGame[Assault](
    rule=assault,
    setup=setup,
    prepare=plan,
    chances=CHANCES,
    amounts=AMOUNTS,
    loss="loss",
    summary=mustering.summary,
    caveats=caveats,
    other_causes=other_causes,
    units={"felled": "Felled", "damage": "Damage", "caught": "Caught or hit", "delay": "Tiles of movement lost"},
)
