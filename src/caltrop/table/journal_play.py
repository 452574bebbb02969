"""Runs one command with a referee's dice, and keeps what came of it: an entry, or a question for the table."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

from pydantic import TypeAdapter

from caltrop.dice import answers as typed
from caltrop.dice.referee import Asks, Needs, Referee, never
from caltrop.dice.trace import Entry
from caltrop.errors import BadInput
from caltrop.table.journal import Command, Journal, Pending, Position, State

# Takes the dice, the state before and the command. Gives the state after, and lines for the log.
Act = Callable[[Referee, State, Command], tuple[State, Sequence[Any]]]
_TRACE = TypeAdapter(list[Entry])


def play(
    journal: Journal,
    at: Position,
    command: Command,
    act: Act,
    asks: Asks = never,
    answers: Iterable[int | str] = (),
    run: int | None = None,
) -> Position:
    """If `asks` stops the command, the position returned has it as `pending` and the state is unchanged.

    The dice depend on how many standing commands have rolled, so the same command after an undo rolls the same.
    A game in which secret commands must not shift open dice keeps a count of its own, and passes it as `run`.
    """
    dice = Referee(at.seed, answers, asks, at.rolled if run is None else run)
    try:
        state, lines = act(dice, at.state, command)
    except Needs as needs:
        pending = Pending(command=dict(command), answers=needs.answers, request=needs.request, trace=needs.trace)
        return journal.wait(at, pending)
    return journal.record(at, command, state, lines, dice.trace)


def answer(
    journal: Journal, at: Position, reply: str, act: Act, asks: Asks = never, run: int | None = None
) -> Position:
    """Carries the pending command on with what someone typed. A blank reply leaves it to Caltrop."""
    if not (pending := at.pending):
        raise BadInput("Nothing is waiting for an answer.")
    return play(journal, at, pending.command, act, asks, [*pending.answers, *typed.reply(reply, pending.request)], run)


def trace_to_json(trace: Iterable[Entry]) -> list[Any]:
    return list(_TRACE.dump_python(list(trace), mode="json"))


def trace_from_json(stored: object) -> list[Entry]:
    return _TRACE.validate_python(stored)
