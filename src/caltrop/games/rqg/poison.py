"""Poison on the points. Time is counted in strike ranks."""

from caltrop.dice import Dice
from caltrop.games.rqg.body import RANKS_A_ROUND, Body, Health, lose_hp, worsen
from caltrop.games.rqg.field import Field

NEVER = 2**40
STRENGTH = ("half strength (unconfirmed)", "full strength")


def take_dose(dice: Dice, body: Body, field: Field, now: int) -> None:
    """RQ21"""
    due = now + field.onset * RANKS_A_ROUND
    dice.note(
        f"A dose of POT {field.poison} poison, to act {f'in {field.onset} rounds' if field.onset else 'at once'}",
        "RQ21",
        secret=True,
    )
    for dose in body.doses:
        if dose.count and dose.due == due and dose.potency == field.poison and dose.paralysing == field.paralysing:
            dose.count += 1
            return
    for dose in body.doses:
        if not dose.count:
            dose.count, dose.due, dose.potency, dose.paralysing = 1, due, field.poison, field.paralysing
            return
    raise IndexError("a body has more doses waiting than it has slots")


def takes_hold(dice: Dice, potency: int, con: int) -> bool:
    """RB7"""
    chance = min(95, max(5, 50 + 5 * (potency - con)))
    return dice.roll(1, 100, f"POT {potency} against CON {con}, at {chance}%", "RB7") <= chance


def doses_due(body: Body, now: int) -> int:
    due = 0
    for dose in body.doses:
        if dose.due <= now:
            due += dose.count
    return due


def earliest_slot(body: Body) -> int:
    first = 0
    for slot, dose in enumerate(body.doses):
        if dose.count and (not body.doses[first].count or dose.due < body.doses[first].due):
            first = slot
    return first


def suffer_dose(dice: Dice, body: Body) -> None:
    """RB7, RQ21: the dose that has waited longest acts."""
    dose = body.doses[earliest_slot(body)]
    dose.count -= 1
    holds = takes_hold(dice, dose.potency, body.con)
    if dose.paralysing:
        dice.note("The poison takes hold: paralysed" if holds else "The poison is shaken off", "RQ21")
        if holds:
            body.paralysed = True
            worsen(body, Health.HELPLESS)
    else:
        lose_hp(body, dose.potency if holds else dose.potency // 2)
        dice.note(f"Poison, at {STRENGTH[holds]}: total {body.hp - body.lost} of {body.hp}", "RB7")


def poison_acts(dice: Dice, body: Body, now: int) -> None:
    for _ in range(doses_due(body, now)):
        suffer_dose(dice, body)
