"""`caltrop odds`"""

import argparse
from collections.abc import Sequence

from caltrop.cli import show
from caltrop.cli.parsing import SituationParser
from caltrop.odds import markdown, words
from caltrop.odds.figures import Odds
from caltrop.odds.question import runs_from, seed_from
from caltrop.odds.reckon import odds
from caltrop.odds.vary import Case, vary


def run(arguments: list[str]) -> None:
    parser = SituationParser("odds", arguments)
    parser.add_vary()
    parser.add_runs()
    parser.add_formats()
    question, found = parser.question()
    seed, runs = seed_from(found.seed), runs_from(found.runs)
    with show.progress() as progress:
        answer = (
            vary(question, found.vary, seed, runs, progress) if found.vary else odds(question, seed, runs, progress)
        )
    report(answer, found)


def report(answer: Odds | Sequence[Case], found: argparse.Namespace) -> None:
    if isinstance(answer, Odds):
        if found.json:
            show.as_json({"summary": words.headline(answer), **answer.json()})
        elif found.markdown:
            print(markdown.of_odds(answer))
        else:
            show.odds(answer)
    elif found.json:
        show.as_json({"cases": [case.json() for case in answer]})
    elif found.markdown:
        print(markdown.of_cases(answer))
    else:
        show.cases(answer)
