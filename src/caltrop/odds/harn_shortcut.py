"""HS13: a swarm's shortcut against rolling for every member, and the die and bonus that come closest."""

import dataclasses
import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from caltrop.dice.effects import effects_of
from caltrop.dice.program import program_of
from caltrop.dice.state import State
from caltrop.dice.stream import Rolled
from caltrop.games.harn.bites import Onslaught
from caltrop.games.harn.fitting import BONUSES, DICE, Means, Variants
from caltrop.games.harn.game import GAME
from caltrop.games.harn.muster import PRINTED_BONUS
from caltrop.games.harn.options import DefenceName, Encounter, member_of
from caltrop.kit.ledger import Rulings
from caltrop.kit.options import option, parse
from caltrop.odds import markdown, words
from caltrop.odds.figures import Amount, Chance, Odds
from caltrop.odds.question import Question
from caltrop.odds.reckon import Progress, odds, quietly

MOST_COMPARED, USUAL_COUNT, MOST_SIZES = 100, 12, 8
COUNTED_RUNS, SEED = 200, 1
ABOUT = "What one roll for a whole swarm changes, and the Number of Strikes die and bonus that change the least."
EXAMPLES: dict[str, dict[str, object]] = {
    "Five rats at ML 60": {"count": 5, "ml": 60},
    "Vipers on a villager": {"swarm": "vipers", "who": "villager"},
    "Six gargun on a knight": {"swarm": "gargun", "count": 6, "who": "knight", "defense": "block"},
}
FIGURES = {
    "strikes": "Strikes",
    "injury_levels": "Injury levels",
    "down": "Chance of going down",
    "dice_rolled": "Dice rolled",
}
WAYS = {"long_way": "The long way", "shortcut": "The shortcut", "tuned": "Tuned"}
TRIFLES = Means(
    0.1, 0.1, 0.01
)  # A figure smaller than these is measured against them, or noise would steer the search.
ERROR = (
    "The error is the gap from the long way as a share of the long way's figure, averaged over strikes, injury levels "
    "and going down, for the sizes from 2 up."
)


class ShortcutOptions(Encounter):
    count: int | None = option(
        None, "Up to", "The most members to compare. Blank is its usual number.", 2, MOST_COMPARED
    )
    defense: DefenceName = option("dodge", "Defence", "The person's. Best is the likelier of dodge and block.")

    def most(self) -> int:
        usual = member_of(self).count
        return self.count or min(MOST_COMPARED, usual if usual > 1 else USUAL_COUNT)

    def blanks(self) -> dict[str, object]:
        return {**super().blanks(), "count": self.most()}


class Pair(NamedTuple):
    die: int
    bonus: int
    error: float


@dataclass(frozen=True)
class Comparison:
    swarm: str
    person: str
    sizes: Sequence[int]
    ways: Mapping[str, Sequence[Odds]]  # By the keys of WAYS, for each size. It has no `tuned` if nothing is closer.
    now: Pair
    best: Pair
    printed_die: int

    def figure(self, way: str, name: str, row: int = -1) -> Chance | Amount:
        found = self.ways[way][row]
        return found.chances[name] if name in found.chances else found.amounts[name]

    def series(self, name: str) -> dict[str, list[float]]:
        return {
            self.title(way): [_value(self.figure(way, name, row)) for row in range(len(self.sizes))]
            for way in self.ways
        }

    def title(self, way: str) -> str:
        return f"d{self.best.die} and +{self.best.bonus} (house)" if way == "tuned" else WAYS[way]

    @property
    def rulings(self) -> dict[str, str]:
        """Those that adopt the closest pair."""
        return _as_rulings(self.best, self.printed_die)

    @property
    def summary(self) -> str:
        short, long = ([words.brief(self.figure(way, name)) for name in FIGURES] for way in ("shortcut", "long_way"))
        return (
            f"{self.swarm}, {self.sizes[-1]} on {self.person}: the shortcut lands {short[0]} strikes where the long "
            f"way lands {long[0]}, deals {short[1]} injury levels against {long[1]}, and downs them {short[2]} of the "
            f"time against {long[2]}. It rolls {short[3]} dice in place of {long[3]}."
        )

    @property
    def advice(self) -> str:
        now = f"d{self.now.die} strikes and +{self.now.bonus} a member"
        if self.best == self.now:
            return f"No other die and bonus come closer than {now}, whose error is {words.percent(self.now.error)}."
        return (
            f"With {now} the error is {words.percent(self.now.error)}. The closest pair is d{self.best.die} and "
            f"+{self.best.bonus}, at {words.percent(self.best.error)}."
        )

    @property
    def footnotes(self) -> list[str]:
        return [
            ERROR,
            "It is one round, with every member on one person. ~ marks a sampled figure, and the rest are exact.",
            *words.footnotes(*self.ways["shortcut"], *self.ways["long_way"]),
        ]

    def markdown(self) -> str:
        rows = (
            f"{count}: "
            + ", ".join(
                f"{label.lower()} {' / '.join(words.brief(self.figure(way, name, row)) for way in self.ways)}"
                for name, label in FIGURES.items()
            )
            for row, count in enumerate(self.sizes)
        )
        order = f"By members. Each figure is for: {' / '.join(self.title(way).lower() for way in self.ways)}."
        return markdown.message(self.summary, map(markdown.escape, rows), [order, self.advice, *self.footnotes])

    def json(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "sizes": [
                {
                    "count": count,
                    **{way: {name: self.figure(way, name, row).json() for name in FIGURES} for way in self.ways},
                }
                for row, count in enumerate(self.sizes)
            ],
            "now": self.now._asdict(),
            "best": self.best._asdict(),
            "rulings": self.rulings,
            "notes": self.footnotes,
        }


