"""`--without`, as people type it."""

import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.errors import BadInput
from caltrop.forecast.question import hazards_called
from tests.forecast.scenery import stage

LAID = [("caltrops", "B1:C2", {}), ("stakes", "C2:C4", {}), ("trip-wire", "E1:E4", {}), ("caltrops", "G4", {})]
SCENE = stage("rqg", [{"who": "human"}], LAID, rows=4)
NAMES = {  # The places in LAID that each names.
    "caltrops": {0, 3},
    "stakes": {1},
    "trip-wire": {2},
    "trip wire": {2},
    "all": {0, 1, 2, 3},
    "none": set(),
    "": set(),
    "B1": {0},
    "C2": {0, 1},
    "G4:C4": {1, 2, 3},
    "A1 G4": {3},
}
SPACE, CASE = st.sampled_from(["", " ", "\t "]), st.sampled_from([str.lower, str.upper, str.title])
PARTS = st.lists(st.tuples(st.sampled_from(list(NAMES)), CASE, SPACE, st.sampled_from("+,")), max_size=5)


def typed(parts):
    return "".join(f"{space}{case(name)}{space}{joint}" for name, case, space, joint in parts)


@given(PARTS)
def test_it_names_all_that_its_parts_name_however_they_are_typed(parts):
    found = {hazard.number for hazard in hazards_called(SCENE, typed(parts)[:-1])}
    assert found == set().union(*(NAMES[name] for name, *_ in parts))


@given(PARTS, st.sampled_from(["moat", "stake", "A4", "Z9", "B0", "B1:", "B1 stakes", "?", "-", "石"]), PARTS)
def test_one_part_that_names_nothing_is_refused_among_any_others(before, wrong, after):
    with pytest.raises(BadInput):
        hazards_called(SCENE, f"{typed(before)}{wrong}+{typed(after)}")


@given(st.text() | st.text("abceABG0149:+, ;-"))
def test_any_text_is_read_or_refused(text):
    with contextlib.suppress(BadInput):
        assert {*hazards_called(SCENE, text)} <= {*SCENE.hazards()}
