"""Checks that every kind of dice tells the same story about a rule."""

import dataclasses
import struct

from caltrop.dice.counts import Counts
from caltrop.dice.layout import shape_of_call
from caltrop.dice.referee import Referee
from caltrop.dice.sample import Sampler


def plain_state(value):
    """Records as nested lists, without their text."""
    if dataclasses.is_dataclass(value):
        return [plain_state(getattr(value, field.name)) for field in dataclasses.fields(value)]
    if isinstance(value, list | tuple):
        return [plain_state(item) for item in value]
    return 0 if isinstance(value, str) else value


def compiled_state(words, word, shape):
    if shape == "float":
        return struct.unpack("d", struct.pack("q", word))[0]
    if isinstance(shape, str):
        return word
    if shape[0] == "list":
        return [compiled_state(words, words[word + 1 + i], shape[1]) for i in range(words[word])]
    return [compiled_state(words, words[word + i], kind) for i, (_, kind) in enumerate(shape[2])]


def assert_compiled_matches_refereed(rule, make_arguments, seed=1, runs=10):
    """Run by run, the rule as written and the compiled rule give one result and leave one state."""
    sampler = Sampler(rule, make_arguments(), seed)
    [worker] = sampler.workers(1)
    leaned_on = set()
    for run in range(runs):
        arguments, dice, counts = make_arguments(), Referee(seed, run=run), Counts.of(sampler.figures)
        result = rule(dice, *arguments)
        leaned_on |= dice.leaned_on
        worker.run(seed, run, run + 1)
        worker.report(counts)
        assert [next(iter(values)) for values in counts.values] == list(
            result if isinstance(result, tuple) else [result]
        )
        assert compiled_state(worker.words(), worker.packed.call, shape_of_call(arguments)) == plain_state(arguments)
        assert counts.leaned_on == leaned_on
