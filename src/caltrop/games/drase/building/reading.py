"""Lists of works and of builders, as a GM types them."""

import re
from collections.abc import Collection
from dataclasses import replace

from caltrop.errors import BadInput
from caltrop.games.drase.building.labour import Worker
from caltrop.games.drase.creature import LIBRARY
from caltrop.names import advice, quoted, slug

MOST_WORKS, MOST_TILES, MOST_PEOPLE, MOST_KINDS = 30, 100_000, 1000, 30
MOST_WORDS = 6  # In one entry. The terminal hands over each word as an entry of its own.
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9})\s*[x×*]?\s+(?:tiles?\s+)?(?:of\s+)?(?P<name>.+)", re.IGNORECASE)
_COUNT_LAST = re.compile(r"(?P<name>.+?)\s*(?:[:=×*]|\sx)\s*(?P<count>[0-9]{1,9})", re.IGNORECASE)
_FIGURE = re.compile(r"\b(size|power|talents?)\s*[=:]\s*", re.IGNORECASE)


def _parts(text: str) -> list[str]:
    return [part.strip() for part in re.split(r"[,;\n]", text) if part.strip()]


def _counted(text: str) -> tuple[str, int | None]:
    found = _COUNT_FIRST.fullmatch(text) or _COUNT_LAST.fullmatch(text)
    return (found["name"], int(found["count"])) if found else (text, None)


def _singular(name: str, known: Collection[str]) -> str | None:
    key = slug(name)
    return next((word for word in (key, key.removesuffix("s"), key.removesuffix("es")) if word in known), None)


def read_works(text: str, known: Collection[str], tiles: int) -> list[tuple[str, int]]:
    """`4 ditch, mound:2, abatis x6`. A work with no number of its own takes `tiles`."""
    parts, works = _parts(text), dict[str, int]()
    while parts:
        for words in range(min(MOST_WORDS, len(parts)), 0, -1):
            name, count = _counted(" ".join(parts[:words]))
            if key := _singular(name, known):
                break
        else:
            if name.isdigit() and parts[1:]:
                name = parts[1]
            fix = "Put a number before its work, as in 4 ditch." if name.isdigit() else advice(name, known)
            raise BadInput(f"There is no work or trap called {quoted(name)}. {fix}", "works")
        works[key] = works.get(key, 0) + (tiles if count is None else count)
        if not 1 <= works[key] <= MOST_TILES:
            raise BadInput(f"There cannot be {works[key]:,} of {key}. Give 1 to {MOST_TILES:,}.", "works")
        parts = parts[words:]
    if not 1 <= len(works) <= MOST_WORKS:
        raise BadInput(f"The list names {len(works)} works. Give 1 to {MOST_WORKS}, as in 4 ditch, 2 mound.", "works")
    return list(works.items())


def read_talents(text: str) -> tuple[str, ...]:
    return tuple(_parts(text.replace("+", ",")))


def _with_figure(worker: Worker, key: str, text: str) -> Worker:
    if key.startswith("talent"):
        return replace(worker, talents=(*worker.talents, *read_talents(text)))
    if key == "power" and re.fullmatch(r"[+-]?[0-5]", text):
        return replace(worker, power=int(text))
    if key == "size" and re.fullmatch(r"[0-9]{1,2}(\.[0-9]{1,3})?", text) and 0 < float(text) <= 20:
        return replace(worker, size=float(text))
    wanted = "a modifier from -5 to 5" if key == "power" else "a number up to 20, such as 0.5 or 2"
    raise BadInput(f"{worker.name}'s {key} cannot be {quoted(text)}. Give {wanted}.", "crew")


def read_crew(text: str, plain: Worker) -> list[Worker]:
    """`4 soldier, Brom size=2 power=4, Mira talents=Potion Brewing+Faith`. A name not in the library is `plain`."""
    parts, crew, library = _parts(text), list[Worker](), LIBRARY.names()
    if not 1 <= len(parts) <= MOST_KINDS:
        raise BadInput(f"crew has {len(parts)} entries. Give 1 to {MOST_KINDS}, as in 4 soldier, Brom.", "crew")
    for part in parts:
        head, *figures = map(str.strip, _FIGURE.split(part))
        name, count = _counted(head)
        if re.fullmatch(r"[0-9]{1,9}", name):
            name, count = plain.name, int(name)
        if not any(map(str.isalpha, name)) or re.search(r"[=:]|\b(size|power)\s*[+-]?[0-9]", name, re.IGNORECASE):
            raise BadInput(
                f"{quoted(part)} cannot be a builder. Write one as Brom size=2 power=4 talents=Faith.", "crew"
            )
        key = _singular(name, library)
        worker = Worker.of(LIBRARY.find(key)) if key else replace(plain, name=" ".join(name.split())[:80])
        for figure, value in zip(figures[::2], figures[1::2], strict=True):
            worker = _with_figure(worker, figure.lower(), value)
        if count == 0 or len(crew) + (count or 1) > MOST_PEOPLE:
            raise BadInput(f"crew cannot have {quoted(head)}. Give 1 to {MOST_PEOPLE:,} people in all.", "crew")
        crew += [worker] * (count or 1)
    return crew
