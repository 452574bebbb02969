"""HârnMaster swarms."""

from benchmarks.measure import Row, at_least, duration, timed, within
from benchmarks.models.harn import Case, shortcut
from caltrop.dice.sample import Sampler
from caltrop.games.harn.game import GAME
from caltrop.odds.harn_shortcut import compare
from caltrop.odds.question import Question
from caltrop.odds.reckon import odds

CASES = {
    "3 medium creatures": Case("medium", 3, 50, 4, 70, 3, 13),
    "12 rats": Case("very-small", 12, 75, 1, 65, 1, 13),
    "12 tiny biters, up to 12 strikes": Case("tiny", 12, 55, 3, 65, 1, 13),
    "12 medium creatures": Case("medium", 12, 55, 5, 65, 3, 13),
}
FIGHTS = 100_000


def rows():
    our_times, their_times = [], []
    for name, case in CASES.items():
        question = Question.of(GAME, "bites", case._asdict())
        ours, our_time = timed(lambda question=question: odds(question, 1), repeats=5)
        (down, _, _, levels), their_time = timed(lambda case=case: shortcut(case), repeats=5)
        assert abs(ours.chances["down"].p - down) < 1e-9
        assert abs(ours.amounts["injury_levels"].mean - levels.mean()) < 1e-9
        yield at_least(f"Exact `bites` against tuned Icepool: {name}", their_time / our_time, 5, duration(our_time))
        our_times.append(our_time)
        their_times.append(their_time)
    yield at_least("Exact `bites` against tuned Icepool: the four together", sum(their_times) / sum(our_times), 5)

    for name, given in ("20 rats", {"count": 20}), ("20 rats that never flee", {"count": 20, "temper": "fearless"}):
        question = Question.of(GAME, "fight", given)
        sampler = Sampler(question.situation.rule, (question.state(),), 1)
        sampler.workers(1)
        _, seconds = timed(lambda sampler=sampler: sampler.sample(FIGHTS, compiled=True))
        yield within(f"{FIGHTS:,} whole fights of {name} against four, compiled", seconds, 2)

    _, seconds = timed(lambda: compare({}, GAME.ledger.in_force()), repeats=1)
    yield Row("The shortcut against the long way for 1 to 12 rats, with the search", duration(seconds))
