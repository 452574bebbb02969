"""All the saved games: list them, delete one, and carry one to another machine as a single file."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass

from caltrop.errors import BadInput
from caltrop.home import write_whole
from caltrop.table import journal_file as file
from caltrop.table.journal import (
    MOST_PICTURE,
    PICTURE_TYPES,
    SUFFIX,
    About,
    Journal,
    checked_title,
    folder,
    new_id,
    read_about,
    read_entry,
    read_position,
)

MOST_FILE = 256 * 2**20
MOST_INFLATED = 2**30
MOST_ENTRIES = 200_000


@dataclass(frozen=True)
class Saved:
    id: str
    about: About | None  # None if it cannot be opened, and then `fault` says why.
    fault: str = ""


def saved_games() -> list[Saved]:
    """The latest played first, and those that cannot be opened last."""
    found = []
    for path in folder().glob(f"*{SUFFIX}"):
        with suppress(BadInput):  # A file whose name can be no ID is not ours.
            found.append(_look_at(Journal(path.stem)))
    return sorted(found, key=lambda saved: (-saved.about.changed if saved.about else 1, saved.id))


def _look_at(journal: Journal) -> Saved:
    try:
        return Saved(journal.id, journal.about())
    except BadInput as error:
        return Saved(journal.id, None, str(error))


def delete(journal: Journal) -> None:
    try:
        journal.path.unlink(missing_ok=True)
        journal.path.with_name(f"{journal.path.name}-journal").unlink(missing_ok=True)  # SQLite's, after a crash.
    except OSError as error:
        raise BadInput(f"{journal.path} could not be deleted: {error.strerror}.") from None


def export(journal: Journal) -> bytes:
    with file.opened(journal.path, journal.name) as db:
        return db.serialize()


def bring_in(content: bytes) -> Journal:
    """Imports an exported game under a new ID, so it replaces nothing. A file that fails a check leaves nothing."""
    if len(content) > MOST_FILE:
        raise BadInput(f"That file is over {MOST_FILE >> 20} MB, the most that a saved game can be imported at.")
    journal = Journal(new_id())
    draft = journal.path.with_name(f".import-{journal.id}")
    try:
        write_whole(draft, content)
        with file.opened(draft, "That file") as db, file.reading():
            _check(db)
        draft.replace(journal.path)
    except OSError as error:
        raise file.disk_fault("That file", error.strerror) from None
    finally:
        with suppress(OSError):
            draft.unlink()
    return journal


def _check(db: sqlite3.Connection) -> None:
    # The tables come first: a view or a trigger in a stranger's file would run when we read or write.
    _require({sql for (sql,) in db.execute("SELECT sql FROM sqlite_master") if sql} == set(file.TABLES))
    _require(db.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",))
    _require(db.execute("SELECT count(*) FROM game").fetchone() == (1,))
    _require(db.execute("SELECT min(number), status FROM entries").fetchone() == (1, "done"))
    (last,) = db.execute("SELECT max(number) FROM entries").fetchone()
    if last > MOST_ENTRIES:
        raise BadInput(f"That game has more than {MOST_ENTRIES:,} commands, the most that can be imported.")
    about = read_about(db)
    checked_title(about.title)
    read_position(db, about)
    _check_history(db)
    for media_type, kind, size in db.execute("SELECT media_type, typeof(content), length(content) FROM pictures"):
        _require(media_type in PICTURE_TYPES and kind == "blob" and size <= MOST_PICTURE)


def _check_history(db: sqlite3.Connection) -> None:
    room, pieces = MOST_INFLATED, set()

    def inflated(packed: bytes) -> bytes:
        nonlocal room
        text = file.inflate(packed)
        if (room := room - len(text)) < 0:
            raise BadInput(f"That game unpacks to more than {MOST_INFLATED >> 30} GB, the most that can be imported.")
        return text

    for number, digest, packed in db.execute("SELECT number, digest, json FROM pieces"):
        _require(file.digest(inflated(packed)) == digest)
        pieces.add(number)
    for number, status, rolled, story, state in db.execute("SELECT number, status, rolled, story, state FROM entries"):
        _require(status in ("done", "undone", "dropped") and 0 <= rolled < number)
        inflated(story), inflated(state)
        read_entry(number, status, story)
        _require(all(pieces.issuperset(numbers) for numbers in file.unpack(state).values()))


def _require(sound: bool) -> None:
    if not sound:
        raise file.Damaged
