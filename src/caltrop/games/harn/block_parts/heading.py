"""The title, and the `Habitat: ...` lines under it."""

import re

from caltrop.errors import BadInput
from caltrop.games.harn.block_parts.sheet import Sheet
from caltrop.games.harn.creature import SIZES, bundled
from caltrop.names import quoted, slug

MOST_TITLE_LINES = 3
EXAMPLE = "Made up for Caltrop"
SMALL_WORDS = {"of", "the", "and", "a", "an", "in", "from", "with", "on"}
LATER_FACT = re.compile(r" (?=(?:Habitat|Height|Length|Weight|Diet|Lifespan|Cycle|Group|Price|Size|Temper) ?:)")
FACT = re.compile(r"([A-Z][A-Za-z]{1,15}) ?:\s*(.*)")


def heading_lines(text: str) -> list[str]:
    """A PDF's columns can put two facts on one line."""
    return LATER_FACT.sub("\n", text.strip()).splitlines()


def read_facts(sheet: Sheet, lines: list[str]) -> int:
    """Reads the `Habitat: ...` lines that end the text, and gives the index of the first."""
    first = len(lines)
    for index in reversed(range(len(lines))):
        if first - index > 2:
            break
        if fact := FACT.fullmatch(lines[index]):
            sheet.facts = {fact[1].title(): " ".join([fact[2], *lines[index + 1 : first]]).strip(), **sheet.facts}
            first = index
    return first


def read_title(sheet: Sheet, lines: list[str]) -> str:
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
            sheet.assumed.append(f"The title's broken word is read as {title.split()[-1]}{part.split()[0]}.")
            title += part
        else:
            title += part if title.endswith("-") else f" {part}"
    return title


def read_size(sheet: Sheet, given: str | None) -> None:
    if printed := sheet.facts.pop("Size", ""):
        word, _, die = printed.partition("/")
        size = slug(word) if slug(word) in SIZES else sheet.respelled(word, SIZES, 0.85)
        if size not in SIZES or (die and not re.fullmatch(r"1?d\d{1,3}", die.strip(), re.I)):
            raise sheet.refuse(f"the size cannot be {quoted(printed)}. Write it like Very Small/d3.")
        sheet.fields |= {"size": size, "die": int(die.lower().partition("d")[2]) if die else None}
        return
    # HS12: Caltrop has a house size for the one species whose published block gives none.
    known = [c for c in bundled().values() if "House" in c.facts and slug(c.facts["Species"]) in slug(sheet.title)]
    if not given and not known:
        raise sheet.refuse(f"it has no size. Which is it? Give a size: {', '.join(SIZES)}.", "size")
    if given and slug(given) not in SIZES:
        raise BadInput(f"size cannot be {quoted(given)}. Give one of {', '.join(SIZES)}.", "size")
    sheet.fields |= {"size": slug(given or known[0].size), **({"temper": known[0].temper} if known else {})}
    if known and not given:
        sheet.facts["House"] = known[0].facts["House"]
    whence = "as you said" if given else f"by a house ruling on {known[0].facts['Species']}"
    sheet.assumed.append(f"It gives no size, so it is {sheet.fields['size']}, {whence}.")


def read_name(sheet: Sheet, unnamed: str) -> None:
    titled = re.fullmatch(r"(.*?)\s*\(\s*(\d[\d,]{0,9})\s*(.*?)\)", sheet.title)
    titled = titled or re.fullmatch(r"()(\d[\d,]{0,9}) ([A-Z].*)", sheet.title)
    name = (titled[1] or titled[3]) if titled else sheet.title
    if not name:
        kin = re.match(r"\w+ ([A-Z]\w+) have\b", sheet.facts.get("Note", ""))
        name = kin[1] if kin else unnamed
        sheet.assumed.append(f"It has no title, so it is called {name}{', after its footnote' * bool(kin)}.")
    count = int(titled[2].replace(",", "")) if titled else max(sheet.counts, default=1)
    if sheet.counts - {count}:
        implied = " or ".join(map(str, sorted(sheet.counts)))
        sheet.assumed.append(f"Its bracketed modifiers fit a swarm of {implied}. It is taken as {count}.")
    elif sheet.counts and not titled:
        sheet.assumed.append(f"There are {count}, from the {5 * (count - 1)} in its brackets.")
    sheet.fields |= {"name": name, "count": count}
