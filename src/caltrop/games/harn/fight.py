"""A fight to the end: a loop with stated tactics over the same actions that a table calls one at a time."""

from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.games.harn.attacks import melee, strike_swarm, swarm_attacks
from caltrop.games.harn.modifiers import as_people, initiative, outnumbering, share
from caltrop.games.harn.morale import after_losses, end_turn, start_turn, will_attack
from caltrop.games.harn.records import Advantage, Clash, Fighter, Morale, Rules
from caltrop.games.harn.recovery import pick_up, stand_up


@record
class Fight:
    party: list[Fighter]
    swarm: Fighter
    singly: list[Fighter]  # HS13: each member, the standing ones first. It is empty for the shortcut.
    rules: Rules
    most_rounds: int
    spent: bool = False  # HB7: this turn has had its tactical advantage.


class Ending(NamedTuple):
    party_wins: bool
    anyone_down: bool
    anyone_dead: bool
    swarm_flees: bool
    swarm_wins: bool
    rounds: int
    people_down: int
    members_down: int
    injury_levels: int


def on_their_feet(party: list[Fighter], before: int) -> int:
    """How many are still fighting, among the first `before`."""
    found = 0
    for index in range(before):
        found += party[index].standing
    return found


def members_on(fight: Fight, index: int) -> int:
    """HS2"""
    party = fight.party
    return share(fight.swarm.standing, on_their_feet(party, len(party)), on_their_feet(party, index))


def is_over(fight: Fight) -> bool:
    swarm = fight.swarm
    return not swarm.standing or swarm.morale == Morale.BROKEN or not on_their_feet(fight.party, len(fight.party))


def recovers(dice: Dice, fighter: Fighter) -> bool:
    """HB6: whether it spends this action standing up or picking up its weapon."""
    if fighter.prone:
        stand_up(dice, fighter)
    elif fighter.dropped:
        pick_up(dice, fighter)
    else:
        return False
    return True


def clash_singly(dice: Dice, fight: Fight, person: Fighter, member: Fighter, members: int, by_person: bool) -> int:
    """HS13: one member attacks or defends for itself, with HS5 and HS6 still in force."""
    swarm = fight.swarm
    if by_person:
        outnumbered = outnumbering(on_their_feet(fight.party, len(fight.party)), as_people(swarm, swarm.standing))
        gained = melee(dice, person, member, Clash(outnumbered=outnumbered), fight.rules)
    else:
        gained = melee(dice, member, person, Clash(outnumbered=outnumbering(as_people(swarm, members))), fight.rules)
    swarm.standing -= 1 - member.standing
    return gained


def action(dice: Dice, fight: Fight, person: Fighter, foe: Fighter, members: int, by_person: bool) -> int:
    """`foe` is the swarm or, the long way, one member. It gives the `Advantage`."""
    swarm = fight.swarm
    foe.morale = swarm.morale
    if not (by_person or will_attack(foe)) or recovers(dice, person if by_person else foe):
        return Advantage.NOBODY
    if len(fight.singly):
        gained = clash_singly(dice, fight, person, foe, members, by_person)
    elif by_person:
        gained = strike_swarm(dice, person, swarm, on_their_feet(fight.party, len(fight.party)), members, fight.rules)
    else:
        gained = swarm_attacks(dice, swarm, person, max(1, min(members, swarm.standing)), fight.rules)
    after_losses(dice, swarm)
    return gained


def exchange(dice: Dice, fight: Fight, person: Fighter, foe: Fighter, members: int, by_person: bool) -> None:
    """HB7: an action, and the extra one that a tactical advantage gives."""
    gained = action(dice, fight, person, foe, members, by_person)
    if gained != Advantage.NOBODY and not fight.spent and not is_over(fight):
        fight.spent = True
        action(dice, fight, person, foe, members, by_person == (gained == Advantage.ATTACKER))


def close_ranks(fight: Fight, had: int) -> None:
    """Moves the members who are still standing, of the first `had`, to the front."""
    singly, kept = fight.singly, 0
    for index in range(had):
        if singly[index].standing:
            singly[kept], singly[index] = singly[index], singly[kept]
            kept += 1


def persons_turn(dice: Dice, fight: Fight, index: int) -> None:
    swarm, foe = fight.swarm, fight.swarm
    had, fight.spent = swarm.standing, False
    if len(fight.singly):
        dice.house("random-member")
        dice.turn_to(swarm.who)
        foe = fight.singly[dice.roll(1, had, "which member", "HS13") - 1]
    exchange(dice, fight, fight.party[index], foe, members_on(fight, index), True)
    if len(fight.singly) and swarm.standing < had:
        close_ranks(fight, had)


def swarms_turn(dice: Dice, fight: Fight) -> None:
    """HS2: the members are shared out once, as the turn begins."""
    swarm = fight.swarm
    start_turn(dice, swarm)
    had, opponents, position, taken = swarm.standing, on_their_feet(fight.party, len(fight.party)), 0, 0
    fight.spent = False
    for person in fight.party:
        if not person.standing:
            continue
        members = share(had, opponents, position)
        for index in range(taken, taken + (members if len(fight.singly) else min(1, members))):
            if will_attack(swarm):
                fight.spent = fight.spent and not len(fight.singly)  # The long way, each member has its own turn.
                exchange(dice, fight, person, fight.singly[index] if len(fight.singly) else swarm, members, False)
        position, taken = position + 1, taken + members
    if len(fight.singly):
        close_ranks(fight, had)
    end_turn(swarm)


def next_to_act(fight: Fight, acted: int) -> int:
    """HB7: an index of the party, its length for the swarm, or -1. `acted` has a bit for each. People win ties."""
    best, highest = -1, 0
    for index in range(len(fight.party) + 1):
        fighter = fight.party[index] if index < len(fight.party) else fight.swarm
        if fighter.standing and not acted >> index & 1 and (best < 0 or initiative(fighter) > highest):
            best, highest = index, initiative(fighter)
    return best


def play_round(dice: Dice, fight: Fight) -> None:
    acted = 0
    while not is_over(fight):
        index = next_to_act(fight, acted)
        if index < 0:
            return
        acted |= 1 << index
        if index < len(fight.party):
            persons_turn(dice, fight, index)
        else:
            swarms_turn(dice, fight)


def fight_to_the_end(dice: Dice, fight: Fight) -> Ending:
    dice.house("all-in-reach")
    party, swarm, rounds, levels, dead = fight.party, fight.swarm, 0, 0, 0
    for person in party:
        levels -= person.levels
    while rounds < fight.most_rounds and not is_over(fight):
        rounds += 1
        dice.note(f"Round {rounds}: {swarm.standing:,} against {on_their_feet(party, len(party))}", "HB7")
        play_round(dice, fight)
    for person in party:
        levels, dead = levels + person.levels, dead + person.dead
    down, flees = len(party) - on_their_feet(party, len(party)), swarm.standing > 0 and swarm.morale == Morale.BROKEN
    return Ending(
        party_wins=down < len(party) and (flees or swarm.standing == 0),
        anyone_down=down > 0,
        anyone_dead=dead > 0,
        swarm_flees=flees,
        swarm_wins=down == len(party) and swarm.standing > 0,
        rounds=rounds,
        people_down=down,
        members_down=swarm.count - swarm.standing,
        injury_levels=levels,
    )
