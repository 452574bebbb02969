"""A situation's options, declared once for the command line, the forms and the HTTP API."""

import functools
import re
import types
import typing
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, Literal, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from caltrop.errors import BadInput
from caltrop.names import advice, quoted, slug, spelled

MOST_TEXT = 2000
FRACTION = re.compile(r"([0-9])/([1-9][0-9]?)")
Kind = Literal["flag", "whole", "number", "text", "choice"]
KINDS: dict[object, Kind] = {
    bool: "flag",
    int: "whole",
    float: "number",
    str: "text",
}


class Options(BaseModel):
    """Fields are bool, int, float, str or a Literal of slugs, and `| None` where blank means "work it out"."""

    model_config = ConfigDict(
        extra="forbid", frozen=True, defer_build=True, allow_inf_nan=False, str_max_length=MOST_TEXT
    )

    def blanks(self) -> dict[str, object]:
        """What blank fields come to, where that is known: a creature's own figures, mostly."""
        return {}


T = TypeVar("T", bound=Options)


@dataclass(frozen=True)
class _Hints:
    group: str
    names: Callable[[], Iterable[str]] | None
    creature: bool


def option(
    default: Any,
    label: str,
    about: str,
    least: float | None = None,
    most: float | None = None,
    *,
    group: str = "",
    names: Callable[[], Iterable[str]] | None = None,
    creature: bool = False,
) -> Any:
    """A form folds each `group` away. `names` suggests values. On the command line a `creature` can be a file."""
    field = Field(default, title=label, description=about, ge=least, le=most)
    field.metadata.append(_Hints(group, names, creature))
    return field


@dataclass(frozen=True)
class Option:
    name: str  # As typed: with hyphens.
    kind: Kind
    default: Any
    label: str
    about: str
    choices: tuple[str, ...]
    least: float | None
    most: float | None
    group: str
    names: Callable[[], Iterable[str]] | None
    creature: bool

    @property
    def wanted(self) -> str:
        limits = f" from {self.least:,} to {self.most:,}" if self.least is not None and self.most is not None else ""
        return {
            "flag": "yes or no",
            "whole": f"a whole number{limits}",
            "number": f"a number{limits}",
            "text": f"text of up to {MOST_TEXT:,} characters",
            "choice": f"one of {', '.join(self.choices)}",
        }[self.kind]


def _options_of(model: type[Options]) -> Mapping[str, Option]:
    found = {}
    for name, field in model.model_fields.items():
        kind = field.annotation
        if typing.get_origin(kind) in (typing.Union, types.UnionType):
            kind = typing.get_args(kind)[0]
        limits = {key: getattr(item, key) for item in field.metadata for key in ("ge", "le") if hasattr(item, key)}
        hints = next(item for item in field.metadata if isinstance(item, _Hints))
        found[slug(name)] = Option(
            name=slug(name),
            kind=KINDS.get(kind, "choice"),
            default=field.default,
            label=field.title or name,
            about=field.description or "",
            choices=typing.get_args(kind),
            least=limits.get("ge"),
            most=limits.get("le"),
            **vars(hints),
        )
    return found


options_of: Callable[[type[Options]], Mapping[str, Option]] = functools.lru_cache(maxsize=512)(_options_of)


def parse(model: type[T], given: Mapping[str, object]) -> T:
    """Values may be text, as typed. A blank one takes its default."""
    known, values = options_of(model), dict[str, object]()
    for typed, value in given.items():
        if (name := spelled(typed)) not in known:
            raise BadInput(f"There is no option called {quoted(typed)}. {advice(typed, known)}")
        if isinstance(value, str):
            value = slug(value) if known[name].kind == "choice" else value.strip()
            if known[name].kind == "whole" and value[:-1].strip().isdecimal():
                value = value.removesuffix("%").strip()  # As a skill is written on the sheet.
            if known[name].kind == "number" and (fraction := FRACTION.fullmatch(value.replace("½", "1/2"))):
                value = int(fraction[1]) / int(fraction[2])
        if value not in (None, ""):
            values[name.replace("-", "_")] = value
    try:
        return model.model_validate(values)
    except ValidationError as error:
        fault = error.errors()[0]
        if isinstance(cause := fault.get("ctx", {}).get("error"), BadInput):
            raise cause from None
        wrong = known[slug(str(fault["loc"][0]))]
        raise BadInput(f"{wrong.name} cannot be {quoted(fault['input'])}. Give {wrong.wanted}.", wrong.name) from None


def blanks(model: type[Options], given: Mapping[str, object]) -> dict[str, object]:
    """What each option would come to if it were left blank, by its typed name. A refused form has none."""

    def without(name: str) -> dict[str, object]:
        try:
            found = parse(model, {key: value for key, value in given.items() if spelled(key) != name}).blanks()
        except BadInput:
            return {}
        return {slug(field): value for field, value in found.items()}

    as_given, typed = without(""), set(map(spelled, given))
    optional = (name for name, option in options_of(model).items() if option.default is None)
    found = {name: (without(name) if name in typed else as_given).get(name) for name in optional}
    return {name: value for name, value in found.items() if value is not None}
