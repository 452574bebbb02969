"""Whose turn it is, and what the table is waiting for."""

from typing import Literal, NamedTuple

from caltrop.games.harn import muster
from caltrop.games.harn.fight import Fight, next_to_act
from caltrop.games.harn.morale import end_turn, first_test_due, retest_due, will_attack
from caltrop.games.harn.records import Morale
from caltrop.table.fight.battle import Battle, Bout, Turn, shared_out


class Step(NamedTuple):
    """The obvious next thing."""

    kind: Literal["attack", "recover", "pass", "morale", "over"]
    bout: Bout
    advantage: bool = False


def ending(battle: Battle) -> str:
    """How the fight ended, or nothing while it goes on."""
    left = [swarm for swarm in battle.side("swarm") if swarm.standing]
    if not any(person.standing for person in battle.side("party")):
        return "The whole party is down" if left else "Nobody is left standing"
    if not left:
        return "The party wins: none of the swarm is left"
    if all(swarm.morale == Morale.BROKEN and not battle.seats[swarm.who].cornered for swarm in left):
        return "The party wins: the swarm breaks and flees"
    return ""


def still_to_act(battle: Battle) -> list[int]:
    """HB7: in order, starting with the one whose turn it is."""
    actor, lined_up = battle.clock.turn.actor, [*battle.side("party"), *battle.side("swarm")]
    fight = Fight(party=lined_up[:-1], swarm=lined_up[-1], singly=[], rules=muster.rules(battle.rulings), most_rounds=0)
    order = [] if actor is None else [actor]
    acted = sum(1 << place for place, one in enumerate(lined_up) if one.who in (*battle.clock.acted, actor))
    while (place := next_to_act(fight, acted)) >= 0:
        order.append(lined_up[place].who)
        acted |= 1 << place
    return order


def reach(battle: Battle, who: int) -> list[int]:
    """Those that it can attack with what it has ready."""
    shooting = battle.seats[who].missile is not None
    return battle.contact.in_sight(battle, who) if shooting else battle.contact.touching(battle, who)


def bout_with(battle: Battle, who: int, target: int) -> Bout:
    swarm, person = (who, target) if battle.is_swarm(who) else (target, who)
    return Bout(actor=who, target=target, members=battle.contact.members_on(battle, swarm, person))


def bouts_left(battle: Battle, who: int) -> list[Bout]:
    """A person's turn is one action. A swarm's is one for each opponent, shared out as the turn begins (HS2)."""
    one, begun, targets = battle.fighters[who], battle.clock.turn.bouts, reach(battle, who)
    if begun is not None:
        return [bout for bout in begun if bout.target in targets and will_attack(one)]
    bouts = [bout_with(battle, who, target) for target in targets]
    if not battle.is_swarm(who):
        bouts = bouts[:1]
    elif battle.seats[who].missile is not None:
        bouts = [Bout(actor=who, target=target, members=n) for target, n in shared_out(one, targets).items() if n]
    else:
        bouts = [bout for bout in bouts if bout.members]
    return (bouts or [Bout(actor=who)]) if one.standing else []


def next_step(battle: Battle) -> Step:
    turn = battle.clock.turn
    if shaken := _shaken(battle):
        return Step("morale", Bout(actor=shaken[0]))
    if ending(battle):
        return Step("over", Bout(actor=0))
    if turn.advantage:
        return _action(battle, turn.advantage)._replace(advantage=True)
    who = still_to_act(battle)[0]
    if battle.is_swarm(who) and turn.bouts is None and not turn.tested and retest_due(battle.fighters[who]):
        return Step("morale", Bout(actor=who))
    return _action(battle, bouts_left(battle, who)[0])


def _shaken(battle: Battle) -> list[int]:
    return [swarm.who for swarm in battle.side("swarm") if first_test_due(swarm)]


def _action(battle: Battle, bout: Bout) -> Step:
    one = battle.fighters[bout.actor]
    if not will_attack(one):
        return Step("pass", bout)
    if one.prone or (one.dropped and battle.seats[bout.actor].missile is None):
        return Step("recover", bout)
    return Step("attack" if bout.target in reach(battle, bout.actor) else "pass", bout)


def use_up(battle: Battle, step: Step, target: int | None = None) -> None:
    """Takes an action off what is owed. A swarm may take its attacks in any order, by naming the `target`."""
    turn, who = battle.clock.turn, step.bout.actor
    if step.advantage:
        turn.advantage = None
        return
    left = bouts_left(battle, who)
    left.remove(next((bout for bout in left if bout.target == target), step.bout))
    turn.actor, turn.bouts = who, left


def settle(battle: Battle) -> None:
    """Ends the turn and the round if nothing is left of them. Call it after any change, a move on a map included."""
    clock, turn, fighters = battle.clock, battle.clock.turn, battle.fighters
    if (owed := turn.advantage) and not (fighters[owed.actor].standing and fighters[owed.target or 0].standing):
        turn.advantage = None
    if _shaken(battle) or turn.advantage:
        return
    if turn.actor is not None and not bouts_left(battle, turn.actor):
        end_turn(fighters[turn.actor])
        clock.acted.append(turn.actor)
        clock.turn = Turn()
    if not ending(battle) and not still_to_act(battle):
        clock.round, clock.acted = clock.round + 1, []
