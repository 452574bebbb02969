import functools

import jsonschema
import pytest

from caltrop import games
from caltrop.names import slug
from caltrop.web import openapi

RURIK = {"who": "rurik", "speed": 2, "count": 7}
TYPED = "rqg caltrops --who rurik --speed 2 --count 7 --seed 5"


@functools.cache
def description():
    return openapi.describe(games.every_game())


def check(data, part):
    jsonschema.Draft202012Validator(
        {**part["content"]["application/json"]["schema"], "components": description()["components"]}
    ).validate(data)


def ask(client, path, **body):
    """Holds the question and the answer to the published description."""
    operation, answer = description()["paths"][path]["post"], client.post(path, json=body)
    assert answer.status_code == 200, answer.text
    check(body, operation["requestBody"])
    check(answer.json(), operation["responses"]["200"])
    return answer.json()


@pytest.mark.parametrize(
    ("path", "body", "command"),
    [
        ("/api/roll/rqg/caltrops", {"options": RURIK, "seed": 5, "dice": [1, 3]}, f"roll {TYPED} --dice 1,3"),
        ("/api/odds/rqg/caltrops", {"options": RURIK, "seed": 5, "runs": 200}, f"odds {TYPED} --runs 200"),
        (
            "/api/odds/rqg/caltrops",
            {"options": RURIK, "seed": 5, "vary": ["speed=1,2"], "rulings": {"trigger": "d3"}},
            f"odds {TYPED} --vary speed=1,2 --ruling trigger=d3",
        ),
        ("/api/dice", {"expression": "2d6k1", "seed": 5}, "dice 2d6k1 --seed 5"),
        ("/api/dice/odds", {"expression": "2d6"}, "dice 2d6 --odds"),
        ("/api/build/rqg", {"options": {"works": "stakes"}}, "build rqg stakes"),
    ],
)
def test_the_answer_is_the_command_lines(client, caltrop, path, body, command):
    assert ask(client, path, **body) == caltrop.json(command) | {"markdown": caltrop.text(command, "--markdown")[:-1]}


def test_the_rules_are_the_command_lines(client, caltrop):
    rules = client.get("/api/rules").json()
    assert rules == caltrop.json("rules")
    check(rules, description()["paths"]["/api/rules"]["get"]["responses"]["200"])


@pytest.mark.parametrize("game", games.every_game(), ids=games.NAMES)
def test_every_situation_answers_as_described(client, game):
    for situation in game.situations:
        options = {slug(name): value for name, value in next(iter(situation.examples.values()), {}).items()}
        ask(client, f"/api/roll/{game.name}/{situation.name}", options=options, seed=1)
        ask(client, f"/api/odds/{game.name}/{situation.name}", options=options, runs=2)


def test_the_description_is_served(client):
    assert client.get("/openapi.json").json() == description()
    names = [
        operation["operationId"]
        for path in description()["paths"].values()
        for operation in path.values()
        if isinstance(operation, dict)
    ]
    assert len(names) == len(set(names))


def test_a_bot_is_asked_for_real_dice(client):
    first = ask(client, "/api/dice", expression="d10+2d6", ask=True, dice=[0])
    assert (first["needs"]["count"], first["needs"]["sides"]) == (2, 6)
    last = ask(client, "/api/dice", expression="d10+2d6", ask=True, seed=first["seed"], dice=[*first["dice"], "=7"])
    assert last["outcome"] == {"total": 17}


def test_kept_rulings_hold(client, caltrop):
    caltrop.text("rules rqg --ruling trigger=d3 --keep")
    assert ask(client, "/api/odds/rqg/caltrops", options=RURIK)["chances"]["attacked"]["p"] == pytest.approx(
        0.7 * 2 / 3
    )


@pytest.mark.parametrize(
    ("body", "flags"),
    [
        ({"options": {"siz": 0}}, "--siz 0"),
        ({"options": {"siz": True}}, "--siz yes"),
        ({"options": {"who": "rurick"}}, "--who rurick"),
        ({"runs": 10**10}, "--runs 10000000000"),
        ({"seed": -1}, "--seed=-1"),
        ({"vary": "speed=1..9999"}, "--vary speed=1..9999"),
        ({"rulings": {"trigger": "d5"}}, "--ruling trigger=d5"),
    ],
)
def test_a_refusal_is_the_command_lines(client, caltrop, body, flags):
    answer = client.post("/api/odds/rqg/caltrops", json=body)
    assert answer.status_code == 400
    assert f"caltrop: {answer.json()['error']}\n" == caltrop.refusal(f"odds rqg caltrops {flags}")


@pytest.mark.parametrize(
    "body",
    [b"{", b"[]", b"\xff", b"[" * 100_000, b'{"speed": 2}', b'{"options": 3}', b'{"options": {"siz": [1]}}',
     b'{"options": {"who": "\\ud800"}}', b'{"seed": NaN}', b'{"seed": ' + b"9" * 5000 + b"}"],
    ids=lambda body: repr(body[:24]),
)  # fmt: skip
def test_a_malformed_body_gets_a_message(client, body):
    answer = client.post("/api/roll/rqg/caltrops", content=body)
    assert (answer.status_code, list(answer.json())) == (400, ["error", "option"])


def test_a_creature_is_never_read_from_a_path(client, tmp_path):
    (path := tmp_path / "party.csv").write_text("name,siz,hp\nBoris,14,12\n")
    assert (
        "There is no rqg creature" in client.post("/api/roll/rqg/caltrops", json={"options": {"who": str(path)}}).text
    )
