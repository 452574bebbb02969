"""A fight with no map, kept in a journal."""

from collections.abc import Mapping, Sequence
from typing import Any

from pydantic import Field

from caltrop import games
from caltrop.dice import answers as typed
from caltrop.dice.referee import Asks, Needs, Referee, always
from caltrop.dice.trace import Request, Roll, Throw
from caltrop.errors import BadInput
from caltrop.games.harn.creature import LIBRARY, MOST_MEMBERS, TemperName, Text
from caltrop.games.harn.records import Temper
from caltrop.kit.kept_rulings import kept
from caltrop.table import journal_play
from caltrop.table.fight.battle import MOST_FIGHTERS, Battle, Model
from caltrop.table.fight.commands import obvious
from caltrop.table.fight.perform import perform, read
from caltrop.table.fight.turns import next_step
from caltrop.table.journal import MOST_TITLE, Command, Journal, Position, State

GAME = "harn"
SET_BY_GM = "set_by_gm"  # In a command: the places in its trace of the dice that the GM changed.


class Person(Model):
    creature: Text
    name: Text | None = None
    real_dice: bool = False


class Setup(Model):
    swarm: Text
    count: int | None = Field(None, ge=1, le=MOST_MEMBERS)
    temper: TemperName | None = None
    party: list[Person] = Field(max_length=MOST_FIGHTERS - 1)
    title: str = ""
    seed: int | None = None


class Line(Model):
    """An entry's one line in the journal."""

    round: int
    said: list[str] = Field(min_length=1)  # What was done, and then what changed.
    house: list[str]


def start(setup: Setup) -> Journal:
    """The fight keeps the GM's rulings as they are now."""
    if not setup.party:
        raise BadInput("The party is empty. Pick at least one person to face the swarm.")
    game = games.game(GAME)
    battle, people = Battle(kept(game)), [LIBRARY.find(person.creature) for person in setup.party]
    names = [" ".join((person.name or "").split()) or one.name for person, one in zip(setup.party, people, strict=True)]
    for index, (person, name) in enumerate(zip(setup.party, names, strict=True)):
        numbered = f"{name[:76]} {names[: index + 1].count(name)}" if names.count(name) > 1 else name
        battle.add(people[index], "party", 1, numbered, person.real_dice)
    creature = LIBRARY.find(setup.swarm)
    swarm = battle.fighters[battle.add(creature, "swarm", setup.count or creature.count)]
    swarm.temper = Temper[(setup.temper or creature.temper).upper()]
    sides = f"{swarm.name} ({swarm.count:,}) against {', '.join(one.name for one in battle.side('party'))}"
    line = Line(round=1, said=[sides], house=game.ledger.leaned_on(["all-in-reach"], battle.rulings))
    title = setup.title.strip() or f"{swarm.name} ({swarm.count:,}) against {len(people)}"[:MOST_TITLE]
    return Journal.create(title, "fight", GAME, battle.saved(), [line.model_dump()], setup.seed)


def battle_at(at: Position) -> Battle:
    if (at.kind, at.game) != ("fight", GAME):
        raise BadInput("That saved game is not a HârnMaster fight. Open it from the home page.")
    return Battle.load(at.state)


def _act(dice: Referee, state: State, command: Command) -> tuple[State, Sequence[Any]]:
    battle = Battle.load(state)
    number = battle.clock.round
    said = perform(dice, battle, read(command))
    house = games.game(GAME).ledger.leaned_on(dice.leaned_on, battle.rulings)
    return battle.saved(), [Line(round=number, said=said, house=house).model_dump()]


def _asks(at: Position) -> Asks:
    """Stops for real dice. A defence is never asked for, because the page offers them before the attack."""
    real = {who for who, seat in enumerate(battle_at(at).seats) if seat.real_dice}
    return lambda request: isinstance(request, Throw) and request.who in real


def send(journal: Journal, revision: int, given: Command) -> Position:
    at = journal.now(revision)
    if at.pending:
        raise BadInput("A roll is waiting. Type it, or undo to call the action off.")
    return journal_play.play(journal, at, read(given).model_dump(), _act, _asks(at))


def answer(journal: Journal, revision: int, reply: str) -> Position:
    at = journal.now(revision)
    return journal_play.answer(journal, at, reply, _act, _asks(at))


def play_round(journal: Journal, revision: int, first: Command | None = None) -> Position:
    """Does the obvious thing until the round or the fight ends, or a real die is wanted. Each is its own entry.

    `first` holds any one-off choices for the first action.
    """
    at = journal.now(revision)
    battle = battle_at(at)
    number = battle.clock.round
    while True:
        command = obvious(next_step(battle)).model_dump()
        at = send(journal, at.revision, {**command, **(first or {}), "do": command["do"]})
        battle, first = battle_at(at), None
        if at.pending or battle.clock.round != number or next_step(battle).kind == "over":
            return at


def roll_again(journal: Journal, revision: int) -> Position:
    """The last command, with new dice."""
    last = _last_that_rolled(journal, revision).last
    return send(journal, journal.new_dice(journal.before_last(revision)).revision, last.command)


def overrule(journal: Journal, revision: int, dice: Mapping[int, str], choices: Mapping[str, Any]) -> Position:
    """Replays the last command with other `choices`, and other faces for the `dice` at those places in its trace.

    Real dice that were typed are used again, wherever the replay still calls for them.
    """
    last, at = _last_that_rolled(journal, revision).last, journal.before_last(revision)
    command, asks = read({**last.command, **choices, "do": last.command.get("do")}).model_dump(), _asks(at)
    rolls = {place: entry for place, entry in enumerate(last.trace) if isinstance(entry, Roll)}
    answers: list[str] = []
    command[SET_BY_GM] = []
    while needs := _first_need(at, command, answers):
        place = next((place for place, roll in rolls.items() if _purpose(roll.throw) == _purpose(needs.request)), None)
        if place is None and asks(needs.request):
            break
        reply = ""
        if place is not None:
            roll, given = rolls.pop(place), dice.get(place, "")
            changed = typed.split(given) not in ([], faces(roll).split())
            reply = given if changed else faces(roll) if roll.typed else ""
            if changed or place in last.command.get(SET_BY_GM, ()):
                command[SET_BY_GM].append(len(needs.trace))
        answers = [*needs.answers, *typed.reply(reply, needs.request)]
    return journal_play.play(journal, at, command, _act, asks, answers)


def faces(roll: Roll) -> str:
    """As they would be typed."""
    return " ".join(map(str, roll.faces or [roll.total]))


def _last_that_rolled(journal: Journal, revision: int) -> Position:
    now = journal.now(revision)
    if now.pending or not any(isinstance(entry, Roll) for entry in now.last.trace):
        raise BadInput("The last action has no dice to change. Undo back to the one that you want.")
    return now


def _first_need(at: Position, command: Command, answers: list[str]) -> Needs | None:
    try:
        read(command).run(Referee(at.seed, answers, always, at.rolled), Battle.load(at.state))
    except Needs as needs:
        return needs
    return None


def _purpose(request: Request) -> tuple[object, ...]:
    """What follows a comma in a roll's reason is the number to beat, which a replay may move."""
    return isinstance(request, Throw) and request.dice, request.who, request.why.split(",")[0]
