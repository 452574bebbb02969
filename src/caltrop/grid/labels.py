"""Cells as people write them: `C4` is the third column of the fourth row, and `C4:F6` is a block."""

import re
from collections.abc import Iterable

from caltrop.errors import BadInput
from caltrop.names import quoted

LABEL = re.compile(r"([A-Z]{1,2})([0-9]{1,4})")
MOST_NAMED = 100_000


def column_name(column: int) -> str:
    return (chr(ord("A") + column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


def label(columns: int, cell: int) -> str:
    row, column = divmod(cell, columns)
    return f"{column_name(column)}{row + 1}"


def read_cell(columns: int, rows: int, text: str) -> int:
    match = LABEL.fullmatch(text.strip().upper())
    if not match:
        raise BadInput(f"{quoted(text)} is not a cell. Give a column letter and a row number, such as C4.")
    column, row = -1, int(match[2]) - 1
    for letter in match[1]:
        column = (column + 1) * 26 + ord(letter) - ord("A")
    if not (column < columns and 0 <= row < rows):
        raise BadInput(f"{quoted(text)} is off the map, which runs from A1 to {label(columns, columns * rows - 1)}.")
    return row * columns + column


def read_cells(columns: int, rows: int, text: str) -> list[int]:
    """Cells and blocks, with spaces or commas between. Each cell comes once, in the order written."""
    cells, named = dict[int, None](), 0
    for part in dict.fromkeys(re.findall(r"[^\s,;]+", re.sub(r" ?: ?", ":", text))):
        first, colon, last = part.partition(":")
        corners = [divmod(read_cell(columns, rows, end), columns) for end in (first, last if colon else first)]
        (top, bottom), (left, right) = map(sorted, zip(*corners, strict=True))
        if (named := named + (bottom - top + 1) * (right - left + 1)) > MOST_NAMED:
            raise BadInput(f"These blocks cover over {MOST_NAMED:,} cells, counting overlaps. Give fewer.")
        for row in range(top, bottom + 1):
            cells.update(dict.fromkeys(range(row * columns + left, row * columns + right + 1)))
    return list(cells)


def write_cells(columns: int, cells: Iterable[int]) -> str:
    """As a few blocks, each as wide and then as tall as it can be."""
    left, parts = set(cells), []
    for first in sorted(left):
        if first not in left:
            continue
        width, last = 1, first
        while first + width in left and (first + width) % columns:
            width += 1
        left.difference_update(range(first, first + width))
        while left.issuperset(below := range(last + columns, last + columns + width)):
            left.difference_update(below)
            last += columns
        last += width - 1
        parts.append(label(columns, first) + (f":{label(columns, last)}" if last != first else ""))
    return " ".join(parts)
