import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.errors import BadInput
from caltrop.files import typed_json

VALUES = st.recursive(
    st.none() | st.integers() | st.text(max_size=5),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=3), inner, max_size=3),
    max_leaves=10,
)


@given(st.lists(VALUES, max_size=3), st.integers(0, 1000))
def test_whole_json_is_read_and_any_that_is_cut_short_is_refused(value, cut):
    text = json.dumps(value, indent=1)
    assert typed_json.parse(text, "actor.json") == value
    with pytest.raises(BadInput, match=r"^actor.json, line \d+: this is not whole JSON [^\n]*$"):
        typed_json.parse(text[: cut % len(text)], "actor.json")


@given(st.integers(typed_json.MOST_DEPTH + 2, 5000))
def test_any_depth_past_the_limit_is_refused(depth):
    with pytest.raises(BadInput, match="nested more than"):
        typed_json.parse("[" * depth + "]" * depth, "actor.json")
