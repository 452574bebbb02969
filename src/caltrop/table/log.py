"""The log of a game on a map: its lines, which of them players hear, and all of it as Markdown."""

import re
from collections.abc import Collection, Iterable, Sequence
from typing import Any, Literal, TypedDict

from caltrop.dice.trace import Decided, Entry
from caltrop.odds import words
from caltrop.odds.markdown import escape
from caltrop.table.board import NOBODY, PLAYERS
from caltrop.table.table_dice import Context

MARKS = {"": "", "real": " (real dice)", "set": " (set by hand)", "chosen": ""}


class HeardLine(TypedDict):
    who: str
    text: str
    rule: str  # A ledger ID.
    dice: str  # Such as "2d6". Blank for a note or a decision.
    shows: str
    mark: Literal["", "real", "chosen", "set"]  # Real dice, a decision that someone made, or set by the GM's hand.


class Line(HeardLine):
    secret: bool  # Players do not get it.
    key: str  # For `Table.overrule`. Blank for a note.
    options: list[str]  # Of a decision.


class HeardEntry(TypedDict):
    headline: str
    lines: list[HeardLine]


class Happened(TypedDict):
    """One command, as the journal keeps it."""

    headline: str
    players_hear: str  # Blank if they get no headline.
    lines: list[Line]
    house: list[str]  # House rules that it leaned on, in words.


def audible(tokens: Sequence[Any], context: Context) -> bool:
    if context.who == NOBODY:
        return not context.aside
    token = tokens[context.who]
    return not token.hidden and (token.side == PLAYERS or not context.aside)


def lines_of(
    tokens: Sequence[Any],
    trace: Iterable[Entry],
    contexts: Iterable[Context],
    overruled: Collection[str] = (),
    secret: bool = False,
    private: Collection[str] = (),
) -> list[Line]:
    lines = []
    for entry, context in zip(trace, contexts, strict=True):
        said = words.line(entry)
        personal = said.rule in private or (isinstance(entry, Decided) and context.who != NOBODY)
        context = context._replace(aside=True) if personal else context
        lines.append(
            Line(
                who="" if context.who == NOBODY else tokens[context.who].name,
                text=said.text,
                rule=said.rule,
                dice=said.dice,
                shows=said.shows,
                mark="" if not said.typed else "set" if context.key in overruled else "real" if said.dice else "chosen",
                secret=secret or said.secret or not audible(tokens, context),
                key=context.key,
                options=list(entry.decision.options) if isinstance(entry, Decided) else [],
            )
        )
    return lines


def speaker(who: str, text: str) -> str:
    """The name to put before a line, or blank if the line opens with it."""
    return "" if re.match(rf"{re.escape(who)}(?!\w| \d)", text) else who


def heard_lines(lines: Iterable[Line]) -> list[HeardLine]:
    return [
        HeardLine(
            who=line["who"],
            text=line["text"],
            rule=line["rule"],
            dice=line["dice"],
            shows=line["shows"],
            mark=line["mark"],
        )
        for line in lines
        if not line["secret"]
    ]


def heard(happened: Happened) -> HeardEntry | None:
    lines = heard_lines(happened["lines"])
    return HeardEntry(headline=happened["players_hear"], lines=lines) if lines or happened["players_hear"] else None


def markdown(title: str, entries: Iterable[tuple[Happened, bool]], for_players: bool) -> str:
    """Takes each entry with whether it was undone. Players get neither secrets nor what was undone."""
    parts = [f"# {escape(title)}"]
    for happened, undone in entries:
        if not for_players:
            items = [_item(line) + " (secret)" * line["secret"] for line in happened["lines"]]
            items += [f"*{escape(note)}*" for note in words.house_line(happened["house"])]
            parts.append(_block(happened["headline"], items, "~~" * undone))
        elif not undone and (entry := heard(happened)):
            parts.append(_block(entry["headline"], map(_item, entry["lines"]), ""))
    return "\n\n".join(parts) + "\n"


def _item(line: HeardLine) -> str:
    who = speaker(line["who"], line["text"])
    text = escape(f"{who}: {line['text']}" if who else line["text"])
    return text + (f": `{line['dice']}` {line['shows']}" if line["dice"] else "") + MARKS[line["mark"]]


def _block(headline: str, items: Iterable[str], strike: str) -> str:
    first = [f"{strike}**{escape(headline)}**{strike}"] if headline else []
    return "\n".join([*first, *(f"- {strike}{item}{strike}" for item in items)])
