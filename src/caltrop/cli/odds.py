"""`caltrop odds`"""

import argparse
from collections.abc import Mapping, Sequence
from pathlib import Path

from caltrop.cli import show
from caltrop.cli.parsing import Parser, SituationParser
from caltrop.names import quoted
from caltrop.odds import export, markdown
from caltrop.odds.figures import Odds
from caltrop.odds.question import runs_from, seed_from
from caltrop.odds.reckon import odds
from caltrop.odds.vary import Case, vary


def run(arguments: list[str]) -> None:
    parser = SituationParser("odds", arguments)
    parser.add_vary()
    parser.add_runs()
    add_exports(parser)
    question, found = parser.question()
    seed, runs = seed_from(found.seed), runs_from(found.runs)
    with show.progress() as progress:
        answer = (
            vary(question, found.vary, seed, runs, progress) if found.vary else odds(question, seed, runs, progress)
        )
    deliver(question.situation.title, answer, question.given, found)


def _svg(name: str) -> str:
    if not name.lower().endswith(".svg"):
        raise argparse.ArgumentTypeError(f"{quoted(name)} will not do. Give a file name that ends in .svg")
    return name


def add_exports(parser: Parser) -> None:
    parser.add_formats().add_argument("--csv", action="store_true", help="Print the odds for a spreadsheet.")
    parser.add_argument("--chart", type=_svg, metavar="FILE.svg", help="Also save the odds as a picture.")


def deliver(title: str, answer: Odds | Sequence[Case], given: Mapping[str, object], found: argparse.Namespace) -> None:
    if found.chart:
        picture = export.as_picture(title, answer, given)
        Path(found.chart).expanduser().write_text(picture, encoding="utf-8")
    if found.csv:
        print(export.as_csv(answer), end="")
    else:
        report(answer, found)


def report(answer: Odds | Sequence[Case], found: argparse.Namespace) -> None:
    if found.json:
        show.as_json(export.as_json(answer))
    elif found.markdown:
        print(markdown.of_odds(answer) if isinstance(answer, Odds) else markdown.of_cases(answer))
    elif isinstance(answer, Odds):
        show.odds(answer)
    else:
        show.cases(answer)
