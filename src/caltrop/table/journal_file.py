"""The SQLite file under a journal: its tables, its faults in plain words, and how states are packed into it."""

import hashlib
import json
import math
import sqlite3
import zlib
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from caltrop.errors import BadInput

FORMAT = 1
MARK = 0x43414C54  # "CALT", as SQLite's application ID.
MOST_JSON = 32 * 2**20
SLICED_OVER, SLICES = 4096, 32
TABLES = (
    "CREATE TABLE game (about BLOB NOT NULL)",
    "CREATE TABLE entries (number INTEGER PRIMARY KEY, status TEXT NOT NULL, rolled INTEGER NOT NULL,"
    " story BLOB NOT NULL, state BLOB NOT NULL)",
    "CREATE INDEX by_status ON entries (status, number)",
    "CREATE TABLE pieces (number INTEGER PRIMARY KEY, digest BLOB NOT NULL UNIQUE, json BLOB NOT NULL)",
    "CREATE TABLE pictures (name TEXT PRIMARY KEY, media_type TEXT NOT NULL, content BLOB NOT NULL)",
)


class Damaged(BadInput):
    def __init__(self, name: str = "This saved game") -> None:
        super().__init__(f"{name} is damaged, or is no Caltrop saved game. Import a copy that you exported.")


@contextmanager
def opened(path: Path, name: str, writing: bool = False) -> Iterator[sqlite3.Connection]:
    """One transaction, on disk when the block ends. Each has its own connection, so any thread may call this."""
    if not path.is_file():
        raise BadInput(f"{name} is not there. It may have been deleted: pick another on the home page.")
    try:
        with closing(connect(path)) as db:
            db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            _check_format(db, name)
            yield db
            db.execute("COMMIT")
    except sqlite3.Error as error:
        raise refusal(error, name) from None
    except Damaged:
        raise Damaged(name) from None


def connect(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=rw", uri=True, isolation_level=None)


@contextmanager
def reading() -> Iterator[None]:
    """Around code that takes stored data apart. Data of the wrong shape means a damaged save."""
    try:
        yield
    except BadInput:
        raise
    except (ValueError, TypeError, LookupError, AttributeError, OverflowError, RecursionError, zlib.error):
        raise Damaged from None


def refusal(error: sqlite3.Error, name: str) -> BadInput:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_FULL | sqlite3.SQLITE_IOERR | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_READONLY:
            return disk_fault(name, str(error))
        case sqlite3.SQLITE_BUSY:
            return BadInput(f"{name} is held by another program. Nothing was changed: close that, and try again.")
    return Damaged(name)


def disk_fault(name: str, reason: str | None) -> BadInput:
    return BadInput(
        f"{name} could not be saved ({reason}). Nothing was changed. "
        "Free some disk space, check that the folder can be written to, and try again."
    )


def _check_format(db: sqlite3.Connection, name: str) -> None:
    (mark,), (version,) = db.execute("PRAGMA application_id").fetchone(), db.execute("PRAGMA user_version").fetchone()
    if mark == MARK and version > FORMAT:
        raise BadInput(f"{name} was saved by a newer Caltrop (format {version}). Upgrade Caltrop to open it.")
    if (mark, version) != (MARK, FORMAT):
        raise Damaged(name)


def lay_out(db: sqlite3.Connection) -> None:
    for statement in (f"PRAGMA application_id = {MARK}", f"PRAGMA user_version = {FORMAT}", *TABLES):
        db.execute(statement)


def _text(value: object) -> bytes:
    text = json.dumps(value, separators=(",", ":"), allow_nan=False).encode()
    if len(text) > MOST_JSON:
        raise BadInput(f"That would save more than {MOST_JSON >> 20} MB at once. Nothing was changed: make it smaller.")
    return text


def pack(value: object) -> bytes:
    return zlib.compress(_text(value))


def inflate(packed: bytes, most: int = MOST_JSON) -> bytes:
    """Bounded, because an imported file could inflate a thousandfold. zlib's checksum catches a flipped bit."""
    reader = zlib.decompressobj()
    text = reader.decompress(packed, most + 1)
    if len(text) > most or not reader.eof:
        raise ValueError("cut short, or too large")
    return text


def unpack(packed: bytes) -> Any:
    return json.loads(inflate(packed))


def digest(text: bytes) -> bytes:
    return hashlib.sha256(text).digest()[:16]


def store_state(db: sqlite3.Connection, state: Mapping[str, Any]) -> bytes:
    """Stores each piece of the state that the file lacks, and returns the packed list of them all."""
    parts = {name: _pieces(part) for name, part in state.items()}
    if sum(len(text) for pieces in parts.values() for text in pieces) > MOST_JSON:
        raise BadInput(f"A game cannot hold more than {MOST_JSON >> 20} MB. Nothing was changed: make it smaller.")
    return pack({name: [_store_piece(db, text) for text in pieces] for name, pieces in parts.items()})


def _pieces(part: Any) -> list[bytes]:
    """A large list or dict is cut in slices, so that moving one token does not store the other 99 again."""
    if not (part and isinstance(part, dict | list | tuple)):
        return [_text(part)]
    shape, items = (dict, list(part.items())) if isinstance(part, dict) else (list, part)
    step = math.ceil(len(items) / SLICES)
    slices = [_text(shape(items[start : start + step])) for start in range(0, len(items), step)]
    return slices if sum(map(len, slices)) > SLICED_OVER else [_text(part)]


def _store_piece(db: sqlite3.Connection, text: bytes) -> int | None:
    key = digest(text)
    if known := db.execute("SELECT number FROM pieces WHERE digest = ?", (key,)).fetchone():
        return int(known[0])
    return db.execute("INSERT INTO pieces (digest, json) VALUES (?, ?)", (key, zlib.compress(text))).lastrowid


def load_state(db: sqlite3.Connection, packed: bytes) -> dict[str, Any]:
    state: dict[str, Any] = {}
    room = MOST_JSON
    for name, numbers in unpack(packed).items():
        for number in numbers:
            text = inflate(db.execute("SELECT json FROM pieces WHERE number = ?", (number,)).fetchone()[0], room)
            room -= len(text)
            piece = json.loads(text)
            if name not in state:
                state[name] = piece
            elif isinstance(piece, dict):
                state[name].update(piece)
            else:
                state[name].extend(piece)
    return state
