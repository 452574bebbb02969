"""Short ways to set up Drase's records, and to ask for exact figures."""

from caltrop.dice.referee import Referee
from caltrop.games.drase.body import body_of
from caltrop.games.drase.creature import Creature
from caltrop.games.drase.rules.rounds import start_round
from caltrop.games.drase.rulings import ledger, ruled


def rulings(**chosen):
    return ruled(ledger().in_force(chosen))


def faces(*answers):
    return Referee(1, answers)


def person(who=0, **figures):
    """At the start of a round, with 20 HP and no modifiers unless given."""
    body = body_of(Creature(name="Ann", **figures), who)
    start_round(faces(), body, rulings())
    return body


def figures(caltrop, question, *more):
    """Each chance and mean, all of which must be exact."""
    answer = caltrop.json(f"odds drase {question}", *more)
    found = {**answer["chances"], **answer["amounts"]}
    assert all(figure["exact"] for figure in found.values())
    return {name: round(figure.get("p", figure.get("mean")), 9) for name, figure in found.items()}


def outcome(caltrop, question, *more):
    return caltrop.json(f"roll drase {question}", *more)["outcome"]
