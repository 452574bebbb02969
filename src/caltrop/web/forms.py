"""Options and rulings as they travel in a page's address."""

from collections.abc import Mapping
from urllib.parse import urlencode

from starlette.datastructures import QueryParams

from caltrop.kit.options import Options, options_of
from caltrop.names import spelled
from caltrop.odds import words

CONTROLS = ("seed", "dice", "ask", "secrets", "reply", "runs", "vary", "chart")  # The page's own, not options.


def shown(value: object) -> str:
    """An option's value as a form holds it."""
    return "" if value is None else f"{value:.12g}" if isinstance(value, float) else words.value(value)


def given(query: Mapping[str, str], model: type[Options]) -> dict[str, str]:
    """The options that are not blank or at their defaults. Of a name given twice, the last counts."""
    defaults = {name: shown(option.default) for name, option in options_of(model).items()}
    typed = {spelled(name): value.strip() for name, value in query.items() if name not in CONTROLS}
    return {name: value for name, value in typed.items() if value not in ("", defaults.get(name))}


def address(path: str, *queries: Mapping[str, object] | QueryParams) -> str:
    """Blank values are left out, and a list repeats its name."""
    merged: dict[str, list[object]] = {}
    for query in queries:
        for name, value in query.items():
            many = query.getlist(name) if isinstance(query, QueryParams) else value
            merged[name] = list(many) if isinstance(many, list) else [many]
    pairs = [(name, text) for name, values in merged.items() for value in values if (text := shown(value))]
    return f"{path}?{urlencode(pairs, safe=',')}" if pairs else path