def _as_rulings(pair: Pair, printed_die: int) -> dict[str, str]:
    return {
        "strikes-die": "printed" if pair.die == printed_die else str(pair.die),
        "member-bonus": "printed" if pair.bonus == PRINTED_BONUS else str(pair.bonus),
    }


def _value(figure: Chance | Amount) -> float:
    return figure.p if isinstance(figure, Chance) else figure.mean


def _means(found: Odds) -> Means:
    return Means(found.amounts["strikes"].mean, found.amounts["injury_levels"].mean, found.chances["down"].p)


def sizes_up_to(count: int) -> list[int]:
    return sorted({1, *(round(2 + (count - 2) * step / (MOST_SIZES - 2)) for step in range(MOST_SIZES - 1))})


def error(short: Sequence[Means], long: Sequence[Means]) -> float:
    shares = (
        sum(abs(a - b) for a, b in zip(ours, true, strict=True)) / max(sum(true), trifle * len(true))
        for ours, true, trifle in zip(zip(*short, strict=True), zip(*long, strict=True), TRIFLES, strict=True)
    )
    return sum(shares) / len(TRIFLES)


def dice_rolled(question: Question) -> Amount:
    program, state = program_of(question.situation.rule), question.state()
    records, counts = State((state,), effects_of(program).whole), Counter[int]()
    start = records.save()
    for run in range(COUNTED_RUNS):
        program.plain[program.entry](dice := Rolled(SEED, run), state)
        counts[sum(dice.drawn.values())] += 1
        records.load(start)
    return Amount.of(FIGURES["dice_rolled"], counts, COUNTED_RUNS)


def _closest(variants: Variants, sizes: Sequence[int], long: Sequence[Means], now: Pair) -> Pair:
    """Of pairs that are as good as each other, the one nearest to the present rule."""
    pairs = [
        Pair(die, bonus, error([variants.means(count, die, bonus) for count in sizes], long))
        for die, bonus in itertools.product(DICE, BONUSES)
    ]
    return min([now, *pairs], key=lambda p: (round(p.error, 3), abs(p.die - now.die), abs(p.bonus - now.bonus)))


def compare(given: Mapping[str, object], rulings: Rulings, progress: Progress = quietly) -> Comparison:
    asked = parse(ShortcutOptions, given)
    sizes = sizes_up_to(asked.most())
    options = asked.model_dump(exclude_unset=True)
    ways: dict[str, list[Odds]] = {}

    def curve(doing: str, long_way: bool, chosen: Mapping[str, str]) -> list[Odds]:
        found: list[Odds] = []

        def report(*_: object) -> None:
            progress(doing, (len(ways) + len(found) / len(sizes)) / len(WAYS))

        for count in sizes:
            question = Question.of(GAME, "bites", {**options, "count": count, "long-way": long_way}, rulings, chosen)
            report()
            answer = odds(question, SEED, progress=report)
            found.append(dataclasses.replace(answer, amounts={**answer.amounts, "dice_rolled": dice_rolled(question)}))
        return found

    for way in ("long_way", "shortcut"):
        ways[way] = curve(WAYS[way], way == "long_way", {})
    state: Onslaught = Question.of(GAME, "bites", {**options, "count": sizes[-1]}, rulings).state()
    long, short = ([_means(found) for found in ways[way][1:]] for way in ways)
    printed_die = state.swarm.body.size.strikes_die
    now = Pair(state.rules.house_die or printed_die, state.rules.member_bonus, error(short, long))
    best = _closest(Variants(state, lambda: progress("Searching", 2 / len(WAYS))), sizes[1:], long, now)
    if best != now:
        ways["tuned"] = curve("Checking the closest", False, _as_rulings(best, printed_die))
    return Comparison(state.swarm.name, state.victim.name, sizes, ways, now, best, printed_die)
