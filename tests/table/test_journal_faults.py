"""Crashes, full disks, damaged files and strangers' files."""

import errno
import os
import sqlite3
import subprocess
import sys
import time
import zlib
from contextlib import closing

import pytest

from caltrop.errors import BadInput
from caltrop.table import journal_file, journal_shelf
from caltrop.table.journal import Journal, Stale, folder
from caltrop.table.journal_shelf import bring_in, delete, export, saved_games

COUNTER = """
import os, sys
from caltrop.table.journal import Journal, Stale
journal = Journal(sys.argv[1])
while True:
    now = journal.now()
    try:
        count = now.state["count"] + 1
        journal.record(now, {}, {"count": count, "noise": os.urandom(20_000).hex()}, [count])
    except Stale:
        continue
    print(count, flush=True)
"""
# A state larger than SQLite's cache is written to the file before the commit, which this process never reaches.
HANGS_MID_WRITE = """
import os, sys, time
from caltrop.table import journal
def hang(db, about):
    print("writing", flush=True)
    time.sleep(60)
journal._write_about = hang
game = journal.Journal(sys.argv[1])
game.record(game.now(), {}, {"count": -1, "noise": os.urandom(3_000_000).hex()})
"""


@pytest.fixture
def journal():
    journal = Journal.create("Cellar", "fight", "harn", {"count": 0})
    journal.record(journal.now(), {"do": "count"}, {"count": 1}, [1])
    return journal


@pytest.fixture
def start(journal):
    children = []

    def start(program):
        children.append(
            subprocess.Popen([sys.executable, "-c", program, journal.id], stdout=subprocess.PIPE, text=True)
        )
        return children[-1]

    yield start
    for child in children:
        child.kill()
        child.communicate()


def altered(journal, statement, *values):
    with closing(sqlite3.connect(":memory:", isolation_level=None)) as db:
        db.deserialize(export(journal))
        db.execute(statement, values)
        return db.serialize()


def test_a_kill_in_the_middle_of_a_write_leaves_the_game_as_it_was(journal, start):
    size = journal.path.stat().st_size
    child = start(HANGS_MID_WRITE)
    assert child.stdout.readline() == "writing\n"
    child.kill()
    child.wait()
    assert journal.path.stat().st_size > size
    assert journal.now().state == {"count": 1}
    assert journal.record(journal.now(), {}, {"count": 2}).revision == 2


def test_two_processes_killed_at_any_moment_lose_nothing_shown_and_overwrite_nothing(journal, start):
    children = [start(COUNTER), start(COUNTER)]
    shown = [int(child.stdout.readline()) for child in children]
    time.sleep(0.2)
    for child in children:
        child.kill()
    shown += [int(count) for child in children for count in child.stdout]
    count = journal.now().state["count"]
    assert len(set(shown)) == len(shown)
    assert max(shown) <= count
    assert [entry.lines for entry in journal.log()[1:]] == [[n] for n in range(1, count + 1)]
    assert bring_in(export(journal)).now().state["count"] == count


def test_a_full_disk_refuses_the_command_and_keeps_the_game(journal, monkeypatch):
    def cramped(path, connect=journal_file.connect):
        db = connect(path)
        db.execute("PRAGMA max_page_count = 1")  # The file cannot grow.
        return db

    big = {"count": 2, "noise": os.urandom(50_000).hex()}
    with monkeypatch.context() as patch:
        patch.setattr(journal_file, "connect", cramped)
        with pytest.raises(BadInput, match=r"disk is full.*Nothing was changed"):
            journal.record(journal.now(), {}, big)
        assert (journal.now().state, journal.now().revision) == ({"count": 1}, 1)
    assert journal.record(journal.now(), {}, big).state == big


def test_a_full_disk_leaves_no_half_made_game(journal, monkeypatch):
    def full(handle):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr(os, "fsync", full)
    for make in (lambda: Journal.create("New", "fight", "harn", {}), lambda: bring_in(export(journal))):
        with pytest.raises(BadInput, match="No space left"):
            make()
    assert list(folder().iterdir()) == [journal.path]


