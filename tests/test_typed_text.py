"""Whatever a user types is read as it was meant, or refused in one line."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from caltrop import games
from caltrop.dice.answers import reply
from caltrop.dice.trace import Decision, Throw
from caltrop.errors import BadInput
from caltrop.games.drase.building.labour import Worker
from caltrop.games.drase.building.reading import MOST_PEOPLE, MOST_TILES, read_crew, read_works
from caltrop.games.drase.effects import damage_dice
from caltrop.games.harn.stat_block import read_blocks
from caltrop.grid.labels import read_cells
from caltrop.kit.options import options_of
from caltrop.odds.question import Question
from caltrop.odds.vary import MOST_CASES, axes
from caltrop.web.table import settings
from tests.formats.actors import BLOCK

MARKS = [*"0123456789 ,;:=+-./%?#x×²٣½\n\0é", "..", "00", "1e9", "nan", "9" * 30]
WORKS = ["ditch", "mound", "improved-mound", "abatis"]
COUNTS = st.integers(1, 99)


def typed(*words):
    return st.lists(st.sampled_from([*MARKS, *words * 4]), max_size=8).map("".join)


def read(reader, *arguments):
    """None if it is refused."""
    try:
        return reader(*arguments)
    except BadInput as error:
        refusal = str(error)
    assert len(refusal.splitlines()) == 1
    return None


@given(st.lists(st.integers(1, 6), min_size=2, max_size=5), st.sampled_from([" ", ",", ", ", " + ", ";"]))
def test_faces_and_their_total_are_read_as_typed(faces, between):
    throw = Throw(len(faces), 6, "Damage")
    assert reply(between.join(map(str, faces)), throw) == list(map(str, faces))
    assert reply(f" {sum(faces)} ", throw) == [f"={sum(faces)}"]


@given(typed("3", "4 "))
def test_any_reply_is_one_that_the_dice_can_show(text):
    answers = read(reply, text, Throw(2, 6, "Damage"))
    possible = [[str(a), str(b)] for a in range(1, 7) for b in range(1, 7)] + [[f"={n}"] for n in range(2, 13)]
    assert answers in [None, ["?"], *possible]


@pytest.mark.parametrize("space", [" ", "\xa0", "\x1c"])
def test_an_option_is_chosen_by_number_whatever_space_is_round_it(space):
    assert reply(f"{space}2{space}", Decision(("stop", "go on"), 0, "Stop or go on?")) == ["#1"]


@given(st.lists(st.tuples(st.integers(-50, 50), st.integers(0, 9)), min_size=1, max_size=4))
def test_vary_gives_each_value_of_its_ranges_once(spans):
    text = ", ".join(f"{first}..{first + more}" if more else str(first) for first, more in spans)
    wanted = {str(first + step) for first, more in spans for step in range(more + 1)}
    assert sorted(axes([f"Armour={text}"], ["armor"])["armor"]) == sorted(wanted)


@given(typed("1..", "7,"))
def test_any_vary_is_within_its_limit(text):
    found = read(axes, [f"armor={text}"], ["armor"])
    assert found is None or 1 <= len(found["armor"]) <= MOST_CASES


@given(typed("A1", "c4", "ZZ9", "B2:"))
def test_any_cells_are_on_the_map_once_each(text):
    cells = read(read_cells, 5, 4, text) or []
    assert sorted(cells) == sorted(set(cells) & set(range(20)))


@given(
    st.dictionaries(st.sampled_from(WORKS), COUNTS, min_size=1),
    st.sampled_from(["{n} {work}", "{work}: {n}", "{work} x{n}", "{n} tiles of {work}"]),
    st.sampled_from([", ", ";", "\n"]),
)
def test_works_are_read_as_listed(works, form, between):
    text = between.join(form.format(n=n, work=work.replace("-", " ").title()) for work, n in works.items())
    assert read_works(text, WORKS, 1) == list(works.items())


@given(typed("ditch", "4 ", " mounds", ", "))
def test_any_works_are_known_and_within_their_limit(text):
    assert all(work in WORKS and 1 <= n <= MOST_TILES for work, n in read(read_works, text, WORKS, 1) or [])


@given(st.lists(st.tuples(COUNTS, st.integers(1, 20), st.integers(-5, 5)), min_size=1, max_size=4))
def test_a_crew_is_read_as_listed(gangs):
    text = ", ".join(f"{n} Digger size={size} Power: {power}" for n, size, power in gangs)
    wanted = [Worker("Digger", size, power) for n, size, power in gangs for _ in range(n)]
    assert read_crew(text, Worker()) == wanted


@given(typed("Brom", "4 ", "soldier", " size=", " power=", " talents="))
def test_any_crew_is_within_its_limits(text):
    crew = read(read_crew, text, Worker()) or []
    assert len(crew) <= MOST_PEOPLE
    assert all(0 < one.size <= 20 and -5 <= one.power <= 5 for one in crew)


@given(st.integers(1, 40), st.integers(1, 100), st.integers(-99, 99), typed("d", "2d6"))
def test_damage_is_read_as_written_and_within_its_limits(count, sides, flat, noise):
    assert damage_dice(f" {count} D{sides} {flat:+}") == (count, sides, flat)
    count, sides, _ = read(damage_dice, noise) or (0, 0, 0)
    assert count <= 40
    assert sides <= 100


@given(st.dictionaries(st.sampled_from(["wood", "oil", "iron-spikes"]), COUNTS.map(str), min_size=1), typed("wood"))
def test_materials_are_read_as_written(materials, noise):
    assert settings.aim({"materials": settings.written(materials)})["budget"] == {"materials": materials}
    read(settings.aim, {"materials": noise})


@pytest.mark.parametrize("game", games.NAMES)
@given(data=st.data())
def test_any_options_set_a_situation_up_or_are_refused(game, data):
    situation = data.draw(st.sampled_from(list(games.game(game).situations)))
    options = data.draw(st.lists(st.sampled_from(list(options_of(situation.options).values())), max_size=3))
    given = {}
    for one in options:
        edges = [str(value) for value in (one.least, one.most, *one.choices, *(one.names() if one.names else ()))]
        given[one.name] = data.draw(st.sampled_from([*edges, "yes"]) | typed())
    read(Question.of(games.game(game), situation.name, given).state)


def test_a_long_location_in_a_stat_block_is_cut_short_in_its_refusal():
    with pytest.raises(BadInput, match=r"like Z{60} \(Thorax\)"):
        read_blocks(BLOCK.replace("Abdomen", "Z" * 300), "post", "tiny")
