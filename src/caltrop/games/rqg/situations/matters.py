"""What the rest of a passage depends on, so that the exact solver can merge states that differ in nothing else."""

from collections.abc import Callable, Hashable

from caltrop.dice.rule import Rule
from caltrop.games.rqg import crossing
from caltrop.games.rqg.body import Body, Health
from caltrop.games.rqg.crossing import can_dodge
from caltrop.games.rqg.poison import suffer_dose
from caltrop.games.rqg.situations.passage import Passage, approach, last_rank

Key = Callable[[Passage], Hashable]


def _doses(passage: Passage, body: Body) -> Hashable:
    """When a dose acts matters only if that is while the victim is up and in the field."""
    last = last_rank(passage) if body.health == Health.UP and not passage.victim.fell else -1
    soon = sorted([(dose.due, dose.count) for dose in body.doses if dose.count and dose.due <= last])
    return *soon, sum([dose.count for dose in body.doses]), body.paralysed


def _standing(passage: Passage) -> Hashable:
    """Legs that are alike can swap places, and a useless leg gets no more useless."""
    victim, body = passage.victim, passage.victim.body
    legs = sorted([(leg.hp, leg.armor, leg.damage if leg.damage < leg.hp else -1, leg.trodden) for leg in body.legs])
    known = victim.attacked, victim.wounded, victim.knows, victim.forewarned, victim.checked, victim.on_path
    return body.lost, known, (body.doses and _doses(passage, body)) or None, *legs


def _fallen(passage: Passage, body: Body) -> Hashable:
    """A limb's wounds no longer matter. Nor do a vital part's, unless it can end a dodge or kill before the total."""
    dodging = can_dodge(passage.victim, body)
    vitals = [part.damage for part in body.vitals if dodging or (3 * part.hp < body.hp and body.health != Health.DEAD)]
    waiting = sorted([(leg.hp, leg.armor) for leg in body.legs if leg.trodden])
    return (
        body.lost,
        body.health == Health.DEAD,
        dodging,
        (body.doses and _doses(passage, body)) or None,
        *waiting,
        *vitals,
    )


def _is_up(passage: Passage) -> bool:
    return passage.victim.body.health == Health.UP and not passage.victim.fell


def _so_far(passage: Passage) -> Hashable:
    victim = passage.victim
    return victim.attacked, victim.wounded, victim.on_path, victim.forewarned, victim.fell


def to_the_fall(passage: Passage) -> Hashable:
    """Enough for `attacked`, `wounded` and `fell`."""
    if _is_up(passage):
        return _standing(passage)
    victim = passage.victim
    if victim.wounded:
        return _so_far(passage), sum([leg.trodden for leg in victim.body.legs]), _doses(passage, victim.body)
    return to_the_end(passage)


def to_the_end(passage: Passage) -> Hashable:
    """Enough for every figure of the victim's."""
    if _is_up(passage):
        return _standing(passage)
    riders = [_doses(passage, rider) for rider in passage.victim.riders if rider.doses]
    return _so_far(passage), _fallen(passage, passage.victim.body), *riders


def to_the_rider(passage: Passage) -> Hashable:
    """Enough for every figure of the rider's."""
    return to_the_fall(passage), *[_fallen(passage, rider) for rider in passage.victim.riders]


def at_the_edge(passage: Passage) -> Hashable:
    """The Conceal roll has done its work."""
    return passage.spotted, passage.victim.on_path


def after_each_blow(key: Key) -> dict[Rule, Key]:
    blows = crossing.pick_legs, crossing.attack_leg, crossing.attack_fallen, crossing.throw_rider, suffer_dose
    return {approach: at_the_edge, **dict.fromkeys(blows, key)}
