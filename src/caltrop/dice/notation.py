"""Plain dice as people write them, such as `1D4+1d(14/3)`, `d%` and `4d6k3`, and the rule that rolls them."""

import functools
from enum import IntEnum
from typing import Any, NamedTuple

from lark import Lark, Token, Tree, UnexpectedInput

from caltrop.dice.rule import Dice, record
from caltrop.errors import BadInput
from caltrop.names import quoted

MOST_TEXT, MOST_DEPTH, MOST_DICE, MOST_SIDES, MOST_VALUE = 200, 50, 1000, 1_000_000, 10**12
FORMS = "Write dice like 2d6+3, d%, 4d6k3, 2d20kl1 or 1d(14/3)."
GRAMMAR = r"""
?start: product | start "+" product -> add | start "-" product -> subtract
?product: signed | product ("*" | "x"i) signed -> multiply | product "/" signed -> divide
?signed: dice | "-" signed -> negate | "+" signed
?dice: atom | [atom] "d"i (atom | PERCENT) [KEEP [atom]] -> roll
?atom: NUMBER -> number | "(" start ")"
PERCENT: "%"
KEEP: /k[hl]?/i
NUMBER: /[0-9]+/
%ignore /\s+/
"""
TYPOGRAPHY = str.maketrans("×−–÷", "*--/")


class Op(IntEnum):
    NUMBER = 0
    ADD = 1
    SUBTRACT = 2
    MULTIPLY = 3
    DIVIDE = 4
    ROLL = 5
    KEEP_HIGHEST = 6
    KEEP_LOWEST = 7


@record
class Term:
    op: Op
    parts: "list[Term]"
    low: int  # No roll of it is lower, or higher, or takes more dice.
    high: int
    dice: int = 0


class Total(NamedTuple):
    total: int


def keep(dice: Dice, count: int, sides: int, kept: int, highest: bool) -> int:
    best: tuple[int, ...] = ()
    for _ in range(count):
        face = dice.roll(1, sides, f"{count}d{sides}, keeping the {'highest' if highest else 'lowest'} {kept}")
        best = tuple(sorted(best + (face,), reverse=highest)[:kept])  # noqa: RUF005
    return sum(best)


def work_out(op: Op, left: int, right: int) -> int:
    if op == Op.ADD:
        return left + right
    if op == Op.SUBTRACT:
        return left - right
    return left * right if op == Op.MULTIPLY else left // right


def value_of(dice: Dice, term: Term) -> int:
    if term.op == Op.NUMBER:
        return term.low
    left, right = value_of(dice, term.parts[0]), value_of(dice, term.parts[1])
    if term.op == Op.ROLL:
        return dice.roll(left, right, "Dice")
    if term.op >= Op.KEEP_HIGHEST:
        return keep(dice, left, right, value_of(dice, term.parts[2]), term.op == Op.KEEP_HIGHEST)
    return work_out(term.op, left, right)


def total_of(dice: Dice, term: Term) -> Total:
    return Total(value_of(dice, term))


@functools.cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr")


def parse(text: str) -> Term:
    """Refuses anything that could go past a limit, whatever the dice show, so that no roll fails half way."""
    try:
        if len(text) > MOST_TEXT:
            raise BadInput(f"is too long. Give at most {MOST_TEXT} characters.")
        return _term(_parser().parse(text.translate(TYPOGRAPHY)), 0)
    except UnexpectedInput as error:
        ended = getattr(error, "token", None) == "" or error.pos_in_stream is None
        where = "ends too soon" if ended else f"has an unexpected {quoted(text[error.pos_in_stream or 0])}"
        raise BadInput(f"{quoted(text)} {where}. {FORMS}", "expression") from None
    except BadInput as error:
        raise BadInput(f"{quoted(text)} {error}", "expression") from None


def _number(value: int) -> Term:
    return Term(Op.NUMBER, [], value, value)


def _term(node: Tree[Token], depth: int) -> Term:
    if depth > MOST_DEPTH:
        raise BadInput(f"has too many parts. Give at most {MOST_DEPTH}.")
    parts: list[Any] = [_term(part, depth + 1) if isinstance(part, Tree) else part for part in node.children]
    if node.data == "number":
        term = _number(int(parts[0]))
    elif node.data == "roll":
        term = _roll(*parts)
    elif node.data == "negate":
        term = _sum(Op.SUBTRACT, _number(0), *parts)
    else:
        term = _sum(Op[node.data.upper()], *parts)
    if term.dice > MOST_DICE:
        raise BadInput(f"can roll {term.dice:,} dice. Roll at most {MOST_DICE:,}.")
    if max(term.high, -term.low) > MOST_VALUE:
        raise BadInput(f"can come to too much. Keep every part within {MOST_VALUE:,}.")
    return term


def _sum(op: Op, left: Term, right: Term) -> Term:
    if op == Op.DIVIDE and right.low <= 0 <= right.high:
        raise BadInput("could divide by 0. Divide by something that stays above it.")
    corners = [work_out(op, a, b) for a in (left.low, left.high) for b in (right.low, right.high)]
    return Term(op, [left, right], min(corners), max(corners), left.dice + right.dice)


def _roll(count: Term | None, sides: Term | Token, how: Token | None, kept: Term | None) -> Term:
    count, die = count or _number(1), sides if isinstance(sides, Term) else _number(100)
    kept = (kept or _number(1)) if how else count
    if not 1 <= die.low <= die.high <= MOST_SIDES:
        raise BadInput(f"can ask for a d{die.low if die.low < 1 else die.high}. A die has 1 to {MOST_SIDES:,} sides.")
    if min(count.low, kept.low) < 0:
        raise BadInput("can ask for fewer than no dice. Roll and keep 0 or more.")
    op = Op.ROLL if not how else Op.KEEP_LOWEST if how.lower() == "kl" else Op.KEEP_HIGHEST
    parts = [count, die, kept] if how else [count, die]
    dice = count.high + sum(part.dice for part in parts)
    return Term(op, parts, min(count.low, kept.low), min(count.high, kept.high) * die.high, dice)
