"""The turn and command layer, with no journal."""

import json

import pytest

from caltrop import games
from caltrop.dice.referee import Referee
from caltrop.dice.trace import Note, Roll
from caltrop.errors import BadInput
from caltrop.games.harn import muster
from caltrop.games.harn.creature import LIBRARY, Injury
from caltrop.games.harn.fight import Fight, fight_to_the_end
from caltrop.games.harn.records import Morale, Temper
from caltrop.table.fight import view
from caltrop.table.fight.battle import Battle, Contact
from caltrop.table.fight.commands import obvious
from caltrop.table.fight.perform import perform, read
from caltrop.table.fight.turns import ending, next_step, still_to_act

MISS = [99, 99]  # Two marginal failures.


def battle_of(swarm="rats", count=20, party=("adventurer",) * 4, temper=None, contact=None):
    battle = Battle(games.game("harn").ledger.in_force(), contact or Contact())
    for name in party:
        battle.add(LIBRARY.find(name), "party")
    who = battle.add(LIBRARY.find(swarm), "swarm", count)
    if temper is not None:
        battle.fighters[who].temper = temper
    return battle


def do(battle, do, dice=(), **fields):
    referee = Referee(1, dice)
    said = perform(referee, battle, read({"do": do, **fields}))
    return said, [entry.text for entry in referee.trace if isinstance(entry, Note)]


def kill_one(battle):
    return do(battle, "attack", [1, 99, 1, 10, 6, 6, 6, 6])[0]


