"""CSV and XLSX as rows of text, and back."""

import csv
import io
import itertools
import re
import unicodedata
import warnings
import zipfile
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

from caltrop.errors import BadInput
from caltrop.files.text import MB, check_size

MOST_BYTES = 2 * MB
MOST_UNPACKED = 8 * MB
MOST_ROWS = 5_000  # With the empty ones.
MOST_COLUMNS = 100
MOST_LINES = 100_000
MOST_TAGS = 400_000  # Of XML, in a workbook.
MOST_SHEETS = 20
MOST_CELLS = 1_200_000  # In a workbook, blank ones too. Some programs format down to row 1,048,576.
MOST_TITLE = 30  # Rows above the header.
SEPARATORS = ",;\t|"
FORMULA_STARTS = ("=", "+", "-", "@")
IsHeader = Callable[[Sequence[str]], bool]


class Row(NamedTuple):
    number: int
    cells: list[str]


class Sheet(NamedTuple):
    source: str
    header: Row
    rows: list[Row]  # None of them empty.


def from_csv(text: str, source: str, is_header: IsHeader) -> Sheet | None:
    """The separator is the one that makes a header of some line near the top."""
    lines = io.StringIO(text)
    for number, line in enumerate(itertools.islice(lines, MOST_TITLE + 1), 1):
        for separator in SEPARATORS:
            cells = next(csv.reader([line[:10_000]], delimiter=separator, skipinitialspace=True), [])
            if is_header(header := [*map(_tidy, cells[: MOST_COLUMNS + 1])]):
                if text.count("\n") > MOST_LINES:
                    raise BadInput(f"{source} has over {MOST_LINES:,} lines. Delete the empty ones, or split it.")
                return _sheet(source, Row(number, header), _csv_rows(lines, number, separator, source))
    return None


def _csv_rows(lines: Iterator[str], above: int, separator: str, source: str) -> Iterator[Row]:
    # Spaces after a closing quote are harmless, but would fail the strict reading that finds an unclosed one.
    trimmed = (re.sub(rf'" +(?={re.escape(separator)}|$)', '"', line) for line in lines)
    reader, number = csv.reader(trimmed, delimiter=separator, skipinitialspace=True, strict=True), above + 1
    try:
        for cells in reader:
            yield Row(number, [*map(_tidy, cells)])
            number = above + reader.line_num + 1
    except csv.Error:
        raise BadInput(f"{source}, row {number}: a cell's quotes do not close, or it is too long. Mend it.") from None


def _tidy(cell: str) -> str:
    text = " ".join(unicodedata.normalize("NFC", cell).replace("\u200b", "").replace("\ufeff", "").split())
    return text[1:] if text[:1] == "'" and text[1:].startswith(FORMULA_STARTS) else text


def _sheet(source: str, header: Row, rows: Iterator[Row]) -> Sheet:
    kept = []
    for row in itertools.chain([header], rows):
        if not any(row.cells):
            continue
        if row.number > MOST_ROWS or any(row.cells[MOST_COLUMNS:]):
            raise BadInput(f"{source} has over {MOST_ROWS:,} rows or {MOST_COLUMNS} columns. Split it.")
        kept.append(Row(row.number, row.cells[:MOST_COLUMNS]))
    return Sheet(source, kept[0], kept[1:])


def from_xlsx(data: bytes, source: str, is_header: IsHeader) -> list[Sheet]:
    """Every visible sheet that has a header."""
    check_size(len(data), MOST_BYTES, source)
    try:
        return list(_xlsx_sheets(data, source, is_header))
    except BadInput:
        raise
    except Exception:  # A damaged workbook fails in the zip, the XML or openpyxl, with any kind of error.
        raise BadInput(f"{source} is not a whole XLSX workbook. Save it again as .xlsx or 'CSV UTF-8'.") from None


