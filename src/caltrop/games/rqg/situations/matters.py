"""What the rest of a passage depends on, so that the exact solver can merge states that differ in nothing else."""

from collections.abc import Callable, Hashable

from caltrop.dice.exact import OfResult
from caltrop.dice.rule import Rule
from caltrop.games.rqg import crossing
from caltrop.games.rqg.body import FAINTS_AT, Body, Health, Part, hit_location, is_vital, legs_to_fall
from caltrop.games.rqg.checks import Level
from caltrop.games.rqg.crossing import can_dodge
from caltrop.games.rqg.poison import suffer_dose
from caltrop.games.rqg.situations.passage import Passage, Start, approach, last_rank
from caltrop.games.rqg.spikes import Blow, spike_in_a_fall, spike_underfoot

Key = Callable[..., Hashable]
UP, DEAD = Health.UP, Health.DEAD  # Keys run millions of times, and a global is quicker than an enum's member.


def _doses(body: Body, last: int = -1) -> Hashable:
    """When a dose acts matters only if that is by the `last` strike rank on its feet in the field."""
    if not body.doses:
        return None
    soon = sorted([(dose.due, dose.count) for dose in body.doses if dose.count and dose.due <= last])
    return *soon, sum([dose.count for dose in body.doses]), body.paralysed


def _faints_first(body: Body, to_fall: int) -> bool:
    """RB6: the least harm that could lame it would also leave it unconscious. No wound makes that untrue again."""
    left = sorted([max(leg.hp - leg.damage, 0) for leg in body.legs])
    return body.hp - body.lost - sum(left[:to_fall]) <= FAINTS_AT


def _standing(passage: Passage) -> Hashable:
    """Legs that are alike can swap places, and a useless leg gets no more useless.

    Once it would faint first, only the total of their wounds matters.
    """
    victim, body = passage.victim, passage.victim.body
    if _faints_first(body, legs_to_fall(body, passage.ruled)):
        legs = [(-1, True, leg.hp, leg.armor) for leg in body.legs if leg.trodden]
    else:
        legs = [(leg.damage if leg.damage < leg.hp else -1, leg.trodden, leg.hp, leg.armor) for leg in body.legs]
    legs.sort()
    doses = _doses(body, last_rank(passage)) if body.doses else None
    return body.lost, victim.attacked, victim.wounded, victim.forewarned, victim.checked, victim.on_path, doses, *legs


def _fallen(passage: Passage, body: Body) -> Hashable:
    """A limb's wounds no longer matter. Nor do a vital part's, unless it can end a dodge or kill before the total."""
    dodging, dead = can_dodge(passage.victim, body), body.health == DEAD
    vitals = () if dead else [part.damage for part in body.vitals if dodging or 3 * part.hp < body.hp]
    waiting = [(leg.hp, leg.armor) for leg in body.legs if leg.trodden]
    waiting.sort()
    return body.lost, dead, dodging, _doses(body), *waiting, *vitals


def _to_the_end(passage: Passage) -> Hashable:
    victim = passage.victim
    if victim.body.health == UP and not victim.fell:
        return _standing(passage)
    riders = tuple(map(_doses, victim.riders))
    return _fallen(passage, victim.body), riders, victim.attacked, victim.wounded, victim.forewarned, victim.fell


def _to_the_fall(passage: Passage) -> Hashable:
    victim = passage.victim
    if not victim.wounded or (victim.body.health == UP and not victim.fell):
        return _to_the_end(passage)
    waiting = sum([leg.trodden for leg in victim.body.legs])
    return waiting, victim.forewarned, victim.fell, _doses(victim.body), *map(_doses, victim.riders)


def _to_the_rider(passage: Passage) -> Hashable:
    return _to_the_fall(passage), *[_fallen(passage, rider) for rider in passage.victim.riders]


def at_the_edge(passage: Passage) -> Hashable:
    """The Conceal roll has done its work."""
    return passage.spotted, passage.victim.on_path


def _capped(blow: Blow, most: int) -> Blow:
    """A blow's level is only for the summary."""
    return Blow(Level.SUCCESS, min(blow.through, most))


def _up_to_shock(passage: Passage, blow: Blow) -> Blow:
    """No blow to a leg costs more than twice its HP."""
    return _capped(blow, 2 * max([leg.hp for leg in passage.victim.body.legs]))


def _up_to_a_fall(passage: Passage, blow: Blow) -> Blow:
    body = passage.victim.body
    if legs_to_fall(body, passage.ruled) > 1:
        return _up_to_shock(passage, blow)
    return _capped(blow, max([leg.hp for leg in body.legs]))


def _unless_wounded(passage: Passage, attacks: int) -> int:
    """Only wire or a shove brings down someone who is not wounded already."""
    return attacks if passage.field.wire or passage.start == Start.FALLING else 0


def _first_alike(passage: Passage, part: Part) -> Part:
    """In a fall one limb does as well as its twin, and so does a vital part whose own wounds `_fallen` forgets."""
    body = next(body for body in (passage.victim.body, *passage.victim.riders) if part in body.parts)
    may_dodge = passage.victim.forewarned or passage.start == Start.APPROACHING

    def likeness(other: Part) -> Hashable:
        if not is_vital(other):
            return other.armor, other.hp
        return other if may_dodge or 3 * other.hp < body.hp else other.armor

    return next(other for other in body.parts if likeness(other) == likeness(part))


def _hints(state: Key, underfoot: Key) -> dict[Rule, Key]:
    return {
        approach: at_the_edge,
        crossing.pick_legs: state,
        crossing.attack_leg: state,
        crossing.attack_fallen: state,
        crossing.throw_rider: state,
        suffer_dose: state,
        hit_location: OfResult(_first_alike),
        spike_underfoot: OfResult(underfoot),
        spike_in_a_fall: OfResult(lambda passage, blow: _capped(blow, blow.through)),
    }


# Enough for `attacked`, `wounded` and `fell`; for every figure of the victim's; for every figure of the rider's.
TO_THE_FALL = _hints(_to_the_fall, _up_to_a_fall)
TO_THE_FALL[crossing.fall_attacks] = OfResult(_unless_wounded)
TO_THE_END = _hints(_to_the_end, _up_to_shock)
TO_THE_RIDER = _hints(_to_the_rider, _up_to_a_fall)
