"""`caltrop import`"""

import argparse
import shlex
import sys
from collections.abc import Sequence
from pathlib import Path

from caltrop import games
from caltrop.cli import show
from caltrop.cli.parsing import Parser
from caltrop.errors import BadInput
from caltrop.files.text import read_bytes
from caltrop.formats import reading, saving, summary
from caltrop.formats.found import Hints, Reading
from caltrop.formats.roster import template
from caltrop.games.harn.creature import SIZES
from caltrop.names import quoted, slug

CHOICES = {"size": SIZES, "game": games.NAMES}


def run(arguments: list[str]) -> None:
    parser = Parser("import FILE", f"Reads creatures or a map into your library: {reading.KINDS}.")
    parser.add_argument("file", nargs="?", metavar="FILE", help="The file to read, or - for standard input.")
    parser.add_argument("--dry-run", action="store_true", help="Show what was read, and save nothing.")
    parser.add_argument("--yes", action="store_true", help="Save without asking, as in a script.")
    parser.add_argument("--replace", action="store_true", help="Replace different creatures of the same name.")
    parser.add_argument("--name", default="", help="Save the creature or map under this name.")
    parser.add_argument("--size", default="", help=f"For a HârnMaster creature with none: {', '.join(SIZES)}.")
    parser.add_argument("--game", default="", help="For a file that does not show which game it is for.")
    parser.add_argument(
        "--template", metavar="GAME", help="Print a roster to fill in, or write it to FILE (.csv or .xlsx)."
    )
    parser.add_argument("--json", action="store_true", help="Print one JSON object, for scripts.")
    found = parser.read(arguments)
    if found.template:
        _template(games.game(found.template).name, found.file)
    elif found.file:
        _import(found)
    else:
        raise BadInput("Name a file, as in `caltrop import party.csv`. `--template GAME` prints a roster to fill in.")


def _template(game: str, file: str | None) -> None:
    if not file:
        print(template.as_csv(game), end="")
        return
    path = Path(file)
    content = template.as_xlsx(game) if path.suffix.lower() == ".xlsx" else template.as_csv(game).encode("utf-8-sig")
    try:
        with path.open("xb") as out:
            out.write(content)
    except FileExistsError:
        raise BadInput(f"{path} already exists. Give a new name for the template.") from None
    print(f"Fill in {path}, then run: caltrop import {shlex.quote(file)}")


def _import(found: argparse.Namespace) -> None:
    attended = sys.stdin.isatty() and sys.stdout.isatty() and found.file != "-"
    read = _read(found.file, Hints(found.game, found.size, found.name), attended)
    entries = saving.entries(read)
    fresh = any(entry.state != "same" for entry in entries)
    asks = attended and fresh and not (found.yes or found.dry_run or found.json)
    if not (asks or found.dry_run):
        _save(read, found.replace)
    if found.json:
        show.as_json(summary.json(read) | {"saved": not found.dry_run})
        return
    show.sections(*_shown(read, entries))
    replaces = any(entry.state == "replaces" for entry in entries)
    question = "Save, and replace what you have? [y/N]" if replaces else "Save to your library? [Y/n]"
    if found.dry_run or (asks and (_ask(f"\n{question}") or ("n" if replaces else "y")) not in ("y", "yes")):
        print("\nNothing was saved.")
        return
    if asks:
        saving.save(read, replaces)
    hint = f"Use it by name, as in --who {quoted(slug(entries[0].thing.name))}"
    print(
        f"\n{'Saved' if fresh else 'Nothing changed'}. {'The table can start a scene from it' if read.map else hint}."
    )


def _save(read: Reading, replace: bool) -> None:
    try:
        saving.save(read, replace)
    except BadInput as error:
        raise BadInput(f"{error} See --replace and --name." if error.option == "replace" else str(error)) from None


def _ask(question: str) -> str:
    print(question, end=" ", flush=True)
    if not (reply := sys.stdin.readline()):
        raise BadInput("The input ended, so nothing was saved. Answer the question, or give its option.")
    return reply.strip().lower()


def _read(file: str, hints: Hints, attended: bool) -> Reading:
    if file == "-":
        data, file = sys.stdin.buffer.read(reading.MOST_BYTES + 1), "The input"
    else:
        data = read_bytes(Path(file), reading.MOST_BYTES)
    while True:
        try:
            return reading.read(data, file, hints)
        except BadInput as error:
            if error.option not in CHOICES:
                raise
            choices = ", ".join(CHOICES[error.option])
            if not attended:
                raise BadInput(f"{error} Give --{error.option}: {choices}.") from None
            while (reply := slug(_ask(f"{error}\nWhich {error.option} ({choices})?"))) not in CHOICES[error.option]:
                pass
            hints = hints._replace(**{error.option: reply})


def _shown(read: Reading, entries: Sequence[saving.Entry]) -> list[list[str]]:
    things = [(summary.title(f), summary.of_creature(f.game, f.creature), f.assumed) for f in read.creatures]
    if read.map:
        things.append((read.map_name, summary.of_map(read.map), ()))
    parts = [
        [
            f"{show.bold(title)}: {saving.STATES[entry.state]}",
            *show.table([*lines.items(), *(("Assumed", note) for note in assumed)]),
        ]
        for (title, lines, assumed), entry in zip(things, entries, strict=True)
    ]
    return [[f"Read as {read.kind}.", *read.notes], *parts]
