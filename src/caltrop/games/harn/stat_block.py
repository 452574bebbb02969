"""Creatures in the bestiary's text layout, as it comes off a web page or a PDF. A line can break anywhere."""

import re
import unicodedata
from typing import NamedTuple

from pydantic import ValidationError

from caltrop.errors import BadInput
from caltrop.games.harn.block_parts.heading import EXAMPLE, heading_lines, read_facts, read_name, read_size, read_title
from caltrop.games.harn.block_parts.locations import read_hide, read_locations
from caltrop.games.harn.block_parts.sheet import Sheet, scan
from caltrop.games.harn.block_parts.skills import read_attributes, read_skills
from caltrop.games.harn.creature import Creature
from caltrop.names import quoted

MOST_TEXT, MOST_BLOCKS, MOST_BLOCK_TEXT = 1_000_000, 200, 20_000
START = re.compile(r"\bATTRIBUTES:?(?=\s+\d+\s+[A-Z]{3}\b)", re.I)
FOOTNOTE = re.compile(r"\s*\* ?[^\W\d].*(?:\n[a-z].*)*")
HEADINGS = {
    "SKILLS": r"\bSKILLS\b:?",
    "ARMOUR": r"\bARMOU?R\b:?(?=\s+(?:[A-Za-z]+:\s+)?B\s*\d)",
    "STRIKE LOCATIONS": r"\bSTRIKE\s+LOCATIONS\b(?:\s*(?:&|and)\s*ARMOU?R)?:?",
}


class Reading(NamedTuple):
    creature: Creature
    assumed: list[str]  # Whatever the block did not say outright.


def _plain(text: str) -> str:
    """Without typographers' dashes, soft hyphens, bold marks or blank lines."""
    text = re.sub("[\u00ad\u200b\ufeff]|\\*\\*", "", unicodedata.normalize("NFKC", text))
    lines = re.sub("[\u2010-\u2015\u2212]", "-", text).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip())


def has_blocks(text: str) -> bool:
    return bool(START.search(_plain(text[:MOST_TEXT])))


def read_blocks(text: str, source: str, size: str | None = None) -> list[Reading]:
    """Every block in the text. `size` is for those that give none; without it they are refused, as option `size`."""
    if len(text) > MOST_TEXT:
        raise BadInput(f"{source} has over {MOST_TEXT:,} characters. Give only the stat blocks.")
    before, *blocks = START.split(_plain(text))
    if not 0 < len(blocks) <= MOST_BLOCKS:
        raise BadInput(
            f"{source} has {len(blocks) or 'no'} stat blocks. Give 1 to {MOST_BLOCKS}, each with its ATTRIBUTES, "
            "SKILLS, ARMOUR and STRIKE LOCATIONS."
        )
    readings = []
    for number, text in enumerate(blocks, 1):
        sheet, lines = Sheet(), heading_lines(before[-MOST_BLOCK_TEXT:])
        sheet.title = read_title(sheet, lines[: read_facts(sheet, lines)])
        sheet.where = f"{source}, {quoted(sheet.title) if sheet.title else f'block {number}'}"
        before = read_sections(sheet, text[:MOST_BLOCK_TEXT]) + text[MOST_BLOCK_TEXT:]
        readings.append(finish(sheet, size, f"Unnamed swarm{f' {number}' * (number > 1)}"))
    return readings


def read_sections(sheet: Sheet, text: str) -> str:
    """Reads from after ATTRIBUTES, and gives what is left for the next block."""
    sections, name = {}, "ATTRIBUTES"
    for heading, pattern in HEADINGS.items():
        if found := re.search(pattern, text, re.I):
            sections[name], name, text = text[: found.start()], heading, text[found.end() :]
        elif heading != "ARMOUR":
            raise sheet.refuse(f"it has no {heading}. Give the whole block.")
    read_attributes(sheet, sections["ATTRIBUTES"])
    notes, rest = leading_footnotes(read_locations(sheet, text, read_hide(sheet, sections.get("ARMOUR"))))
    last_notes, rest = leading_footnotes(read_equipment(sheet, rest))
    read_skills(sheet, f"{sections['SKILLS']}\n{notes}\n{last_notes}")
    return rest


def leading_footnotes(text: str) -> tuple[str, str]:
    """Those at the foot of a block, and what follows them."""
    notes, rest = scan(FOOTNOTE, text.removeprefix("*\n"))
    return "".join(note[0] for note in notes), rest


def read_equipment(sheet: Sheet, text: str) -> str:
    if not (heading := re.match(r"EQUIPMENT\b:?\s*(?=\S)", text, re.I)):
        return text
    lines, used = text[heading.end() :].splitlines(), 1
    while used < len(lines) and lines[used][0] != "*" and (lines[used - 1].endswith(",") or "," in lines[used]):
        used += 1
    sheet.facts["Equipment"] = ", ".join(line.rstrip(",") for line in lines[:used])
    return "\n".join(lines[used:])


def finish(sheet: Sheet, size: str | None, unnamed: str) -> Reading:
    read_size(sheet, size)
    read_name(sheet, unnamed)
    for name in ("Temper", "Fatigue", "Encumbrance"):
        if name in sheet.facts:
            sheet.fields[name.lower()] = sheet.facts.pop(name).lower()
    if sheet.facts.get("Example") == EXAMPLE:
        sheet.fields["example"] = bool(sheet.facts.pop("Example"))
    if "temper" not in sheet.fields and sheet.fields["count"] > 1:
        sheet.assumed.append(
            "Its morale is tested at its first loss. A line `Temper: Vicious` or `Fearless` alters that."
        )
    try:
        return Reading(Creature.model_validate({**sheet.fields, "facts": sheet.facts}), sheet.assumed)
    except ValidationError as error:
        fault = error.errors()[0]
        where = " ".join(str(part) for part in fault["loc"] if isinstance(part, str))
        raise sheet.refuse(f"{where} cannot be {quoted(fault['input'])}. {fault['msg']}.") from None
