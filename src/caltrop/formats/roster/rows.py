"""Finds a roster's game and columns, and reads its rows."""

import difflib
import functools
import re
from collections.abc import Sequence

from caltrop import games
from caltrop.errors import BadInput
from caltrop.files.nodes import Lines, as_nodes
from caltrop.files.typed import convert
from caltrop.formats.found import MOST_CREATURES, Found, Hints, left_out
from caltrop.formats.roster.columns import DRASE_FLAGS, LAYOUTS, Cells
from caltrop.formats.sheets import Row, Sheet
from caltrop.names import quoted, slug, spelled

MOST_CELL = 2_000
IN_EVERY_GAME = {"name": "name", "character": "name", "character-name": "name", "creature": "name", "game": "game"}
IN_EVERY_GAME |= {"hit-points": "hp", "total-hp": "hp", "max-hp": "hp", "armor-points": "armor"}
UNITS = re.compile(r"[(\[](%|tiles|hexes|m|ml|score|points)[)\]]|[%*:.]|\bml$", re.IGNORECASE)
BLANKS = ("-", "–", "—", "n/a", "na", "null")
FRACTIONS = {"½": "0.5", "1/2": "0.5", "¼": "0.25", "1/4": "0.25"}
TEXT = ("name", "note", "talents", "weapons")
FLAGS = ("intelligent", *DRASE_FLAGS)


def _key(heading: str) -> str:
    return spelled(UNITS.sub("", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading[:100])))


@functools.cache
def _known(game: str) -> dict[str, str]:
    """Columns, by every name that they go by."""
    layout = LAYOUTS[game]
    own = {column: column for column in ("name", "game", *layout.columns)}
    names = {name: column for name, column in IN_EVERY_GAME.items() if column in own} | layout.also_called | own
    return {name.replace("-", ""): column for name, column in names.items()} | names


def is_header(cells: Sequence[str]) -> bool:
    keys = {_key(cell) for cell in cells if cell}
    return any(
        "name" in (found := {known.get(key) for key in keys}) and found - {"name", None}
        for known in map(_known, LAYOUTS)
    )


def read(sheet: Sheet, hints: Hints) -> tuple[list[Found], list[str]]:
    """The creatures, and notes on what was not read."""
    if len(sheet.rows) > MOST_CREATURES:
        raise BadInput(f"{sheet.source} has over {MOST_CREATURES} creatures. Split it.")
    keys, found, notes = [*map(_key, sheet.header.cells)], [], dict[str, None]()
    columns_of = functools.cache(lambda game: _columns(sheet, game, notes))
    for row in sheet.rows:
        filled = [cell for cell in row.cells if cell]
        if len(filled) == 1 or slug(filled[0]).strip(":") in ("total", "totals", "average"):
            notes[f"Row {row.number}, {quoted(filled[0])}, is not a creature with figures, and was not read."] = None
        elif not is_header(row.cells):
            lines = Lines(f"{sheet.source}, row {row.number}")
            named = "".join(cell for key, cell in zip(keys, row.cells, strict=False) if key == "game")
            game = _stated(named, lines) if named else _likeliest(sheet.source, keys, hints.game)
            found.append(_creature(game, columns_of(game), row, lines))
        elif [key for key in map(_key, row.cells) if key] != [key for key in keys if key]:
            raise BadInput(f"{sheet.source}, row {row.number}: a second table starts here. Give it a file of its own.")
    return found, list(notes)


def _stated(name: str, lines: Lines) -> str:
    try:
        return games.game(name).name
    except BadInput as error:
        raise lines.on_line(0, str(error)) from None


def _likeliest(source: str, keys: list[str], hint: str) -> str:
    fits = {game: sum(key in _known(game) for key in keys) for game in LAYOUTS}
    best = [game for game, fit in fits.items() if fit == max(fits.values())]
    if hint not in best and best[1:]:
        raise BadInput(f"{source} could be for {' or '.join(best)}. Choose the game, or add a Game column.", "game")
    return hint if hint in best else best[0]


def _columns(sheet: Sheet, game: str, notes: dict[str, None]) -> list[str | None]:
    """For each heading: its column, "" if it is not read, or None if it is blank."""
    known, headings = _known(game), sheet.header.cells
    columns = [known.get(_key(heading), "") if heading else None for heading in headings]
    where = f"{sheet.source}, row {sheet.header.number}"
    absent = [name for name, column in known.items() if column not in columns and name != "game"]
    for index, (heading, column) in enumerate(zip(headings, columns, strict=True)):
        if column and column in columns[:index]:
            raise BadInput(f"{where}: two columns give {column}. Keep one of them.")
        if column == "":  # A slip of the pen must not leave a figure at its default.
            near = difflib.get_close_matches(_key(heading), absent, 1, 0.8)
            if near := near or [word for word in re.findall(r"\w+", _key(heading)) if word in absent]:
                raise BadInput(
                    f"{where}: there is no column {quoted(heading)}. Call it {known[near[0]]}, or delete it."
                )
    if unread := [quoted(heading) for heading, column in zip(headings, columns, strict=True) if column == ""]:
        notes[f"Columns that {games.game(game).title} does not use were not read: {', '.join(unread)}."] = None
    return columns


def _creature(game: str, columns: list[str | None], row: Row, lines: Lines) -> Found:
    cells, assumed = Cells(), list[str]()
    first = next(index for index, column in enumerate(columns) if column is not None)  # Row numbers may come before.
    try:
        for index, text in enumerate(row.cells):
            column = columns[index] if index < len(columns) else None
            if text and column is None and index > first:
                raise BadInput(
                    f"{quoted(text)} is under no heading. Add one, or put quotes around a cell with a comma."
                )
            if text and column and column != "game" and (column == "name" or text.casefold() not in BLANKS):
                cells[column] = _value(column, text)
        figures = LAYOUTS[game].figures(cells, assumed)
    except BadInput as error:
        raise lines.on_line(0, str(error)) from None
    creature = convert(as_nodes(figures), games.game(game).library.model, lines)
    return Found(game, creature, (*left_out(game, creature), *assumed))


def _value(column: str, text: str) -> str:
    """A number as spreadsheets and people write it: 45%, 14.0, 0,5 or ½."""
    if len(text) > MOST_CELL:
        raise BadInput(f"{column} is over {MOST_CELL:,} characters long. Shorten it.")
    if column in TEXT:
        return text
    if re.fullmatch(r"[1-9][0-9]{0,2}[.,][0-9]{3}", text):
        raise BadInput(f"{column} {quoted(text)} could be thousands or a decimal. Write it with no separator.")
    text = FRACTIONS.get(text) or text.removesuffix("%").strip() or text
    if re.fullmatch(r"[0-9](\.[0-9]+)?E[+-][0-9]{2}", text):
        return f"{float(text):.12g}"
    if number := re.fullmatch(r"([+-]?[0-9]+)[.,]([0-9]+)", text):
        return f"{number[1]}.{number[2]}" if number[2].strip("0") else number[1]
    return "yes" if text.casefold() in ("x", "✓", "✔") and column in FLAGS else text
