"""The defenders' turn. They keep their places, and these rules only choose among the table's."""

from caltrop.dice import Dice
from caltrop.forecast.contract import STEP
from caltrop.forecast.drase.records import Assault, Post
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.dropped import LEAST_QUICKLIME
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.rounds import action_refusal
from caltrop.games.drase.rules.weapons import is_loaded, shot_mana
from caltrop.grid.cells import NOWHERE, along, distance
from caltrop.table.board import NOBODY, knows
from caltrop.table.drase.ground import in_area, in_square
from caltrop.table.drase.records import Fighter, Piece
from caltrop.table.drase.siege import Load, drop, drop_refusal, fall_to, fire, fire_refusal, load, load_refusal
from caltrop.table.drase.works import is_live, spark, spark_refusal

SHORT = 2  # Tiles. A pot overshoots by 1d4 (DC4).
DROPPED = ("a rock", "a cauldron", "quicklime")
SPARKED = ("sets off", "misses")


def is_up(fighter: Fighter) -> bool:
    return not fighter.gone and not is_down(fighter.body)


def can_attack(raid: Assault, defender: Fighter) -> bool:
    """Its side has the turn, and it has the actions."""
    ready = action_refusal(defender.body, raid.board.rulings.attack_actions) == Refusal.NONE
    return ready and defender.side == raid.board.side


def anyone_in_area(raid: Assault, numbers: list[int], piece: Piece) -> bool:
    for number in numbers:
        fighter = raid.board.tokens[number]
        if is_up(fighter) and in_area(raid.board, piece, fighter.cell):
            return True
    return False


def set_off_barrel(dice: Dice, raid: Assault, piece: Piece) -> None:
    """DT10: once it would catch an attacker and no defender, by anyone who can cast at it."""
    board = raid.board
    if not anyone_in_area(raid, raid.attackers, piece) or anyone_in_area(raid, raid.defenders, piece):
        return
    for number in raid.defenders:
        caster = board.tokens[number]
        if can_attack(raid, caster) and knows(caster, piece) and spark_refusal(board, caster, piece) == Refusal.NONE:
            spark(dice, board, caster, piece)
            dice.note(f"Round {raid.round}: {caster.name} {SPARKED[is_live(piece)]} the {piece.title}.", STEP)


def drop_on_them(dice: Dice, raid: Assault, dropper: Fighter) -> None:
    """DS1 to DS3: cauldrons first, then quicklime, then rocks."""
    board = raid.board
    for number in raid.attackers:
        target = board.tokens[number]
        if dropper.cauldrons + dropper.quicklime + dropper.rocks == 0 or not can_attack(raid, dropper):
            return
        fall = fall_to(board, dropper, target.cell)
        if is_up(target) and drop_refusal(board, dropper, fall) == Refusal.NONE:
            what = Load.CAULDRON if dropper.cauldrons > 0 else Load.QUICKLIME if dropper.quicklime > 0 else Load.ROCK
            damage = drop(dice, board, dropper, what, target.cell, fall, LEAST_QUICKLIME)
            dice.note(f"Round {raid.round}: {dropper.name} drops {DROPPED[what]}, for {damage} damage.", STEP)


def aim_at(raid: Assault, piece: Piece, target: Fighter) -> int:
    grid, start = raid.board.land.grid, piece.cells[0]
    if not piece.weapons[0].pot_mortar:
        return target.cell
    far = distance(grid, start, target.cell)
    return along(grid, start, target.cell, far - SHORT) if far > SHORT else NOWHERE


def endangers_friends(raid: Assault, piece: Piece, cell: int) -> bool:
    weapon = piece.weapons[0]
    side = piece.pot_side + 2 * SHORT if weapon.pot_mortar else weapon.area
    if side > 1:
        for number in raid.defenders:
            friend = raid.board.tokens[number]
            if is_up(friend) and in_square(raid.board, cell, side, friend.cell):
                return True
    return False


def nearest_target(raid: Assault, firer: Fighter, piece: Piece) -> int:
    """The nearest attacker that it can shoot, or NOBODY. Lines of fire are dear, so the nearest are tried first."""
    board, ranges, beyond = raid.board, raid.ranges, piece.weapons[0].long_range + len(piece.cells) + 1
    for number in raid.attackers:
        target = board.tokens[number]
        raid.ranges[number] = distance(board.land.grid, piece.cells[0], target.cell) if is_up(target) else beyond
    far = 0
    while far < beyond:
        farther = beyond
        for number in raid.attackers:
            if far < ranges[number] < farther:
                farther = ranges[number]
            elif ranges[number] == far:
                cell = aim_at(raid, piece, board.tokens[number])
                if cell != NOWHERE and fire_refusal(board, firer, piece, cell, False) == Refusal.NONE:  # noqa: SIM102
                    if not endangers_friends(raid, piece, board.tokens[number].cell):
                        return number
        far = farther
    return NOBODY


def shoot(dice: Dice, raid: Assault, post: Post) -> None:
    """DC2: by the best of the crew who has the action and the mana."""
    board, piece = raid.board, raid.board.hazards[post.piece]
    for number in post.crew:
        firer, weapon = board.tokens[number], piece.weapons[0]
        if is_loaded(weapon) and can_attack(raid, firer) and firer.body.mana >= shot_mana(weapon, board.rulings):
            found = nearest_target(raid, firer, piece)
            if found != NOBODY:
                target = board.tokens[found]
                hits = fire(dice, board, firer, piece, aim_at(raid, piece, target), found, False)
                dice.note(f"Round {raid.round}: the {piece.title} fires at {target.name}, and hits {hits}.", STEP)
            return


def serve(dice: Dice, raid: Assault, post: Post) -> None:
    """DC3: they shoot if it is loaded, load with what actions are left, the firer last, and shoot if they still can."""
    board, piece = raid.board, raid.board.hazards[post.piece]
    was_loaded = is_loaded(piece.weapons[0])
    shoot(dice, raid, post)
    if was_loaded and is_loaded(piece.weapons[0]):
        return
    for place in range(len(post.crew)):
        loader = board.tokens[post.crew[-1 - place]]
        while loader.side == board.side and load_refusal(board, loader, piece) == Refusal.NONE:
            load(dice, board, loader, piece)
            dice.note(f"Round {raid.round}: {loader.name} loads the {piece.title}.", STEP)
    shoot(dice, raid, post)


def defend(dice: Dice, raid: Assault) -> None:
    """For the side whose turn it is: fougasses, then things to drop, then crew weapons."""
    board = raid.board
    for number in raid.barrels:
        if is_live(board.hazards[number]):
            set_off_barrel(dice, raid, board.hazards[number])
    for number in raid.droppers:
        drop_on_them(dice, raid, board.tokens[number])
    for post in raid.posts:
        serve(dice, raid, post)
