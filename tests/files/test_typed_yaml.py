import enum
from typing import Annotated, Literal, NamedTuple

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pydantic import BaseModel, Field

from caltrop.errors import BadInput
from caltrop.files.typed_yaml import dump, load, load_with_lines


class Ground(enum.IntEnum):
    FIRM = 0
    DEEP_MUD = 1


class Cell(NamedTuple):
    x: int
    y: int


class Pit(BaseModel):
    kind: Literal["pit"]
    depth: int = Field(1, ge=1)


class Stakes(BaseModel):
    kind: Literal["sharp-stakes"]
    at: Cell = Cell(0, 0)


class Camp(BaseModel):
    format: Literal[1] = 1
    name: str
    leg_armor: int = 0
    lit: bool = False
    ground: Ground = Ground.FIRM
    works: list[Annotated[Pit | Stakes, Field(discriminator="kind")]] = []
    spare: Pit | Stakes | None = None
    worn: dict[Literal["left-leg", "head"], int] = {}
    notes: dict[str, str] = {}


def refusal(text, kind=Camp):
    with pytest.raises(BadInput) as caught:
        load(text, "camp.yaml", kind)
    assert "\n" not in str(caught.value)
    return str(caught.value)


def test_scalars_are_what_the_field_says():
    camp = load("format: 1\nname: no\nlit: No\nleg_armor: 010\nnotes: {a: 1e3, b: 12:30}", "", Camp)
    assert (camp.name, camp.lit, camp.leg_armor, camp.notes) == ("no", False, 10, {"a": "1e3", "b": "12:30"})


def test_keys_and_choices_match_however_they_are_typed():
    text = "NAME : Hârn\r\nLeg Armour:\xa0−2\nGround: ' Deep mud'\nlit:\nworn: {Left Leg: +3}\n"
    camp = load(text + "works:\n- {Kind: Sharp Stakes, at: [1, 2]}", "", Camp)
    works = [Stakes(kind="sharp-stakes", at=(1, 2))]
    assert camp == Camp(name="Hârn", leg_armor=-2, ground=1, worn={"left-leg": 3}, works=works)


def test_aliases_and_merges():
    camp = load("name: a\nspare: &p {kind: pit, depth: 3}\nworks: [*p, {<<: *p, depth: 4}]", "", Camp)
    assert [work.depth for work in camp.works] == [3, 4]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("lit: yes\nnmae: a", "line 2: there is no key called 'nmae'. Did you mean name?"),
        ("lit: yes", "line 1: name is missing"),
        ("name: a\nname: b", "line 2: 'name' is also on line 1"),
        ("name: a\nleg_armor: 1\nLeg armour: 2", "line 3: 'Leg armour' is also on line 2"),
        ("name: a\nground: deep mood", "line 2: ground cannot be 'deep mood'. Did you mean deep-mud?"),
        ("name: a\nworks:\n- kind: pit\n  depth: 0", "line 4: depth cannot be '0'. Give 1 or more."),
        ("name: a\nworks:\n- kind: pti", "line 3: kind cannot be 'pti'. Did you mean pit?"),
        ("name: a\nspare:\n  kind: sharp stakes\n  at: [1, x]", "line 4: at cannot be 'x'. Give a whole number."),
        ("name: a\nworn:\n  haed: 1", "line 3: there is no key called 'haed'. Did you mean head?"),
        ("name: a\nworn:\n\thead: 1", "line 3: this is indented with a tab"),
        ("name: a\nworks: [\nlit: no\n", "line 2: this is not YAML"),
        ("name: a\nworn: {head:1}", "line 2: there is no key called 'head:1'"),
        ("name: a\n---\nname: b", "line 3: a second document"),
        ("name: !!python/object a", "line 1: the tag"),
        ("name: a\nlit: \x07", "line 2: there is a control character"),
        ("name: &a [*a]", "line 1: no anchor"),
        ("# nothing", "line 1: this is empty"),
        pytest.param("[" * 500_000, "nested more than 32", id="deep"),
        pytest.param("a" * 2_000_001, "limit is 2 MB", id="large"),
        pytest.param(
            "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(20)),
            "over 200,000 values",
            id="aliases",
        ),
        pytest.param(
            "a0: &a0 x\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}]\n" for n in range(2000)),
            "nested more than 32",
            id="deep aliases",
        ),
    ],
)
def test_a_fault_names_its_line_and_fix(text, said):
    assert said in refusal(text)


def test_callers_can_find_a_line():
    _, lines = load_with_lines("name: a\nWorks:\n- kind: pit\n- kind: pit\n  Depth: 2", "camp.yaml", Camp)
    assert (lines.of("works", 1, "depth"), lines.of("works", 0, "depth")) == (5, 3)
    assert str(lines.fault(("works", 1), "too near.")) == "camp.yaml, line 4: too near."


WORDS = st.text("ab:#-'\"[{ é\n&*!1e.", max_size=8).map(str.strip) | st.sampled_from(["no", "null", "~", "<<"])


@given(WORDS, st.dictionaries(st.sampled_from(["a", "no", "1", "<<", "null"]), WORDS))
def test_what_is_dumped_loads_again(name, notes):
    camp = Camp(name=name, notes=notes)
    assert load(dump(camp.model_dump(mode="json", exclude_defaults=True)), "", Camp) == camp


PIECES = [
    *"[]{},\n\t'\"|>?#",
    "name",
    "works",
    "kind",
    "pit",
    "spare",
    "worn",
    ": ",
    "- ",
    "  ",
    "&a ",
    "*a",
    "<<",
    "1",
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_loads_or_is_refused_in_one_line(text):
    assert refusal(text + "\nunheard_of: 1").startswith("camp.yaml, line ")


def test_a_number_and_its_negative_are_two_keys():
    assert load("-1: ditch\n1: mound\n", "heights.yaml", dict[int, str]) == {-1: "ditch", 1: "mound"}
