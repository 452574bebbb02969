"""The d20 and its bonus dice. The core rules behind these could not be read, so they are house rules."""

from caltrop.dice import Dice
from caltrop.games.drase.body import Body
from caltrop.games.drase.rulings import Ruled
from caltrop.games.drase.terms import save


def bonus_dice(dice: Dice, bonus: int, why: str, ruled: Ruled) -> int:
    """DH2: n bonus adds the highest of n dice, and n malus, given as -n, takes it away."""
    highest = 0
    for _ in range(abs(bonus)):
        dice.house("bonus-die")
        face = dice.roll(1, ruled.bonus_die, f"{why}, {'bonus' if bonus > 0 else 'malus'}", "DH2")
        highest = max(highest, face)
    return highest if bonus > 0 else -highest


def reaches(dice: Dice, total: int, target: int, ruled: Ruled) -> bool:
    """DH1."""
    if total == target:
        dice.house("ties")
        return ruled.ties_succeed
    return total > target


def attack_roll(dice: Dice, attack: int, bonus: int, defense: int, why: str, rule: str, ruled: Ruled) -> bool:
    """DH1. `attack` is the flat total, and `bonus` is in dice, net of any malus."""
    dice.house("attack")
    face = dice.roll(1, 20, why, rule)
    swing = bonus_dice(dice, bonus, why, ruled)
    if ruled.naturals and (face == 1 or face == 20):
        dice.note(f"A natural {face} always {'hits' if face == 20 else 'misses'}", "DH1")
        return face == 20
    hit = reaches(dice, face + attack + swing, defense, ruled)
    dice.note(f"{sum_words(face, attack, swing)} against {defense}: {'a hit' if hit else 'a miss'}", rule)
    return hit


def defense(body: Body, against_endurance: bool) -> int:
    """DB2, DC2."""
    return (save(body.endurance) if against_endurance else body.ac) + body.defense_swing


def sum_words(first: int, *others: int) -> str:
    added = "".join(f" {'+' if term > 0 else '−'} {abs(term)}" for term in others if term)
    return f"{first}{added} = {first + sum(others)}" if added else str(first)
