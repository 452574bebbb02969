"""Fighters and scripted dice for the HârnMaster tests."""

import contextlib

from caltrop.dice.referee import Referee, always
from caltrop.dice.trace import Decided, Note, Roll
from caltrop.games.harn import muster
from caltrop.games.harn.creature import bundled, humanoid, weapon_from_table
from caltrop.games.harn.game import GAME


def rules(**rulings):
    return muster.rules(GAME.ledger.in_force(rulings))


def swarm(name="rats", count=10, **changes):
    return muster.fighter(bundled()[name].model_copy(update=changes), count, wounds=20)


def person(armor=0, weapons=(("broadsword", 55),), **changes):
    """Attack 70, block 65 and dodge 65, with 13 in each attribute."""
    changes |= {"locations": humanoid(elsewhere=(armor,) * 4), "weapons": [weapon_from_table(*w) for w in weapons]}
    return muster.fighter(bundled()["adventurer"].model_copy(update=changes), who=1, wounds=20)


@contextlib.contextmanager
def scripted(*answers):
    """Dice that must be asked for exactly these answers."""
    dice = Referee(0, answers, always)
    yield dice
    assert not dice.unused


def rolls(dice):
    return [(entry.throw.dice, entry.throw.why) for entry in dice.trace if isinstance(entry, Roll)]


def emls(dice):
    return [int(why.rpartition("EML ")[2]) for _, why in rolls(dice) if "EML " in why]


def notes(dice):
    return "\n".join(entry.text for entry in dice.trace if isinstance(entry, Note))


def offered(dice):
    return next(entry.decision for entry in dice.trace if isinstance(entry, Decided))
