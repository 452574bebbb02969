"""Reads a file of any kind that Caltrop imports. Its content decides which, not its name."""

import re
from pathlib import Path, PurePath
from typing import Any

from caltrop import games
from caltrop.errors import BadInput
from caltrop.files import typed_json, yaml_nodes
from caltrop.files.nodes import Lines, as_nodes
from caltrop.files.text import MOST_TEXT, check_size, decode, read_bytes, unfenced
from caltrop.formats import foundry, own, sheets, uvtt
from caltrop.formats.found import MOST_CREATURES, Found, Hints, Reading
from caltrop.formats.foundry.document import MOST_NAME, plain
from caltrop.formats.roster import rows
from caltrop.games.harn import stat_block
from caltrop.games.harn.creature import SIZES
from caltrop.names import find, quoted, slug

MOST_BYTES = uvtt.MOST_BYTES
KINDS = "Foundry actors, CSV or XLSX rosters, HârnMaster stat blocks, its own creature files and Universal VTT maps"
OTHER_KINDS = {
    (b"\xd0\xcf\x11\xe0",): "an old or locked Office file. Save it as .xlsx, with no password",
    (b"%PDF",): "a PDF. Copy a stat block out of it and paste that",
    (b"\x89PNG", b"\xff\xd8\xff", b"RIFF"): "a picture, with no grid or walls. Add it to a scene at the table",
}
NO_HEADER = "has no header row with Name and a figure, such as SIZ. Start from `caltrop import --template GAME`."


def read_file(path: Path, hints: Hints) -> Reading:
    return read(read_bytes(path, MOST_BYTES), str(path), hints)


def read(data: bytes, source: str, hints: Hints) -> Reading:
    hints = Hints(
        games.game(hints.game).name if hints.game else "",
        find(hints.size, dict(zip(SIZES, SIZES, strict=True)), "size") if hints.size else "",
        hints.name.strip(),
    )
    reading = _read(data, source, hints)
    if reading.map:
        return reading
    creatures, seen = reading.creatures, set[tuple[str, str]]()
    if not 0 < len(creatures) <= MOST_CREATURES:
        raise BadInput(f"{source} has {len(creatures) or 'no'} creatures with figures. Give 1 to {MOST_CREATURES}.")
    for found in creatures:
        if (key := (found.game, slug(found.creature.name))) in seen:
            raise BadInput(f"{source} has two creatures called {quoted(found.creature.name)}. Rename one of them.")
        seen.add(key)
    if hints.name and creatures[1:]:
        raise BadInput(f"{source} has {len(creatures)} creatures, which cannot share a name. Leave it out.", "name")
    return reading._replace(creatures=(renamed(creatures[0], hints.name),)) if hints.name else reading


def renamed(found: Found, name: str) -> Found:
    return found._replace(creature=found.creature.model_copy(update={"name": checked_name(name)}))


def checked_name(name: str) -> str:
    if plain(name) != " ".join(name.split()) or not slug(name):
        raise BadInput(f"{quoted(name)} cannot be a name. Give 1 to {MOST_NAME} characters, on one line.", "name")
    return plain(name)


def _read(data: bytes, source: str, hints: Hints) -> Reading:
    for starts, kind in OTHER_KINDS.items():
        if data.startswith(starts):
            raise BadInput(f"{source} is {kind}.")
    if data.startswith(b"PK\x03\x04"):
        return _roster(sheets.from_xlsx(data, source, rows.is_header), source, hints)
    text, suffix = unfenced(decode(data, source, MOST_BYTES)), PurePath(source).suffix.lower()
    if not text or text.isspace():
        raise BadInput(f"{source} is empty. Check that it is the right file, and that it was saved.")
    if suffix not in (".yaml", ".yml") and re.match(r"\s*(\{|\[\s*[\[{\]])", text):
        return _from_json(typed_json.parse(text, source), len(data), source, hints)
    check_size(len(data), MOST_TEXT, source)
    if suffix in (".yaml", ".yml"):
        return _from_yaml(text, source, hints)
    if sheet := sheets.from_csv(text, source, rows.is_header):
        return _roster([sheet], source, hints)
    if stat_block.has_blocks(text):
        blocks = stat_block.read_blocks(text, source, hints.size or None)
        return Reading("stat blocks", tuple(Found("harn", creature, tuple(assumed)) for creature, assumed in blocks))
    if suffix in (".csv", ".tsv"):
        raise BadInput(f"{source} {NO_HEADER}")
    if re.search(r"^[ -]{0,20}(name|game|creatures) {0,20}:", text, re.IGNORECASE | re.MULTILINE):
        return _from_yaml(text, source, hints)
    raise BadInput(f"{source} is not a kind of file that Caltrop reads. It reads {KINDS}.")


def _roster(found: list[sheets.Sheet], source: str, hints: Hints) -> Reading:
    if not found:
        raise BadInput(f"{source} {NO_HEADER}")
    parts = [rows.read(sheet, hints) for sheet in found]
    creatures = tuple(creature for part, _ in parts for creature in part)
    return Reading("a roster", creatures, notes=tuple(note for _, notes in parts for note in notes))


def _from_yaml(text: str, source: str, hints: Hints) -> Reading:
    return Reading("a creature file", own.read(yaml_nodes.parse(text, Lines(source)), source, hints))


def _from_json(data: Any, size: int, source: str, hints: Hints) -> Reading:
    if isinstance(data, dict) and "resolution" in data:
        found = uvtt.from_json(data, source)
        name = checked_name(hints.name or plain(PurePath(source).stem))
        return Reading("a Universal VTT map", map=found, map_name=name, notes=found.notes)
    actors = data if isinstance(data, list) else [data]
    if actors and all(map(foundry.is_actor, actors)):
        creatures = tuple(foundry.read(actor, source, hints) for actor in actors[: MOST_CREATURES + 1])
        return Reading("a Foundry actor", creatures, takes_size=any(found.game == "harn" for found in creatures))
    check_size(size, MOST_TEXT, source)
    return Reading("a creature file", own.read(as_nodes(data), source, hints))
