"""Breaking and clearing works, and setting off fougasses. These are rules: the forecast calls them compiled."""

from caltrop.dice import Dice
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules import fougasses, works
from caltrop.games.drase.rules.harm import is_down
from caltrop.games.drase.rules.rounds import action_refusal, spend_attack
from caltrop.games.drase.terms import Damage, spell_cost
from caltrop.table.board import ALOUD, ASIDE, NOBODY, give_away
from caltrop.table.drase.ground import eye_level, has_line, in_area, in_square, is_beside
from caltrop.table.drase.records import DraseBoard, Fighter, Piece, credit, turn_to_table
from caltrop.table.drase.refusals import MapRefusal


def handle(fighter: Fighter, piece: Piece) -> None:
    """What a creature does to a piece shows both, if the players can see either."""
    fighter.hidden = fighter.hidden and not piece.shown
    give_away(fighter, piece)


def barrier_at(board: DraseBoard, fighter: Fighter, cell: int) -> int:
    """The number of a work in a tile that stops this creature and can be smashed, or NOBODY."""
    for number in board.hazards_at[cell]:
        for work in board.hazards[number].works:
            stops = works.barrier_refusal(fighter.body, work, 1) != Refusal.NONE
            if stops and work.most_hp > 0 and not board.hazards[number].gone:
                return number
    return NOBODY


def sweep_up(board: DraseBoard, piece: Piece) -> None:
    """A work that no longer stands leaves the map."""
    for work in piece.works:
        piece.gone = not work.standing
    board.news += int(piece.gone)


def smash_refusal(board: DraseBoard, fighter: Fighter, piece: Piece) -> int:
    if len(piece.works) == 0 or piece.works[0].most_hp == 0:
        return MapRefusal.UNBREAKABLE
    if not is_beside(board, fighter.cell, piece):
        return MapRefusal.OUT_OF_REACH
    return action_refusal(fighter.body, board.rulings.attack_actions)


def smash(dice: Dice, board: DraseBoard, fighter: Fighter, piece: Piece) -> None:
    """DF2, DF3: one blow with its own weapon."""
    handle(fighter, piece)
    dice.turn_to(fighter.number)
    works.smash(dice, fighter.body, piece.works[0], board.rulings)
    sweep_up(board, piece)


def clear_refusal(board: DraseBoard, fighter: Fighter, piece: Piece) -> int:
    if not is_beside(board, fighter.cell, piece):
        return MapRefusal.OUT_OF_REACH
    return works.clear_refusal(fighter.body, piece.works[0]) if len(piece.works) > 0 else Refusal.TOO_SLOW_TO_CLEAR


def clear(dice: Dice, board: DraseBoard, fighter: Fighter, piece: Piece) -> None:
    """DF1"""
    handle(fighter, piece)
    dice.turn_to(fighter.number)
    works.clear(dice, fighter.body, piece.works[0])
    sweep_up(board, piece)


def is_live(piece: Piece) -> bool:
    """Whether it is a fougasse that can still go off."""
    return not piece.gone and len(piece.fougasses) > 0 and not piece.fougasses[0].spent


def burst(dice: Dice, board: DraseBoard, piece: Piece) -> None:
    """DT10: a fougasse that has just gone off catches everyone in its area. Nobody can miss it."""
    fougasse = piece.fougasses[0]
    piece.obvious = piece.shown = True
    board.smoky = board.smoky or fougasse.blocks_sight
    for fighter in board.tokens:
        if not fighter.gone and in_area(board, piece, fighter.cell):
            dice.turn_to(fighter.number)
            was_up = not is_down(fighter.body)
            damage = fougasses.blast(dice, fighter.body, fougasse, board.rulings)
            credit(piece, fougasse.effect, fighter, was_up, damage)


def detonate(dice: Dice, board: DraseBoard, piece: Piece) -> None:
    """DT10: a magical hit on a live fougasse."""
    turn_to_table(dice, board)
    fougasses.set_off(dice, piece.fougasses[0])
    burst(dice, board, piece)


def detonate_within(dice: Dice, board: DraseBoard, middle: int, side: int) -> None:
    """DT10: an area spell sets off every fougasse in it, known or not."""
    for piece in board.hazards:
        if is_live(piece) and in_square(board, middle, side, piece.cells[0]):
            detonate(dice, board, piece)


def hits_barrel(dice: Dice, board: DraseBoard, fighter: Fighter, piece: Piece, attack: int, bonus: int) -> bool:
    """DT10: an attack roll at a live fougasse."""
    handle(fighter, piece)
    dice.turn_to(fighter.number)
    return fougasses.hits_fougasse(dice, piece.fougasses[0], attack, bonus, board.rulings)


def spark_refusal(board: DraseBoard, caster: Fighter, piece: Piece) -> int:
    if not is_live(piece):
        return Refusal.SPENT
    if caster.body.mana < spell_cost(0):
        return Refusal.NO_MANA_FOR_SPELL
    refusal = action_refusal(caster.body, board.rulings.attack_actions)
    if refusal == Refusal.NONE and not has_line(board, caster.cell, piece.cells[0], eye_level(board, caster)):
        return MapRefusal.NO_LINE
    return refusal


def spark(dice: Dice, board: DraseBoard, caster: Fighter, piece: Piece) -> None:
    """DT10: a level 0 attack spell at a fougasse in sight."""
    body = caster.body
    caster.hidden = False
    dice.house("spark")
    spend_attack(dice, body, board.rulings)
    body.mana -= spell_cost(0)
    if hits_barrel(dice, board, caster, piece, body.magic_modifier + body.level_bonus + body.aim, 0):
        detonate(dice, board, piece)


def damage_piece(dice: Dice, board: DraseBoard, piece: Piece, amount: int, kind: Damage) -> None:
    """DF2-DF4, DT10: damage that is not magical."""
    for work in piece.works:
        works.damage_work(dice, work, amount, kind, board.rulings)
    if is_live(piece):
        fougasses.damage_fougasse(dice, piece.fougasses[0], amount)
    sweep_up(board, piece)


def kindle(dice: Dice, board: DraseBoard, cell: int) -> None:
    """DC5"""
    for number in board.hazards_at[cell]:
        piece = board.hazards[number]
        for work in piece.works:
            if not piece.gone:
                turn_to_table(dice, board, ALOUD if piece.shown else ASIDE)
                works.ignite(dice, work)
