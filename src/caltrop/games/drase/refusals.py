"""What the rules forbid. A rule tests a code, and `refuse` words it."""

from enum import IntEnum

from caltrop.errors import BadInput


class Refusal(IntEnum):
    NONE = 0
    INCAPACITATED = 1
    NO_ACTION = 2
    NO_MOVEMENT = 3
    ROOTED = 4
    NOT_HELD = 5
    STOPS_MOUNTED = 6
    TOO_WIDE = 7
    TOO_SLOW_TO_CLEAR = 8
    OUT_OF_RANGE = 9
    OUT_OF_RANGE_IMMERSED = 10
    UNLOADED = 11
    LOADED = 12
    ONE_LOADER = 13
    TWO_LOADERS = 14
    NOT_HUMANOID = 15
    NO_MANA = 16
    NO_POTS = 17
    NOT_A_SHOOTER = 18
    NOT_A_SPELLSLINGER = 19
    NOT_VARIABLE = 20
    NOT_A_MAST = 21
    TOO_MANY_CHAINS = 22
    TOUCH_SPELL = 23
    BEYOND_MAST = 24
    NO_MANA_FOR_SPELL = 25
    SPENT = 26
    SHORT_CREW = 27
    ROCK_WEIGHT = 28
    LITTLE_QUICKLIME = 29


WORDS = {
    Refusal.INCAPACITATED: ("DB3", "An Incapacitated creature cannot act"),
    Refusal.NO_ACTION: ("DB2", "Too few half actions are left this round"),
    Refusal.NO_MOVEMENT: ("DB2", "Too little movement is left this round"),
    Refusal.ROOTED: ("DT9", "A Rooted creature cannot move"),
    Refusal.NOT_HELD: ("DT9", "No trap holds this creature"),
    Refusal.STOPS_MOUNTED: ("DF0", "Nothing mounted or on four legs can cross this work"),
    Refusal.TOO_WIDE: ("DF5", "A mount cannot cross a ditch that is wider than its jump"),
    Refusal.TOO_SLOW_TO_CLEAR: ("DB2", "Taking this work away needs more than one turn"),
    Refusal.OUT_OF_RANGE: ("DC2", "The target is beyond the weapon's long range"),
    Refusal.OUT_OF_RANGE_IMMERSED: (
        "DW3",
        "Under water a weapon reaches half its normal range, or all of it if thrown",
    ),
    Refusal.UNLOADED: ("DC3", "The weapon is not loaded"),
    Refusal.LOADED: ("DC3", "The weapon is already loaded"),
    Refusal.ONE_LOADER: ("DC3", "Without Cooperative Loading a weapon takes one loader a round"),
    Refusal.TWO_LOADERS: ("DC3", "Cooperative Loading takes two loaders a round at most"),
    Refusal.NOT_HUMANOID: ("DC3", "Only humanoids load a crew weapon"),
    Refusal.NO_MANA: ("DC9", "By a house rule a Mana-Weapon's shot costs mana, and the firer has too little"),
    Refusal.NO_POTS: ("DC4", "A Pot Mortar needs a pot for each shot"),
    Refusal.NOT_A_SHOOTER: ("DC8", "A spell mast shoots nothing of its own"),
    Refusal.NOT_A_SPELLSLINGER: ("DC6", "Only a Spellslinger sends a spell with its bolt"),
    Refusal.NOT_VARIABLE: ("DC9", "By a house rule, only a weapon with Variable (Cut) can deal Cut instead"),
    Refusal.NOT_A_MAST: ("DC8", "This weapon is no spell mast"),
    Refusal.TOO_MANY_CHAINS: ("DC8", "The mast has too few chains for that many mages"),
    Refusal.TOUCH_SPELL: ("DC8", "A mast carries only spells with a range of 1 or more"),
    Refusal.BEYOND_MAST: ("DC8", "The target is beyond the mast's range"),
    Refusal.NO_MANA_FOR_SPELL: ("DB4", "There is too little mana for the spell"),
    Refusal.SPENT: ("DT10", "The fougasse has already gone off or been destroyed"),
    Refusal.SHORT_CREW: ("DC1", "The weapon is too unwieldy for so small a crew"),
    Refusal.ROCK_WEIGHT: ("DS1", "A dropped rock weighs 5 to 20 kg"),
    Refusal.LITTLE_QUICKLIME: ("DS3", "It takes at least a pound of quicklime"),
}


def reason(refusal: Refusal) -> str:
    rule, text = WORDS[refusal]
    return f"{text} ({rule})."


def refuse(refusal: Refusal, fix: str = "", option: str = "") -> None:
    """Does nothing for `Refusal.NONE`."""
    if refusal != Refusal.NONE:
        raise BadInput(f"{reason(refusal)} {fix}".strip(), option)
