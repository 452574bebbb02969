"""`caltrop odds`"""

import argparse
from collections.abc import Sequence
from pathlib import Path

from caltrop.cli import show
from caltrop.cli.parsing import SituationParser
from caltrop.errors import BadInput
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
    parser.add_formats().add_argument("--csv", action="store_true", help="Print a table for a spreadsheet.")
    parser.add_argument("--chart", metavar="FILE.svg", help="Also save the chart as a picture.")
    question, found = parser.question()
    if found.chart is not None and not found.chart.lower().endswith(".svg"):
        raise BadInput(f"chart cannot be {quoted(found.chart)}. Give a file name that ends in .svg.")
    seed, runs = seed_from(found.seed), runs_from(found.runs)
    with show.progress() as progress:
        answer = (
            vary(question, found.vary, seed, runs, progress) if found.vary else odds(question, seed, runs, progress)
        )
    if found.chart:
        picture = export.as_picture(question.situation.title, answer, given=question.given)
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
