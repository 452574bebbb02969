"""Compiled dice: `stream.Rolled` over an array of words, and the loop body that counts results."""

from typing import Any

import numpy as np
from numba import int64, types, uint64
from numba.extending import register_jitable

from caltrop.dice import stream

KEY, STREAM, STREAMS_USED, DRAWN = range(4)  # Then a count for each stream, then a flag for each house rule.
HOUSE = DRAWN + stream.STREAMS
LOWEST, WIDTH = -256, 4096  # Results in this window are counted in place, and the rest are listed.
DICE = types.CPointer(types.int64)

jitable = register_jitable(no_cfunc_wrapper=True, boundscheck=True)
inlined = register_jitable(no_cfunc_wrapper=True, boundscheck=True, forceinline=True)
word: Any = inlined(stream.word)
stream_of = inlined(stream.stream_of)


def new_dice(house_rules: int) -> Any:
    return np.zeros(HOUSE + house_rules, np.int64)


@inlined
def begin(dice: Any, seed: int, run: int) -> None:
    for used in range(dice[STREAMS_USED] + 2):
        dice[DRAWN + used] = 0
    dice[KEY] = int64(word(word(uint64(seed), uint64(1)), uint64(run)))
    dice[STREAM] = dice[STREAMS_USED] = 0


@inlined
def draw(dice: Any, count: int, sides: int, secret: bool) -> int:
    if count < 0 or (count > 0 and sides < 1):
        raise ValueError("a rule asked for dice that cannot be rolled")
    mine, total = dice[STREAM] + secret, count
    position = (mine << 32) + dice[DRAWN + mine]
    dice[DRAWN + mine] += count
    for i in range(count):
        total += int64((word(uint64(dice[KEY]), uint64(position + i)) >> 32) * uint64(sides) >> 32)
    return total


@inlined
def turn_to(dice: Any, who: int, purpose: int) -> None:
    dice[STREAM] = stream_of(who, purpose)
    dice[STREAMS_USED] = max(dice[STREAMS_USED], dice[STREAM])


@inlined
def house(dice: Any, number: int) -> None:
    dice[HOUSE + number] = 1


@inlined
def tally(counts: Any, strays: Any, listed: int, figure: int, value: int, run: int) -> int:
    """`counts` holds how often each value came up and the first run that gave it."""
    if LOWEST <= value < LOWEST + WIDTH:
        if counts[figure, value - LOWEST, 0] == 0:
            counts[figure, value - LOWEST, 1] = run
        counts[figure, value - LOWEST, 0] += 1
        return listed
    strays[listed, 0], strays[listed, 1], strays[listed, 2] = figure, value, run
    return listed + 1
