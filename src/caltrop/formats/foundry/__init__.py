"""Foundry VTT actors, as "Export Data" writes them."""

from caltrop.errors import BadInput
from caltrop.formats.found import Found, Hints
from caltrop.formats.foundry import hm3, rqg
from caltrop.formats.foundry.document import Document
from caltrop.names import quoted


def is_actor(data: object) -> bool:
    return isinstance(data, dict) and "type" in data and ("system" in data or "data" in data)


def read(data: object, source: str, hints: Hints) -> Found:
    actor = Document(data, source)
    if not actor.name:
        raise BadInput(f"{source}: the actor has no name. Name it in Foundry, and export it again.")
    if actor.get("characteristics.size") is not None:
        return rqg.read(actor)
    if actor.get("abilities.stamina") is not None:
        return hm3.read(actor, hints.size)
    raise BadInput(
        f"{source}: {quoted(actor.name)} is not a character or creature of the Foundry systems rqg or hm3. "
        "Export one of those, or fill in a roster."
    )
