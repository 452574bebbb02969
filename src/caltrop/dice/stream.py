"""Random faces, keyed by seed, run, creature, purpose and secrecy."""

import secrets

GOLDEN, MIX_1, MIX_2 = 0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB
MASK = 2**64 - 1
CREATURES, PURPOSES = 4096, 4
STREAMS = CREATURES * PURPOSES * 2
MOST_SEED = 2**63 - 1


def word(key: int, position: int) -> int:
    """SplitMix64's output at any position. Compiled dice run this same function."""
    z = (key + position * GOLDEN) & MASK
    z = (z ^ z >> 30) * MIX_1 & MASK
    z = (z ^ z >> 27) * MIX_2 & MASK
    return z ^ z >> 31


def stream_of(who: int, purpose: int) -> int:
    """The creature's open stream. Its secret one is the next."""
    if not (0 <= who < CREATURES and 0 <= purpose < PURPOSES):
        raise IndexError("dice.turn_to takes a creature from 0 to 4095 and a purpose from 0 to 3")
    return (who * PURPOSES + purpose) * 2


def fresh_seed() -> int:
    """Short enough to retype."""
    return secrets.randbelow(10**9)


class Rolled:
    """Dice that keep no trace, for sampling in plain Python."""

    def __init__(self, seed: int, run: int = 0) -> None:
        self._seed = word(seed, 1)
        self.leaned_on: set[str] = set()
        self.begin(run)

    def begin(self, run: int) -> None:
        self._key = word(self._seed, run)
        self._stream = 0
        self.drawn: dict[int, int] = {}

    def draw(self, count: int, sides: int, secret: bool) -> int:
        if count < 0 or (count and sides < 1):
            raise ValueError(f"{count}d{sides} cannot be rolled")
        stream, total = self._stream + secret, count
        drawn = self.drawn.get(stream, 0)
        self.drawn[stream] = drawn + count
        position = (stream << 32) + drawn
        while count:
            total += (word(self._key, position) >> 32) * sides >> 32
            position += 1
            count -= 1
        return total

    def turn_to(self, who: int, purpose: int = 0) -> None:
        self._stream = stream_of(who, purpose)

    def house(self, name: str) -> None:
        self.leaned_on.add(name)