def rolls(dice):
    return [entry for entry in dice.trace if isinstance(entry, Roll)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize(
    ("swarm", "count", "party"),
    [
        ("rats", 20, ("adventurer", "knight", "hunter", "villager")),
        ("gargun", 5, ("knight", "hunter", "adventurer")),
        ("vipers", 2, ("villager", "villager", "villager")),
        ("stampede", 3, ("knight", "knight")),
    ],
)
def test_pressing_enter_is_the_simulated_fight_die_for_die(swarm, count, party, seed):
    battle, twin, at_table, simulated = (
        battle_of(swarm, count, party),
        battle_of(swarm, count, party),
        Referee(seed),
        Referee(seed),
    )
    end = fight_to_the_end(
        simulated, Fight(twin.side("party"), twin.side("swarm")[0], [], muster.rules(twin.rulings), 500)
    )
    while (step := next_step(battle)).kind != "over":
        perform(at_table, battle, obvious(step))
        battle = Battle.load(json.loads(json.dumps(battle.saved())))
    assert rolls(at_table) == rolls(simulated)
    assert (battle.clock.round, ending(battle).startswith("The party wins")) == (end.rounds, end.party_wins)
    assert [sum(int(wound[1]) for wound in seat.wounds) for seat in battle.seats[:-1]] == [
        person.levels for person in twin.side("party")
    ]


def test_hs2_hs3_hs7_the_figures_shown_for_twenty_rats_on_four():
    battle = battle_of()
    assert still_to_act(battle) == [0, 1, 2, 3, 4]
    assert view.presses(battle, 0) == [(4, 5, 20, 0)]
    assert [size for _, size, _ in view.swarm_modifiers(battle, 4)] == [-95, 0, 0]
    do(battle, "turn", who=4)
    ahead = view.preview(battle)
    assert (ahead.eml, ahead.working) == ("95", "ML 75, +20 numbers = 95")
    assert [(c.defence, c.eml, c.usual) for c in ahead.choices] == [
        ("dodge", "65", False),
        ("block", "75", True),
        ("counterstrike", "80", False),
        ("ignore", "", False),
    ]


def test_a_one_off_modifier_and_a_chosen_defence_reach_the_rolls():
    _, notes = do(battle_of(count=2), "attack", MISS, modifier="-15", defence_modifier="+5", aim="low", defence="dodge")
    assert notes[0].endswith("-10 aim, -15 GM = 55")
    assert notes[1] == "Rats, dodge: ML 90, -5 numbers, -30 outnumbered, +5 GM = 60"


def test_hb7_one_tactical_advantage_in_a_turn():
    battle = battle_of(count=2, party=("knight", "hunter"))
    said, _ = do(battle, "attack", [100, 1])
    assert said == ["Knight against Rats", "Rats: tactical advantage"]
    step = next_step(battle)
    assert (step.advantage, step.bout.actor, step.bout.target) == (True, 2, 0)
    _, notes = do(battle, "attack", [100, 1])
    assert "no other" in notes[-1]
    assert (next_step(battle).advantage, next_step(battle).bout.actor) == (False, 1)


def test_hs11_morale_can_be_waived_or_forced_and_a_cornered_swarm_fights_on():
    battle = battle_of()
    assert kill_one(battle) == ["Adventurer against Rats", "Rats: struck once, 1 down, 19 left"]
    with pytest.raises(BadInput, match="morale test comes first"):
        do(battle.copy(), "attack")
    do(battle, "morale", who=4, waive=True)
    assert (next_step(battle).kind, battle.fighters[4].morale) == ("attack", Morale.NORMAL)
    said, _ = do(battle, "morale", [100, 60], who=4)
    assert said[-1] == "The party wins: the swarm breaks and flees"
    do(battle, "swarm", who=4, cornered=True)
    for _ in range(3):
        do(battle, "pass")
    assert next_step(battle).kind == "morale"
    do(battle, "morale", who=4, waive=True)
    assert next_step(battle).kind == "pass"
    do(battle, "pass")
    assert battle.clock.round == 2


def test_hb6_someone_prone_stands_up_or_fights_from_the_ground():
    battle = battle_of()
    assert do(battle, "roll", [6, 6, 6], who=0, what="stumble")[0][1] == "Adventurer: prone"
    assert "+20 prone foe" in do(battle.copy(), "attack", MISS)[1][1]
    assert do(battle, "recover")[0] == ["Adventurer stands up"]
    do(battle, "roll", [6, 6, 6], who=1, what="fumble")
    with pytest.raises(BadInput, match="cannot attack"):
        do(battle.copy(), "attack")
    do(battle, "recover")
    assert (battle.fighters[1].dropped, next_step(battle).bout.actor) == (False, 2)


def test_hb10_a_volley_is_shared_among_all_in_sight():
    battle = battle_of("gargun", 5, ("knight", "hunter"))
    for who in (0, 1):
        do(battle, "person", who=who, apart=True)
    do(battle, "turn", who=2)
    assert next_step(battle).kind == "pass"
    do(battle, "ready", who=2, weapon=muster.arm_called(battle.fighters[2], "shortbow", True), feet=150)
    with pytest.raises(BadInput, match="cannot counterstrike"):
        do(battle.copy(), "attack", defence="counterstrike")
    said, notes = do(battle, "attack", MISS, target=1, defence="dodge")
    assert said[0] == "Gargun (2) against Hunter, shortbow"
    assert notes[0].endswith("ML 50, +5 numbers, -20 range = 35")
    assert next_step(battle).bout.model_dump() == {"actor": 2, "target": 0, "members": 3}


def test_hb5_hb9_waking_and_venom():
    battle = battle_of()
    do(battle, "person", who=0, status="unconscious", wounds="s3 skull, m1 left foot", venom=3, venom_minutes=60)
    assert (battle.seats[0].wounds, battle.fighters[0].levels) == (["S3 skull", "M1 left foot"], 4)
    assert view.presses(battle, 1)[0].members == 7
    assert do(battle, "roll", [6] * 4, who=0, what="wake")[0] == ["Adventurer, roll to wake: still unconscious"]
    do(battle, "roll", [1] * 8, who=0, what="wake")
    assert still_to_act(battle)[-1] == 0
    assert do(battle, "roll", [100], who=0, what="venom")[0][1] == "Adventurer: venom H1"
    assert do(battle, "roll", [99], who=0, what="venom")[0][1] == "Adventurer: dead"
    with pytest.raises(BadInput, match="no wake roll"):
        do(battle, "roll", who=0, what="wake")


def test_hs9_the_head_count_and_the_wounded_set_by_hand():
    battle = battle_of(temper=Temper.FEARLESS)
    do(battle, "swarm", who=4, standing=8, wounded="S2 m1")
    assert [size for _, size, _ in view.swarm_modifiers(battle, 4)] == [-35, -10, -15]
    assert do(battle, "swarm", who=4, standing=0)[0][-1] == "The party wins: none of the swarm is left"
    do(battle, "swarm", who=4, standing=30)
    assert (battle.fighters[4].count, battle.fighters[4].levels, next_step(battle).kind) == (30, 0, "attack")


def test_a_person_brings_old_injuries_and_can_join_late():
    battle = battle_of()
    battle.add(LIBRARY.find("hunter").model_copy(update={"injuries": (Injury(level=2, location="thigh"),)}), "party")
    assert battle.seats[5].wounds == ["S2 thigh"]
    assert do(battle, "join", creature="knight", name="Hunter")[0] == ["Hunter 2 joins the fight"]
    assert still_to_act(battle) == [0, 1, 2, 3, 6, 4, 5]


def test_who_touches_whom_can_come_from_a_map():
    class Doorway(Contact):
        def touching(self, battle, who):
            return [foe for foe in battle.foes(who) if 1 in (who, foe)]

        def members_on(self, battle, swarm, person):
            return 8

    battle = battle_of(party=("adventurer",) * 2, contact=Doorway())
    assert next_step(battle).kind == "pass"
    do(battle, "pass")
    do(battle, "attack", MISS)
    said, notes = do(battle, "attack", MISS, defence="dodge")
    assert (said[0], battle.clock.round) == ("Rats (8) against Adventurer 2", 2)
    assert notes[1].endswith("ML 65, -10 outnumbered = 55")


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ({"do": "attack", "modifier": "lots"}, "modifier cannot be 'lots'"),
        ({"do": "attack", "target": 1}, "cannot reach"),
        ({"do": "attack", "defence": "block"}, "Rats cannot block"),
        ({"do": "dance"}, "command cannot be"),
        ({"do": "recover"}, "up and armed"),
        ({"do": "morale", "who": 0}, "no morale"),
        ({"do": "ready", "who": 0, "weapon": -1}, "no weapon"),
        ({"do": "person", "who": -1}, "no fighter"),
        ({"do": "person", "who": 4}, "not a person"),
        ({"do": "person", "who": 0, "wounds": "S22 leg"}, "'S22 leg' is no injury"),
        ({"do": "person", "who": 0, "venom": 3}, "minutes"),
        ({"do": "swarm", "who": 4, "standing": 100_001}, "100000"),
        ({"do": "swarm", "who": 4, "standing": 1, "wounded": "1 1"}, "only 1 stand"),
        ({"do": "swarm", "who": 4, "wounded": "S8"}, "from 1 to 7"),
    ],
)
def test_bad_commands_are_refused_by_name(command, message):
    with pytest.raises(BadInput, match=message):
        perform(Referee(1), battle_of(), read(command))


@pytest.mark.parametrize(
    "harm",
    [
        lambda state: state.pop("clock"),
        lambda state: state["seats"].pop(),
        lambda state: state["rulings"].clear(),
        lambda state: state["clock"].update(acted=[9]),
        lambda state: state["fighters"][0].update(levels=10**12),
        lambda state: state["fighters"][0].update(weapon=50),
        lambda state: state["fighters"][0].update(body=1),
        lambda state: state["fighters"][4].update(members=[]),
    ],
)
def test_an_unsound_state_is_called_damaged(harm):
    state = battle_of().saved()
    harm(state)
    with pytest.raises(BadInput, match="damaged"):
        Battle.load(state)