def _xlsx_sheets(data: bytes, source: str, is_header: IsHeader) -> Iterator[Sheet]:
    import openpyxl

    archive = zipfile.ZipFile(io.BytesIO(data))  # It never unpacks more than a member declares.
    check_size(sum(member.file_size for member in archive.infolist()), MOST_UNPACKED, f"{source}, unpacked,")
    xml = b"".join(archive.read(m) for m in archive.infolist()).replace(b"\0", b"")
    if xml.count(b"<") > MOST_TAGS:
        raise BadInput(f"{source} holds too much besides a roster. Copy the roster to a workbook of its own.")
    if b"<!ENTITY" in xml:
        raise BadInput(f"{source} declares XML entities, which no spreadsheet does. Save it again as .xlsx.")
    warnings.filterwarnings("ignore", module="openpyxl")  # About styles and extensions that we do not read.
    values, formulas = (
        openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=computed, keep_links=False).worksheets
        for computed in (True, False)
    )
    if len(values) > MOST_SHEETS:
        raise BadInput(f"{source} has over {MOST_SHEETS} sheets. Copy the roster to a workbook of its own.")
    left = MOST_CELLS

    def rows_of(shown: Any, typed: Any) -> Iterator[Row]:
        nonlocal left
        for sheet in (shown, typed):
            sheet.reset_dimensions()  # Some programs write wrong ones.
        for number, (cells, raw) in enumerate(zip(shown.iter_rows(), typed.iter_rows(), strict=True), 1):
            if (left := left - 1 - len(cells)) < 0:
                raise BadInput(f"{source} spans over {MOST_CELLS:,} cells. Copy the roster to a workbook of its own.")
            if cells:
                yield Row(number, [*map(_cell_text, cells, raw)])

    for shown, typed in zip(values, formulas, strict=True):
        rows = rows_of(shown, typed)
        header = next((row for row in itertools.islice(rows, MOST_TITLE + 1) if is_header(row.cells)), None)
        if header and shown.sheet_state == "visible":
            sheet = _sheet(f"{source}, sheet {shown.title!r}" if values[1:] else source, header, rows)
            _fill_merged(sheet, archive.read(shown._worksheet_path))
            yield sheet


def _cell_text(cell: Any, typed: Any) -> str:
    """What the cell shows. A date, or a formula that was never worked out, becomes words that no figure accepts."""
    value = cell.value
    if value is None:
        return "a formula with no saved result" if typed.data_type == "f" and cell.data_type == "n" else ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return f"{value * 100:.12g}%" if "%" in cell.number_format else f"{value:.12g}"
    return _tidy(value) if isinstance(value, str) else f"the date {value}"


def _fill_merged(sheet: Sheet, xml: bytes) -> None:
    """A merged cell gives its value to all that it covers. openpyxl's streaming reader leaves those blank."""
    from openpyxl.utils import range_boundaries

    rows, budget = {row.number: row.cells for row in sheet.rows}, MOST_ROWS * MOST_COLUMNS
    for span in re.findall(rb"mergeCell ref=\"([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})\"", xml):
        left, top, right, bottom = range_boundaries(span.decode())
        if not (value := "".join(rows.get(top, [])[left - 1 : left])):
            continue
        right, bottom = min(right, len(sheet.header.cells)), min(bottom, MOST_ROWS)
        if (budget := budget - (bottom - top + 1) * MOST_COLUMNS // 10) < 0:
            raise BadInput(f"{sheet.source} has too many merged cells. Unmerge them.")
        for cells in (rows[number] for number in range(top, bottom + 1) if number in rows):
            cells += [""] * (right - len(cells))
            cells[left - 1 : right] = [value] * (right - left + 1)


def to_csv(rows: Sequence[Sequence[str | int]]) -> str:
    """Text that a spreadsheet would run as a formula gets an apostrophe, which reading takes off again."""
    out = io.StringIO()
    csv.writer(out, lineterminator="\n").writerows(
        [f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(FORMULA_STARTS) else cell for cell in row]
        for row in rows
    )
    return out.getvalue()


def to_xlsx(sheets: dict[str, Sequence[Sequence[str | int]]]) -> bytes:
    import openpyxl
    from openpyxl.styles import Font

    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(list(row))
        for column in sheet.iter_cols():
            column[0].font = Font(bold=True)
            width = max(len(str(cell.value or "")) for cell in column)
            sheet.column_dimensions[column[0].column_letter].width = min(width + 3, 90)
            for cell in column:
                if isinstance(cell.value, str):  # Never a formula, and never turned into a date when retyped.
                    cell.data_type, cell.number_format = "s", "@"
        sheet.freeze_panes = "B2"
    out = io.BytesIO()
    book.save(out)
    return out.getvalue()
