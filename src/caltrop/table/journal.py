"""A saved game: every command, its dice, and the state that it left. It knows no game's rules.

    journal = Journal.create("Rat cellar", "scene", "harn", state)      # Or Journal(id).
    now = journal.now(revision)     # Refuses a page that has fallen behind. Leave `revision` out just to look.
    now = journal.record(now, {"do": "move"}, new_state, ["Otto moves."])

`journal_play` runs a command that rolls dice, and `journal_shelf` lists, imports and exports saved games.
"""

import hashlib
import re
import secrets
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

from caltrop.dice import trace as traces
from caltrop.dice.stream import MOST_SEED, fresh_seed
from caltrop.errors import BadInput
from caltrop.home import home, write_whole
from caltrop.names import quoted
from caltrop.table import journal_file as file

Kind = Literal["fight", "scene"]
Command = Mapping[str, Any]  # Any JSON object.
State = dict[str, Any]  # Named parts, each any JSON value.
Seed = Annotated[int, Field(ge=0, le=MOST_SEED)]
SUFFIX = ".caltrop"
MOST_TITLE = 120
MOST_PICTURE = 64 * 2**20
PICTURE_TYPES = ("image/png", "image/jpeg", "image/webp", "image/gif")  # Not SVG, which can carry a script.


class Stale(BadInput):
    def __init__(self) -> None:
        super().__init__("The game has moved on, perhaps in another tab, so that was not done. Look again, and retry.")


class _Stored(BaseModel):
    model_config = ConfigDict(defer_build=True, extra="forbid", allow_inf_nan=False)


class Pending(_Stored):
    """A command that waits for a real die or a decision. Nothing of it has happened yet."""

    command: dict[str, Any]
    answers: list[str]
    request: traces.Request
    trace: list[traces.Entry]


class Story(_Stored):
    """What one command did."""

    command: dict[str, Any]
    lines: list[Any] = []  # JSON values, in whatever shape the game's log wants.
    trace: list[traces.Entry] = []


class Entry(Story):
    number: int  # Rises through the file, undone entries included.
    undone: bool


class About(_Stored):
    """All that undo leaves alone."""

    title: str = Field(min_length=1, max_length=MOST_TITLE)
    kind: Kind
    game: str = Field(pattern=r"^[a-z0-9-]{1,40}$")
    seed: Seed
    changed: float = Field(ge=0, le=2**33)  # In seconds since 1970.
    revision: int = Field(default=0, ge=0, le=2**53)
    head: int = 1  # The last entry that stands. SQLite's index has no checksum, so it is checked against this.
    pending: Pending | None = None
    new_dice: dict[int, Seed] = {}  # Seeds that the GM asked for, by the `rolled` at which each applies.


@dataclass(frozen=True, kw_only=True)
class Position:
    """The game at one moment. `state` is a fresh copy, which the caller may change and record."""

    title: str
    kind: Kind
    game: str
    revision: int
    state: State = field(repr=False)
    pending: Pending | None
    last: Entry  # The entry that left this state. The first one is the game's start, and cannot be undone.
    can_undo: bool
    can_redo: bool
    seed: int  # With `rolled`, picks the next command's dice.
    rolled: int  # How many of the commands that stand have rolled dice.


def folder() -> Path:
    return home() / "games"


def new_id() -> str:
    return secrets.token_hex(5)


def picture_name(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:24]


def checked_title(title: str) -> str:
    title = " ".join(title.split())
    if not 0 < len(title) <= MOST_TITLE or re.search(r"[\x00-\x1f\x7f\ud800-\udfff]", title):
        raise BadInput(f"{quoted(title)} cannot be a title. Give 1 to {MOST_TITLE} printable characters.", "title")
    return title


