"""What a rule sees. The modules beside this one are the ways to run it."""

from caltrop.dice.rule import Dice, record

__all__ = ["Dice", "record"]
