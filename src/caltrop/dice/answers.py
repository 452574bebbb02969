"""What people type when they roll real dice.

An answer is short text, so a list of them fits in a form, a URL or a saved game: `5` is a face, `=12` the total
of a sum, `#1` an option by index, and `?` leaves one roll or decision to Caltrop.
"""

import re

from caltrop.dice.trace import Decision, Request, Throw
from caltrop.errors import BadInput
from caltrop.names import find, quoted

AUTO, TOTAL, OPTION = "?", "=", "#"


def split(text: str) -> list[str]:
    return re.findall(r"[^\s,;+]+", text)


def _number(text: str) -> int:
    """-1, which no die shows, for anything but digits."""
    return int(text) if re.fullmatch(r"[0-9]{1,9}", text) else -1


def face(answer: str, throw: Throw) -> int:
    number = _number(answer)
    if number == 0 and throw.sides in (10, 100):  # These dice print their top face as 0 and 00.
        return throw.sides
    if not 1 <= number <= throw.sides:
        raise BadInput(f"A d{throw.sides} ({throw.why}) cannot show {quoted(answer)}. Give 1 to {throw.sides}.")
    return number


def total(answer: str, throw: Throw) -> int:
    given, most = answer.removeprefix(TOTAL), throw.count * throw.sides
    if not throw.count <= _number(given) <= most:
        raise BadInput(f"{throw.dice} ({throw.why}) cannot total {quoted(given)}. Give {throw.count} to {most}.")
    return int(given)


def option(answer: str, decision: Decision) -> int:
    index = _number(answer.removeprefix(OPTION))
    if not 0 <= index < len(decision.options):
        raise BadInput(f"{quoted(answer)} is no option for '{decision.why}'. Choose {', '.join(decision.options)}.")
    return index


def reply(text: str, request: Request) -> list[str]:
    """The checked answers in one typed reply. A blank reply leaves it to Caltrop."""
    parts = split(text)
    if parts in ([], [AUTO]):
        return [AUTO]
    if isinstance(request, Decision):
        if 1 <= _number(text.strip()) <= len(request.options):
            return [f"{OPTION}{int(text.strip()) - 1}"]
        return [f"{OPTION}{find(text.strip(), {name: i for i, name in enumerate(request.options)}, 'option')}"]
    if len(parts) == request.count:
        return [str(face(part.removeprefix(TOTAL), request)) for part in parts]
    if len(parts) == 1:
        return [f"{TOTAL}{total(parts[0], request)}"]
    wanted = "one face" if request.count == 1 else f"{request.count} faces or their total"
    raise BadInput(f"{quoted(text)} is {len(parts)} numbers. {request.dice} ({request.why}) needs {wanted}.")
