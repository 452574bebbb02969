"""JSON that another program wrote: limits first, then a typed value, with faults in one line."""

import json
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from caltrop.errors import BadInput
from caltrop.names import quoted

Model = TypeVar("Model", bound=BaseModel)
MOST_DEPTH = 64
MOST_VALUES = 1_000_000
AGAIN = "Export it again."


def parse(text: str, source: str) -> Any:
    too_deep = BadInput(f"{source} is nested more than {MOST_DEPTH} deep. {AGAIN}")
    if sum(map(text.count, ",[{")) > MOST_VALUES:
        raise BadInput(f"{source} has over {MOST_VALUES:,} values. Export less at a time.")
    try:
        data = json.loads(text)
    except RecursionError:
        raise too_deep from None
    except json.JSONDecodeError as error:
        raise BadInput(f"{source}, line {error.lineno}: this is not whole JSON ({error.msg}). {AGAIN}") from None
    except ValueError:
        raise BadInput(f"{source} has a number with thousands of digits. {AGAIN}") from None
    level = [data]
    for _ in range(MOST_DEPTH + 1):
        holders = (item.values() if isinstance(item, dict) else item for item in level if isinstance(item, dict | list))
        level = [inner for holder in holders for inner in holder]
    if level:
        raise too_deep
    return data


def convert(data: object, model: type[Model], source: str, fix: str = AGAIN) -> Model:
    try:
        return model.model_validate(data)
    except ValidationError as error:
        fault = error.errors()[0]
        place = " ".join(".".join(map(str, fault["loc"])).split())[:100] or "this"
        if cause := fault.get("ctx", {}).get("error"):
            raise BadInput(f"{source}: {cause}") from None
        if fault["type"] == "missing":
            raise BadInput(f"{source}: {place} is missing. {fix}") from None
        raise BadInput(f"{source}: {place} cannot be {quoted(fault['input'])}. {fault['msg']}. {fix}") from None
