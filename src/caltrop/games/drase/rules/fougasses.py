"""Fougasses (DT10)."""

from caltrop.dice import Dice, record
from caltrop.games.drase.body import Body
from caltrop.games.drase.refusals import Refusal
from caltrop.games.drase.rules.harm import Effect, suffer
from caltrop.games.drase.rules.rolls import attack_roll
from caltrop.games.drase.rulings import Ruled
from caltrop.games.drase.saving import changes
from caltrop.games.drase.terms import counted


@record
class Fougasse:
    name: str
    kind_bit: int  # Blasts with the same bit do not stack.
    ac: int
    wide: int
    long: int
    in_front: bool
    effect: Effect
    surface: str
    surface_rounds: int
    blocks_sight: bool
    hp: int = changes(0)
    spent: bool = changes(False)  # Set off or destroyed.
    rounds_left: int = changes(0)  # Of its surface.
    just_fired: bool = changes(False)


def in_blast(fougasse: Fougasse, ahead: int, aside: int) -> bool:
    """Whether a tile is in the area, counting from the fougasse along the way that it faces."""
    along = 1 <= ahead <= fougasse.long if fougasse.in_front else within(ahead, fougasse.long)
    return along and within(aside, fougasse.wide)


def within(offset: int, side: int) -> bool:
    """Whether a span of tiles reaches this far from its middle. An even span has its spare tile on the far side."""
    return -((side - 1) // 2) <= offset <= side // 2


def fougasse_refusal(fougasse: Fougasse) -> Refusal:
    return Refusal.SPENT if fougasse.spent else Refusal.NONE


def set_off(dice: Dice, fougasse: Fougasse) -> None:
    """Any magical hit does this, an area spell too. Then `blast` each creature in the area."""
    fougasse.spent = True
    fougasse.just_fired = True
    fougasse.rounds_left = fougasse.surface_rounds
    dice.note(f"The {fougasse.name} goes off", "DT10")
    if fougasse.surface_rounds > 0:
        dice.note(f"It leaves {fougasse.surface} for {counted(fougasse.surface_rounds, 'round')}", "DT10")
    if fougasse.blocks_sight:
        dice.house("obscuration")


def hits_fougasse(dice: Dice, fougasse: Fougasse, attack: int, bonus: int, ruled: Ruled) -> bool:
    return attack_roll(dice, attack, bonus, fougasse.ac, f"attack on the {fougasse.name}", "DT10", ruled)


def attack_fougasse(dice: Dice, fougasse: Fougasse, attack: int, magical: bool, damage: int, ruled: Ruled) -> bool:
    """An attack on the container. Gives whether it went off."""
    if not hits_fougasse(dice, fougasse, attack, 0, ruled):
        return False
    if magical:
        set_off(dice, fougasse)
    else:
        damage_fougasse(dice, fougasse, damage)
    return magical


def damage_fougasse(dice: Dice, fougasse: Fougasse, damage: int) -> None:
    """Damage that is not magical."""
    fougasse.hp = max(fougasse.hp - damage, 0)
    fougasse.spent = fougasse.hp == 0
    dice.note(f"The {fougasse.name} {'breaks, harmlessly' if fougasse.spent else f'has {fougasse.hp} HP left'}", "DT10")


def blast(dice: Dice, body: Body, fougasse: Fougasse, ruled: Ruled) -> int:
    """One creature in the area. Gives the damage taken."""
    if body.blasts & fougasse.kind_bit:
        dice.note(f"{body.name} has taken a blast of this kind this round, and they do not stack", "DT10")
        return 0
    body.blasts |= fougasse.kind_bit
    return suffer(dice, body, fougasse.effect, ruled)


def fade(dice: Dice, fougasse: Fougasse) -> None:
    """DB3: its surface loses a round at the end of each round but the one it was laid in."""
    if fougasse.rounds_left > 0 and not fougasse.just_fired:
        fougasse.rounds_left -= 1
        dice.note(f"{fougasse.surface}: {counted(fougasse.rounds_left, 'round')} left", "DB3")
    fougasse.just_fired = False