class Journal:
    """Holds nothing open, so it is cheap to make and safe in any thread. Each change is on disk when it returns."""

    def __init__(self, id: str) -> None:
        if not re.fullmatch(r"[\w(][\w ().-]{0,99}", id):
            raise BadInput(f"There is no saved game called {quoted(id)}. Pick one on the home page.")
        self.id, self.path = id, folder() / f"{id}{SUFFIX}"
        self.name = f"The saved game {id}"  # For messages.

    @classmethod
    def create(
        cls, title: str, kind: Kind, game: str, state: State, lines: Sequence[Any] = (), seed: int | None = None
    ) -> "Journal":
        if seed is not None and not 0 <= seed <= MOST_SEED:
            raise BadInput(f"{quoted(seed)} cannot be a seed. Give 0 to {MOST_SEED}.", "seed")
        seed = fresh_seed() if seed is None else seed
        about = About(title=checked_title(title), kind=kind, game=game, seed=seed, changed=time.time())
        journal = cls(new_id())
        with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
            file.lay_out(db)
            db.execute("INSERT INTO game VALUES (?)", (file.pack(about.model_dump()),))
            _append(db, Story(command={}, lines=list(lines)), state, 0)
            try:
                write_whole(journal.path, db.serialize())
            except OSError as error:
                raise file.disk_fault("The new game", error.strerror) from None
        return journal

    def about(self) -> About:
        """Quick, as it loads no state: enough to list the game, or to see whether its revision has changed."""
        with self._open() as db:
            return read_about(db)

    def now(self, revision: int | None = None) -> Position:
        with self._open() as db:
            return read_position(db, _current(db, revision))

    def before_last(self, revision: int) -> Position:
        """The game without its last command. Recording from here undoes that command, in the same write."""
        with self._open() as db:
            about = _current(db, revision)
            if about.head == 1:
                raise BadInput("Nothing has happened yet, so there is nothing to change.")
            about.pending = None
            return read_position(db, about, back=1)

    def log(self, most: int | None = None, before: int | None = None) -> list[Entry]:
        """The latest entries, oldest first, with the undone ones among them."""
        with self._open() as db:
            rows = db.execute(
                "SELECT number, status, story FROM entries WHERE number < ? ORDER BY number DESC LIMIT ?",
                (2**62 if before is None else before, -1 if most is None else most),
            )
            return [read_entry(*row) for row in rows][::-1]

    def record(
        self,
        at: Position,
        command: Command,
        state: State,
        lines: Iterable[Any] = (),
        trace: Iterable[traces.Entry] = (),
    ) -> Position:
        """Adds a finished command. Whatever was undone can no longer be redone, but stays in the log."""
        story = Story(command=dict(command), lines=list(lines), trace=list(trace))
        rolled = any(isinstance(entry, traces.Roll) for entry in story.trace)
        with self._change(at.revision) as (db, about):
            _undo_after(db, at.last.number)
            db.execute("UPDATE entries SET status = 'dropped' WHERE status = 'undone'")
            _append(db, story, state, at.rolled + rolled)
            about.pending = None
            return read_position(db, about)

    def wait(self, at: Position, pending: Pending) -> Position:
        with self._change(at.revision) as (db, about):
            _undo_after(db, at.last.number)
            about.pending = pending
            return read_position(db, about)

    def undo(self, revision: int) -> Position:
        """Calls off the pending command if there is one, and else takes back the last."""
        with self._change(revision) as (db, about):
            if about.pending:
                about.pending = None
            elif about.head == 1:
                raise BadInput("There is nothing to undo.")
            else:
                _undo_after(db, about.head - 1)
            return read_position(db, about)

    def redo(self, revision: int) -> Position:
        with self._change(revision) as (db, about):
            if (number := _next_undone(db)) is None:
                raise BadInput("There is nothing to redo.")
            db.execute("UPDATE entries SET status = 'done' WHERE number = ?", (number,))
            about.pending = None
            return read_position(db, about)

    def new_dice(self, at: Position) -> Position:
        """Goes back to `at`, where the next command to roll will get other dice than it had."""
        with self._change(at.revision) as (db, about):
            _undo_after(db, at.last.number)
            about.new_dice[at.rolled], about.pending = fresh_seed(), None
            return read_position(db, about)

    def rename(self, title: str) -> None:
        """Leaves the revision alone, since no open page's next command depends on the title."""
        with self._open(writing=True) as db:
            about = read_about(db)
            about.title = checked_title(title)
            _write_about(db, about)

    def add_picture(self, content: bytes, media_type: str) -> str:
        """Stores a picture outside the undo history, and returns the name for a state to hold."""
        if media_type not in PICTURE_TYPES or len(content) > MOST_PICTURE:
            raise BadInput(
                f"That picture cannot be kept. Give a PNG, JPEG, WebP or GIF of up to {MOST_PICTURE >> 20} MB."
            )
        name = picture_name(content)
        with self._open(writing=True) as db:
            db.execute("INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", (name, media_type, content))
        return name

    def picture(self, name: str) -> tuple[bytes, str]:
        """Its content and media type."""
        with self._open() as db:
            row = db.execute("SELECT content, media_type FROM pictures WHERE name = ?", (name,)).fetchone()
            if row is None or row[1] not in PICTURE_TYPES:
                raise BadInput(f"This game has no picture called {quoted(name)}.")
            return bytes(row[0]), row[1]

    @contextmanager
    def _open(self, writing: bool = False) -> Iterator[sqlite3.Connection]:
        with file.opened(self.path, self.name, writing) as db:
            yield db

    @contextmanager
    def _change(self, revision: int) -> Iterator[tuple[sqlite3.Connection, About]]:
        """The revision is checked under SQLite's write lock, so of two tabs or processes only one can win."""
        with self._open(writing=True) as db:
            about = _current(db, revision)
            about.revision, about.changed = revision + 1, time.time()
            yield db, about
            about.head = _head(db)
            _write_about(db, about)


