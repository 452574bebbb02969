"""Describes the HTTP API, from the list of situations."""

from collections.abc import Iterable, Mapping, Sequence
from importlib.metadata import version
from typing import Any

from caltrop.dice.stream import MOST_SEED
from caltrop.kit.ledger import Ruling
from caltrop.kit.options import MOST_TEXT, Option, Options, options_of
from caltrop.kit.situation import Game, Situation
from caltrop.odds.question import MOST_RUNS
from caltrop.odds.vary import MOST_CASES, MOST_VARIED

Schema = dict[str, Any]
TEXT, WHOLE, NUMBER, FLAG = ({"type": kind} for kind in ("string", "integer", "number", "boolean"))
KINDS: dict[str, Schema] = {
    "flag": FLAG,
    "whole": WHOLE,
    "number": NUMBER,
    "text": TEXT | {"maxLength": MOST_TEXT},
    "choice": TEXT,
}
# The fields that each kind of request may have.
FIELDS = {
    "roll": ("options", "rulings", "seed", "dice", "ask"),
    "odds": ("options", "rulings", "seed", "runs", "vary"),
    "dice": ("expression", "seed", "dice", "ask"),
    "dice-odds": ("expression", "seed", "runs"),
    "build": ("options", "rulings"),
}


def _list(items: Schema) -> Schema:
    return {"type": "array", "items": items}


def _map(values: Schema | bool) -> Schema:
    return {"type": "object", "additionalProperties": values}


def _object(always: Mapping[str, Schema], sometimes: Mapping[str, Schema] | None = None, more: bool = False) -> Schema:
    return _map(more) | {"properties": {**always, **(sometimes or {})}, "required": list(always)}


def _about(schema: Schema, description: str) -> Schema:
    return schema | {"description": description}


def _ref(name: str) -> Schema:
    return {"$ref": f"#/components/schemas/{name}"}


COMMON: dict[str, Schema] = {
    "expression": _about(TEXT, "Dice, such as 2d6+3, d% or 4d6k3."),
    "seed": _about(WHOLE | {"minimum": 0, "maximum": MOST_SEED}, "The same seed gives the same dice."),
    "runs": _about(WHOLE | {"minimum": 1, "maximum": MOST_RUNS}, "Sample this many runs, and solve nothing."),
    "dice": _about(
        _list({"type": ["integer", "string"]}),
        'Real dice, in order: a face, "=12" for a total, "#0" for an option by index, or "?" to leave one to Caltrop.',
    ),
    "ask": _about(
        {"enum": ["no", "yes", "open", False, True], "default": "no"},
        'When `dice` run out, answer with the die that is needed. "open" asks for all but the secret ones.',
    ),
    "vary": _about(
        _list(TEXT) | {"maxItems": MOST_VARIED},
        f"Options or rulings to compare, as NAME=A,B,C or NAME=1..20. At most {MOST_CASES} cases.",
    ),
}
INTERVAL = {"low": NUMBER, "high": NUMBER, "runs": WHOLE}
FOOTNOTES = {
    "house": _about(_list(TEXT), "House rules that the answer leans on. They are not the game's."),
    "rulings": _about(_map(TEXT), "Rulings that are not at their defaults."),
    "caveats": _list(TEXT),
}
CHAT = {"markdown": _about(TEXT, "Text for a chat that players read: no secret rolls and no seed.")}
RULE = dict.fromkeys(("id", "title", "text", "section", "reading", "house", "unconfirmed"), TEXT) | {"base": FLAG}
RULING = dict.fromkeys(("name", "title", "why", "rule", "default", "value"), TEXT)
ASKED = {"prompt": TEXT, "why": TEXT, "rule": TEXT, "who": WHOLE}
SHARED = {
    "Chance": _about(_object({"p": NUMBER, "exact": FLAG}, INTERVAL), "A sampled one has a 95% interval."),
    "Amount": _object({"mean": NUMBER, "exact": FLAG, "distribution": _map(NUMBER)}, INTERVAL),
    "Roll": _object(
        {"why": TEXT, "dice": TEXT, "faces": _list(WHOLE), "total": WHOLE, "secret": FLAG, "rule": TEXT, "typed": FLAG}
    ),
    "Decision": _object({"why": TEXT, "chosen": TEXT, "rule": TEXT}),
    "Note": _object({"text": TEXT, "rule": TEXT, "secret": FLAG}),
    "Needs": _about(
        _object(
            {
                "needs": _object(
                    ASKED, {"count": WHOLE, "sides": WHOLE, "secret": FLAG, "options": _list(TEXT), "default": WHOLE}
                ),
                "seed": WHOLE,
                "dice": _list(TEXT),
            }
        ),
        "Send the request again with this seed, and with these dice followed by the one that is needed.",
    ),
    "Rules": _object(
        {
            "game": TEXT,
            "credit": TEXT,
            "rules": _list(_object(RULE)),
            "rulings": _list(_object(RULING | {"values": _map(TEXT), "limits": _list(WHOLE), "house": FLAG})),
        }
    ),
    "Refusal": _object({"error": _about(TEXT, "Names the value and the fix."), "option": TEXT}),
}


