"""A passage in one line."""

from caltrop.games.rqg.body import Body, Health, Part, is_bleeding, is_down, is_vital, minutes_to_live
from caltrop.games.rqg.checks import Level
from caltrop.games.rqg.crossing import TOO_SMALL, Action, Gait, Victim
from caltrop.games.rqg.field import Field
from caltrop.games.rqg.situations.passage import Crossed, Passage, Start
from caltrop.kit.situation import Told

UNTIL_POISON = "stays up until the poison acts"
HOW = {Level.SUCCESS: "", Level.SPECIAL: " impaled", Level.CRITICAL: " critically impaled"}


def spikes(field: Field) -> str:
    return "stakes" if field.stakes else "caltrops"


def _hit(part: Part) -> str:
    return f"{part.name}{HOW[part.hit]}, {part.through or 'nothing'} through"


def hits(body: Body) -> str:
    struck = sorted((part for part in body.parts if part.hit in HOW), key=lambda part: -part.through)
    return "; ".join(map(_hit, struck))


def condition(body: Body) -> list[str]:
    """RB6: what is wrong with it, beyond lost hit points."""
    if body.health == Health.DEAD:
        return ["dead"]
    words = ["paralysed"] * body.paralysed
    if body.health == Health.UNCONSCIOUS:
        words.append("unconscious")
    elif any(not is_vital(part) and part.worst_blow >= 2 * part.hp for part in body.parts):
        words.append("in shock")
    if any(map(is_bleeding, body.vitals)):
        words.append("losing 1 HP a round")
    elif minutes := min(filter(None, map(minutes_to_live, body.vitals)), default=0):
        words.append(f"dies in {minutes} minutes untreated")
    return words


def _fate(body: Body, posture: str, poisoned: bool) -> str:
    left = [f"{body.hp - body.lost} of {body.hp} HP left after poison"] * (poisoned and body.health != Health.DEAD)
    fate = ", ".join([*condition(body), *left])
    return f"{posture}, {'then ' * (posture == UNTIL_POISON)}{fate}" if fate else posture


def _why_safe(victim: Victim) -> str:
    if victim.body.siz <= TOO_SMALL:
        return "is too small to be hurt"
    if victim.gait != Gait.WALKING:
        return "crawls through safely" if victim.gait == Gait.CRAWLING else "flies over"
    if not victim.body.legs:
        return "has no legs to hurt"
    if victim.on_path:
        return "keeps to the cleared path"
    return "crosses untouched" if victim.speed else "stands still, and is safe"


def _untouched(passage: Passage) -> str | Told:
    victim, name = passage.victim, passage.victim.body.name
    if passage.start == Start.STOPPED:
        said = f"{name} {'gets clear' if passage.action == Action.LEAVE else 'does it'} unharmed."
        return said if victim.knows else Told(said, "Nothing happens.")
    if passage.spotted:
        return f"{name} spots the {spikes(passage.field)} and {'stops short' if passage.halted else _why_safe(victim)}."
    if victim.knows:
        return f"{name} {_why_safe(victim)}."
    return Told(f"{name} {_why_safe(victim)}, and never knows of the {spikes(passage.field)}.", "Nothing happens.")


def tell(passage: Passage, crossed: Crossed) -> str | Told:
    victim, body = passage.victim, passage.victim.body
    if not (crossed.attacked or crossed.fell):
        return _untouched(passage)
    harmful = passage.field.poison > 0 and not passage.field.paralysing
    posture = "falls prone" if crossed.fell else UNTIL_POISON if is_down(body) else "stays up"
    if crossed.attacked:
        told = f"{hits(body) or 'attacked but missed'}: {_fate(body, posture, harmful and crossed.wounded)}."
    else:
        told = f"{body.name} {_fate(body, f'falls prone, but on none of the {spikes(passage.field)}', False)}."
    for rider in victim.riders if crossed.fell else ():
        told += f" {rider.name}: {hits(rider)}: {_fate(rider, 'thrown', harmful and crossed.rider_wounded)}."
    return told[0].upper() + told[1:]
