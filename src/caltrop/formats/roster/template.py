"""A roster to fill in, with two examples."""

import csv

from caltrop.formats import sheets
from caltrop.formats.found import label
from caltrop.formats.roster.columns import LAYOUTS


def _rows(game: str) -> list[list[str | int]]:
    rows = csv.reader(LAYOUTS[game].example.splitlines())
    return [[int(cell) if cell.isdigit() else cell for cell in row] for row in rows]


def as_csv(game: str) -> str:
    return sheets.to_csv(_rows(game))


def as_xlsx(game: str) -> bytes:
    about = [[label(column), text] for column, text in LAYOUTS[game].columns.items()]
    return sheets.to_xlsx({"Party": _rows(game), "Columns": [["Column", "What it holds"], *about]})
