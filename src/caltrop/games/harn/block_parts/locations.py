"""Armour and strike locations."""

import re

from caltrop.games.harn.block_parts.sheet import Sheet, scan
from caltrop.games.harn.creature import humanoid
from caltrop.games.harn.tables import row_for, tables
from caltrop.names import MOST_QUOTED, quoted, slug

HIDE = re.compile(r"\s*(?:\w+:)?\s*B\s*(\d+)\s+E\s*(\d+)\s+P\s*(\d+)\s+F\s*(\d+)(?:\s+GAC\s*(\d+))?", re.I)
COLUMNS = re.compile(r"\s*(?:1?d(\d{1,7})\b)?(?:\s*B\s+E\s+P\s+F\b)?", re.I)
LOCATION = re.compile(
    r"\s*(\d{1,7})(?:\s*-\s*(\d{1,7}))?\s+"
    r"([^\W\d][^\d\n()]*?(?=\s*\([A-Za-z ]+\))|(?:(?:left|right|upper|lower|fore|hind|front|rear)\s+)*[^\W\d]+)"
    r"(?:\s*\(([A-Za-z ]+)\))?((?:\s+\d{1,9}\b(?!\s*-)){4})?",
    re.I,
)


def _span(first: int, last: int) -> str:
    return f"{first:02}" if first == last else f"{first:02}-{last:02}"


def read_hide(sheet: Sheet, text: str | None) -> list[str] | None:
    if text is None:
        return None
    if not (found := HIDE.fullmatch(text.strip())):
        raise sheet.refuse(f"{quoted(text.strip())} under ARMOUR cannot be read. Write it like B1 E1 P0 F2.")
    if found[5]:
        sheet.facts["GAC"] = found[5]
    return list(found.groups()[:4])


def read_locations(sheet: Sheet, text: str, hide: list[str] | None) -> str:
    columns = COLUMNS.match(text)
    assert columns  # Every part of it is optional.
    top, (entries, rest) = int(columns[1] or 100), scan(LOCATION, text[columns.end() :])
    if entries and (worn := HIDE.match(rest)):
        fix = "Give every location four plain numbers, like 1 1 0 2."
        raise sheet.refuse(f"{quoted(worn[0])} after {entries[-1][3]} cannot be read. {fix}")
    spans = sorted(((int(e[1]) or top, int(e[2] or e[1]) or top, e) for e in entries), key=lambda span: span[:2])
    reached, previous, locations = 0, "", []
    for first, last, entry in spans:
        name = " ".join(entry[3].split())
        if not first <= last <= top:
            raise sheet.refuse(f"{name} is at {first:02}-{last:02}. Give a rising range within 01-{top}.")
        if first <= reached:
            raise sheet.refuse(f"{previous} and {name} overlap at {_span(first, min(last, reached))}. Mend one.")
        check_gap(sheet, reached, first, rest)
        armor = entry[5].split() if entry[5] else hide
        if not armor or (not entry[5] and any(other[5] for other in entries)):
            raise sheet.refuse(
                f"{name} has no armour. Give ARMOUR like B1 E1 P0 F2, or four numbers for each location."
            )
        weights = dict.fromkeys(("high", "mid", "low"), last - first + 1)
        locations.append({"name": name, "row": read_row(sheet, name, entry[4], entries), "armor": armor, **weights})
        reached, previous = last, name
    check_gap(sheet, reached, top + 1, rest)
    if [(place["row"], place["mid"]) for place in locations] == [(place.row, place.mid) for place in humanoid()]:
        for location, printed in zip(locations, humanoid(), strict=True):
            location |= {"high": printed.high, "low": printed.low}
    sheet.fields["locations"] = locations
    return rest


def check_gap(sheet: Sheet, reached: int, following: int, rest: str) -> None:
    if following > reached + 1:
        stopped = f" Reading stopped at {quoted(rest.splitlines()[0])}." if re.search(r"\d-\d+ \w", rest[:80]) else ""
        raise sheet.refuse(f"no strike location covers {_span(reached + 1, following - 1)}. Add one.{stopped}")


def read_row(sheet: Sheet, name: str, bracketed: str | None, entries: list[re.Match[str]]) -> str:
    others = [entry[3] for entry in entries]
    row = row_for(bracketed or "") or row_for(slug(name).replace("front", "fore").replace("rear-", "hind-"), others)
    row = row or row_for(sheet.respelled(name, [*tables()["locations"], *tables()["animal"]], 0.75), others)
    if not row:
        example = f"{name[:MOST_QUOTED]} (Thorax)"
        raise sheet.refuse(f"the injury table has no {quoted(name)}. Name a row to use, like {example}.")
    return row
