"""Creatures in the bestiary's text layout, as it comes off a web page or a PDF. A line can break anywhere."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from typing import Any, NamedTuple

from pydantic import ValidationError

from caltrop.errors import BadInput
from caltrop.games.harn.creature import ASPECTS, SIZES, Creature, bundled, endurance_of, humanoid
from caltrop.games.harn.tables import row_for, tables
from caltrop.names import quoted, slug

MOST_TEXT, MOST_BLOCKS, MOST_BLOCK_TEXT = 1_000_000, 200, 20_000
MOST_TITLE_LINES = 3
SMALL_WORDS = {"of", "the", "and", "a", "an", "in", "from", "with", "on"}
NATURAL = {"unarmed", "bite", "claw", "claws", "kick", "gore", "trample", "sting", "talon", "beak", "tail", "horn"}

START = re.compile(r"\bATTRIBUTES:?(?=\s+\d+\s+[A-Z]{3}\b)", re.I)
HEADINGS = {
    "SKILLS": r"\bSKILLS\b:?",
    "ARMOUR": r"\bARMOU?R\b:?(?=\s+(?:[A-Za-z]+:\s+)?B\s*\d)",
    "STRIKE LOCATIONS": r"\bSTRIKE\s+LOCATIONS\b(?:\s*(?:&|and)\s*ARMOU?R)?:?",
}
FACT = re.compile(r"([A-Z][A-Za-z]{1,15}):\s*(.*)")
ATTRIBUTE = re.compile(r"\s*(\d{1,9})\s+([A-Za-z]{3})\b")
SKILL = re.compile(
    r"\s*(\d{1,9})\s+([^\W\d][^\d/*(]*(?:\([^\d()]+\))?)(?:/\s*(\d{1,9})\s*([bepf])\b)?\s*(\*?)\s*(?:\(\s*([+-])\s*(\d{1,9})\s*\))?",
    re.I,
)
HIDE = re.compile(r"\s*(?:\w+:)?\s*B\s*(\d+)\s+E\s*(\d+)\s+P\s*(\d+)\s+F\s*(\d+)(?:\s+GAC\s*(\d+))?", re.I)
COLUMNS = re.compile(r"\s*(?:1?d(\d{1,7})\b)?(?:\s*B\s+E\s+P\s+F\b)?", re.I)
LOCATION = re.compile(
    r"\s*(\d{1,7})(?:\s*-\s*(\d{1,7}))?\s+"
    r"([^\W\d][^\d\n()]*?(?=\s*\([A-Za-z ]+\))|(?:(?:left|right|upper|fore|hind)\s+)*[^\W\d]+)"
    r"(?:\s*\(([A-Za-z ]+)\))?((?:\s+\d{1,9}\b(?!\s*-)){4})?",
    re.I,
)
VENOM = re.compile(r"\bH(\d),?\s*(\d{1,9})\s*(min|hour)", re.I)
MISSILE = re.compile(r"(.+?) is (thrown|shot): ([\d/]{1,30}) feet, impact ([\d/]{1,30})")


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
        block = _Block(before[-MOST_BLOCK_TEXT:], source, f"block {number}")
        before = block.read(text[:MOST_BLOCK_TEXT]) + text[MOST_BLOCK_TEXT:]
        readings.append(block.finish(size, f"Unnamed swarm{f' {number}' * (number > 1)}"))
    return readings


def _scan(pattern: re.Pattern[str], text: str) -> tuple[list[re.Match[str]], str]:
    """The entries that the text starts with, and what follows them."""
    found, at = [], 0
    while match := pattern.match(text, at):
        found.append(match)
        at = match.end()
    return found, text[at:].strip()


def _span(first: int, last: int) -> str:
    return f"{first:02}" if first == last else f"{first:02}-{last:02}"


class _Block:
    def __init__(self, before: str, source: str, label: str) -> None:
        self.assumed: list[str] = []
        self.facts: dict[str, str] = {}
        self.fields: dict[str, Any] = {}
        self.counts: set[int] = set()  # What the bracketed modifiers imply.
        self.footnotes: list[str] = []
        lines = before.strip().splitlines()
        self.title = self.read_title(lines[: self.read_facts(lines)])
        self.where = f"{source}, {quoted(self.title) if self.title else label}"

    def refuse(self, fault: str, option: str = "") -> BadInput:
        return BadInput(f"{self.where}: {fault}", option)

    def respelled(self, word: str, known: Iterable[str], cutoff: float = 0.8) -> str:
        """The known name that `word` is a slip for, or else its slug."""
        nearest = difflib.get_close_matches(slug(word), list(known), 1, cutoff)
        if nearest and nearest[0] != slug(word):
            self.assumed.append(f"{quoted(word)} is read as {nearest[0].replace('-', ' ')}.")
        return nearest[0] if nearest else slug(word)

    def read_facts(self, lines: list[str]) -> int:
        """Reads the `Habitat: ...` lines that end the text, and gives the index of the first."""
        first = len(lines)
        for index in reversed(range(len(lines))):
            if first - index > 2:
                break
            if fact := FACT.fullmatch(lines[index]):
                self.facts = {fact[1].title(): " ".join([fact[2], *lines[index + 1 : first]]).strip(), **self.facts}
                first = index
        return first

    def read_title(self, lines: list[str]) -> str:
        parts: list[str] = []
        for line in reversed(lines[-MOST_TITLE_LINES:]):
            if len(line) > 100 or re.search(r"[.?!:,]$|\w{2,}[.?!] \w.* \w", line):
                break
            parts.insert(0, line)
            # An earlier line belongs to it only if this one cannot begin a title, or that one cannot end a line.
            earlier = lines[-len(parts) - 1].split()[-1] if len(lines) > len(parts) else ""
            if line[0].isupper() and line.count("(") == line.count(")") and earlier not in SMALL_WORDS:
                break
        title = parts[0] if parts else ""
        for part in parts[1:]:
            if part[0].islower() and part.split()[0] not in SMALL_WORDS and title[-1].isalpha():
                self.assumed.append(f"The title's broken word is read as {title.split()[-1]}{part.split()[0]}.")
                title += part
            else:
                title += part if title.endswith("-") else f" {part}"
        return title

    def read(self, text: str) -> str:
        """Reads from after ATTRIBUTES, and gives what is left for the next block."""
        sections, name = {}, "ATTRIBUTES"
        for heading, pattern in HEADINGS.items():
            if found := re.search(pattern, text, re.I):
                sections[name], name, text = text[: found.start()], heading, text[found.end() :]
            elif heading != "ARMOUR":
                raise self.refuse(f"it has no {heading}. Give the whole block.")
        self.read_attributes(sections["ATTRIBUTES"])
        rest = self.read_equipment(self.read_locations(text, self.read_hide(sections.get("ARMOUR"))))
        self.read_skills(sections["SKILLS"])
        return rest

    def entries(self, pattern: re.Pattern[str], text: str, section: str, example: str) -> list[re.Match[str]]:
        found, rest = _scan(pattern, " ".join(text.split()))
        if rest:
            raise self.refuse(f"{quoted(rest)} under {section} cannot be read. Write it like {example}.")
        return found

    def by_name(self, pairs: Iterable[tuple[str, int]]) -> dict[str, int]:
        found: dict[str, int] = {}
        for name, value in pairs:
            if found.setdefault(name, value) != value:
                raise self.refuse(f"{name} is both {found[name]} and {value}. Keep one.")
        return found

    def read_attributes(self, text: str) -> None:
        found = self.by_name((m[2].upper(), int(m[1])) for m in self.entries(ATTRIBUTE, text, "ATTRIBUTES", "12 STR"))
        if "END" not in found and {"STR", "STA", "WIL"} <= found.keys():
            found["END"] = endurance_of(found["STR"], found["STA"], found["WIL"])
            self.assumed.append(f"END is {found['END']}, from STR, STA and WIL.")
        for name in ("END", "AGL"):
            if name not in found:
                raise self.refuse(f"it has no {name}. Add it under ATTRIBUTES, like 10 {name}.")
        if "MOV" not in found:
            self.assumed.append("It has no MOV, so it moves 10 hexes.")
        self.fields |= {"endurance": found.pop("END"), "agility": found.pop("AGL"), "move": found.pop("MOV", 10)}
        self.fields |= {"dexterity": found.pop("DEX", None), "attributes": found}

    def read_skills(self, text: str) -> None:
        listed, *notes = re.split(r"(?:^|\s)\*\s*(?=[^\W\d])", text)
        self.footnotes = [" ".join(note.split()) for note in notes]
        skills, weapons = [], []
        for entry in self.entries(SKILL, listed, "SKILLS", "60 Dodge or 75 Bite/1p"):
            name = entry[2].strip()
            if entry[7]:
                self.counts.add(int(entry[7]) // 5 + 1)
            if entry[3] or entry[6] == "+" or slug(name) in {*tables()["weapons"], "unarmed"}:
                weapons.append(self.weapon(name, entry))
            else:
                key = self.respelled(name, ("dodge", "initiative"))
                skills.append((key if key in ("dodge", "initiative") else name, int(entry[1])))
        found = self.by_name(skills)
        for name in ("initiative", "dodge"):
            if name not in found:
                raise self.refuse(f"it has no {name.title()}. Add it under SKILLS, like 50 {name.title()}.")
            self.fields[name] = found.pop(name)
        carried = slug(self.facts.get("Equipment", ""))
        weapons.sort(key=lambda w: (w["kind"] == "shield", carried.find(slug(w["name"])) % MOST_TEXT))
        self.fields |= {"skills": found, "weapons": weapons}
        self.read_footnotes(weapons)

    def weapon(self, name: str, entry: re.Match[str]) -> dict[str, Any]:
        """HS12: a printed ML has its attack bonus in it already."""
        known, key = tables()["weapons"], slug(name)
        if key == "shield":
            carried = slug(self.facts.get("Equipment", ""))
            key = next((k for k, row in known.items() if row.get("kind") == "shield" and k in carried), "buckler")
            self.assumed.append(f"The shield is a {key.replace('-', ' ')}, which blocks at +{known[key]['defense']}.")
        elif not entry[3]:
            key = self.respelled(name, [*known, "unarmed"])
        kind = "natural" if key in NATURAL or not (self.fields["dexterity"] or key in known) else "held"
        weapon = {"kind": kind, **known.get(key, {}), "name": name, "ml": int(entry[1]), "attack": 0}
        if entry[3]:
            weapon["impact"] = {next(a for a in ASPECTS if a[0] == entry[4].lower()): int(entry[3])}
        elif key == "unarmed":
            weapon["impact"] = {"blunt": 0}
        elif key not in known:
            raise self.refuse(f"the attack {quoted(name)} has no impact. Write it like {entry[1]} {name}/3p.")
        return {**weapon, "venomous": bool(entry[5])}

    def read_footnotes(self, weapons: list[dict[str, Any]]) -> None:
        for note in self.footnotes:
            missile = MISSILE.match(note)
            if venom := VENOM.search(note):
                minutes = int(venom[2]) * (60 if venom[3].lower() == "hour" else 1)
                self.fields["venom"] = {"rate": int(venom[1]), "minutes": minutes}
            elif missile and (weapon := next((w for w in weapons if w["name"] == missile[1]), None)):
                ranges = zip(missile[3].split("/"), missile[4].split("/"), strict=False)
                weapon |= {"kind": "thrown" if missile[2] == "thrown" else "bow", "ranges": list(ranges)}
            elif re.search("venom|poison", note, re.I):
                raise self.refuse(f"the footnote {quoted(note)} cannot be read. Write it like Venom, H3, 60 minutes.")
            else:
                self.facts["Note"] = f"{self.facts.get('Note', '')} {note}".strip()
                self.assumed.append(f"The footnote {quoted(note)} is kept as a note, and changes no figure.")
        if "venom" in self.fields and weapons and not any(weapon["venomous"] for weapon in weapons):
            weapons[0]["venomous"] = True
            self.assumed.append(f"The venom is in its {weapons[0]['name']}.")
        for weapon in weapons:
            weapon["venomous"] &= "venom" in self.fields

    def read_hide(self, text: str | None) -> list[str] | None:
        if text is None:
            return None
        if not (found := HIDE.fullmatch(text.strip())):
            raise self.refuse(f"{quoted(text.strip())} under ARMOUR cannot be read. Write it like B1 E1 P0 F2.")
        if found[5]:
            self.facts["GAC"] = found[5]
        return list(found.groups()[:4])

    def read_locations(self, text: str, hide: list[str] | None) -> str:
        columns = COLUMNS.match(text)
        assert columns  # Every part of it is optional.
        top, (entries, rest) = int(columns[1] or 100), _scan(LOCATION, text[columns.end() :])
        spans = sorted(((int(e[1]) or top, int(e[2] or e[1]) or top, e) for e in entries), key=lambda span: span[:2])
        reached, previous, locations = 0, "", []
        for first, last, entry in spans:
            name = " ".join(entry[3].split())
            if not first <= last <= top:
                raise self.refuse(f"{name} is at {first:02}-{last:02}. Give a rising range within 01-{top}.")
            if first <= reached:
                raise self.refuse(f"{previous} and {name} overlap at {_span(first, min(last, reached))}. Mend one.")
            self.check_gap(reached, first, rest)
            armor = entry[5].split() if entry[5] else hide
            if not armor or (not entry[5] and any(other[5] for other in entries)):
                raise self.refuse(
                    f"{name} has no armour. Give ARMOUR like B1 E1 P0 F2, or four numbers for each location."
                )
            weights = dict.fromkeys(("high", "mid", "low"), last - first + 1)
            locations.append({"name": name, "row": self.row(name, entry[4], entries), "armor": armor, **weights})
            reached, previous = last, name
        self.check_gap(reached, top + 1, rest)
        if [(place["row"], place["mid"]) for place in locations] == [(place.row, place.mid) for place in humanoid()]:
            for location, printed in zip(locations, humanoid(), strict=True):
                location |= {"high": printed.high, "low": printed.low}
        self.fields["locations"] = locations
        return rest

    def check_gap(self, reached: int, following: int, rest: str) -> None:
        if following > reached + 1:
            stopped = (
                f" Reading stopped at {quoted(rest.splitlines()[0])}." if re.search(r"\d-\d+ \w", rest[:80]) else ""
            )
            raise self.refuse(f"no strike location covers {_span(reached + 1, following - 1)}. Add one.{stopped}")

    def row(self, name: str, bracketed: str | None, entries: list[re.Match[str]]) -> str:
        others = [entry[3] for entry in entries]
        row = row_for(bracketed or "") or row_for(name, others)
        row = row or row_for(self.respelled(name, [*tables()["locations"], *tables()["animal"]], 0.75), others)
        if not row:
            raise self.refuse(f"the injury table has no {quoted(name)}. Name a row to use, like {name} (Thorax).")
        return row

    def read_equipment(self, text: str) -> str:
        if not (heading := re.match(r"EQUIPMENT\b:?\s*(?=\S)", text, re.I)):
            return text
        lines, used = text[heading.end() :].splitlines(), 1
        while used < len(lines) and (lines[used - 1].endswith(",") or "," in lines[used]):
            used += 1
        self.facts["Equipment"] = ", ".join(line.rstrip(",") for line in lines[:used])
        return "\n".join(lines[used:])

    def read_size(self, given: str | None) -> None:
        if printed := self.facts.pop("Size", ""):
            word, _, die = printed.partition("/")
            size = slug(word) if slug(word) in SIZES else self.respelled(word, SIZES, 0.85)
            if size not in SIZES or (die and not re.fullmatch(r"1?d\d{1,3}", die.strip(), re.I)):
                raise self.refuse(f"the size cannot be {quoted(printed)}. Write it like Very Small/d3.")
            self.fields |= {"size": size, "die": int(die.lower().partition("d")[2]) if die else None}
            return
        # HS12: Caltrop has a house size for the one species whose published block gives none.
        known = [c for c in bundled().values() if "Species" in c.facts and slug(c.facts["Species"]) in slug(self.title)]
        if not given and not known:
            raise self.refuse(f"it has no size. Which is it? Give a size: {', '.join(SIZES)}.", "size")
        if given and slug(given) not in SIZES:
            raise BadInput(f"size cannot be {quoted(given)}. Give one of {', '.join(SIZES)}.", "size")
        self.fields |= {"size": slug(given or known[0].size), **({"temper": known[0].temper} if known else {})}
        whence = "as you said" if given else f"by a house ruling on {known[0].facts['Species']}"
        self.assumed.append(f"It gives no size, so it is {self.fields['size']}, {whence}.")

    def read_name(self, unnamed: str) -> None:
        titled = re.fullmatch(r"(.*?)\s*\(\s*(\d[\d,]{0,9})\s*(.*?)\)", self.title)
        name = (titled[1] or titled[3]) if titled else self.title
        if not name:
            kin = re.match(r"\w+ ([A-Z]\w+) have\b", self.facts.get("Note", ""))
            name = kin[1] if kin else unnamed
            self.assumed.append(f"It has no title, so it is called {name}{', after its footnote' * bool(kin)}.")
        count = int(titled[2].replace(",", "")) if titled else max(self.counts, default=1)
        if self.counts - {count}:
            implied = " or ".join(map(str, sorted(self.counts)))
            self.assumed.append(f"Its bracketed modifiers fit a swarm of {implied}. It is taken as {count}.")
        elif self.counts and not titled:
            self.assumed.append(f"There are {count}, from its bracketed {5 * (count - 1)}.")
        self.fields |= {"name": name, "count": count}

    def finish(self, size: str | None, unnamed: str) -> Reading:
        self.read_size(size)
        self.read_name(unnamed)
        for name in ("Temper", "Fatigue", "Encumbrance"):
            if name in self.facts:
                self.fields[name.lower()] = self.facts.pop(name).lower()
        if "temper" not in self.fields and self.fields["count"] > 1:
            self.assumed.append(
                "Its morale is tested at its first loss. A line `Temper: Vicious` or `Fearless` alters that."
            )
        try:
            return Reading(Creature.model_validate({**self.fields, "facts": self.facts}), self.assumed)
        except ValidationError as error:
            fault = error.errors()[0]
            where = " ".join(str(part) for part in fault["loc"] if isinstance(part, str))
            raise self.refuse(f"{where} cannot be {quoted(fault['input'])}. {fault['msg']}.") from None
