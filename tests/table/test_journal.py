import copy
import random
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from caltrop.dice.referee import Referee, always
from caltrop.errors import BadInput
from caltrop.table.journal import Journal, Stale
from caltrop.table.journal_play import answer, play, trace_from_json, trace_to_json

START = {"gold": 0, "map": ["floor"] * 5}


@pytest.fixture
def journal():
    return Journal.create("Cellar", "scene", "harn", START, ["It begins."], seed=7)


def loot(dice, state, command):
    if command.get("roll", True):
        dice.choose(["chest", "sack"], 0, "Where")
        state["gold"] += dice.roll(3, 100, "gold")
    dice.note("Looted")
    return state, [f"{state['gold']} gold"]


def test_a_game_reopens_as_it_was_left(journal):
    journal.record(journal.now(), {"do": "dig"}, {"gold": 5, "hole": {"deep": True, "by": "Åsa 🐀"}}, ["Dug."])
    now = Journal(journal.id).now()
    assert (now.title, now.kind, now.game, now.seed, now.revision) == ("Cellar", "scene", "harn", 7, 1)
    assert now.state == {"gold": 5, "hole": {"deep": True, "by": "Åsa 🐀"}}
    assert [(e.command, e.lines) for e in journal.log()] == [({}, ["It begins."]), ({"do": "dig"}, ["Dug."])]


def test_undone_entries_stay_in_the_log_and_a_new_command_ends_redo(journal):
    for gold in (1, 2):
        journal.record(journal.now(), {}, {"gold": gold}, [gold])
    assert journal.undo(2).can_redo
    now = journal.record(journal.now(), {}, {"gold": 3}, [3])
    assert [(e.lines, e.undone) for e in journal.log(3)] == [([1], False), ([2], True), ([3], False)]
    assert [e.lines for e in journal.log(1, before=3)] == [[1]]
    with pytest.raises(BadInput, match="nothing to redo"):
        journal.redo(now.revision)
    assert journal.undo(now.revision).state == {"gold": 1}


def test_the_start_cannot_be_undone_or_overruled(journal):
    assert not journal.now().can_undo
    with pytest.raises(BadInput, match="nothing to undo"):
        journal.undo(0)
    with pytest.raises(BadInput, match="nothing to change"):
        journal.before_last(0)
    assert journal.now().revision == 0


@settings(max_examples=20)
@given(st.lists(st.sampled_from(["do", "do", "undo", "redo"]), max_size=14), st.integers(0, 99))
def test_any_history_matches_a_plain_list_of_states(steps, seed):
    rng = random.Random(seed)
    states = [{"tokens": {f"t{i}": {"at": i, "name": "x" * 90} for i in range(70)}, "cells": list(range(1500))}]
    journal, head = Journal.create("Model", "scene", "rqg", states[0]), 0
    for step in steps:
        now = journal.now()
        assert (now.can_undo, now.can_redo) == (head > 0, head < len(states) - 1)
        if step == "do":
            state = copy.deepcopy(states[head])
            state["tokens"][f"t{rng.randrange(80)}"] = {"at": rng.random()}
            del state["cells"][rng.randrange(900)]
            states[head + 1 :], head = [state], head + 1
            journal.record(now, {}, state)
        elif step == "undo" and now.can_undo:
            journal.undo(now.revision)
            head -= 1
        elif step == "redo" and now.can_redo:
            journal.redo(now.revision)
            head += 1
        reopened = Journal(journal.id).now().state
        assert reopened == states[head]
        assert list(reopened["tokens"]) == list(states[head]["tokens"])


def test_a_tab_that_fell_behind_changes_nothing(journal):
    first, second = journal.now(), journal.now()
    journal.record(first, {}, {"gold": 1})
    for late in (
        lambda: journal.record(second, {}, {"gold": 2}),
        lambda: play(journal, second, {}, loot, always),
        lambda: journal.new_dice(second),
        lambda: journal.undo(0),
        lambda: journal.now(0),
    ):
        with pytest.raises(Stale, match="another tab"):
            late()
    assert (journal.now().state, journal.now().revision) == ({"gold": 1}, 1)


def test_of_many_racing_commands_one_wins(journal):
    now = journal.now()

    def race(gold):
        try:
            return [journal.record(now, {}, {"gold": gold}).state]
        except Stale:
            return []

    with ThreadPoolExecutor(6) as pool:
        assert [state for won in pool.map(race, range(6)) for state in won] == [journal.now().state]