def read_about(db: sqlite3.Connection) -> About:
    with file.reading():
        about = About.model_validate(file.unpack(db.execute("SELECT about FROM game").fetchone()[0]))
        if about.head != _head(db):
            raise file.Damaged
        return about


def read_entry(number: int, status: str, story: bytes) -> Entry:
    with file.reading():
        return Entry(number=number, undone=status != "done", **file.unpack(story))


def read_position(db: sqlite3.Connection, about: About, back: int = 0) -> Position:
    with file.reading():
        number, rolled, story, state = db.execute(
            "SELECT number, rolled, story, state FROM entries WHERE status = 'done'"
            " ORDER BY number DESC LIMIT 1 OFFSET ?",
            (back,),
        ).fetchone()
        return Position(
            title=about.title,
            kind=about.kind,
            game=about.game,
            revision=about.revision,
            state=file.load_state(db, state),
            pending=about.pending,
            last=read_entry(number, "done", story),
            can_undo=number > 1 or about.pending is not None,
            can_redo=_next_undone(db) is not None,
            seed=about.new_dice.get(rolled, about.seed),
            rolled=int(rolled),
        )


def _current(db: sqlite3.Connection, revision: int | None) -> About:
    about = read_about(db)
    if revision is not None and revision != about.revision:
        raise Stale
    return about


def _write_about(db: sqlite3.Connection, about: About) -> None:
    db.execute("UPDATE game SET about = ?", (file.pack(about.model_dump()),))


def _append(db: sqlite3.Connection, story: Story, state: State, rolled: int) -> None:
    db.execute(
        "INSERT INTO entries (status, rolled, story, state) VALUES ('done', ?, ?, ?)",
        (rolled, file.pack(story.model_dump()), file.store_state(db, state)),
    )


def _head(db: sqlite3.Connection) -> int:
    return int(db.execute("SELECT coalesce(max(number), 1) FROM entries WHERE status = 'done'").fetchone()[0])


def _next_undone(db: sqlite3.Connection) -> Any:
    return db.execute("SELECT min(number) FROM entries WHERE status = 'undone'").fetchone()[0]


def _undo_after(db: sqlite3.Connection, number: int) -> None:
    db.execute("UPDATE entries SET status = 'undone' WHERE status = 'done' AND number > ?", (number,))