def test_games_are_listed_latest_first_and_a_damaged_one_does_not_break_the_list(journal):
    later = Journal.create("Later", "scene", "rqg", {})
    later.rename("  The   ford ")
    (folder() / "broken.caltrop").write_bytes(export(journal)[:5000])
    first, second, broken = saved_games()
    assert (first.about.title, second.about.title, broken.about) == ("The ford", "Cellar", None)
    assert "broken is damaged" in broken.fault
    delete(Journal("broken"))
    delete(later)
    assert [saved.id for saved in saved_games()] == [journal.id]
    with pytest.raises(BadInput, match="deleted"):
        later.now()


def test_a_flipped_byte_is_refused_or_harmless(journal):
    sound, refusals = export(journal), 0
    for place in (place for place, byte in enumerate(sound) if byte and not 100 <= place < 4096):  # Not the SQL text.
        journal.path.write_bytes(sound[:place] + bytes([sound[place] ^ 0x10]) + sound[place + 1 :])
        try:
            state = journal.now().state
        except BadInput:
            refusals += 1
        else:
            assert state == {"count": 1}
    assert refusals > 50


def test_an_import_is_a_separate_game_with_its_history_and_pictures(journal):
    picture = journal.add_picture(b"pixels", "image/webp")
    twin = bring_in(export(journal))
    assert (twin.log(), twin.picture(picture)) == (journal.log(), (b"pixels", "image/webp"))
    assert twin.undo(1).state == {"count": 0}
    assert journal.now().state == {"count": 1}
    with pytest.raises(Stale):
        twin.undo(1)


@pytest.mark.parametrize(
    "change",
    [
        ["CREATE TRIGGER trap AFTER INSERT ON entries BEGIN DELETE FROM pieces; END"],
        ["PRAGMA application_id = 0"],
        ["DELETE FROM pieces WHERE number = 1"],
        ["DELETE FROM entries WHERE number = 1"],
        ["UPDATE entries SET story = ? WHERE number = 1", zlib.compress(b"[" * 100_000)],
        ["UPDATE entries SET status = 'lost' WHERE number = 2"],
        ["UPDATE pieces SET json = ? WHERE number = 1", zlib.compress(b"99")],
        ["UPDATE pieces SET json = ?", zlib.compress(b" " * (journal_file.MOST_JSON + 1), 1)],
        ["UPDATE game SET about = ?", zlib.compress(b'{"title": 5}')],
        ["INSERT INTO pictures VALUES ('a', 'text/html', x'00')"],
    ],
    ids=lambda change: change[0][:40],
)
def test_an_unsound_import_is_refused_and_leaves_nothing(journal, change):
    with pytest.raises(BadInput, match="That file is damaged"):
        bring_in(altered(journal, *change))
    assert list(folder().iterdir()) == [journal.path]


@pytest.mark.parametrize("content", [b"", b"title: not a game\n" * 400])
def test_another_kind_of_file_is_refused(content):
    with pytest.raises(BadInput, match="no Caltrop saved game"):
        bring_in(content)


@pytest.mark.parametrize("limit", ["MOST_FILE", "MOST_INFLATED", "MOST_ENTRIES"])
def test_an_import_past_a_limit_is_refused(journal, monkeypatch, limit):
    monkeypatch.setattr(journal_shelf, limit, 1)
    with pytest.raises(BadInput, match="the most that"):
        bring_in(export(journal))


def test_a_newer_format_is_refused_by_name(journal):
    newer = altered(journal, "PRAGMA user_version = 2")
    with pytest.raises(BadInput, match=r"newer Caltrop \(format 2\)"):
        bring_in(newer)
    journal.path.write_bytes(newer)
    assert "Upgrade Caltrop" in saved_games()[0].fault
    assert journal.path.read_bytes() == newer
