"""A file in place of a creature's name, on the command line only."""

from pathlib import Path

from caltrop import games
from caltrop.errors import BadInput
from caltrop.formats.found import Found, Hints
from caltrop.formats.reading import read_file
from caltrop.names import MOST_LISTED, find, slug

__all__ = ["Hints", "creatures_in", "lend"]
PICK = "#"  # As in party.csv#rurik.


def creatures_in(text: str, hints: Hints) -> list[Found]:
    """Every creature in a file, or the one that it picks."""
    file, picked = (text, "") if Path(text).exists() or PICK not in text else text.rsplit(PICK, 1)
    reading = read_file(Path(file).expanduser(), hints)
    ours = {slug(found.creature.name): found for found in reading.creatures if hints.game in ("", found.game)}
    if not ours:
        held = "a map" if reading.map else f"for {games.game(reading.creatures[0].game).title}"
        raise BadInput(f"{file} is {held}. Give a file of {hints.game or 'the game'}'s creatures.")
    chosen = [find(picked, ours, f"creature in {file}")] if picked else ours.values()
    return [found._replace(assumed=(*reading.notes, *found.assumed)) for found in chosen]


def lend(text: str, hints: Hints) -> Found:
    """Makes the file's creature findable by the text that named the file."""
    try:
        found, *others = creatures_in(text, hints)
    except BadInput as error:
        if error.option != "size":
            raise
        raise BadInput(f"{error} Give --size, or import it first with `caltrop import FILE --size SIZE`.") from None
    if others:
        names = [slug(one.creature.name) for one in (found, *others)]
        raise BadInput(
            f"{text} has {len(names)} creatures: {', '.join(names[:MOST_LISTED])}. "
            f"Pick one, as in {text}{PICK}{names[0]}."
        )
    games.game(found.game).library.lend(text, found.creature)
    return found
