"""A HârnMaster scene's fight to the end, by the turns of `harn fight`, against any number of swarms."""

from collections.abc import Iterable
from typing import NamedTuple

from caltrop.dice import Dice, record
from caltrop.errors import BadInput
from caltrop.forecast.contract import STEP, ForecastGame, Orders
from caltrop.forecast.tally import Tally, add_up, new_tally
from caltrop.games.harn import muster, wording
from caltrop.games.harn.fight import Fight, is_over, next_to_act, on_their_feet, persons_turn, swarms_turn
from caltrop.games.harn.records import Fighter
from caltrop.games.harn.whole_fight import FIGHT
from caltrop.grid.routes import UNREACHED, new_routes, survey
from caltrop.odds.figures import Odds
from caltrop.odds.words import percent
from caltrop.table.board import NOBODY
from caltrop.table.harn.contact import call_by_name, party_of
from caltrop.table.harn.records import HarnBoard, Unit, is_swarm
from caltrop.table.stage import Stage

MOST_FIGHTERS = 60  # `next_to_act` has a bit for each.


@record
class Melee:
    party: list[Fighter]
    fights: list[Fight]  # The same party against each swarm.
    everyone: Fight  # For the order of turns: the party, and then the swarms.
    cells: list[int]  # By token.
    rounds: int
    left_out: str
    tally: Tally


class Outcome(NamedTuple):
    party_wins: int
    anyone_down: int
    anyone_dead: int
    swarm_flees: int
    swarm_wins: int
    out_of_time: int
    rounds: int
    people_down: int
    members_down: int
    injury_levels: int


def first_going(melee: Melee) -> int:
    """The fight that the party turns to, or NOBODY once all are over."""
    for index in range(len(melee.fights)):
        if not is_over(melee.fights[index]):
            return index
    return NOBODY


def play_round(dice: Dice, melee: Melee, number: int) -> None:
    """HB7"""
    acted, people = 0, len(melee.party)
    while first_going(melee) != NOBODY:
        index = next_to_act(melee.everyone, acted)
        if index < 0:
            return
        acted |= 1 << index
        if index < people:
            fight = melee.fights[first_going(melee)]
            dice.turn_to(melee.party[index].who)
            persons_turn(dice, fight, index)
            dice.note(f"Round {number}: {melee.party[index].name}'s turn. {_score(melee, fight)}", STEP)
        elif not is_over(melee.fights[index - people]):
            fight = melee.fights[index - people]
            dice.turn_to(fight.swarm.who)
            swarms_turn(dice, fight)
            dice.note(f"Round {number}: the turn of {fight.swarm.name}. {_score(melee, fight)}", STEP)


def _score(melee: Melee, fight: Fight) -> str:
    return f"{fight.swarm.name}: {fight.swarm.standing:,} left. The party: {sum(p.standing for p in melee.party)} up."


def fight_it_out(dice: Dice, melee: Melee) -> Outcome:
    """Every figure counts from the state that it starts in."""
    dice.house("all-in-reach")
    tally, party, rounds = melee.tally, melee.party, 0
    levels, members, dead, flees = 0, 0, 0, False
    for person in party:
        tally.hurt[person.who] = -person.levels
    for fight in melee.fights:
        members += fight.swarm.standing
    while rounds < melee.rounds and first_going(melee) != NOBODY:
        rounds += 1
        play_round(dice, melee, rounds)
    for person in party:
        tally.hurt[person.who] += person.levels
        levels, dead = levels + tally.hurt[person.who], dead + person.dead
        tally.fell[person.who] = 1 - person.standing
        tally.down[person.who] = 1 - person.standing
        tally.fell_at[melee.cells[person.who]] += 1 - person.standing
    up, left, over = on_their_feet(party, len(party)), 0, first_going(melee) == NOBODY
    for fight in melee.fights:
        left += fight.swarm.standing
        flees = flees or (up > 0 and fight.swarm.standing > 0 and is_over(fight))
    down = len(party) - up
    result = Outcome(
        int(over and up > 0), int(down > 0), int(dead > 0), int(flees), int(up == 0 and left > 0), int(not over),
        rounds, down, members - left, levels,
    )  # fmt: skip
    add_up(dice, tally, result)
    return result


def _sides(board: HarnBoard, units: list[Unit]) -> tuple[list[Unit], list[Unit]]:
    party = [unit for unit in party_of(board) if unit.fighter.standing]
    if not party:
        raise BadInput("Nobody is standing in view to fight. Place a person, or heal one.")
    routes = new_routes(board.land.grid)
    survey(board.land.grid, routes, [unit.cell for unit in party])
    foes = [unit for unit in units if unit.side != party[0].side and unit.fighter.standing]
    foes = [unit for unit in foes if routes.far[unit.cell] != UNREACHED]
    if not foes:
        raise BadInput("No swarm of another side has a way to the party. Place one, or open a door.")
    foes = [unit for unit in foes if not unit.hidden] or foes
    if len(party) + len(foes) > MOST_FIGHTERS:
        raise BadInput(f"A forecast takes at most {MOST_FIGHTERS} people and swarms. Remove or hide some.")
    return party, sorted(foes, key=lambda unit: min(routes.far[cell] for cell in unit.hexes))


def _why_not(unit: Unit, side: int) -> str:
    if unit.hidden:
        return "hidden"
    return "a swarm on the party's side" if unit.side == side and is_swarm(unit) else "shut off"


def setup(stage: Stage, orders: Orders) -> Melee:
    board: HarnBoard = stage.board
    call_by_name(board)
    people, foes = _sides(board, stage.tokens())
    party, swarms = [unit.fighter for unit in people], [unit.fighter for unit in foes]
    rules, rest = muster.rules(board.rulings), [unit for unit in stage.tokens() if unit not in (*people, *foes)]
    return Melee(
        party=party,
        fights=[Fight(party, swarm, [], rules, orders.rounds) for swarm in swarms],
        everyone=Fight([*party, *swarms[:-1]], swarms[-1], [], rules, orders.rounds),
        cells=[unit.cell for unit in board.tokens],
        rounds=orders.rounds,
        left_out=", ".join(f"{u.name} ({_why_not(u, people[0].side)})" for u in rest if u.fighter.standing),
        tally=new_tally(stage, [unit.number for unit in people]),
    )


def _names(fighters: Iterable[Fighter]) -> str:
    return ", ".join(f"{one.name} ({one.standing:,})" for one in fighters)


def caveats(melee: Melee) -> list[str]:
    swarms = [fight.swarm for fight in melee.fights]
    several = "Each swarm spreads over the whole party and outnumbers by itself. People strike the nearest one first."
    return [
        f"The party fights {_names(swarms)} from the top of a round, with everyone in reach and in melee.",
        *[several] * (len(swarms) > 1),
        *[f"Not in the fight: {melee.left_out}."] * bool(melee.left_out),
        "People use the melee weapon in hand and their usual defence, aim mid and never flee. A broken swarm flees.",
        "Left out: movement, doorways, missiles, venom, waking, spells and cunning. The tactic changes nothing.",
        *wording.remarks(*swarms, *melee.party),
    ]


def summary(odds: Odds, melee: Melee) -> str:
    wins, down = (percent(odds.chances[name].p) for name in ("party_wins", "anyone_down"))
    return f"The party wins about {wins} of fights, and someone goes down in about {down}."


FORECAST = ForecastGame[Melee](
    rule=fight_it_out,
    setup=setup,
    chances={**FIGHT.chances, "out_of_time": "Nobody has won in time"},
    amounts=FIGHT.amounts,
    loss="injury_levels",
    summary=summary,
    caveats=caveats,
    units={},
)
