import copy
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop.errors import BadInput
from caltrop.formats import reading, summary
from caltrop.formats.found import Hints
from tests.formats import actors

LAYOUTS = pytest.mark.parametrize("old", [True, False], ids=["old", "new"])


def read(actor, **hints):
    (found,) = reading.read(json.dumps(actor).encode(), "actor.json", Hints(**hints)).creatures
    return found


@LAYOUTS
def test_rqg_totals_are_derived(old):
    game, harsta, assumed = read(actors.rqg(old))
    assert (game, harsta.body, harsta.mov, harsta.enc) == ("rqg", "humanoid", 9, 2)
    assert (harsta.total_hp, harsta.lost) == (12 + 2 + 1, 0)
    # Perception is -5 for INT and +5 for POW. Agility has +5 for STR, DEX and POW, and -5 for SIZ.
    assert (harsta.scan, harsta.search, harsta.dodge, harsta.conceal) == (45, 25, 30 + 10, 5 + 10)
    assert [(at.top, at.kind, at.armor) for at in harsta.locations[:3]] == [
        (4, "leg", 7),
        (8, "leg", 7),
        (11, "abdomen", 1),
    ]
    assert all(word in " ".join(assumed) for word in ("99 hit points are stale", "Spare trews", "Search 25"))


def test_rqg_wounds_and_creatures():
    actor = actors.rqg(hit_points=11)
    actor["items"][1]["system"]["wounds"] = [1, 3]
    actor["system"]["attributes"]["isCreature"] = True
    harsta = read(actor).creature
    assert (harsta.lost, harsta.locations[0].damage, harsta.dodge) == (4, 4, 30)


def test_a_spirit_and_a_broken_hit_table_are_refused_by_name():
    with pytest.raises(BadInput, match="'Harsta' has no SIZ"):
        read(actors.rqg(size=None))
    actor = actors.rqg()
    del actor["items"][3]
    with pytest.raises(BadInput, match=r"'Harsta' has a gap .* at 'Chest'"):
        read(actor)


@LAYOUTS
def test_hm3_totals_are_derived(old):
    game, dagobert, assumed = read(actors.hm3(old))
    # Condition 68 gives Endurance 14. It carries 31 pounds, 2 of them free.
    assert (game, dagobert.endurance, dagobert.encumbrance, dagobert.move) == ("harn", 14, 2, 14)
    assert [(at.row, at.mid, at.armor, at.limb) for at in dagobert.locations[:2]] == [
        ("thorax", 170, (3, 9, 6, 2), "none"),
        ("upper-arm", 30, (1, 1, 1, 1), "fumble"),
    ]
    sling, hatchet = dagobert.weapons
    assert (sling.kind, sling.ml, sling.ranges, sling.impact) == ("bow", 40, ((75, 4), (150, 3)), {"blunt": 4})
    assert (hatchet.ml, hatchet.attack, hatchet.impact) == (70, -5, {"edge": 4})
    assert "Dodge 75 (EML 55)" in summary.of_creature(game, dagobert)["Skills"]
    assert all(word in " ".join(assumed) for word in ("taken as medium", "Coat"))


def test_an_hm3_creature_keeps_its_own_locations_and_takes_a_size():
    _, beast, assumed = read(actors.hm3(kind="creature", hide=5), size="Very Large")
    trunk = beast.locations[2]
    assert (beast.size, trunk.armor, trunk.injuries[4], trunk.limb) == ("very-large", (5, 0, 0, 0), "K5", "stumble")
    assert "medium" not in " ".join(assumed)


def test_other_actors_are_refused_by_name():
    with pytest.raises(BadInput, match="'Dagobert' has no strike locations"):
        read(actors.hm3() | {"items": []})
    with pytest.raises(BadInput, match=r"'Tiefling' is not .* rqg or hm3"):
        read({"name": "Tiefling", "type": "npc", "system": {"abilities": {"str": {}}}})


def places(data):
    inner = data.items() if isinstance(data, dict) else enumerate(data) if isinstance(data, list) else ()
    return [place for key, value in inner for place in [(data, key), *places(value)]]


ODD = [None, "", "x\n", "\ud800", -1, 0, 0.5, 1e99, 10**400, float("nan"), True, [], [[]], [None], {}, {"value": []}]


@given(
    st.sampled_from([actors.rqg(), actors.rqg(True), actors.hm3()]),
    st.lists(st.tuples(st.integers(0, 999), st.sampled_from(ODD)), min_size=1, max_size=4),
)
def test_a_mangled_actor_is_read_or_refused_in_one_line(actor, changes):
    every = places(actor := copy.deepcopy(actor))
    for index, value in changes:
        holder, key = every[index % len(every)]
        holder[key] = value
    try:
        found = read(actor)
        said = summary.of_creature(found.game, found.creature)["Body"]
    except BadInput as error:
        said = str(error)
    assert said.isprintable()


@pytest.mark.parametrize("actor", [actors.rqg(), actors.hm3(kind="creature")], ids=["rqg", "hm3"])
def test_fixed_words_are_read_in_any_case_and_flags_as_text(actor):
    changed = copy.deepcopy(actor)
    for holder, key in places(changed):
        if key in ("type", "equippedStatus", "hitLocationType", "id") or isinstance(holder[key], bool):
            holder[key] = str(holder[key]).upper()
    assert read(changed) == read(actor)


def test_an_item_of_an_unknown_type_is_named():
    actor = actors.hm3()
    actor["items"][-1]["type"] = "wound"
    assert "Items of an unknown type are left out: Bruise ('wound')." in read(actor).assumed