def _option(option: Option) -> Schema:
    known = {"default": option.default, "minimum": option.least, "maximum": option.most}
    choices = {"enum": list(option.choices)} if option.kind == "choice" else {}
    said = {"title": option.label, "description": option.about}
    return KINDS[option.kind] | said | choices | {key: value for key, value in known.items() if value is not None}


def _ruling(ruling: Ruling) -> Schema:
    named: list[Schema] = [{"const": value, "description": meaning} for value, meaning in ruling.values.items()]
    numbers = [WHOLE | {"minimum": ruling.limits[0], "maximum": ruling.limits[1]}] if ruling.limits else []
    return {"title": ruling.title, "description": ruling.why, "anyOf": named + numbers}


def _asked(game: Game, model: type[Options], rulings: Iterable[str]) -> dict[str, Schema]:
    return {
        "options": _object({}, {name: _option(option) for name, option in options_of(model).items()}),
        "rulings": _object({}, {name: _ruling(game.ledger.rulings[name]) for name in rulings}, more=True),
    }


def _rolled(chances: Mapping[str, str], amounts: Mapping[str, str]) -> Schema:
    outcome = {name: FLAG | {"title": label} for name, label in chances.items()}
    outcome |= {name: WHOLE | {"title": label} for name, label in amounts.items()}
    trace = {"rolls": _list(_ref("Roll")), "decisions": _list(_ref("Decision")), "notes": _list(_ref("Note"))}
    answer = {"summary": TEXT, "seed": WHOLE, "outcome": _object(outcome, more=True), "unused": _list(TEXT)}
    return {"oneOf": [_object(answer | trace | FOOTNOTES | CHAT), _ref("Needs")]}


def _odds(chances: Mapping[str, str], amounts: Mapping[str, str]) -> dict[str, Schema]:
    return {
        "chances": _object({name: _ref("Chance") | {"title": label} for name, label in chances.items()}),
        "amounts": _object({name: _ref("Amount") | {"title": label} for name, label in amounts.items()}),
        "seed": _about({"type": ["integer", "null"]}, "Null if nothing was sampled."),
        **FOOTNOTES,
    }


def _json(description: str, schema: Schema) -> Schema:
    return {"description": description, "content": {"application/json": {"schema": schema}}}


def _operation(name: str, tag: str, summary: str, answer: Schema) -> Schema:
    responses = {"200": _json("The answer", answer), "4XX": _json("A refusal", _ref("Refusal"))}
    return {"operationId": name.replace("-", "_"), "tags": [tag], "summary": summary, "responses": responses}


def _post(kind: str, name: str, tag: str, summary: str, asked: Mapping[str, Schema], answer: Schema) -> Schema:
    body = _object({}, {field: {**COMMON, **asked}[field] for field in FIELDS[kind]})
    return {"post": _operation(name, tag, summary, answer) | {"requestBody": _json("The question", body)}}


def _situation_paths(game: Game, situation: Situation[Any, Any, Any]) -> dict[str, Schema]:
    asked, figures = _asked(game, situation.options, situation.rulings), _odds(situation.chances, situation.amounts)
    cases = _object({"cases": _list(_object({"values": _map(True)} | figures))} | CHAT)
    answers = {
        "roll": _rolled(situation.chances, situation.amounts),
        "odds": {"oneOf": [_object({"summary": TEXT} | figures | CHAT), cases]},
    }
    return {
        f"/api/{kind}/{game.name}/{situation.name}": {"description": situation.about}
        | _post(kind, f"{kind}_{game.name}_{situation.name}", game.name, f"{situation.title}: {kind}", asked, answer)
        for kind, answer in answers.items()
    }


def describe(games: Sequence[Game]) -> Schema:
    total, rules = {"total": "Total"}, _object({"games": _list(_ref("Rules"))})
    dice_odds = _object({"summary": TEXT} | _odds({}, total) | CHAT)
    estimate = _object({"summary": TEXT, "house": FOOTNOTES["house"]} | CHAT, {"materials": _map(True)}, more=True)
    paths = {
        "/api/dice": _post("dice", "roll_dice", "dice", "Roll plain dice", {}, _rolled({}, total)),
        "/api/dice/odds": _post("dice-odds", "odds_dice", "dice", "The odds of plain dice", {}, dice_odds),
        "/api/rules": {"get": _operation("rules", "rules", "Every game's rules and rulings", rules)},
    }
    for game in games:
        paths[f"/api/rules/{game.name}"] = {"get": _operation(f"rules_{game.name}", "rules", game.title, rules)}
        for situation in game.situations:
            paths |= _situation_paths(game, situation)
        if game.builder:
            asked = _asked(game, game.builder.options, game.ledger.rulings)
            paths[f"/api/build/{game.name}"] = _post(
                "build", f"build_{game.name}", game.name, game.builder.about, asked, estimate
            )
    bearer = {"type": "http", "scheme": "bearer", "description": "With --share, the last part of the GM's link."}
    return {
        "openapi": "3.1.0",
        "info": {"title": "Caltrop", "version": version("caltrop")},
        "paths": paths,
        "components": {"schemas": SHARED, "securitySchemes": {"gm": bearer}},
        "security": [{}, {"gm": []}],
    }
