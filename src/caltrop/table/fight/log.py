"""A fight's log, for the page and as Markdown."""

import itertools
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from caltrop.dice import trace as traces
from caltrop.odds import markdown, words
from caltrop.table.fight.tracker import SET_BY_GM, Line, faces
from caltrop.table.journal import Command, Entry
from caltrop.table.journal_file import reading


class Detail(NamedTuple):
    """A die or a note."""

    place: int
    line: words.Line
    faces: str
    mark: str


@dataclass(frozen=True)
class Logged:
    number: int
    undone: bool
    round: int
    title: str
    changes: list[str]
    house: list[str]
    details: list[Detail]
    command: Command


def details(trace: Sequence[traces.Entry], command: Command) -> list[Detail]:
    """The choice of defence is left out, since the note after it says the same."""
    found = []
    for place, entry in enumerate(trace):
        if isinstance(entry, traces.Roll):
            mark = "set by the GM" if place in command.get(SET_BY_GM, ()) else "real dice" * entry.typed
            found.append(Detail(place, words.line(entry), faces(entry), mark))
        elif isinstance(entry, traces.Note):
            found.append(Detail(place, words.line(entry), "", ""))
    return found


def logged(entry: Entry) -> Logged:
    with reading():
        line = Line.model_validate(entry.lines[0])
        title, *changes = line.said
        dice = details(entry.trace, entry.command)
        return Logged(entry.number, entry.undone, line.round, title, changes, line.house, dice, entry.command)


def as_markdown(title: str, entries: Iterable[Entry]) -> str:
    log, lines = [logged(entry) for entry in entries], [f"# {markdown.escape(title)}"]
    for number, actions in itertools.groupby(log, lambda action: action.round):
        lines += ["", f"## Round {number}", "", *(line for action in actions for line in markdown_lines(action))]
    for note in words.house_line(name for action in log if not action.undone for name in action.house):
        lines += ["", f"*{markdown.escape(note)}*"]
    return "\n".join(lines) + "\n"


def markdown_lines(action: Logged) -> list[str]:
    said = " ".join([f"**{markdown.escape(action.title)}.**", *(f"{markdown.escape(c)}." for c in action.changes)])
    if action.undone:
        return [f"- ~~{said}~~ (undone)"]
    lines = [f"- {said}"]
    for _, line, _, mark in action.details:
        rolled = f": `{line.dice}` {line.shows}" * bool(line.dice) + f" ({mark})" * bool(mark)
        lines.append(f"  - {markdown.escape(line.text)}{rolled}")
    return lines
