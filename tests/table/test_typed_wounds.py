"""The wound lists that a GM types into the fight tracker."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.errors import BadInput
from caltrop.table.fight.by_hand import wounded_of
from tests.table.test_fight import battle_of, do
from tests.test_typed_text import read, typed

PERSON, SWARM = 0, 1
WOUNDS = st.lists(
    st.tuples(
        st.sampled_from([("M", 1), ("S", 2), ("S", 3), ("G", 4), ("K", 5)]),
        st.sampled_from(["", " left thigh", " to the skull", " arm, 2 days old", " crâne"]),
    ),
    max_size=6,
)


def listed(text):
    battle = battle_of(party=["adventurer"])
    do(battle, "person", who=PERSON, wounds=text)
    return battle.seats[PERSON].wounds, battle.fighters[PERSON].levels


@given(
    WOUNDS,
    st.sampled_from(["\n", "\r\n", "\n\n", "; ", ",", ", "]),
    st.sampled_from(["{}{}{}", " {} {}{}\xa0"]),
    st.sampled_from([str.upper, str.lower]),
)
def test_a_persons_wounds_are_read_as_listed(wounds, between, form, case):
    text = between.join(form.format(case(letter), level, where) for (letter, level), where in wounds)
    wanted = [f"{letter}{level}{where}" for (letter, level), where in wounds]
    assert listed(text) == (wanted, sum(level for (_, level), _ in wounds))


@given(typed("S2 ", "m1 ", "G4\n", " thigh ", " and "))
def test_any_list_counts_every_code_in_it_or_is_refused(text):
    if found := read(listed, text):
        assert found[1] == sum(map(int, re.findall(r"[SmG]([1-5])", text)))
        assert listed("\n".join(found[0])) == found


@pytest.mark.parametrize(
    ("text", "cause"), [("S2 M1", "two codes"), ("S2 thigh and g4 arm", "two codes"), ("S2 " + "x" * 101, "too long")]
)
def test_a_line_that_is_not_one_injury_is_refused(text, cause):
    with pytest.raises(BadInput, match=cause):
        listed(text)


@given(st.lists(st.sampled_from(["M1", "M2", "S2", "S3"]), max_size=6), st.sampled_from([" ", ", ", ";", "\n"]))
def test_a_swarms_wounded_are_read_as_listed(codes, between):
    battle = battle_of(party=["adventurer"])
    do(battle, "swarm", who=SWARM, wounded=between.join(codes).lower())
    assert sorted(wounded_of(battle.fighters[SWARM])) == sorted(codes)


@given(typed("M1 ", "s2,", "3 "))
def test_any_wounded_leave_the_head_count_alone_or_are_refused(text):
    battle = battle_of(party=["adventurer"])
    if read(lambda: do(battle, "swarm", who=SWARM, wounded=text)):
        swarm = battle.fighters[SWARM]
        assert (swarm.standing, swarm.levels) == (20, sum(map(int, re.findall("[0-9]+", text))))
