"""Every situation of every game, under every kind of dice."""

import contextlib
import functools
import json
import math
import random

import pytest

from caltrop import games
from caltrop.dice.exact import solve
from caltrop.dice.program import program_of
from caltrop.dice.referee import Referee, always, script
from caltrop.dice.sample import Sampler
from caltrop.errors import BadInput, Unsolvable
from caltrop.kit.options import options_of
from caltrop.odds import markdown
from caltrop.odds.question import Question
from caltrop.odds.reckon import marginal, odds
from caltrop.odds.roll import roll
from tests.engines import assert_compiled_matches_refereed, plain_state

GENERATED = 8


pytestmark = pytest.mark.parametrize(
    "name",
    [
        pytest.param(
            f"{game.name}:{situation.name}", marks=pytest.mark.xdist_group(situation.rule.__qualname__ + game.name)
        )
        for game in games.every_game()
        for situation in game.situations
    ],
)


def _some_value(pick, option):
    if option.kind == "flag":
        return pick.random() < 0.5
    if option.kind in ("whole", "number"):
        middle = option.default if option.default is not None else max(option.least, 0) + 6
        return min(max(middle + pick.randint(-5, 5), option.least), option.most)
    return pick.choice(list(option.choices or (option.names() if option.names else [option.default])))


@functools.cache
def questions(name):
    """The defaults, the examples, and seeded variations on them under random rulings."""
    game, situation = games.game(name.split(":")[0]), name.split(":")[1]
    pick, known = random.Random(name), options_of(game.situation(situation).options)
    bases = [{}, *game.situation(situation).examples.values()]
    found = [Question.of(game, situation, given) for given in bases]
    for _ in range(200):
        given = {**pick.choice(bases), **{n: _some_value(pick, o) for n, o in known.items() if pick.random() < 0.3}}
        rulings = {r.name: pick.choice([*r.values, r.default]) for r in game.ledger.rulings.values()}
        with contextlib.suppress(BadInput):
            (question := Question.of(game, situation, given, rulings)).state()
            found.append(question)
        if len(found) == len(bases) + GENERATED:
            return found
    raise AssertionError(f"{name} refuses nearly every set of options")


def test_it_is_fully_described(name):
    game, situation = questions(name)[0].game, questions(name)[0].situation
    assert situation.examples
    assert set(situation.rulings) <= set(game.ledger.rulings)
    assert set(program_of(situation.rule).house) <= set(game.ledger.house)
    for option in options_of(situation.options).values():
        assert option.about.endswith("."), option.name
        assert option.kind not in ("whole", "number") or None not in (option.least, option.most), option.name


def test_only_its_listed_rulings_change_a_roll(name):
    for question in questions(name):
        listed = {ruling: question.rulings[ruling] for ruling in question.situation.rulings}
        bare = Question.of(question.game, question.situation.name, question.given, listed)
        assert roll(question, 5).json() == roll(bare, 5).json()


def test_every_die_names_a_ledger_rule_and_the_answer_can_be_shown(name):
    for seed, question in enumerate(questions(name)):
        refereed = roll(question, seed)
        shown = json.loads(json.dumps(refereed.json()))
        assert {die["rule"] for die in shown["rolls"]} <= set(question.game.ledger.rules)
        assert {note["rule"] for note in shown["notes"]} <= {"", *question.game.ledger.rules}
        assert refereed.summary
        assert "\n" not in refereed.summary
        assert markdown.of_roll(refereed).count("`") == 2 * sum(not die["secret"] for die in shown["rolls"])


def test_a_trace_replays_to_the_same_result_under_another_seed(name):
    for seed, question in enumerate(questions(name)):
        rule, first, second = question.situation.rule, question.state(), question.state()
        result = rule(dice := Referee(seed), first)
        assert rule(replay := Referee(seed + 1000, script(dice.trace), always), second) == result
        assert plain_state(second) == plain_state(first)
        assert not replay.unused


def test_compiled_and_refereed_runs_end_in_the_same_state(name):
    for seed, question in enumerate(questions(name)):
        assert_compiled_matches_refereed(question.situation.rule, lambda q=question: (q.state(),), seed, runs=5)


def test_counts_do_not_depend_on_the_engine_or_the_cores(name):
    question = questions(name)[1]
    sampler = Sampler(question.situation.rule, (question.state(),), 3)
    assert sampler.sample(200, compiled=False) == sampler.sample(200, compiled=True, cores=2)


def test_exact_odds_sum_to_one_and_ignore_only_what_does_not_matter(name):
    for question in questions(name):
        situation, state, slow = question.situation, question.state(), None
        attempts = [attempt for attempt in situation.exact if attempt.when(state)]
        with contextlib.suppress(Unsolvable):
            slow = any(a.matters for a in attempts) and solve(situation.rule, (state,), budget=1_500_000).results
        for attempt in attempts:
            with contextlib.suppress(Unsolvable):
                results = solve(situation.rule, (state,), attempt.matters, 1_500_000, figures=attempt.figures).results
                assert math.fsum(results.values()) == pytest.approx(1, abs=1e-9)
                for figure in (attempt.figures or [*situation.chances, *situation.amounts]) if slow else ():
                    assert marginal(results, figure) == pytest.approx(marginal(slow, figure), abs=1e-10)


def test_sampling_agrees_with_exact_odds(name):
    runs = 50_000
    for question in questions(name)[:-4]:
        if not any(attempt.when(question.state()) for attempt in question.situation.exact):
            continue
        Sampler(question.situation.rule, (question.state(),), 1).workers(1)
        solved, sampled = odds(question, 1), odds(question, 2, runs)
        for figure, chance in solved.chances.items():
            if not chance.sampled:
                spread = math.sqrt(chance.p * (1 - chance.p) / runs)
                assert sampled.chances[figure].p == pytest.approx(chance.p, abs=5 * spread + 3 / runs), question.given
        for figure, amount in solved.amounts.items():
            if not amount.sampled:
                variance = sum((value - amount.mean) ** 2 * p for value, p in amount.distribution.items())
                slack = 5 * math.sqrt(variance / runs) + 2 * max(map(abs, amount.distribution)) / runs
                assert sampled.amounts[figure].mean == pytest.approx(amount.mean, abs=slack + 1e-9), question.given