def test_the_same_command_after_an_undo_rolls_the_same_until_new_dice_are_asked_for(journal):
    def faces():
        return play(journal, journal.now(), {}, loot).last.trace[1].faces

    def undo():
        journal.undo(journal.now().revision)

    first, second = faces(), faces()
    assert first != second
    undo()
    play(journal, journal.now(), {"roll": False}, loot)  # A correction by hand must not shift the dice.
    assert faces() == second
    journal.new_dice(journal.before_last(journal.now().revision))
    fresh = [faces()]
    undo()
    assert faces() == fresh[0]
    journal.new_dice(journal.before_last(journal.now().revision))
    assert {*fresh, faces()} != {second}
    for _ in range(3):
        undo()
    assert faces() == first


def test_a_pending_command_survives_reopening_and_changes_nothing_until_it_ends(journal):
    play(journal, journal.now(), {"do": "loot"}, loot, always)
    now = Journal(journal.id).now()
    assert now.pending.request.options == ("chest", "sack")
    now = answer(journal, now, "sack", loot, always)
    assert (now.pending.request.dice, now.state) == ("3d100", START)
    with pytest.raises(BadInput, match="cannot show '101'"):
        answer(journal, journal.now(), "1 2 101", loot, always)
    now = answer(journal, Journal(journal.id).now(), "1 2 00", loot, always)
    assert (now.pending, now.state["gold"], now.last.command) == (None, 103, {"do": "loot"})
    assert (now.last.trace[0].chosen, now.last.trace[1].typed) == (1, True)
    with pytest.raises(BadInput, match="Nothing is waiting"):
        answer(journal, now, "1", loot)


def test_undo_calls_off_a_pending_command_before_it_takes_back_the_last(journal):
    play(journal, journal.now(), {}, loot, answers=[1, 1, 1])
    now = journal.undo(play(journal, journal.now(), {}, loot, always).revision)
    assert (now.pending, now.state["gold"]) == (None, 3)


def test_an_overruled_command_is_replaced_whole_or_not_at_all(journal):
    play(journal, journal.now(), {}, loot, answers=[1, 1, 1])
    with pytest.raises(BadInput):
        play(journal, journal.before_last(1), {}, loot, answers=[1, 1, 500])
    assert journal.now().state["gold"] == 3
    assert play(journal, journal.before_last(1), {}, loot, answers=[1, 1, 50]).state["gold"] == 52
    assert [entry.undone for entry in journal.log()] == [False, True, False]


def test_a_trace_goes_to_json_and_back():
    dice = Referee(1, ["#1", "=12"])
    loot(dice, {"gold": 0}, {})
    dice.roll(2, 6, "spot", "HS1", secret=True)
    assert trace_from_json(trace_to_json(dice.trace)) == dice.trace


def test_pictures_are_stored_once_and_outlast_undo(journal):
    journal.record(journal.now(), {}, START)
    name = journal.add_picture(b"\x89PNG...", "image/png")
    assert journal.add_picture(b"\x89PNG...", "image/png") == name
    journal.undo(1)
    assert journal.picture(name) == (b"\x89PNG...", "image/png")
    with pytest.raises(BadInput, match="Give a PNG"):
        journal.add_picture(b"<svg onload=...>", "image/svg+xml")
    with pytest.raises(BadInput, match="no picture"):
        journal.picture("other")


def test_moving_one_token_of_a_large_state_stores_little(journal):
    rng = random.Random(1)
    state = {"tokens": [{"at": 0, "noise": rng.randbytes(500).hex()} for _ in range(100)], "cells": [0] * 3600}
    now = journal.record(journal.now(), {}, state)
    before = journal.path.stat().st_size
    for move in range(30):
        state["tokens"][move]["at"] += 1
        now = journal.record(now, {}, state)
    assert (journal.path.stat().st_size - before) / 30 < 5000  # The tokens alone are 50,000 bytes of noise.


@pytest.mark.parametrize("title", ["", "  ", "x" * 121, "a\x00b"])
def test_a_bad_title_is_refused(journal, title):
    with pytest.raises(BadInput, match="cannot be a title"):
        journal.rename(title)


@pytest.mark.parametrize("id", ["../rulings/harn", "", ".import-1", "a/b", "a\\b"])
def test_an_id_cannot_leave_the_folder(id):
    with pytest.raises(BadInput, match="no saved game"):
        Journal(id)
